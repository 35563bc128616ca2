package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

const (
	mostNumbers      = 5  // numbers that each get their chance; more are summed up
	mostNumbersAlone = 20 // the same, in a table with one column
	mostOutcomes     = 40 // other outcomes that do
)

// Measure is one row of a table.
type Measure struct {
	study.Measure
	Case    ir.Value // of the sweep's Cases
	Instead ir.Value // the only other number, if there is just one
}

func (s *Study) measure(w *Sweep, rule *ir.Rule, m *sampler, memory bool) {
	for i, option := range s.cases(w) {
		var all study.Series
		for _, value := range w.Values {
			odds, _ := m.At(value) // a figure that is missing says so
			all = append(all, odds[i])
		}
		before := len(w.Measures)
		if !memory && w.byItem {
			w.addDrops(all)
		} else if !memory {
			w.add(study.Subject{Unit: rule.Unit}, rule.Body.Type, all)
		}
		for at, cell := range rule.Body.Sets {
			if v, ok := s.Cell(int(cell)).(*ir.Var); ok && memory && all.Part(1+at).Varies() {
				w.add(study.Subject{Decl: v, Unit: v.Unit}, v.Type, all.Part(1+at))
			}
		}
		for added := before; w.Cases != nil && added < len(w.Measures); added++ {
			w.Measures[added].Case = option[0].Value()
		}
		if w.Cases != nil && len(w.Measures) > before && rule.Body.Type.Kind == ir.Number {
			w.Measures, w.Lead = append(w.Measures[:before], w.Measures[w.Lead]), before
		}
	}
}

// add adds the measures that suit a type. The last to be added with a lead has the sweep's.
func (w *Sweep) add(subject study.Subject, t *ir.Type, all study.Series) {
	var none ir.Value
	outcomes := all.Outcomes()
	rows := func(statistic study.Statistic, outcomes ...ir.Value) {
		for _, outcome := range outcomes {
			w.Measures = append(w.Measures, Measure{Measure: all.Measure(subject, statistic, outcome)})
		}
	}
	if len(outcomes) == 0 {
		return
	}
	w.Lead = len(w.Measures)
	switch {
	case t.Kind == ir.Record:
		w.addFields(subject, t, all)
	case all.IsCertain():
		rows(study.Certain, none)
	case t.Kind == ir.Bool:
		rows(study.Success, none)
	case len(outcomes) == 2 && t.Kind == ir.Number:
		rows(study.ChanceOf, gainer(all, outcomes))
		lead := &w.Measures[w.Lead]
		lead.Instead = outcomes[1-slices.IndexFunc(outcomes, lead.Outcome.Equal)]
		rows(study.Mean, none)
	case len(outcomes) == 2 && t.Kind == ir.Text && outcomes[0].Text() == "":
		rows(study.ChanceOf, outcomes[1])
	case (len(outcomes) <= mostNumbers || w.Along == nil && len(outcomes) <= mostNumbersAlone) && t.Kind == ir.Number:
		rows(study.ChanceOf, outcomes...)
		if repeats(w.Measures[:w.Lead], w.Measures[w.Lead:]) && subject.Fields != nil {
			w.Measures = w.Measures[:w.Lead]
		}
		w.Lead = len(w.Measures)
		rows(study.Mean, none)
	case t.Kind == ir.Number:
		rows(study.Mean, none)
		if outcomes[0].Num().Sign() == 0 && slices.ContainsFunc(all, oftenZero) {
			rows(study.AboveZero, none)
		}
		rows(study.Extent, none)
	case t.Kind == ir.List && len(outcomes) > mostCases && t.Elem.Kind == ir.Number:
		subject.Summed = true
		w.add(subject, t.Elem, all.Map(total))
	case t.Kind == ir.List && len(outcomes) > mostCases:
		rows(study.CountOf, commonItems(outcomes)...)
	default:
		kept := all.Likeliest(mostOutcomes)
		lead := gainer(all, kept)
		if t.Kind == ir.Row && t.Table.Flag("ranked") {
			lead = kept[len(kept)-1]
		}
		if !t.Ordered() {
			first := all.Solved()[0]
			slices.SortStableFunc(kept, func(a, b ir.Value) int { return first.Of(b).Cmp(first.Of(a)) })
		}
		w.Lead += slices.IndexFunc(kept, lead.Equal)
		rows(study.ChanceOf, kept...)
		if len(kept) < len(outcomes) {
			rows(study.Rest, ir.OfList(kept))
		}
	}
}

// addFields measures the fields that luck changes, or else them all. Of those that change, the last number leads.
func (w *Sweep) addFields(subject study.Subject, t *ir.Type, all study.Series) {
	varying := slices.DeleteFunc(slices.Clone(t.Shape.Written), func(slot int) bool { return !all.Part(slot).Varies() })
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
		w.add(field, t.Fields[slot], all.Part(slot))
		if slot == varying[0] || t.Fields[slot].Kind == ir.Number && slices.Contains(varying, slot) {
			lead = w.Lead
		}
	}
	w.Lead = lead
}

// repeats reports whether some measures only say again what the last before them did.
func repeats(before, added []Measure) bool {
	return len(before) >= len(added) && slices.EqualFunc(before[len(before)-len(added):], added, func(a, b Measure) bool {
		return slices.EqualFunc(a.Figures, b.Figures, study.Figure.Equal)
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

// commonItems returns, in order, the items that the most lists hold.
func commonItems(lists []ir.Value) []ir.Value {
	var items []dist.Outcome
	for _, list := range lists {
		for _, item := range list.Items() {
			items = append(items, dist.Outcome{Value: item, P: num.One})
		}
	}
	return study.Series{dist.New(items...)}.Likeliest(mostOutcomes)
}

// gainer returns the outcome whose chance grows by the greatest factor, or the last of them.
func gainer(all study.Series, outcomes []ir.Value) ir.Value {
	all = all.Solved()
	first, last, best := all[0], all[len(all)-1], outcomes[0]
	for _, outcome := range outcomes {
		if !last.Of(outcome).Mul(first.Of(best)).Less(last.Of(best).Mul(first.Of(outcome))) {
			best = outcome
		}
	}
	return best
}
