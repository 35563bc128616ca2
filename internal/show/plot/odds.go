package plot

import (
	"context"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Odds charts the answers to one expression, in the way that suits them: a
// distribution, the cumulative curve of a wait, or curves over a sweep. Names
// are in a language, which may be "".
func Odds(ctx context.Context, results []study.Result, lang string) (c *Chart, err error) {
	const fewResults = 4 // to lay over one another
	first, ats, dists := results[0], make([]study.At, len(results)), make([]*dist.Dist, len(results))
	for i, r := range results {
		ats[i], dists[i] = r.At, r.Dist
	}
	body := first.Query.Body
	format := show.FormatOf(body)
	switch few := len(results) <= fewResults; {
	case first.Wait != nil && few:
		c, err = waits(ctx, results, ats, lang)
	case len(results) == 1 && first.Summary == nil:
		c = outcomeBars(first.Dist, format, lang)
		c.AddNote(Common(ats, lang))
	case first.Summary == nil:
		c = chances(results, ats, format, lang)
	case few && (body.Random || len(results) == 1) && !body.Asks:
		c = distributions(dists, ats, format, lang)
	default:
		c = means(results, ats, format, lang)
	}
	if err != nil {
		return nil, err
	}
	look := show.LookOfExpr(body, lang)
	if c.Title = look.Label(); len(c.Series) == 1 && c.Series[0].Color == "" {
		c.Series[0].Color = look.Color
	}
	return c, nil
}

func outcomeBars(d *dist.Dist, format show.Format, lang string) *Chart {
	c := &Chart{Kind: Bars, Lang: lang, Y: Axis{WordsIn(lang).Chance, "percent"}, Series: make([]Series, 1)}
	for _, i := range c.tallest(d.Len(), mostRows, d.Float) {
		c.Rows = append(c.Rows, LookOf(d.Value(i), format, lang))
		c.Series[0].Points = append(c.Series[0].Points, Point{Y: d.Float(i)})
	}
	return c
}

// chances has a series for each outcome or, of a bool, just for true.
func chances(results []study.Result, ats []study.At, format show.Format, lang string) *Chart {
	values, cut := []ir.Value{ir.OfBool(true)}, new(Chart{Lang: lang})
	isBool := results[0].Type.Kind == ir.Bool
	if !isBool {
		values = likeliest(results, cut)
	}
	series := make([]Series, len(values))
	for i, v := range values {
		if series[i].Points = make([]Point, len(results)); !isBool {
			series[i].Look = LookOf(v, format, lang)
		}
		for j, r := range results {
			if at, found := r.Dist.Find(v); found {
				series[i].Points[j].Y = r.Dist.Float(at)
			}
		}
	}
	c := Sweep(ats, series, lang)
	c.Y, c.Note = Axis{WordsIn(lang).Chance, "percent"}, c.Note+" "+cut.Note
	return c
}

// likeliest returns the outcomes that reach the highest chances, in order.
func likeliest(results []study.Result, noted *Chart) []ir.Value {
	var values []ir.Value
	peaks := make(map[string]float64)
	for _, r := range results {
		for i := range r.Dist.Len() {
			id := r.Dist.Value(i).ID()
			if _, found := peaks[id]; !found {
				values = append(values, r.Dist.Value(i))
			}
			peaks[id] = max(peaks[id], r.Dist.Float(i))
		}
	}
	slices.SortFunc(values, ir.Compare)
	return pick(values, noted.tallest(len(values), mostSeries, func(i int) float64 { return peaks[values[i].ID()] }))
}

func means(results []study.Result, ats []study.At, format show.Format, lang string) *Chart {
	words, points := WordsIn(lang), make([]Point, len(results))
	for i, r := range results {
		if points[i].Y = r.Summary.Mean.Num().Float64(); r.Summary.Mean.Kind() == ir.Never {
			points[i].Y = math.NaN()
		} else if r.Wait == nil {
			points[i].Low, points[i].High = r.Dist.Quantile(num.Ratio(1, 20)).Num().Float64(), r.Dist.Quantile(num.Ratio(19, 20)).Num().Float64()
		}
	}
	c := Sweep(ats, []Series{{Points: points}}, lang)
	switch body := results[0].Query.Body; {
	case body.Op == ir.Odds:
		c.Y = Axis{words.Chance, format}
	case body.Op == ir.Tries:
		c.Y = Axis{words.Mean + ": " + words.Tries, format}
	case body.Random || body.Op == ir.Mean:
		c.Y = Axis{words.Mean, format}
	default:
		c.Y = Axis{show.LookOfExpr(body, lang).Name, format}
	}
	if slices.ContainsFunc(points, Point.hasRange) {
		c.AddNote(words.Middle90)
	}
	return c
}

// waits shows the chance of being done within each number of tries.
func waits(ctx context.Context, results []study.Result, ats []study.At, lang string) (*Chart, error) {
	const samples, fewSteps, farthest = 400, 60, 1 << 50
	words := WordsIn(lang)
	c := &Chart{Lang: lang, X: Axis{Label: words.Tries}, Y: Axis{words.DoneWithin, "percent"}}
	c.AddNote(Common(ats, lang))
	last := int64(1)
	for _, r := range results {
		ends := append(r.Summary.Quantiles[:len(r.Summary.Quantiles):len(r.Summary.Quantiles)], r.Summary.Min)
		if !num.Int(2).Mul(ends[len(ends)-2].Num()).Less(r.Summary.Max.Num()) {
			ends = append(ends, r.Summary.Max)
		}
		for _, end := range ends {
			n, _ := num.Min(end.Num(), num.Int(farthest)).Int64()
			last = max(last, n)
		}
		if r.Wait.Never.Sign() != 0 {
			last = max(last, 20)
		}
	}
	if last <= fewSteps {
		c.Kind, last = Steps, last+1
	}
	var tries []int64
	for i := range int64(samples + 1) {
		tries = append(tries, last*i/samples)
	}
	tries = slices.Compact(tries)
	for i, name := range Names(ats, lang) {
		done, err := results[i].Wait.Within(ctx, tries...)
		if err != nil {
			return nil, err
		}
		s := Series{Look: show.Look{Name: name}}
		for j, n := range tries {
			s.Points = append(s.Points, Point{X: float64(n), Y: min(done[j], 1)})
		}
		c.Series = append(c.Series, s)
	}
	return c, nil
}
