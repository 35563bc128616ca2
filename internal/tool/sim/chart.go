package sim

import (
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

// The subjects of the charts of all the buffs, and of how long runs took.
const (
	uptime = "uptime"
	length = "length"
)

// ChartSubjects returns what can be drawn of any report of a scenario: its
// tallies, the stats that are numbers, "uptime", and with an until "length".
func ChartSubjects(prog *ir.Program, scenario *ir.Scenario) (subjects []string) {
	for s := range flow.Statements(scenario) {
		if s.Action == ir.Tally {
			subjects = append(subjects, titleOf(s.Name, s.X))
		}
	}
	for _, stat := range prog.Stats {
		if stat.Type.Kind == ir.Number {
			subjects = append(subjects, stat.Name)
		}
	}
	if scenario.Until != nil {
		subjects = append(subjects, length)
	}
	return append(subjects, uptime)
}

// Chart draws one of the ChartSubjects. With none, it takes a stat
// that changes, or for a sweep the first tally.
func (r *Report) Chart(subject, lang string) (c *plot.Chart, err error) {
	if subject == "" {
		subject = r.bestSubject()
	}
	tally := slices.IndexFunc(r.Results[0].Tallies, func(t Tally) bool { return t.Title() == subject })
	stat, _ := r.Program.ByName[subject].(*ir.Var)
	switch _, averaged := r.Results[0].Stats[subject]; {
	case averaged:
		c = r.OverTime(stat, lang)
	case tally >= 0:
		c, err = r.perRun(tally, lang)
	case subject == uptime && r.Uptimes() != nil:
		c = plot.Measures(r.Builds(), r.Uptimes(), lang)
		c.Title, c.Y.Label = c.Words().Phrase("Buffs"), c.Words().Phrase("Share of time with a buff")
	case subject == length && r.Scenario.Until != nil:
		m := r.Length()
		m.Decl = nil
		c = plot.Measures(r.Builds(), []study.Measure{m}, lang)
		c.Title, c.Y.Label = c.Words().Phrase("Length of a run"), c.Words().Phrase("Time")
		r.noteCaveats(c, func(r *Result) Estimate { return *r.Length })
	default:
		err = diag.Errorf(diag.Span{}, "scenario %s has no %s to draw", r.Scenario.Name, diag.Shorten(subject, 60)).
			Hintf("A chart shows a tally, a stat, the uptime of buffs, or the length of runs that have an until.")
	}
	if err != nil {
		return nil, err
	}
	c.Title += " — " + r.Scenario.Title(lang)
	c.AddNote(c.Words().Phrase("Runs: {0}", c.Count(r.Runs)))
	return c, nil
}

func (r *Report) noteCaveats(c *plot.Chart, of func(*Result) Estimate) {
	if slices.ContainsFunc(r.Results, func(r Result) bool { return of(&r).LeftOut != nil }) {
		c.AddNote(c.Words().Phrase("A rare, large result was not seen, and is left out"))
	}
	if slices.ContainsFunc(r.Results, func(r Result) bool { return of(&r).Outlier != nil }) {
		c.AddNote(c.Words().Phrase("The average rests on a few runs, and may be far off"))
	}
}

func (r *Report) bestSubject() string {
	stat := max(0, slices.IndexFunc(r.Stats, func(v *ir.Var) bool { return v.Flag("luck") }))
	switch tallies := r.Results[0].Tallies; {
	case len(tallies) > 0 && (len(r.Results) > 1 || len(r.Stats) == 0):
		return tallies[0].Title()
	case len(r.Stats) > 0:
		return r.Stats[stat].Name
	case r.Scenario.Until != nil:
		return length
	}
	return uptime
}

// OverTime draws a stat's mean in each part of a run as a step.
func (r *Report) OverTime(stat *ir.Var, lang string) *plot.Chart {
	look, end := show.LookOf(&stat.Info, lang), r.Moment(1, 1).Float64()
	c, names := plot.Overlay(plot.Steps, r.Builds(), lang)
	c.X = plot.Axis{Label: c.Words().Phrase("Time"), Format: plot.Clock}
	c.Y = plot.Axis{Label: c.Words().Phrase("{0}, on average", look.Name), Format: show.FormatOfVar(stat)}
	if r.Scenario.Until != nil {
		c.X = plot.Axis{Label: c.Words().Phrase("Share of the run"), Format: show.Percent}
	} else if end <= 60 {
		c.X.Format = show.Seconds
	}
	for i, name := range names {
		found := r.Results[i].Stats[stat.Name]
		means := found.OverTime
		if means == nil {
			means = []float64{found.Mean}
		}
		s := plot.Series{Look: name, ID: stat.Name}
		for part, mean := range means {
			s.Points = append(s.Points, plot.Point{X: r.Moment(part, len(means)).Float64(), Y: mean})
		}
		s.Points = append(s.Points, plot.Point{X: end, Y: means[len(means)-1]})
		c.Series = append(c.Series, s)
	}
	r.noteCaveats(c, func(r *Result) Estimate { return r.Stats[stat.Name].Estimate })
	c.Name(look)
	c.Trim()
	return c
}

func (r *Report) perRun(tally int, lang string) (c *plot.Chart, _ error) {
	first, swept := &r.Results[0].Tallies[tally], len(r.Results) > 1
	body := first.Query.Body
	switch {
	case first.Total != nil && (swept || r.tooMany(tally) || first.Rolls == 0):
		c = plot.Measures(r.Builds(), []study.Measure{r.Total(tally)}, lang)
		c.Y.Label = c.Words().Phrase("Total per run")
		r.noteCaveats(c, func(r *Result) Estimate { return *r.Tallies[tally].Total })
	case r.tooMany(tally) || r.Values(tally) == nil:
		return nil, diag.Errorf(body.Span, "this has too many outcomes to draw, or none").Hintf("Chart something else.")
	case first.Total != nil:
		var counts []show.Count
		for _, o := range first.Outcomes {
			counts = append(counts, show.Count{Value: o.Value, Count: o.Count})
		}
		c = plot.Rolls(first.Query, r.Results[0].At, counts, lang)
	case body.Type.Kind == ir.Bool && swept:
		c = plot.Measures(r.Builds(), []study.Measure{r.timesPerRun(tally, ir.OfBool(true))}, lang)
	default:
		measures, _ := r.Commonest(tally, math.MaxInt)
		c = plot.Measures(r.Builds(), measures, lang)
	}
	c.Name(first.Look(lang))
	return c, nil
}
