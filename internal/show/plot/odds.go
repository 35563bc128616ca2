package plot

import (
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Odds charts the answers to one expression, in the way that suits them: a
// distribution, the cumulative curve of a wait, or curves over a sweep. Names
// are in a language, which may be "".
func Odds(ctx context.Context, results []study.Result, lang string) (*Chart, error) {
	const fewResults = 4 // to lay over one another
	first, body := results[0], results[0].Query.Body
	overlaid := first.Wait != nil || first.Summary != nil && body.Random && !body.Asks
	if len(results) == 1 || overlaid && len(results) <= fewResults {
		return Distributions(ctx, results, lang)
	}
	return Headlines(results, mostSeries, lang), nil
}

// Distributions charts the outcomes of one result, or of a few numbers or waits.
func Distributions(ctx context.Context, results []study.Result, lang string) (*Chart, error) {
	body := results[0].Query.Body
	if !slices.ContainsFunc(results, study.Result.IsWait) {
		return outcomes(results, lang).noteKinds(results), nil
	}
	c, err := waits(ctx, results, lang)
	if err == nil {
		c.noteKinds(results).Name(show.LookOfExpr(body, lang))
	}
	return c, err
}

// Headlines charts at most so many measures that sum a sweep up.
func Headlines(results []study.Result, most int, lang string) *Chart {
	body, measures := results[0].Query.Body, study.Headlines(results, most)
	c := Measures(study.Points(results), measures, lang)
	c.Name(show.LookOfExpr(body, lang))
	switch l := c.Words(); {
	case measures[0].Statistic == study.ChanceOf && len(measures) == most:
		c.noteShown(len(measures), len(study.SeriesOf(results).Of(measures[0].Subject).Outcomes()))
	case body.Op == ir.Odds:
		c.Y.Label = l.Phrase("Chance")
	case body.Op == ir.Mean:
		c.Y.Label = l.Phrase("Average")
	case body.Op == ir.Tries:
		c.Y.Label += ": " + l.Phrase("Tries")
	}
	return c.noteKinds(results)
}

// Curve charts at most so many measures of a study.Curve, with a note of the
// points that it lacks. It returns nil if there is nothing to draw.
func Curve(curve study.Curve, most int) (c *Chart) {
	if tables := study.SeriesOf(curve.Results).Tables(); len(tables) > 1 {
		for i, r := range curve.Results {
			tables[i].At = r.At
		}
		c = Drops(tables, most, "")
	} else if len(curve.Results) > 1 {
		c = Headlines(curve.Results, most, "")
	}
	switch {
	case c == nil:
	case curve.Truncated:
		c.AddNote("Some points are left out, to save time")
	case curve.Err != nil:
		c.AddNote("Some points are left out: " + diag.All(curve.Err)[0].Message)
	}
	return c
}

// noteKinds marks a chart of estimates, on its axis, as the roughest of them.
func (c *Chart) noteKinds(results []study.Result) *Chart {
	roughest := slices.MaxFunc(results, func(a, b study.Result) int {
		return cmp.Or(cmp.Compare(a.Accuracy, b.Accuracy), cmp.Compare(b.Runs, a.Runs))
	})
	l := c.Words()
	c.Mark(roughest.Accuracy)
	if roughest.Runs > 0 {
		c.AddNote(l.Phrase("Runs: {0}", c.Count(roughest.Runs)))
	}
	if slices.ContainsFunc(results, func(r study.Result) bool { return r.Unended > 0 }) {
		c.AddNote(l.Phrase("Some runs had not ended"))
	}
	if slices.ContainsFunc(results, func(r study.Result) bool { return r.Missed != nil }) {
		c.AddNote(l.Phrase("A rare, large result was not seen, and is left out"))
	}
	if slices.ContainsFunc(results, func(r study.Result) bool { return r.Outlier.Kind() != ir.Never }) {
		c.AddNote(l.Phrase("The average rests on a few runs, and may be far off"))
	}
	return c
}

// Mark adds the kind of the chart's figures to its axis, unless they are exact.
func (c *Chart) Mark(kind study.Accuracy) {
	if kind != study.Exact {
		c.Y.Label += " (" + c.Words().Kind(kind) + ")"
	}
}

// Rolls charts the share that each outcome had of one or more rolls.
func Rolls(q *ir.Query, at study.At, counts []show.Count, lang string) *Chart {
	weights, total := make([]dist.Outcome, len(counts)), int64(0)
	for i, c := range counts {
		weights[i], total = dist.Outcome{Value: c.Value, P: num.Int(c.Count)}, total+c.Count
	}
	shares := &study.Answer{Answer: solve.Answer{Type: q.Body.Type, Dist: dist.New(weights...)}}
	c := outcomes([]study.Result{{At: at, Query: q, Answer: shares}}, lang)
	c.Y.Label = c.Words().Phrase("Share of rolls")
	c.AddNote(c.Words().Phrase("Rolls: {0}", c.Count(total)))
	return c
}

// outcomes draws numbers as a histogram, and anything else as bars.
func outcomes(results []study.Result, lang string) (c *Chart) {
	body, points, series := results[0].Query.Body, study.Points(results), study.SeriesOf(results)
	if body.Type.Kind == ir.Number {
		c = histogram(points, series.Dists(), show.FormatOf(body), lang)
	}
	if c == nil {
		c = Measures(points, series.Chances(study.Subject{Unit: body.Unit}, mostRows), lang)
		c.noteShown(len(c.Rows), series[0].Dist.Len())
	}
	c.Name(show.LookOfExpr(body, lang))
	return c
}

// waits shows the chance of being done within each number of tries.
func waits(ctx context.Context, results []study.Result, lang string) (*Chart, error) {
	const samples, fewSteps, farthest = 400, 60, 1 << 50
	c, names := Overlay(Curves, study.Points(results), lang)
	c.X, c.Y = Axis{Label: c.Words().Phrase("Tries")}, Axis{c.Words().Phrase("Chance of being done"), show.Percent}
	if !results[0].CountsTries() {
		c.X.Label = c.Words().Phrase("Total")
	}
	first, last := int64(0), int64(1)
	for _, r := range results {
		from, to := r.Horizon()
		first, last = min(first, max(from, -farthest)), max(last, min(to, farthest))
	}
	if last-first <= fewSteps {
		c.Kind, last = Steps, last+1
	}
	var tries []int64
	for i := range int64(samples + 1) {
		tries = append(tries, first+(last-first)*i/samples)
	}
	tries = slices.Compact(tries)
	for i, name := range names {
		done, err := results[i].Sketch(ctx, tries...)
		if err != nil {
			return nil, err
		}
		s := Series{Look: name}
		for j, n := range tries {
			s.Points = append(s.Points, Point{X: float64(n), Y: min(done[j].Float(), 1), Low: done[j].Low, High: done[j].High})
		}
		c.Series = append(c.Series, s)
	}
	return c, nil
}
