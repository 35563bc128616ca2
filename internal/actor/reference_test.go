package actor_test

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// reference is an actor written straight from "Sources" in docs/language.md and
// "Streams" in docs/compatibility.md. It caches nothing and shares no code with
// the real one, which must match it. It is the one to copy for a port.
//
// It leaves out observers, forced results, saves, and the limit on how long a
// total may grow.
type reference struct {
	prog   *ir.Program
	seed   uint64
	bases  []ir.Value        // by stat
	env    eval.Env          // state and bags, and the totals and ranks last worked out
	rolls  map[string]uint64 // made so far, by stream
	copies [][]held          // by source, then by copy
}

// held is one copy of a source.
type held struct {
	rank     int      // 0 if the actor does not have it
	triggers []memory // by trigger
}

// memory is what one trigger of one copy remembers.
type memory struct {
	events int64           // counted towards every
	wait   time.Duration   // until an after trigger fires, or a cooldown is over
	stacks []time.Duration // the time left of each, oldest first
}

// noTimer is the time left of a stack without a for, or of a wait that is over.
const noTimer time.Duration = -1

func newReference(prog *ir.Program, seed uint64) *reference {
	r := &reference{prog: prog, seed: seed, env: eval.NewEnv(prog), rolls: make(map[string]uint64)}
	r.bases = slices.Clone(r.env.Stats[:len(prog.Stats)])
	for _, s := range prog.Sources {
		r.copies = append(r.copies, make([]held, s.Copies))
	}
	return r
}

func (r *reference) clone() *reference {
	twin := &reference{prog: r.prog, seed: r.seed, bases: slices.Clone(r.bases), env: r.env.Clone(), rolls: maps.Clone(r.rolls)}
	for _, copies := range r.copies {
		copies = slices.Clone(copies)
		for i := range copies {
			copies[i].triggers = slices.Clone(copies[i].triggers)
			for j, m := range copies[i].triggers {
				copies[i].triggers[j].stacks = slices.Clone(m.stacks)
			}
		}
		twin.copies = append(twin.copies, copies)
	}
	return twin
}

// call runs one of the game's calls. One that fails changes nothing.
func (r *reference) call(do func() error) error {
	before := r.clone()
	err := do()
	if err == nil {
		err = r.pass(0) // a wait of 0 is over at once
	}
	if err != nil {
		*r = *before
	}
	return err
}

// Set sets a stat's base or a state's value.
func (r *reference) Set(v *ir.Var, value ir.Value) error {
	return r.call(func() error {
		value, err := v.Accept(diag.Span{}, value)
		if err != nil {
			return err
		}
		if v.IsState {
			r.env.State[v.Index] = value
		} else {
			r.bases[v.Index] = value
		}
		return nil
	})
}

// SetRank gains a copy of a source, changes its rank or, with 0, removes it.
func (r *reference) SetRank(s *ir.Source, copy, rank int) error {
	return r.call(func() error {
		if err := s.CheckCopy(diag.Span{}, copy); err != nil {
			return err
		}
		if err := s.CheckRank(diag.Span{}, ir.OfInt(int64(rank))); err != nil {
			return err
		}
		h := &r.copies[s.Index][copy-1]
		if rank == 0 {
			*h = held{}
			return nil
		}
		if h.rank == 0 {
			for _, t := range s.Triggers {
				h.triggers = append(h.triggers, freshMemory(t, rank))
			}
		}
		h.rank = rank
		for i, t := range s.Triggers {
			h.triggers[i].keepNewest(t.Stacks.At(rank))
		}
		return nil
	})
}

func freshMemory(t *ir.Trigger, rank int) memory {
	if t.Wait != nil {
		return memory{wait: t.Wait.At(rank)}
	}
	return memory{wait: noTimer}
}

func (m *memory) keepNewest(most int) { m.stacks = m.stacks[max(0, len(m.stacks)-most):] }

// Roll rolls a rule, given an allowed value for each parameter.
func (r *reference) Roll(rule *ir.Rule, args ...ir.Value) (result ir.Value, err error) {
	err = r.call(func() error {
		result, err = r.nextRoll(rule.Stream).Call(rule, args)
		return err
	})
	return result, err
}

// nextRoll counts a roll on a stream, and returns what evaluates with its draws.
func (r *reference) nextRoll(stream int) *eval.Machine {
	name := r.prog.Streams[stream]
	draws := &draw.Roll{Next: draw.Start(draw.Key(r.seed), draw.Hash(name), r.rolls[name])}
	r.rolls[name]++
	return &eval.Machine{Env: &r.env, Chooser: draws}
}

// heldTrigger is one trigger of one copy that the actor has.
type heldTrigger struct {
	*ir.Trigger
	*memory
	copy, rank int
}

// triggers returns them in file order, and each one's copies lowest first.
func (r *reference) triggers() (all []heldTrigger) {
	for _, s := range r.prog.Sources {
		for i, t := range s.Triggers {
			for number, h := range r.copies[s.Index] {
				if h.rank > 0 {
					all = append(all, heldTrigger{t, &h.triggers[i], number + 1, h.rank})
				}
			}
		}
	}
	return all
}

// Fire makes an event happen.
func (r *reference) Fire(e *ir.Event) error {
	return r.call(func() error {
		for _, t := range r.triggers() {
			if t.Until == e {
				t.stacks = nil
			}
		}
		for _, t := range r.triggers() {
			if t.Event != e {
				continue
			}
			if t.Wait != nil {
				t.wait = t.Wait.At(t.rank)
			} else if err := r.fireOn(t); err != nil {
				return err
			}
		}
		return nil
	})
}

