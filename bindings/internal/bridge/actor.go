package bridge

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/odds"
)

// actor has a lock because a race, which a host's language may call harmless,
// could corrupt Go's memory.
type actor struct {
	*luck.Actor
	*pack
	mu   sync.Mutex
	args []luck.Value // reused by each call
}

func (p *pack) adopt(a *luck.Actor) *entry { return &entry{pack: p, actor: &actor{Actor: a, pack: p}} }

// WebAssembly has one thread, and there a lock costs as much as a roll.
const threaded = runtime.GOARCH != "wasm"

// enter returns an actor, which no other thread has until leave; or nil.
func enter(h Handle) *actor {
	e := handles.find(h)
	if e == nil || e.actor == nil {
		return nil
	}
	if threaded {
		e.actor.mu.Lock()
	}
	return e.actor
}

// leave is given the cause of a panic, if there was one.
func (a *actor) leave(r *Reply, status *Status, cause any) {
	if threaded {
		a.mu.Unlock()
	}
	if cause != nil {
		*status = r.crash(cause)
	}
}

// use makes one call on an actor.
func (r *Reply) use(h Handle, call func(*actor) Status) (status Status) {
	a := enter(h)
	if a == nil {
		return r.fail(errNoActor)
	}
	defer func() { a.leave(r, &status, recover()) }()
	return call(a)
}

// prepare finds a name, and reads the values that go with it into a.args.
func (a *actor) prepare(name Name, wanted sort, values *Cell, count uint32) (d *decl, err error) {
	if d, err = a.declOf(name, wanted); err == nil {
		a.args, err = new(reader).all(a.args[:0], values, count)
	}
	return d, err
}

// Roll is luck_roll. It spells use and prepare out, since in WebAssembly each
// call within Go costs some 10 ns.
//
//go:wasmexport roll
func Roll(h Handle, rule Name, args *Cell, count uint32, r *Reply) (status Status) {
	a := enter(h)
	if a == nil {
		return r.fail(errNoActor)
	}
	defer func() { a.leave(r, &status, recover()) }()
	if d := a.decl(rule); d != nil && d.sort == rollable && count == 0 {
		return r.answer(d.rule.Roll(a.Actor))
	}
	d, err := a.prepare(rule, rollable, args, count)
	if err != nil {
		return r.fail(err)
	}
	return r.answer(d.rule.Roll(a.Actor, a.args...))
}

const maxBatch = 1_000_000

// RollMany is luck_roll_many.
//
//go:wasmexport rollMany
func RollMany(h Handle, rule Name, times int32, args *Cell, count uint32, r *Reply) Status {
	return r.use(h, func(a *actor) (status Status) {
		d, err := a.prepare(rule, rollable, args, count)
		if err != nil {
			return r.fail(err)
		}
		if times < 0 || times > maxBatch {
			return r.fail(&luck.Error{Message: fmt.Sprintf("a batch is from 0 to %d rolls, not %d", maxBatch, times), Limit: times > 0})
		}
		before := a.Clone()
		if status = r.answer(a.rollMany(d, times)); status != OK {
			a.Actor = before
		}
		return status
	})
}

func (a *actor) rollMany(d *decl, times int32) (luck.Value, error) {
	results, parts := make([]ir.Value, times), uint64(0)
	for i := range results {
		result, err := d.rule.Roll(a.Actor, a.args...)
		if err != nil {
			return luck.Value{}, err
		}
		results[i] = ir.Value(result)
		if parts += uint64(results[i].Size()); parts*cellBytes > maxReplyBytes {
			return luck.Value{}, errTooLarge
		}
	}
	return luck.Value(ir.OfList(results)), nil
}

// Set is luck_set.
//
//go:wasmexport set
func Set(h Handle, stat Name, value *Cell, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.prepare(stat, variable, value, 1)
		if err != nil {
			return r.fail(err)
		}
		return r.done(a.Set(d.variable, a.args[0]))
	})
}

// Get is luck_get.
//
//go:wasmexport get
func Get(h Handle, stat Name, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.declOf(stat, variable)
		if err != nil {
			return r.fail(err)
		}
		return r.answer(a.Get(d.variable))
	})
}

// Equip is luck_equip.
//
//go:wasmexport equip
func Equip(h Handle, name Name, rank, copy int32, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.declOf(name, source)
		if err != nil {
			return r.fail(err)
		}
		return r.done(a.SetRank(d.source, int(copy), int(rank)))
	})
}

// Fire is luck_fire.
//
//go:wasmexport fire
func Fire(h Handle, name Name, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.declOf(name, event)
		if err != nil {
			return r.fail(err)
		}
		return r.done(a.Fire(d.event))
	})
}

// Advance is luck_advance.
//
//go:wasmexport advance
func Advance(h Handle, seconds float64, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		nanoseconds := math.Round(seconds * float64(time.Second))
		if !(math.Abs(nanoseconds) < math.MaxInt64) {
			return r.fail(&luck.Error{Message: fmt.Sprintf("time cannot advance by %v seconds", seconds), Hint: "One step is from 0 to 292 years."})
		}
		return r.done(a.Advance(time.Duration(nanoseconds)))
	})
}

// Buffs is luck_buffs.
//
//go:wasmexport buffs
func Buffs(h Handle, r *Reply) Status {
	return r.use(h, func(a *actor) Status { return r.answer(listOf(a.Buffs(), describeBuff), nil) })
}

// Save is luck_save.
//
//go:wasmexport save
func Save(h Handle, r *Reply) Status {
	return r.use(h, func(a *actor) Status { return r.answer(luck.Text(string(a.Save())), nil) })
}

// Clone is luck_clone.
//
//go:wasmexport clone
func Clone(h Handle, made *Handle, r *Reply) Status {
	return r.use(h, func(a *actor) Status { return r.hand(a.adopt(a.Clone()), made, luck.Value{}) })
}

// Odds is luck_odds.
//
//go:wasmexport odds
func Odds(h Handle, expression *byte, r *Reply) Status { return r.solve(h, expression, describeOdds) }

// Estimate is luck_estimate.
//
//go:wasmexport estimate
func Estimate(h Handle, expression *byte, runs int32, seed uint64, r *Reply) Status {
	return r.solve(h, expression, describeEstimate, odds.Estimate(), odds.Runs(int(runs)), odds.Seed(seed))
}

// solve works on a clone, so that other threads may go on with the actor.
func (r *Reply) solve(h Handle, expression *byte, describe func(*odds.Result) fields, opts ...odds.Option) (status Status) {
	defer r.rescue(&status)
	text, err := terminated(expression)
	if err != nil {
		return r.fail(err)
	}
	var twin *luck.Actor
	if status := r.use(h, func(a *actor) Status { twin = a.Clone(); return OK }); status != OK {
		return status
	}
	result, err := odds.Of(context.Background(), twin, text, opts...)
	if err != nil {
		return r.fail(err)
	}
	return r.answer(luck.Record(describe(result)), nil)
}
