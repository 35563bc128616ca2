package sim

import (
	"math"
	"time"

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
	words uint64  // the line's own random stream, so that every build meets the same moments
}

func (t *turn) before(u *turn) bool { return t.due < u.due || t.due == u.due && t.line < u.line }

// agenda is a heap with a turn for each line. The next action is at the top.
// It is the innermost loop, so it does without container/heap's dynamic calls.
type agenda []turn

var momentsStream = draw.Hash("about every")

func (a agenda) start(p *plan, seed uint64) {
	for i := range a {
		a[i] = turn{line: i, words: draw.Mix(draw.Start(draw.Key(seed), momentsStream, uint64(i)))}
		a[i].advance(p)
	}
	for i := len(a)/2 - 1; i >= 0; i-- {
		a.sink(i)
	}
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
func (t *turn) advance(p *plan) {
	l := &p.lines[t.line]
	t.taken++
	switch {
	case l.Timing == ir.AboutEvery:
		t.exact += float64(t.exponential() * l.gap)
		if t.exact > float64(p.lasting) {
			t.due = over
		} else {
			t.due = min(time.Duration(math.Ceil(t.exact)), p.lasting)
		}
	case t.taken > l.times:
		t.due = over
	case l.period > 0:
		t.due += l.period
	default:
		t.due = ir.Duration(l.Time.Mul(num.Int(t.taken)))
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
