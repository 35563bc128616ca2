package calculator

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/browsertest"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/odds"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func saved(t *testing.T, html string) (address string) {
	name := filepath.Join(t.TempDir(), "luck.html")
	must(t, os.WriteFile(name, []byte(html), 0o666))
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(name), "/")
}

// alone saves a page that has only the calculator.
func alone(t *testing.T, pack *luck.Pack) (address string) {
	return saved(t, render(t, &page.Page{Lang: "en"}, pack, ""))
}

func named(name string) string { return fmt.Sprintf(`.calculator [name=%q]`, name) }

type figure struct{ Value, Text string }

// figures waits for the answer, and returns its cells by "table/row".
func figures(t *testing.T, p *browsertest.Page) (rows map[string][]figure) {
	t.Helper()
	p.Holds(`document.querySelector(".answer")?.ariaBusy == "false"`)
	must(t, json.Unmarshal([]byte(p.Eval(`JSON.stringify(Object.fromEntries([...document.querySelectorAll(".answer th[scope=row]")].map(th => [
		th.closest("table").querySelector("th").textContent + "/" + th.textContent.trim(),
		[...th.parentNode.querySelectorAll("data")].map(d => ({ Value: d.value, Text: d.textContent }))])))`)), &rows))
	return rows
}

func (f figure) isEstimate() bool { return strings.HasPrefix(f.Text, "≈") }

// agrees takes a fraction to be exact, and a float to be good to ten digits.
func (f figure) agrees(want luck.Value, margin float64) bool {
	got, ok := new(big.Rat).SetString(f.Value)
	if !ok || f.isEstimate() != (margin > 0) {
		return false
	}
	x, _ := got.Float64()
	return got.Cmp(want.Rat()) == 0 || !strings.Contains(f.Value, "/") && math.Abs(x-want.Float()) <= margin+1e-10*math.Abs(x)
}

func solved(t *testing.T, hero *luck.Actor, expr string) (luck.Value, error) {
	result, err := odds.Of(t.Context(), hero, expr)
	if err != nil {
		return luck.Value{}, err
	}
	return result.Outcomes[0].Value, nil
}

const chest = `
rule stack = pick { 3 => { item: "bone", count: d3 - 1 }, 1 => { item: "gem", count: 1 } }
rule chest(rolls = 2) = rolls of stack`

const blows = `
rule blow = (between(0, 40) + between(0, 40)) // 2
rule bonus = max(0, max([blow - i for i in 1..11]) - blow)`

