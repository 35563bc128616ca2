package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// The verdicts.
const (
	Fits   = "fits"
	Misfit = "misfit"
	TooFew = "too-few" // no log of possible results, of this size, could be a misfit
)

// Report is the result of an audit. Its JSON is that of `luck audit --json`.
type Report struct {
	Verdict     string      `json:"verdict"`
	N           int64       `json:"n"`
	Rolls       int64       `json:"rolls,omitempty"` // that the waits took, if N counts those
	P           float64     `json:"p_value"`
	Log10P      *float64    `json:"log10_p,omitempty"` // if P is exact; it cannot underflow
	PIsBound    bool        `json:"p_is_bound"`        // the p-value is P or less
	OrderJudged bool        `json:"order_judged"`
	Level       float64     `json:"level"`
	Message     string      `json:"message"` // the verdict in plain words
	Notes       []string    `json:"notes"`   // what else may explain it
	Reading     string      `json:"reading"` // what the columns were taken to be
	Impossible  *Impossible `json:"impossible,omitempty"`
	Outcomes    []Outcome   `json:"outcomes"`
	// Items are those of a list of drops. They are the Outcomes too, unless the log has whole lists.
	Items []Outcome   `json:"items,omitempty"`
	Rates []Breakdown `json:"rates"`
}

// Outcome is how often one result was seen.
type Outcome struct {
	Value    ir.Value `json:"value"`
	Observed int64    `json:"observed"`
	Expected float64  `json:"expected"`
	// Low and High are the counts between which it falls in 95% of honest logs.
	Low  float64  `json:"low"`
	High float64  `json:"high"`
	Rate Estimate `json:"rate"`

	tail float64 // its own p-value
}

// Impossible is the first roll that the rules could not have made.
type Impossible struct {
	File  string   `json:"file"`
	Line  int      `json:"line"`
	Entry int      `json:"entry,omitempty"` // in a JSON array, from 1
	Value ir.Value `json:"value"`
	Count int64    `json:"count"` // of all such rolls

	rule, player string
	why          string // a further line, on the item at fault
}

// and counts one more impossible roll, or a tally of them. The receiver is nil before the first.
func (i *Impossible) and(at roll, v ir.Value) *Impossible {
	if at.count == 0 {
		return i
	}
	if i == nil {
		i = &Impossible{File: at.file.log.Name, Line: at.Line, Entry: at.Entry, Value: v, rule: at.rule, player: at.player}
	}
	i.Count += at.count
	return i
}

// surprise is larger the less likely the count is.
func (o Outcome) surprise() float64 {
	return -math.Log(max(o.tail, tiny)) + 1e-6*math.Abs(float64(o.Observed)-o.Expected)/math.Sqrt(o.Expected+1)
}

// judge adds the rolls that the logs leave out, and gives the verdict.
func (a *auditor) judge() (*Report, error) {
	if a.seen != nil {
		return a.judgeCount()
	}
	if a.Trials > 0 {
		missing, err := a.missing(a.report.N, a.dropped)
		if err == nil {
			err = a.play(missing)
		}
		if err != nil {
			return nil, err
		}
	}
	a.model.flush()
	a.turnTo(a.files[0])
	r, totals := &a.report, a.model.counts.totals
	if a.items != nil {
		totals = a.items.totals(len(a.outcomes.values))
	}
	r.Level, r.Reading = a.Level, a.readings()
	order := a.order(a.outcomes, totals)
	if r.Outcomes = a.rowsOf(a.outcomes, totals); a.items != nil {
		r.Items = r.Outcomes
	}
	if w := a.wholes; w != nil {
		w.flush()
		r.Outcomes, r.Impossible = a.rowsOf(w.outcomes, w.counts.totals), cmp.Or(a.impossibleWhole(), r.Impossible)
	}
	if a.dropped > 0 {
		a.note("Because of --without, %s of the log went uncounted.", show.Counted(a.dropped, "roll"))
	}
	if r.Impossible != nil {
		r.Verdict, r.Message = Misfit, a.impossible()
	} else {
		a.test(order)
		a.breakDown(order, totals)
	}
	if r.Verdict == Misfit {
		a.advise()
	}
	return r, nil
}

// shown returns the outcomes that a reader is told of.
func (r *Report) shown() []Outcome {
	if r.Items != nil {
		return r.Items
	}
	return r.Outcomes
}

func (a *auditor) rowsOf(all *outcomes, totals []total) []Outcome {
	rows, rolls := []Outcome{}, cmp.Or(a.report.Rolls, a.report.N)
	for _, id := range a.order(all, totals) {
		t := totals[id]
		o := Outcome{Value: all.values[id], Observed: t.seen, Expected: t.expected, Rate: rateOf(t.seen, rolls)}
		o.tail = goodness.Tail(float64(t.seen), t.expected, float64(rolls))
		o.Low, o.High = goodness.Range(t.expected, t.variance, float64(rolls))
		rows = append(rows, o)
	}
	return rows
}

// order returns the outcomes that were possible or seen: in their own order
// if they have one, and otherwise the likeliest first.
func (a *auditor) order(all *outcomes, totals []total) (ids []int) {
	for id, t := range totals {
		if t.seen > 0 || t.expected > 0 {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(i, j int) int {
		natural := ir.Compare(all.values[i], all.values[j])
		if a.target.typ().Ordered() {
			return natural
		}
		return cmp.Or(cmp.Compare(totals[j].expected, totals[i].expected), natural)
	})
	return ids
}

// note adds a note, once.
func (a *auditor) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.report.Notes, text) {
		a.report.Notes = append(a.report.Notes, text)
	}
}
