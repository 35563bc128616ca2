package solve

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/stack"
)

func dropLine(item ir.Value, d stack.Drop) string {
	most := d.Max.Exact()
	if d.Endless {
		most = "any"
	}
	return fmt.Sprintf("%s %s %s..%s %s", item.Plain(), d.Chance.Exact(), d.Min.Exact(), most, d.Mean.Exact())
}

func dropLines(drops []stack.Drop) (lines []string) {
	for _, d := range drops {
		lines = append(lines, dropLine(d.Item, d))
	}
	slices.Sort(lines)
	return lines
}

// bruteDrops makes every series of choices in eval, and counts the items of each whole result.
func bruteDrops(q *ir.Query, fields *stack.Fields, start *eval.Env, paths int) (lines []string, fails, complete bool) {
	env, chooser := start.Clone(), new(odometer)
	m, drops := eval.Machine{Env: &env, Chooser: chooser}, map[string]stack.Drop{}
	for more := true; more; more = chooser.advance() {
		chooser.at, chooser.p = 0, num.One
		v, err := m.Run(q)
		paths--
		if paths < 0 || diag.IsLimit(err) {
			return nil, false, false
		}
		totals := map[string]num.Num{}
		if err != nil || fields.Each(v, func(item ir.Value, n num.Num) { totals[item.Plain()] = totals[item.Plain()].Add(n) }) != nil {
			return nil, true, true
		}
		for item, total := range totals {
			d, seen := drops[item]
			if !seen {
				d.Min = total
			}
			drops[item] = stack.Drop{Chance: d.Chance.Add(chooser.p), Mean: d.Mean.Add(chooser.p.Mul(total)), Min: num.Min(d.Min, total), Max: num.Max(d.Max, total)}
		}
		m.Undo()
	}
	for item, d := range drops {
		lines = append(lines, dropLine(ir.OfText(item), d))
	}
	slices.Sort(lines)
	return lines, false, true
}

// compareDrops reports whether a query has a drop table with something left to chance, and brute force could check it.
func compareDrops(t *testing.T, program *ir.Program, q *ir.Query, names stack.Names) bool {
	t.Helper()
	fields, err := stack.Of(q.Body, names)
	if err != nil {
		return false
	}
	env := eval.NewEnv(program)
	want, fails, complete := bruteDrops(q, fields, &env, 500)
	if !complete {
		return false
	}
	drops, err := New(program, Limits{}).Drops(t.Context(), q, fields, &env)
	if diag.IsLimit(err) {
		_, wholeErr := New(program, Limits{}).Dist(t.Context(), q, &env)
		if diag.IsLimit(wholeErr) {
			return false
		}
	}
	if got := dropLines(drops); fails != (err != nil) || !slices.Equal(got, want) {
		t.Fatalf("%s gives %q, %v; want %q, failing %v\n%s", q.Body.Span.Text(), got, err, want, fails, program.Files[0].Text)
	}
	return !fails && q.Body.Random
}

func TestDropsOfRandomPacksEqualBruteForce(t *testing.T) {
	compared := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		program, err := check.Parse("random.luck", packgen.PackWith(seed, packgen.Forms(seed)&(packgen.AllForms&^packgen.Retries)), check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range program.Rules {
			q := mention(t, program, rule)
			if compareDrops(t, program, q, stack.Names{Count: "gold"}) || compareDrops(t, program, q, stack.Names{}) {
				compared++
			}
		}
	}
	if compared < int(*seeds)/8 {
		t.Errorf("only %d rules were worth comparing", compared)
	}
}

const chestPack = `table loot
  | name | weight | kind | most |
  | orb  | 3      | gem  | 1    |
  | ruby | 1      | gem  | 2    |
  | rod  | 2      | tool | 1    |
  | cup  | 0.5    | junk | 2    |
  | air  | 0      | junk | 1    |
state dry = 0 in 0..2 step 1
state opened = 0
state passes = 0 in 0..3 step 1
bag deck = x in loot by x.most
bag coin = x in ["orb", "cup"]
rule stack(x in loot) = { item: x.kind, count: between(0, x.most) }
rule pity { let won = dry == 2 or chance(1/3); set dry = if won then 0 else dry + 1; won }
rule counted { set opened = opened + 1; { item: "key", count: 1 } }
rule dealt(most = 1) = { item: coin, count: between(0, most) }
rule more = passes < 3 and chance(1/2)
`

