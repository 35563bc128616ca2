package screen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/sim"
)

// simulation lays a report out. Each thing measured has a row for each build,
// so that the builds of a sweep stand next to one another.
type simulation struct {
	*sim.Report
	varying []int // indexes into each At
	detail  Detail
}

// Sim lays out what a simulation found.
func Sim(r *sim.Report, detail Detail) string {
	s, first := simulation{Report: r, detail: detail}, r.Results[0]
	given := slices.Clone(r.Given)
	for i, setting := range first.At {
		if slices.ContainsFunc(r.Results, func(r sim.Result) bool { return !r.At[i].Values[0].Equal(setting.Values[0]) }) {
			s.varying = append(s.varying, i)
		} else {
			given = append(given, setting)
		}
	}
	heading := fmt.Sprintf("%s: %s of %s, seed %d\n", Bold(diag.Printable(r.Scenario.Title(""))), counted(r.Runs, "run"), duration(r.Scenario.Lasting), r.Seed)
	if len(given) > 0 {
		heading += "given " + given.String() + "\n"
	}
	if r.Interrupted {
		heading += Bold("Interrupted: these are only the runs that were finished.") + "\n"
	}
	parts := []string{heading}
	for i := range first.Tallies {
		parts = append(parts, s.tally(i))
	}
	parts = append(parts, s.buffs(), s.stats())
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 1 {
		parts = append(parts, "It tallies nothing, and no buff or stat changes in it.\n")
	}
	return strings.Join(parts, "\n")
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return show.Grouped(strconv.FormatInt(n, 10)) + " " + noun
}

func duration(seconds num.Num) string {
	if hours := seconds.Div(num.Int(3600)); hours.IsInt() {
		return hours.String() + "h"
	} else if minutes := seconds.Div(num.Int(60)); minutes.IsInt() {
		return minutes.String() + "min"
	}
	return show.Format("seconds").Number(seconds)
}

// figures adds the columns for a build's settings and for an estimate.
func (s simulation) figures(t *Table, mean string) *Table {
	for _, i := range s.varying {
		setting := s.Results[0].At[i]
		t.columns([]string{setting.Name()}, setting.Values[0].Key().Kind() == ir.Number)
	}
	return t.Right(mean, "95% interval", "low 5%", "high 5%")
}

// rows adds a row for each build. Only the first says what is measured.
func (s simulation) rows(t *Table, label []string, cells func(*sim.Result) []string) {
	for b := range s.Results {
		r, row := &s.Results[b], slices.Clone(label)
		for _, i := range s.varying {
			row = append(row, show.FormatOfSetting(r.At[i]).Value(r.At[i].Values[0]))
		}
		t.Row(append(row, cells(r)...)...)
		label = make([]string, len(label))
	}
}

// across returns an estimate from each build.
func (s simulation) across(of func(*sim.Result) sim.Estimate) (all []sim.Estimate) {
	for b := range s.Results {
		all = append(all, of(&s.Results[b]))
	}
	return all
}

func (s simulation) tally(i int) string {
	first := &s.Results[0].Tallies[i]
	v := viewOf(first.Query)
	rolls := approximately("", first.Rolls, 4) + " times"
	if first.Rolls == 1 {
		rolls = "once"
	}
	text := fmt.Sprintf("%s, rolled %s a run\n", Bold(diag.Shorten(show.Source(first.Query.Body.Span), 200)), rolls)
	most := fewOutcomes
	if s.detail == All {
		most = math.MaxInt
	} else if len(s.Results) > 1 {
		most = 10
	}
	values, leftOut := s.Commonest(i, most)
	var note string
	switch {
	case slices.ContainsFunc(s.Results, func(r sim.Result) bool { return r.Tallies[i].TooMany }):
		values, note = nil, "Too many different outcomes to count; tally something coarser."
	case leftOut > 0 && first.Total != nil:
		values, note = nil, counted(int64(len(values)+leftOut), "outcome")+"; --all lists each one."
	case leftOut > 0:
		note = counted(int64(len(values)+leftOut), "outcome") + ", the commonest; --all lists each one."
	}
	if len(values) > 0 || first.Total != nil && first.Rolls > 0 {
		text += s.outcomes(i, v, values)
	}
	if note != "" {
		text += Faint(note) + "\n"
	}
	return text
}