// fireOn gives an on trigger its event. Its if and for are one roll.
func (r *reference) fireOn(t heldTrigger) error {
	if t.wait != noTimer {
		return nil // it is cooling down
	}
	t.events++
	if t.events%t.Every.At(t.rank) != 0 {
		return nil
	}
	machine := r.nextRoll(t.Stream)
	if t.If != nil {
		passes, err := r.clause(machine, t.If, t.rank)
		if err != nil || !passes.Bool() {
			return err
		}
	}
	if t.Cooldown != nil {
		t.wait = t.Cooldown.At(t.rank)
	}
	return r.startStack(machine, t)
}

// clause evaluates a trigger's if or for, which sees the buffs started so far.
func (r *reference) clause(machine *eval.Machine, q *ir.Query, rank int) (ir.Value, error) {
	if len(q.Body.Stats) > 0 {
		if err := r.updateTotals(); err != nil {
			return ir.Value{}, err
		}
	}
	return machine.Run(q, ir.OfInt(int64(rank)))
}

// startStack adds a stack, which at the limit replaces the oldest.
func (r *reference) startStack(machine *eval.Machine, t heldTrigger) error {
	lasts := noTimer
	if t.For != nil {
		seconds, err := r.clause(machine, t.For, t.rank)
		if err != nil || seconds.Num().Sign() <= 0 {
			return err
		}
		lasts = ir.Duration(seconds.Num())
	}
	t.stacks = append(t.stacks, lasts)
	t.keepNewest(t.Stacks.At(t.rank))
	return nil
}

// Advance lets time pass.
func (r *reference) Advance(d time.Duration) error {
	return r.call(func() error { return r.pass(d) })
}

// pass stops at each moment when a timer runs out.
func (r *reference) pass(d time.Duration) error {
	for {
		step := d
		for _, timer := range r.timers() {
			step = min(step, *timer)
		}
		for _, timer := range r.timers() {
			*timer -= step
		}
		if err := r.meetTimers(); err != nil {
			return err
		}
		if err := r.updateTotals(); err != nil {
			return err
		}
		d -= step
		if d == 0 {
			return nil
		}
	}
}

// timers returns the times left that are running down.
func (r *reference) timers() (running []*time.Duration) {
	for _, t := range r.triggers() {
		running = append(running, &t.wait)
		for i := range t.stacks {
			running = append(running, &t.stacks[i])
		}
	}
	return slices.DeleteFunc(running, func(left *time.Duration) bool { return *left == noTimer })
}

// meetTimers ends the stacks and cooldowns, and fires the after triggers, whose time is up.
func (r *reference) meetTimers() error {
	for _, t := range r.triggers() {
		t.stacks = slices.DeleteFunc(t.stacks, func(left time.Duration) bool { return left == 0 })
		if t.wait != 0 {
			continue
		}
		t.wait = noTimer
		if t.Wait == nil {
			continue
		}
		if err := r.startStack(&eval.Machine{Env: &r.env}, t); err != nil {
			return err
		}
	}
	return nil
}

// inForce is a change that applies now, at a rank.
type inForce struct {
	ir.Change
	rank int
}

// changes returns those of what is held, and those of each stack of each buff.
func (r *reference) changes() (all []inForce) {
	add := func(changes []ir.Change, rank int) {
		for _, change := range changes {
			all = append(all, inForce{change, rank})
		}
	}
	for _, s := range r.prog.Sources {
		for _, h := range r.copies[s.Index] {
			if h.rank > 0 {
				add(s.Changes, h.rank)
			}
		}
	}
	for _, t := range r.triggers() {
		for range t.stacks {
			add(t.Changes, t.rank)
		}
	}
	// Their order decides only which error is given, if several amounts fail.
	slices.SortFunc(all, func(x, y inForce) int { return cmp.Or(x.Span.Start-y.Span.Start, x.rank-y.rank) })
	return all
}

// updateTotals works out the ranks and then the totals, each after those that its amounts read.
func (r *reference) updateTotals() error {
	for _, s := range r.prog.Sources {
		highest := slices.MaxFunc(r.copies[s.Index], func(x, y held) int { return x.rank - y.rank })
		r.env.Stats[s.Rank.Index] = ir.OfInt(int64(highest.rank))
	}
	isLive := func(stat *ir.Var) bool { return slices.Contains(r.prog.LiveStats, stat) }
	changes := r.changes()
	for _, stat := range append(slices.DeleteFunc(slices.Clone(r.prog.Stats), isLive), r.prog.LiveStats...) {
		total, err := r.total(stat, changes)
		if err != nil {
			return err
		}
		r.env.Stats[stat.Index] = total
	}
	return nil
}

// total is (base + additions) × factors, within the stat's limits.
func (r *reference) total(stat *ir.Var, changes []inForce) (ir.Value, error) {
	base := r.bases[stat.Index]
	if stat.Type.Kind != ir.Number {
		return base, nil
	}
	sum, product := base.Num(), num.One
	for _, change := range changes {
		if change.Stat != stat {
			continue
		}
		amount, err := r.amount(change)
		if err != nil {
			return ir.Value{}, err
		}
		if change.Multiply {
			product = product.Mul(amount)
		} else {
			sum = sum.Add(amount)
		}
	}
	return ir.OfNum(stat.Domain.Clamp(sum.Mul(product))), nil
}

func (r *reference) amount(change inForce) (num.Num, error) {
	if change.Live == nil {
		return change.Amount.At(change.rank), nil
	}
	machine := eval.Machine{Env: &r.env}
	v, err := machine.Run(change.Live, ir.OfInt(int64(change.rank)))
	return v.Num(), err
}
