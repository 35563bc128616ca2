package wiki_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

// Two picks give a diamond 1 − 0.98² of the time, and at luck 1, 1 − 0.9².
func TestChestsHaveDropTables(t *testing.T) {
	pack := parse(t, `@luck
stat luck = 0 in 0..1 step 1
rule chest = 2 of pick {
  50%            => { item: "bone", count: d4 }
  2% + luck * 8% => { item: "diamond", count: 1 }
  else           => { item: "dust", count: 0 }
}
rule hoard = 40 of { item: "coin", count: d6 + luck }
rule crate = 40 of { item: "nail", count: d4 }
rule endless = if d2 == 1 then ["gem"] + endless else []
`)
	for lang, wanted := range map[string][]string{
		"en": {
			"Item Chance Amount Average 50% by 90% by", "bone 75% 1–8 2.5 1 2", "diamond 3.96% (1 in 25.3) 1–2 0.04 18 57", "diamond 3.96% 19%",
			"Average number of “coin” 140 180", "Other drops and odds", "nail 100% 40–160 100 1 1", "Amount seen", "(sampled: ",
		},
		"ru": {"Предмет Шанс Количество В среднем 50% получат за 90% получат за", "bone 75% 1–8 2,5 1 2", "(по выборке: "},
	} {
		words := wordsOf(write(t, pack, wiki.Options{Estimates: study.Estimates{Allowed: true}, Lang: lang}))
		for _, want := range wanted {
			if !strings.Contains(words, want) {
				t.Errorf("no %q in\n%s", want, words)
			}
		}
	}
}
