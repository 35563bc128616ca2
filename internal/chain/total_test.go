package chain

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/num"
)

// randomRewards makes a small chain with three labels, where any state may lead to the end.
func randomRewards(r *rand.Rand, least int64) (Chain, []num.Num) {
	shape := randomChain(r, 3)
	c := explored(0, func(s int) []Edge {
		if s == len(shape) {
			return nil
		}
		edges := slices.Clone(shape[s].Edges)
		if r.IntN(3) > 0 {
			edges = append(edges, edge(len(shape), r.IntN(3), 1))
		}
		for i := range edges {
			edges[i].Weight = big.NewInt(1 + r.Int64N(3))
		}
		return edges
	})
	rewards := make([]num.Num, 3)
	for i := range rewards {
		rewards[i] = num.Int(least + r.Int64N(4))
	}
	return c, rewards
}

// expectation solves x = P x + the expected gain of each edge, with dense algebra.
func (c Chain) expectation(follows func(Edge) bool, gain func(Edge) *big.Rat) []*big.Rat {
	p, b := square(len(c)), zeros(len(c))
	for s, state := range c {
		for _, e := range state.Edges {
			chance := new(big.Rat).SetFrac(e.Weight, state.Total)
			if b[s].Add(b[s], mul(chance, gain(e))); follows(e) {
				p[s][e.To].Add(p[s][e.To], chance)
			}
		}
	}
	return p.fromIdentity().anySolution(b)
}

func TestTotalMomentsAgreeWithDenseAlgebra(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(9, 10)), 0
	for range 400 {
		c, rewards := randomRewards(r, -1)
		for i := range rewards {
			rewards[i] = rewards[i].Div(num.Int(int64(1 + i)))
		}
		total := must(NewTotal(c, num.Int(7), rewards, 1e6, free))
		if total.MayNeverEnd {
			continue
		}
		all := func(Edge) bool { return true }
		means := c.expectation(all, func(e Edge) *big.Rat { return rewards[e.Label].Rat() })
		squares := c.expectation(all, func(e Edge) *big.Rat {
			reward := rewards[e.Label].Rat()
			return mul(reward, add(reward, add(means[e.To], means[e.To])))
		})
		mean, variance := must(total.Mean(free)), must(total.Variance(free))
		want := sub(squares[0], mul(means[0], means[0]))
		if mean.Rat().Cmp(add(means[0], big.NewRat(7, 1))) != 0 || variance.Rat().Cmp(want) != 0 || !near(must(total.SD(mean, free)), math.Sqrt(float(want))) {
			t.Fatalf("%v with %v: mean %v and variance %v, want 7 + %v and %v", c, rewards, mean, variance, means[0], want)
		}
		compared++
	}
	if compared < 200 {
		t.Errorf("only %d totals were sure to end", compared)
	}
}

// atMost returns the chance of ending with no more than each total from 0, a level at a time.
func (c Chain) atMost(rewards []num.Num, most int, doomed []bool) (chances []*big.Rat) {
	var levels [][]*big.Rat
	for level := range most + 1 {
		levels = append(levels, c.expectation(func(e Edge) bool { return rewards[e.Label].Sign() == 0 && !doomed[e.To] }, func(e Edge) *big.Rat {
			reward, _ := rewards[e.Label].Int64()
			switch left := level - int(reward); {
			case left >= 0 && c[e.To].Edges == nil:
				return big.NewRat(1, 1)
			case left < 0 || reward == 0:
				return new(big.Rat)
			default:
				return levels[left][e.To]
			}
		}))
		chances = append(chances, levels[level][0])
	}
	return chances
}

func TestTotalQuantilesAgreeWithDenseAlgebra(t *testing.T) {
	const most = 20
	r := rand.New(rand.NewPCG(11, 12))
	for range 300 {
		c, rewards := randomRewards(r, 0)
		total := must(NewTotal(c, num.Zero, rewards, 1e6, free))
		want := c.atMost(rewards, most, total.process.doomed)
		bounds := []int64{5, -1, 0, most, 1, 5}
		for i, chance := range must(total.Chances(bounds, math.MaxInt64, free)) {
			exact := new(big.Rat)
			if bounds[i] >= 0 {
				exact = want[bounds[i]]
			}
			sides := must(total.Compare(num.Int(bounds[i]), free))
			atMost := new(big.Int).Add(sides[0], sides[1])
			if got := new(big.Rat).SetFrac(atMost, new(big.Int).Add(atMost, sides[2])); got.Cmp(exact) != 0 || math.Abs(chance-float(exact)) > 1e-10 {
				t.Fatalf("%v with %v: up to %d has %v and %v, want %v", c, rewards, bounds[i], got, chance, exact)
			}
		}
		if least := slices.IndexFunc(want, func(p *big.Rat) bool { return p.Sign() > 0 }); least >= 0 && !total.Least.Equal(num.Int(int64(least))) {
			t.Fatalf("%v with %v: the least is %v, want %d", c, rewards, total.Least, least)
		}
		// A share that is just the chance of some total is a tie, which floats cannot settle.
		for _, share := range []*big.Rat{big.NewRat(1, 3), want[3], want[most]} {
			if level := slices.IndexFunc(want, func(p *big.Rat) bool { return p.Cmp(share) >= 0 }); level >= 0 && share.Sign() > 0 {
				got := must(total.Quantiles([]num.Num{num.FromRat(share)}, must(total.Never(free)), num.Zero, math.MaxInt64, free))[0]
				if got == nil || !got.Equal(num.Int(int64(level))) {
					t.Fatalf("%v with %v: the quantile of %v is %v, want %d", c, rewards, share, got, level)
				}
			}
		}
	}
}

// Rewards that lie far apart, with no common factor, are swept in wide bands.
func TestWideBandsAndBracketsAgreeWithSingleLevels(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(13, 14)), 0
	for range 40 {
		c, _ := randomRewards(r, 0)
		total := must(NewTotal(c, num.Zero, []num.Num{num.Int(101), num.Int(257), num.Int(1009)}, 1e6, free))
		if total.MayNeverEnd || total.wait != nil || total.Most != nil {
			continue
		}
		mean := must(total.Mean(free))
		want := must(total.Quantiles(shares, num.Zero, mean, math.MaxInt64, free))
		l, found := must(total.exactLattice(free)), 0
		must(0, l.sweep(l.width(), free, func(b band) bool {
			for i, done := range b.done {
				for ; found < len(shares) && done >= shares[found].Float64()-1e-12; found++ {
					if got := total.at(l, b.first+int64(i)); !got.Equal(*want[found]) {
						t.Fatalf("%v: wide bands give %v, want %v", c, got, want[found])
					}
				}
			}
			return found < len(shares)
		}))
		for i, b := range must(total.Brackets(shares, mean, 1e6, free)) {
			if want[i].Less(b.Low) || b.High.Less(*want[i]) {
				t.Fatalf("%v: %v is not within %v", c, want[i], b)
			}
		}
		compared++
	}
	if compared < 10 {
		t.Errorf("only %d totals were compared", compared)
	}
}
