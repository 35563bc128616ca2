package mechanics

import (
	"math"
	"slices"
	"testing"
)

const samples = 100_000

func tally(loop Loop) map[float64]float64 { return tallyOf(samples, loop) }

func tallyOf(samples int, loop Loop) map[float64]float64 {
	counts := make(map[float64]float64)
	for range samples {
		counts[loop(1)]++
	}
	return counts
}

// distance is the two-sample chi-square statistic, in standard deviations above its mean.
func distance(a, b map[float64]float64) float64 {
	var chi, outcomes float64
	for score, count := range a {
		chi, outcomes = chi+math.Pow(count-b[score], 2)/(count+b[score]), outcomes+1
	}
	for score, count := range b {
		if a[score] == 0 {
			chi, outcomes = chi+count, outcomes+1
		}
	}
	return (chi - (outcomes - 1)) / math.Sqrt(2*(outcomes-1))
}

const farthest = 5

func TestEveryWayHasThePacksOdds(t *testing.T) {
	for _, m := range All {
		want := tally(m.Pack())
		for way, loop := range map[string]Loop{"by hand": m.Hand(), "in Lua": m.Lua(), "in expr": m.Expr()} {
			if d := distance(want, tally(loop)); !(d < farthest) {
				t.Errorf("%s %s is %.1f standard deviations from its pack", m.Name, way, d)
			}
		}
	}
}

func TestLargeMechanicsHaveThePacksOddsAndDoNotAllocate(t *testing.T) {
	for _, m := range Large {
		pack := m.Pack()
		if d := distance(tallyOf(samples/5, pack), tallyOf(samples/5, m.Hand())); !(d < farthest) {
			t.Errorf("%s by hand is %.1f standard deviations from its pack", m.Name, d)
		}
		if allocations := testing.AllocsPerRun(2, func() { pack(500) }); allocations > 0 {
			t.Errorf("%s: %v allocations in 500 rolls", m.Name, allocations)
		}
	}
}

func TestOtherOddsAreNoticed(t *testing.T) {
	p := newPlayer()
	p.luck += 10
	luckier := func(int) float64 { return float64(textScore(p.rarity().name)) }
	if d := distance(tally(packRarity()), tally(luckier)); d < farthest {
		t.Errorf("10 more luck is only %.1f standard deviations away", d)
	}
}

func TestPacksDoNotAllocate(t *testing.T) {
	for _, m := range All {
		loop := m.Pack()
		loop(samples) // until the rarest branch is warm
		if allocations := testing.AllocsPerRun(2, func() { loop(20_000) }); allocations > 0 {
			t.Errorf("%s: %v allocations in 20,000 rolls", m.Name, allocations)
		}
	}
}

// BenchmarkPack is for profiles. The command in the parent folder compares.
func BenchmarkPack(b *testing.B) {
	for _, m := range slices.Concat(All, Large) {
		b.Run(m.Name, func(b *testing.B) {
			loop := m.Pack()
			b.ResetTimer()
			loop(b.N)
		})
	}
}
