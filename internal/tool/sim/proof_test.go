package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/sim"
)

// refreshed is the uptime of a buff of d seconds that is refreshed at random,
// every gap on average, in a run of a length.
func refreshed(d, gap, length float64) float64 {
	p := 1 - math.Exp(-d/gap)
	return p - ((gap+d)*p-d)/length
}

// expectNear allows twice the interval, about four standard errors, so that it
// holds for nearly any seed. TestCoverage holds the intervals to their width.
func expectNear(t *testing.T, what string, e sim.Estimate, truth float64) {
	t.Helper()
	if truth < e.Mean-2*(e.Mean-e.Low) || truth > e.Mean+2*(e.High-e.Mean) {
		t.Errorf("%s is %+v, but the truth is %v", what, e, truth)
	}
}

func TestTalliesMatchExactOdds(t *testing.T) {
	const runs = 4000
	// The weights at 50 luck are those of the game's own worked example.
	weights := map[string]float64{"common": 50, "uncommon": 45, "rare": 30, "epic": 10, "legendary": 3}
	r := play(t, builtIn("starship", "ten_minutes", 1))
	tally := play(t, written(r.Program.Files[0].Text+"\nscenario s lasting 10min given luck = 50 { every 30s: rarity }", runs)).Results[0].Tallies[0]
	if len(tally.Outcomes) != len(weights) || tally.Rolls != 20 {
		t.Fatalf("got %+v", tally)
	}
	for _, o := range tally.Outcomes {
		p := weights[o.Value.Plain()] / 138
		expectNear(t, o.Value.Plain(), o.Estimate(), 20*p)
		if once := 1 - math.Pow(1-p, 20); math.Abs(o.AtLeastOnce-once) > 4*math.Sqrt(once*(1-once)/runs)+1.0/runs {
			t.Errorf("%v came at least once in %v of the runs, want %v", o.Value, o.AtLeastOnce, once)
		}
	}
}

func TestSpreadIsThatOfSingleRuns(t *testing.T) {
	// Of 10 coins, 1.1% of runs have up to 1 head, 5.5% up to 2, and so from above.
	// One d10 is 1 in a tenth of them, and 10 in another.
	tallies := play(t, written("scenario s lasting 10s { every 1s: chance(1/2); at 1s: d10 }", 40_000)).Results[0].Tallies
	if heads := tallies[0].Find(ir.OfBool(true)); heads.P5 != 2 || heads.P95 != 8 {
		t.Errorf("heads: %+v", heads)
	}
	if total := tallies[1].Total; total.P5 != 1 || total.P95 != 10 {
		t.Errorf("d10: %+v", total)
	}
}

const buffed = `
stat luck = 5
event healed
source charm { on healed for %vs { luck += 30 } }
scenario s lasting %vs given charm = 1 { about every %vs: healed }`

func TestUptimeMatchesItsFormula(t *testing.T) {
	for _, c := range [][3]float64{{8, 20, 600}, {10, 2, 30}, {1, 50, 100}, {20, 15, 25}, {0.05, 0.1, 1}} {
		d, gap, length := c[0], c[1], c[2]
		result := play(t, written(fmt.Sprintf(buffed, d, length, gap), 5000)).Results[0]
		expectNear(t, fmt.Sprint("uptime of ", c), result.Buffs["charm"], refreshed(d, gap, length))
		expectNear(t, fmt.Sprint("luck of ", c), result.Stats["luck"].Estimate, 5+30*refreshed(d, gap, length))
	}
}

func TestStatOverTimeMatchesItsFormula(t *testing.T) {
	// At time t the buff is up with probability 1 − e^(−min(t, D)/T).
	means := play(t, written(fmt.Sprintf(buffed, 20, 60, 15), 10_000)).Results[0].Stats["luck"].OverTime
	if len(means) != 60 {
		t.Fatalf("%d parts", len(means))
	}
	for second, mean := range means {
		if want := 5 + 30*(1-math.Exp(-min(float64(second)+0.5, 20)/15)); math.Abs(mean-want) > 0.6 {
			t.Errorf("in second %d luck is %v, want %v", second, mean, want)
		}
	}
}

func TestCoverage(t *testing.T) {
	const seeds = 1000 // so a true 95% shows as 92.5% to 97.5%
	spec := written(`
stat luck = 0
state misses = 0
event healed
source charm { on healed for 8s { luck += 30 } }
rule pity { let won = chance(50% + misses * 50%); set misses = if won then 0 else 1; won }
scenario s lasting 60s given charm = 1 {
  about every 20s: healed
  every 10s: chance(30%)
  about every 30s: d6
  at 1s: chance(4%)
  every 30s: pity
  at 30s: chance(luck * 1%)
}`, 150)
	yes := ir.OfBool(true)
	covered := make(map[string]int)
	for spec.Seed = 0; spec.Seed < seeds; spec.Seed++ {
		r := play(t, spec).Results[0]
		score := func(what string, e sim.Estimate, truth float64) {
			if covered[what] += 0; e.Low <= truth && truth <= e.High {
				covered[what]++
			}
		}
		score("uptime", r.Buffs["charm"], refreshed(8, 20, 60))
		score("stat", r.Stats["luck"].Estimate, 30*refreshed(8, 20, 60))
		score("common outcome", r.Tallies[0].Find(yes).Estimate(), 6*0.3)
		score("outcome at random moments", r.Tallies[1].Find(ir.OfInt(6)).Estimate(), 2.0/6)
		score("total", *r.Tallies[1].Total, 2*3.5)
		score("rare outcome", r.Tallies[2].Find(yes).Estimate(), 0.04)
		score("rolls that depend on each other", r.Tallies[3].Find(yes).Estimate(), 0.5+0.75)
		score("roll under a buff", r.Tallies[4].Find(yes).Estimate(), 0.3*(1-math.Exp(-8.0/20)))
	}
	for what, times := range covered {
		if t.Logf("%s: %d of %d", what, times, seeds); times < 925 || times > 975 {
			t.Errorf("%s: the intervals hold the truth %d times in %d", what, times, seeds)
		}
	}
}

func TestUnseenBuffGetsAnUpperBound(t *testing.T) {
	results := play(t, written(fmt.Sprintf(buffed, 1, 1, "1000000000"), 1000, "charm=0,1")).Results
	if unheld, held := results[0].Buffs["charm"], results[1].Buffs["charm"]; unheld.High != 0 || held.Mean != 0 || held.High != 0.003 {
		t.Errorf("got %+v without the source, and %+v with it", unheld, held)
	}
}

func TestUnseenOutcomeGetsAnUpperBound(t *testing.T) {
	tallies := play(t, written(`
table drops
  | drop | weight |
  | dust | 1000000000 |
  | gem  | 1 |
scenario s lasting 2s { every 1s: pick d in drops by d.weight; every 1s: 7 }`, 1000)).Results[0].Tallies
	dust, gem := tallies[0].Outcomes[0], tallies[0].Outcomes[1]
	if gem.Count != 0 || gem.PerRun != 0 || gem.Low != 0 || gem.High != 0.003 {
		t.Errorf("gem: %+v", gem)
	}
	if dust.PerRun != 2 || dust.Low != 2-0.003 || dust.High != 2 {
		t.Errorf("dust: %+v", dust)
	}
	if sure := tallies[1].Outcomes; len(sure) != 1 || sure[0].Low != 2 || sure[0].High != 2 {
		t.Errorf("what is certain: %+v", sure)
	}
}
