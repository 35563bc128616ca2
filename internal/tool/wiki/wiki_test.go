package wiki_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/wiki"
	"github.com/luck-engine/luck/packs"
)

// reads checks that a page has these lines, in this order. A line that starts
// with ! must be nowhere in it, even as part of one. In a line, … stands for anything.
func reads(t *testing.T, p *page.Page, want string) {
	t.Helper()
	text := strings.ReplaceAll(strings.Join(linesOf(p, " | "), "\n"), "\u00a0", " ")
	text = regexp.MustCompile(`\d+ values`).ReplaceAllString(text, "N values")
	var rest []string
	for line := range strings.Lines(text) {
		rest = append(rest, strings.TrimSpace(line))
	}
	for line := range strings.Lines(strings.TrimSpace(want)) {
		line = strings.TrimSpace(line)
		if banned, isBan := strings.CutPrefix(line, "!"); isBan {
			if strings.Contains(text, banned) {
				t.Fatalf("the page has %q:\n%s", banned, text)
			}
		} else if at := slices.IndexFunc(rest, regexp.MustCompile("^"+strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")+"$").MatchString); at < 0 {
			t.Fatalf("the page lacks, in its place, the line\n%s\nIt reads:\n%s", line, text)
		} else {
			rest = rest[at+1:]
		}
	}
}

func TestRussianPageHasNoEnglish(t *testing.T) {
	text := wordsOf(write(t, builtIn(t, "remixed-dungeon"), wiki.Options{Lang: "ru-RU", Folds: true}))
	text = regexp.MustCompile(`https\S+|Remixed Dungeon|luck wiki|max\(|#00FF00|Luck\.java`).ReplaceAllString(text, "")
	if english := regexp.MustCompile(`[a-zA-Z]{2,}`).FindAllString(text, -1); english != nil {
		t.Errorf("left in English: %q", english)
	}
}

func TestWhatAPageSays(t *testing.T) {
	const luck = "@luck\nstat luck = 0 in 0..4 step 1\n"
	for name, c := range map[string]struct{ pack, want string }{
		"a straight line has one gain": {luck + "rule crit = chance(5% + luck * 2%)", `
			Crit — The chance is 5% + 2% a point of Luck, up to 13%.
			Luck | 0 | 1 | 2 | 3 | 4 | One more point
			Chance | 5% | 7% | 9% | 11% | 13% | +2%`},
		"a curve has a gain at each value but the last": {luck + "rule hit = any((1 + luck) of chance(50%))", `
			Chance | 50% | 75% | 87.5% | 93.75% | 96.9%
			One more point | +25% | +12.5% | +6.25% | +3.13% |`},
		"a cap is found": {"@luck\nstat luck = 0 in 0..100\nrule crit = chance(min(luck, 37) * 1%)", `
			Going from 37 to 100 buys nothing more.`},
		"luck that works only with a perk is shown with it": {luck + "stat perk = false\nrule crit = perk and chance(luck * 1%)", `
			With Perk on:
			Chance | 0% | 1% (1 in 100) | 2% (1 in 50) | 3% (1 in 33.3) | 4% (1 in 25) | +1%`},
		"luck that works at one value is shown there": {"@luck\nstat luck = 0 in 0..900\nrule joke = luck == 777", `
			Luck | 0 | 777 | 900`},
		"luck that cancels out is tried everywhere": {luck + "rule side = pick { 1 + luck => 1, 1 + luck => 2 }", `
			Luck changes none of the rules on this page.
			These read luck, but it never changes their odds, at any setting: Side.`},
		"nothing is claimed of the fractions that were not tried": {luck + "stat bonus = 0 in 0..9\nrule crit = chance(luck * bonus - bonus * luck)", `
			It reads Luck. No change was seen at the values tried (Luck: N values from 0 to 4; Bonus: N values from 0 to 9).
			!What luck does not affect`},
		"luck that works past its sources is shown there": {"@luck\nstat luck = 0\nsource ring { luck += 10 }\nrule crit = chance(if luck >= 50 then 50% else 5%)", `
			Luck | 0 | 10 | 50
			Chance | 5% | 5% | 50%`},
		"luck that works in a state that the game sets is shown there": {luck + "state hard = false\nrule crit = hard and chance(luck * 1%)", `
			With Hard on:`},
		"a jackpot past a cap is shown": {"@luck\nstat luck = 0 in 0..1000\nrule win = chance(min(luck, 100) * 0.1% + if luck == 777 then 50% else 0)", `
			Luck | 0 | 5 | 10 | 20 | 50 | 100 | 777 | 1000
			Chance | 0% | 0.5% (1 in 200) | 1% | 2% | 5% | 10% | 60% | 10%
			!buys nothing more`},
		"a jackpot on a line leaves it no one slope": {"@luck\nstat luck = 0 in 0..1000\nrule win = luck + if luck == 777 then 50 else 0", `
			!1000 | One more point`},
		"a cap that no argument covers is only reported": {"@luck\nstat luck = 0 in 0..4\nrule win = luck * luck - max(luck, 2) * max(luck, 2)", `
			From 2 up, no more was gained at the values tried (Luck: N values from 2 to 4).
			!buys nothing more`},
		"a rule that cannot be tried says why": {luck + "rule gold(base) = base * luck", `
			It reads Luck. There is no table, as base can be any number.`},
		"a row for an argument names it": {luck + "rule wait(level in 1..2 step 1) = level + luck", `
			level 2 | 2 | 3 | 4 | 5 | 6`},
		"without luck, a record shows all its fields": {"stat soil = 1 in 1..2\nrule crop = { coins: d3 * 2, giant: chance(soil * 1%) }", `
			Coins: average | 4 | 4
			Giant: chance | 1% (1 in 100) | 2% (1 in 50)`},
		"luck that is on or off": {"@luck\nstat blessed = false\nrule crit = chance(if blessed then 2% else 1%)", `
			Blessed: It is off at first.`},
		"luck that feeds a counter reaches its readers": {luck + `state pity = 0 in 0..9 step 1
			state pulls = 0 in 0..3 step 1
			rule pull { set pulls = pulls + 1; let won = chance(luck / 8); if won then 0 else { set pity = pity + 1; 1 } }
			rule meter = pity * 10
			rule tired = pulls > 2`, `
			Luck can reach it through Pity.
			This is proved: luck cannot change Tired.`},
		"luck that lengthens a buff reaches what it changes": {luck + `stat haste = 0
			event cast
			source spell { on cast for 5s + luck { haste += 1 } }
			rule speed = 10 + haste`, `
			Spell: how long its buff lasts | Adds 1 s a point of Luck. The total is 9 s at most.
			Luck can reach it through Haste.
			Spell | Cast. | Haste +1 | 5 s + Luck
			Value | 5 s | 6 s | 7 s | 8 s | 9 s | +1 s
			!What luck does not affect`},
		"a rule that is handed luck is not called unaffected": {luck + "rule roll(p = 0) = chance(p)\nrule crit = roll(luck / 9)", `
			Formulas and tables
			Roll (p) = a roll with a chance of p
			!What luck does not affect`},
		"a stat that works without luck is no mere multiplier": {luck + "stat bonus = 0 in 0..1\nrule crit = chance((1 + luck) * bonus / 9)", `
			!does nothing without`},
		"hidden rules are written out, and rolled once": {luck + `@hidden
			rule twice(x) = x + x
			@hidden
			@assumed "A guess."
			rule secret = 3
			rule hit = twice(d6) + secret * luck`, `
			Hit = (let x = d6; then x + x) + 3 × Luck
			What is assumed
			†1 A guess.
			!Twice
			!Secret`},
		"sources multiply, stack and stop at a cap": {`@luck
			stat luck = 0 in 0..50
			event kill
			source ring ranks 2 copies 3 { luck *= [1.5, 2][rank] }
			source rage { on kill for 4s stacks 3 { luck += 5 } }
			rule crit = chance(luck * 1%)`, `
			Luck: It can be from 0 to 50.
			Ring | 2 | Luck ×1.5/×2 | You can hold up to 3, and each one counts.
			Rage | Kill. | Luck +5. Stacks up to 3. | 4 s
			Each stack has its own timer, and at the limit a new one replaces the oldest.
			All bonuses add up. A bonus marked × multiplies the total, whatever the order in which you gain them.`},
		"a live amount is written out, and a cooldown given": {`@luck
			stat luck = 0
			stat hp = 10
			event kill
			source rage ranks 2 { luck += rank * hp; on kill cooldown 5s for 1s { luck += 1 } }
			rule crit = chance(luck * 1%)`, `
			Rage | 2 | Luck +(rank × Hp)
			Rage | Kill. Cooldown: 5 s. | Luck +1 | 1 s
			!at its best`},
		"a fractional reach still gives round values": {`@luck
			stat luck = 0
			source ring { luck += 101; luck *= 1.1 }
			rule crit = chance(luck / 1000)`, `
			Luck | 0 | 5 | 10 | 20 | 50 | 100 | 111 | One more point`},
		// A hit comes every 1.5 tries on average.
		"a pack without luck has odds, and the long run": {`state missed = false
			rule hit { let won = missed or chance(50%); set missed = not won; won }`, `
			Rules and odds
			Waiting for | Average | 50% of players | 90% of players | 99% of players | At worst
			Success | 1.5 | 1 | 2 | 2 | 2
			Missed | no | yes
			Chance | 50% | 100%
			Over many rolls, the chance comes to 66.7%.`},
		"a result is given for each weapon": {luck + `table arms
			| arm | edge |
			| axe | 1%   |
			| bow | 3%   |
			stat weapon = "axe" in arms
			rule crit = chance(luck * weapon.edge)`, `
			Chance, for each choice of Weapon:
			axe | 0% | 1% | 2% | 3% | 4%
			bow | 0% | 3% | 6% | 9% | 12%`},
		"effects that share a roll are one table": {luck + `rule proc = chance(luck * 1%)
			rule stun(time = 2s) = if proc then 2 * time else time
			rule gold(base = 10) = base + if proc then 5 else 0
			rule blow = d6
			rule hit = if proc then 3 * blow else blow`, `
			Proc — The chance is 1% a point of Luck, up to 4%. It decides Stun, Gold and Hit.
			Effect | What luck does | Chance
			Proc
			Stun | Doubles the time. | Proc
			Gold | Adds 5. | Proc
			Hit | Triples Blow. | Proc`},
		"a stat that feeds a buff is not said to count only for a rule": {luck + `@luck
			stat gear = 0 in 0..2 step 1
			stat haste = 0
			event cast
			source spell { on cast for stun + gear { haste += 1 } }
			rule stun = 1 + luck
			rule crit = chance(gear / 4)`, `
			Spell: how long its buff lasts | Adds 1 s a point of Luck; adds 1 s a point of Gear. …
			!counts only for`},
		"two rolls of a die are not one roll doubled": {luck + "rule hit = if chance(luck / 8) then d6 + d6 else d6", `
			!Doubles`},
		"a headline comes first, and brings its group": {luck + `@group "Mining"
			rule ore = 1 + luck
			@group "Combat"
			rule dodge = 2 + luck
			@group "Combat"
			@headline
			rule crit = chance(luck / 8)`, `
			Crit — The chance is 12.5% a point of Luck, up to 50%.
			Combat
			Crit
			Dodge | Adds 1 a point of Luck. The total is 6 at most.
			Mining
			Ore | Adds 1 a point of Luck. The total is 5 at most.`},
		"many ranks that are not even have a table": {"@luck\nstat luck = 0\nsource ring ranks 9 { luck += rank * rank }\nrule crit = chance(luck / 100)", `
			Ring | 9 | Luck +1 … +81
			Rank | Luck
			7 | +49`},
		"formulas keep their brackets": {luck + "rule x = (1 + luck) * -(2 - luck) ^ 2 - (luck - 1) / (2 * (1 + luck))", `
			X = (1 + Luck) × −((2 − Luck) ^ 2) − (Luck − 1) / (2 × (1 + Luck))`},
	} {
		t.Run(name, func(t *testing.T) { reads(t, write(t, parse(t, c.pack), folded), c.want) })
	}
}

// Of 50 rows weighing 1 to 50, the ten lightest have 55 of 1,275.
func TestLongTableKeepsItsLikeliestRows(t *testing.T) {
	text := "rule drop = pick r in items by r.w\ntable items\n| item | w |\n"
	for w := 1; w <= 50; w++ {
		text += fmt.Sprintf("| n%d | %d |\n", w, w)
	}
	reads(t, write(t, parse(t, text), wiki.Options{Only: "drop"}), "n50 | 3.9% (1 in 25.5)\nAnything else | 4.3% (1 in 23.2)\n!n10 |")
}

func TestWhatCannotBeSolvedIsMarked(t *testing.T) {
	pack := parse(t, "@luck\nstat luck = 0 in 0..2\nrule split = 6 / luck\nrule pool = sort(9 of dice(1, 20 + luck))")
	p, warnings, err := wiki.Write(t.Context(), pack, wiki.Options{Limits: solve.Limits{Cases: 100}})
	if err != nil || len(warnings) != 2 || !strings.Contains(warnings[0].Message, "by zero") {
		t.Fatal(err, warnings)
	}
	reads(t, p, `
		Value | – | 6 | 3
		A dash marks what could not be worked out.
		It reads Luck, but its odds could not be worked out.
		!No change was seen
		!test.luck`)
}

func TestWriteStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := wiki.Write(ctx, builtIn(t, "remixed-dungeon"), folded); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBuiltInPagesAreWholeAndRepeatable(t *testing.T) {
	for _, name := range packs.Names() {
		first, again := write(t, builtIn(t, name), folded), write(t, builtIn(t, name), folded)
		reads(t, first, "!perhaps\n!could not be")
		if html := page.Formats[1]; html.Render(first) != html.Render(again) {
			t.Errorf("%s has two different pages", name)
		}
	}
}

// Generated packs use every form of the language. Each rule must get a place, in every format.
func TestGeneratedPacks(t *testing.T) {
	firstStat := regexp.MustCompile(`(?m)^stat `)
	for seed := range uint64(60) {
		text := packgen.Pack(seed)
		if seed%3 == 1 {
			text = packgen.PackWithSources(seed)
		} else if seed%3 == 2 {
			text = packgen.PackWith(seed, packgen.AllForms)
		}
		if seed%4 > 0 {
			text = firstStat.ReplaceAllString(text, "@luck\nstat ")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			pack := parse(t, text)
			p, _, err := wiki.Write(t.Context(), pack, wiki.Options{Folds: true, Lang: []string{"en", "ru"}[seed%2], Limits: solve.Limits{Work: 2e6}})
			if err != nil {
				t.Fatal(err)
			}
			for _, format := range page.Formats {
				rendered := strings.ToLower(format.Render(p))
				for _, rule := range pack.Program().Rules {
					if !strings.Contains(rendered, strings.ReplaceAll(rule.Name, "_", " ")) {
						t.Errorf("the %s page lacks %s of\n%s", format.Name, rule.Name, text)
					}
				}
			}
		})
	}
}

