package sim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/tool/sim"
)

const game = `
stat might = 0
stat rate = 3
stat echo = 0
state n = 0
state owned = 0 per cards
event hit
source whip ranks 2 copies 2 { might += 10 * rank }
source axe ranks 3 { on hit for 1s { might += rank } }
source mirror { echo += might }
table cards
  | card | power |
  | whip | 10    |
  | axe  | 1     |
rule next { set n = n + 1; n }
scenario s lasting 10s `

func TestStatementsAndTiming(t *testing.T) {
	for scenario, want := range map[string]float64{
		// Each statement sees those before it, and a let lasts to its brace.
		`{ at 1s { let a = next; if true { let b = next; set n = b * 10 }; let c = next; tally a + c } }`:           22,
		`{ at 1s { let r = { c: cards[2], xs: [1/3, 10^30] }; tally r.c.power + r.xs[1] * 3 + r.xs[2] / 10^30 } }`:  3,
		`{ every 1s { if next < 3 { tally 1 as "x" } else if n < 6 { tally 10 as "x" } else { tally 0 as "x" } } }`: 32,
		`{ every 1s { set owned["axe"] = owned["axe"] + 1 }; at end: sum(owned) }`:                                  10,
		// In a set, a stat's own name is its base.
		`given whip = 1 { at 1s { let k = 2; set might = might + k; set might = might * k }; at end: might }`: 14,
		`{ at 1s { set whip = 2; set whip = rank(whip) - 1 }; at end: might }`:                                10,
		// Equip raises the first copy, up to its top.
		`given whip = 0, whip = 1 { every 1s { equip whip }; at end: might }`:         30,
		`{ at 1s { equip max(cards by it.power) }; at end: might }`:                   10,
		`{ at 1s { equip if n == 0 then "axe" else "whip"; fire hit; tally might } }`: 1,
		// Periods add up exactly, and are read at the start and after their own line.
		`{ every 1s / rate: 1 }`:                                   30,
		`{ every 1s / rate: 1; at 0s: rate = 1 }`:                  10,
		`{ every n + 1 { tally next } }`:                           10,    // at 1, 3, 6 and 10s
		`{ every 1s / rate { set rate = 10 - rate; tally 1 } }`:    42,    // 21 of 1/3 and of 1/7
		`{ every 1 / (n + 1) { set n = n + 1 }; at end: n }`:       12366, // the harmonic series passes 10 at its 12,367th term
		`until n == 10 { every 10 - n { set n = 10 }; at end: n }`: 10,    // a run that has ended needs no period
		// Until is tested at the start and after each line, not each statement.
		`until n == 0 { at 0s: n = 5; at end: n + 1 }`:                                1,
		`until n == 1 { every 1s { set n = n + 1; set n = n + 1 }; at end: n }`:       20,
		`until n == 2 { every 1s { set n = n + 1 }; every 1s: 1 }`:                    1,
		`until n == 1 { at end { set n = 1 }; at end: 5; at end: 5 }`:                 10,
		`until n == 3 { every 1s / 10^9 { set n = n + 1 }; at end: n }`:               3, // though it might have taken too long
		`given axe = 1 { at end: might; at 9s: hit }`:                                 0,
		`until n == 1 given axe = 1 { at end: might; at 9s { fire hit; set n = 1 } }`: 1,
	} {
		t.Run(scenario, func(t *testing.T) {
			if total := play(t, written(game+scenario, 2)).Results[0].Tallies[0].Total; total.Low != want || total.High != want {
				t.Errorf("the total is %+v, want %v", total, want)
			}
		})
	}
}

func TestErrorsInARunHaveTheirPlace(t *testing.T) {
	for scenario, want := range map[string]string{
		"{ at 1s {\n set whip = 1/2 } }":                      "17:2: source whip has no rank 0.5, 1s into run 1",
		`{ at 1s { equip if n == 0 then "wip" else "axe" } }`: `there is no source called "wip"`,
		"{ every 1s { set n = n + 1 }\n every 2 - n: 1 }":     "17:8: this period has come to 0s, 2s into run 1",
		"until 1 / n > 0 { at 1s: 1 }":                        "0s into run 1",
		"until n == 1 {\n every 1s / 10^30 { } }":             "17:2: time stands still",
		"until n == 1 {\n every 1s / 10^7 { } }":              "17:2: a run of s has passed the limit of 10,000,000 actions",
	} {
		if _, err := sim.Run(t.Context(), written(game+scenario, 1), sim.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", scenario, err, want)
		}
	}
}

