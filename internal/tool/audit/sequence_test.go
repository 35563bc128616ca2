package audit

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// Each game has the totals of the flat rule that it is audited against.
const games = `
stat bait = 0 in 0..10
rule coin = chance(50%)
rule bite = chance(5% + bait * 9%)
rule die = d20
rule star = pick { 16 => 5, 130 => 4, 854 => 3 }
rule item = if chance(5%) then d30 else 100 + d10

state last = false
rule sticky { set last = if chance(70%) then last else not last; last }
rule fickle { set last = if chance(30%) then last else not last; last }
rule stickyBite { set last = if chance(30%) then last else bite; last }
state dry = 0
rule hard { let won = dry == 9 or chance(5%); set dry = if won then 0 else dry + 1; won }
rule soft { let won = chance(0.6% + max(0, dry - 72) * 6%); set dry = if won then 0 else dry + 1; if won then 5 else if chance(13.2%) then 4 else 3 }
rule pityItem { let won = dry == 29 or chance(3%); set dry = if won then 0 else dry + 1; if won then d30 else 100 + d10 }
rule drifting { set dry = dry + 1; chance(if dry <= 300 then 35% else 65%) }
state face = 1
rule restless { set face = (face + d19 - 1) mod 20 + 1; face }
rule karmic { set face = if face <= 10 then max(d20, d20) else min(d20, d20); face }
`

func TestPatternsInTheOrderAreNamed(t *testing.T) {
	pack := newPack(games)
	for _, c := range []struct {
		game, rule, stat string
		rolls            int
		want             string
	}{
		{"sticky", "coin", "", 300, "come in streaks"},
		{"fickle", "coin", "", 300, "alternate too regularly"},
		{"stickyBite", "bite", "bait", 1000, "come in streaks"},
		{"hard", "chance(12.46%)", "", 200, "hard pity: no wait for true took more than 10 rolls"},
		{"soft", "star", "", 1500, "pity: 5 comes more often after a long wait"},
		{"pityItem", "item", "", 800, "hard pity: no wait for any of 30 outcomes"},
		{"drifting", "coin", "", 600, "changes along the log"},
		{"restless", "die", "", 400, "repeat too seldom"},
		{"karmic", "die", "", 300, "alternate too regularly"},
	} {
		log := rollLog(pack.NewActor(1), c.game, c.rolls, c.stat, func(i int) int { return i / 20 % 11 })
		r := must(run(pack.NewActor(0), c.rule, log, Options{InOrder: true, Column: "got"}))
		if r.Verdict != Misfit || !r.PIsBound || !strings.Contains(r.Message, c.want) {
			t.Errorf("%s: got %s\nwant %s", c.game, r.Message, c.want)
		}
	}
}

func TestOrderIsJudgedOnlyWhereItIsKnown(t *testing.T) {
	hero := newPack(games).NewActor(0)
	sorted := "day,got\n" + strings.Repeat("1,yes\n", 500) + strings.Repeat("1,no\n", 500)
	// Each player alternates, though the file has pairs.
	players := "who,got\n" + strings.Repeat("a,yes\nb,yes\na,no\nb,no\n", 50)
	for _, c := range []example{
		{"no flag", "coin", sorted, Options{}, "fits Only the totals were judged"},
		{"in order", "coin", sorted, Options{InOrder: true}, "misfit streaks"},
		{"ties have no order", "coin", sorted, Options{OrderBy: []string{"day"}}, "fits was not judged"},
		{"unless the file gives it", "coin", sorted, Options{OrderBy: []string{"day"}, InOrder: true}, "misfit streaks"},
		{"players", "coin", players, Options{InOrder: true, Player: "who"}, "misfit alternate"},
		{"tallies", "coin", "day,got,count\n1,yes,48\n2,no,52\n", Options{OrderBy: []string{"day"}}, "fits Only the totals were judged"},
		{"misses left out", "coin", "got\n" + strings.Repeat("yes\n", 50), Options{InOrder: true, Without: []string{"no"}, Trials: 100}, "fits Only the totals were judged"},
	} {
		r := must(run(hero, c.expr, c.log, c.opts))
		verdict, words, _ := strings.Cut(c.want, " ")
		if r.Verdict != verdict || !strings.Contains(r.Text(), words) {
			t.Errorf("%s: want %s, got\n%s", c.name, c.want, r.Text())
		}
	}
}

func TestWrongTotalsAreNoPattern(t *testing.T) {
	pack := newPack(games)
	r := must(run(pack.NewActor(0), "chance(20%)", rollLog(pack.NewActor(1), "coin", 2000, "", nil), Options{InOrder: true}))
	if r.Verdict != Misfit || strings.Contains(r.Message, "it came") {
		t.Error(r.Message)
	}
}

func TestHonestLogsInOrderKeepToTheLevel(t *testing.T) {
	const logs, level = 100, 0.1
	pack := newPack(games)
	for _, c := range []struct {
		rule, stat string
		rolls      int
	}{{"coin", "", 200}, {"bite", "bait", 100}, {"star", "", 300}, {"sticky", "", 100}, {"hard", "", 100}} {
		misfits := 0
		for seed := range uint64(logs) {
			log := rollLog(pack.NewActor(seed), c.rule, c.rolls, c.stat, func(i int) int { return i / 10 })
			if must(run(pack.NewActor(0), c.rule, log, Options{Level: level, InOrder: true, Column: "got"})).Verdict == Misfit {
				misfits++
			}
		}
		if most := logs*level + 2.5*math.Sqrt(logs*level*(1-level)); float64(misfits) > most {
			t.Errorf("%s: %d of %d honest logs are misfits", c.rule, misfits, logs)
		}
	}
}

// None of the gems is missed alone, but to see none at all has a chance of e^-gems.
func TestRareOutcomesThatAreAllMissing(t *testing.T) {
	for _, gems := range []int{12, 40, 300} {
		hero := newPack(fmt.Sprintf("rule drop = 2 * d%d - (if chance(1/500) then 1 else 0)", gems)).NewActor(0)
		log := "drop,count\n"
		for ore := 1; ore <= gems; ore++ {
			log += fmt.Sprintf("%d,500\n", 2*ore)
		}
		r := must(run(hero, "drop", log, Options{Count: "count"}))
		if want := fmt.Sprintf("any of %d outcomes", gems); r.Verdict != Misfit || r.P > 1e-4 || !strings.Contains(r.Message, want) {
			t.Errorf("%d gems: %s", gems, r.Message)
		}
	}
}

// Chi-square is 90 on 19 degrees of freedom, for a p-value near 3e-11.
func TestTheFloorOfASimulationIsABound(t *testing.T) {
	log := "face,count\n"
	for face := 1; face <= 20; face++ {
		log += fmt.Sprintf("%d,%d\n", face, 35+face%2*30)
	}
	for _, level := range []float64{0.01, 1e-5} {
		r := must(run(newPack(games).NewActor(0), "die", log, Options{Level: level}))
		if r.Verdict != Misfit || !r.PIsBound || r.P < 1e-11 || !strings.Contains(r.Message, "Fewer than") {
			t.Errorf("at %v: got %s, p = %v: %s", level, r.Verdict, r.P, r.Message)
		}
	}
}
