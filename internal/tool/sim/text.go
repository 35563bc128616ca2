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
	stretch := duration(r.Scenario.Lasting)
	if until := r.Scenario.Until; until != nil {
		stretch = fmt.Sprintf("up to %s, until %s", stretch, show.Quote(until.Body))
	}
	heading := fmt.Sprintf("%s: %s of %s, seed %d\n", screen.Bold(diag.Printable(r.Scenario.Title(""))), show.Counted(r.Runs, "run"), stretch, r.Seed)
	if given := slices.Concat(r.Given, shared); len(given) > 0 {
		heading += "given " + given.String() + "\n"
	}
	if r.Interrupted {
		heading += screen.Bold("Interrupted: these are only the runs that were finished.") + "\n"
	}
	parts := []string{heading, l.lengths()}
	for i := range r.Results[0].Tallies {
		parts = append(parts, l.tally(i))
	}
	parts = slices.DeleteFunc(append(parts, l.buffs(), l.stats(), l.differences(), l.thinTails()), func(part string) bool { return part == "" })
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
	screen.SettingColumns(t, l.varying[0]).Right(mean, "95% interval", "low 5%", "high 5%")
	for _, percent := range l.Percentiles {
		t.Right("p" + percent.String())
	}
	return t
}

// rows starts a row for each build, for fill to finish. Only the first says what is measured.
func (l layout) rows(t *page.Table, label []string, fill func(*Result)) {
	for i := range l.Results {
		t.Row(label...).Add(screen.SettingCells(l.varying[i])...)
		fill(&l.Results[i])
		label = make([]string, len(label))
	}
}

// footnotes returns those of each build's interval that is marked.
func (l layout) footnotes(format show.Format, of func(*Result) Estimate) (notes string) {
	for i := range l.Results {
		for _, caveat := range of(&l.Results[i]).Caveats(format) {
			notes += mark + " " + caveat.Heading
			if len(l.varying[i]) > 0 {
				notes += ", at " + l.varying[i].String()
			}
			notes += ":\n  " + caveat.Detail + "\n"
		}
	}
	return notes
}

func (l layout) lengths() string {
	if l.Scenario.Until == nil {
		return ""
	}
	unit, seconds := l.timeUnit()
	var scale show.Scale
	for _, r := range l.Results {
		scale = scale.Fitting(r.Length.Low/seconds, r.Length.High/seconds)
	}
	t := l.columns(new(page.Table).Left("length"), "mean").Right("reached " + duration(l.Scenario.Lasting) + " first")
	l.rows(t, []string{unit}, func(r *Result) {
		reached := "no run"
		if share := r.ReachedLasting; share.Count > 0 {
			reached = fmt.Sprintf("%s (%s)", shareOfRuns(share.Mean), show.Whole(share.Count))
		}
		t.Add(cells(scale, *r.Length, l.Percentiles, seconds, scale.Rough)...).Add(reached)
	})
	return screen.Table(t) + l.footnotes(show.Seconds, func(r *Result) Estimate { return *r.Length })
}

// timeUnit returns one that suits the lengths of runs, and its seconds.
func (l layout) timeUnit() (name string, seconds float64) {
	switch longest := l.Length().Peak(); {
	case longest >= 3*3600:
		return "hours", 3600
	case longest >= 3*60:
		return "minutes", 60
	}
	return "seconds", 1
}

func (l layout) tally(i int) string {
	first := &l.Results[0].Tallies[i]
	rolls := l.rolls(i)
	text := fmt.Sprintf("%s, rolled %s a run\n", screen.Bold(diag.Shorten(first.Title(), 200)), rolls)
	measures, leftOut := l.Commonest(i, l.most)
	outcomes := show.Counted(len(measures)+leftOut, "outcome")
	switch {
	case first.Items != nil && leftOut > 0:
		return text + l.items(i, measures) + screen.Faint(show.Counted(len(measures)+leftOut, "item")+", the commonest; --all lists each one.") + "\n"
	case first.Items != nil:
		return text + l.items(i, measures)
	case l.tooMany(i):
		return text + l.outcomes(i, nil) + screen.Faint("Too many different outcomes to count; tally something coarser.") + "\n"
	case leftOut > 0 && first.Total != nil:
		return text + l.outcomes(i, nil) + screen.Faint(outcomes+"; --all lists each one.") + "\n"
	case leftOut > 0:
		return text + l.outcomes(i, measures) + screen.Faint(outcomes+", the commonest; --all lists each one.") + "\n"
	}
	return text + l.outcomes(i, measures)
}

