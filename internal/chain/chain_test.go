package chain

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/num"
)

var shares = []num.Num{num.Ratio(50, 100), num.Ratio(90, 100), num.Ratio(95, 100), num.Ratio(99, 100)}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWait(times int64, edges func(int) []Edge) *Wait {
	return must(NewWait(explored(times, edges), times, free))
}

// summary is what a player asks of a wait.
type summary struct {
	never, mean num.Num
	sd          float64
	quantiles   []*big.Int
}

func summarize(w *Wait, spend Meter) (s summary) {
	s.never = must(w.Never(spend))
	if !w.MayNeverEnd {
		s.mean = must(w.Mean(spend))
		s.sd = must(w.SD(s.mean, spend))
	}
	s.quantiles = must(w.Quantiles(shares, s.never, s.mean, spend))
	return s
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

func float(x *big.Rat) float64 { f, _ := x.Float64(); return f }

func TestLongRunAgreesWithDenseAlgebra(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		c := randomChain(r, 3)
		weights := must(explored(0, c.edges).LongRun(3, free))
		sum := new(big.Int).Add(weights[0], weights[1])
		sum.Add(sum, weights[2])
		for label, weight := range weights {
			if got, want := new(big.Rat).SetFrac(weight, sum), c.gain(label); got.Cmp(want) != 0 {
				t.Fatalf("%v: label %d has the share %v, want %v", c, label, got, want)
			}
		}
	}
}

func TestMomentsAgreeWithDenseAlgebra(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		c, times := randomChain(r, 2), 1+r.IntN(5)
		w := newWait(int64(times), c.edges)
		ends, mean, variance := c.ending(times)
		never := sub(big.NewRat(1, 1), ends)
		if got := must(w.Never(free)); got.Rat().Cmp(never) != 0 || w.MayNeverEnd != (never.Sign() > 0) {
			t.Fatalf("%v × %d: never is %v, want %v", c, times, got, never)
		}
		if w.MayNeverEnd {
			continue
		}
		got := must(w.Mean(free))
		if sd := must(w.SD(got, free)); got.Rat().Cmp(mean) != 0 || !near(sd, math.Sqrt(float(variance))) {
			t.Fatalf("%v × %d: mean %v and sd %v, want %v and %v", c, times, got, sd, mean, math.Sqrt(float(variance)))
		}
	}
}

func TestLengthsAgreeWithStepping(t *testing.T) {
	const most = 60 // a wait of over 24 steps has a loop, and then there is one from 25 to 60
	r := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		c, times := randomChain(r, 2), 1+r.IntN(4)
		if slices.ContainsFunc(c, func(s State) bool { return s.Total.BitLen() > 20 }) && r.IntN(10) > 0 {
			continue // too slow for the oracle
		}
		w, lengths := newWait(int64(times), c.edges), c.lengths(times, most)
		t.Run("", func(t *testing.T) {
			t.Logf("%v × %d", c, times)
			checkExtremes(t, w, lengths, len(c)*times)
			checkChances(t, w, lengths)
			checkQuantiles(t, w, lengths)
		})
	}
}

func checkExtremes(t *testing.T, w *Wait, lengths []*big.Rat, states int) {
	shortest, longest := int64(Impossible), int64(Impossible)
	for n, p := range lengths {
		if p.Sign() > 0 {
			longest = int64(n)
			if shortest == Impossible {
				shortest = longest
			}
		}
	}
	if longest > int64(states) {
		longest = Unbounded
	}
	if w.Shortest != shortest || w.Longest != longest {
		t.Fatalf("from %d to %d, want %d to %d", w.Shortest, w.Longest, shortest, longest)
	}
	if !w.Bounded() {
		return
	}
	weights, sum := must(w.Outcomes(math.MaxInt64, free)), new(big.Int)
	for _, weight := range weights {
		sum.Add(sum, weight)
	}
	for i, want := range lengths[shortest : longest+1] {
		if got := new(big.Rat).SetFrac(weights[i], sum); got.Cmp(want) != 0 {
			t.Errorf("outcome %d has %v, want %v", i, got, want)
		}
	}
}

func checkChances(t *testing.T, w *Wait, lengths []*big.Rat) {
	steps := []int64{7, 0, 1, 2, 30, 7}
	chances, l := must(w.Chances(steps, free)), must(w.squarer(128, free))
	for i, n := range steps {
		want := new(big.Rat)
		for _, p := range lengths[:n+1] {
			want.Add(want, p)
		}
		atMost, exactly, over, _ := w.Within(n, free)
		if new(big.Rat).SetFrac(atMost, over).Cmp(want) != 0 || new(big.Rat).SetFrac(exactly, over).Cmp(lengths[n]) != 0 {
			t.Errorf("within %d: %v and %v over %v, want %v and %v", n, atMost, exactly, over, want, lengths[n])
		}
		if math.Abs(chances[i]-float(want)) > 1e-15 || n > 0 && math.Abs(must(l.within(n))-float(want)) > 1e-15 {
			t.Errorf("the chance within %d is %v, want %v", n, chances[i], float(want))
		}
	}
}

