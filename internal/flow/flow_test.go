package flow_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

const declarations = `
table cards
  | card |
  | whip |
  | axe  |
stat luck = 0
stat level = 1
stat crit = 0
state pity = 0 in 0..9 step 1
state rolls = 0
state owned = 0 per cards
event hit
`

// load returns a pack whose last rule has that body.
func load(t *testing.T, more, body string) (*ir.Program, *ir.Rule) {
	t.Helper()
	p, err := check.Parse("p.luck", declarations+more+"\nrule r(a = 1, b = 2) = "+body, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p, p.Rules[len(p.Rules)-1]
}

func names(p *ir.Program, e ir.Effects) string {
	var all []string
	for _, decl := range flow.Inputs(p, &ir.Node{Effects: e}) {
		all = append(all, decl.About().Name)
	}
	for _, slot := range e.Locals {
		all = append(all, []string{"a", "b"}[slot])
	}
	return strings.Join(all, " ")
}

func TestCausesOfAChangeToPity(t *testing.T) {
	for body, want := range map[string]string{
		"{ set rolls = rolls + level; set pity = pity + a; b }":           "pity a",
		"if chance(luck) then { set pity = 0; level } else b":             "luck pity",
		"{ let x = { p: rolls, q: level }; set pity = x.p; x.q }":         "pity rolls",
		"len({ set pity = pity + 1; level } until it > luck)":             "luck level pity",
		"{ set pity = owned[a]; set rolls = 1 / level; b }":               "pity owned.whip owned.axe a",
		"{ set pity = owned.axe; set owned[pick c in cards] = level; b }": "level pity owned.axe",
	} {
		p, rule := load(t, "", body)
		if got := names(p, flow.Causes(rule, p.States[0].Cells())); got != want {
			t.Errorf("%s depends on %q, want %q", body, got, want)
		}
	}
}

func TestWhatIsReadBeforeItIsSet(t *testing.T) {
	for body, want := range map[string]string{
		"{ set pity = 0; pity + rolls }":                        "rolls",
		"{ let x = a > 1 and { set pity = 0; true }; pity }":    "pity",
		"{ let x = { set pity = 0; 1 } while d2 == 1; pity }":   "pity",
		"{ set owned[a] = 1; owned.whip }":                      "owned.whip",
		"{ set owned = [1, 2]; set pity = owned[a]; pity + 1 }": "",
	} {
		p, rule := load(t, "", body)
		if got := names(p, ir.Effects{Reads: new(flow.Liveness).Of(rule.Body).Exposed}); got != want {
			t.Errorf("%s first reads %q, want %q", body, got, want)
		}
	}
}

func TestInfluenceOfLuck(t *testing.T) {
	for _, c := range [][3]string{
		{"", "3 of { set rolls = rolls + 1; chance(luck) }", ""},
		{"", "{ set rolls = rolls + 1; chance(luck) } until it", "rolls"},
		{"", "{ set owned[luck] = 1; 1 }", "owned.whip owned.axe"},
		{"source s { crit += luck }", "{ set pity = crit; set rolls = level; 1 }", "crit pity"},
		{"source s { on hit if chance(luck) { level += 1 } }", "{ set rolls = level; 1 }", "level rolls"},
	} {
		p, _ := load(t, c[0], c[1])
		influence := flow.InfluenceOf(t.Context(), p, p.Stats[0])
		var affected []string
		for _, v := range append(p.Stats, p.States...) {
			if influence.Affects(v) {
				affected = append(affected, v.Name)
			}
		}
		if got := strings.Join(affected, " "); got != c[2] {
			t.Errorf("%s %s: luck affects %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestWhatCanFail(t *testing.T) {
	for body, want := range map[string]bool{
		"d6 / 2": false, "2 / luck": true, "{ set pity = pity + d2; 1 }": false, "{ set pity = luck; 1 }": true,
		"[x + 1 for x in 3 of d6]": false, "last(3 of d6)": true, "d6 given it > luck": true,
	} {
		if _, rule := load(t, "", body); flow.CanFail(rule.Body) != want {
			t.Errorf("%s: want %t", body, want)
		}
	}
}
