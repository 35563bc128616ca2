package promise

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
)

const rules = `
stat luck = 0 in 0..10
stat wave = 1
state misses = 0 in 0..2 step 1
event hit, kill
source charm ranks 3 { luck += 2 * rank }
source rage { on hit for 5s { luck += 4 }; on kill if chance(50%) { luck += 1 } }
rule crit = chance(5% + luck * 1%)
rule capped = chance(min(luck, 3) * 1%)
rule peak = chance((5 - abs(luck - 5)) * 1%)
rule third = chance(1/3)
rule boss = chance(wave * 1%)
rule share = 1 / luck
rule pity { let won = misses == 2 or chance(50%); set misses = if won then 0 else misses + 1; won }
`

func prove(ctx context.Context, t *testing.T, promise string) (*Broken, error) {
	t.Helper()
	prog, err := check.Parse("test.luck", rules+"expect "+promise, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	broken, _, err := Prove(ctx, actor.NewPack(prog), prog.Expects[0], solve.Limits{})
	return broken, err
}

func TestKept(t *testing.T) {
	for _, promise := range []string{
		"odds(crit) == 5%",
		"odds(crit) <= 15% given luck = 0..10, charm = 0..3",
		"odds(third) about 33.3%",
		"1/8 about 0.13", // halves go away from zero
		"odds(capped) rises with luck",
		"odds(not crit) falls with charm",
		"odds(crit) rises with luck given luck = 3",
		"third ignores luck",
		"crit ignores wave", // it has no range, but is not read
		"capped ignores charm given luck = 3",
		"odds(pity) == 1 given misses = 2",
		"mean(tries(pity)) == 1 + 1/2 + 1/4",
		"luck == 4 given rage = 1 after hit, 4.9s",
		"luck == 0 given rage = 1 after hit, 5s",
	} {
		if broken, err := prove(t.Context(), t, promise); broken != nil || err != nil {
			t.Errorf("%s: %v %v", promise, broken, err)
		}
	}
}

func TestBroken(t *testing.T) {
	for _, c := range []struct{ promise, message, at string }{
		{"odds(crit) == 6%", "this promise is false: odds(crit) is 5%", ""},
		{"odds(crit) < 9% given charm = 0..3", "odds(crit) is 9%", "charm = 2"},
		{"odds(third) about 33.4%", "odds(third) is 1/3 (33.3333333%), which does not round to 33.4%", ""},
		{"odds(peak) rises with luck", "should rise, but goes from 5% to 4% as luck goes from 5 to 6", "luck = 6"},
		{"odds(crit) falls with charm", "should fall, but goes from 5% to 7% as charm goes from 0 to 1", "charm = 1"},
		{"odds(third) rises with luck", "should rise with luck, but stays at 1/3", "luck = 10"},
		{"capped ignores luck", "does not ignore luck: it changes as luck goes from 0 to 1", "luck = 1"},
		{"boss ignores wave", "cannot be proved: stat wave has no range", ""},
		{"share > 0 given luck = [1, 0]", "cannot be proved: division by zero", "luck = 0"},
		{"luck <= 1 given rage = 1 after kill", "left to chance", "rage = 1"},
		{"(200 of d1000) ignores luck", "cannot be proved", "luck = 0"},
	} {
		broken, err := prove(t.Context(), t, c.promise)
		if err != nil || broken == nil {
			t.Errorf("%s: %v %v", c.promise, broken, err)
		} else if !strings.Contains(broken.Problem.Message, c.message) || broken.At.String() != c.at || broken.Problem.Hint == "" {
			t.Errorf("%s: %v at %s", c.promise, broken.Problem, broken.At)
		}
	}
}

func TestTrendsSpeakOfAllThatIsAllowed(t *testing.T) {
	const ring = "stat x = 0\nsource ring { x += 10 }\n"
	for _, c := range []struct{ text, want string }{ // what is wrong, or else what was covered
		{ring + "rule r = chance(if x * 2 + 1 > 155 then 50% else 5%)\nexpect r ignores x", "to 78"},
		{ring + "rule r = x == 777\nexpect r ignores x given ring = 1", "to 767"},
		{ring + "stat y = 0\nrule r = y == 42 and x > 0\nexpect r ignores x", "does not ignore x"},
		{ring + "stat y = 0\nrule r = y == 42 and x > 0\nexpect r ignores x given y = 0..41", "all"},
		{ring + "rule r = x > 50\nexpect r ignores ring", "does not ignore ring"},
		{ring + "rule r = d6\nexpect r ignores ring", "all"},
		{ring + "rule r = if x == 99 then 0 else x\nexpect r rises with x", "should rise, but goes from"},
		{ring + "rule r = x >= 50\nexpect odds(r) rises with x", "all"},
		{ring + "rule r = chance(x / (x + 100))\nexpect odds(r) rises with x", "at the values tried"},
		{ring + "rule r = dice(1 + x, 2) >= 0\nexpect r ignores x", "at the values tried"}, // it fails at fractions
		{ring + "source charm {}\nrule r = rank(charm) > 0 and x > 3\nexpect r ignores x", "does not ignore x"},
		{ring + "stat hp = 0 in 0..9\nsource fury { x += if hp == 4.5 then 1 else 0 }\nexpect x ignores hp given fury = 1", "4.5"},
		{ring + "stat y = 0\nsource s { y += x }\nexpect y ignores x", "does not ignore x"},
		{ring + "stat y = 0\nsource s { y += x }\nexpect y ignores ring", "does not ignore ring"},
		{ring + "stat y = 0\nsource s { y += rank(ring) }\nexpect y ignores ring", "does not ignore ring"},
		{ring + "stat y = 0\nstat z = 0\nsource s { y += x }\nsource u { z += y }\nexpect z ignores x", "does not ignore x"},
		{ring + "stat y = 0\nsource s { y += x }\nexpect y ignores x given s = 0", "at the values tried"},
		{ring + "stat y = 0\nstat z = 0\nsource s { y += x }\nexpect z ignores x", "all"},
		{ring + "bag b = k in [1, 2]\nrule r = if b == 1 then x else -x\nexpect mean(r) falls with x", "should fall, but goes from"},
		{"stat x = 0 in 0..2 step 1\nsource s { x += 0.5 }\nrule r = x mod 1\nexpect r ignores x", "to 0.5"},
		{"stat x = 0 in 0..2\nstat mode = \"a\"\nrule r = mode == \"b\" and x > 1\nexpect r ignores x", "does not ignore x"},
		{ring + "stat y = 0\nevent e\nsource s { on e if x > 70 { y += 1 } }\nexpect y ignores x given s = 1 after e", "to 71"},
	} {
		prog, err := check.Parse("test.luck", c.text, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		broken, coverage, err := Prove(t.Context(), actor.NewPack(prog), prog.Expects[0], solve.Limits{})
		got := cmp.Or(show.Tried(coverage), "all")
		if broken != nil {
			got = broken.Problem.Message
		}
		if err != nil || !strings.Contains(got, c.want) || c.want == "all" && got != "all" {
			t.Errorf("%s\ngives %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestCancellingBreaksNoPromise(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if broken, err := prove(ctx, t, "odds(crit) == 5%"); broken != nil || err != context.Canceled {
		t.Errorf("got %v %v", broken, err)
	}
}
