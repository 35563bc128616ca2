package sim_test

import (
	"math"
	"strings"
	"testing"
)

const jackpots = `
stat odds_of = 1 / 10^8
state purse = 0
table loot
  | item  | weight | worth |
  | dust  | 100000000 | 1     |
  | crown | 1      | 1000000000 |
rule gold = pick { odds_of => 10^9, else => d6 }
scenario s lasting 20s `

func TestAnUnseenJackpotIsOwnedUpTo(t *testing.T) {
	// Each of the 20 turns adds 10 to the true mean, unless a case says otherwise.
	for scenario, want := range map[string]float64{
		`{ every 1s: gold }`: 270,
		`{ at 1s: sum(20 of gold) + between(0, 10^9) / 10^9 }`:                                               270.5, // too large to solve
		`{ every 1s { let k = 1; set purse = purse + gold * k + between(0, 10^9) / 10^12 }; at end: purse }`: 270,
		`{ every 1s: -gold }`:                                                    -270,
		`{ every 1s { let g = gold; tally g } }`:                                 270,
		`{ every 1s { set purse = purse + gold }; at end: purse }`:               270,
		`{ every 1s { if chance(odds_of) { tally 10^9 } } }`:                     200,
		`{ every 1s { let row = pick r in loot by r.weight; tally row.worth } }`: 220,
		`{ every 1s: pick { odds_of => 2 * 10^6 * d1000, else => d6 } }`:         270,
		`{ every 1s: if d10000 == 1 and chance(1/10000) then 10^9 else d6 }`:     270,
		`given odds_of = 0 { at 0s: odds_of = 1 / 10^8; every 1s: gold }`:        270,
		`{ every 1s: pick { 1/1000 => 100, odds_of => 10^9, else => d6 } }`:      272,
	} {
		total := play(t, written(jackpots+scenario, 1000)).Results[0].Tallies[0].Total
		if total.LeftOut == nil || math.Abs(total.LeftOut.Mean/want-1) > 0.02 {
			t.Errorf("%s: got %s, and the true mean is %v", scenario, asJSON(total), want)
		}
	}
}

func TestNoWarningOfWhatWasSeenOrHardlyMatters(t *testing.T) {
	for _, tally := range []string{"30d6", "d100", "between(1, 10^9)", "sum(d6 until it < 6)", "pick { 1/5000 => 10^9, else => d6 }", "pick { 1/10^12 => 1000, else => d6 }", "min(gold, 6)"} {
		if total := play(t, written(jackpots+"{ every 1s: "+tally+" }", 1000)).Results[0].Tallies[0].Total; total.LeftOut != nil {
			t.Errorf("%s: got %s", tally, asJSON(total))
		}
	}
}

func TestRareResultsOfStatsAndLengths(t *testing.T) {
	r := play(t, written("stat gold = 0\nscenario s lasting 1000h until gold == 1 { at 1s { set gold = if chance(1/10^6) then 10^9 else 1 } }", 100)).Results[0]
	if r.Stats["gold"].LeftOut == nil || r.Length.LeftOut == nil || math.Abs(r.Length.LeftOut.Mean-4.6) > 0.01 {
		t.Errorf("got %s and %s", asJSON(r.Stats["gold"].Estimate), asJSON(r.Length))
	}
}

// Doubling at each head, as in the St Petersburg game, has no mean at all.
func TestAHeavyTailIsFlaggedInEveryForm(t *testing.T) {
	for prize, heavy := range map[string]bool{"2 ^ len(d2 until it == 1)": true, "len(d2 until it == 1)": false} {
		r := play(t, written("stat gold = 0\nscenario s lasting 2s { at 0s { set gold = "+prize+" }; at 1s: gold }", 2000))
		var csv strings.Builder
		if err := r.WriteCSV(&csv); err != nil {
			t.Fatal(err)
		}
		for want, got := range map[string]string{
			"* The spread rests on a few runs": r.Text(false),
			`"outlier":`:                       asJSON(r),
			"total_outlier,":                   csv.String(),
			"The average rests on a few runs":  must(r.Chart("gold", "")).Note,
		} {
			if strings.Contains(got, want) != heavy {
				t.Errorf("%s: want %q to be there: %t, in\n%s", prize, want, heavy, got)
			}
		}
	}
}
