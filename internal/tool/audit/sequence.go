package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// ordered reports whether the order of the rolls is known, so that it can be judged.
// A fit of a rule with state rests on the order, so it always judges that.
func (a *auditor) ordered() bool {
	return (a.InOrder || len(a.OrderBy) > 0 || a.varied != nil && a.model.replays() && !a.target.waits) && !a.layout.tallies()
}

// follows reports whether a roll has a known place. That of a replay is known, but judged only on request.
func (a *auditor) follows(r roll) bool {
	// Under --trials a list's odds would be those of all rolls, and not of those logged.
	return (a.ordered() || a.model.replays()) && !r.unlogged && (a.items == nil || a.Trials == 0)
}

// follow gives a roll whose place is known, or several alike, to the tests of order and the rates by wait.
func (a *auditor) follow(p *player, f *forecast, rolls int64, outcomes ...int) {
	if f.odds == nil {
		chances := f.chances(a.without, a.items != nil)
		if a.sequence == nil {
			if a.sequence = a.newSequence(chances); a.rates.hits == nil {
				a.rates.hits = a.rarest(chances)
			}
		}
		f.odds = a.sequence.Odds(chances)
		for _, hit := range a.rates.hits {
			f.hitChance += chances[hit]
		}
	}
	if a.ordered() || a.target.waits {
		a.sequence.Add(p.name, f.odds, float64(rolls), outcomes)
	}
	if len(a.without) == 0 && a.rates.hits != nil { // or waits have rolls missing
		a.addWait(p, f, rolls, outcomes)
	}
}

// newSequence chooses what to follow by the odds of the first roll. Of numbers
// it also follows the upper half, as "karmic" dice answer a low roll with a high one.
func (a *auditor) newSequence(first map[int]float64) *goodness.Sequence {
	if a.target.waits { // runs of hits would show only how the waits were sorted
		s := goodness.Following([][]int{{a.outcomes.id(ir.OfBool(true))}})
		s.Unordered = !a.ordered()
		return s
	}
	if a.items != nil {
		var sets [][]int
		for _, item := range slices.Sorted(maps.Keys(a.model.explored)) {
			sets = append(sets, []int{item})
		}
		slices.SortStableFunc(sets, func(x, y []int) int { return cmp.Compare(first[x[0]], first[y[0]]) })
		return goodness.Following(sets[:min(len(sets), goodness.MaxEvents)])
	}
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
	return fmt.Sprintf(fault+"\n%s, it came %s.\nOtherwise it came %s.", setName(a.valuesOf(p.Outcomes)), when, against(after), against(before))
}

func against(c goodness.Count) string {
	return fmt.Sprintf("%s in %s, where %s were expected", show.Counted(int64(c.Seen), "time"), show.Counted(int64(c.Rolls), "roll"), figure(c.Expected))
}

func (a *auditor) valuesOf(ids []int) (values []ir.Value) {
	for _, id := range ids {
		values = append(values, a.outcomes.values[id])
	}
	slices.SortFunc(values, ir.Compare)
	return values
}

// setName names some outcomes.
func setName(values []ir.Value) string {
	first, last := values[0].Brief(), values[len(values)-1].Brief()
	switch len(values) {
	case 1:
		return first
	case 2:
		return first + " or " + last
	}
	return fmt.Sprintf("any of %d outcomes (%s, …, %s)", len(values), first, last)
}
