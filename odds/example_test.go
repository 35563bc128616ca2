package odds_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

// A tooltip shows the odds that this player really has. At luck 50 the diamond
// weighs 15 of 110.
func ExampleOf() {
	pack, err := luck.Parse("mine.luck", `
stat luck = 0
rule ore = pick { 95 => "stone", 5 + luck / 5 => "diamond" }`)
	if err != nil {
		log.Fatal(err)
	}
	stat, err := pack.Stat("luck")
	if err != nil {
		log.Fatal(err)
	}
	hero := pack.NewActor(7)
	if err := hero.Set(stat, luck.Int(50)); err != nil {
		log.Fatal(err)
	}

	result, err := odds.Of(context.Background(), hero, "ore")
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range result.Outcomes {
		fmt.Printf("%s: %.1f%% (%v)\n", outcome.Value.Text(), 100*outcome.P, outcome.Exact())
	}
	// Output:
	// diamond: 13.6% (3/22)
	// stone: 86.4% (19/22)
}

// Each chest is a coin flip, but the fourth in a row cannot miss.
func ExampleOf_tries() {
	pack, err := luck.Parse("chest.luck", `
state misses = 0 in 0..3
rule prize {
  let won = misses == 3 or chance(50%)
  set misses = if won then 0 else misses + 1
  won
}`)
	if err != nil {
		log.Fatal(err)
	}
	ctx, player := context.Background(), pack.NewActor(7)

	wait, err := odds.Of(ctx, player, "tries(prize)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("average:", wait.Mean, "median:", wait.Quantiles[50], "worst:", wait.Max)

	rate, err := odds.Of(ctx, player, "long_run(prize)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("prizes per chest:", rate.True)
	// Output:
	// average: 1.875 median: 1 worst: 4
	// prizes per chest: 8/15
}

// The chance of a six within n rolls is 1 − (5/6)^n.
func ExampleResult_Within() {
	pack, err := luck.Parse("dice.luck", "rule six = d6 == 6")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	wait, err := odds.Of(ctx, pack.NewActor(7), "tries(six)")
	if err != nil {
		log.Fatal(err)
	}
	chances, err := wait.Within(ctx, 1, 6, 20)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", chances)
	// Output: [0.167 0.665 0.974]
}

// A question past a limit is refused, and an option moves the limit.
func ExampleMaxStates() {
	pack, err := luck.Parse("clock.luck", `
state hour = 0
rule midnight { set hour = (hour + 1) mod 24; hour == 0 }`)
	if err != nil {
		log.Fatal(err)
	}
	for _, states := range []int{10, 100} {
		result, err := odds.Of(context.Background(), pack.NewActor(7), "long_run(midnight)", odds.MaxStates(states))
		if refusal, ok := errors.AsType[*luck.Error](err); ok && refusal.Limit {
			fmt.Println("past the limit of", states)
		} else if err == nil {
			fmt.Println(result.True)
		}
	}
	// Output:
	// past the limit of 10
	// 1/24
}

// A dart lands in a quarter circle π/4 of the time, which is 78.5%.
func ExampleEstimate() {
	pack, err := luck.Parse("darts.luck", `
rule hit = between(1, 10 ^ 9) ^ 2 + between(1, 10 ^ 9) ^ 2 <= 10 ^ 18`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := odds.Of(context.Background(), pack.NewActor(1), "hit", odds.Estimate(), odds.Runs(100_000))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %.1f, give or take %.3f\n", result.Kind, result.True.Float(), (result.High-result.Low)/2)
	// Output:
	// sampled: 0.8, give or take 0.003
}

// Against a dodge of 3, a d20 hits on 14 to 20.
func ExampleWith() {
	pack, err := luck.Parse("duel.luck", `rule hits(their_dodge) = d20 > 10 + their_dodge`)
	if err != nil {
		log.Fatal(err)
	}
	ctx, archer, dodge := context.Background(), pack.NewActor(7), luck.Int(3)

	result, err := odds.Of(ctx, archer, "hits(their_dodge)", odds.With("their_dodge", dodge))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.True)
	// Output: 0.35
}