func (s simulation) outcomes(i int, v view, values []ir.Value) string {
	const cells = 12
	t, tallest := s.figures(v.table(), "per run"), 0.0
	if len(values) > 0 {
		t.Right("at least once").Left("")
	}
	for _, r := range s.Results {
		for _, o := range r.Tallies[i].Outcomes {
			tallest = max(tallest, o.PerRun)
		}
	}
	var seen []sim.Estimate
	for _, value := range values {
		seen = append(seen, s.across(func(r *sim.Result) sim.Estimate { return r.Tallies[i].Find(value).Estimate() })...)
	}
	perRun := scaleFor("", slices.DeleteFunc(seen, func(e sim.Estimate) bool { return e.Mean == 0 }))
	for _, value := range values {
		s.rows(t, v.cells(value), func(r *sim.Result) []string {
			o := r.Tallies[i].Find(value)
			if o.Count == 0 {
				return neverSeen("", o.High)
			}
			return append(perRun.count(o.Estimate()), shareOfRuns(o.AtLeastOnce), Bar(o.PerRun/tallest, cells, value))
		})
	}
	if s.Results[0].Tallies[i].Total != nil {
		totals := scaleFor(v.format, s.across(func(r *sim.Result) sim.Estimate { return *r.Tallies[i].Total }))
		s.rows(t, v.label("total"), func(r *sim.Result) []string { return totals.count(*r.Tallies[i].Total) })
	}
	return t.String()
}

func (s simulation) buffs() string {
	t := s.figures(new(Table).Left("buff"), "uptime").Left("")
	var all []sim.Estimate
	for _, source := range s.Sources {
		all = append(all, s.across(func(r *sim.Result) sim.Estimate { return r.Buffs[source.Name] })...)
	}
	uptimes := scaleFor("percent", slices.DeleteFunc(all, func(e sim.Estimate) bool { return e.Mean == 0 }))
	for _, source := range s.Sources {
		if !source.Flag("hidden") {
			s.rows(t, []string{source.Name}, func(r *sim.Result) []string {
				if e := r.Buffs[source.Name]; e.Mean == 0 && e.High > 0 {
					return neverSeen("percent", e.High)
				}
				return append(uptimes.average(r.Buffs[source.Name]), Bar(r.Uptime[source.Name], 12, ir.Value{}))
			})
		}
	}
	return unlessEmpty(t)
}

func (s simulation) stats() string {
	t := s.figures(new(Table).Left("stat"), "mean").Left("start to end").Right("trough", "peak")
	for _, stat := range s.Stats {
		if stat.Flag("hidden") {
			continue
		}
		format, lo, hi := show.Declared(&stat.Info), math.Inf(1), math.Inf(-1)
		for _, r := range s.Results {
			lo, hi = min(lo, 0, slices.Min(r.Stats[stat.Name].OverTime)), max(hi, 0, slices.Max(r.Stats[stat.Name].OverTime))
		}
		means := scaleFor(format, s.across(func(r *sim.Result) sim.Estimate { return r.Stats[stat.Name].Estimate }))
		s.rows(t, []string{stat.Name}, func(r *sim.Result) []string {
			found := r.Stats[stat.Name]
			return append(means.average(found.Estimate), sparkline(found.OverTime, lo, hi),
				means.spread(slices.Min(found.OverTime)), means.spread(slices.Max(found.OverTime)))
		})
	}
	if len(t.rows) == 0 {
		return ""
	}
	return t.String() + Faint("The bars, trough and peak follow the average run, on one scale for each stat.") + "\n"
}

func unlessEmpty(t *Table) string {
	if len(t.rows) == 0 {
		return ""
	}
	return t.String()
}

func sparkline(values []float64, lo, hi float64) string {
	const each = 3
	levels := []rune("▁▂▃▄▅▆▇█")
	var line []rune
	for part := range slices.Chunk(values, each) {
		share := 0.0
		for _, x := range part {
			if hi > lo {
				share += (x - lo) / (hi - lo) / float64(len(part))
			}
		}
		line = append(line, levels[int(math.Round(share*float64(len(levels)-1)))])
	}
	return string(line)
}