// checkQuantiles also holds each method to being right wherever it answers.
func checkQuantiles(t *testing.T, w *Wait, lengths []*big.Rat) {
	all, done := summarize(w, free).quantiles, new(big.Rat)
	var want []*big.Int
	for n, p := range lengths {
		for done.Add(done, p); len(want) < len(shares) && done.Cmp(shares[len(want)].Rat()) >= 0; {
			want = append(want, big.NewInt(int64(n)))
		}
	}
	for i, got := range all {
		if i < len(want) && (got == nil || got.Cmp(want[i]) != 0) || i >= len(want) && got != nil && got.Cmp(big.NewInt(int64(len(lengths)))) < 0 {
			t.Errorf("the quantiles are %v, want them to start with %v", all, want)
		}
	}
	for name, method := range map[string]func(quantiles){
		"roughly": func(q quantiles) { must(q.inFixedPoint(1e6)) },
		"leaps":   func(q quantiles) { must(0, q.bySquaring()) },
		"exactly": func(q quantiles) { must(0, q.exactly()) },
	} {
		q := quantiles{w, shares[:len(want)], make([]*big.Int, len(want)), free}
		method(q)
		for i, got := range q.found {
			if got != nil && got.Cmp(want[i]) != 0 {
				t.Errorf("%s finds %v, want %v", name, q.found, want)
			}
		}
	}
}

func coin(wins, losses *big.Int) func(int) []Edge {
	return func(int) []Edge { return []Edge{{0, Success, wins}, {0, 0, losses}} }
}

func oneIn(n int64) func(int) []Edge { return coin(big.NewInt(1), big.NewInt(n-1)) }

// bag deals seven cards, of which one is wanted. A state is twice the cards dealt, plus 1 if that was among them.
func bag(s int) []Edge {
	left, next := int64(7-s/2), func(seen int) int { return (s/2+1)%7*2 + seen*min(1, 6-s/2) }
	if s%2 == 1 {
		return []Edge{edge(next(1), 0, 1)}
	}
	return []Edge{edge(next(1), Success, 1), edge(next(0), 0, left-1)}
}

func TestKnownWaits(t *testing.T) {
	huge := num.Pow10(30).Rat().Num()
	halfDoomed := func(stay int64) func(int) []Edge {
		return func(s int) []Edge {
			if s == 1 {
				return []Edge{edge(1, 0, 1)}
			}
			return []Edge{edge(0, Success, 1), edge(1, 0, 1), edge(0, 0, stay)}
		}
	}
	// Quantiles of one success are ceil(ln(1 − q) / ln(1 − p)), and of more are
	// from the binomial tail, both worked out in 80-digit decimals.
	for _, test := range []struct {
		name      string
		wait      *Wait
		mean      string
		sd        float64
		quantiles string
	}{
		{"one in a billion", newWait(1, oneIn(1e9)), "1000000000", math.Sqrt(1e18 - 1e9), "[693147181 2302585092 2995732273 4605170184]"},
		{"beyond 64 bits", newWait(1, coin(big.NewInt(1), new(big.Int).Sub(huge, big.NewInt(1)))), huge.String(), 1e30, "[693147180559945309417232121458 2302585092994045684017991454684 2995732273553990993435223576142 4605170185988091368035982909367]"},
		{"all but certain", newWait(1, coin(huge, big.NewInt(1))), "1000000000000000000000000000001/" + huge.String(), 1e-15, "[1 1 1 1]"},
		{"many rare", newWait(100, oneIn(1e6)), "100000000", 10 * math.Sqrt(1e12-1e6), "[99666865 113010517 116997126 124722549]"},
		{"a tie at the median", newWait(300, oneIn(2)), "600", math.Sqrt(600), "[599 632 641 659]"},
		{"a thousand bags", newWait(1000, bag), "6997", 2, "[6997 7000 7000 7000]"},
		{"the median reached at last", newWait(1, halfDoomed(0)), "0", 0, "[1 <nil> <nil> <nil>]"},
		{"the median only in the limit", newWait(1, halfDoomed(1)), "0", 0, "[<nil> <nil> <nil> <nil>]"},
		{"a pivot that the prime divides", newWait(1, coin(big.NewInt(firstPrime), big.NewInt(firstPrime+1))),
			big.NewRat(2*firstPrime+1, firstPrime).String(), math.Sqrt2, "[2 4 5 7]"},
	} {
		got := summarize(test.wait, free)
		if got.mean.Exact() != test.mean || !near(got.sd, test.sd) || fmt.Sprint(got.quantiles) != test.quantiles {
			t.Errorf("%s: %+v, want %+v", test.name, got, test)
		}
	}
}

