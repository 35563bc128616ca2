package audit

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// ordered reports whether the order of the rolls is known, so that it can be judged.
func (a *auditor) ordered() bool { return (a.InOrder || len(a.OrderBy) > 0) && !a.layout.tallies() }

// addToSequence gives a roll to the tests of order.
func (a *auditor) addToSequence(player string, f *forecast, outcome int) {
	if f.odds == nil {
		chances := f.chances(a.without)
		if a.sequence == nil {
			a.sequence = a.newSequence(chances)
		}
		f.odds = a.sequence.Odds(chances)
	}
	a.sequence.Add(player, f.odds, outcome)
}

// newSequence chooses what to follow by the odds of the first roll. Of numbers
// it also follows the upper half, as "karmic" dice answer a low roll with a high one.
func (a *auditor) newSequence(first map[int]float64) *goodness.Sequence {
	values := a.outcomes.values
	chances := make([]float64, len(values))
	var numbers, high []int
	for id, v := range values {
		chances[id] = first[id]
		if v.Kind() == ir.Number && first[id] > 0 {
			numbers = append(numbers, id)
		}
	}
	slices.SortFunc(numbers, func(i, j int) int { return ir.Compare(values[j], values[i]) })
	share := 0.0
	for _, id := range numbers {
		if share += chances[id]; share < 0.51 {
			high = append(high, id)
		}
	}
	if len(high) < 2 {
		return goodness.NewSequence(chances)
	}
	return goodness.NewSequence(chances, high)
}

// describe says what is wrong with the order.
func (a *auditor) describe(p goodness.Pattern) string {
	before, after := p.Before, p.After
	rises := after.Seen*before.Expected > before.Seen*after.Expected
	fault, when := "", fmt.Sprintf("After %d or more rolls without it", p.At)
	switch {
	case p.Kind == goodness.Repeats && after.Seen > after.Expected:
		return "The results come in streaks.\nA roll repeated the one before " + against(after) + "."
	case p.Kind == goodness.Repeats:
		return "The results repeat too seldom.\nA roll repeated the one before " + against(after) + "."
	case p.Kind == goodness.Drift:
		fault, when = "The rate of %s changes along the log.", "After the first "+show.Counted(p.At, "roll")
	case p.Kind == goodness.Runs && rises:
		fault, when = "The results alternate too regularly: %s seldom comes twice running.", "After a roll without it"
	case p.Kind == goodness.Runs:
		fault, when = "The results come in streaks, with and without %s.", "After a roll without it"
	case rises && after.Seen == after.Rolls:
		fault = "It looks like hard pity: no wait for %s took more than " + show.Counted(p.At+1, "roll") + "."
	case rises:
		fault = "It looks like pity: %s comes more often after a long wait."
	default:
		fault = "The results come in streaks: waits for %s drag on."
	}
	return fmt.Sprintf(fault+"\n%s, it came %s.\nOtherwise it came %s.", a.setName(p.Outcomes), when, against(after), against(before))
}

func against(c goodness.Count) string {
	return fmt.Sprintf("%s in %s, where %s were expected", show.Counted(int64(c.Seen), "time"), show.Counted(int64(c.Rolls), "roll"), figure(c.Expected))
}

// setName names some outcomes.
func (a *auditor) setName(ids []int) string {
	var values []ir.Value
	for _, id := range ids {
		values = append(values, a.outcomes.values[id])
	}
	slices.SortFunc(values, ir.Compare)
	first, last := values[0].Brief(), values[len(values)-1].Brief()
	switch len(values) {
	case 1:
		return first
	case 2:
		return first + " or " + last
	}
	return fmt.Sprintf("any of %d outcomes (%s, …, %s)", len(values), first, last)
}
