package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

const barCells = 12

// layout writes a report for a terminal. Each measure has a row for each
// build, so that the builds of a sweep stand next to one another.
type layout struct {
	*Report
	varying []study.At
	most    int // outcomes of a tally
}

// Text lays out what a simulation found, with all its outcomes or as many as suit.
func (r *Report) Text(all bool) string {
	varying, shared := study.Varying(r.Builds())
	l := layout{r, varying, screen.FewOutcomes}
	if all {
		l.most = math.MaxInt
	} else if len(r.Results) > 1 {
		l.most = 10
	}
	heading := fmt.Sprintf("%s: %s of %s, seed %d\n",
		screen.Bold(diag.Printable(r.Scenario.Title(""))), show.Counted(r.Runs, "run"), duration(r.Scenario.Lasting), r.Seed)
	if given := slices.Concat(r.Given, shared); len(given) > 0 {
		heading += "given " + given.String() + "\n"
	}
	if r.Interrupted {
		heading += screen.Bold("Interrupted: these are only the runs that were finished.") + "\n"
	}
	parts := []string{heading}
	for i := range r.Results[0].Tallies {
		parts = append(parts, l.tally(i))
	}
	parts = slices.DeleteFunc(append(parts, l.buffs(), l.stats()), func(part string) bool { return part == "" })
	if len(parts) == 1 {
		parts = append(parts, "It tallies nothing, and no buff or stat changes in it.\n")
	}
	return strings.Join(parts, "\n")
}

func duration(seconds num.Num) string {
	if hours := seconds.Div(num.Int(3600)); hours.IsInt() {
		return hours.String() + "h"
	} else if minutes := seconds.Div(num.Int(60)); minutes.IsInt() {
		return minutes.String() + "min"
	}
	return show.Seconds.Number(seconds)
}

// columns adds those for a build's settings and for an estimate.
func (l layout) columns(t *page.Table, mean string) *page.Table {
	return screen.SettingColumns(t, l.varying[0]).Right(mean, "95% interval", "low 5%", "high 5%")
}

// rows starts a row for each build, for fill to finish. Only the first says what is measured.
func (l layout) rows(t *page.Table, label []string, m study.Measure, fill func(study.Figure, *Result)) {
	for i, f := range m.Figures {
		t.Row(label...).Add(screen.SettingCells(l.varying[i])...)
		fill(f, &l.Results[i])
		label = make([]string, len(label))
	}
}

func (l layout) tally(i int) string {
	first := &l.Results[0].Tallies[i]
	rolls := show.Digits(num.Shortest(first.Rolls), 4) + " times"
	if first.Rolls == 1 {
		rolls = "once"
	}
	text := fmt.Sprintf("%s, rolled %s a run\n", screen.Bold(diag.Shorten(first.Title(), 200)), rolls)
	measures, leftOut := l.Commonest(i, l.most)
	outcomes := show.Counted(len(measures)+leftOut, "outcome")
	switch {
	case l.tooMany(i):
		return text + l.outcomes(i, nil) + screen.Faint("Too many different outcomes to count; tally something coarser.") + "\n"
	case leftOut > 0 && first.Total != nil:
		return text + l.outcomes(i, nil) + screen.Faint(outcomes+"; --all lists each one.") + "\n"
	case leftOut > 0:
		return text + l.outcomes(i, measures) + screen.Faint(outcomes+", the commonest; --all lists each one.") + "\n"
	}
	return text + l.outcomes(i, measures)
}

