package show

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// Count is how often an outcome was rolled, as in `luck roll --tally --json`.
type Count struct {
	Value ir.Value `json:"value"`
	Count int64    `json:"count"`
}

// Odds is one result of `luck odds --json`.
type Odds struct {
	At       ir.Value  `json:"at"` // a record
	Outcomes []outcome `json:"outcomes,omitempty"`
	*summary
	Never string `json:"never,omitempty"`
}

type outcome struct {
	Value ir.Value    `json:"value"`
	P     json.Number `json:"p"`
	Exact string      `json:"exact"`
}

type summary struct {
	Mean      ir.Value         `json:"mean"`
	MeanExact *string          `json:"mean_exact"`
	SD        *json.Number     `json:"sd"`
	Min       ir.Value         `json:"min"`
	Max       ir.Value         `json:"max"`
	Quantiles map[int]ir.Value `json:"quantiles"`
}

func shortest(f float64) json.Number { return json.Number(strconv.FormatFloat(f, 'g', -1, 64)) }

// OddsOf describes an answer at some settings.
func OddsOf(at ir.Value, answer *solve.Answer, listed bool) (Odds, error) {
	o := Odds{At: at}
	if d := answer.Dist; d != nil && listed {
		for i := range d.Len() {
			o.Outcomes = append(o.Outcomes, outcome{d.Value(i), shortest(d.Float(i)), d.P(i).Exact()})
		}
	}
	if wait := answer.Wait; wait != nil && wait.Never.Sign() != 0 {
		o.Never = wait.Never.Exact()
	}
	s := answer.Summary
	if s == nil {
		return o, nil
	}
	if math.IsInf(s.SD, 0) {
		return o, diag.Errorf(diag.Span{}, "the sd is too large for a JSON number").Hintf("Ask for text output.")
	}
	o.summary = &summary{Mean: s.Mean, Min: s.Min, Max: s.Max, Quantiles: map[int]ir.Value{}}
	if s.Mean.Kind() != ir.Never {
		o.MeanExact, o.SD = new(s.Mean.Num().Exact()), new(shortest(s.SD))
	}
	for i, percent := range solve.Percents {
		o.Quantiles[percent] = s.Quantiles[i]
	}
	return o, nil
}
