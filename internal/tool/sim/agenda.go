package sim

import (
	"math"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// over is later than the end of any run.
const over = time.Duration(math.MaxInt64)

// turn is when a line acts next.
type turn struct {
	due   time.Duration
	line  int
	taken int64   // turns so far, this one included
	exact float64 // a random moment, before it is rounded up
	sum   num.Num // of the periods so far, if they vary
	words uint64  // the line's own random stream, so that every build meets the same moments
}

func (t *turn) before(u *turn) bool { return t.due < u.due || t.due == u.due && t.line < u.line }

// agenda is a heap with a turn for each line. The next action is at the top.
// It is the innermost loop, so it does without container/heap's dynamic calls.
type agenda []turn

var momentsStream = draw.Hash("about every")

func (a agenda) start(pl *player, seed uint64) error {
	for i := range a {
		a[i] = turn{line: i, words: draw.Mix(draw.Start(draw.Key(seed), momentsStream, uint64(i)))}
		if err := a[i].advance(pl); err != nil {
			return err
		}
	}
	for i := len(a)/2 - 1; i >= 0; i-- {
		a.sink(i)
	}
	return nil
}

func (a agenda) sink(i int) {
	for child := 2*i + 1; child < len(a); i, child = child, 2*child+1 {
		if child+1 < len(a) && a[child+1].before(&a[child]) {
			child++
		}
		if !a[child].before(&a[i]) {
			return
		}
		a[i], a[child] = a[child], a[i]
	}
}

// advance moves on to the line's next turn. Moments are rounded up to
// nanoseconds one by one, so three turns of 1s/3 end at 1s.
func (t *turn) advance(pl *player) error {
	l := &pl.plan.lines[t.line]
	t.taken++
	switch {
	case l.varying != nil:
		return t.advanceByPeriod(pl, l)
	case l.Timing == ir.AboutEvery:
		t.waitAbout(l.gap, pl.plan.lasting)
	case t.taken > l.times:
		t.due = over
	case l.period > 0:
		t.due += l.period
	default:
		t.due = ir.Duration(l.Time.Mul(num.Int(t.taken)))
	}
	return nil
}

// Ever new periods would make their sum a fraction of ever more digits, so
// past longestSum bits it is rounded down to a multiple of finest.
const longestSum = 1024

var finest = num.Pow10(-60)

func (t *turn) advanceByPeriod(pl *player, l *line) error {
	v, err := l.varying.Run(pl.actor, actor.Hooks{Uncounted: true})
	if err != nil {
		return err
	}
	period := v.Num()
	if period.Sign() <= 0 {
		return diag.Errorf(l.Period.Body.Span, "this period has come to %ss", period.Brief()).
			Hintf("A period must stay above 0. Bound it, as in max(10ms, …), or end the run first with until.")
	}
	if l.Timing == ir.AboutEvery {
		t.waitAbout(nanoseconds(period), pl.plan.lasting)
		return nil
	}
	t.sum = t.sum.Add(period)
	if pl.plan.Scenario.Lasting.Less(t.sum) {
		t.due = over
		return nil
	}
	t.due = max(t.due, ir.Duration(t.sum))
	if t.sum.Bits() > longestSum {
		t.sum = t.sum.FloorDiv(finest).Mul(finest)
	}
	return nil
}

func (t *turn) waitAbout(gap float64, lasting time.Duration) {
	t.exact += float64(t.exponential() * gap)
	if t.exact > float64(lasting) {
		t.due = over
	} else {
		t.due = min(time.Duration(math.Ceil(t.exact)), lasting)
	}
}

func (t *turn) word() uint64 {
	t.words += draw.RollStep
	return draw.Mix(t.words)
}

// exponential draws a wait with mean 1, by von Neumann's method, since math.Log
// differs between platforms. A uniform x starts a falling run of odd length
// with probability exp(-x); each time that fails, the wait is 1 longer.
func (t *turn) exponential() float64 {
	for whole := 0.0; ; whole++ {
		first := t.word()
		odd := true
		for last, next := first, t.word(); next < last; last, next = next, t.word() {
			odd = !odd
		}
		if odd {
			return whole + float64(float64(first>>11)*0x1p-53)
		}
	}
}
