package study

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

const (
	// MostOutcomes is how many get a row each in a table.
	MostOutcomes = 40
	// MostAlone is how many numbers do, if it has one column; more are summed up.
	MostAlone   = 20
	mostNumbers = 5 // the same, in a wider table
	mostLists   = 12
)

// Description is the rows of a table that tells a series in full.
type Description struct {
	Measures []Measure
	Lead     int // the one that says most

	allFields bool
}

// Describe returns the measures that suit results of a type. Of a record it
// takes all the fields, or only those that change along the series.
func (s Series) Describe(of Subject, t *ir.Type, allFields bool) Description {
	d := Description{allFields: allFields}
	d.add(of, t, s)
	return d
}

// Like measures in this series what a measure does in another of the same type.
// A number that is certain there, or one of two, may not be so here: it gets its mean.
func (s Series) Like(m Measure) Measure {
	s = s.Of(m.Subject)
	switch dists := s.Dists(); {
	case dists == nil, s.Tables() != nil, m.Statistic == Certain && s.IsCertain():
	case dists[0].Value(0).Kind() == ir.Number:
		m.Statistic, m.Outcome = Mean, ir.Value{}
	case dists[0].Value(0).Kind() == ir.Bool:
		m.Statistic = Success
	case m.Statistic == Certain:
		s = make(Series, len(s))
	}
	return s.Measure(m.Subject, m.Statistic, m.Outcome)
}

// add adds the measures that suit a type. The last to be added with a lead has the description's.
func (d *Description) add(subject Subject, t *ir.Type, all Series) {
	var none ir.Value
	outcomes := all.Outcomes()
	rows := func(statistic Statistic, outcomes ...ir.Value) {
		d.Measures = append(d.Measures, all.Measures(subject, statistic, outcomes...)...)
	}
	if len(outcomes) == 0 {
		return
	}
	d.Lead = len(d.Measures)
	switch {
	case t.Kind == ir.Record:
		d.addFields(subject, t, all)
	case all.IsCertain():
		rows(Certain, none)
	case t.Kind == ir.Bool:
		rows(Success, none)
	case len(outcomes) == 2 && t.Kind == ir.Number:
		rows(ChanceOf, gainer(all.Dists(), outcomes))
		lead := &d.Measures[d.Lead]
		lead.Instead = outcomes[1-slices.IndexFunc(outcomes, lead.Outcome.Equal)]
		rows(Mean, none)
	case len(outcomes) == 2 && t.Kind == ir.Text && outcomes[0].Text() == "":
		rows(ChanceOf, outcomes[1])
	case (len(outcomes) <= mostNumbers || len(all) == 1 && len(outcomes) <= MostAlone) && t.Kind == ir.Number:
		rows(ChanceOf, outcomes...)
		if repeats(d.Measures[:d.Lead], d.Measures[d.Lead:]) && subject.Fields != nil {
			d.Measures = d.Measures[:d.Lead]
		}
		d.Lead = len(d.Measures)
		rows(Mean, none)
	case t.Kind == ir.Number:
		rows(Mean, none)
		if outcomes[0].Num().Sign() == 0 && slices.ContainsFunc(all.Dists(), oftenZero) {
			rows(AboveZero, none)
		}
		rows(Extent, none)
	case t.Kind == ir.List && len(outcomes) > mostLists && t.Elem.Kind == ir.Number:
		subject.Summed = true
		d.add(subject, t.Elem, all.Of(Subject{Summed: true}))
	case t.Kind == ir.List && len(outcomes) > mostLists:
		rows(CountOf, commonItems(outcomes)...)
		for i, m := range d.Measures {
			if i > d.Lead && m.Growth() > d.Measures[d.Lead].Growth() {
				d.Lead = i
			}
		}
	default:
		kept := all.Likeliest(MostOutcomes)
		lead := gainer(all.Dists(), kept)
		if t.Kind == ir.Row && t.Table.Flag("ranked") {
			lead = kept[len(kept)-1]
		}
		if !t.Ordered() {
			first := all.Dists()[0]
			slices.SortStableFunc(kept, func(a, b ir.Value) int { return first.Of(b).Cmp(first.Of(a)) })
		}
		d.Lead += slices.IndexFunc(kept, lead.Equal)
		rows(ChanceOf, kept...)
		if len(kept) < len(outcomes) {
			rows(Rest, ir.OfList(kept))
		}
	}
}

