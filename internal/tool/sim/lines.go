package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// line is a line of the scenario that may happen.
type line struct {
	*ir.Line
	body    []statement
	event   *ir.Event     // if all it does is fire one
	varying *actor.Roll   // its Period, or nil
	times   int64         // at the most, if they are at fixed moments
	period  time.Duration // if it is a whole number of nanoseconds
	gap     float64       // the same, near enough for a random one
}

// tallied is what the statements of one name count.
type tallied struct {
	name      string
	query     *ir.Query // of the first
	times     int64     // in a run, at the most, unless it is unbounded
	unbounded bool
}

// isTimed reports whether the line's moments are known before a run.
func (l *line) isTimed() bool { return l.Timing != ir.AboutEvery && l.Period == nil }

func (p *plan) addLines() error {
	for _, written := range p.Scenario.Lines {
		l, times := line{Line: written}, num.One
		switch {
		case l.Period != nil:
			l.varying, p.open = p.Pack.Prepare(l.Period), true
		case l.Timing == ir.Every || l.Timing == ir.AboutEvery:
			times = p.Scenario.Lasting.FloorDiv(l.Time)
		case p.Scenario.Lasting.Less(l.Time):
			times = num.Zero
		}
		if err := p.foresee(written, times); err != nil {
			return err
		}
		if l.isTimed() {
			l.times, _ = num.Min(times, num.Int(maxActions+1)).Int64()
		}
		if whole, ok := l.Time.Mul(num.Int(int64(time.Second))).Int64(); ok {
			l.period = time.Duration(whole)
		}
		l.gap, l.body = nanoseconds(l.Time), p.prepare(&l, l.Body)
		if len(l.Body) == 1 {
			l.event = l.Body[0].Event
		}
		if l.Timing == ir.AtEnd {
			p.atEnd = append(p.atEnd, l)
		} else if l.times > 0 || !l.isTimed() {
			p.lines = append(p.lines, l)
		}
	}
	return nil
}

func nanoseconds(seconds num.Num) float64 {
	return min(seconds.Mul(num.Int(int64(time.Second))).Float64(), 1e300)
}

// foresee counts the actions of a line, and refuses a run that is sure to take too many.
func (p *plan) foresee(l *ir.Line, times num.Num) error {
	if p.until != nil {
		return nil
	}
	total := times.Mul(num.Int(int64(max(1, len(l.Body))))).Add(num.Int(p.actions))
	if num.Int(maxActions).Less(total) {
		return diag.Limitf(l.Span, "a run of %s would take %s actions or more, and the limit is %s",
			p.Scenario.Name, show.Grouped(show.Digits(total, 3)), show.Whole(int64(maxActions))).
			Hintf("Make this happen less often, or the scenario shorter.")
	}
	p.actions, _ = total.Int64()
	return nil
}

func (p *plan) prepare(l *line, body []*ir.Statement) (ready []statement) {
	for _, written := range body {
		s := statement{Statement: written, then: p.prepare(l, written.Then), otherwise: p.prepare(l, written.Else)}
		if s.X != nil {
			s.roll = p.Pack.Prepare(s.X, s.Params...)
		}
		switch {
		case s.Action == ir.Choose:
			p.open = true
		case s.Action == ir.Tally:
			s.tally = p.addTally(l, written)
		case s.Setting.Source != nil:
			p.gained[s.Setting.Source] = true
		case s.Action == ir.Equip:
			p.gainAny(s.X.Body.Type)
		}
		ready = append(ready, s)
	}
	return ready
}

func (p *plan) addTally(l *line, s *ir.Statement) int {
	at := slices.IndexFunc(p.tallies, func(t tallied) bool { return t.name == s.Name })
	if at < 0 {
		at, p.tallies = len(p.tallies), append(p.tallies, tallied{name: s.Name, query: s.X})
	}
	t := &p.tallies[at]
	t.times, t.unbounded = t.times+l.times, t.unbounded || !l.isTimed()
	return at
}

// gainAny notes the sources that a row or a text may name.
func (p *plan) gainAny(key *ir.Type) {
	prog := p.Pack.Program()
	if key.Kind != ir.Row {
		for _, source := range prog.Sources {
			p.gained[source] = true
		}
		return
	}
	for _, row := range key.Table.Rows.Items() {
		if source, ok := prog.ByName[row.Key().Text()].(*ir.Source); ok {
			p.gained[source] = true
		}
	}
}

// isNamed reports whether a tally's name is other than the text of its expression.
func isNamed(name string, q *ir.Query) bool {
	return name != strings.ReplaceAll(q.Body.Span.Text(), "\r\n", "\n")
}

// titleOf returns a tally's name, on one line.
func titleOf(name string, q *ir.Query) string {
	if isNamed(name, q) {
		return name
	}
	return show.Source(q.Body.Span)
}
