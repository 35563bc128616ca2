package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// exactThresholds returns the threshold of each running total's share, or nil
// if a pick by these weights fails. With a fallback they are probabilities,
// and it gets a last threshold.
func exactThresholds(weights []ir.Value, fallback bool) []uint64 {
	running, total := make([]num.Num, len(weights), len(weights)+1), num.Zero
	for i, weight := range weights {
		total = total.Add(weight.Num())
		if weight.Kind() == ir.Never || weight.Num().Sign() < 0 || total.Bits() > longestTotal {
			return nil
		}
		running[i] = total
	}
	if fallback {
		if num.One.Less(total) {
			return nil
		}
		running, total = append(running, num.One), num.One
	}
	if total.Sign() == 0 {
		return nil
	}
	thresholds := make([]uint64, len(running))
	for i, sum := range running {
		thresholds[i] = exactThreshold(sum.Div(total))
	}
	return thresholds
}

// longestTotal is the bits of a total weight past which eval takes over, as it meters such work.
const longestTotal = 4096

// search returns the index of the first threshold above the next draw. It
// does not branch on the draw, which no processor could predict.
func (f *Frame) search(thresholds []uint64) int64 {
	digit, at := f.digit(), 0
	for n := len(thresholds); n > 1; n -= n / 2 {
		_, passed := bits.Sub64(thresholds[at+n/2-1], digit, 0)
		at += n / 2 & -int(passed)
	}
	if thresholds[at] == digit {
		f.giveUp()
	}
	return int64(at)
}

// guide is a guide table: it searches constant thresholds from where a draw's
// first bits point, so it takes about one comparison however many there are.
type guide struct {
	thresholds []uint64
	starts     []uint32
	shift      uint
	// usual is the first digits that give an index, if that is most of them.
	usual struct {
		from, width uint64
		index       int
	}
}

func newGuide(thresholds []uint64) *guide {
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
			g.usual.from, g.usual.width, g.usual.index = from+1, to-from-1, i
		}
		from = to
	}
	return g
}

func (g *guide) search(f *Frame, digit uint64) uint32 {
	at := g.starts[digit>>(g.shift&63)]
	_, passed := bits.Sub64(g.thresholds[at], digit, 0) // the first step is the hardest to predict
	for at += uint32(passed); g.thresholds[at] <= digit; at++ {
		if g.thresholds[at] == digit {
			f.left = -1
			break
		}
	}
	return at
}

//go:noinline
func (g *guide) compile() *expr {
	return &expr{guide: g, fn: func(f *Frame) Word { return whole(int64(g.search(f, f.digit()))) }}
}

// commonWeights makes weights whole numbers over one denominator, and returns
// that and their total. It gives up on one that is negative.
func (f *Frame) commonWeights(weights []Word) (total, denominator int64) {
	denominator, fits := 1, true
	for i, w := range weights {
		if w.D != denominator && denominator%w.D != 0 {
			w = f.number(w.Num())
			weights[i] = w
			if denominator, fits = num.Mul64(denominator, w.D/num.GCD(denominator, w.D)); !fits {
				return f.giveUp().N, 1
			}
		}
	}
	for i, w := range weights {
		if w.D != denominator {
			w.N, fits = num.Mul64(w.N, denominator/w.D)
		}
		total += w.N
		if !fits || w.N < 0 || total < 0 {
			return f.giveUp().N, 1
		}
		weights[i].N = w.N
	}
	return total, denominator
}

// runningTotals turns weights into whole running totals, and returns what they
// are shares of. It gives up if a pick by them fails.
func (f *Frame) runningTotals(weights []Word, fallback bool) int64 {
	total, denominator := f.commonWeights(weights)
	for i := 1; i < len(weights); i++ {
		weights[i].N += weights[i-1].N
	}
	switch {
	case fallback && total <= denominator:
		return denominator
	case fallback || total == 0:
		f.giveUp()
	}
	return total
}
