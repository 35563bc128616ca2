package promise

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
)

func TestRunsAreRollsOfActorsSeededFromOne(t *testing.T) {
	prog, err := check.Parse("test.luck", rules, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	pack, wins := actor.NewPack(prog), 0
	crit, _ := pack.Named("crit")
	for seed := range uint64(500) {
		a := pack.NewActor(seed + 1)
		if err := a.SetRank(prog.Sources[1], 1, 1); err != nil {
			t.Fatal(err)
		}
		if err := a.Fire(prog.Events[1], nil); err != nil {
			t.Fatal(err)
		}
		if won, _ := crit.Run(a, actor.Hooks{}); won.Bool() {
			wins++
		}
	}
	if broken, _ := prove(t.Context(), t, fmt.Sprintf("odds(crit) == %d/500 given rage = 1 after kill over 500 runs", wins)); broken != nil {
		t.Error(broken.Problem)
	}
}

func TestPromisesOverRuns(t *testing.T) {
	for promise, want := range map[string]string{
		"odds(third) about 0.3 over 2000 runs":                                                    "",
		"odds(pity) == 1 given misses = 2 over 50 runs":                                           "", // every run starts afresh
		"mean(luck) == luck given charm = 1..3 over 5 runs":                                       "",
		"mean(len(third until it)) about 3 over 500 runs":                                         "",
		`all([all([mean(n * len(s)) == 2 * n for n in 1..3]) for s in [["a", "b"]]]) over 5 runs`: "",
		"odds(d6 > mean(d2)) about 0.8 over 2000 runs":                                            "",
		"odds(crit) rises with luck over 500 runs":                                                "",
		"odds(crit) rises with charm over 500 runs":                                               "",
		"odds(peak) rises with luck over 2000 runs":                                               "should rise, but goes from",
		"mean(d1) > 1 over 20 runs":                                                               "this promise is false: mean(d1) is 1, as estimated from 20 runs",
		"mean(share) > 0 over 20 runs":                                                            "cannot be judged: ",
		"mean(luck) >= luck given rage = 1 after kill over 20 runs":                               "left to chance",
		"odds(crit) > 0 given luck = 0..10 over 10_000_000 runs":                                  "more than 100,000,000 runs",
	} {
		broken, err := prove(t.Context(), t, promise)
		if err != nil || (broken == nil) != (want == "") || broken != nil && !strings.Contains(broken.Problem.Message, want) {
			t.Errorf("%s: got %+v and %v, want %q", promise, broken, err, want)
		}
	}
}