func BenchmarkPage(b *testing.B) {
	for _, name := range packs.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				page.Formats[1].Render(write(b, builtIn(b, name), folded))
			}
		})
	}
}

func TestStatesForRowsAndLiveAmountsAreToldOnce(t *testing.T) {
	reads(t, write(t, parse(t, `
@luck
stat luck = 0 in 0..10
table cards
  | card | copies |
  | whip | 2      |
  | axe  | 1      |
state deck = it.copies in 0..9 per cards
source shoe ranks 2 { luck += rank }
source clover ranks 5 { luck += 8 * rank + rank(shoe) }
rule hit = chance((luck + sum(deck)) / 20)`), folded), `
		With default settings:
		Clover | 5 | Luck +(8 × rank + the rank of Shoe)
		Deck | (2, 1) for each card in Cards | from 0 to 9
		!Deck.whip`)
}

func TestChartsAreOnlyOfWhatBends(t *testing.T) {
	for rule, want := range map[string]bool{"chance(luck / 20)": false, "chance(luck / (luck + 2))": true, "chance(if luck > 3 then 1/2 else 0)": false} {
		p := write(t, parse(t, "@luck\nstat luck = 0 in 0..20 step 1\nrule crit = "+rule), folded)
		if got := strings.Contains(page.Formats[1].Render(p), "<svg"); got != want {
			t.Errorf("%s has a chart: %v", rule, got)
		}
	}
}

func TestAnnotationsThatCannotBeUsedAreReported(t *testing.T) {
	pack := parse(t, `@image "javascript:alert(1)"
@see "javascript:alert(1)//[x]"
rule drop = pick r in items by r.w
@hidden_columns ["w", "wieght"]
table items
| item | w | price |
| axe  | 1 | 7     |`)
	p, warnings, err := wiki.Write(t.Context(), pack, folded)
	if got := fmt.Sprint(warnings); err != nil || len(warnings) != 3 || !strings.Contains(got, `"wieght" of @hidden_columns`) {
		t.Fatal(err, got)
	}
	reads(t, p, "Item | Price\naxe | 7")
	if html := page.Formats[1].Render(p); strings.Contains(html, "<img") || strings.Contains(html, `href="java`) {
		t.Error(html)
	}
}
