package survey

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

const (
	mostNumbers      = 5  // numbers that each get their chance; more are summed up
	mostNumbersAlone = 20 // the same, in a table with one column
	mostOutcomes     = 40 // other outcomes that do
)

// Kind is what a measure's figures are.
type Kind uint8

// The kinds of measure.
const (
	Result    Kind = iota // the value, which is certain
	Success               // the chance of true
	ChanceOf              // the chance of the Outcome
	Rest                  // the chance of all the outcomes that have no measure
	AboveZero             // the chance of more than 0
	Average
	Range   // a list of the least and the greatest
	CountOf // the average number of times that a list holds the Outcome
)

// IsChance reports whether the figures are probabilities.
func (k Kind) IsChance() bool { return Success <= k && k <= AboveZero }

// Subject is the part of a roll that is measured.
type Subject struct {
	Case   ir.Value // of the sweep's Cases
	State  *ir.Var  // as the roll leaves it
	Fields []string // the way into records
	Summed bool     // it is the total of a list
}

// Measure is one row of a table: a figure, or the zero Value, for each of a sweep's values.
type Measure struct {
	Subject
	Kind    Kind
	Outcome ir.Value
	Instead ir.Value // the only other number, if there is just one
	Figures []ir.Value
}

// series is a subject's distribution at each value, or nil where it failed.
type series []*dist.Dist

func (s *Study) measure(w *Sweep, rule *ir.Rule, m *sampler, memory bool) {
	for i, setup := range m.setups {
		var all series
		for _, value := range w.Values {
			all = append(all, m.answers[value.ID()][i])
		}
		var subject Subject
		if w.Cases != nil {
			subject.Case = setup[len(setup)-1].Value
		}
		before := len(w.Measures)
		if !memory {
			w.add(subject, rule.Body.Type, all)
		}
		for at, cell := range rule.Body.Sets {
			if v, ok := s.Cell(int(cell)).(*ir.Var); ok && memory && all.part(1+at).varies() {
				w.add(Subject{Case: subject.Case, State: v}, v.Type, all.part(1+at))
			}
		}
		if w.Cases != nil && len(w.Measures) > before && rule.Body.Type.Kind == ir.Number {
			w.Measures, w.Lead = append(w.Measures[:before], w.Measures[w.Lead]), before
		}
	}
}

// add adds the measures that suit a type. The last to be added with a lead has the sweep's.
func (w *Sweep) add(subject Subject, t *ir.Type, all series) {
	outcomes := all.outcomes()
	row := func(kind Kind, outcome ir.Value, figure func(*dist.Dist) ir.Value) {
		m := Measure{Subject: subject, Kind: kind, Outcome: outcome, Figures: make([]ir.Value, len(all))}
		for i, d := range all {
			if d != nil {
				m.Figures[i] = figure(d)
			}
		}
		w.Measures = append(w.Measures, m)
	}
	chanceOf := func(kind Kind, outcome ir.Value) {
		row(kind, outcome, func(d *dist.Dist) ir.Value { return ir.OfNum(d.Of(outcome)) })
	}
	average := func() { row(Average, ir.Value{}, func(d *dist.Dist) ir.Value { return ir.OfNum(d.Mean()) }) }
	if len(outcomes) == 0 {
		return
	}
	switch w.Lead = len(w.Measures); {
	case t.Kind == ir.Record:
		w.addFields(subject, t, all)
	case !slices.ContainsFunc(all, func(d *dist.Dist) bool { return d != nil && d.Len() > 1 }):
		row(Result, ir.Value{}, func(d *dist.Dist) ir.Value { return d.Value(0) })
	case t.Kind == ir.Bool:
		chanceOf(Success, ir.OfBool(true))
	case len(outcomes) == 2 && t.Kind == ir.Number:
		chanceOf(ChanceOf, all.gainer(outcomes))
		lead := &w.Measures[w.Lead]
		lead.Instead = outcomes[1-slices.IndexFunc(outcomes, lead.Outcome.Equal)]
		average()
	case len(outcomes) == 2 && t.Kind == ir.Text && outcomes[0].Text() == "":
		chanceOf(ChanceOf, outcomes[1])
	case (len(outcomes) <= mostNumbers || w.Along == nil && len(outcomes) <= mostNumbersAlone) && t.Kind == ir.Number:
		for _, outcome := range outcomes {
			chanceOf(ChanceOf, outcome)
		}
		if repeats(w.Measures[:w.Lead], w.Measures[w.Lead:]) && subject.Fields != nil {
			w.Measures = w.Measures[:w.Lead]
		}
		w.Lead = len(w.Measures)
		average()
	case t.Kind == ir.Number:
		average()
		if outcomes[0].Num().Sign() == 0 && slices.ContainsFunc(all, oftenZero) {
			row(AboveZero, ir.Value{}, func(d *dist.Dist) ir.Value { return ir.OfNum(num.One.Sub(d.Of(outcomes[0]))) })
		}
		row(Range, ir.Value{}, func(d *dist.Dist) ir.Value { return ir.OfList([]ir.Value{d.Value(0), d.Value(d.Len() - 1)}) })
	case t.Kind == ir.List && len(outcomes) > mostCases && t.Elem.Kind == ir.Number:
		subject.Summed = true
		w.add(subject, t.Elem, all.through(total))
	case t.Kind == ir.List && len(outcomes) > mostCases:
		for _, item := range commonItems(outcomes) {
			row(CountOf, item, func(d *dist.Dist) ir.Value { return ir.OfNum(series{d}.through(counter(item))[0].Mean()) })
		}
	default:
		kept, lead := all.likeliest(outcomes), ir.Value{}
		if lead = all.gainer(kept); t.Kind == ir.Row && t.Table.Flag("ranked") {
			lead = kept[len(kept)-1]
		}
		if first := all.solved()[0]; !t.Ordered() {
			slices.SortStableFunc(kept, func(a, b ir.Value) int { return first.Of(b).Cmp(first.Of(a)) })
		}
		w.Lead += slices.IndexFunc(kept, lead.Equal)
		for _, outcome := range kept {
			chanceOf(ChanceOf, outcome)
		}
		if len(kept) < len(outcomes) {
			row(Rest, ir.Value{}, func(d *dist.Dist) ir.Value {
				rest := num.One
				for _, outcome := range kept {
					rest = rest.Sub(d.Of(outcome))
				}
				return ir.OfNum(rest)
			})
		}
	}
}

