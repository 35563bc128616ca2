package view

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/packs"
)

func load(t *testing.T, text string) *ir.Program {
	t.Helper()
	prog, err := check.Parse("pack.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

// stage takes settings as NAME=VALUE.
func stage(prog *ir.Program, settings ...string) *Stage {
	scene := Scene{Set: Settings{}}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		scene.Set[name] = append(scene.Set[name], value)
	}
	return NewStage(actor.NewPack(prog), fmt.Sprintf("%p", prog), scene, solve.Limits{})
}

// answered is all that was sent for one question.
type answered struct {
	*Odds
	curve *Curve
	next  Question // to ask it again
}

func answer(t *testing.T, p Pair, along string, q Question) answered {
	t.Helper()
	var mu sync.Mutex
	a := answered{next: q}
	err := p.Answer(context.Background(), []Question{q}, along, func(u Update) {
		mu.Lock()
		defer mu.Unlock()
		if _, err := json.Marshal(u); err != nil {
			t.Errorf("%s: %v", q.Expr, err)
		}
		if u.Odds != nil {
			a.Odds, a.next.OddsKey = u.Odds, u.Key
		} else if u.Curve != nil {
			a.curve, a.next.CurveKey = u.Curve, u.Key
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func (a answered) String() string {
	if a.Problem != nil {
		return a.Problem.Message
	}
	var parts []string
	add := func(label string, f Figure) {
		parts = append(parts, strings.Join(strings.Fields(label+" "+f.Text+" "+f.Change), " "))
	}
	for _, f := range a.Figures {
		add(f.Label, f)
	}
	for _, listing := range a.Listings {
		for _, row := range listing.Rows {
			add(listing.Field+" "+row.Name+":", row.Figure)
		}
		if listing.Note != "" {
			parts = append(parts, listing.Note)
		}
	}
	if a.Spread != nil {
		parts = append(parts, string(a.Spread.Kind))
	}
	return strings.Join(append(parts, a.Notes...), "; ")
}

func TestControls(t *testing.T) {
	outline := OutlineOf(load(t, `
table ores
  | ore | name |
  | tin | Tin  |
@luck
stat luck = 0
@explore 0..3
stat few = 1
stat share = 5% in 0..50%
stat ratio = 1 in 0..2
stat tiny = 0.002
stat rare = 0.5% in 0..100%
stat even = 2 in 0..10 step 2
stat reached = 0
source charm ranks 3 { reached += 7 * rank }
stat third = 0 in 0..1 step 1/3
stat ore = "tin" in ores
stat blessed = false
stat motto = "go on"
@hidden
stat plumbing = 0
rule say(o in ores, word = "hi") = word`))
	var got []string
	for _, c := range append(outline.Stats, outline.Rules[0].Params...) {
		var options []Option
		if c.Kind == "choice" {
			options = outline.Lists[c.List]
		}
		got = append(got, fmt.Sprint(c.Name, " ", c.Kind, " ", c.Default, " ", c.Slider, options))
	}
	want := []string{
		"luck slider 0 &{0 100 1  [0]} []",
		"few slider 1 &{0 3 1  [0 1 2 3]} []",
		"share slider 5% &{0 50 1 % [5]} []",
		"ratio slider 1 &{0 2 0.01  [1]} []",
		"tiny slider 0.002 &{0 0.1 0.001  [0.002]} []",
		"rare slider 0.5% &{0 100 0.1 % [0.5]} []",
		"even slider 2 &{0 10 2  [2]} []",
		"reached slider 0 &{0 21 1  [0]} []",
		"third choice 0 <nil> [{0 0} {1/3 1/3} {2/3 2/3} {1 1}]",
		"ore choice tin <nil> [{tin Tin}]",
		"blessed switch false <nil> []",
		"motto text go on <nil> []",
		"o choice tin <nil> [{tin Tin}]",
		"word text hi <nil> []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the controls are\n%s", strings.Join(got, "\n"))
	}
}

// Every rule here reads every stat and chooses from one table, so a list for each rule would grow as the square.
func TestOutlineGrowsWithThePack(t *testing.T) {
	size := func(n int) float64 {
		text := "table t\n | k |\n"
		for i := range n {
			text += fmt.Sprintf(" | k%d |\n", i)
		}
		text += "rule r0(k in t) = 0\n"
		for i := 1; i < n; i++ {
			text += fmt.Sprintf("stat s%[1]d = 0\nsource c%[1]d { s%[1]d += 1 }\nrule r%[1]d(k in t) = r%d(k) + s%[1]d\n", i, i-1)
		}
		sent, _ := json.Marshal(OutlineOf(load(t, text)))
		return float64(len(sent))
	}
	if growth := size(120) / size(30); growth > 4.5 {
		t.Errorf("four times the pack has %.1f times the outline", growth)
	}
}

func TestAPercentageIsShownAsOne(t *testing.T) {
	prog := load(t, "stat b = 0.1 in 0..50%")
	a := answer(t, Pair{Now: stage(prog, "b=0.5")}, "b", Question{Expr: "b", Card: true})
	if c := a.curve.Chart; a.String() != "50%" || c.X.Format != "percent" || c.Y.Format != "percent" {
		t.Errorf("it shows %q, on axes %v and %v", a, c.X, c.Y)
	}
}

func TestOdds(t *testing.T) {
	now := Pair{Now: stage(load(t, ""))}
	for expr, want := range map[string]string{
		`2 + 3`:                             "5",
		`odds(d6 == 6)`:                     "16.67%",
		`d4 == 1`:                           "chance 25.00%",
		`d2`:                                "mean 1.5; 1: 50.00%; 2: 50.00%",
		`3d6`:                               "mean 10.5; least 3; median 10; most 18; columns",
		`{ a: d6, b: 2 * d4 }`:              "mean a 3.5; mean b 5",
		`{ hit: chance(10%), message: "" }`: "hit false: 90.00%; hit true: 10.00%",
		`long_run(d2 == 1)`:                 "chance 50.00%",
		`tries(d2 == 1)`:                    "mean tries 2; half within 1; 90% within 4; 99% within 7; at worst no limit; steps",
		`1 / (d2 - 1)`:                      "division by zero: 1 is divided by 0",
		`[pick n in 1..13 by min(n, 2)]`:    "2: 8.00%; 3: 8.00%; 4: 8.00%; 5: 8.00%; 6: 8.00%; 7: 8.00%; 8: 8.00%; 9: 8.00%; 10: 8.00%; 11: 8.00%; 12: 8.00%; 13: 8.00%; The likeliest 12 of 13 outcomes.",
		`{ item: pick { 1 => "gem", 3 => "ore" }, gold: d6, crit: d5 == 1 }`: "mean gold 3.5; crit 20.00%; item gem: 25.00%; item ore: 75.00%",
	} {
		if got := answer(t, now, "", Question{Expr: expr, Card: true}).String(); got != want {
			t.Errorf("%s shows %q, not %q", expr, got, want)
		}
	}
}

func TestComparesAcrossEdits(t *testing.T) {
	const table = "table t\n | k | w |\n | a | 1 |\n | b | 3 |\nrule x = pick r in t by r.w"
	for _, c := range []struct {
		before, after, want string
		changed             bool
	}{
		{table, "table t\n | k | w |\n | b | 3 |\n | a | 1 |\nrule x = pick r in t by r.w", "b: 75.00%; a: 25.00%", false},
		{table, "table t\n | k | w |\n | b | 1 |\n | c | 1 |\nrule x = pick r in t by r.w", "b: 50.00% −25 pts; c: 50.00% +50 pts; a: 0% −25 pts", true},
		{"rule x = d2 == 1", "rule x = d2", "mean 1.5; 1: 50.00% +50 pts; 2: 50.00% +50 pts; no: 0% −50 pts; yes: 0% −50 pts", true},
		{"rule y = 1", "rule x = 2", "2; Nothing pinned to compare with:", true},
	} {
		a := answer(t, Pair{stage(load(t, c.after)), stage(load(t, c.before))}, "", Question{Expr: "x", Card: true})
		if !strings.HasPrefix(a.String(), c.want) || a.Changed != c.changed {
			t.Errorf("from %q to %q shows %q, and changed is %v", c.before, c.after, a, a.Changed)
		}
	}
}

func TestCardListsWhatChangedSinceThePin(t *testing.T) {
	const pack = "rule x = pick n in 1..40 by if n == 1 then %d / 10 else n\nrule y = [x]"
	pair := Pair{stage(load(t, fmt.Sprintf(pack, 1))), stage(load(t, fmt.Sprintf(pack, 2)))}
	if got := answer(t, pair, "", Question{Expr: "y", Card: true}).String(); !strings.HasPrefix(got, "1: 0.01") {
		t.Errorf("the rarest outcome was halved, but the card shows %s", got)
	}
}

func TestDropTableDownloadsWithThePin(t *testing.T) {
	prog := load(t, `rule chest(n = 1) = [{ item: "gem", count: n * d2 }]`)
	got, err := Pair{stage(prog, "chest.n=4"), stage(prog)}.Table(t.Context(), Question{Expr: "chest", Card: true})
	lines := strings.Split(string(got), "\n")
	if err != nil || len(lines) != 4 || !strings.HasPrefix(lines[0], "pinned,") || !strings.Contains(lines[1], ",6,") || !strings.Contains(lines[2], ",1.5,") {
		t.Errorf("it has error %v, and is\n%s", err, got)
	}
}

const charms = `
@luck
stat luck = 0 in 0..100 step 25
stat depth = 1
stat unread = 0
source charm ranks 2 copies 2 { luck += 10 * rank }
rule gold = luck * depth`

func TestCurves(t *testing.T) {
	prog := load(t, charms)
	for _, c := range []struct {
		along, expr string
		settings    []string
		label       string
		want        [][2]float64
	}{
		{"", "gold", []string{"depth=2", "luck=50"}, "luck", [][2]float64{{0, 0}, {25, 50}, {50, 100}, {75, 150}, {100, 200}}},
		{"unread", "gold", []string{"charm=1"}, "luck", [][2]float64{{0, 0}, {25, 25}, {50, 50}, {75, 75}, {100, 100}}},
		{"charm", "gold", []string{"charm=2", "charm=1"}, "charm rank", [][2]float64{{0, 10}, {1, 20}, {2, 30}}},
		{"", "100 / (luck - 50)", nil, "luck", [][2]float64{{0, -2}, {25, -4}, {75, 4}, {100, 2}}},
	} {
		g := answer(t, Pair{Now: stage(prog, c.settings...)}, c.along, Question{Expr: c.expr}).curve.Chart
		if g.X.Label != c.label || !slices.EqualFunc(g.Series[0].Points, c.want, func(p plot.Point, xy [2]float64) bool { return [2]float64{p.X, p.Y} == xy }) {
			t.Errorf("%s along %q at %v is %v by %s", c.expr, c.along, c.settings, g.Series[0].Points, g.X.Label)
		}
	}
	for _, expr := range []string{"depth", "10^400 + luck"} {
		if g := answer(t, Pair{Now: stage(prog)}, "", Question{Expr: expr, Card: true}).curve.Chart; g != nil {
			t.Errorf("%s has a curve: %v", expr, g)
		}
	}
}

// With the charm, luck is 20 more than its base, and guard is half of luck. The kill counts from a total of 70.
func TestCurveMovesWhatFollowsItsStat(t *testing.T) {
	prog := load(t, `@explore 0..100 step 50
stat luck = 0 in 0..100 step 10
stat guard = 0
event kill
source charm { luck += 20; guard += luck / 2; on kill if luck >= 70 { guard += 1000 } }`)
	s := NewStage(actor.NewPack(prog), "", Scene{Set: Settings{"charm": {"1"}}, After: []string{"kill"}}, solve.Limits{})
	for _, p := range answer(t, Pair{Now: s}, "luck", Question{Expr: "guard"}).curve.Chart.Series[0].Points {
		if want := p.X/2 + 1000*math.Floor(p.X/70); p.Y != want {
			t.Errorf("at luck %v guard is %v, not %v", p.X, p.Y, want)
		}
	}
}

func TestSendsOnlyWhatCanDiffer(t *testing.T) {
	prog := load(t, charms)
	known := answer(t, Pair{Now: stage(prog)}, "", Question{Expr: "gold"}).next
	for _, c := range []struct {
		what        string
		pair        Pair
		odds, curve bool
	}{
		{"nothing", Pair{Now: stage(prog)}, false, false},
		{"luck", Pair{Now: stage(prog, "luck=25")}, true, false},
		{"a source", Pair{Now: stage(prog, "charm=1")}, true, true},
		{"the pack", Pair{Now: stage(load(t, charms))}, true, true},
		{"the pin", Pair{stage(prog), stage(prog)}, true, true},
	} {
		if a := answer(t, c.pair, "", known); (a.Odds != nil) != c.odds || (a.curve != nil) != c.curve {
			t.Errorf("a change of %s sends odds %v and curve %v", c.what, a.Odds, a.curve)
		}
	}
}

func TestScenarioComparesWithPin(t *testing.T) {
	prog := load(t, "stat gold = 1\nrule loot = gold\nscenario day lasting 4s { every 1s: loot }")
	played, err := Pair{stage(prog, "gold=3"), stage(prog)}.Play(context.Background(), "day", 10, 1, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"loot,times per run,low,high,pinned\n3,4,4,4,0\n1,0,0,0,4\n", "loot,total per run,low,high,pinned\ntotal,12,12,12,4\n"}
	if got := []string{played.Tables[0].CSV, played.Tables[1].CSV}; !slices.Equal(got, want) {
		t.Errorf("the tables are %q", got)
	}
}

func TestAScenarioWithNoFiguresSendsEmptyLists(t *testing.T) {
	prog := load(t, "event tick\nscenario idle lasting 4s { every 1s: tick }")
	played, err := Pair{Now: stage(prog)}.Play(context.Background(), "idle", 1, 1, func(float64) {})
	if sent, _ := json.Marshal(played); err != nil || strings.Contains(string(sent), "null") {
		t.Errorf("it sends %s, with error %v", sent, err)
	}
}

// Every card of every built-in pack has odds, and a curve whose chances are
// chances, and can be saved. Both ends of every slider are allowed.
func TestBuiltInPacks(t *testing.T) {
	for _, name := range packs.Names() {
		path, _ := packs.Path(name)
		prog, err := check.Load(packs.Files(), path, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		outline := OutlineOf(prog)
		for _, c := range append(outline.Stats, outline.States...) {
			values := []string{c.Default}
			if s := c.Slider; s != nil {
				values = append(values, fmt.Sprint(s.Min, s.Unit), fmt.Sprint(s.Max, s.Unit))
			}
			for _, value := range values {
				if notices := stage(prog, c.Name+"="+value).Notices; notices != nil {
					t.Errorf("%s: %v", name, notices)
				}
			}
		}
		for _, rule := range outline.Rules {
			a := answer(t, Pair{Now: stage(prog)}, "", Question{Expr: rule.Name, Card: true})
			if a.Problem != nil || a.String() == "" {
				t.Errorf("%s: %s shows %q", name, rule.Name, a)
				continue
			}
			for _, g := range []*plot.Chart{a.Spread, a.curve.Chart} {
				if g == nil {
					continue
				}
				if _, err := ChartFile(g, "csv", false); err != nil {
					t.Errorf("%s: %s: %v", name, rule.Name, err)
				}
				if slices.ContainsFunc(g.Series[0].Points, func(p plot.Point) bool { return g.Y.Label == "Chance" && math.Abs(p.Y-0.5) > 0.5 }) {
					t.Errorf("%s: %s has chances %v", name, rule.Name, g.Series[0].Points)
				}
			}
		}
	}
}
