package view

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

// Figure is one value to read. Was is set only if it differs from the pinned
// one, and Change only if both are numbers.
type Figure struct {
	Label  string `json:"label"`
	Text   string `json:"text"`
	Note   string `json:"note,omitempty"`
	Was    string `json:"was,omitempty"`
	Change string `json:"change,omitempty"`

	value  ir.Value
	format show.Format
}

func figureOf(label string, v ir.Value, format show.Format) Figure {
	f := Figure{Label: label, value: v, format: format}
	if v.Kind() == ir.Number {
		f.Text = format.Number(v.Num())
	} else {
		f.Text = plot.LookOf(v, format, "").Label()
	}
	return f
}

func chanceFigure(label string, p num.Num) Figure {
	return Figure{Label: label, Text: p.Percent(), Note: show.OneIn(p), value: ir.OfNum(p), format: show.Percent}
}

// compare adds what the figure was when it was pinned.
func (f *Figure) compare(old Figure) {
	if f.value.Kind() != ir.Number || old.value.Kind() != ir.Number {
		if old.Text != f.Text {
			f.Was = old.Text
		}
		return
	}
	switch change := f.value.Num().Sub(old.value.Num()); {
	case change.Sign() == 0:
	case f.format == show.Percent:
		f.Was, f.Change = old.Text, signed(change, show.Digits(change.Abs().Mul(hundred), 3)+" pts")
	default:
		f.Was, f.Change = old.Text, signed(change, f.format.Figure(change.Abs(), 3))
	}
}

// compareAll compares the figures that have the same labels.
func compareAll(figures, pinned []Figure) {
	for i := range figures {
		for _, old := range pinned {
			if old.Label == figures[i].Label {
				figures[i].compare(old)
			}
		}
	}
}

// figuresOf returns the few figures that sum an answer up.
func figuresOf(r *study.Result, byField bool) (all []Figure) {
	body := r.Query.Body
	switch format := show.FormatOf(body); {
	case r.Wait != nil:
		return waitFigures(r)
	case isFixed(r) && body.Op == ir.Odds:
		return []Figure{chanceFigure("", r.Dist.Value(0).Num())}
	case isFixed(r):
		return []Figure{figureOf("", r.Dist.Value(0), format)}
	case r.Type.Kind == ir.Bool:
		return []Figure{chanceFigure("chance", r.Dist.ShareOf(ir.OfBool(true)))}
	case r.Summary != nil:
		s := r.Summary
		return []Figure{figureOf("mean", s.Mean, format), figureOf("least", s.Min, format), figureOf("median", s.Quantiles[0], format), figureOf("most", s.Max, format)}
	case byField:
		for _, m := range study.FieldMeans([]study.Result{*r}, fewOutcomes) {
			if f := m.Figures[0]; f.Kind() == ir.Number {
				all = append(all, figureOf("mean "+m.Fields[0], f.Value, show.Plain))
			}
		}
	}
	return all
}

// isFixed reports whether nothing in an expression is left to chance.
func isFixed(r *study.Result) bool {
	return !r.Query.Body.Random && !r.Query.Body.IsChain() && r.Dist != nil && r.Dist.Len() == 1
}

func waitFigures(r *study.Result) []Figure {
	s := r.Summary
	figure := func(label string, v ir.Value, missing string) Figure {
		if v.Kind() == ir.Never {
			return Figure{Label: label, Text: missing}
		}
		return figureOf(label, v, "")
	}
	all := []Figure{figure("mean tries", s.Mean, "endless"), figure("half within", s.Quantiles[0], "never"),
		figure("90% within", s.Quantiles[1], "never"), figure("99% within", s.Quantiles[3], "never"), figure("at worst", s.Max, "no limit")}
	if r.MayNotEnd() {
		all = append(all, chanceFigure("never happens", r.Wait.Never))
	}
	return all
}
