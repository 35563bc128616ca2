package calculator

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki"
	"github.com/luck-engine/luck/packs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load takes the name of a built-in pack, or the text of one.
func load(t *testing.T, pack string) *luck.Pack {
	t.Helper()
	loaded, err := packs.Load(pack)
	if strings.Contains(pack, " ") {
		loaded, err = luck.Parse("test.luck", pack)
	}
	must(t, err)
	return loaded
}

func render(t *testing.T, p *page.Page, pack *luck.Pack, lang string) string {
	t.Helper()
	must(t, Add(t.Context(), p, (*actor.Pack)(pack), lang, ""))
	return page.Formats[1].Render(p)
}

func wholePage(t *testing.T, pack *luck.Pack, lang string) string {
	t.Helper()
	p, _, err := wiki.Write(t.Context(), (*actor.Pack)(pack), wiki.Options{Lang: lang, Folds: true, Estimates: study.Estimates{Allowed: true}})
	must(t, err)
	return render(t, p, pack, lang)
}

func TestTheBundleIsCurrent(t *testing.T) {
	hash := sha256.New()
	for _, pattern := range []string{"web/*.ts", "../export/typescript/runtime/*.ts"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			text, err := os.ReadFile(name)
			must(t, err)
			hash.Write(text)
		}
	}
	if !strings.Contains(script, fmt.Sprintf("Generated from sources %x.", hash.Sum(nil)[:8])) {
		t.Error("bundle.js is older than its sources or the TypeScript runtime: run internal/tool/calculator/bundle")
	}
	// Either would change where a browser takes the script to end.
	if strings.Contains(strings.ToLower(script), "</script") || strings.Contains(script, "<!--") {
		t.Error("the script cannot stand inside a page")
	}
}

func TestEachGamesPageIsUnder200kB(t *testing.T) {
	for _, c := range [][2]string{{"starship", "en"}, {"swlor-2020", "en"}, {"swlor-2020", "ru"}, {"remixed-dungeon", "en"}, {"remixed-dungeon", "ru"}} {
		if size := len(wholePage(t, load(t, c[0]), c[1])); size >= 200_000 {
			t.Errorf("%s takes %d bytes", c, size)
		}
	}
}

func TestWhatIsOffered(t *testing.T) {
	prog := (*actor.Pack)(load(t, `
@luck
stat luck = 0 in 0..3 step 1
stat charm = 0
stat speed = 1
@hidden
stat secret = 0
state pulls = 0
state dry = 0 in 0..9 step 1
source clover ranks 3 { luck += rank }
source ring { speed += charm }
source boots { charm += 1 }
rule price = 5
rule odds_of_crit = luck * 1%
rule dodge = chance(5%)
rule crit = chance(odds_of_crit + secret)
@hidden
rule cheat = chance(luck)
@headline
rule pull(cost = 1) { set pulls = pulls + 1; set dry = dry + 1; dry == 9 or chance(speed * 1%) }`)).Program()
	var got []string
	for _, e := range newBuilder(prog, "").effects(t.Context(), "") {
		got = append(got, fmt.Sprint(e.Name, e.Controls, e.Memory, e.Group))
	}
	const want = "pull[speed dry pull.cost ring charm boots] [1]; crit[clover] []; odds_of_crit[clover] []Other effects; dodge[] []Other effects"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %s", strings.Join(got, "; "))
	}
}

func TestAnEffectOwnsUpToTheGuessesThatItUses(t *testing.T) {
	prog := (*actor.Pack)(load(t, "@assumed \"Not measured.\"\nrule blow = d6\nrule bonus = blow + 1\nrule coin = d2")).Program()
	got := map[string]string{}
	for _, e := range newBuilder(prog, "").effects(t.Context(), "") {
		got[e.Name] = e.Doc
	}
	if want := "map[blow:Partly assumed. Not measured. bonus:Partly assumed. coin:]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
