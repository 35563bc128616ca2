package luck_test

import (
	"errors"
	"io/fs"
	"math"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

func parse(t testing.TB, text string) *luck.Pack {
	t.Helper()
	pack, err := luck.Parse("test.luck", text)
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if _, public := errors.AsType[*luck.Error](err); !public || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want a *luck.Error with %q", err, words)
	}
}

func decodes[T any](t *testing.T, expr string, want T) {
	t.Helper()
	pack := parse(t, "table t\n| key | base weight |\n| a | 2.5 |\ntable levels\n| n | boss |\n| 10 | false |\n| 20 | true |\nrule x = "+expr)
	rule, err := luck.Bind[T](pack, "x")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := rule.Roll(pack.NewActor(1)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s gave %#v, %v; want %#v", expr, got, err, want)
	}
	if got, _, err := rule.Explain(pack.NewActor(1)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s explained gave %#v, %v; want %#v", expr, got, err, want)
	}
}

func TestResultsDecode(t *testing.T) {
	type name string
	type inner struct{ IsRare bool }
	type outer struct {
		Items   []inner
		Coins   uint8 `luck:"gold"`
		Skipped int   `luck:"-"`
	}
	decodes(t, "1 < 2", true)
	decodes(t, "-7", int16(-7))
	decodes(t, "-(2 ^ 63)", int64(math.MinInt64))
	decodes(t, "2 ^ 64 - 1", uint64(math.MaxUint64))
	decodes(t, "1 / 4", float32(0.25))
	decodes(t, "1 / 3", 1.0/3)
	decodes(t, "1min + 500ms", 60500*time.Millisecond)
	decodes(t, `t["a"]`, name("a"))
	decodes(t, `t["a"]`, struct{ BaseWeight float64 }{2.5})
	decodes(t, "d1 / 3 * 6", 2)
	decodes(t, "2 ^ 60 + d1 / 3", float64(1<<60))
	decodes(t, "2 ^ 70", float32(1<<70))
	decodes(t, "d1 / 3", time.Second/3+1)
	decodes(t, "[-128, 127 * d1]", []int8{-128, 127})
	decodes(t, "[2 ^ 32 - d1]", []uint32{math.MaxUint32})
	decodes(t, "levels[d1 * 20]", int64(20))
	decodes(t, "levels[d1 * 20]", uint16(20))
	decodes(t, "levels[d1 * 20]", struct{ Boss bool }{true})
	decodes(t, `{ a: d1 / 2 * 4, b: t[d1], c: d1 / 8, e: d1 > 0 }`, struct {
		A int
		B string
		C float64
		E bool
	}{2, "a", 0.125, true})
	decodes(t, "[[1], [2, 3]]", [][]int{{1}, {2, 3}})
	decodes(t, "{ gold: 3, unread: 1, items: [{ is_rare: true }] }", outer{Items: []inner{{true}}, Coins: 3})
}

func bindError[T any](pack *luck.Pack, name string) error {
	_, err := luck.Bind[T](pack, name)
	return err
}

func TestBindChecksTypes(t *testing.T) {
	pack := parse(t, "stat luck = 0\nrule n = d6\nrule r = { gold: 1, a_b: 2, ab: 3 }")
	wantError(t, bindError[string](pack, "n"), "a number does not fit the Go type string")
	wantError(t, bindError[*int](pack, "n"), "does not fit")
	wantError(t, bindError[any](pack, "n"), "does not fit")
	wantError(t, bindError[int](pack, "luck"), "luck is a stat")
	wantError(t, bindError[struct{ Gould int }](pack, "r"), `Did you mean "gold"?`)
	wantError(t, bindError[struct{ Gold bool }](pack, "r"), "field gold")
	wantError(t, bindError[struct{ AB int }](pack, "r"), "several names match")
	wantError(t, bindError[time.Time](pack, "r"), "no exported field")
}

func TestAResultThatDoesNotFitFailsTheRoll(t *testing.T) {
	pack := parse(t, "state n = 0\nbag b = x in 1..3\nrule xs(last) { set n = n + 1; [b, last] }")
	xs, hero := must(luck.Bind[[]int8](pack, "xs")), pack.NewActor(1)
	before := string(hero.Save())
	for _, last := range []luck.Value{luck.Ratio(1, 2), luck.Int(128)} {
		dst := []int8{9, 9, 9}
		wantError(t, xs.RollInto(hero, &dst, last), "does not fit the Go type int8")
		if !reflect.DeepEqual(dst, []int8{9, 9, 9}) || string(hero.Save()) != before {
			t.Errorf("a failed roll left %v and\n%s", dst, hero.Save())
		}
	}
}

func TestArguments(t *testing.T) {
	pack := parse(t, `table t
		| key | n |
		| a   | 5 |
		rule f(x, row = "a" in t, depth = 1 in 1..9 step 1, more = { xs: [1] }) = x + row.n + depth + sum(more.xs)`)
	hero, one := pack.NewActor(1), luck.Int(1)
	more := luck.Record(map[string]luck.Value{"xs": luck.List(luck.Int(10), luck.Float(0.5))})
	if got := must(hero.Roll("f", one, luck.Text("a"), luck.Int(2), more)); got.String() != "18.5" {
		t.Errorf("got %v", got)
	}
	for words, args := range map[string][]luck.Value{
		"needs an argument for x":  {},
		"too many arguments":       {one, one, one, one, one},
		"expected a number":        {luck.Bool(true)},
		"no value":                 {luck.Float(math.NaN())},
		"ratio over 0":             {luck.Ratio(1, 0)},
		`table t has no row "b"`:   {one, luck.Text("b")},
		"depth cannot be 1.5":      {one, luck.Text("a"), luck.Ratio(3, 2)},
		"expected a record { xs: ": {one, luck.Text("a"), one, luck.Record(nil)},
	} {
		_, err := hero.Roll("f", args...)
		wantError(t, err, words)
	}
}

