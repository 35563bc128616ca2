package mechanics

import "github.com/luck-engine/luck"

// Large lists mechanics at the sizes of real games, which are written only as a pack and by hand.
var Large = []Mechanic{
	{Name: "5,000 rates, or nothing", Pack: packRates("drop"), Hand: handRates(0)},
	{Name: "The same, tilted by luck", Pack: packRates("lucky_drop"), Hand: handRates(playerLuck)},
	{Name: "Three of those rows, without repeats", Pack: packRateLists("three"), Hand: handThree},
	{Name: "A chance for each of them", Pack: packRateLists("each"), Hand: handEach},
	{Name: "One monster's rows of 5,000, by a filter", Pack: packMonster("filtered"), Hand: handMonster(0)},
	{Name: "The same by a zero weight, with luck", Pack: packMonster("zeroed"), Hand: handMonster(playerLuck)},
	{Name: "4 to 6 affixes of 83, by recursion", Pack: packAffixes("rare_item"), Hand: handAffixes(affixesOfAKind)},
	{Name: "The same by `take … distinct`", Pack: packAffixes("distinct_item"), Hand: handAffixes(mostAffixes)},
	{Name: "`1.05 ^ level * d6`", Pack: packGrowth, Hand: handGrowth},
	{Name: "The same rounded down, of an argument", Pack: packRoundedGrowth, Hand: handRoundedGrowth},
	{Name: "No repeat of the last three, kept in a list", Pack: packRecent, Hand: handRecent},
}

// listLoop reuses one slice, as a game would.
//
//go:noinline
func listLoop[T any](rule luck.Rule[[]T], a *luck.Actor, score func([]T) int, args ...luck.Value) Loop {
	var items []T
	return func(n int) float64 {
		total := 0
		for range n {
			check(rule.RollInto(a, &items, args...))
			total += score(items)
		}
		return float64(total)
	}
}