func (l layout) outcomes(i int, measures []study.Measure) string {
	first := &l.Results[0].Tallies[i]
	values, perRun, tallest := screen.ValuesOf(first.Query), scaleFor(show.Plain, measures...), 0.0
	t := l.columns(values.Columns(new(page.Table)), "per run")
	if len(measures) > 0 {
		t.Right("at least once").Left("")
	}
	for _, m := range measures {
		tallest = max(tallest, m.Peak())
	}
	for _, m := range measures {
		l.rows(t, values.Cells(m.Outcome), m, func(f study.Figure, r *Result) {
			if o := r.Tallies[i].Find(m.Outcome); o.Count == 0 {
				t.Add(neverSeen(show.Plain, f)...)
			} else {
				t.Add(count(perRun, f)...).Add(shareOfRuns(o.AtLeastOnce)).AddText(screen.Bar(o.PerRun/tallest, barCells, m.Outcome))
			}
		})
	}
	if first.Total != nil && (len(measures) > 0 || first.Rolls > 0) {
		total := l.Total(i)
		totals := scaleFor(values.Format, total)
		l.rows(t, values.Remark("total"), total, func(f study.Figure, _ *Result) { t.Add(count(totals, f)...) })
	}
	return screen.Table(t)
}

func (l layout) buffs() string {
	t, measures := l.columns(new(page.Table).Left("buff"), "uptime").Left(""), l.Uptimes()
	uptimes := scaleFor(show.Percent, measures...)
	for _, m := range measures {
		l.rows(t, []string{m.Decl.About().Name}, m, func(f study.Figure, _ *Result) {
			if f.Float() == 0 && f.High > 0 {
				t.Add(neverSeen(show.Percent, f)...)
			} else {
				t.Add(average(uptimes, f)...).AddText(screen.Bar(f.Float(), barCells, ir.Value{}))
			}
		})
	}
	return screen.Table(t)
}

func (l layout) stats() string {
	t := l.columns(new(page.Table).Left("stat"), "mean").Left("start to end").Right("trough", "peak")
	for _, m := range l.Averages() {
		name, means, lo, hi := m.Decl.About().Name, scaleFor(show.Format(m.Unit), m), 0.0, 0.0
		for _, r := range l.Results {
			lo, hi = min(lo, slices.Min(r.Stats[name].OverTime)), max(hi, slices.Max(r.Stats[name].OverTime))
		}
		l.rows(t, []string{name}, m, func(f study.Figure, r *Result) {
			overTime := r.Stats[name].OverTime
			t.Add(average(means, f)...).Add(sparkline(overTime, lo, hi), means.Rough(slices.Min(overTime)), means.Rough(slices.Max(overTime)))
		})
	}
	if len(t.Rows) == 0 {
		return ""
	}
	return screen.Table(t) + screen.Faint("The bars, trough and peak follow the average run, on one scale for each stat.") + "\n"
}

// scaleFor returns a scale for the figures of what was seen.
func scaleFor(format show.Format, measures ...study.Measure) show.Scale {
	s := show.Scale{Format: format}
	for _, m := range measures {
		for _, f := range m.Figures {
			if f.Float() != 0 {
				s = s.Fitting(f.Low, f.High)
			}
		}
	}
	return s
}

// average writes an estimate of an uptime or a stat.
func average(s show.Scale, f study.Figure) []string {
	mean, interval := s.Interval(f.Float(), f.Low, f.High)
	if interval == "" {
		return []string{mean, "", mean, mean}
	}
	return []string{mean, interval, s.Rough(f.P5), s.Rough(f.P95)}
}

// count writes an estimate of a tally or a total, whose percentiles are mostly whole.
func count(s show.Scale, f study.Figure) []string {
	mean, interval := s.Interval(f.Float(), f.Low, f.High)
	if interval == "" {
		return []string{mean, "", s.Number(f.Num()), s.Number(f.Num())}
	}
	return []string{mean, interval, s.Figure(num.Shortest(f.P5), 4), s.Figure(num.Shortest(f.P95), 4)}
}

// shareOfRuns never rounds to 0% or 100%, which would promise too much.
func shareOfRuns(share float64) string {
	switch {
	case share == 1:
		return "every run"
	case share > 0.999:
		return ">99.9%"
	case share < 0.001:
		return "<0.1%"
	}
	return show.Percent.Places(num.Shortest(share), 1)
}

func neverSeen(format show.Format, f study.Figure) []string {
	return []string{"never seen", "under " + format.Figure(num.Shortest(f.High), 2)}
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
