package show

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Count is how often an outcome was rolled, as in `luck roll --tally --json`.
type Count struct {
	Value ir.Value `json:"value"`
	Count int64    `json:"count"`
}

// Odds is one result of `luck odds --json`.
type Odds struct {
	At ir.Value `json:"at"` // a record
	Estimated
	Outcomes []outcome `json:"outcomes,omitempty"`
	*summary
	Never   string    `json:"never,omitempty"`
	Within  []within  `json:"within,omitempty"`
	Missed  *missed   `json:"missed,omitempty"`
	Outlier *ir.Value `json:"outlier,omitempty"`
	Parts   []part    `json:"parts,omitempty"`
}

// Estimated is what a JSON result says of its kind.
type Estimated struct {
	Kind    string `json:"kind,omitempty"`
	Runs    int64  `json:"runs,omitempty"`
	Unended int64  `json:"unended,omitempty"`
}

// EstimatedOf describes an answer's kind.
func EstimatedOf(a *study.Answer) Estimated { return Estimated{a.Accuracy.String(), a.Runs, a.Unended} }

// Interval is that of a sampled figure, and has nothing for any other.
type Interval struct {
	Low  json.RawMessage `json:"low,omitempty"`
	High json.RawMessage `json:"high,omitempty"`
}

// IntervalOf returns a figure's interval, in which an end that is not known is null.
func IntervalOf(f study.Figure) Interval {
	end := func(x float64) json.RawMessage {
		if f.Kind() == ir.Never || math.IsInf(x, 0) {
			return json.RawMessage("null")
		}
		return json.RawMessage(shortest(x))
	}
	if f.Accuracy != study.Sampled {
		return Interval{}
	}
	return Interval{end(f.Low), end(f.High)}
}

type outcome struct {
	Value ir.Value    `json:"value"`
	P     json.Number `json:"p"`
	Exact string      `json:"exact,omitempty"`
	Interval
}

type summary struct {
	Mean      ir.Value         `json:"mean"`
	MeanExact json.RawMessage  `json:"mean_exact,omitempty"`
	MeanLow   json.RawMessage  `json:"mean_low,omitempty"`
	MeanHigh  json.RawMessage  `json:"mean_high,omitempty"`
	SD        *json.Number     `json:"sd"`
	Min       ir.Value         `json:"min"`
	Max       ir.Value         `json:"max"`
	Quantiles map[int]ir.Value `json:"quantiles,omitempty"`
}

type within struct {
	N int64       `json:"n"`
	P json.Number `json:"p"`
	Interval
}

type missed struct {
	Value ir.Value `json:"value"`
	P     float64  `json:"p"`
}

type part struct {
	Question string   `json:"question"`
	Kind     string   `json:"kind"`
	Value    ir.Value `json:"value"`
	Interval
}

func shortest(f float64) json.Number { return json.Number(strconv.FormatFloat(f, 'g', -1, 64)) }

// OddsOf describes a result, with its outcomes if they are to be listed. Only a
// program that has asked for estimates is told its kind.
func OddsOf(r study.Result, listed, estimates bool) (o Odds, err error) {
	o.At = r.At.Record()
	if estimates {
		o.Estimated = EstimatedOf(r.Answer)
	}
	isOneFigure := r.Accuracy != study.Exact && r.IsCertain() && r.Summary != nil
	if listed && r.Dist != nil && !isOneFigure {
		o.Outcomes = outcomesOf(r.Answer)
	}
	if r.MayNotEnd() {
		o.Never = r.Wait.Never.Exact()
	}
	for _, streak := range r.Streaks {
		o.Within = append(o.Within, within{streak.Tries, shortest(streak.Done.Float()), IntervalOf(streak.Done)})
	}
	if r.Missed != nil {
		o.Missed = &missed{r.Missed.Value, r.Missed.Chance}
	}
	if r.Outlier.Kind() != ir.Never {
		o.Outlier = &r.Outlier
	}
	if r.NoInterval {
		for _, p := range r.Parts {
			o.Parts = append(o.Parts, part{p.Name(Source(p.Node.Span)), p.Accuracy.String(), p.Sole().Value, IntervalOf(p.Sole())})
		}
	}
	if r.Summary == nil {
		return o, nil
	}
	figures, kind := *r.Summary, r.Accuracy
	if estimates {
		figures, kind = r.Figures()
		o.Kind = kind.String()
	}
	if r.Fallback != nil {
		o.Runs, o.Unended = r.Fallback.Runs, r.Fallback.Unended
	}
	o.summary, err = summaryOf(figures, kind, r.Mean())
	return o, err
}

func outcomesOf(a *study.Answer) (all []outcome) {
	eachOutcome(a, func(i int, p float64, sampled study.Figure) {
		o := outcome{Value: a.Dist.Value(i), P: shortest(p), Interval: IntervalOf(sampled)}
		if a.Accuracy == study.Exact {
			o.Exact = a.Dist.P(i).Exact()
		}
		all = append(all, o)
	})
	return all
}

// eachOutcome visits those that a program is given, with each one's chance and,
// if that is sampled, its figure. A near one of which no digit is proved is left out.
func eachOutcome(a *study.Answer, visit func(i int, p float64, sampled study.Figure)) {
	for i := range a.Dist.Len() {
		switch a.Accuracy {
		case study.Exact:
			visit(i, a.Dist.Float(i), study.Figure{})
		case study.Near:
			if p := a.Proved(i); p != 0 {
				visit(i, p, study.Figure{})
			}
		case study.Sampled:
			p := a.Share(a.Dist.Weight(i))
			visit(i, p.Float(), p)
		}
	}
}

func summaryOf(s solve.Summary, kind study.Accuracy, mean study.Figure) (*summary, error) {
	if math.IsInf(s.SD, 0) {
		return nil, diag.Errorf(diag.Span{}, "the sd is too large for a JSON number").Hintf("Ask for text output.")
	}
	interval := IntervalOf(mean)
	out := &summary{Mean: s.Mean, MeanLow: interval.Low, MeanHigh: interval.High, Min: s.Min, Max: s.Max, Quantiles: map[int]ir.Value{}}
	exact := "null"
	if s.Mean.Kind() != ir.Never {
		exact, out.SD = strconv.Quote(s.Mean.Num().Exact()), new(shortest(s.SD))
	}
	if kind == study.Exact {
		out.MeanExact = json.RawMessage(exact)
	}
	for i, percent := range solve.Percents {
		if !s.Unsolved {
			out.Quantiles[percent] = s.Quantiles[i]
		}
	}
	return out, nil
}
