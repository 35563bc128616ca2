package chain

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/luck-engine/luck/internal/num"
)

func (b Bracket) holds(x *big.Rat) bool { return b.Low.Rat().Cmp(x) <= 0 && x.Cmp(b.High.Rat()) <= 0 }

func (b Bracket) width() float64 { return b.High.Sub(b.Low).Float64() }

func TestBracketsOfWaitsHoldTheExactChance(t *testing.T) {
	r := rand.New(rand.NewPCG(21, 22))
	for range 200 {
		c, times, steps := randomChain(r, 2), 1+r.Int64N(4), 1+r.Int64N(150)
		w := newWait(times, c.edges)
		atMost, _, over, _ := w.Within(steps, free)
		want := new(big.Rat).SetFrac(atMost, over)
		inFloats, squared := must(w.bracketsInFloats([]int64{steps}, free))[0], must(must(w.squarer(128, free)).bracket(steps))
		if !inFloats.holds(want) || !squared.holds(want) || squared.width() > 1e-30 {
			t.Fatalf("%v × %d within %d: %v and %v, want %v", c, times, steps, inFloats, squared, want)
		}
		lesser := float(want)
		if !w.MayNeverEnd {
			lesser = min(lesser, float(sub(big.NewRat(1, 1), want)))
		}
		if inFloats.width() > 1e-12*lesser+1e-240 {
			t.Fatalf("%v × %d within %d: floats lose the digits of %g", c, times, steps, lesser)
		}
	}
}

func TestATailBracketsALongWait(t *testing.T) {
	w := newWait(1, func(s int) []Edge { return []Edge{edge((s+1)%3, 0, 100_000), edge(0, Success, int64(s))} })
	steps := []int64{999_999, 1_000_000}
	found := must(w.bracketsByTail(steps, 1e9, free))
	if found == nil {
		t.Fatal("the tail bounds nothing")
	}
	for i, b := range found {
		if want := must(must(w.squarer(512, free)).bracket(steps[i])); !b.holds(want.Low.Rat()) || b.width() > 1e-14 {
			t.Errorf("within %d: %v, want %v", steps[i], b, want.Low.Float64())
		}
	}
}

func TestAroundHoldsTheExactComparison(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(23, 24)), 0
	for range 200 {
		c, rewards := randomRewards(r, 0)
		total, bound := must(NewTotal(c, num.One, rewards, 1e6, free)), num.Ratio(r.Int64N(40), 2)
		if total.Least == nil {
			continue
		}
		sides := must(total.Compare(bound, free))
		upTo := new(big.Int).Add(sides[0], sides[1])
		over := new(big.Int).Add(upTo, sides[2])
		below, atMost, err := total.Around(bound, 128, 1e9, free)
		if err != nil || !below.holds(new(big.Rat).SetFrac(sides[0], over)) || !atMost.holds(new(big.Rat).SetFrac(upTo, over)) || atMost.width() > 1e-9 {
			t.Fatalf("%v with %v around %v: %v, %v and %v, want %v", c, rewards, bound, below, atMost, err, sides)
		}
		compared++
	}
	if compared < 100 {
		t.Errorf("only %d totals were compared", compared)
	}
}
