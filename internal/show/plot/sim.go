package plot

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/sim"
)

// uptime is the subject of the chart of all the buffs.
const uptime = "uptime"

// Subjects returns what Sim can draw for any report of a scenario: its tallies,
// the stats that are numbers, and "uptime".
func Subjects(prog *ir.Program, scenario *ir.Scenario) (subjects []string) {
	for _, line := range scenario.Lines {
		if line.Tally != nil {
			subjects = append(subjects, show.Source(line.Tally.Body.Span))
		}
	}
	for _, stat := range prog.Stats {
		if stat.Type.Kind == ir.Number {
			subjects = append(subjects, stat.Name)
		}
	}
	return append(subjects, uptime)
}

// Sim charts one of the Subjects of a simulation. With none, it takes a stat
// that changes, or for a sweep the first tally.
func Sim(r *sim.Report, subject, lang string) (c *Chart, err error) {
	if subject == "" {
		subject = bestSubject(r)
	}
	tally := slices.IndexFunc(r.Results[0].Tallies, func(t sim.Tally) bool { return show.Source(t.Query.Body.Span) == subject })
	stat, _ := r.Program.ByName[subject].(*ir.Var)
	switch _, averaged := r.Results[0].Stats[subject]; {
	case averaged:
		c = overTime(r, stat, lang)
	case tally >= 0:
		c, err = perRun(r, tally, lang)
	case subject == uptime && len(r.Sources) > 0:
		c = uptimes(r, lang)
	default:
		err = diag.Errorf(diag.Span{}, "scenario %s has no %s to draw", r.Scenario.Name, diag.Shorten(subject, 60)).
			Hintf("A chart shows a tally, a stat, or the uptime of buffs.")
	}
	if err != nil {
		return nil, err
	}
	c.Title += " — " + r.Scenario.Title(lang)
	c.AddNote(fmt.Sprintf(WordsIn(lang).Runs, count(r.Runs, lang)))
	return c, nil
}

func count(n int64, lang string) string { return number(float64(n), tickDigits, "", lang) }

func bestSubject(r *sim.Report) string {
	stat := max(0, slices.IndexFunc(r.Stats, func(v *ir.Var) bool { return v.Flag("luck") }))
	switch tallies := r.Results[0].Tallies; {
	case len(tallies) > 0 && (len(r.Results) > 1 || len(r.Stats) == 0):
		return show.Source(tallies[0].Query.Body.Span)
	case len(r.Stats) > 0:
		return r.Stats[stat].Name
	}
	return uptime
}

// overTime draws the mean in each part of a run as a step.
func overTime(r *sim.Report, stat *ir.Var, lang string) *Chart {
	look, words := show.LookOf(&stat.Info, lang), WordsIn(lang)
	c := &Chart{Kind: Steps, Title: look.Label(), Lang: lang, X: Axis{words.Time, Clock}, Y: Axis{fmt.Sprintf(words.MeanOf, look.Name), show.Declared(&stat.Info)}}
	lasting := r.Scenario.Lasting.Float64()
	if lasting <= 60 {
		c.X.Format = "seconds"
	}
	c.AddNote(Common(r.Builds(), lang))
	for i, name := range Names(r.Builds(), lang) {
		found := r.Results[i].Stats[stat.Name]
		means := found.OverTime
		if means == nil {
			means = []float64{found.Mean}
		}
		s := Series{Look: show.Look{Name: name}}
		for part, mean := range means {
			s.Points = append(s.Points, Point{X: r.Moment(part, len(means)).Float64(), Y: mean})
		}
		if s.Points = append(s.Points, Point{X: lasting, Y: means[len(means)-1]}); len(r.Results) == 1 {
			s.Color = look.Color
		}
		c.Series = append(c.Series, s)
	}
	c.Trim()
	return c
}

func perRun(r *sim.Report, tally int, lang string) (c *Chart, _ error) {
	first, words := &r.Results[0].Tallies[tally], WordsIn(lang)
	body := first.Query.Body
	format, look := show.FormatOf(body), show.LookOfExpr(body, lang)
	tooMany := slices.ContainsFunc(r.Results, func(r sim.Result) bool { return r.Tallies[tally].TooMany })
	values := r.Values(tally)
	switch {
	case first.Total != nil && (len(r.Results) > 1 || tooMany || first.Rolls == 0):
		c = compare(r, []show.Look{{Color: look.Color}}, lang, func(r *sim.Result, _ int) sim.Estimate { return *r.Tallies[tally].Total })
		c.Y = Axis{words.TotalPerRun, format}
	case tooMany || len(values) == 0:
		return nil, diag.Errorf(body.Span, "this has too many outcomes to draw, or none").Hintf("Chart something else.")
	case first.Total != nil:
		var counts []show.Count
		for _, o := range first.Outcomes {
			counts = append(counts, show.Count{Value: o.Value, Count: o.Count})
		}
		c = shares(first.Query, r.Results[0].At, counts, lang)
	default:
		if body.Type.Kind == ir.Bool && len(r.Results) > 1 {
			values = []ir.Value{ir.OfBool(true)}
		}
		looks := make([]show.Look, len(values))
		for i, v := range values {
			looks[i] = LookOf(v, format, lang)
		}
		c = compare(r, looks, lang, func(r *sim.Result, i int) sim.Estimate { return r.Tallies[tally].Find(values[i]).Estimate() })
		c.Y.Label = words.PerRun
	}
	c.Title = look.Label()
	return c, nil
}

func uptimes(r *sim.Report, lang string) *Chart {
	looks := make([]show.Look, len(r.Sources))
	for i, source := range r.Sources {
		looks[i] = show.LookOf(&source.Info, lang)
	}
	c := compare(r, looks, lang, func(result *sim.Result, i int) sim.Estimate { return result.Buffs[r.Sources[i].Name] })
	c.Title, c.Y = WordsIn(lang).Buffs, Axis{WordsIn(lang).Uptime, "percent"}
	return c
}

// compare draws a figure for each of some things: as bars or, over a sweep, as curves.
func compare(r *sim.Report, things []show.Look, lang string, figure func(r *sim.Result, thing int) sim.Estimate) *Chart {
	series, bars := make([]Series, len(things)), Series{}
	for i, look := range things {
		series[i].Look = look
		for b := range r.Results {
			e := figure(&r.Results[b], i)
			series[i].Points = append(series[i].Points, Point{Y: e.Mean, Low: e.Low, High: e.High})
		}
		bars.Points = append(bars.Points, series[i].Points[0])
	}
	c := &Chart{Kind: Bars, Lang: lang, Rows: things, Series: []Series{bars}}
	if len(r.Results) > 1 {
		c = Sweep(r.Builds(), series, lang)
	} else {
		c.AddNote(Common(r.Builds(), lang))
		c.Trim()
	}
	c.AddNote(WordsIn(lang).Interval95)
	return c
}
