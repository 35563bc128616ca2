package actor

import (
	"maps"
	"time"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// Decider gives the value of a trigger's if or for without rolling it.
type Decider func(t *ir.Trigger, clause *ir.Query, env *eval.Env, rank ir.Value) (ir.Value, error)

// rankParameter is slot 0 of a trigger's if and for.
var rankParameter = []*ir.Var{{Type: ir.NumberType}}

func (p *Pack) prepareClauses() {
	p.clauses = make(map[*ir.Query]*Roll)
	for _, source := range p.prog.Sources {
		for _, t := range source.Triggers {
			for _, clause := range []*ir.Query{t.If, t.For} {
				if clause != nil {
					p.clauses[clause] = p.newRoll(clause, nil, rankParameter)
				}
			}
		}
	}
}

// firing is what an event is going to do to one buff.
type firing struct {
	buff   *buff
	rolled bool          // the trigger's stream has been counted
	stacks int           // how many more are already in force on the stats
	lasts  time.Duration // of a stack to start; 0 for none
}

// Fire makes an event happen. With a decider, triggers do not roll.
//
// Later triggers must see the stats that earlier ones gave, and any may fail.
// So it first changes only stats, which can be undone exactly, and touches
// stacks, timers and counters once all have succeeded.
func (a *Actor) Fire(e *ir.Event, decide Decider) error {
	if err := owns(a.pack.prog.Events, e); err != nil {
		return err
	}
	var forced map[ir.Decl][]ir.Value
	if a.isForced() {
		forced = maps.Clone(a.more.forced)
	}
	w := takeWorkspace()
	defer w.release()
	if err := a.plan(w, e, decide); err != nil {
		for _, f := range w.firings {
			if a.restack(f.buff, -f.stacks); f.rolled {
				a.stream(f.buff.trigger.Stream).count--
			}
		}
		if forced != nil {
			a.more.forced = forced
		}
		return err
	}
	a.commit(e, w.firings)
	a.settle(0)
	return nil
}

// restack puts so many more of a buff's stacks in force on the stats.
func (a *Actor) restack(b *buff, stacks int) {
	if stacks == 0 {
		return
	}
	a.apply(b.trigger.Changes, b.holding.rank, stacks)
	if b.trigger.Wait == nil {
		a.weight += stacks * weigh(b.trigger.Changes, b.holding.rank)
	}
}

func (a *Actor) plan(w *workspace, e *ir.Event, decide Decider) error {
	for _, t := range e.Ends {
		for _, h := range a.copiesOf(t.Source) {
			if h.isHeld() && h.buffs[t.Index].stacks > 0 {
				b := &h.buffs[t.Index]
				a.restack(b, -b.stacks)
				w.firings = append(w.firings, firing{buff: b, stacks: -b.stacks})
			}
		}
	}
	for _, t := range e.Fires {
		for _, h := range a.copiesOf(t.Source) {
			if t.Wait != nil || !h.isHeld() || (h.buffs[t.Index].count+1)%uint64(t.Every.At(h.rank)) != 0 {
				continue
			}
			if err := a.planFiring(w, &h.buffs[t.Index], decide); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *Actor) planFiring(w *workspace, b *buff, decide Decider) error {
	t, rank := b.trigger, b.holding.rank
	lasts, err := a.duration(w, t, rank, decide)
	if err != nil {
		return err
	}
	f := firing{buff: b, rolled: true, lasts: lasts}
	if justEnded := t.Until == t.Event; lasts != 0 && (justEnded || b.stacks < b.limitAt(rank)) {
		if a.weight+weigh(t.Changes, rank) > maxWeight {
			return tooHeavy(t.Span)
		}
		f.stacks = 1
	}
	a.restack(b, f.stacks)
	a.stream(t.Stream).count++
	w.firings = append(w.firings, f)
	return nil
}

// duration evaluates a trigger's if and for as one roll. It is 0 if no buff starts.
func (a *Actor) duration(w *workspace, t *ir.Trigger, rank int, decide Decider) (time.Duration, error) {
	s := a.stream(t.Stream)
	next, args := a.start(s), []ir.Value{ir.OfInt(int64(rank))}
	evaluate := func(clause *ir.Query) (ir.Value, error) {
		if decide != nil && clause.Body.Random {
			return decide(t, clause, &a.env, args[0])
		}
		if f, v := a.pack.clauses[clause].try(a, s, next, args); f != nil {
			next = f.Next()
			return v, nil
		}
		a.begin(w, next)
		v, err := w.machine.Run(clause, args...)
		next = w.draws.Next
		return v, err
	}
	if t.If != nil {
		if passes, err := evaluate(t.If); err != nil || !passes.Bool() {
			return 0, err
		}
	}
	switch {
	case t.For == nil:
		return endless, nil
	case t.Lasts != nil && !a.isForced():
		return t.Lasts.At(rank), nil
	}
	seconds, err := evaluate(t.For)
	return ir.Duration(seconds.Num()), err
}

func (a *Actor) commit(e *ir.Event, firings []firing) {
	for _, f := range firings {
		for f.stacks < 0 && f.buff.stacks > 0 {
			a.endStack(f.buff.oldest)
		}
		if f.lasts != 0 {
			a.startStack(f.buff, f.lasts)
		}
	}
	for _, t := range e.Fires {
		for _, h := range a.copiesOf(t.Source) {
			switch {
			case !h.isHeld():
			case t.Wait != nil:
				a.arm(&h.buffs[t.Index], t.Wait.At(h.rank))
			default:
				h.buffs[t.Index].count++
			}
		}
	}
}