func TestLetAndTallyRollAlike(t *testing.T) {
	const pack = "stat rate = 1\nrule gold = d1000\nscenario s lasting 9s "
	want := asJSON(play(t, written(pack+`{ every 1s { tally gold as "a" }; every 1s: d6 + 1 }`, 20)).Results[0].Tallies)
	if got := asJSON(play(t, written(pack+`until rate == 0 { every 1s / rate { tally gold as "a" }; every 1s: d6 + 1 }`, 20)).Results[0].Tallies); got != want {
		t.Errorf("reading an until or a period changed the rolls:\n%.300s\n%.300s", got, want)
	}
	kept := play(t, written(pack+`{ every 1s { let x = gold; tally x } }`, 20)).Results[0].Tallies[0].Total
	if direct := play(t, written(pack+`{ every 1s: gold }`, 20)).Results[0].Tallies[0].Total; kept.Mean != direct.Mean {
		t.Errorf("a let gave %v, and a tally %v", kept.Mean, direct.Mean)
	}
}

func TestRandomMomentsFollowTheirPeriod(t *testing.T) {
	// The three waits have means of 1, 2 and 3 seconds.
	r := play(t, written("state n = 1\nscenario s lasting 1h until n == 4 { about every n { set n = n + 1 } }", 3000))
	expectNear(t, "length", *r.Results[0].Length, 6)
}

func TestMeansAreOverEachRunsOwnLength(t *testing.T) {
	// A run lasts 1, 2, 3 or 4 seconds, in 8, 4, 2 and 2 cases of 16, and one of the last finds nothing.
	r := play(t, written(`
stat luck = 0
state found = false
event start
source dawn { on start for 1s { luck += 12 } }
scenario s lasting 4s until found given dawn = 1 { at 0s: start; every 1s { set found = chance(50%) } }`, 4000)).Results[0]
	const uptime = (8 + 4/2.0 + 2/3.0 + 2/4.0) / 16
	expectNear(t, "uptime", r.Buffs["dawn"], uptime)
	expectNear(t, "luck", r.Stats["luck"].Estimate, 12*uptime)
	expectNear(t, "length", *r.Length, (8+8+6+8)/16.0)
	reached := r.ReachedLasting
	expectNear(t, "reached lasting", sim.Estimate{Mean: reached.Mean, Low: reached.Low, High: reached.High}, 1/16.0)
	if overTime := r.Stats["luck"].OverTime; overTime[0] != 12 || math.Abs(overTime[59]-6) > 0.4 {
		t.Errorf("luck goes from %v to %v, want 12 to 6", overTime[0], overTime[59])
	}
}

func TestARunOfNoLengthHasTheStatsOfItsMoment(t *testing.T) {
	r := play(t, written(game+"until n == 1 given axe = 2 { at 0s { fire hit; set n = 1 }; at end { set might = 50 } }", 2)).Results[0]
	if r.Length.Mean != 0 || r.Stats["might"].Mean != 2 || r.Uptime["axe"] != 1 || r.ReachedLasting.High != 0 {
		t.Errorf("got %s", asJSON(r))
	}
}

func TestALongHistoryKeepsItsShape(t *testing.T) {
	// Might counts the 30,000 steps, so each slice holds 500 of them.
	stat := play(t, written(game+"until might == 30000 { every 0.1ms { set might = might + 1 } }", 1)).Results[0].Stats["might"]
	for i, mean := range stat.OverTime {
		if want := 500*float64(i) + 249.5; math.Abs(mean-want) > 1 {
			t.Errorf("slice %d has %v, want %v", i, mean, want)
		}
	}
	if math.Abs(stat.Mean-14999.5) > 1e-6 {
		t.Errorf("the mean is %v", stat.Mean)
	}
}

func TestStatsThatFollowOthersAreWatched(t *testing.T) {
	for _, line := range []string{"at 5s { set might = 10 }", "at 5s { equip cards[1] }"} {
		if echo := play(t, written(fmt.Sprintf("%s given mirror = 1 { %s }", game, line), 1)).Results[0].Stats["echo"]; echo.Mean != 5 {
			t.Errorf("%s: echo is %+v", line, echo.Estimate)
		}
	}
}

func TestOnlyWhatNoDrawDecidesIsCertain(t *testing.T) {
	for scenario, certain := range map[string]bool{
		`{ every 1s { if next > 0 { tally 1 } } }`:                                       true,
		`until might > 0 given axe = 1 { every 1s: 1; at 10s: hit; about every 1h { } }`: false,
		`{ every 1s { if chance(99.9999%) { tally 1 } } }`:                               false,
		`{ every 1s { let x = chance(99.9999%); tally x } }`:                             false,
		`until n == 1 { every 1s { tally 1; if chance(0.0001%) { set n = 1 } } }`:        false,
	} {
		outcomes := play(t, written(game+scenario, 10)).Results[0].Tallies[0].Outcomes
		if o := outcomes[len(outcomes)-1]; o.PerRun != 10 || (o.Low == 10) != certain {
			t.Errorf("%s: got %+v", scenario, o)
		}
	}
}
