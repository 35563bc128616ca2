package bridge

import (
	"context"
	"fmt"
	"math"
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

// use makes one call on an actor, which no other thread has meanwhile.
func (r *Reply) use(h Handle, call func(*actor) Status) (status Status) {
	e := handles.find(h)
	if e == nil || e.actor == nil {
		return r.fail(errNoActor)
	}
	e.actor.mu.Lock()
	defer e.actor.mu.Unlock()
	defer r.rescue(&status)
	return call(e.actor)
}

// prepare finds a name, and reads the values that go with it into a.args.
func (a *actor) prepare(name Name, values *Cell, count uint32, keywords ...string) (*decl, error) {
	d, err := a.decl(name, keywords...)
	if a.args = a.args[:0]; err == nil && count > 0 {
		a.args, err = new(reader).all(a.args, values, count)
	}
	return d, err
}

// Roll is luck_roll.
//
//go:wasmexport roll
func Roll(h Handle, rule Name, args *Cell, count uint32, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.prepare(rule, args, count, "rule", "bag")
		if err != nil {
			return r.fail(err)
		}
		return r.answer(d.rule.Roll(a.Actor, a.args...))
	})
}

const maxBatch = 1_000_000

// RollMany is luck_roll_many.
//
//go:wasmexport rollMany
func RollMany(h Handle, rule Name, times int32, args *Cell, count uint32, r *Reply) Status {
	return r.use(h, func(a *actor) (status Status) {
		d, err := a.prepare(rule, args, count, "rule", "bag")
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
func Set(h Handle, variable Name, value *Cell, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.prepare(variable, value, 1, "stat", "state")
		if err != nil {
			return r.fail(err)
		}
		return r.done(a.Set(d.variable, a.args[0]))
	})
}

// Get is luck_get.
//
//go:wasmexport get
func Get(h Handle, variable Name, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.decl(variable, "stat", "state")
		if err != nil {
			return r.fail(err)
		}
		return r.answer(a.Get(d.variable))
	})
}

// Equip is luck_equip.
//
//go:wasmexport equip
func Equip(h Handle, source Name, rank, copy int32, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.decl(source, "source")
		if err != nil {
			return r.fail(err)
		}
		return r.done(a.SetRank(d.source, int(copy), int(rank)))
	})
}

// Fire is luck_fire.
//
//go:wasmexport fire
func Fire(h Handle, event Name, r *Reply) Status {
	return r.use(h, func(a *actor) Status {
		d, err := a.decl(event, "event")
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

// Odds is luck_odds. It solves for a clone, so that other threads may go on with the actor.
//
//go:wasmexport odds
func Odds(h Handle, expression *byte, r *Reply) (status Status) {
	defer r.rescue(&status)
	text, err := terminated(expression)
	if err != nil {
		return r.fail(err)
	}
	var twin *luck.Actor
	if status := r.use(h, func(a *actor) Status { twin = a.Clone(); return OK }); status != OK {
		return status
	}
	result, err := odds.Of(context.Background(), twin, text)
	if err != nil {
		return r.fail(err)
	}
	return r.answer(describeOdds(result), nil)
}