func TestFloatKeepsSevenDigitsAndAllWholeOnes(t *testing.T) {
	for f, want := range map[float64]string{
		0.1: "0.1", float64(float32(0.1)): "0.1", -2.5e-7: "-0.00000025", 1.0 / 3: "0.3333333",
		123456789.4: "123456789", 1234.56789: "1234.568", 1e20: "100000000000000000000",
	} {
		if got := luck.Float(f).String(); got != want {
			t.Errorf("Float(%v) = %s, want %s", f, got, want)
		}
	}
}

func TestValuesRead(t *testing.T) {
	pack := parse(t, "table t\n| key | n |\n| a | 5 |\nrule x = { z: t[1], half: 1/2, flags: [true] }")
	v := must(pack.NewActor(1).Roll("x"))
	row := v.Field("z")
	n, whole := row.Field("n").Int()
	_, halfIsWhole := v.Field("half").Int()
	got := []any{v.Kind(), v.Fields(), row.Kind(), row.Text(), row.Fields(), n, whole, halfIsWhole, v.Field("half").Float(),
		v.Field("half").Rat().String(), v.Field("flags").Items()[0].Bool(), v.Field("absent").Kind(), v.String(), string(must(v.MarshalJSON()))}
	want := []any{luck.KindRecord, []string{"z", "half", "flags"}, luck.KindRow, "a", []string{"key", "n"}, int64(5), true, false, 0.5,
		"1/2", true, luck.KindNone, `{ z: "a", half: 0.5, flags: [true] }`, `{"z":"a","half":0.5,"flags":[true]}`}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	same := luck.Record(map[string]luck.Value{"z": luck.Text("a"), "half": luck.Seconds(time.Second / 2), "flags": luck.List(luck.Bool(true))})
	if !v.Equal(same) || v.Equal(row) || luck.Int(1).Equal(luck.Bool(true)) {
		t.Error("Equal is wrong")
	}
}

func TestMisuseIsAnError(t *testing.T) {
	pack, other := parse(t, mine), parse(t, mine)
	hero := pack.NewActor(1)
	roll := func(rule luck.Rule[string], a *luck.Actor) error {
		_, err := rule.Roll(a)
		return err
	}
	ore := must(luck.Bind[string](pack, "ore"))
	wantError(t, hero.Set(must(other.Stat("luck")), luck.Int(1)), "another pack")
	wantError(t, hero.SetRank(must(other.Source("rabbit_foot")), 1, 1), "another pack")
	wantError(t, hero.Fire(must(other.Event("cave_in"))), "another pack")
	wantError(t, roll(ore, other.NewActor(1)), "another pack")
	wantError(t, roll(ore, nil), "another pack")
	wantError(t, roll(ore, new(luck.Actor)), "another pack")
	wantError(t, roll(luck.Rule[string]{}, hero), "empty")
	wantError(t, ore.RollInto(hero, nil), "nil")
	wantError(t, hero.Set(nil, luck.Int(1)), "empty")
	wantError(t, hero.Set(luck.State{}, luck.Int(1)), "empty")
	wantError(t, hero.Fire(luck.Event{}), "empty")
	wantError(t, hero.SetRank(luck.Source{}, 1, 1), "empty")
	wantError(t, hero.Set(must(pack.Stat("depth")), luck.Int(51)), "from 1 to 50")
	wantError(t, hero.SetRank(must(pack.Source("rabbit_foot")), 0, 1), "no copy 0")
	wantError(t, hero.SetRank(must(pack.Source("rabbit_foot")), 1, -1), "no rank -1")
	wantError(t, hero.Advance(-1), "cannot go back")
	wantError(t, hero.Force("ore", luck.Text("dimond")), `Did you mean "diamond"?`)
	wantError(t, bindError[int](nil, "ore"), "no rule")
	_, err := pack.State("luck")
	wantError(t, err, "luck is a stat")
	if _, err := luck.Load(files, "absent.luck"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestGoroutinesShareAPack(t *testing.T) {
	pack := must(packs.Load("starship"))
	card, luckStat := must(luck.Bind[luck.Value](pack, "card")), must(pack.Stat("luck"))
	histories := make([]string, 8)
	var group sync.WaitGroup
	for i := range histories {
		group.Go(func() {
			ship := pack.NewActor(7)
			for level := range 200 {
				check(ship.Set(luckStat, luck.Int(level)))
				histories[i] += must(card.Roll(ship)).String()
			}
		})
	}
	group.Wait()
	for _, history := range histories {
		if history != histories[0] {
			t.Fatal("goroutines with one seed rolled differently")
		}
	}
}

func TestTheRootStaysLight(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}+{{end}}{{.ImportPath}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	allowed := regexp.MustCompile(`^\+(github.com/(luck-engine/luck|cockroachdb/apd/v3|agnivade/levenshtein)|golang.org/x/text)(/|$)`)
	heavy := regexp.MustCompile(`^(encoding/(json|xml)|archive/zip|crypto|net|regexp)(/|$)|luck/internal/(dist|chain|solve|tool|workbook)`)
	for path := range strings.FieldsSeq(string(out)) {
		if heavy.MatchString(path) || path[0] == '+' && !allowed.MatchString(path) {
			t.Errorf("a game would link %s", path)
		}
	}
}