func TestFiguresAreTheSolvers(t *testing.T) {
	var p *browsertest.Page
	for _, c := range []struct {
		pack, choices, row string
		want               []string // each cell, at the defaults; ~ marks an estimate
	}{
		// Luck is (50 + 90) × 2, so the weights are 50, 114, 99, 37.6 and 12.2.
		{"starship", "odds-of=rarity&caretaker=4&caretaker-buff1=1&luck_modifier=10&within-tries=3", "Outcome/legendary", []string{"12.2 / 312.8", "1 - (1 - 12.2 / 312.8) ^ 3"}},
		{"starship", "odds-of=gacha_pull&dry_pulls=4&within-tries=5", "Outcome/It happens", []string{"5%", "1 - 95% ^ 5"}},
		{"starship", "odds-of=gacha_pull&dry_pulls=4&within-tries=6", "Outcome/It happens", []string{"5%", "1"}},
		{"starship", "odds-of=card&card.base=8", "Bonus/On average", []string{"mean(card(8).bonus)"}},
		{"swlor-2020", "odds-of=reassembly_retry&lucky_perk=6&luck_mod=5&luck_mod-2=3&gear_luck=1", "Outcome/It happens", []string{"(6 + 9 / 3) * 1%"}},
		{"remixed-dungeon", "odds-of=bonus", "Outcome/1 or more", []string{"odds(bonus > 0)", "odds(any(10 of bonus > 0))"}},
		{blows, "odds-of=bonus&within-tries=2", "Outcome/1 or more", []string{"odds(bonus > 0)", "odds(any(2 of bonus > 0))"}},
		{"rule r = 20d6 + count(30 of d10 > 7) > 80", "", "Outcome/It happens", []string{"odds(r)"}},
		{"rule r { let n = d3; any(20 * n of d50 <= n) and all([d20 > min(4 of d6) + i - n for i in 1..9]) }", "", "Outcome/It happens", []string{"odds(r)"}},
		// Items that read a state which the roll has set, and items that set one.
		{"state n = 0\nrule r { set n = (n + d2) mod 5; sum(12 of d2 * n) > 40 }", "within-tries=3", "Outcome/It happens", []string{"odds(r)", "odds(any(3 of r))"}},
		{"bag b = x in 1..6\nrule one = b\nrule r = sum(3 of one) > 12", "odds-of=r&within-tries=2", "Outcome/It happens", []string{"1/5", "1/5 + 1/5"}},
		{"rule r = if chance(80%) then 1 else sum(2 of r)\nrule one = r == 1", "odds-of=one", "Outcome/It happens", []string{"~80%"}},
		{"rule r = sum(highest(2, 12 of d6)) == 12", "", "Outcome/It happens", []string{"~1 - (5/6) ^ 12 - 2 * (5/6) ^ 11"}},
		{"soft-pity", "odds-of=wish&within-tries=150", "Outcome/featured", []string{`odds(wish == "featured")`, `odds(any(150 of wish == "featured"))`}},
		{`bag deck = c in ["ace", "two"] by if c == "ace" then 1 else 4`, "within-tries=4", "Outcome/ace", []string{"1/5", "4/5"}},
		{"state n = 0\nrule r { set n = n + 1; if n > 2 and chance(50%) then \"gem\" else \"mud\" }", "within-tries=4", "Outcome/gem", []string{"0", "3/4"}},
		{chest, "odds-of=chest", "What drops/bone", []string{"3/4", "1 - (1/4) ^ 10", "3/2"}},
		{chest, "odds-of=chest&chest.rolls=12&within-tries=1", "What drops/gem", []string{"~1 - (3/4) ^ 12", "~1 - (3/4) ^ 12"}},
		{`rule r = 3 of { base: pick x in ["axe", "bow"], grade: pick { 3 => "poor", 1 => "fine" } }`, "within-tries=2", "Grade/fine", []string{"1 - (3/4) ^ 3", "1 - (3/4) ^ 6"}},
		// Too many memories to follow: after the first roll, n is 1 to 2000.
		{"state n = 0\nrule r { let won = n > 1000; set n = d2000; won }", "within-tries=3", "Outcome/It happens", []string{"0", "~3/4"}},
		{"@better \"lower\"\nrule cost = 3d6", "", "Outcome/12 or less", []string{"odds(cost <= 12)"}},
	} {
		pack := load(t, c.pack)
		if address := alone(t, pack) + "?" + c.choices; p == nil {
			p = browsertest.Open(t, address)
		} else {
			p.Go(address)
		}
		rows := figures(t, p)
		for i, expr := range c.want {
			margin := 0.0
			if rest, isEstimate := strings.CutPrefix(expr, "~"); isEstimate {
				expr, margin = rest, 0.005
			}
			want, err := solved(t, pack.NewActor(0), expr)
			must(t, err)
			if cells := rows[c.row]; i >= len(cells) || !cells[i].agrees(want, margin) {
				t.Errorf("%s, %s: want %s in cell %d of %s, but the rows are %v", c.pack, c.choices, want, i, c.row, rows)
			}
		}
	}
}

