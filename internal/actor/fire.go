package actor

import (
	"maps"
	"time"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// Decider gives the value of a trigger's if or for without rolling it.
type Decider func(t *ir.Trigger, clause *ir.Query, env *eval.Env, rank ir.Value) (ir.Value, error)

// rankParameter is slot 0 of a trigger's if and for.
var rankParameter = []*ir.Var{{Type: ir.NumberType}}

func (p *Pack) prepareClauses() {
	p.clauses = make(map[*ir.Query]*Roll)
	for _, clause := range flow.Clauses(p.prog.Sources...) {
		p.clauses[clause] = p.newRoll(clause, nil, rankParameter)
	}
}

// progress is how far an event got with a trigger.
type progress uint8

const (
	notRolled progress = iota
	rolled             // its stream has been counted
	passed             // and its if held, so any cooldown starts
)

// firing is what an event is going to do to one buff. With a fifth field, Go
// would no longer keep one in registers.
type firing struct {
	buff   *buff
	got    progress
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
	a.beginCall()
	var few [4]firing
	room := few[:0]
	if a.more != nil && a.more.firings != nil {
		room = a.more.firings
	}
	firings, err := a.plan(room, e, decide)
	if len(firings) > cap(room) {
		a.extras().firings = make([]firing, 0, 2*len(firings))
	}
	if err == nil {
		a.commit(e, firings)
		if a.pack.isLive || a.clock.next <= a.clock.now {
			err = a.settle(0)
		}
	} else {
		for _, f := range firings {
			a.restack(f.buff, -f.stacks)
		}
	}
	if err == nil {
		a.tell()
		return nil
	}
	for _, f := range firings {
		if f.got != notRolled {
			a.stream(f.buff.trigger.Stream).count--
		}
	}
	if forced != nil {
		a.more.forced = forced
	}
	a.rollBack()
	return err
}

// restack puts so many more of a buff's stacks in force on the stats.
func (a *Actor) restack(b *buff, stacks int) {
	if stacks == 0 {
		return
	}
	a.apply(b.trigger.Changes, b.holding.rank(), stacks)
	if b.trigger.Wait == nil {
		a.weight += int32(stacks * weigh(b.trigger.Changes, b.holding.rank()))
	}
}

// dropStacks takes all of a buff's stacks away, and tells nobody.
func (a *Actor) dropStacks(b *buff) {
	a.restack(b, -b.stacks)
	for b.stacks > 0 {
		a.unlink(b.oldest())
	}
}

// plan appends to firings. If it fails, they are those to undo.
func (a *Actor) plan(firings []firing, e *ir.Event, decide Decider) ([]firing, error) {
	for _, t := range e.Ends {
		for h := range a.copiesOf(t.Source) {
			if b := h.buffOf(t); b.stacks > 0 {
				a.restack(b, -b.stacks)
				firings = append(firings, firing{buff: b, stacks: -b.stacks})
			}
		}
	}
	for _, t := range e.Fires {
		for h := range a.copiesOf(t.Source) {
			b := h.buffOf(t)
			if t.Wait != nil || b.wait != nil || (b.count+1)%uint64(t.Every.At(h.rank())) != 0 {
				continue
			}
			f, err := a.planFiring(b, decide)
			if err != nil {
				return firings, err
			}
			firings = append(firings, f)
		}
	}
	return firings, nil
}

func (a *Actor) planFiring(b *buff, decide Decider) (firing, error) {
	t, rank := b.trigger, b.holding.rank()
	s := a.stream(t.Stream)
	got, lasts, err := a.evaluateClauses(t, s, rank, decide)
	if err != nil {
		return firing{}, err
	}
	f := firing{buff: b, got: got, lasts: lasts}
	if justEnded := t.Until == t.Event; lasts != 0 && (justEnded || b.stacks < b.limitAt(rank)) {
		if int(a.weight)+weigh(t.Changes, rank) > maxWeight {
			return f, tooHeavy(t.Span)
		}
		f.stacks = 1
	}
	a.restack(b, f.stacks)
	s.Count()
	return f, nil
}

// evaluateClauses evaluates a trigger's if and for as one roll. It lasts 0 if no buff starts.
func (a *Actor) evaluateClauses(t *ir.Trigger, s *Stream, rank int, decide Decider) (got progress, lasts time.Duration, _ error) {
	next, args := a.start(s), []ir.Value{ir.OfInt(int64(rank))}
	evaluate := func(clause *ir.Query) (ir.Value, error) {
		if len(clause.Body.Stats) > 0 && a.pack.isLive {
			if err := a.updateTotals(); err != nil {
				return ir.Value{}, err
			}
		}
		if decide != nil && clause.Body.Random {
			a.shareState()
			return decide(t, clause, &a.env, args[0])
		}
		if f, v := a.pack.clauses[clause].try(a, s, next, args); f != nil {
			next = f.Next()
			return v, nil
		}
		w := takeWorkspace()
		defer w.release()
		a.begin(w, next)
		v, err := w.machine.Run(clause, args...)
		next = w.draws.Next
		return v, err
	}
	if t.If != nil {
		if condition, err := evaluate(t.If); err != nil || !condition.Bool() {
			return rolled, 0, err
		}
	}
	switch {
	case t.For == nil:
		return passed, endless, nil
	case t.Lasts != nil && !a.isForced():
		return passed, t.Lasts.At(rank), nil
	}
	seconds, err := evaluate(t.For)
	return passed, ir.Duration(seconds.Num()), err
}

func (a *Actor) commit(e *ir.Event, firings []firing) {
	for _, t := range e.Fires {
		for h := range a.copiesOf(t.Source) {
			b := h.buffOf(t)
			a.remember(b)
			if t.Wait != nil {
				a.arm(b, t.Wait.At(h.rank()))
			} else if b.wait == nil {
				b.count++
			}
		}
	}
	for _, f := range firings {
		b := f.buff
		a.remember(b)
		for f.stacks < 0 && b.stacks > 0 {
			a.endStack(b.oldest())
		}
		if f.lasts != 0 {
			a.startStack(b, f.lasts)
		}
		if f.got == passed && b.trigger.Cooldown != nil {
			a.arm(b, b.trigger.Cooldown.At(b.holding.rank()))
		}
	}
}
