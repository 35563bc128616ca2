package explore

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

func load(t *testing.T, text string) *Pack {
	t.Helper()
	prog, err := check.Parse("test.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return New(prog, solve.Limits{})
}

func (x *Pack) rule(name string) *ir.Rule { return x.ByName[name].(*ir.Rule) }

func TestAxis(t *testing.T) {
	const rows = "table t\n| k |\n| b |\n| a |\n"
	for _, c := range []struct {
		text, want string // a long axis is given as first, second, last and count
		whole      bool
	}{
		{"@explore 0..20 step 10\nstat x = 5", "0 5 10 20", true},
		{"@explore [3, 1, 9]\nstat x = 1 in 0..5", "1 3", true},
		{"stat x = true", "false true", true},
		{rows + `stat x = "a" in t`, "b a", true},
		{`stat x = "m" in ["z", "m"]`, "z m", true},
		{"stat x = 1 in 1..8 step 3", "1 4 7", true},
		{"stat x = 0.5 in 0..2", "0 0.5 1 2", true},
		{"stat x = 0 in 0..100%", "0 0.05 … 1 (21)", true},
		{"stat x = 0 in 0..2.5", "0 0.125 … 2.5 (21)", true},
		{"stat x = 1 in 1..1000", "1 2 … 1000 (1000)", true},
		{"stat x = 0 in 0..1000", "0 1 … 1000 (1000)", false},
		{"stat x = 0 in 0..999_000", "0 1000 … 999000 (1000)", false},
		{"stat x = 0 in 0..2\nsource s { x += 50 }", "0 1 2", true},
		{"stat x = 1\nsource s ranks 2 { x -= rank }\nsource u copies 2 { x += 1 }", "-1 0 1 2 3", true},
		{"stat x = 0\nevent e\nsource s { on e stacks 3 { x += 1 } }", "0 1 2 3", true},
		{"stat x = 1\nsource s { x += 1 }\nsource u { x *= 2 }", "1 2 3 4", true},
		{"stat x = 0\nsource s ranks 10 { x += 10% * rank }", "0 0.05 … 1 (21)", true},
		{"stat x = 7\nstat y = 0\nsource s { y += 1 }", "7", false},
		{`stat x = "Ada"`, "Ada", false},
	} {
		x := load(t, c.text)
		d := x.Dim(x.Stats[0])
		var values []string
		for _, option := range d.Options {
			values = append(values, option[0].Value().Plain())
		}
		if n := len(values); n > 6 {
			values = []string{values[0], values[1], "…", values[n-1], fmt.Sprintf("(%d)", n)}
		}
		if got := strings.Join(values, " "); got != c.want || d.Whole != c.whole || !d.Options[d.Default][0].IsDefault() {
			t.Errorf("%s\ngives %s, whole: %t; want %s, %t", c.text, got, d.Whole, c.want, c.whole)
		}
	}
}

func TestSettings(t *testing.T) {
	const pity = "rule r { let won = n >= 4 or chance(p); set n = if won then 0 else n + 1; "
	for _, c := range []struct {
		why, text string
		points    int
		complete  bool
	}{
		{"no axes", "rule r = d6", 1, true},
		{"only what is read", "stat a = true\nstat b = 0\nrule q = a\nrule r(n = 1 in 1..3, m = 0) = q and n > 1", 6, true},
		{"no range", "stat a = 0\nrule r(n = 1 in 1..3) = a + n", 3, false},
		{"no default", "rule r(n in 1..3) = n", 3, true},
		{"neither", "rule r(n) = n", 0, false},
		{"5,000", "rule r(a in 1..50, b in 1..100) = a + b", 5000, true},
		{"more", "rule r(a in 1..51, b in 1..100) = a + b", 3 * (51 + 100), false},
		{"a pity counter", "state n = 0\nrule p = 10%\n" + pity + "won }", 5, true},
		{"a counter that rests on a stat with no range", "state n = 0\nstat p = 10%\n" + pity + "won }", 5, false},
		{"an endless counter", "state n = 0\nrule r { set n = n + 1; n }", 1000, false},
		{"just enough states", "state n = 1 in 1..1000\nrule r { set n = n + 1; n }", 1000, true},
		{"a state that is never set", "state n = 0 in 0..9\nrule r = n", 1, true},
		{"set at any setting of another rule", "state n = 0\nstat a = 0 in 0..3\nrule q { set n = 2 * a; 0 }\nrule r = n", 4, true},
		{"set through another state", "state a = 0\nstate n = 0\nrule q { set a = d3; 0 }\nrule p { set n = a; 0 }\nrule r = n", 4, true},
		{"set only under a guard", "state n = 0\nrule q { set n = n + 1; 0 }\nrule top = if n < 2 then q else 0\nrule r = n", 3, true},
		{"set by a rule that cannot be tried", "state n = 0\nrule q(k) { set n = k; 0 }\nrule r = n", 1, false},
		{"beside an endless counter and an endless prize",
			"state n = 0\nstate all = 0\nstat gold = 1\nrule q { set all = all + 1; set n = (n + 1) mod 3; gold * all }\nrule r = n", 3, true},
		{"a bag", "bag b = x in [1, 2, 3]\nrule r = b", 7, true},
	} {
		x := load(t, c.text)
		points, complete := 0, false
		if g := x.Settings(t.Context(), x.rule("r")); g != nil {
			points, complete = g.Len(), g.Complete()
		}
		if points != c.points || complete != c.complete {
			t.Errorf("%s: %d points, complete: %t; want %d, %t", c.why, points, complete, c.points, c.complete)
		}
	}
}

func TestStatesComeNearestFirst(t *testing.T) {
	x := load(t, "state n = 0 in -2..2\nrule r { set n = n + (if chance(50%) then 1 else -1); n }")
	m := x.Reachable(t.Context(), x.rule("r").Body.Reads)
	var away []string
	for _, option := range m.Options {
		away = append(away, option[0].Value().Num().Abs().String())
	}
	if got := strings.Join(away, " "); got != "0 1 1 2 2" || !m.Lowered[x.States[0]] {
		t.Errorf("the states are %s away, and lowered is %v", got, m.Lowered)
	}
}

func TestLines(t *testing.T) {
	for _, size := range []int{3, 100} {
		x := load(t, fmt.Sprintf("rule r(a = 2 in 1..%d, b = 2 in 1..%[1]d, c = 2 in 1..3) = a + b + c", size))
		g := x.Settings(t.Context(), x.rule("r"))
		for dim, d := range g.Dims {
			lines := map[int][]Point{}
			for i := range g.Len() {
				if line, ok := g.Line(i, dim); ok {
					lines[line] = append(lines[line], g.Point(i))
				}
			}
			if want := map[int]int{3: 9, 100: 3}[size]; len(lines) != want {
				t.Errorf("size %d, axis %d: %d lines, want %d", size, dim, len(lines), want)
			}
			for _, points := range lines {
				want := slices.Clone(points[0])
				for want[dim] = 0; want[dim] < len(d.Options); want[dim]++ {
					if got := points[want[dim]]; !slices.Equal(got, want) {
						t.Fatalf("size %d, axis %d: point %v, want %v", size, dim, got, want)
					}
				}
			}
		}
	}
}

func TestTopRules(t *testing.T) {
	x := load(t, `
rule outer = ping(3) + leaf
rule ping(n) = if n == 0 then leaf else pong(n - 1)
rule pong(n) = ping(n)
rule leaf = 1
rule tick(n) = if n == 0 then 0 else tock(n - 1)
rule tock(n) = tick(n)`)
	var got []string
	for _, group := range x.Groups {
		for _, rule := range group {
			got = append(got, fmt.Sprint(rule.Name, ":", len(group), ":", x.IsTop(rule)))
		}
	}
	if want := "[leaf:1:false ping:2:false pong:2:false outer:1:true tick:2:true tock:2:true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestProbeLeavesTheDefaults(t *testing.T) {
	x := load(t, "stat a = 1\nstate n = 10\nbag b = k in [100, 200]\nrule r(m = 1000) = a + n + m + b")
	r, probe := x.rule("r"), x.Probe()
	setup := study.At{ir.SettingOf(x.Stats[0], ir.OfInt(2)), ir.SettingOf(x.States[0], ir.OfInt(20)), ir.SettingOf(r.Params[0], ir.OfInt(2000)),
		ir.SettingOf(x.Bags[0], ir.OfList([]ir.Value{ir.OfInt(1), ir.OfInt(0)}))}
	if got := setup.Shown().String(); got != "a = 2, n = 20, m = 2000, drawn from b = [100]" {
		t.Errorf("the setting is %s", got)
	}
	if d, err := probe.Outcomes(t.Context(), r, setup, r.Body.Reads); err != nil || d.Len() != 1 || d.Value(0).String() != "[2222, 20, []]" {
		t.Errorf("with the setup: %v, %v", d, err)
	}
	if d, err := probe.Results(t.Context(), r, nil); err != nil || d.Len() != 2 || d.Value(0).String() != "1111" {
		t.Errorf("without it: %v, %v", d, err)
	}
}

func TestOverwrites(t *testing.T) {
	x := load(t, `state day = 0
rule wake { set day = d6; day }
rule trip { let mood = wake; mood + day }
rule tally { set day = day + 1; day }
rule nap { let before = day; wake + before }
rule doze { let mood = if d2 == 1 then wake else 0; mood + day }
rule plain = d6`)
	for name, want := range map[string]bool{"wake": true, "trip": true, "tally": false, "nap": false, "doze": false, "plain": false} {
		if got := x.Overwrites(x.rule(name)); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestRepeatedSweeps(t *testing.T) {
	x := load(t, "stat a = 1 in 1..100\nstat b = 50 in 1..100\nrule r = a + b")
	grid, repeats := x.Settings(t.Context(), x.rule("r")), 0
	for i := range grid.Len() {
		if grid.Repeats(i) {
			repeats++
		}
	}
	// Only b is swept twice alike, since a's default is its first value.
	if grid.Len() != 600 || repeats != 100 {
		t.Errorf("%d of %d", repeats, grid.Len())
	}
}
