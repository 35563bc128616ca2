package view

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/tool/sim"
)

const mostRuns = 100_000

// Played is what a scenario's runs came to.
type Played struct {
	Runs   int64    `json:"runs"`
	Tables []Table  `json:"tables"`
	Graphs []*Graph `json:"graphs"`
	Notes  []string `json:"notes"`
}

// Table is some figures of a scenario.
type Table struct {
	Title   string `json:"title"`
	Measure string `json:"measure"` // what the figures are
	Lines   []Line `json:"lines"`
	CSV     string `json:"csv"`

	id string
	// counted is set if the figures share a unit, and whatever is not listed is 0.
	counted bool
}

// Line is a mean over all runs, with its 95% interval as its note.
type Line struct {
	Look
	Figure Figure  `json:"figure"`
	Bar    float64 `json:"bar"` // its length, from 0 to 1

	subject  ir.Value // an outcome, or a name
	estimate sim.Estimate
	pinned   *float64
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
	played := &Played{now.Runs, tablesOf(now), graphsOf(now), []string{}}
	if p.Pinned != nil {
		old, err := p.Pinned.simulate(ctx, name, runs, seed, func(done float64) { progress((1 + done) / stages) })
		if err != nil {
			played.Notes = append(played.Notes, "Nothing pinned to compare with: "+ProblemOf(err).Message+".")
		} else {
			played.compare(tablesOf(old), graphsOf(old))
		}
	}
	for i := range played.Tables {
		if err := played.Tables[i].finish(); err != nil {
			return nil, err
		}
	}
	return played, nil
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

func lineOf(subject ir.Value, look Look, e sim.Estimate, format show.Format) Line {
	short := func(x float64) string { return format.Figure(floatFigure("", x, format).value.Num(), 4) }
	line := Line{Look: look, Figure: floatFigure("", e.Mean, format), subject: subject, estimate: e}
	if line.Figure.Text = short(e.Mean); short(e.Low) != short(e.High) {
		line.Figure.Note = short(e.Low) + " to " + short(e.High)
	}
	return line
}

func tablesOf(r *sim.Report) []Table {
	result, tables := r.Results[0], []Table{}
	for _, tally := range result.Tallies {
		format, title := show.FormatOf(tally.Query.Body), show.LookOfExpr(tally.Query.Body, "").Label()
		t := Table{Title: title, Measure: "times per run", id: "tally " + tally.Expr, counted: !tally.TooMany}
		outcomes := tally.Outcomes
		if len(outcomes) > manyOutcomes {
			outcomes = slices.SortedStableFunc(slices.Values(outcomes), func(a, b sim.Outcome) int { return cmp.Compare(b.Count, a.Count) })[:manyOutcomes]
			t.counted = false
			t.Title += fmt.Sprintf(": the commonest %d of %d outcomes", manyOutcomes, len(tally.Outcomes))
		}
		for _, o := range outcomes {
			t.Lines = append(t.Lines, lineOf(o.Value, lookOf(o.Value, format), o.Estimate(), ""))
		}
		if tables = append(tables, t); tally.Total != nil {
			total := lineOf(ir.OfText("total"), Look{Name: "all results added up"}, *tally.Total, format)
			tables = append(tables, Table{Title: title, Measure: "total per run", Lines: []Line{total}, id: "total " + tally.Expr})
		}
	}
	buffs := Table{Title: "Buffs", Measure: "share of the time", id: "buffs", counted: true, Lines: shown(r.Sources, func(s *ir.Source) Line {
		return lineOf(ir.OfText(s.Name), about(&s.Info).Look, result.Buffs[s.Name], "percent")
	})}
	stats := Table{Title: "Stats", Measure: "mean over the run", id: "stats", Lines: shown(r.Stats, func(v *ir.Var) Line {
		return lineOf(ir.OfText(v.Name), about(&v.Info).Look, result.Stats[v.Name].Estimate, show.FormatOfVar(v))
	})}
	return slices.DeleteFunc(append(tables, buffs, stats), func(t Table) bool { return len(t.Lines) == 0 })
}

// graphsOf draws each stat that can change, over the time of a run.
func graphsOf(r *sim.Report) []*Graph {
	graphs := shown(r.Stats, func(v *ir.Var) *Graph {
		series, means := Series{ID: v.Name, Look: Look{Color: v.Note("color")}}, r.Results[0].Stats[v.Name].OverTime
		for i, mean := range means {
			series.add((float64(i)+0.5)*float(r.Scenario.Lasting)/float64(len(means)), mean)
		}
		return &Graph{Kind: kindNames[plot.Curves], Title: v.Title(""), X: Axis{"Time", plot.Clock}, Y: Axis{"Mean", show.FormatOfVar(v)}, Series: []Series{series}}
	})
	return slices.DeleteFunc(graphs, func(g *Graph) bool { return g.Series[0].Points == nil })
}

func (p *Played) compare(tables []Table, graphs []*Graph) {
	for i := range p.Tables {
		if at := slices.IndexFunc(tables, func(t Table) bool { return t.id == p.Tables[i].id }); at >= 0 {
			p.Tables[i].compare(tables[at])
		}
	}
	for _, g := range p.Graphs {
		for _, old := range graphs {
			if series := old.Series[0]; series.ID == g.Series[0].ID && !slices.Equal(series.Points, g.Series[0].Points) {
				series.Pinned = true
				g.Series = append(g.Series, series)
			}
		}
	}
}

// cover adds the lines of another table that this one lacks, as zeros.
func (t *Table) cover(other *Table) {
	for _, line := range other.Lines {
		if t.find(line) < 0 {
			t.Lines = append(t.Lines, lineOf(line.subject, line.Look, sim.Estimate{}, line.Figure.format))
		}
	}
}

func (t *Table) find(line Line) int {
	subject := line.subject.String()
	return slices.IndexFunc(t.Lines, func(l Line) bool { return l.subject.String() == subject })
}

func (t *Table) compare(pinned Table) {
	if t.counted && pinned.counted {
		t.cover(&pinned)
		pinned.cover(t)
	}
	for i := range t.Lines {
		if at := pinned.find(t.Lines[i]); at >= 0 {
			t.Lines[i].Figure.compare(pinned.Lines[at].Figure)
			t.Lines[i].pinned = &pinned.Lines[at].estimate.Mean
		}
	}
}

// finish scales the bars of figures that share a unit, and writes the CSV.
func (t *Table) finish() error {
	longest, compared := 0.0, false
	for _, line := range t.Lines {
		longest, compared = max(longest, line.estimate.Mean), compared || line.pinned != nil
	}
	if t.id == "buffs" {
		longest = 1
	}
	header := []string{t.Title, t.Measure, "low", "high"}
	if compared {
		header = append(header, "pinned")
	}
	var out bytes.Buffer
	sheet := show.NewCSV(&out, header...)
	for i, line := range t.Lines {
		if longest > 0 && t.counted {
			t.Lines[i].Bar = line.estimate.Mean / longest
		}
		sheet.Add(line.subject)
		if sheet.AddFloat(line.estimate.Mean, line.estimate.Low, line.estimate.High); line.pinned != nil {
			sheet.AddFloat(*line.pinned)
		} else if compared {
			sheet.Add(ir.Value{})
		}
		sheet.EndRow()
	}
	err := sheet.Close()
	t.CSV = out.String()
	return err
}
