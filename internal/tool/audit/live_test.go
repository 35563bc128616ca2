package audit

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
)

// Each point of health lost is a point of fear, and so a 1% chance.
const lastStand = `
stat hp = 100
stat fear = 0
stat luck = 0
state grudge = 0
source nerves { fear += 100 - hp }
source desperation { luck += fear }
rule crit = chance(luck / 100 + grudge)
`

func TestStatsFollowALoggedStat(t *testing.T) {
	hero := newPack(lastStand).NewActor(1)
	for _, s := range hero.Pack().Program().Sources {
		if err := hero.SetRank(s, 1, 1); err != nil {
			t.Fatal(err)
		}
	}
	for log, want := range map[string]string{
		"hp,crit\n50,yes\n10,no\n":                        "false 1/0.6, true 1/1.4",
		"stats.hp,crit\n50,yes\n10,no\n":                  "false 1/0.6, true 1/1.4",
		"luck,hp,crit\n10,50,yes\n10,10,yes\n":            "false 0/0.4, true 2/1.6",
		"stats.luck,hp,crit\n20,50,yes\n20,,no\n":         "false 1/1.6, true 1/0.4",
		`{"hp":50,"crit":true}` + "\n" + `{"crit":false}`: "false 1/1.5, true 1/0.5",
	} {
		if r, err := run(hero, "crit", log, Options{}); err != nil || summary(r) != want {
			t.Errorf("%q: got %v, %v; want %s", log, r, err, want)
		}
	}
	if err := hero.Set(hero.Pack().Program().Stats[0], ir.OfInt(90)); err != nil {
		t.Fatal(err)
	}
	if _, err := run(hero, "crit", "stats.fear,crit\n5,no\n", Options{}); err == nil || !strings.Contains(err.Error(), "other stats follow fear") {
		t.Errorf("a total that sources add to gave %v", err)
	}
	r := must(run(hero, "crit", "grudge,crit\n"+strings.Repeat("1,yes\n", 9), Options{}))
	if notes := strings.Join(r.Notes, " "); !strings.Contains(notes, `Column "grudge" was not read`) {
		t.Errorf("the notes are %s", notes)
	}
}
