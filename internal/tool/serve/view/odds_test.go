package view

import (
	"strings"
	"testing"
)

func TestASampleDoesNotClaimToKnowEveryOutcome(t *testing.T) {
	s := stage(load(t, `rule hand = [d100 + 0 * i for i in 1..4]`+"\n"+`rule label = { cards: hand }`))
	s.play.Limits.Work, s.play.Estimates.Work = 100_000, 1_000_000
	if got := answer(t, Pair{Now: s}, "", Question{Expr: "label", Card: true}).String(); !strings.Contains(got, "The commonest 12 of ") || !strings.Contains(got, " outcomes seen.") {
		t.Errorf("got %s", got)
	}
}

func TestAPinTellsHowARecordsNumberMoved(t *testing.T) {
	prog := load(t, "stat price = 10\nrule tap = { won: chance(50%), cost: price }")
	cost := answer(t, Pair{stage(prog, "price=25"), stage(prog)}, "", Question{Expr: "tap", Card: true}).Figures[0]
	if cost.Label != "mean cost" || cost.Text != "25" || cost.Was != "10" {
		t.Errorf("got %+v", cost)
	}
}

func TestOfTwoOutcomesTheCurveIsOfTheOneThatStartsRare(t *testing.T) {
	prog := load(t, "@luck\nstat luck = 0 in 0..100\n"+`rule ore = pick { 9 => "tin", 1 + luck => "gold" }`)
	if series := answer(t, Pair{Now: stage(prog)}, "", Question{Expr: "ore", Card: true}).curve.Chart.Series; len(series) != 1 || series[0].Points[0].Y != 0.1 {
		t.Errorf("got %+v", series[0].Look)
	}
}

func TestAParametersBoxSaysWhereAnExpressionGoes(t *testing.T) {
	prog := load(t, "rule hurt(base = 3, extra = 1) = base + extra")
	for typed, want := range map[string]string{"d6": "use Ask: hurt(3, d6).", "much": "Give a number"} {
		if notices := stage(prog, "hurt.extra="+typed).Notices; len(notices) != 1 || !strings.Contains(notices[0].Reason, want) {
			t.Errorf("%s: got %+v", typed, notices)
		}
	}
}

func TestAListOfRecordsSaysHowToGetItsDropTable(t *testing.T) {
	const kill = `rule kill = 3 of { base: pick x in ["axe", "bow"], grade: pick x in ["poor", "fine"] }`
	for text, want := range map[string]string{kill: "@drops", `@drops { item: "base" }` + "\n" + kill: "axe: 87.50%"} {
		if got := answer(t, Pair{Now: stage(load(t, text))}, "", Question{Expr: "kill", Card: true}).String(); !strings.Contains(got, want) {
			t.Errorf("got %s", got)
		}
	}
}

func TestAPinKeepsAFieldThatWasRemoved(t *testing.T) {
	now, pinned := load(t, "rule chest = { gems: d20 }"), load(t, "rule chest = { gems: d20, gold: d6 }")
	figures := answer(t, Pair{stage(now), stage(pinned)}, "", Question{Expr: "chest", Card: true}).Figures
	if len(figures) != 2 || figures[0].Was != "" || figures[1].Label+" "+figures[1].Text+" "+figures[1].Was != "mean gold removed 3.5" {
		t.Errorf("got %+v", figures)
	}
}
