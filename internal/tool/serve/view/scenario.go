package view

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/sim"
)

const mostRuns = 100_000

// Played is what a scenario's runs came to.
type Played struct {
	Caption string        `json:"caption"` // its runs, its seed, and the settings that it started with
	Tables  []Table       `json:"tables"`
	Charts  []*plot.Chart `json:"charts"`
	Notes   []string      `json:"notes"`
}

// Table is like means over all of a scenario's runs. Each has its 95% interval as its note.
type Table struct {
	Title    string   `json:"title"`
	Measure  string   `json:"measure"` // what the figures are
	Rows     []Row    `json:"rows"`
	FullBar  float64  `json:"fullBar"` // the value that fills a bar, or 0 if there are none
	CSV      string   `json:"csv"`
	Warnings []string `json:"warnings,omitempty"` // of what its intervals leave out

	id       string
	measures []study.Measure
	// counted is set if the figures share a unit, and whatever is not listed is 0.
	counted bool
	notSeen string // stands for such a 0
}

// Play runs a scenario with the settings in place of its own. The pinned stage
// plays it from the same seed. Progress is told the share that is done.
func (p Pair) Play(ctx context.Context, name string, runs int64, seed uint64, progress func(float64)) (*Played, error) {
	if runs < 1 || runs > mostRuns {
		return nil, diag.Limitf(diag.Span{}, "the workbench plays from 1 to %d runs", mostRuns).Hintf("For more, use luck sim.")
	}
	stages := 1.0
	if p.Pinned != nil {
		stages = 2
	}
	now, err := p.Now.simulate(ctx, name, runs, seed, func(done float64) { progress(done / stages) })
	if err != nil {
		return nil, err
	}
	played := &Played{Tables: tablesOf(now), Charts: chartsOf(now), Notes: []string{}}
	var pinned []Table
	if p.Pinned != nil {
		old, err := p.Pinned.simulate(ctx, name, runs, seed, func(done float64) { progress((1 + done) / stages) })
		if err != nil {
			p.Pinned, played.Notes = nil, append(played.Notes, nothingPinned(err))
		} else {
			pinned = tablesOf(old)
			for _, before := range chartsOf(old) {
				for _, c := range played.Charts {
					addPinned(c, before)
				}
			}
		}
	}
	played.Caption = fmt.Sprintf("%s from seed %d. %s", show.Counted(now.Runs, "run"), seed, p.caption(func(s *Stage) string { return s.startOf(name) }))
	for _, old := range pinned {
		if !slices.ContainsFunc(played.Tables, func(t Table) bool { return t.id == old.id }) {
			// A scenario has no table of buffs if none can run. Any other was taken out of it.
			played.Tables = append(played.Tables, Table{Title: old.Title, Measure: old.Measure, FullBar: old.FullBar, id: old.id, counted: old.id == "buffs"})
		}
	}
	for i, t := range played.Tables {
		var old Table
		if at := slices.IndexFunc(pinned, func(old Table) bool { return old.id == t.id }); at >= 0 {
			old = pinned[at]
		}
		if err := played.Tables[i].finish(old); err != nil {
			return nil, err
		}
	}
	return played, nil
}

// startOf describes the settings that a scenario starts with.
func (s *Stage) startOf(name string) string {
	set := settingsOf(s.program().ByName[name].(*ir.Scenario).Given, "")
	maps.Copy(set, settingsOf(s.at, ""))
	return s.describe(set, nil)
}

func (s *Stage) simulate(ctx context.Context, name string, runs int64, seed uint64, progress func(float64)) (*sim.Report, error) {
	scenario, missing := ir.Find[*ir.Scenario](s.program(), name, "scenario")
	if missing != nil {
		return nil, missing
	}
	return sim.Run(ctx, sim.Spec{Pack: s.play.Pack, Scenario: scenario, Settings: s.at, Seed: seed, Runs: runs}, sim.Options{
		Jobs:     max(1, runtime.GOMAXPROCS(0)-1), // the sliders keep a core
		Progress: func(done, total int64) { progress(min(1, float64(done)/float64(total))) },
	})
}