// chestForms make a list of stacks (L), or one (S).
var chestForms = map[byte][]string{
	'S': {
		`{ item: "gem", count: d2 }`, `{ item: pick { 1 => "gem", 2 => "key" }, count: d2 - 1 }`, `{ item: "tool", count: 2.5 }`,
		`stack(pick x in loot by x.weight)`, `stack(deck)`, `{ item: coin, count: 1 }`, `counted`, `{ item: "key", count: if pity then 3 else 0 }`,
		`{ count: dry, item: if pity then "gem" else "key" }`,
	},
	'L': {
		`[$S]`, `[$S, $S]`, `($L + $L)`, `(2 of $S)`, `((d3 - 1) of $S)`, `flatten(d2 of $L)`, `flatten([$L, $L])`,
		`pick { 1 => $L, 2 => $L, 1 => [] }`, `(if pity then $L else $L)`, `(if chance(1/4) then $L else [])`,
		`[stack(x) for x in (pick x in loot by x.weight take d3)]`, `[stack(x) for x in (pick x in loot take 2)]`,
		`[{ item: x.kind, count: x.most } for x in (pick x in loot by x.weight take 3)]`,
		`[{ item: x.name, count: 1 } for x in (pick x in loot by x.weight take 2 distinct x.kind)]`,
		`[{ item: x.kind, count: x.most } for x in (d4 of deck)]`, `(3 of { item: coin, count: d2 - 1 })`, `(3 of stack(deck))`, `(3 of dealt(d2))`,
		`[{ item: $v.item, count: $v.count * d2 } for $v in $L]`, `[$v for $v in $L if $v.count > 1 or chance(1/2)]`,
		`[$v for $v in $L if pity]`, `flatten([[$v, $S] for $v in $L])`, `[$v for $v in flatten(2 of $L) if $v.item != "key"]`,
		`({ let $v = $L; $v + $L })`, `({ let $v = $S; [$v, $v] })`, `({ let $v = $L; $v + $v })`, `first(1, $L)`,
		`({ let $v = $L; if any([s.item == "gem" for s in $v]) then $v else $v + [$S] })`,
		`({ let $v = $L; let more$v = $L; if count([s.count > 1 for s in $v]) > len(more$v) then $v else flatten([more$v, $v]) })`,
		`({ let n$v = d2; let $v = n$v of $S; set dry = n$v; pick { sum([s.count for s in $v]) + 1 => $v, n$v => $L } })`,
		`({ let $v = $L; set dry = min(2, len($v)); $v })`, `({ let $v = $L; if len($v) > 1 then [$S] else $v })`,
		`({ set passes = passes + 1; $S } until not more)`, `({ set passes = passes + 1; $S } while more)`,
		`flatten({ set passes = passes + 1; $L } until not more)`, `({ set passes = passes + 1; $S } until it.count > 1 or not more)`,
	},
}

func randomChest(random *rand.Rand, kind byte, depth int) string {
	forms := chestForms[kind]
	form := forms[random.IntN(len(forms))]
	for depth == 0 && strings.Contains(form, "$L") {
		form = forms[random.IntN(len(forms))]
	}
	parts := strings.Split(strings.ReplaceAll(form, "$v", fmt.Sprint("v", random.Uint32())), "$")
	for i := 1; i < len(parts); i++ {
		parts[i] = randomChest(random, parts[i][0], depth-1) + parts[i][1:]
	}
	return strings.Join(parts, "")
}

func parseChest(t testing.TB, pack, chest string) (*ir.Program, *ir.Query, *stack.Fields, *eval.Env) {
	t.Helper()
	program, err := check.Parse("chest.luck", pack+"\nrule chest = "+chest+"\n", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(program, "chest", nil)
	if err != nil {
		t.Fatal(err)
	}
	fields, err := stack.Of(q.Body, stack.Names{})
	if err != nil {
		t.Fatal(err)
	}
	env := eval.NewEnv(program)
	return program, q, fields, &env
}

func TestDropsOfRandomChestsEqualBruteForce(t *testing.T) {
	compared := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		program, q, _, _ := parseChest(t, chestPack, randomChest(rand.New(rand.NewPCG(seed, 0)), 'L', int(seed%3)))
		if compareDrops(t, program, q, stack.Names{}) {
			compared++
		}
	}
	if compared < int(*seeds)/2 {
		t.Errorf("only %d chests were worth comparing", compared)
	}
}

