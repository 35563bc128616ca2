package explore

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// Estimator answers for a rule whose results a Probe cannot list: exactly if it
// is an endless total, and otherwise by an estimate, where those are allowed.
// Its samples share their seeds, so that luck of the draw mostly cancels between them.
type Estimator struct {
	pack    *Pack
	rule    *ir.Rule
	ladder  study.Ladder
	sampled bool // so the solver need not be asked again
}

// Estimate is a rule's answer at one setup or, of a chest, its drop table.
type Estimate struct {
	*study.Answer
	Table *study.DropTable
}

// Estimator returns one whose samples take so much work each.
func (x *Pack) Estimator(rule *ir.Rule, allowed study.Estimates, work int64) *Estimator {
	const haste = 20 // the solver has failed on the like
	ladder := study.Ladder{Program: x.Program, Limits: x.limits, Estimates: allowed}
	ladder.Work, ladder.Offer, ladder.Limits.Work = work, "", max(1, x.limits.Work/haste)
	return &Estimator{pack: x, rule: rule, ladder: ladder}
}

// At returns the best answer at a setup. An error that is no limit is of a roll that fails.
func (e *Estimator) At(ctx context.Context, setup study.At) (found Estimate, err error) {
	env, q, args := eval.NewEnv(e.pack.Program), &e.rule.Query, e.pack.Arguments(e.rule, setup)
	Write(&env, setup)
	ladder := e.ladder
	if e.sampled {
		ladder.Limits.Work = 1
	}
	if fields := e.pack.Stacks(e.rule); fields != nil {
		table, err := ladder.Drops(ctx, q, fields, &env, false, args...)
		if diag.IsLimit(err) {
			return found, err
		} else if err == nil {
			e.sampled = table.Accuracy == study.Sampled
			return Estimate{Table: &table}, nil
		}
		// The roll may work, and be no list of stacks.
	}
	found.Answer, err = ladder.Answer(ctx, q, &env, args...)
	e.sampled = e.sampled || err == nil && found.Accuracy == study.Sampled
	return found, err
}

// Kind returns how the estimate was found.
func (e Estimate) Kind() study.Accuracy {
	if e.Table != nil {
		return e.Table.Accuracy
	}
	return e.Accuracy
}

// Few returns the defaults, and then the points that move one dimension to each
// of so many even options: at most some in all, those of the first dimensions.
func (g *Grid) Few(options func(Dim) int, most int) []Point {
	points := []Point{g.Defaults()}
	for dim, d := range g.Dims {
		all := make([]int, len(d.Options))
		for i := range all {
			all[i] = i
		}
		for _, option := range Evenly(all, options(d)) {
			if option != d.Default && len(points) < most {
				p := g.Defaults()
				p[dim], points = option, append(points, p)
			}
		}
	}
	return points
}

// Measures returns those that sum some estimates up, with a figure for each:
// the means of numbers, and the chances of at most so many of any other
// outcomes. The estimates may be of several packs.
func Measures(all []Estimate, unit ir.Unit, most int) (measures []study.Measure) {
	if slices.ContainsFunc(all, func(e Estimate) bool { return e.Table != nil }) {
		return dropMeasures(all, most)
	}
	for _, e := range all {
		for _, m := range e.measures(study.Subject{Unit: unit}, e.Type, most) {
			if !slices.ContainsFunc(measures, func(known study.Measure) bool {
				return known.Statistic == m.Statistic && slices.Equal(known.Fields, m.Fields) && known.Outcome.Key().Equal(m.Outcome.Key())
			}) {
				measures = append(measures, m)
			}
		}
	}
	for i, m := range measures {
		for _, e := range all {
			measures[i].Figures = append(measures[i].Figures, e.figure(m))
		}
	}
	return measures
}