func tablesOf(r *sim.Report) []Table {
	tables, result := []Table{}, &r.Results[0]
	if result.Length != nil {
		until := "until " + show.Quote(r.Scenario.Until.Body)
		tables = append(tables,
			Table{Title: "Length of a run", Measure: until, id: "length", measures: []study.Measure{r.Length()}, Warnings: warningsOf(*result.Length, ir.InSeconds)},
			Table{Title: "Ran out of time", Measure: "share of the runs", FullBar: 1, id: "lasting", measures: []study.Measure{r.ReachedLasting()}, notSeen: r.NotSeen()})
	}
	for i, tally := range result.Tallies {
		title := tally.Look("").Label()
		measures, leftOut := r.Commonest(i, manyOutcomes)
		t := Table{Title: title, Measure: "times per run", id: "tally " + tally.Expr, measures: measures, counted: leftOut == 0, notSeen: r.NotSeen()}
		listed := "outcomes"
		if tally.Items != nil {
			t.Measure, listed = "amount per run", "items"
		} else if tally.TooMany {
			t.counted = false
		}
		if leftOut > 0 {
			t.Title += fmt.Sprintf(": the commonest %d of %d %s", manyOutcomes, len(measures)+leftOut, listed)
		}
		tables = append(tables, t)
		if tally.Total != nil {
			tables = append(tables, Table{Title: title, Measure: "total per run", id: "total " + tally.Expr, measures: []study.Measure{r.Total(i)},
				Warnings: warningsOf(*tally.Total, tally.Query.Body.Unit)})
		}
	}
	stats := Table{Title: "Stats", Measure: "mean over the run", id: "stats", measures: r.Averages()}
	for _, m := range stats.measures {
		name := m.Decl.About().Name
		for _, warning := range warningsOf(result.Stats[name].Estimate, m.Unit) {
			stats.Warnings = append(stats.Warnings, name+". "+warning)
		}
	}
	tables = append(tables,
		Table{Title: "Buffs", Measure: "share of the time", FullBar: 1, id: "buffs", measures: r.Uptimes(), counted: true, notSeen: r.NotSeen()},
		stats)
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.measures) == 0 })
}

func warningsOf(e sim.Estimate, unit ir.Unit) (all []string) {
	for _, caveat := range e.Caveats(show.Format(unit)) {
		all = append(all, caveat.Heading+": "+caveat.Detail)
	}
	return all
}

// chartsOf draws each stat that can change, over the time of a run.
func chartsOf(r *sim.Report) []*plot.Chart {
	charts := shown(r.Stats, func(v *ir.Var) *plot.Chart {
		c := r.OverTime(v, "")
		c.Note = "" // the page shows the settings
		return drawable(c)
	})
	return slices.DeleteFunc(charts, func(c *plot.Chart) bool { return c == nil })
}

// subjectOf returns an outcome or a name, which is the same in any version of the pack.
func subjectOf(m study.Measure) ir.Value {
	switch {
	case m.Summed:
		return ir.OfText("total")
	case m.Decl != nil:
		return ir.OfText(m.Decl.About().Name)
	}
	return m.Outcome
}

func (t *Table) find(like study.Measure) int {
	subject := subjectOf(like).String()
	return slices.IndexFunc(t.measures, func(m study.Measure) bool { return subjectOf(m).String() == subject })
}

// cover adds the measures of another table that this one lacks, as zeros.
func (t *Table) cover(other *Table) {
	for _, m := range other.measures {
		if t.find(m) < 0 {
			m.Figures = []study.Figure{study.Inexact(study.Sampled, 0)}
			t.measures = append(t.measures, m)
		}
	}
}

func (t *Table) rowOf(m study.Measure) Row {
	f, format := m.Figures[0], show.Format(m.FigureUnit())
	row := Row{Look: plot.SeriesOf(m, "").Look, Figure: Figure{value: study.Figure{Value: f.Value}, format: format}, Value: float(f.Num())}
	row.Figure.Text, row.Figure.Note = show.Scale{Format: format}.Interval(row.Value, f.Low, f.High)
	if row.Value == 0 && f.High > 0 && t.notSeen != "" {
		row.Figure.Text, row.Figure.Note = t.notSeen, "under "+format.Figure(num.Shortest(f.High), 2)
	}
	if m.Summed {
		row.Name = "all results added up"
	}
	return row
}

// finish writes the rows and the CSV, beside those of a pinned table that may be empty.
func (t *Table) finish(pinned Table) error {
	if t.counted && pinned.counted {
		t.cover(&pinned)
		pinned.cover(t)
	}
	header := []string{t.Title, t.Measure, "low", "high"}
	if pinned.measures != nil {
		header = append(header, "pinned")
	}
	var out bytes.Buffer
	sheet := show.NewCSV(&out, header...)
	for _, m := range t.measures {
		row := t.rowOf(m)
		sheet.Add(subjectOf(m))
		sheet.AddFloat(row.Value, m.Figures[0].Low, m.Figures[0].High)
		if at := pinned.find(m); at >= 0 {
			row.compare(pinned.rowOf(pinned.measures[at]).Figure)
			sheet.AddFloat(*row.Pinned)
		} else if pinned.measures != nil {
			sheet.Add(ir.Value{})
		}
		sheet.EndRow()
		if t.counted {
			t.FullBar = max(t.FullBar, row.Value)
		}
		t.Rows = append(t.Rows, row)
	}
	for _, m := range pinned.measures {
		if t.find(m) < 0 {
			row := pinned.rowOf(m)
			sheet.Add(subjectOf(m), ir.Value{}, ir.Value{}, ir.Value{})
			sheet.AddFloat(row.Value)
			sheet.EndRow()
			t.Rows = append(t.Rows, Row{Look: row.Look, Figure: Figure{Text: "not listed", Was: row.Figure.Text}})
		}
	}
	err := sheet.Close()
	t.CSV = out.String()
	return err
}
