package diff

import (
	"context"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
)

func load(t *testing.T, text string) *ir.Program {
	t.Helper()
	prog, err := check.Parse("test.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func compare(t *testing.T, from, to string) *Report {
	t.Helper()
	r, err := Compare(t.Context(), load(t, from), load(t, to), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// versions splits a text in which each edit is written «old¦new».
func versions(text string) (from, to string) {
	for {
		before, rest, found := strings.Cut(text, "«")
		if from, to = from+before, to+before; !found {
			return from, to
		}
		edit, after, _ := strings.Cut(rest, "»")
		was, is, _ := strings.Cut(edit, "¦")
		from, to, text = from+was, to+is, after
	}
}

func lines(r *Report) string {
	var all []string
	for _, c := range r.Changes {
		all = append(all, strings.TrimSuffix(c.Kind+" "+c.Name+": "+c.Message+" @"+c.At.String(), " @"))
	}
	for _, n := range r.NotCompared {
		all = append(all, "doubt "+n.Name+": "+n.Message)
	}
	for _, n := range r.Notes {
		all = append(all, "note "+n.Name+": "+n.Message)
	}
	return strings.Join(all, "\n")
}

const (
	luck = "@luck\nstat luck = 0 in 0..10 step 1\n"
	ores = "table ores\n| ore | weight | price |\n"
	dig  = "rule dig = pick o in ores by o.weight\n"
	// priced has a price that changes, and that a rule reads to no effect.
	priced = ores + "| clay | 3 | 1 |\n| tin | 1 | «5¦50» |\nrule sells = ores[d2].price > 0\n"
)

func TestRewritesAreNoChange(t *testing.T) {
	for name, text := range map[string]string{
		"a die for a chance":   luck + "rule crit = «chance(5% + luck * 5%)¦d20 <= 1 + luck»",
		"a helper":             luck + "«¦rule base = 5%\n»rule crit = chance(«5%¦base» + luck * 1%)",
		"a hidden helper":      "@hidden\nrule rate = «5¦5%»\nrule crit = chance(rate« * 1%¦»)",
		"weights scaled":       ores + "| clay | «3¦6» | 1 |\n| tin | «1¦2» | 5 |\n" + dig,
		"rows reordered":       ores + "«| clay | 3 | 1 |\n¦»| tin | 1 | 5 |\n«¦| clay | 3 | 1 |\n»" + dig,
		"a row switched off":   ores + "| clay | 3 | 1 |\n«¦| tin | 0 | 5 |\n»" + dig,
		"arms for a table":     "«" + ores + "| clay | 3 | 1 |\n| tin | 1 | 5 |\n" + dig + `¦rule dig = pick { 25% => "tin", else => "clay" }»`,
		"fields reordered":     "rule hit = { «a: d4, b: d6¦b: d6, a: d4» }",
		"a parameter renamed":  "rule hit(«n¦count» in 1..3 step 1) = «dice(n, 6)¦sum(count of d6)»",
		"no range, same text":  "rule heal(amount) = amount * «d4¦(d4)»",
		"too large, same text": "rule hoard = 200 of d1000«¦ # so many»",
		"words and promises":   "«¦## Ouch.\n@name \"Crit\"\n»rule crit = chance(5%)\n«¦expect odds(crit) == 5%»",
		"a guard moved":        "stat n = 0 in 0..3 step 1\nrule share = «if n == 0 then 0 else ¦»1 / n\nrule opens = «¦n > 0 and »chance(share)",
		"the same counter":     "state n = 0 in 0..3 step 1\nrule win { let w = n «==¦>=» 3 or chance(10%); set n = if w then 0 else n + 1; w }",
		"a bool from a bag":    "state n = 0 in 0..1 step 1\nbag token = x in [1, 2, 4]\nrule r { «¦set n = n; »token > 1 }",
		"a record from a bag":  "state n = 0 in 0..1 step 1\nbag token = x in [1, 2, 4]\nrule r { «¦set n = n; »{ a: { let t = token; d3 }, b: true } }",
		"a bag written out":    `bag next = p in «["a", "a", "b"]¦["b", "a", "a"]»`,
		"amounts summed":       luck + "source s ranks 2 { «luck += 2 * rank¦luck += rank; luck += [1, 2][rank]» }",
		"triggers reordered":   luck + "event e\nsource s {\n«on e for 1s { luck += 1 }\n¦»on e for 2min { luck += 2 }\n«¦on e for 1000ms { luck += 1 }\n»}",
		"an amount's helper":   luck + "«¦rule gain(n) = 2 * n\n»source s ranks 2 { luck += «2 * rank¦gain(rank)» }",
		"an amount's table":    luck + "«¦table gains\n| n | gain |\n| 1 | 2 |\n| 2 | 4 |\n»source s ranks 2 { luck += «2 * rank¦gains[rank].gain» }",
		"a limit's helper":     "«¦rule top = 5\n»stat n = «5 in 0..5¦top in 0..top»",
		"a bag's table":        "«¦" + ores + "| clay | 2 | 1 |\n»bag next = o in «[\"clay\"] by 2¦ores by o.weight»",
		"names swapped":        "rule gap(«a, b¦b, a») = «a - b¦b - a»",
		"a helper's order":     "rule gap(«a in [1, 2], b in [1, 2, 3]¦b in [1, 2, 3], a in [1, 2]») = a - b\nrule hit = gap(«d2, d3¦d3, d2»)",
		"a live amount":        luck + "stat hp = 0\nsource s { hp += «2 * luck¦luck + luck» }",
		"live amounts swapped": luck + "stat hp = 0\nstat mp = 0\nsource s { «hp += luck; hp += mp¦hp += mp; hp += luck» }",
		"a live amount split":  luck + "stat hp = 0\nsource s ranks 3 { hp += 8 * rank« +¦; hp +=» 2 * luck }",
		"live factors swapped": luck + "stat hp = 0\nsource s { «hp *= luck; hp *= 2¦hp *= 2 * luck» }",
		"a scenario laid out":  "event e\nscenario day lasting 1h {« ¦\n»every 1s: e }",
		"rows with states":     ores + "«| clay | 3 | 1 |\n¦»| tin | 1 | 5 |\n«¦| clay | 3 | 1 |\n»state seen = false per ores\nrule dig { set seen[\"tin\"] = true; seen[\"clay\"] }",
		"a trigger's roll":     luck + "event e\nsource s { on e if «chance(25%)¦d4 == 1» { luck += 1 } }",
	} {
		from, to := versions(text)
		if got := lines(compare(t, from, to)) + lines(compare(t, to, from)); got != "" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestChanges(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"rule crit = chance(«5%¦6%»)", "changed crit: The chance is 6% (was 5%)."},
		{luck + "stat hp = 0\nsource s { «¦hp += luck» }", "changed s: hp: now has hp += luck. @s = 1"},
		{"event e\nscenario day lasting 1h { every «1s¦2s»: e }", "note day: This scenario was edited. Play both with luck sim to see what that does."},
		{"rule crit = chance(«1/3¦33.333%»)", "changed crit: The chance is 33.333% (was 33.3333%)."},
		{luck + "rule crit = chance(luck * «1%¦2%»)", "changed crit: With luck 10, the chance is 20% (was 10%): multiplied by 2 at every luck from 1 to 10. @luck = 10"},
		{luck + "rule crit = chance(5%« + luck * 1%¦»)", "changed crit: No longer affected by luck. With luck 10, the chance is 5% (was 15%). @luck = 10"},
		{"rule hit = «2d6¦d12»", "changed hit: It averages 6.5 (was 7) and ranges from 1 to 12 (was 2 to 12)."},
		{"rule hit = «d3¦pick { 1 => 1, 2 => 2, 1 => 3 }»", "changed hit: The chance of 1 is 25% (was 33.3%), of 2 is 50% (was 33.3%) and of 3 is 25% (was 33.3%)."},
		{"rule hit = «d3¦2»", "changed hit: It is always 2 (was 1 to 3, on average 2)."},
		{`rule hit = «d2 == 1¦"no"»`, `changed hit: It is "no" (was 50% of the time).`},
		{"rule hit = { «a¦b»: 1 }", "changed hit: It now gives the b (1); it no longer gives the a."},
		{"rule hit { let x = d2; { a: x, b: «x¦3 - x» } }", "changed hit: The chance of { a: 1, b: 2 } is 50% (was 0%), of { a: 2, b: 1 } is 50% (was 0%), " +
			"of { a: 1, b: 1 } is 0% (was 50%) and of { a: 2, b: 2 } is 0% (was 50%)."},
		{`rule loot = [x for x in ["pelt"] if chance(«10%¦20%»)]`,
			`changed loot: The average number of items is 0.2 (was 0.1); it more often gives pelt (10% → 20%).`},
		{"rule gap(«a in 1..2, b in 1..2¦b in 1..2, a in 1..2») = a - b", "changed gap: It takes b and then a (was a and then b)."},
		{"stat n = 0 in 0..9\nsource s { n += 0.75 }\nrule whole = «floor¦ceil»(n)", "changed whole: With n 0.5, it is 1 (was 0). @n = 0.5"},

		// The same change all along a stat.
		{luck + "rule crit = chance((luck« ¦ - 1») * 1%)", "changed crit: With luck 10, the chance is 9% (was 10%): one point lower at every luck from 1 to 10. @luck = 10"},
		{luck + "rule crit = chance(«2.5% + ¦»luck * 1%)",
			"changed crit: With luck 10, the chance is 10% (was 12.5%): 2.5 points lower at every luck from 0 to 10. With luck 0, the chance is 0% (was 2.5%). @luck = 10"},
		{luck + "rule hit = d6 + luck« ¦ + 2»", "changed hit: It ranges from 3 to 8 (was 1 to 6) and averages 5.5 (was 3.5): 2 higher at every luck from 0 to 10."},
		{"@explore 0..20 step 10\nstat n = 0\nrule heal = (10 + n) * «2¦3»", "changed heal: It is 30 (was 20): multiplied by 1.5 at each n tried, from 0 to 20."},
		{luck + "rule crit = chance((luck« ¦ // 2 * 2») * 1%)", "changed crit: With luck 9, the chance is 8% (was 9%). @luck = 9"},
		{luck + "rule crit = chance(if luck == 7 then 7% else (luck« ¦ + 1») * 1%)", "changed crit: With luck 10, the chance is 11% (was 10%). With luck 0, the chance is 1% (was 0%). @luck = 10"},
		{luck + "source s ranks 9 { luck += rank« ¦ + 1» }", "changed s: luck: +1/+2/…/+9 → +2/+3/…/+10 (1 higher at every rank from 1 to 9). @s = 1"},

		// Fields that go together.
		{`rule stun = if chance(«5%¦6%») then { note: "Lucky!", seconds: 8 } else { note: "", seconds: 4 }`,
			"changed stun: The chance of 8 seconds instead of 4 is 6% (was 5%)."},
		{`rule stun = if chance(5%) then { power: 8, note: «""¦"Wow!"» } else { power: 4, note: "" }`,
			`changed stun: When the power is 8, the note is "Wow!" (was empty).`},
		{"rule hit = { lucky_gems: «d4¦d6», crit: chance(«5%¦6%») }",
			"changed hit: The lucky gems average 3.5 (was 2.5) and range from 1 to 6 (was 1 to 4); the chance of crit is 6% (was 5%)."},

		// Where no range says what to try.
		{"stat wave = 1\nrule boss = wave > «300¦400» and chance(50%)", "changed boss: With wave 400, the chance is 0% (was 50%). @wave = 400"},
		{"stat hero = \"Ada\"\nrule perk = hero == \"Bo\"« ¦ and chance(50%)»", `changed perk: With hero "Bo", the chance is 50% (was 100%). @hero = "Bo"`},
		{"rule heal(amount) = amount * «2¦3»", "changed heal: With amount 3, it is 9 (was 6). @amount = 3"},
		{"rule heal(amount) = «2 * amount¦amount + amount»", "doubt heal: The same at the values tried: 6 values of amount from 1 to 10000."},
		{"rule heal(amount = «10¦12») = amount", "changed heal: For amount, default: 10 → 12."},
		{"stat n = 1 in 0..3\nrule share = 1 / «max(n, 1)¦n»", "changed share: With n 0, it now fails: division by zero: 1 is divided by 0. @n = 0"},

		// Past the values that players meet.
		{"stat n = 0\nsource s { n += 10 }\nrule crit = chance(min(n, «80¦30») * 1%)", "changed crit: With n 31, the chance is 30% (was 31%). @n = 31"},
		{"state hard = false\nrule crit = chance(if hard then «1/2¦1/5» else 1/4)", "changed crit: With hard on, the chance is 20% (was 50%). @hard = true"},
		{"stat n = 0 in 0..1\nrule crit = chance(n«¦ * n»)", "changed crit: With n 0.25, the chance is 6.25% (was 25%). @n = 0.25"},
		{"state n = 0\nrule win { let w = n «==¦>=» 3 or chance(10%); set n = if w then 0 else n + 1; w }",
			"doubt win: The same unless the game sets a state that no roll does: with n 4, the chance is 100% (was 10%)."},
		{"state hard = false\nstate n = 0\nrule arm { set n = if hard then 5 else 0; 0 }\nrule win = n == 5« and chance(50%)¦»", "changed win: With n 5, the chance is 100% (was 50%). @n = 5"},
		{"«state a = false\nrule win = a and chance(50%)¦state b = false\nrule win = b»",
			"added b: A new state. Default: false.\nchanged win: With a on, the chance is 0% (was 50%). @a = true\nremoved a: This state is gone."},
		{"rule odd = if d2 == 1 then 1 / 0 else «1¦2»", "doubt odd: Not compared: it fails at every setting tried."},

		// Memory.
		{"state n = 0\nrule win { let w = n >= «9¦7» or chance(10%); set n = if w then 0 else n + 1; w }", "changed win: With n 7, the chance is 100% (was 10%). @n = 7"},
		{"state n = 0\nrule win { let w = n >= 4 or chance(10%); set n = if w then 0 else n + «1¦2»; w }", "changed win: After 2 misses in a row, the chance is 100% (was 10%)."},
		{"state n = 0 in 0..9\nrule kill { set n = n + «1¦2»; true }", "changed kill: After a roll, n is 2 (was 1)."},
		{"«state up = 0\nrule win { let w = up == 3 or d4 == 1; set up = if w then 0 else up + 1; w }¦state left = 3\nrule win { let w = left == 0 or d4 == 1; set left = if w then 3 else left - 1; w }»",
			"note up: It is gone, so saves will lose it. If it was renamed, keep the old name with @was."},
		{"bag deck = c in [1, 2] by «1¦2»\nrule deal = deck", "changed deck: Copies in the bag: 1 → 2 of 1, 1 → 2 of 2. Draws until it refills: 2 → 4.\n" +
			"changed deal: After 1, the chance of 1 instead of 2 is 33.3% (was 0%)."},

		// Data.
		{ores + "| clay | 3 | 1 |\n| tin | «1¦2» | 5 |\n" + dig, "changed ores: weight: 1 → 2 for tin.\nchanged dig: The chance of clay is 60% (was 75%) and of tin is 40% (was 25%)."},
		{ores + "| clay | 3 | «1¦2» |\n" + dig, "changed ores: price: 1 → 2 for clay."},
		{ores + "| «clay¦tin» | 3 | 1 |\n", "changed ores: Adds tin. Drops clay."},
		{"table t\n| k | «price¦cost» |\n| a | 1 |", "changed t: Now lists cost. No longer lists price."},
		{luck + ores + "| clay | «1¦2» | 1 |\nsource s { luck += ores[1].weight }", "changed ores: weight: 1 → 2 for clay.\nchanged s: luck: +1 → +2. @s = 1"},
		{"«¦rule top = 5\nexpect n == 5 given n = top\n»stat n = 0", "added top: A new rule. By default: 5."},
		{"stat n = «0 in 0..5¦1 in 0..6 step 1»\nrule hit = d6 + n", "changed n: Default: 0 → 1. Limits: 0 to 5 → 0 to 6 in steps of 1."},
		{`stat mode = "a" in ["a", «"b"¦"c"»]`, `changed mode: Can now be "c". Can no longer be "b".`},
		{"«rule old = d4¦## A fresh one.\nrule fresh = d6»", "added fresh: A fresh one. By default: 1 to 6, on average 3.5.\nremoved old: This rule is gone."},
		{"«¦@was \"luck\"\n»stat «luck¦fortune» = 0 in 0..5\n«¦@was \"crit\"\n»rule «crit¦smite» = chance(«luck¦fortune» * 1%)",
			"note fortune: Renamed from luck.\nnote smite: Renamed from crit."},
		{"«¦@was \"crit\"\n»rule «crit¦smite» = chance(«5%¦6%»)", "changed smite: The chance is 6% (was 5%).\nnote smite: Renamed from crit."},

		// Cells of rows that the game is handed, which no odds show.
		{priced + dig, "changed ores: price: 5 → 50 for tin."},
		{priced + "rule haul = { finds: [2 of pick o in ores] }", "changed ores: price: 5 → 50 for tin."},
		{priced + "bag vein = o in ores", "changed ores: price: 5 → 50 for tin."},
		{priced + `stat tool = "tin" in ores`, "changed ores: price: 5 → 50 for tin."},
		{priced + `state last = "tin" in ores`, "changed ores: price: 5 → 50 for tin."},
		{ores + "| clay | 3 | «1¦2» |\nrule dig = pick o in ores by o.weight * (if o.price > 0 then 1 else 0)", "changed ores: price: 1 → 2 for clay."},
		{ores + "| clay | 3 | 1 |\ntable deep\n| ore | weight | price |\n| clay | 3 | 9 |\nrule dig = pick o in «ores¦deep»",
			"changed dig: Its rows now come from deep. price: 1 → 9 for clay."},

		// Memory that rules share.
		{"bag deck = x in 1..3\n«bag spare = x in 1..3\n¦»rule p1 = deck\nrule p2 = «spare¦deck»",
			"changed p2: After 1 from p2, for deck, it averages 2.5 (was 2) and ranges from 2 to 3 (was 1 to 3).\nremoved spare: This bag is gone."},
		{"bag deck = x in 1..2\nrule burn «= 0¦{ let card = deck; 0 }»", "changed burn: After 0 from burn and then 1 from deck, for deck, the chance of 1 instead of 2 is 50% (was 0%)."},
		{"state n = 0 in 0..1 step 1\nrule win { set n = 1; true }\nrule rest «{ set n = 0; true }¦= true»", "changed rest: With n 1, after a roll, n is 1 (was 0). @n = 1"},
		{"state a = false\nstate b = false\nrule flip { set a = chance(50%); set b = «a¦not a»; 0 }", "changed flip: For the result, the a left and the b left, " +
			"the chance of [0, false, true] is 50% (was 0%), of [0, true, false] is 50% (was 0%), of [0, false, false] is 0% (was 50%) and of [0, true, true] is 0% (was 50%)."},
		{"stat n = 0 in 0..2 step 1\nbag «a¦b» = x in 1..2\n«¦bag c = x in 1..2 by 2\n»rule deal = «a¦if n == 1 then c else b»",
			"added b: A new bag. By default: 1 to 2, on average 1.5.\nadded c: A new bag. By default: 1 to 2, on average 1.5.\n" +
				"changed deal: After 1 from deal, with n 1, the chance of 1 instead of 2 is 50% (was 0%). @n = 1\nremoved a: This bag is gone."},

		// Calls that a game makes.
		{"rule hit(n« = 1¦» in 1..2 step 1) = n", "changed hit: For n, default: 1 → none."},
		{"rule hit«(n in 1..2 step 1)¦» = d6", "changed hit: It takes no arguments (was n)."},

		// State for each row, ranks, and lists.
		{ores + "| clay | 3 | 1 |\n| tin | 1 | «5¦6» |\nstate left = it.price per ores", "changed ores: price: 5 → 6 for tin.\nchanged left: Default for tin: 5 → 6."},
		{ores + "| clay | 3 | 1 |\nstate n = 0 in 0..2 step 1 per ores\nrule rich = n[\"clay\"] «>¦>=» 1", "changed rich: With n.clay 1, the chance is 100% (was 0%). @n.clay = 1"},
		{"source s ranks 2 { }\nrule hit = «min(rank(s), 1)¦rank(s)»", "changed hit: With rank(s) 2, it is 2 (was 1). @rank(s) = 2"},
		{"state hand = [1] in list of 1..«2¦3»", "changed hand: Limits: a list of 1 to 2 → a list of 1 to 3."},

		// Sources.
		{luck + "stat hp = 1\nsource s { luck += «hp¦2 * hp» }", "changed s: luck: it is 2 (was 1). @s = 1"},
		{luck + "stat hp = 1\nsource s { luck += «1¦hp» }", "changed s: luck: now affected by hp. luck: with hp 1.25, it is 1.25 (was 1). @hp = 1.25, s = 1"},
		{luck + "event e\nsource s { on e «¦cooldown 5s» { luck += 1 } }", "changed s: Buff on e, cooldown: 0s → 5s. @s = 1"},
		{luck + "stat hp = 0\nevent e\nsource s {\nluck += hp\n«on e { hp += 5 }\n¦»on e for luck { hp += 1 }\n«¦on e { hp += 5 }\n»}",
			"changed s: Buff on e, order: it fires before the one of s that gives hp +5, so it no longer sees that hp. @s = 1"},
		{luck + "event e\nsource s {\n«on e { luck += 5 }\n¦»on e if luck > 0 { luck += 1 }\n«¦on e { luck += 5 }\n»}",
			"changed s: Buff on e, order: it fires before the one of s that gives luck +5, so it no longer sees that luck. @s = 1"},
		{luck + "event e\n«¦source a { on e { luck += 5 } }\n»source b { on e for luck { luck += 1 } }\n«source a { on e { luck += 5 } }¦»",
			"changed b: Buff on e, order: it fires after the one of a that gives luck +5, so it now sees that luck. @b = 1"},
		{luck + "source s ranks 3 { luck += [1, 2, «3¦4»][rank] }", "changed s: luck: +1/+2/+3 → +1/+2/+4. @s = 3"},
		{luck + "source s ranks «2¦3» copies «1¦2» { luck *= 1.5 }", "changed s: Top rank: 2 → 3. Bonus: luck ×1.5. Most copies: 1 → 2. @s = 3"},
		{luck + "event e, f\nsource s { on e every «5¦4» for «8s¦6s» «¦until f stacks 2» { luck += 1 } }",
			"changed s: Buff on e, events needed: 5 → 4. Buff on e, duration: 8s → 6s. Buff on e, ended by: no event → f. Buff on e, most stacks: 1 → 2. @s = 1"},
		{luck + "event e\nsource s ranks 2 { on e «¦if rank == 1 or chance(25%)» { luck += 1 } }", "changed s: Buff on e, starting: with rank 2, the chance is 25% (was 100%). @s = 2"},
		{luck + "event e\nsource s { on e for «2¦3» + luck { luck += 1 } }", "changed s: Buff on e, duration: it is 3s (was 2s): 1s higher at every luck from 0 to 10. @s = 1"},
		{luck + "event low_hit\nsource s ranks 2 { «¦on low_hit if d4 <= rank for d3 + luck { luck += 1 }» }",
			"changed s: New buff on low hit, with a chance of 25%/50%: luck +1 for 2s on average (by default; it depends on luck). @s = 1"},
		{luck + "event e\nsource s { «on e¦after 3s without e» for 2s { luck += 1 } }",
			"changed s: New buff after 3s without e: luck +1 for 2s. Loses its buff on e: luck +1 for 2s. @s = 1"},
	} {
		from, to := versions(c.text)
		if got := lines(compare(t, from, to)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestALimitIsNotCalledNoChange(t *testing.T) {
	r := compare(t, "rule hoard = 200 of d1000", "rule hoard = 201 of d1000")
	if !r.Stopped || len(r.Changes) != 0 || !strings.Contains(lines(r), "doubt hoard: Could not be solved") {
		t.Errorf("got %s", lines(r))
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compare(ctx, load(t, "rule a = d4"), load(t, "rule a = d6"), Options{}); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}

func TestPackTextStaysTextInMarkdown(t *testing.T) {
	r := compare(t, "", "## # Big [link](http://a.b) <img src=x>\n## - `code` &amp;\n@name \"**<b>x</b>** | _y_\\n# z\"\nrule a = \"<script>\"")
	var html strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(page.Formats[0].Render(r.Page(true))), &html); err != nil {
		t.Fatal(err)
	}
	// Only h2, ul, li and strong open and close.
	if got := html.String(); strings.Count(got, "<") != 8 || !strings.Contains(got, "[link](http://a.b) &lt;img src=x&gt; - `code` &amp;amp;") {
		t.Errorf("got %s", got)
	}
}

// The work allows only some of the 1,000 settings, but the second shows the change.
func TestAChangeThatIsFoundNeedsNoFullScan(t *testing.T) {
	from, to := versions("stat luck = 0 in 0..999\nrule r = pick { 1 => 1, 1 + «¦2 * »luck => 0 }")
	r, err := Compare(t.Context(), load(t, from), load(t, to), Options{Limits: solve.Limits{Work: 20_000}})
	if err != nil {
		t.Fatal(err)
	}
	if got := lines(r); len(r.NotCompared) > 0 || !strings.Contains(got, "changed r: ") {
		t.Errorf("got %s", got)
	}
}