// addFields measures the fields that luck changes, or else them all. Of those that change, the last number leads.
func (w *Sweep) addFields(subject Subject, t *ir.Type, all series) {
	varying := slices.DeleteFunc(slices.Clone(t.Shape.Written), func(slot int) bool { return !all.part(slot).varies() })
	if len(varying) == 0 {
		varying = t.Shape.Written
	}
	slots, lead := varying, w.Lead
	if w.Along != nil && !w.Along.Flag("luck") {
		slots = t.Shape.Written
	}
	for _, slot := range slots {
		field := subject
		field.Fields = append(slices.Clip(subject.Fields), t.Shape.Names[slot])
		w.add(field, t.Fields[slot], all.part(slot))
		if slot == varying[0] || t.Fields[slot].Kind == ir.Number && slices.Contains(varying, slot) {
			lead = w.Lead
		}
	}
	w.Lead = lead
}

// repeats reports whether some measures only say again what the last before them did.
func repeats(before, added []Measure) bool {
	return len(before) >= len(added) && slices.EqualFunc(before[len(before)-len(added):], added, func(a, b Measure) bool {
		return slices.EqualFunc(a.Figures, b.Figures, ir.Value.Equal)
	})
}

func oftenZero(d *dist.Dist) bool { return d != nil && num.Ratio(1, 10).Less(d.Of(ir.OfInt(0))) }

func total(list ir.Value) ir.Value {
	sum := num.Zero
	for _, item := range list.Items() {
		sum = sum.Add(item.Num())
	}
	return ir.OfNum(sum)
}

func counter(wanted ir.Value) func(list ir.Value) ir.Value {
	return func(list ir.Value) ir.Value {
		var count int64
		for _, item := range list.Items() {
			if item.Equal(wanted) {
				count++
			}
		}
		return ir.OfInt(count)
	}
}

// commonItems returns, in order, the items that the most lists hold.
func commonItems(lists []ir.Value) []ir.Value {
	var items []dist.Outcome
	for _, list := range lists {
		for _, item := range list.Items() {
			items = append(items, dist.Outcome{Value: item, P: num.One})
		}
	}
	all := series{dist.New(items...)}
	return all.likeliest(all.outcomes())
}

func (all series) through(f func(ir.Value) ir.Value) series {
	mapped := make(series, len(all))
	for i, d := range all {
		if d != nil {
			values, weights := make([]ir.Value, d.Len()), make([]*big.Int, d.Len())
			for j := range values {
				values[j], weights[j] = f(d.Value(j)), d.Weight(j)
			}
			mapped[i] = dist.FromWeights(values, weights)
		}
	}
	return mapped
}

func (all series) part(i int) series {
	return all.through(func(v ir.Value) ir.Value { return v.Items()[i] })
}

func (all series) solved() series {
	return slices.DeleteFunc(slices.Clone(all), func(d *dist.Dist) bool { return d == nil })
}

func (all series) varies() bool {
	all = all.solved()
	return slices.ContainsFunc(all, func(d *dist.Dist) bool { return !d.Equal(all[0]) })
}

func (all series) outcomes() (found []ir.Value) {
	seen := map[string]bool{}
	for _, d := range all.solved() {
		for i := range d.Len() {
			if id := d.Value(i).ID(); !seen[id] {
				seen[id], found = true, append(found, d.Value(i))
			}
		}
	}
	return inOrder(found)
}

// likeliest keeps the outcomes that a table has room for, by their chance at its two ends.
func (all series) likeliest(outcomes []ir.Value) []ir.Value {
	if len(outcomes) <= mostOutcomes {
		return outcomes
	}
	all = all.solved()
	ranked := make([]dist.Outcome, len(outcomes))
	for i, outcome := range outcomes {
		ranked[i] = dist.Outcome{Value: outcome, P: all[0].Of(outcome).Add(all[len(all)-1].Of(outcome))}
	}
	slices.SortStableFunc(ranked, func(a, b dist.Outcome) int { return b.P.Cmp(a.P) })
	var kept []ir.Value
	for _, outcome := range ranked[:mostOutcomes] {
		kept = append(kept, outcome.Value)
	}
	return inOrder(kept)
}

// gainer returns the outcome whose chance grows by the greatest factor, or the last of them.
func (all series) gainer(outcomes []ir.Value) ir.Value {
	all = all.solved()
	first, last, best := all[0], all[len(all)-1], outcomes[0]
	for _, outcome := range outcomes {
		if !last.Of(outcome).Mul(first.Of(best)).Less(last.Of(best).Mul(first.Of(outcome))) {
			best = outcome
		}
	}
	return best
}
