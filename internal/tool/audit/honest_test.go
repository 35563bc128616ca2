package audit

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/packs"
)

// rollLog rolls a rule, with a stat set anew for each roll if one is named.
func rollLog(hero *actor.Actor, rule string, rolls int, stat string, value func(i int) int) string {
	roll := must(hero.Pack().Named(rule))
	var log strings.Builder
	fmt.Fprintf(&log, "got,%s\n", stat)
	for i := range rolls {
		setting := ""
		if stat != "" {
			hero.Set(hero.Pack().Program().ByName[stat].(*ir.Var), ir.OfInt(int64(value(i))))
			setting = fmt.Sprint(value(i))
		}
		fmt.Fprintf(&log, "%s,%s\n", must(roll.Run(hero, actor.Hooks{})).Plain(), setting)
	}
	return log.String()
}

func TestHonestLogsKeepToTheLevel(t *testing.T) {
	const logs, level = 150, 0.1
	pack := newPack(pier)
	for _, c := range []struct {
		rule, stat string
		rolls      int
	}{{"fish", "", 25}, {"bite", "bait", 40}, {"pearl", "", 30}, {"omen", "", 20}, {"tide", "", 20}} {
		misfits := 0
		for seed := range uint64(logs) {
			log := rollLog(pack.NewActor(seed), c.rule, c.rolls, c.stat, func(i int) int { return i % 7 })
			report := must(run(pack.NewActor(0), c.rule, log, Options{Level: level}))
			if report.Impossible != nil {
				t.Fatalf("%s, seed %d: %s", c.rule, seed, report.Message)
			}
			if report.Verdict == Misfit {
				misfits++
			}
		}
		if most := logs*level + 2.5*math.Sqrt(logs*level*(1-level)); float64(misfits) > most {
			t.Errorf("%s: %d of %d honest logs are misfits", c.rule, misfits, logs)
		}
	}
}

func TestCardsRolledAtLuck50AreAlwaysAMisfitAtLuck0(t *testing.T) {
	pack := actor.NewPack(must(check.Load(packs.Files(), "games/starship.luck", check.Options{})))
	for seed := range uint64(20) {
		log := rollLog(pack.NewActor(seed), "rarity", 5000, "luck", func(int) int { return 50 })
		if report := must(run(pack.NewActor(0), "rarity", log, Options{Level: 1e-4})); report.Verdict != Fits {
			t.Errorf("seed %d, at luck 50: %s", seed, report.Message)
		}
		log = strings.Replace(log, "luck", "note", 1)
		if report := must(run(pack.NewActor(0), "rarity", log, Options{})); report.Verdict != Misfit || report.P > 1e-9 {
			t.Errorf("seed %d, at luck 0: %s", seed, report.Message)
		}
	}
}

func TestAGameThatIgnoresAStatIsAMisfit(t *testing.T) {
	// Half of the rolls succeed, as they would at bait 2 and 8 in turn.
	log := "bait,bit\n" + strings.Repeat("2,yes\n8,yes\n2,no\n8,no\n", 50)
	report := must(run(newPack(pier).NewActor(0), "bite", log, Options{}))
	if report.Verdict != Misfit || !strings.Contains(report.Message, "The totals are near enough") {
		t.Error(report.Message)
	}
}

func TestAnObserversLog(t *testing.T) {
	pack := must(luck.Parse("pier.luck", pier))
	hero := pack.NewActor(3)
	var log strings.Builder
	hero.Observe(luck.Observer{Rolled: func(r luck.Roll) { json.NewEncoder(&log).Encode(r) }})
	roll := func(rule string, args ...luck.Value) {
		must(must(luck.Bind[luck.Value](pack, rule)).Roll(hero, args...))
	}
	for i := range 120 {
		hero.Set(must(pack.Stat("bait")), luck.Ratio(i%4, 3))
		roll("cast", luck.Int(2+i%2*2))
		for _, rule := range []string{"bite", "haul", "net", "third", "tide", "pearl"} {
			roll(rule)
		}
		if i%2 == 0 {
			roll("bribe")
		}
	}
	for expr, want := range map[string]string{
		"bite":      "/6",  // the mean bait is 1/2
		"cast":      "/45", // 60 rolls of 1 to 2, and 60 of 1 to 4
		"cast(2)":   "/30",
		"haul":      "/30",
		"haul.fish": "/48",
		"net":       "/90",
		"third":     "/40",
		"tide":      " 40/",
		"pearl":     "true",
	} {
		report, err := run(newPack(pier).NewActor(0), expr, log.String(), Options{Level: 0.001})
		if err != nil {
			t.Errorf("%s: %v", expr, err)
		} else if got := summary(report); report.Verdict != Fits || !strings.Contains(got, want) {
			t.Errorf("%s: %s\n%s", expr, report.Message, got)
		}
	}
	// Without the bribes, there are too many pearls.
	unbribed := strings.ReplaceAll(log.String(), `"bribe"`, `"gone"`)
	if report := must(run(newPack(pier).NewActor(0), "pearl", unbribed, Options{})); report.Verdict != Misfit {
		t.Error(report.Message)
	}
}

func BenchmarkRows(b *testing.B) {
	hero := newPack(pier).NewActor(0)
	const rows = 100_000
	for name, log := range map[string]string{
		"csv":   "bait,bit\n" + strings.Repeat("5,true\n5,false\n", rows/2),
		"jsonl": strings.Repeat(`{"rule":"bite","args":[],"result":false,"stats":{"bait":0}}`+"\n", rows),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(run(hero, "bite", log, Options{}))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/rows, "ns/row")
		})
	}
}
