package show

import (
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

// Odds is one result of `luck odds --json`. It writes itself without
// encoding/json, which would add much to a WebAssembly build.
type Odds struct {
	At      ir.Value // a record; left out if it is none
	Answer  *solve.Answer
	Summary bool // leave the outcomes out
}

// MarshalJSON fails only on a number too large for a float.
func (o Odds) MarshalJSON() ([]byte, error) {
	w := &jsonWriter{out: []byte{'{'}}
	if o.At.Kind() != ir.Never {
		w.value("at", o.At)
	}
	if d := o.Answer.Dist; d != nil && !o.Summary {
		w.key("outcomes", "[")
		for i := range d.Len() {
			w.key("", "{")
			w.value("value", d.Value(i))
			w.float("p", d.Float(i))
			w.value("exact", ir.OfText(d.P(i).Exact()))
			w.out = append(w.out, '}')
		}
		w.out = append(w.out, ']')
	}
	if s := o.Answer.Summary; s != nil {
		w.summary(s)
	}
	if wait := o.Answer.Wait; wait != nil && wait.Never.Sign() != 0 {
		w.value("never", ir.OfText(wait.Never.Exact()))
	}
	return append(w.out, '}'), w.err
}

type jsonWriter struct {
	out []byte
	err error
}

// key starts a field or, with no name, an item.
func (w *jsonWriter) key(name, opening string) {
	if last := w.out[len(w.out)-1]; last != '{' && last != '[' {
		w.out = append(w.out, ',')
	}
	if name != "" {
		w.out = append(ir.AppendQuoted(w.out, name), ':')
	}
	w.out = append(w.out, opening...)
}

func (w *jsonWriter) value(name string, v ir.Value) {
	w.key(name, "")
	if out, err := v.AppendJSON(w.out); err != nil {
		w.err = err
	} else {
		w.out = out
	}
}

func (w *jsonWriter) float(name string, f float64) {
	if math.IsInf(f, 0) {
		w.err = diag.Errorf(diag.Span{}, "the %s is too large for a JSON number", name).Hintf("Ask for text output.")
	}
	w.key(name, strconv.FormatFloat(f, 'g', -1, 64))
}

func (w *jsonWriter) summary(s *solve.Summary) {
	if w.value("mean", s.Mean); s.Mean.Kind() == ir.Never {
		w.key("mean_exact", "null")
		w.key("sd", "null")
	} else {
		w.value("mean_exact", ir.OfText(s.Mean.Num().Exact()))
		w.float("sd", s.SD)
	}
	w.value("min", s.Min)
	w.value("max", s.Max)
	w.key("quantiles", "{")
	for i, percent := range solve.Percents {
		w.value(strconv.Itoa(percent), s.Quantiles[i])
	}
	w.out = append(w.out, '}')
}