// Few generated rules have memory, and those matter most.
func TestGeneratedPacksAgreeWithTheSolver(t *testing.T) {
	p, compared := browsertest.Open(t, "about:blank"), 0
	pagesLeft := map[bool]int{true: 8, false: 4} // by whether the rule has memory
	row := regexp.MustCompile(`/(?:It happens|(\d+)( or more)?)$`)
	for seed := uint64(0); pagesLeft[true] > 0 && seed < 2000; seed++ {
		pack := load(t, packgen.Pack(seed))
		for _, e := range newBuilder((*actor.Pack)(pack).Program(), "").effects(t.Context(), "") {
			if pagesLeft[len(e.Memory) > 0] == 0 {
				continue
			}
			// A rule that is large, certain, or no bool or number would show little.
			if result, err := odds.Of(t.Context(), pack.NewActor(0), e.Name); err != nil || len(result.Outcomes) < 2 ||
				!slices.Contains([]luck.Kind{luck.KindBool, luck.KindNumber}, result.Outcomes[0].Value.Kind()) {
				continue
			}
			pagesLeft[len(e.Memory) > 0]--
			p.Go(alone(t, pack) + "?within-tries=3&odds-of=" + e.Name)
			for label, cells := range figures(t, p) {
				match, test := row.FindStringSubmatch(label), e.Name
				if match == nil {
					continue
				} else if match[1] != "" {
					test += map[string]string{"": " == ", " or more": " >= "}[match[2]] + match[1]
				}
				for i, expr := range []string{"odds(" + test + ")", "odds(any(3 of (" + test + ")))"} {
					want, err := solved(t, pack.NewActor(0), expr)
					if err != nil || i >= len(cells) || cells[i].isEstimate() {
						continue
					}
					if compared++; !cells[i].agrees(want, 0) {
						t.Errorf("pack %d: %s is %s, but the page has %v", seed, expr, want, cells[i])
					}
				}
			}
		}
	}
	if compared < 30 || pagesLeft[true] > 0 {
		t.Errorf("only %d figures were compared, and %d rules with memory are lacking", compared, pagesLeft[true])
	}
}

func TestByKeyboardOnAPhone(t *testing.T) {
	p := browsertest.Open(t, saved(t, wholePage(t, load(t, "starship"), ""))+"?odds-of=rarity")
	p.Resize(400, 800)
	p.Sees(".answer", "legendary 1% 1 in 100")
	p.Holds(`new Set([...document.querySelectorAll(".answer .dot")].map(dot => getComputedStyle(dot, "::before").color)).size == 5`)
	p.Enter(named("luck"), "50")
	p.Sees(".answer", "legendary 2.174% 1 in 46") // 3 of 138
	p.Type(browsertest.Tab + browsertest.ArrowLeft)
	p.Holds(`document.querySelector(%s).value < 50`, named("luck"))
	p.Enter(named("luck"), "much")
	p.Sees(".problem", "does not allow")
	p.Enter(named("luck"), "0")
	p.Press(named("caretaker"), browsertest.ArrowDown+browsertest.Tab+" ")
	p.Sees(".totals", "Luck 50")
	p.Holds(`location.search == "?odds-of=rarity&caretaker=1&caretaker-buff1=1"`)
	p.Reload()
	p.Sees(".answer", "legendary 2.174%")
	p.Holds(`document.querySelector(%s).checked`, named("caretaker-buff1"))
	p.Holds(`[...document.querySelectorAll(".calculator *")].every(e => e.getBoundingClientRect().right <= 400)`)
	p.Press(named("reset"), browsertest.Enter)
	p.Sees(".answer", "legendary 1% 1 in 100")
	p.Holds(`location.search == "?odds-of=rarity" && document.activeElement.name == "reset"`)
}

func TestRollsKeepTheirPityUntilAChoiceChanges(t *testing.T) {
	p := browsertest.Open(t, alone(t, load(t, "state n = 0\nrule r { set n = n + 1; 10 * n }")))
	p.Press(named("roll"), "   ")
	p.Sees(".rolls li", "Try 3: 30 Try 2: 20 Try 1: 10")
	p.Enter(named("n"), "7")
	p.Click(named("roll"))
	p.Sees(".rolls", "Try 1: 80")
}

