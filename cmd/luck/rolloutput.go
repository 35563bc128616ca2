package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/screen"
)

// rollOutput takes rolls as they come. Up to a megabyte waits for finish, so a
// command that fails seldom prints half an answer.
type rollOutput interface {
	add(ir.Value, *actor.Trace) error
	finish() error
}

func (f *rollFlags) output(cmd *cobra.Command, q *ir.Query, a *actor.Actor) rollOutput {
	seed := strconv.FormatUint(a.Seed(), 10)
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<20)
	switch {
	case f.tally:
		return f.newTally(cmd, q, a)
	case f.csv:
		return newRollLog(cmd, q, a)
	case f.json && f.explain:
		return &explainedRolls{cmd: cmd, Seed: seed, Rolls: []ir.Value{}, Explain: []*actor.Trace{}}
	case f.json:
		fmt.Fprintf(out, `{"seed":%q,"rolls":[`, seed)
		return &jsonRolls{out: out}
	}
	return textRolls{out, show.FormatOf(q.Body)}
}

type textRolls struct {
	out    *bufio.Writer
	format show.Format
}

func (t textRolls) add(v ir.Value, trace *actor.Trace) error {
	text := diag.Printable(v.Plain())
	if t.format != "" {
		text = t.format.Value(v)
	}
	t.out.WriteString(text)
	if trace != nil {
		for line := range strings.Lines(trace.String()) {
			t.out.WriteString("\n  " + strings.TrimSuffix(line, "\n"))
		}
	}
	return t.out.WriteByte('\n')
}

func (t textRolls) finish() error { return t.out.Flush() }

type jsonRolls struct {
	out   *bufio.Writer
	comma string
}

func (j *jsonRolls) add(v ir.Value, _ *actor.Trace) error {
	text, err := v.AppendJSON(append(j.out.AvailableBuffer(), j.comma...))
	if err != nil {
		return err
	}
	j.comma = ","
	_, err = j.out.Write(text)
	return err
}

func (j *jsonRolls) finish() error {
	j.out.WriteString("]}\n")
	return j.out.Flush()
}

type explainedRolls struct {
	cmd     *cobra.Command
	Seed    string         `json:"seed"`
	Rolls   []ir.Value     `json:"rolls"`
	Explain []*actor.Trace `json:"explain"`
}

func (e *explainedRolls) add(v ir.Value, trace *actor.Trace) error {
	e.Rolls, e.Explain = append(e.Rolls, v), append(e.Explain, trace)
	return nil
}

func (e *explainedRolls) finish() error { return printJSON(e.cmd, e) }

// rollLog is CSV that luck audit reads: each result, and the stats it was rolled at.
type rollLog struct {
	sheet *show.CSV
	typ   *ir.Type
	stats []ir.Value
}

// newRollLog puts any more columns after the result. Stats are titled as in an
// observer's log, since luck audit takes a stat's bare name for its base.
func newRollLog(cmd *cobra.Command, q *ir.Query, a *actor.Actor, more ...string) *rollLog {
	header := append(show.Columns(q.Body.Type, "result"), more...)
	var totals []ir.Value
	for _, stat := range q.Body.Stats {
		header, totals = append(header, "stats."+a.Pack().Program().Stat(int(stat)).Name), append(totals, a.Env().Stats[stat])
	}
	return &rollLog{show.NewCSV(cmd.OutOrStdout(), header...), q.Body.Type, totals}
}

func (l *rollLog) row(v ir.Value, more ...ir.Value) {
	l.sheet.Add(show.Cells(l.typ, v)...)
	l.sheet.Add(more...)
	l.sheet.Add(l.stats...)
	l.sheet.EndRow()
}

func (l *rollLog) add(v ir.Value, _ *actor.Trace) error {
	l.row(v)
	return nil
}

func (l *rollLog) finish() error { return l.sheet.Close() }

type tally struct {
	cmd    *cobra.Command
	flags  *rollFlags
	query  *ir.Query
	actor  *actor.Actor
	counts map[string]*show.Count
	id     []byte
}

func (f *rollFlags) newTally(cmd *cobra.Command, q *ir.Query, a *actor.Actor) *tally {
	return &tally{cmd: cmd, flags: f, query: q, actor: a, counts: make(map[string]*show.Count)}
}

// alsoCounted is an output that lists the rolls, with a tally of them for a chart.
type alsoCounted struct {
	rollOutput
	tally *tally
}

func (a alsoCounted) add(v ir.Value, trace *actor.Trace) error {
	return errors.Join(a.tally.add(v, trace), a.rollOutput.add(v, trace))
}

func (t *tally) add(v ir.Value, _ *actor.Trace) error {
	t.id = v.AppendID(t.id[:0])
	count := t.counts[string(t.id)]
	if count == nil {
		if most := t.flags.limits.Cases; len(t.counts) >= most {
			return diag.Limitf(diag.Span{}, "the tally has more than %d different outcomes", most).Hintf("Tally something coarser, or raise --max-cases.")
		}
		count = &show.Count{Value: v}
		t.counts[string(t.id)] = count
	}
	count.Count++
	return nil
}

func (t *tally) sorted() []show.Count {
	counts := make([]show.Count, 0, len(t.counts))
	for _, count := range t.counts {
		counts = append(counts, *count)
	}
	slices.SortFunc(counts, func(a, b show.Count) int { return ir.Compare(a.Value, b.Value) })
	return counts
}

func (t *tally) finish() error {
	counts := t.sorted()
	switch {
	case t.flags.json:
		return printJSON(t.cmd, map[string]any{"seed": strconv.FormatUint(t.actor.Seed(), 10), "tally": counts})
	case t.flags.csv:
		log := newRollLog(t.cmd, t.query, t.actor, "count")
		for _, c := range counts {
			log.row(c.Value, ir.OfInt(c.Count))
		}
		return log.finish()
	}
	return printText(t.cmd, screen.Tally(t.query, counts))
}
