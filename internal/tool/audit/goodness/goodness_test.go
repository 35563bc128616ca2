package goodness

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func group(odds []float64, seen ...float64) Group {
	var g Group
	rolls := 0.0
	for _, n := range seen {
		rolls += n
	}
	for k, p := range odds {
		g.Cells = append(g.Cells, Cell{k, seen[k], p * rolls})
	}
	return g
}

var coin = []float64{0.5, 0.5}

func TestKnownPValues(t *testing.T) {
	for name, c := range map[string]struct {
		group  Group
		p      float64
		tooFew bool
	}{
		"0 of 3 is 2 logs in 8":   {group(coin, 0, 3), 2.0 / 8, true},
		"7 flips can never tell":  {group(coin, 3, 4), 1, true},
		"8 flips could":           {group(coin, 4, 4), 1, false},
		"0 of 8":                  {group(coin, 0, 8), 2.0 / 256, false},
		"three alike of 3 d3":     {group([]float64{1. / 3, 1. / 3, 1. / 3}, 3, 0, 0), 3.0 / 27, true},
		"one roll of a rare item": {group([]float64{0.001, 0.999}, 1, 0), 0.001, false},
		// Chi-square is 8 on 2 degrees of freedom, whose tail is exp(-8/2).
		"large counts": {group([]float64{0.25, 0.25, 0.5}, 10200, 9800, 20000), math.Exp(-4), false},
		"a sure thing": {group([]float64{1}, 500), 1, true},
	} {
		got := Test([]Group{c.group}, len(c.group.Cells), 0.01)
		if math.Abs(got.P-c.p) > 1e-9 || got.TooFew != c.tooFew {
			t.Errorf("%s: got %+v, want %v, %v", name, got, c.p, c.tooFew)
		}
	}
	// 0.9^60 is 0.0018, and the counts from 14 up add 0.0020.
	if got := Test([]Group{group([]float64{0.1, 0.9}, 0, 60)}, 2, 0.01); math.Abs(got.P-0.0038) > 0.0001 {
		t.Errorf("0 of 60 at 10%%: got %+v", got)
	}
}

func TestSimulationAgreesWithTheExactTest(t *testing.T) {
	for _, g := range []Group{
		group([]float64{0.6, 0.3, 0.09, 0.01}, 40, 15, 3, 2),
		group([]float64{0.002, 0.398, 0.6}, 3, 130, 167),
	} {
		table := newTable([]Group{g}, pool([]Group{g}, len(g.Cells)))
		exact, _ := table.rows[0].exact()
		if simulated := table.simulate(minRuns)[0]; math.Abs(simulated/exact-1) > 0.15 {
			t.Errorf("simulated %v, exact %v", simulated, exact)
		}
	}
}

func TestRightTotalsAtTheWrongOddsAreAMisfit(t *testing.T) {
	got := Test([]Group{group([]float64{0.1, 0.9}, 60, 140), group(coin, 60, 140)}, 2, 0.01)
	if got.P > 0.001 || !got.Split {
		t.Errorf("got %+v", got)
	}
}

func roll(random *rand.Rand, odds []float64, rolls int) Group {
	seen := make([]float64, len(odds))
	for range rolls {
		k := 0
		for u := random.Float64() - odds[0]; u > 0 && k < len(odds)-1; u -= odds[k] {
			k++
		}
		seen[k]++
	}
	return group(odds, seen...)
}

func TestHonestLogsKeepToTheLevel(t *testing.T) {
	const logs, level = 200, 0.1
	random := rand.New(rand.NewPCG(5, 5))
	skewed := []float64{0.7, 0.2, 0.09, 0.009, 0.001}
	for name, log := range map[string]func() []Group{
		"exact":      func() []Group { return []Group{roll(random, skewed, 12)} },
		"simulated":  func() []Group { return []Group{roll(random, skewed, 400)} },
		"chi-square": func() []Group { return []Group{roll(random, []float64{0.3, 0.3, 0.4}, 2000)} },
		"sparse":     func() []Group { return []Group{roll(random, slices.Repeat([]float64{0.01}, 100), 30)} },
		"mixed": func() []Group {
			return []Group{roll(random, []float64{0.1, 0.9}, 50), roll(random, coin, 9), roll(random, []float64{0.8, 0.2}, 30)}
		},
	} {
		misfits := 0
		for range logs {
			if groups := log(); test(groups, len(groups[0].Cells), level).P <= level {
				misfits++
			}
		}
		if most := logs*level + 2.5*math.Sqrt(logs*level*(1-level)); float64(misfits) > most {
			t.Errorf("%s: %d of %d honest logs are misfits", name, misfits, logs)
		}
	}
}

func TestRange(t *testing.T) {
	for _, c := range []struct{ expected, variance, rolls, low, high float64 }{
		{50, 25, 100, 40, 60},   // as in any table of the binomial distribution
		{6, 5.4, 60, 2, 11},     // P(≤1) = 1.4%, P(≥11) = 3.4%
		{54, 5.4, 60, 49, 58},   // its mirror
		{0.01, 0.0099, 1, 0, 0}, // 99%
		{7, 0, 20, 7, 7},
	} {
		if low, high := Range(c.expected, c.variance, c.rolls); low != c.low || high != c.high {
			t.Errorf("%+v: got %v to %v", c, low, high)
		}
	}
}

func TestTheBinomialTestIsTheSumOverAllCounts(t *testing.T) {
	for _, rolls := range []float64{1, 2, 7, 60, 501} {
		for _, p := range []float64{0.001, 0.1, 0.5, 0.75} {
			for seen := 0.0; seen <= rolls; seen += 1 + math.Floor(rolls/40) {
				r := row{[]float64{seen, rolls - seen}, []float64{rolls * p, rolls * (1 - p)}, rolls}
				want, _ := r.exact()
				if logP, _ := r.binomial(); want > 1e-290 && math.Abs(math.Exp(logP)/want-1) > 1e-9 {
					t.Errorf("%v of %v at %v: got %v, want %v", seen, rolls, p, math.Exp(logP), want)
				}
			}
		}
	}
	// Two standard deviations from the mean of a billion tosses.
	const rolls = 1e9
	seen := math.Round(rolls/2 + math.Sqrt(rolls))
	if logP, _ := (row{[]float64{seen, rolls - seen}, []float64{rolls / 2, rolls / 2}, rolls}).binomial(); math.Abs(math.Exp(logP)-0.0455) > 1e-4 {
		t.Errorf("of a billion: got %v", math.Exp(logP))
	}
}
