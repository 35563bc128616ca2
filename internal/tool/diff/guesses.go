package diff

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// guesses returns values that may show a difference where no range does: some
// round numbers, and those at and beside what the rules hold, edits first.
func (r *ruleTrial) guesses() []ir.Value {
	const mostWritten = 12
	written := onBoth(r.rules, literals)
	telling := slices.Concat(lacking(written[newer], written[older]), lacking(written[older], written[newer]))
	telling = append(telling, lacking(written[newer], telling)...)
	guesses := []ir.Value{ir.OfNum(num.Ratio(1, 2))}
	for _, round := range []int64{0, 1, 2, 3, 5, 10, 25, 100} {
		guesses = append(guesses, ir.OfInt(round))
	}
	for _, v := range telling[:min(len(telling), mostWritten)] {
		if guesses = append(guesses, v); v.Kind() == ir.Number {
			guesses = append(guesses, ir.OfNum(v.Num().Sub(num.One)), ir.OfNum(v.Num().Add(num.One)))
		}
	}
	return guesses
}

// literals returns the numbers and texts in a rule and all that it uses, in order.
func literals(rule *ir.Rule) (values []ir.Value) {
	used := map[any]bool{rule: true}
	mark(used, rule)
	for part := range used {
		switch part := part.(type) {
		case *ir.Column:
			values = append(values, part.Values...)
		case *ir.Rule:
			part.Body.Walk(func(n *ir.Node) bool {
				values = append(values, n.Value)
				return true
			})
		}
	}
	values = slices.DeleteFunc(values, func(v ir.Value) bool { return v.Kind() != ir.Number && v.Kind() != ir.Text })
	slices.SortFunc(values, func(a, b ir.Value) int { return cmp.Or(cmp.Compare(a.Kind(), b.Kind()), ir.Compare(a, b)) })
	return slices.CompactFunc(values, ir.Value.Equal)
}

// fractionalTotals returns a few totals between the whole numbers that a source can give a stat.
func fractionalTotals(prog *ir.Program, v *ir.Var) (totals []ir.Value) {
	const most = 8
	for _, source := range prog.Sources {
		changes := slices.Clone(source.Changes)
		for _, t := range source.Triggers {
			changes = append(changes, t.Changes...)
		}
		for _, change := range changes {
			for i := 0; change.Stat == v && i < len(change.Amount) && len(totals) < most; i++ {
				total := v.Default.Num().Add(change.Amount[i])
				if change.Multiply {
					total = v.Default.Num().Add(num.One).Mul(change.Amount[i])
				}
				if !total.IsInt() {
					totals = append(totals, ir.OfNum(total))
				}
			}
		}
	}
	return totals
}

// withGuesses returns numbers in order, with the guesses that are of their sort and within any range.
func withGuesses(values, guesses []ir.Value, ranged, anyNumber bool) []ir.Value {
	values = slices.DeleteFunc(values, func(v ir.Value) bool { return v.Kind() != ir.Number })
	slices.SortFunc(values, ir.Compare)
	lo, hi := values[0].Num(), values[len(values)-1].Num()
	whole := (ranged || !anyNumber) && !slices.ContainsFunc(values, func(v ir.Value) bool { return !v.Num().IsInt() })
	for _, guess := range guesses {
		if x := guess.Num(); guess.Kind() == ir.Number && (x.IsInt() || !whole) && (!ranged || x.Clamp(lo, hi).Equal(x)) {
			values = append(values, guess)
		}
	}
	slices.SortFunc(values, ir.Compare)
	return slices.CompactFunc(values, ir.Value.Equal)
}
