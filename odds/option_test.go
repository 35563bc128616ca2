package odds_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

const armoury = `
stat aim = 0
table weapons
  | weapon | sides |
  | knife  | 4     |
  | axe    | 8     |
rule damage(w in weapons) = dice(1, w.sides)
rule volley(ws in list of weapons) = sum([damage(w) for w in ws])
rule hits(dodge = 0 in 0..9) = d10 > dodge`

func armed(t *testing.T) (hero *luck.Actor, axe luck.Value) {
	pack, err := luck.Parse("armoury.luck", armoury)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := luck.Table[luck.Value](pack, "weapons")
	if err != nil {
		t.Fatal(err)
	}
	return pack.NewActor(1), rows[1]
}

func TestWithPassesEveryKindOfValue(t *testing.T) {
	hero, axe := armed(t)
	_, axeOfAnotherPack := armed(t)
	for _, c := range []struct {
		expr string
		x    luck.Value
		mean string
	}{
		{"tries(hits(x))", luck.Int(8), "5"},
		{"x * d3", luck.Ratio(1, 3), "2/3"},
		{"if x then 1 else 0", luck.Bool(true), "1"},
		{`if x == "\"); d6" then 1 else 0`, luck.Text(`"); d6`), "1"},
		{"damage(x)", luck.Text("knife"), "2.5"},
		{"damage(x) + x.sides", axe, "12.5"},
		{"damage(x)", axeOfAnotherPack, "4.5"},
		{"volley(x)", luck.List(axe, luck.Text("knife")), "7"},
		{"volley(x)", luck.List(), "0"},
		{"damage(x.with) - x.armour", luck.Record(map[string]luck.Value{"with": axe, "armour": luck.Int(1)}), "3.5"},
	} {
		result, err := odds.Of(t.Context(), hero, c.expr, odds.With("x", luck.Int(-1)), odds.With("x", c.x))
		if err != nil {
			t.Errorf("%s: %v", c.expr, err)
		} else if result.Mean.String() != c.mean {
			t.Errorf("%s with %v has a mean of %v, want %s", c.expr, c.x, result.Mean, c.mean)
		}
	}
	drops, err := odds.Drops(t.Context(), hero, "n of pick w in weapons", odds.With("n", luck.Int(2)))
	if err != nil || drops[0].Chance.String() != "0.75" {
		t.Errorf("the drops are %v: %v", drops, err)
	}
}

func TestWithIsNeverIgnored(t *testing.T) {
	hero, _ := armed(t)
	var of func(context.Context, *luck.Actor, string, ...odds.Option) (*odds.Result, error) = odds.Of
	for _, c := range []struct {
		expr, name    string
		value         luck.Value
		code, message string
	}{
		{"hits", "dodge", luck.Int(1), "argument", "does not use"},
		{"hits(aim)", "aim", luck.Int(1), "argument", "is a stat of the pack"},
		{"hits(x)", "y", luck.Int(1), "expression", "unknown name x"},
		{"hits(x)", "x", luck.Float(math.NaN()), "expression", "no value"},
		{"sum(x)", "x", luck.List(luck.Int(1), luck.Value{}), "expression", "no value"},
		{"len(x)", "x", luck.List(luck.Int(1), luck.Text("a")), "expression", "one type"},
		{"damage(x)", "x", luck.Text("axx"), "expression", `Did you mean "axe"?`},
		{"x", "x", luck.Text("\xff"), "expression", "not UTF-8"},
		{"1 / (d6 - x)", "x", luck.Int(1), "roll", "zero"},
	} {
		_, err := of(t.Context(), hero, c.expr, odds.With(c.name, c.value))
		if problem, ok := errors.AsType[*luck.Error](err); !ok || problem.Code != c.code || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s with %s: want %s, %q, but got %#v", c.expr, c.name, c.code, c.message, err)
		}
	}
}

func TestSeedAloneChoosesTheSample(t *testing.T) {
	pack, err := luck.Parse("darts.luck", "rule distance = between(1, 10 ^ 9) ^ 2 + between(1, 10 ^ 9) ^ 2")
	if err != nil {
		t.Fatal(err)
	}
	mean := func(actorSeed, seed uint64) float64 {
		result, err := odds.Of(t.Context(), pack.NewActor(actorSeed), "distance", odds.Estimate(), odds.Runs(100), odds.Seed(seed))
		if err != nil {
			t.Fatal(err)
		}
		return result.Mean.Float()
	}
	if first, otherActor, otherSeed := mean(1, 7), mean(2, 7), mean(1, 8); otherActor != first || otherSeed == first {
		t.Errorf("got %v, then %v for another actor and %v for another seed", first, otherActor, otherSeed)
	}
}