func TestALaterTryThatFailsLeavesTheNextOnesOdds(t *testing.T) {
	p := browsertest.Open(t, alone(t, load(t, "stat gold = 0\nstate star = 1\nrule r { let p = [50%, 25%][star]; set star = star + 1; chance(p + gold / 10_000) }")))
	p.Sees(".answer", "It happens 50% ?")
	p.Sees(".answer", "there is no item 3")
	p.Enter(named("within-tries"), "2")
	p.Sees(".answer", "50% 62.5%")
	p.Enter(named("gold"), "1,000")
	p.Sees(".answer", "60% 74%")
	p.Enter(named("within-tries"), "100,000")
	p.Sees(".answer", "once in 100,000")
}

func TestInRussian(t *testing.T) {
	p := browsertest.Open(t, saved(t, wholePage(t, load(t, "remixed-dungeon"), "ru"))+"?odds-of=bonus")
	p.Sees(named("weapon"), "меч")
	p.Sees(".answer", "1 и больше 36,05%") // 1731 of 4802
	p.Enter(named("strength"), "10,5")
	p.Holds(`location.search.endsWith("strength=10.5")`)
	p.Sees(".answer", "Не удалось посчитать")
}

func TestADropTableFitsAPhone(t *testing.T) {
	pack := load(t, `rule chest = 9 of { item: pick { 1 => "enchanted_golden_apple", 999 => "bone" }, count: d6 }`)
	p := browsertest.Open(t, saved(t, render(t, &page.Page{Lang: "ru"}, pack, "ru")))
	p.Resize(400, 800)
	p.Sees(".answer", "enchanted golden apple ≈")
	p.Holds(`document.querySelector(".answer table").getBoundingClientRect().right <= 400`)
}

func TestABadAddressGivesTheDefaults(t *testing.T) {
	address := alone(t, load(t, "starship"))
	p := browsertest.Open(t, address+"?odds-of=best_card")
	want := fmt.Sprint(figures(t, p))
	p.Go(address + "?odds-of=best_card&cards_offered=9&luck=%3Cimg%3E&luck_mult=1/0&caretaker=5&hunter=-1&hunter-buff1=1&lodestone-2=1" +
		"&within-tries=1e99&__proto__=1&%ff=%&luck_modifier=" + strings.Repeat("9", 5000))
	if got := fmt.Sprint(figures(t, p)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	p.Holds(`document.querySelector(%s).value == "3"`, named("cards_offered"))
	p.Go(address + "?odds-of=constructor")
	p.Sees(".answer", "Next try")
}

func TestASlowRuleLeavesThePageFree(t *testing.T) {
	p := browsertest.Open(t, alone(t, load(t, "stat n = 1\nrule r = sum(n of sum(n of d6))"))+"?n=900")
	p.Sees(".answer", "Working")
	p.Enter(named("n"), "1")
	p.Sees(".answer", "On average 3.5")
	p.Enter(named("n"), "5000")
	p.Sees(".answer", "could not be worked out")
}

func TestMarkupInNamesStaysText(t *testing.T) {
	const markup = `</script><img src=x onerror=alert(1)><!-- \"a\" 'b' {0} $&`
	text := strings.ReplaceAll(`game "M"
## M
@luck
@name "M"
stat luck = 0 in 0..3
@name "M"
stat mode = "M" in ["M", "b"]
@name "M"
event e
@name "M"
source s { on e { luck += 1 } }
table rows
| key | name | color |
| a | "M" | "red;background:url(x)" |
@name "M"
@group "M"
rule r = { row: pick x in rows, text: mode, __proto__: luck }`, "M", markup)
	p := browsertest.Open(t, saved(t, wholePage(t, load(t, text), ""))+"?s=1")
	p.Click(named("roll"))
	shown := strings.ReplaceAll(markup, `\"`, `"`)
	for _, selector := range []string{named("odds-of"), named("mode"), ".field > span", ".buffs", ".answer", ".rolls"} {
		p.Sees(selector, shown)
	}
	if got := p.Eval(`[document.images.length, document.scripts.length, document.querySelector("optgroup").label]`); got != "0,1,"+shown {
		t.Errorf("the images, scripts and first group are %s", got)
	}
}
