package view

import (
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

// Figure is one value to read. Was is set only if it differs from the pinned
// one, and Change only if both are numbers.
type Figure struct {
	Label  string `json:"label"`
	Text   string `json:"text"`
	Kind   string `json:"kind,omitempty"` // of an estimate
	Note   string `json:"note,omitempty"`
	Was    string `json:"was,omitempty"`
	Change string `json:"change,omitempty"`

	value  study.Figure
	format show.Format
}

func figureOf(label string, v ir.Value, format show.Format) Figure {
	return estimateOf(label, study.Figure{Value: v}, format)
}

func estimateOf(label string, x study.Figure, format show.Format) Figure {
	f := Figure{Label: label, value: x, format: format}
	switch {
	case x.Kind() == ir.Number:
		f.Text, f.Note = format.Estimate(x, 5)
	case x.Kind() == ir.Never && x.Accuracy != study.Exact:
		f.Text = "not known"
	default:
		f.Text = plot.LookOf(x.Value, format, "").Label()
	}
	if x.Accuracy != study.Exact {
		f.Kind = x.Accuracy.String()
	}
	return f
}

func chanceFigure(label string, p study.Figure) Figure {
	f := estimateOf(label, p, show.Percent)
	f.Text, f.Note = show.Chance(p)
	return f
}

// extremeFigure is the least or the greatest outcome. Of a sample it is only
// that seen, which is no evidence of a change.
func extremeFigure(label string, r *study.Result, v ir.Value, format show.Format) Figure {
	if r.Tally != nil {
		label += " seen"
	}
	f := estimateOf(label, r.Between(v, v, v), format)
	if r.Tally != nil {
		f.value = r.Between(v, ir.Value{}, ir.Value{})
	}
	return f
}

// compare adds what the figure was when it was pinned.
func (f *Figure) compare(old Figure) {
	if f.value.MayEqual(old.value) {
		return
	}
	if f.value.Kind() != ir.Number || old.value.Kind() != ir.Number {
		if old.Text != f.Text {
			f.Was = old.Text
		}
		return
	}
	switch change := f.value.Num().Sub(old.value.Num()); {
	case f.Kind != "" || old.Kind != "": // the difference would have too many digits
		f.Was = strings.TrimSpace(old.Text + " " + old.Kind)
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

// removedFields returns the pinned figures of those that a record no longer has.
func removedFields(now, pinned *ir.Type, figures []Figure) (removed []Figure) {
	if now.Kind != ir.Record || pinned.Kind != ir.Record {
		return nil
	}
	for _, old := range figures {
		if _, kept := now.Shape.Find(strings.TrimPrefix(old.Label, "mean ")); !kept && old.Label != "" {
			removed = append(removed, Figure{Label: old.Label, Text: "removed", Was: old.Text})
		}
	}
	return removed
}

// figuresOf returns the few figures that sum an answer up.
func figuresOf(r *study.Result, byField bool) (all []Figure) {
	body := r.Query.Body
	switch format := show.FormatOf(body); {
	case r.IsWait():
		return waitFigures(r)
	case isFixed(r) && body.Op == ir.Odds:
		return []Figure{chanceFigure("", r.Sole())}
	case isFixed(r):
		f := estimateOf("", r.Sole(), format)
		if r.Accuracy != study.Exact {
			f.Text, f.Note = format.Bounded(r.Answer, 5)
		}
		return []Figure{f}
	case r.Type.Kind == ir.Bool:
		return []Figure{chanceFigure("chance", r.Chance(ir.OfBool(true)))}
	case r.Summary != nil:
		return []Figure{estimateOf("mean", r.Mean(), format), extremeFigure("least", r, r.Summary.Min, format),
			estimateOf("median", r.Quantile(0), format), extremeFigure("most", r, r.Summary.Max, format)}
	case byField:
		for _, m := range study.FieldMeans([]study.Result{*r}, fewOutcomes) {
			if f := m.Figures[0]; f.Kind() == ir.Number {
				all = append(all, estimateOf("mean "+m.Fields[0], f, show.Plain))
			}
		}
		for _, name := range r.Labels() {
			if field, _ := r.Field(name); field.Type.Kind == ir.Bool {
				all = append(all, chanceFigure(name, field.Chance(ir.OfBool(true))))
			}
		}
	}
	return all
}

// isFixed reports whether nothing in an expression is left to chance.
func isFixed(r *study.Result) bool {
	return !r.Query.Body.Random && !r.Query.Body.IsChain() && r.IsCertain()
}

func waitFigures(r *study.Result) []Figure {
	figure := func(label string, x study.Figure, missing string) Figure {
		if x.Kind() == ir.Never && x.Accuracy == study.Exact {
			return Figure{Label: label, Text: missing}
		}
		return estimateOf(label, x, show.FormatOf(r.Query.Body))
	}
	mean := "mean"
	if r.CountsTries() {
		mean = "mean tries"
	}
	worst := figure("at worst", study.Figure{Value: r.Summary.Max, Accuracy: r.Accuracy}, "no limit")
	if r.Tally != nil {
		worst = extremeFigure("most", r, r.Summary.Max, "")
	}
	all := []Figure{figure(mean, r.Mean(), "endless"), figure("half within", r.Quantile(0), "never"),
		figure("90% within", r.Quantile(1), "never"), figure("99% within", r.Quantile(3), "never"), worst}
	if r.MayNotEnd() {
		all = append(all, chanceFigure("never happens", study.Figure{Value: ir.OfNum(r.Never()), Accuracy: r.Accuracy}))
	}
	return all
}
