package solve

import (
	"context"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
)

// What things cost, in the units of Limits.Work.
const (
	nodeCost = 40 // solving a node, beside its arithmetic
	evalCost = 20 // a unit of an eval.Meter
	itemCost = 80 // making an item of a list or record
)

// bytesPerCase makes the limit on cases one on memory too, as weights can be long.
const bytesPerCase = 96

// budget is what is left of a question's limits. It is a dist.Meter.
type budget struct {
	ctx      context.Context
	limits   Limits
	left     int64
	nextPoll int64     // when left is below this, it is time to look at the context
	at       diag.Span // what is being solved

	wasted  int64         // by methods that were tried and failed, beside the limit
	winners map[*node]int // the method that solved each Either
}

func (b *budget) Spend(units int64) {
	if b.left -= units; b.left < b.nextPoll {
		abort(b.take(0))
	}
}

func (b *budget) take(units int64) error {
	const stretch = 2_000_000
	switch b.left -= units; {
	case b.left >= b.nextPoll:
		return nil
	case b.left < 0:
		return b.tooMuchWork()
	}
	if err := b.ctx.Err(); err != nil {
		return err
	}
	b.nextPoll = max(0, b.left-stretch)
	return nil
}

func (b *budget) Expect(units int64) {
	if units > b.left {
		abort(b.tooMuchWork())
	}
}

func (b *budget) Hold(cases, bits int64) {
	if cases > int64(b.limits.Cases) {
		abort(diag.Limitf(b.at, "this has more than %d different cases, too many to solve exactly", b.limits.Cases).
			Hintf("Ask about a sum, a count or one field instead of a whole list or record, or use fewer or smaller dice."))
	}
	if most := dist.Times(max(b.limits.Cases, DefaultCases), bytesPerCase); dist.Times(cases, bits/8) > most {
		abort(diag.Limitf(b.at, "the exact odds of this would take more than %d MB to hold", most/1e6).
			Hintf("Use fewer dice or repeats, or ask about a sum or a count instead of a whole list."))
	}
}

func (b *budget) tooMuchWork() error {
	return diag.Limitf(b.at, "this has too many combinations of rolls to solve exactly within the limit on work").
		Hintf("Use fewer or smaller dice, or keep fewer rolls in lets at once.")
}
