package luck_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

func describeInput(in luck.Input) string {
	kinds := map[luck.Kind]string{luck.KindNumber: "number", luck.KindBool: "bool", luck.KindText: "text", luck.KindRow: "row", luck.KindList: "list", luck.KindRecord: "record"}
	text := in.Name + " " + kinds[in.Kind] + " " + in.Table
	for i, v := range []luck.Value{in.Default, in.Min, in.Max, in.Step} {
		if v.Kind() != luck.KindNone {
			text += fmt.Sprint(" ", []string{"=", "from", "to", "by"}[i], " ", v)
		}
	}
	if in.Choices != nil {
		text += fmt.Sprint(" in ", in.Choices)
	}
	for _, part := range in.Parts {
		text += " (" + describeInput(part) + ")"
	}
	return strings.Join(strings.Fields(text), " ")
}

func TestInputs(t *testing.T) {
	pack := parse(t, `game "plain"
table cards
  | card | start |
  | whip | 1     |
  | axe  | 0     |
stat plain = 2
stat rate = 5% in 0..50% step 1%
stat mode = "easy" in ["easy", "hard"]
stat weapon = "axe" in cards
state hard = false
state hand = [1] in list of 1..6
state best = { turn: 0, by: "" }
state owned = it.start in 0..5 per cards
rule hit(target in 1..20, card = "whip" in cards) = d20 > target + card.start`)
	for name, want := range map[string]string{
		"plain":  "plain number = 2",
		"rate":   "rate number = 0.05 from 0 to 0.5 by 0.01",
		"mode":   "mode text = easy in [easy hard]",
		"weapon": "weapon row cards = axe in [whip axe]",
		"hard":   "hard bool = false",
		"hand":   "hand list = [1] (number from 1 to 6)",
		"best":   `best record = { turn: 0, by: "" } (turn number) (by text)`,
		"owned":  "owned list = [1, 0] (number from 0 to 5)",
	} {
		if in := *must(pack.Info(name)).Input; describeInput(in) != want {
			t.Errorf("got %s, want %s", describeInput(in), want)
		}
	}
	hit := must(pack.Info("hit"))
	if params := hit.Params; len(params) != 2 || describeInput(params[0]) != "target number from 1 to 20" ||
		describeInput(params[1]) != "card row cards = whip in [whip axe]" {
		t.Errorf("hit takes %v", params)
	}
	if game := pack.Game(); hit.Input != nil || game.Input != nil || game.Params != nil {
		t.Errorf("got %+v and %+v", hit, game)
	}
}

func TestErrorCodes(t *testing.T) {
	pack := parse(t, mine+"\nrule broken(n = 0 in 0..1) = 1 / n\nrule half = 1 / 2\nrule deep(n) = deep(n + 1) + 1")
	hero := pack.NewActor(1)
	failure := func(_ any, err error) error { return err }
	_, _, damaged := pack.Restore([]byte("not a save"))
	for code, errs := range map[string][]error{
		"load": {failure(luck.Parse("a.luck", "rule a = b\nrule c = d"))},
		"save": {damaged},
		"name": {
			failure(pack.Stat("ore")), failure(pack.State("none")), failure(pack.Info("none")), failure(hero.Roll("none")),
			bindError[int](pack, "none"), hero.Force("none"), failure(luck.Table[string](pack, "none")), failure(packs.Load("none")),
		},
		"type": {bindError[bool](pack, "ore"), failure(luck.Table[bool](pack, "ores"))},
		"argument": {
			hero.Set(must(pack.Stat("depth")), luck.Int(51)), hero.Set(nil, luck.Int(1)), hero.Advance(-1),
			hero.SetRank(must(pack.Source("rabbit_foot")), 1, 9), hero.Force("ore", luck.Text("dimond")),
			failure(hero.Roll("broken", luck.Int(2))), failure(hero.Roll("broken", luck.Bool(true))), failure(hero.Roll("deep")),
			failure(hero.Roll("half", luck.Int(2))), failure(luck.Rule[int]{}.Roll(hero)),
		},
		"roll":  {failure(hero.Roll("broken")), failure(must(luck.Bind[int](pack, "half")).Roll(hero))},
		"limit": {failure(hero.Roll("deep", luck.Int(0)))},
	} {
		for _, err := range errs {
			if problem, ok := errors.AsType[*luck.Error](err); !ok {
				t.Errorf("%v is no Error", err)
			} else if problem.Code != code {
				t.Errorf("the code is %q, want %q: %v", problem.Code, code, err)
			}
		}
	}
}
