package actor

import (
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/roll"
)

// Roll is a rule, a bag or an expression, ready to be rolled for any actor of
// one pack. Goroutines may share it.
type Roll struct {
	stream   int
	hash     uint64 // of the stream
	pack     *Pack
	query    *ir.Query
	decl     ir.Decl  // nil for an expression
	rule     *ir.Rule // nil unless it is a rule
	params   []*ir.Var
	compiler *roll.Compiler
	once     sync.Once // it is compiled when it is first rolled
	unit     *roll.Unit
}

func (p *Pack) newRoll(q *ir.Query, decl ir.Decl, params []*ir.Var) *Roll {
	r := &Roll{stream: q.Stream, hash: p.hashes[q.Stream], pack: p, query: q, decl: decl, params: params, compiler: &p.compiler}
	r.rule, _ = decl.(*ir.Rule)
	return r
}

func (r *Roll) compile() {
	r.once.Do(func() { r.unit = r.compiler.Compile(r.query, r.params) })
}

// Named returns the roll of a rule or bag.
func (p *Pack) Named(name string) (*Roll, error) {
	if r := p.rolls[name]; r != nil {
		return r, nil
	}
	return nil, p.prog.NotFound(diag.Span{}, name, "rule", "bag")
}

// Prepare returns the roll of an expression that was checked against the pack.
// Any params are its first slots, and each Run must give a value of its type for each.
func (p *Pack) Prepare(q *ir.Query, params ...*ir.Var) *Roll {
	r := p.newRoll(q, nil, params)
	r.compiler = &roll.Compiler{Program: p.prog} // the pack's would keep its constants for ever
	return r
}

// Type returns the type of the roll's result.
func (r *Roll) Type() *ir.Type { return r.query.Body.Type }

// Hooks adjust one roll. All are optional.
type Hooks struct {
	Ask    eval.Asker           // answers odds and mean
	Accept func(ir.Value) error // may fail the roll, which is then undone
	Trace  *Trace               // is filled in
	// Uncounted leaves the stream as it was, for reading what is not random.
	Uncounted bool
}

// Run rolls it. A rule's arguments may come from outside the pack.
func (r *Roll) Run(a *Actor, hooks Hooks, args ...ir.Value) (v ir.Value, err error) {
	if a.pack != r.pack {
		return v, errOtherPack(r.about())
	}
	if r.decl == nil && r.pack.hasRank(r.query) {
		a.trackRanks()
	}
	var f *frame
	s := a.stream(r.stream)
	if hooks.Trace == nil {
		f, v = r.try(a, s, a.start(s), args)
	}
	if f == nil {
		v, err = r.evaluate(a, a.start(s), hooks, args)
	} else if hooks.Accept != nil {
		if err = hooks.Accept(v); err != nil {
			f.Undo()
		}
	}
	if err != nil {
		return ir.Value{}, err
	}
	if !hooks.Uncounted {
		s.Count()
	}
	if a.isObserved() && r.decl != nil {
		all, _ := r.arguments(nil, args) // the roll has accepted them
		a.more.observer.Roll(r.decl, all, v)
	}
	return v, nil
}

// try rolls with the roller. It returns no frame if eval must do it.
func (r *Roll) try(a *Actor, s *Stream, next uint64, args []ir.Value) (*frame, ir.Value) {
	if a.isForced() {
		return nil, ir.Value{}
	}
	f := a.frameOf(r, s)
	if a.isObserved() {
		a.unready()
	}
	if v, ok := r.runIn(f, next, args); ok {
		return f, v
	}
	return nil, ir.Value{}
}

// runIn rolls in an up-to-date frame, unless the roller gives up.
func (r *Roll) runIn(f *frame, next uint64, args []ir.Value) (ir.Value, bool) {
	r.unit.Begin(&f.Frame, next)
	f.Pass(args)
	if x := r.unit.Run(&f.Frame); !f.GaveUp() {
		if v := f.Value(x, r.Type()); !f.GaveUp() {
			return v, true
		}
	}
	f.Undo()
	return ir.Value{}, false
}

func (r *Roll) evaluate(a *Actor, next uint64, hooks Hooks, args []ir.Value) (v ir.Value, err error) {
	w := takeWorkspace()
	defer w.release()
	if w.args, err = r.arguments(w.args, args); err != nil {
		diag.All(err)[0].Code = diag.CodeArgument
		return v, err
	}
	a.begin(w, next)
	w.machine.Ask = hooks.Ask
	if hooks.Trace != nil {
		w.machine.Watch = hooks.Trace.recorder(a, r)
	}
	if r.rule != nil {
		v, err = w.machine.Call(r.rule, w.args)
	} else {
		v, err = w.machine.Run(r.query, w.args...)
	}
	if err == nil && hooks.Accept != nil {
		if err = hooks.Accept(v); err != nil {
			w.machine.Undo()
		}
	}
	return v, err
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
		if len(given) > len(r.params) {
			return all, diag.Errorf(diag.Span{}, "%s %s takes no arguments", r.about().Keyword, r.about().Name)
		}
		return append(all, given...), nil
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
	a.unready()
	return nil
}

// workspace is the scratch memory of a roll through eval, pooled to keep actors small.
type workspace struct {
	machine eval.Machine
	draws   draw.Roll
	args    []ir.Value
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func takeWorkspace() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	m := &w.machine
	m.Env, m.Ask, m.Watch, m.Forced = nil, nil, nil, nil
	w.args = w.args[:0]
	workspaces.Put(w)
}

// begin points a workspace at the actor, and at where the next draw is.
func (a *Actor) begin(w *workspace, next uint64) {
	a.shareState()
	w.draws.Next = next
	w.machine.Env, w.machine.Chooser = &a.env, &w.draws
	if a.more != nil {
		w.machine.Forced = a.more.forced
	}
}