func TestTailAgreesWithLeaps(t *testing.T) {
	r, decided := rand.New(rand.NewPCG(7, 8)), 0
	for range 150 {
		c, rarity := randomChain(r, 2), big.NewInt(1<<r.IntN(36))
		w := newWait(1, func(s int) (edges []Edge) { // most successes now count for nothing
			for _, e := range c[s].Edges {
				edges = append(edges, e, Edge{e.To, 0, new(big.Int).Mul(e.Weight, rarity)})
			}
			return edges
		})
		if w.MayNeverEnd {
			continue
		}
		tail, l := w.tail(), must(w.squarer(512, free))
		for range 2 {
			must(0, tail.advance(free))
			for _, share := range shares {
				if got := tail.quantile(share); got != nil {
					decided++
					want, _, _ := l.quantile(share)
					chance, known := tail.within(got.Int64())
					if want == nil || got.Cmp(want) != 0 || known && !near(chance, must(l.within(got.Int64()))) {
						t.Fatalf("%v: %v at %v with %v, want %v", w.chain, share, got, chance, want)
					}
				}
			}
		}
	}
	if decided < 300 {
		t.Errorf("only %d quantiles were decided", decided)
	}
}

// On a ring of states with the same chance in each, the wait is that of a coin.
func TestRarePrizeOnALargeChain(t *testing.T) {
	w := newWait(1, func(s int) []Edge { return []Edge{edge((s+1)%400, 0, 1e9-1), edge(0, Success, 1)} })
	got, want := summarize(w, budget(1e9)), summarize(newWait(1, oneIn(1e9)), free)
	if !got.mean.Equal(want.mean) || !near(got.sd, want.sd) || fmt.Sprint(got.quantiles) != fmt.Sprint(want.quantiles) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if chances := must(w.Chances([]int64{1e9, 1}, budget(1e9))); !near(chances[0], 1-1/math.E) || !near(chances[1], 1e-9) {
		t.Errorf("the chances are %v", chances)
	}
}

func TestManySuccessesNeedNoCopies(t *testing.T) {
	w := newWait(MaxTimes, bag)
	mean := must(w.Mean(budget(1e7)))
	if w.Shortest != 7*MaxTimes-6 || w.Longest != 7*MaxTimes || !mean.Equal(num.Int(7*MaxTimes-3)) {
		t.Errorf("from %d to %d, with the mean %v", w.Shortest, w.Longest, mean)
	}
}

func TestExploreStopsAtTheLastSuccess(t *testing.T) {
	c := explored(3, func(s int) []Edge { return []Edge{edge(s, 0, 1), edge(s+1, Success, 1)} })
	if len(c) != 4 || c[2].Total == nil || c[3].Total != nil {
		t.Errorf("explored %v, want three states and a fourth only met", c)
	}
}

var errSpent = errors.New("spent")

func budget(left int64) Meter {
	return func(units int64) error {
		if left -= units; left < 0 {
			return errSpent
		}
		return nil
	}
}

// However little the budget, the result is the meter's error or the right one.
func TestMeterStopsTheWork(t *testing.T) {
	w, c := newWait(2, softPity), explored(0, softPity)
	want := summarize(w, free)
	for name, ask := range map[string]func(Meter) (any, error){
		"mean":      func(m Meter) (any, error) { return w.Mean(m) },
		"sd":        func(m Meter) (any, error) { return w.SD(want.mean, m) },
		"quantiles": func(m Meter) (any, error) { return w.Quantiles(shares, num.Zero, want.mean, m) },
		"outcomes":  func(m Meter) (any, error) { return w.Outcomes(math.MaxInt64, m) },
		"chances":   func(m Meter) (any, error) { return newWait(2, softPity).Chances([]int64{200}, m) },
		"within":    func(m Meter) (any, error) { n, _, _, err := w.Within(200, m); return n, err },
		"long run":  func(m Meter) (any, error) { return c.LongRun(2, m) },
	} {
		right, stopped := fmt.Sprint(must(ask(free))), 0
		for units := int64(1); ; units *= 2 {
			got, err := ask(budget(units))
			if errors.Is(err, errSpent) {
				stopped++
				continue
			}
			if fmt.Sprint(got) != right || stopped < 10 {
				t.Errorf("%s: wrong after %d refusals", name, stopped)
			}
			break
		}
	}
}

func TestChancesGoOnFromTheStepsOfTheQuantiles(t *testing.T) {
	w, steps := newWait(2, softPity), []int64{1, 2, 150, 200, 330, 359}
	summarize(w, free)
	if w.stepped.Load() == nil {
		t.Fatal("the quantiles were found without stepping")
	}
	for range 2 {
		for i, chance := range must(w.Chances(steps, free)) {
			atMost, _, over, _ := w.Within(steps[i], free)
			if want := ratio(atMost, over); math.Abs(chance-want) > 1e-12 {
				t.Errorf("the chance within %d is %v, want %v", steps[i], chance, want)
			}
		}
	}
}

// softPity has 90 counts of misses, and whether the next prize is owed.
func softPity(s int) []Edge {
	p := min(1000, 6+60*int64(max(0, s/2-72)))
	owed := int64(s % 2)
	return []Edge{edge(s+2, 0, 2*(1000-p)), edge(0, Success, p*(1+owed)), edge(1, 0, p*(1-owed))}
}