func TestDropWaitsAreThoseOfTries(t *testing.T) {
	const largeBag = `bag cards = x in ["gem", "key", "a", "b", "c"] by (if x == "gem" then 2 else 3)
rule card(most = 1) = { item: if cards in ["a", "b"] then "tool" else "junk", count: between(0, most) }
`
	compared := 0
	chests := []string{
		`[{ item: x, count: d2 - 1 } for x in 2 of cards]`, `[{ item: cards, count: 1 }]`, `d2 of card(d2)`,
		`if chance(1/3) then [card] else []`, `[{ item: if pity then cards else "key", count: 1 }]`,
	}
	for seed := range *seeds / 8 {
		chests = append(chests, randomChest(rand.New(rand.NewPCG(*firstSeed+seed, 1)), 'L', int(seed%2)))
	}
	for _, chest := range chests {
		program, q, fields, env := parseChest(t, chestPack+largeBag, chest)
		env.Bags[2].Take(program.Bags[2], 0)
		s := New(program, Limits{Work: DefaultWork / 20})
		drops, err := s.Drops(t.Context(), q, fields, env)
		if diag.IsLimit(err) {
			continue
		}
		waits, err := s.DropWaits(t.Context(), q, fields, env, drops)
		if !diag.IsLimit(err) && (err != nil || len(waits) < len(drops)) {
			t.Fatalf("%s has %d waits for %d items: %v", chest, len(waits), len(drops), err)
		}
		for _, w := range waits {
			tries, err := check.Query(program, fmt.Sprintf("tries(any([s.item == %s and s.count > 0 for s in chest]))", w.Item.Key()), nil)
			if err != nil {
				t.Fatal(err)
			}
			if answer, err := s.Answer(t.Context(), tries, env); err == nil {
				compared++
				if want := answer.Summary.Quantiles[:2]; fmt.Sprint(w.Within[:]) != fmt.Sprint(want) {
					t.Errorf("%s gives %s within %v, want %v", chest, w.Item, w.Within, want)
				}
			}
		}
	}
	if compared < len(chests) {
		t.Errorf("only %d waits were compared", compared)
	}
}

func TestDropsThatBruteForceCannotReach(t *testing.T) {
	tiny := num.FromInt(new(big.Int).Lsh(big.NewInt(1), 1000)).Inv()
	for _, c := range []struct {
		chest string
		want  []string
	}{
		// There are 2 passes on average. No gem is Σ (1/2 × 2/3)ⁿ = 1/2, and no key Σ (1/6)ⁿ = 1/5.
		{`pick { 1 => "gem", 2 => "key" } until chance(1/2)`, []string{"gem 1/2 1..any 2/3", "key 4/5 1..any 4/3"}},
		// It ends with its one gem, after 2 keys on average.
		{`pick { 1 => "gem", 2 => "key" } until it == "gem"`, []string{"gem 1 1..1 1", "key 2/3 1..any 2"}},
		{`{ item: "gem", count: d3 + 1 } while chance(1/4)`, []string{"gem 1/4 2..any 1"}},
		// Neither the count of chests nor the other field is followed.
		{`500 of ({ set opened = opened + d6; { item: "gem", count: d1000, serial: opened, price: d100000000 } })`, []string{"gem 1 500..500000 250250"}},
		// All 1,000 pulls miss, and earn the guarantee, once in 2¹⁰⁰⁰ times.
		{`{ let xs = 1000 of pick { 1 => "ace", 1 => "pip" }; if "ace" in xs then ["ace"] else xs + ["ace"] }`,
			[]string{"ace 1 1..1 1", "pip " + tiny.Exact() + " 1000..1000 " + tiny.Mul(num.Int(1000)).Exact()}},
		{`20 of hand(d2)`, []string{"ace 1/50 1..2 3/100", "pip 1 19..40 2997/100"}},
		// Any one card of 1,000 is in 3 hands of 5.
		{`[{ item: if x == 7 then "ace" else "pip", count: 1 } for x in (pick x in 1..1000 take 600)]`, []string{"ace 3/5 1..1 3/5", "pip 1 599..600 2997/5"}},
	} {
		const hand = "bag big = x in 1..1000\nrule hand(n = 1) = { item: if big == 7 then \"ace\" else \"pip\", count: n }"
		program, q, fields, env := parseChest(t, chestPack+hand, c.chest)
		drops, err := New(program, Limits{Work: DefaultWork / 10}).Drops(t.Context(), q, fields, env)
		if got := dropLines(drops); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s gives %q, %v; want %q", c.chest, got, err, c.want)
		}
	}
}

// longTable has so many rows, with 50 different weights.
func longTable(rows int) string {
	var pack strings.Builder
	pack.WriteString("table loot\n  | name | weight |\n")
	for i := range rows {
		fmt.Fprintf(&pack, "  | item%d | %d |\n", i, 1+i%50)
	}
	return pack.String()
}

func TestWorkOnDropsGrowsInProportionToTheItems(t *testing.T) {
	for _, chest := range []string{
		`between(8, 12) of ({ let x = pick x in loot by x.weight; { item: x, count: between(1, x.weight) } })`,
		`[x for x in loot if chance(x.weight / 100)]`,
		`pick x in loot by x.weight take 3`,
	} {
		work := func(rows int) int64 {
			program, q, fields, env := parseChest(t, longTable(rows), chest)
			s := New(program, Limits{})
			if drops, err := s.Drops(t.Context(), q, fields, env); err != nil || len(drops) != rows {
				t.Fatalf("%s gives %d of %d items: %v", chest, len(drops), rows, err)
			}
			return s.Spent()
		}
		if few, many := work(200), work(2000); many > 20*few {
			t.Errorf("%s takes %d units for 200 items, but %d for 2,000", chest, few, many)
		}
	}
}
