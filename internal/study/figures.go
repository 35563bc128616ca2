package study

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Measure returns a measure of a subject, given the series of that subject.
// Every tool's figures are taken here, from answers of any kind.
func (s Series) Measure(of Subject, statistic Statistic, outcome ir.Value) Measure {
	return s.Measures(of, statistic, outcome)[0]
}

// Measures is Measure for each of some outcomes. For AtLeast, the last in order comes first.
func (s Series) Measures(of Subject, statistic Statistic, outcomes ...ir.Value) (all []Measure) {
	for _, outcome := range outcomes {
		all = append(all, Measure{Subject: of, Statistic: statistic, Outcome: outcome, Figures: make([]Figure, len(s))})
	}
	for i, a := range s {
		tail := new(big.Int)
		for _, m := range all {
			switch {
			case a == nil:
			case a.Drops != nil:
				m.Figures[i] = a.Drops.figure(m)
			case statistic == AtLeast:
				m.Figures[i] = a.Share(tail.Add(tail, a.Weight(m.Outcome)))
			default:
				m.Figures[i] = a.figure(m)
			}
		}
	}
	return all
}

// figure is not known if the answer has nothing of the kind, as when it is of another pack.
func (a *Answer) figure(m Measure) Figure {
	switch {
	case m.Statistic == Mean && (a.Dist == nil || a.Dist.Value(0).Kind() == ir.Number):
		f := a.Mean()
		if a.Compared && (a.Missed != nil || a.Unended > 0) {
			f.Low, f.High = math.Inf(-1), math.Inf(1)
		}
		return f
	case m.Statistic == Mean || a.Dist == nil:
		return Figure{}
	}
	switch d := a.Dist; m.Statistic {
	case Success:
		return a.chanceOfKey(ir.OfBool(true))
	case ChanceOf:
		return a.chanceOfKey(m.Outcome)
	case Rest:
		return a.chanceOfOthers(m.Outcome.Items()...)
	case AboveZero:
		return a.chanceOfOthers(ir.OfInt(0))
	case Extent:
		return a.known(ir.OfList([]ir.Value{d.Value(0), d.Value(d.Len() - 1)}))
	case CountOf:
		return a.Map(m.count).Mean()
	}
	return a.Sole()
}

// chanceOfKey is Chance for a value that may be of another pack, where a row is known by its key.
func (a *Answer) chanceOfKey(v ir.Value) Figure {
	own := a.Dist.Value(0)
	if v = v.Key(); v.Kind() != own.Key().Kind() {
		return Figure{}
	}
	if table, _ := own.Row(); table != nil {
		row, found := table.Find(v)
		if !found {
			return a.Share(new(big.Int))
		}
		v = ir.OfRow(table, row)
	}
	return a.Chance(v)
}

func (a *Answer) chanceOfOthers(outcomes ...ir.Value) Figure {
	rest := new(big.Int).Set(a.Dist.Total())
	for _, outcome := range outcomes {
		rest.Sub(rest, a.Weight(outcome))
	}
	return a.Share(rest)
}

func (m Measure) count(list ir.Value) ir.Value {
	var count int64
	for _, item := range list.Items() {
		if item.Equal(m.Outcome) {
			count++
		}
	}
	return ir.OfInt(count)
}

// figure gives an item's mean amount for CountOf, and otherwise its chance.
func (t DropTable) figure(m Measure) Figure {
	row := t.noDrop(m.Outcome)
	if at := slices.IndexFunc(t.Rows, func(row DropRow) bool { return row.Item.Equal(m.Outcome) }); at >= 0 {
		row = t.Rows[at]
	}
	if m.Statistic == CountOf {
		return row.Mean
	}
	return row.Chance
}
