package actor

import (
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// Roll is a rule, a bag or an expression, ready to be rolled for any actor of
// one pack. Goroutines may share it.
type Roll struct {
	pack  *Pack
	query *ir.Query
	decl  ir.Decl  // nil for an expression
	rule  *ir.Rule // nil unless it is a rule
}

// Named returns the roll of a rule or bag.
func (p *Pack) Named(name string) (*Roll, error) {
	if r := p.rolls[name]; r != nil {
		return r, nil
	}
	return nil, p.prog.NotFound(diag.Span{}, name, "rule", "bag")
}

// Prepare returns the roll of an expression that was checked against the pack.
func (p *Pack) Prepare(q *ir.Query) *Roll { return &Roll{pack: p, query: q} }

// Type returns the type of the roll's result.
func (r *Roll) Type() *ir.Type { return r.query.Body.Type }

// Hooks adjust one roll. All are optional.
type Hooks struct {
	Ask    eval.Asker           // answers odds and mean
	Accept func(ir.Value) error // may fail the roll, which is then undone
	Trace  *Trace               // is filled in
}

// Run rolls it. Only a rule takes arguments, which may come from outside the pack.
func (r *Roll) Run(a *Actor, hooks Hooks, args ...ir.Value) (v ir.Value, err error) {
	if a.pack != r.pack {
		return v, errOtherPack(r.about())
	}
	w := takeWorkspace()
	defer w.release()
	if w.args, err = r.arguments(w.args, args); err != nil {
		return v, err
	}
	a.begin(w, r.query.Stream)
	if w.machine.Ask = hooks.Ask; hooks.Trace != nil {
		w.machine.Watch = hooks.Trace.recorder(a, r)
	}
	if r.rule != nil {
		v, err = w.machine.Call(r.rule, w.args)
	} else {
		v, err = w.machine.Run(r.query)
	}
	if err == nil && hooks.Accept != nil {
		if err = hooks.Accept(v); err != nil {
			w.machine.Undo()
		}
	}
	if err != nil {
		return ir.Value{}, err
	}
	a.rolls[r.query.Stream]++
	if a.more != nil && a.more.observer.Roll != nil && r.decl != nil {
		a.more.observer.Roll(r.decl, slices.Clone(w.args), v)
	}
	return v, nil
}

func (r *Roll) about() *ir.Info {
	if r.decl == nil {
		return &ir.Info{Keyword: "expression", Name: r.query.Body.Span.Text()}
	}
	return r.decl.About()
}

// arguments appends a value for each parameter.
func (r *Roll) arguments(all, given []ir.Value) ([]ir.Value, error) {
	if r.rule == nil {
		if len(given) > 0 {
			return all, diag.Errorf(diag.Span{}, "%s %s takes no arguments", r.about().Keyword, r.about().Name)
		}
		return all, nil
	}
	if len(given) > len(r.rule.Params) {
		return all, r.rule.TooManyArguments(r.rule.Span, len(given))
	}
	for i, param := range r.rule.Params {
		v := param.Default
		if i < len(given) {
			var err *diag.Error
			if v, err = param.Accept(param.Span, given[i]); err != nil {
				err.Message = "rule " + r.rule.Name + ": " + err.Message
				return all, err
			}
		} else if v.Kind() == ir.Never {
			return all, r.rule.MissingArgument(param.Span, param)
		}
		all = append(all, v)
	}
	return all, nil
}

// Force queues results for the next mentions of a rule or bag. With none, it
// drops those that are queued.
func (a *Actor) Force(name string, results ...ir.Value) error {
	r, err := a.pack.Named(name)
	if err != nil {
		return err
	}
	more := a.extras()
	if len(results) == 0 {
		delete(more.forced, r.decl)
		return nil
	}
	queue := slices.Clone(more.forced[r.decl]) // clones of the actor share the old one
	for _, result := range results {
		v, err := ir.Fit(diag.Span{}, result, r.Type())
		if err != nil {
			err.Message = "cannot force " + name + ": " + err.Message
			return err
		}
		queue = append(queue, v)
	}
	if more.forced == nil {
		more.forced = make(map[ir.Decl][]ir.Value)
	}
	more.forced[r.decl] = queue
	return nil
}

// workspace is the scratch memory of a roll or an event, pooled to keep actors small.
type workspace struct {
	machine eval.Machine
	draws   draw.Roll
	args    []ir.Value
	firings []firing
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func takeWorkspace() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	m := &w.machine
	m.Env, m.Ask, m.Watch, m.Forced = nil, nil, nil, nil
	w.args, w.firings = w.args[:0], w.firings[:0]
	workspaces.Put(w)
}

// begin points a workspace at the actor's next roll on a stream.
func (a *Actor) begin(w *workspace, stream int) {
	w.draws.Next = draw.Start(a.key, a.pack.hashes[stream], a.rolls[stream])
	w.machine.Env, w.machine.Chooser = &a.env, &w.draws
	if a.more != nil {
		w.machine.Forced = a.more.forced
	}
}
