package roll

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/luck-engine/luck/internal/num"
)

// Picks search running totals in floats, whose error is bounded. A draw that
// falls within that bound of a total, about one in 10^14 for each, is left to eval.

// line is base + slope × x. A weight that is just a number has no slope.
type line struct{ base, slope float64 }

func (l line) at(x float64) float64 { return l.base + l.slope*x }

// below returns 1 if the line is below a bound at x, and otherwise 0, without a branch.
func (l line) below(x, bound float64) int { return int(math.Float64bits(l.at(x)-bound) >> 63) }

// totals is the running totals of some weights.
type totals struct {
	running []line
	x       float64
	slack   float64 // at least twice the error of any; 0 if they are whole and exact
	least   float64 // no weight is between 0 and this
}

// underflow is added to a slack, for what numbers near 0 lose.
const underflow = 1e-280

func (t totals) sum() float64 {
	if len(t.running) == 0 {
		return 0
	}
	return t.running[len(t.running)-1].at(t.x)
}

func (t totals) isSurelyBelowOne() bool { return t.sum()+t.slack < 1 }

// summer is compensated summation, whose error does not grow with the count of terms.
type summer struct{ sum, rest float64 }

func (s summer) plus(x float64) summer {
	sum, rest := num.TwoSum(s.sum, x)
	return summer{sum, s.rest + rest}
}

func (s summer) total() float64 { return s.sum + s.rest }

// reserveLines is reserve for lines, which are as large as words.
func (f *Frame) reserveLines(n int) []line {
	at := f.reserve(n)
	return unsafe.Slice((*line)(unsafe.Pointer(unsafe.SliceData(f.regs[at:]))), n)
}

// addUp gives up on a weight that is negative, and on probabilities above 1 in all.
func (f *Frame) addUp(weights []Word, areProbabilities bool) totals {
	t := totals{running: f.reserveLines(len(weights))}
	var s summer
	signs, denominators, least := uint64(0), int64(1), math.Float64bits(math.MaxFloat64)
	for i, w := range weights {
		x := w.float()
		s, denominators = s.plus(x), denominators|w.D
		signs, least = signs|math.Float64bits(x), min(least, math.Float64bits(x)-1) // 0 wraps round
		t.running[i] = line{base: s.total()}
	}
	t.least = math.Float64frombits(least)
	if denominators != 1 || s.sum >= 1<<53 {
		t.slack = s.sum * floatSlack
	}
	if signs>>63 != 0 || areProbabilities && !t.isSurelyBelowOne() && f.less(one, f.sum(weights)) {
		f.giveUp()
	}
	return t
}

// exactTotals is addUp for weights of any length. It returns false where that gives up.
func exactTotals(weights []num.Num, areProbabilities bool) (totals, bool) {
	t := totals{running: make([]line, len(weights)), least: math.MaxFloat64}
	var s summer
	for i, weight := range weights {
		if weight.Sign() < 0 {
			return t, false
		}
		if x := weight.Float64(); weight.Sign() > 0 {
			s, t.least = s.plus(x), min(t.least, x)
		}
		t.running[i].base = s.total()
	}
	t.slack = s.sum * floatSlack
	return t, !areProbabilities || t.isSurelyBelowOne() || isAtMostOne(weights)
}

func isAtMostOne(weights []num.Num) bool {
	total, fits := num.Sum(weights)
	return fits && !num.One.Less(total)
}

// choose returns the index that the next draw picks. One past the last is the fallback.
func (f *Frame) choose(t totals, fallback bool) int64 {
	total, drawn := t.sum(), f.fraction()
	switch {
	case fallback && drawn > total+t.slack+floatSlack:
		return int64(len(t.running))
	case len(t.running) == 0:
		return f.giveUp().N
	case fallback:
		return f.search(t.running, t.x, drawn, t.slack+floatSlack)
	}
	return f.search(t.running, t.x, drawn*total, t.slack+total*floatSlack+underflow)
}

// shortSearch is how many comparisons that do not wait for each other beat halving.
const shortSearch = 8

// search returns the place of the first running total above a draw. It does not
// branch on the draw, which no processor could predict.
func (f *Frame) search(running []line, x, drawn, slack float64) int64 {
	passed, first, n := drawn-slack, 0, len(running)
	for ; n > shortSearch; n -= n / 2 {
		first += n / 2 & int(int64(math.Float64bits(running[first+n/2-1].at(x)-passed))>>63)
	}
	return f.settle(running, first+countBelow(running[first:first+n-1], x, passed), x, drawn+slack)
}

func countBelow(running []line, x, bound float64) (count int) {
	for _, l := range running {
		count += l.below(x, bound)
	}
	return count
}

// settle gives up unless the running total at a place is above a bound.
func (f *Frame) settle(running []line, place int, x, bound float64) int64 {
	if !(running[place].at(x) > bound) {
		f.left = -1
	}
	return int64(place)
}

// guide is a guide table: it searches constant thresholds from where a draw's
// first bits point, so it takes about one comparison however many there are.
type guide struct {
	// Each is 2^64 times a running total's share, or up to guideSlack more.
	thresholds []uint64
	starts     []uint32
	shift      uint
	// usual is the first digits that give an index, if that is most of them.
	usual struct {
		from, width uint64
		index       int
	}
}

const guideSlack = 1 << 64 * floatSlack

// newGuide returns nil if there is nothing to pick, or the total is beyond floats.
func newGuide(t totals, fallback bool) *guide {
	total := t.sum()
	if fallback {
		total = 1
	}
	if !(total > underflow && total <= math.MaxFloat64) {
		return nil
	}
	thresholds, last := make([]uint64, len(t.running), len(t.running)+1), uint64(0)
	for i, l := range t.running {
		if upper := l.base/total*(1<<64) + guideSlack/2; upper < 1<<64 {
			last = max(last, uint64(upper))
		} else {
			last = math.MaxUint64
		}
		thresholds[i] = last
	}
	if fallback {
		thresholds = append(thresholds, math.MaxUint64)
	}
	const leastBits, spare = 7, 2
	shift := uint(64 - max(leastBits, bits.Len(uint(len(thresholds)))+spare))
	starts, at := make([]uint32, 1<<(64-shift)), uint32(0)
	for i := range starts {
		for thresholds[at] < uint64(i)<<shift {
			at++
		}
		starts[i] = at
	}
	g, from := &guide{thresholds: thresholds, starts: starts, shift: shift}, uint64(0)
	for i, to := range thresholds {
		const most = 7 << 61 // seven eighths
		if to-from > most {
			g.usual.from, g.usual.width, g.usual.index = from+1, to-from-1-guideSlack, i
		}
		from = to
	}
	return g
}

func (g *guide) search(f *Frame, digit uint64) uint32 {
	at := g.starts[digit>>(g.shift&63)]
	_, passed := bits.Sub64(g.thresholds[at], digit, 0) // the first step is the hardest to predict
	for at += uint32(passed); g.thresholds[at] < digit; at++ {
	}
	if g.thresholds[at]-digit <= guideSlack {
		f.left = -1
	}
	return at
}

//go:noinline
func (g *guide) compile() *expr {
	return &expr{guide: g, fn: func(f *Frame) Word { return whole(int64(g.search(f, f.digit()))) }}
}