func dropMeasures(all []Estimate, most int) (measures []study.Measure) {
	var tables study.DropTables
	for _, e := range all {
		if e.Table == nil {
			return nil
		}
		tables = append(tables, *e.Table)
	}
	for _, rows := range study.Tallest(tables.ByItem(), most, func(rows study.ItemRows) float64 { return rows.Chances().Peak() }) {
		measures = append(measures, rows.Chances())
		if slices.ContainsFunc(tables, func(t study.DropTable) bool { return t.Misses(rows[0].Item) }) {
			continue // the interval of its mean is wrong
		}
		if slices.ContainsFunc(rows, func(row study.DropRow) bool { return row.Min.Kind() != ir.Never && !row.Max.Equal(ir.OfInt(1)) }) {
			measures = append(measures, rows.Means())
		}
	}
	return measures
}

// measures lists, without figures, those that suit a part of the result.
func (e Estimate) measures(of study.Subject, t *ir.Type, most int) (all []study.Measure) {
	switch t.Kind {
	case ir.Record:
		for _, slot := range t.Shape.Written {
			field := study.Subject{Fields: append(slices.Clip(of.Fields), t.Shape.Names[slot])}
			all = append(all, e.measures(field, t.Fields[slot], most)...)
		}
	case ir.Bool:
		all = append(all, study.Measure{Subject: of, Statistic: study.Success, Outcome: ir.OfBool(true)})
	case ir.Number:
		all = append(all, study.Measure{Subject: of, Statistic: study.Mean})
	case ir.List:
		of.Summed = true
		if t.Elem.Kind == ir.Number || t.Elem.Kind == ir.Bool {
			all = append(all, study.Measure{Subject: of, Statistic: study.Mean})
		}
	case ir.Text, ir.Row:
		path, _ := e.pathTo(of.Fields)
		for _, outcome := range (study.Series{e.Dist.Part(path...)}).Likeliest(most) {
			all = append(all, study.Measure{Subject: of, Statistic: study.ChanceOf, Outcome: outcome})
		}
	}
	return all
}

// pathTo returns the slots of some nested fields, and the type there, which is nil if the result lacks them.
func (e Estimate) pathTo(fields []string) (path []int, t *ir.Type) {
	t = e.Type
	for _, name := range fields {
		if t.Kind != ir.Record {
			return nil, nil
		}
		slot, found := t.Shape.Find(name)
		if !found {
			return nil, nil
		}
		path, t = append(path, slot), t.Fields[slot]
	}
	return path, t
}

// figure returns a measure's, which is not known if the result has nothing of the kind.
func (e Estimate) figure(m study.Measure) study.Figure {
	switch path, t := e.pathTo(m.Fields); {
	case t == nil:
	case m.Statistic.IsChance() && t.Key().Kind == m.Outcome.Key().Kind() && e.Dist != nil:
		return e.ChanceThat(path, func(v ir.Value) bool { return v.Key().Equal(m.Outcome.Key()) })
	case m.Statistic == study.Mean && (t.Kind == ir.Number && !m.Summed || t.Kind == ir.List && m.Summed):
		return e.MeanOf(path)
	}
	return study.Figure{}
}

func partOf(v ir.Value, path []int) ir.Value {
	for _, slot := range path {
		v = v.Items()[slot]
	}
	return v
}

// ChanceThat returns the chance that a part of the result passes a test.
func (e Estimate) ChanceThat(path []int, holds func(ir.Value) bool) study.Figure {
	weight := new(big.Int)
	for i := range e.Dist.Len() {
		if holds(partOf(e.Dist.Value(i), path)) {
			weight.Add(weight, e.Dist.Weight(i))
		}
	}
	return e.Share(weight)
}

// MeanOf returns the mean of a part of the result: a number, or the total of a
// list. It has no interval if the sample is known to leave something out.
func (e Estimate) MeanOf(path []int) (f study.Figure) {
	if e.Type.Kind == ir.Number {
		f = e.Mean()
	} else {
		f = e.Average(func(v ir.Value) float64 { return amount(partOf(v, path)) })
	}
	if e.Missed != nil || e.Unended > 0 {
		f.Low, f.High = math.Inf(-1), math.Inf(1)
	}
	return f
}

// amount counts true as 1, and a list as its total.
func amount(v ir.Value) (sum float64) {
	switch {
	case v.Kind() == ir.Number:
		return v.Num().Float64()
	case v.Kind() == ir.Bool && v.Bool():
		return 1
	}
	for _, item := range v.Items() {
		sum += amount(item)
	}
	return sum
}