// addFields measures the fields that change, or else them all. Of those that change, the last number leads.
func (d *Description) addFields(subject Subject, t *ir.Type, all Series) {
	varying := slices.DeleteFunc(slices.Clone(t.Shape.Written), func(slot int) bool { return !all.Part(slot).Varies() })
	if len(varying) == 0 {
		varying = t.Shape.Written
	}
	slots, lead := varying, d.Lead
	if d.allFields {
		slots = t.Shape.Written
	}
	for _, slot := range slots {
		d.add(subject.Field(t.Shape.Names[slot]), t.Fields[slot], all.Part(slot))
		if slot == varying[0] || t.Fields[slot].Kind == ir.Number && slices.Contains(varying, slot) {
			lead = d.Lead
		}
	}
	d.Lead = lead
}

// repeats reports whether some measures only say again what the last before them did.
func repeats(before, added []Measure) bool {
	return len(before) >= len(added) && slices.EqualFunc(before[len(before)-len(added):], added, func(a, b Measure) bool {
		return slices.EqualFunc(a.Figures, b.Figures, Figure.Equal)
	})
}

func oftenZero(d *dist.Dist) bool { return num.Ratio(1, 10).Less(d.Of(ir.OfInt(0))) }

// commonItems returns, in order, the items that the most lists hold.
func commonItems(lists []ir.Value) []ir.Value {
	var items []dist.Outcome
	for _, list := range lists {
		for _, item := range list.Items() {
			items = append(items, dist.Outcome{Value: item, P: num.One})
		}
	}
	return Exactly(dist.New(items...)).Likeliest(MostOutcomes)
}

// gainer returns the outcome whose chance grows by the greatest factor, or the last of them.
func gainer(all []*dist.Dist, outcomes []ir.Value) ir.Value {
	first, last, best := all[0], all[len(all)-1], outcomes[0]
	for _, outcome := range outcomes {
		if !last.Of(outcome).Mul(first.Of(best)).Less(last.Of(best).Mul(first.Of(outcome))) {
			best = outcome
		}
	}
	return best
}

// Main returns the measures that sum up results of a type, or drop tables: the
// means of numbers, and the chances of at most so many of each answer's other outcomes.
func (s Series) Main(of Subject, t *ir.Type, most int) (all []Measure) {
	if slices.ContainsFunc(s, func(a *Answer) bool { return a != nil && a.Drops != nil }) {
		return s.ItemMeasures(most)
	}
	switch t.Kind {
	case ir.Record:
		for _, slot := range t.Shape.Written {
			all = append(all, s.Main(Subject{Fields: of.Fields}.Field(t.Shape.Names[slot]), t.Fields[slot], most)...)
		}
	case ir.Bool:
		return s.Of(of).Measures(of, Success, ir.OfBool(true))
	case ir.Number, ir.List:
		if of.Summed = t.Kind == ir.List; !of.Summed || t.Elem.Kind == ir.Number || t.Elem.Kind == ir.Bool {
			return s.Of(of).Measures(of, Mean, ir.Value{})
		}
	case ir.Text, ir.Row:
		var outcomes []ir.Value
		s = s.Of(of)
		for i := range s {
			for _, v := range s[i : i+1].Likeliest(most) {
				if !slices.ContainsFunc(outcomes, func(known ir.Value) bool { return known.Key().Equal(v.Key()) }) {
					outcomes = append(outcomes, v)
				}
			}
		}
		return s.Measures(of, ChanceOf, outcomes...)
	}
	return all
}

// ItemMeasures returns the chances of the likeliest items and, unless it is always 1, their mean amounts.
func (s Series) ItemMeasures(most int) (all []Measure) {
	tables := s.Tables()
	for _, rows := range TopK(tables.ByItem(), most, func(rows ItemRows) float64 { return rows.Chances().Peak() }) {
		missed := slices.ContainsFunc(tables, func(t DropTable) bool { return t.Misses(rows[0].Item) }) // so the interval of its mean is wrong
		several := slices.ContainsFunc(rows, func(row DropRow) bool { return !isNone(row.Min) && !row.Max.Equal(ir.OfInt(1)) })
		for i, a := range s {
			if a == nil {
				rows[i].Chance, rows[i].Mean = Figure{}, Figure{}
			}
		}
		all = append(all, rows.Chances())
		if several && !missed {
			all = append(all, rows.Means())
		}
	}
	return all
}