// rolls says how often a tally is rolled, which may depend on the build.
func (l layout) rolls(tally int) string {
	least, most := math.Inf(1), 0.0
	for _, r := range l.Results {
		least, most = min(least, r.Tallies[tally].Rolls), max(most, r.Tallies[tally].Rolls)
	}
	switch from, to := show.Digits(num.Shortest(least), 4), show.Digits(num.Shortest(most), 4); {
	case from != to:
		return from + " to " + to + " times"
	case least == 1 && most == 1:
		return "once"
	default:
		return from + " times"
	}
}

func (l layout) outcomes(i int, measures []study.Measure) string {
	first := &l.Results[0].Tallies[i]
	values, perRun, tallest := screen.ValuesOf(first.Query).Titled(diag.Printable(first.Title())), scaleFor(show.Plain, measures...), 0.0
	t := l.columns(values.Columns(new(page.Table)), "per run")
	if len(measures) > 0 {
		t.Right("at least once").Left("")
	}
	for _, m := range measures {
		tallest = max(tallest, m.Peak())
	}
	for _, m := range measures {
		l.rows(t, values.Cells(m.Outcome), func(r *Result) {
			if o := r.Tallies[i].Find(m.Outcome); o.Count == 0 {
				t.Add(l.notSeen(show.Plain, o.High)...)
			} else {
				t.Add(count(perRun, o.Estimate(), l.Percentiles)...).Add(shareOfRuns(o.AtLeastOnce)).AddText(screen.Bar(o.PerRun/tallest, barCells, m.Outcome))
			}
		})
	}
	if first.Total != nil && (len(measures) > 0 || slices.ContainsFunc(l.Results, func(r Result) bool { return r.Tallies[i].Rolls > 0 })) {
		totals, total := scaleFor(values.Format, l.Total(i)), func(r *Result) Estimate { return *r.Tallies[i].Total }
		l.rows(t, values.Remark("total"), func(r *Result) { t.Add(count(totals, total(r), l.Percentiles)...) })
		return screen.Table(t) + l.footnotes(values.Format, total)
	}
	return screen.Table(t)
}

func (l layout) buffs() string {
	t, measures := l.columns(new(page.Table).Left("buff"), "uptime").Left(""), l.Uptimes()
	uptimes := scaleFor(show.Percent, measures...)
	for _, m := range measures {
		name := m.Decl.About().Name
		l.rows(t, []string{name}, func(r *Result) {
			if e := r.Buffs[name]; e.Mean == 0 && e.High > 0 {
				t.Add(l.notSeen(show.Percent, e.High)...)
			} else {
				t.Add(average(uptimes, e, l.Percentiles)...).AddText(screen.Bar(e.Mean, barCells, ir.Value{}))
			}
		})
	}
	return screen.Table(t)
}

func (l layout) stats() string {
	t := l.columns(new(page.Table).Left("stat"), "mean").Left("start to end").Right("trough", "peak")
	notes := ""
	for _, m := range l.Averages() {
		name, means, lo, hi := m.Decl.About().Name, scaleFor(show.Format(m.Unit), m), 0.0, 0.0
		for _, r := range l.Results {
			lo, hi = min(lo, slices.Min(r.Stats[name].OverTime)), max(hi, slices.Max(r.Stats[name].OverTime))
		}
		l.rows(t, []string{name}, func(r *Result) {
			overTime := r.Stats[name].OverTime
			t.Add(average(means, r.Stats[name].Estimate, l.Percentiles)...).
				Add(sparkline(overTime, lo, hi), means.Rough(slices.Min(overTime)), means.Rough(slices.Max(overTime)))
		})
		notes += l.footnotes(means.Format, func(r *Result) Estimate { return r.Stats[name].Estimate })
	}
	if len(t.Rows) == 0 {
		return ""
	}
	return screen.Table(t) + notes + screen.Faint("The bars, trough and peak follow the average run, on one scale for each stat.") + "\n"
}

func (l layout) notSeen(format show.Format, bound float64) []string {
	return []string{l.NotSeen(), "under " + format.Figure(num.Shortest(bound), 2)}
}

// NotSeen is what stands for the mean of something that never happened.
func (r *Report) NotSeen() string { return "not seen in " + show.Counted(r.Runs, "run") }

// thinTails warns of the percentiles that few runs lie beyond.
func (l layout) thinTails() string {
	const enough = 10
	var thin []string
	for _, percent := range l.Percentiles {
		if tail := num.Min(percent, num.Int(100).Sub(percent)); tail.Mul(num.Int(l.Runs)).Less(num.Int(100 * enough)) {
			thin = append(thin, "p"+percent.String())
		}
	}
	if thin == nil {
		return ""
	}
	return screen.Faint(fmt.Sprintf("Fewer than %d runs lie beyond %s, so more runs may give quite another figure.", enough, strings.Join(thin, ", "))) + "\n"
}
