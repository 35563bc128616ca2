package luck_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/luck-engine/luck"
)

// bothWays rolls one actor by the roller, and another by the reference evaluator.
func bothWays[T any](pack *luck.Pack, name string) func(quick, slow *luck.Actor) (got, want string) {
	rule := must(luck.Bind[T](pack, name))
	var kept T
	return func(quick, slow *luck.Actor) (got, want string) {
		explained, _, wantErr := rule.Explain(slow)
		if err := rule.RollInto(quick, &kept); err != nil || wantErr != nil {
			return fmt.Sprint(err), fmt.Sprint(wantErr)
		}
		return fmt.Sprint(kept), fmt.Sprint(explained)
	}
}

func TestBoundRulesAgreeWithExplainWhateverHappensBetween(t *testing.T) {
	pack := parse(t, busy+`
stat grown = 1
state wild = 0 in 0..6
rule growth = grown * 1.05 ^ floor(power)
rule pity { let won = chance(wild / 6); set wild = if won then 0 else wild + 1; if won then growth else 1/2 }
rule reset { set wild = 0; 3 }
rule prize = { gold: reset }
rule tilted = pick { 3 + luck => growth, 9 => if d20 <= power then pity else 2 }
rule hand = [{ piece: piece, gold: tilted } for i in 1..d3]
`)
	type card struct {
		Piece string
		Gold  float32
	}
	rolls := []func(quick, slow *luck.Actor) (string, string){
		bothWays[bool](pack, "crit"), bothWays[luck.Value](pack, "crit"), bothWays[float64](pack, "growth"), bothWays[int](pack, "growth"),
		bothWays[float64](pack, "pity"), bothWays[uint8](pack, "pity"), bothWays[struct{ Gold int }](pack, "prize"),
		bothWays[luck.Value](pack, "tilted"), bothWays[int64](pack, "tilted"), bothWays[[]card](pack, "hand"), bothWays[int](pack, "risky"),
	}
	wild, grown := must(pack.State("wild")), must(pack.Stat("grown"))
	for seed := range uint64(20) {
		r, quick, slow := rand.New(rand.NewPCG(seed, 0)), pack.NewActor(seed), pack.NewActor(seed)
		for step := range 400 {
			act, n := randomAction(pack, r), r.IntN(13)
			for _, a := range []**luck.Actor{&quick, &slow} {
				switch step % 40 {
				case 3, 13:
					check((*a).Set(wild, luck.Ratio(n, 2)))
				case 5, 25:
					check((*a).Set(grown, luck.Ratio(n, 7)))
				case 7:
					check((*a).Force("growth", luck.Int(n)))
				case 17:
					*a = (*a).Clone()
				case 27:
					(*a).Observe(luck.Observer{BuffStarted: func(luck.Buff) { (*a).Roll("tilted") }})
				case 39:
					*a, _, _ = pack.Restore((*a).Save())
				default:
					act(*a)
				}
			}
			got, want := rolls[r.IntN(len(rolls))](quick, slow)
			if got, want = got+portrait(pack, quick), want+portrait(pack, slow); got != want {
				t.Fatalf("seed %d, step %d: got\n%s\nwant\n%s", seed, step, got, want)
			}
		}
	}
}
