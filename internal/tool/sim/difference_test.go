package sim_test

import (
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/sim"
)

func TestPairedIntervalsCoverKnownDifferences(t *testing.T) {
	const seeds = 400 // so a true 95% shows as 91.5% to 98.5%
	spec := written(`
stat luck = 0
event healed
source charm { on healed for 8s + luck * 4s { luck *= 1 } }
scenario s lasting 60s given charm = 1 {
  about every 20s: healed
  every 10s: chance(30% + luck * 10%)
  every 20s: between(1, 6 + 2 * luck)
  at 1s: chance(2% + luck * 2%)
  every 30s: if luck == 0 then d6 else 7 - d6
}`, 150, "luck=0,1")
	yes := ir.OfBool(true)
	covered, falseAlarms := make(map[string]int), 0
	for spec.Seed = 0; spec.Seed < seeds; spec.Seed++ {
		c := play(t, spec).Differences[0]
		score := func(what string, d sim.Difference, truth float64) {
			covered[what] += 0
			if d.Low <= truth && truth <= d.High {
				covered[what]++
			}
		}
		outcome := func(tally int, v ir.Value) sim.Difference {
			d, _ := c.Tallies[tally].Find(v)
			return d
		}
		score("uptime", c.Buffs["charm"], refreshed(12, 20, 60)-refreshed(8, 20, 60))
		score("common outcome", outcome(0, yes), 0.6)
		score("total", *c.Tallies[1].Total, 3)
		score("outcome that only one build has", outcome(1, ir.OfInt(8)), 3.0/8)
		score("outcome that grows rarer", outcome(1, ir.OfInt(3)), 3.0/8-3.0/6)
		score("rare outcome", outcome(2, yes), 0.02)
		if c.Tallies[3].Total.Clear {
			falseAlarms++
		}
	}
	covered["no difference"] = seeds - falseAlarms
	for what, times := range covered {
		t.Logf("%s: %d of %d", what, times, seeds)
		if times < 366 || times > 394 && what != "rare outcome" {
			t.Errorf("%s: the intervals hold the truth %d times in %d", what, times, seeds)
		}
	}
}

func TestPairingSeesWhatSeparateIntervalsCannot(t *testing.T) {
	r := play(t, written("stat a = 0\nscenario s lasting 1s { at 1s: d1000 + a * d2 }", 100, "a=0,1"))
	first, second, d := r.Results[0].Tallies[0].Total, r.Results[1].Tallies[0].Total, r.Differences[0].Tallies[0].Total
	if second.Low > first.High || d.Verdict() != "clearly higher" || d.High-d.Low > 0.25 || math.Abs(d.Mean-(second.Mean-first.Mean)) > 1e-9 {
		t.Errorf("from %+v to %+v, the difference is %+v", first, second, d)
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		tally string
		runs  int64
		want  string
	}{
		{"d6 - a", 6, "clearly lower"},
		{"d6 - a", 5, "not clear"},
		{"a", 1, "clearly higher"},
		{"d6", 100, "the same in every run"},
		{"if a == 0 then 0.3 else 0.1 * (3 + 1 / 10^15)", 100, "the same in every run"},
		{"pick { 1/10^9 => (1 - a) * 10^12, else => a + d6 }", 100, "not clear: a rare result was not seen"},
	} {
		d := play(t, written("stat a = 0\nscenario s lasting 1s { at 1s: "+c.tally+" }", c.runs, "a=0,1")).Differences[0].Tallies[0].Total
		if d.Verdict() != c.want || d.Clear != (c.want == "clearly lower" || c.want == "clearly higher") {
			t.Errorf("%s, in %d runs: %+v is %q", c.tally, c.runs, d, d.Verdict())
		}
	}
}
