package show

import (
	"fmt"
	"math"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/study"
)

// Estimate writes a figure of any kind, to so many digits if its interval
// supports them. A sampled figure also has that interval, unless it is a point,
// and so does a near one that is not known to the unit.
func (f Format) Estimate(x study.Figure, digits int) (estimate, interval string) {
	const roughDigits = 3
	width := x.High - x.Low
	switch {
	case x.Kind() != ir.Number:
		return f.Value(x.Value), ""
	case x.Accuracy == study.Exact || width == 0:
		return f.Figure(x.Num(), digits), ""
	case x.Accuracy == study.Near && (width < 1 || math.IsInf(width, 0)):
		return f.near(x, digits), ""
	case x.Accuracy == study.Near: // whose last zeros would pass for proved digits
		x.Value = ir.OfNum(num.Shortest(x.Low + width/2).Round())
	case math.IsInf(x.High, 0) && !math.IsInf(x.Low, 0):
		return f.rounded(x.Num(), roughDigits), f.rounded(num.Shortest(x.Low), roughDigits) + " or more"
	case math.IsInf(x.Low, 0) && !math.IsInf(x.High, 0):
		return f.rounded(x.Num(), roughDigits), f.rounded(num.Shortest(x.High), roughDigits) + " or less"
	case math.IsInf(width, 0):
		return f.rounded(x.Num(), roughDigits), ""
	}
	s := Scale{Format: f}
	place := s.magnitude(width / 3)
	if f == Percent {
		place -= 2
	}
	unit := num.Pow10(place)
	if isWhole(x.Low) && isWhole(x.High) && x.Num().IsInt() && f != Percent {
		unit = num.Max(unit, num.One)
	}
	write := func(y num.Num) string {
		if y = y.RoundTo(unit); unit.IsInt() && f != Percent || place < -12 {
			return f.Figure(y, 17)
		}
		return f.Places(y, max(0, -s.magnitude(width/3)))
	}
	low, high := num.Shortest(x.Low).Div(unit).Floor().Mul(unit), num.Shortest(x.High).Div(unit).Ceil().Mul(unit)
	if low.Sign() == 0 && x.Low > 0 { // what was seen can come
		return write(x.Num()), f.Figure(num.Shortest(x.Low), 1) + " to " + write(high)
	}
	return write(x.Num()), write(low) + " to " + write(high)
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// rounded is Figure, but drops whole digits too.
func (f Format) rounded(x num.Num, digits int) string {
	if !x.Abs().Less(num.Pow10(digits)) {
		x = x.RoundTo(num.Pow10(Scale{}.magnitude(x.Float64()) + 1 - digits))
	}
	return f.Figure(x, digits)
}

// near writes only the digits that a figure's bounds prove, to within one unit of the last.
func (f Format) near(x study.Figure, digits int) string {
	off := max(x.High-x.Float(), x.Float()-x.Low)
	if math.IsInf(off, 0) {
		return f.rounded(x.Num(), min(digits, 3))
	}
	if proved := (Scale{}).magnitude(x.Float()) - (Scale{}).magnitude(2*off); proved > 0 {
		return f.rounded(x.Num(), min(digits, proved))
	}
	bound := f.Figure(RoundStep(num.Shortest(max(-x.Low, x.High))), 1)
	if x.Low < 0 {
		return "within " + bound + " of 0"
	}
	return "<" + bound
}

// Chance writes a probability of any kind, and what goes beside it: its
// interval if it is sampled, and otherwise the likes of "1 in 46".
func Chance(p study.Figure) (percent, aside string) {
	const negligible = 1e-3 // of a chance, beside the three digits of "1 in 46.3"
	x := p.Num()
	switch {
	case p.Accuracy == study.Sampled && p.Low < p.High && x.Sign() == 0:
		return "not seen in " + Counted(p.Runs, "run"), "under " + Percent.Figure(num.Shortest(p.High), 2)
	case p.Accuracy == study.Sampled && p.Low < p.High && x.Equal(num.One):
		return "all " + Counted(p.Runs, "run"), "over " + num.Shortest(p.Low).PercentTo(0)
	case p.Accuracy == study.Sampled:
		return Percent.Estimate(p, 3)
	case p.Accuracy == study.Near && p.Low < p.High && p.High-p.Low > negligible*p.Float():
		return Percent.near(p, 3), ""
	case p.Accuracy == study.Near && p.Low < p.High && p.High-p.Low > negligible*(1-p.Float()):
		return ">" + Percent.Figure(num.One.Sub(RoundStep(num.Shortest(1-p.Low))), 17), "nearly always"
	case p.Accuracy == study.Near && 0 < p.Low && p.Low < p.High && p.High-p.Low > p.Low*p.Low: // too wide for each digit of "1 in N"
		return x.Percent(), OneIn(num.Proved(num.Shortest(p.High).Inv(), num.Shortest(p.Low).Inv()).Inv())
	}
	return x.Percent(), OneIn(x)
}

// Marked returns a figure's kind, unless that is exact, before what goes beside it.
func Marked(kind study.Accuracy, aside string) string {
	switch {
	case kind == study.Exact:
		return aside
	case aside == "":
		return kind.String()
	}
	return kind.String() + ": " + aside
}

// Inline writes a figure with its kind, for a sentence: "52.4% (sampled: 52.1% to 52.7%)".
func (f Format) Inline(x study.Figure, digits int) string {
	text, aside := f.Estimate(x, digits)
	if f == Percent && x.IsAllOrNothing() {
		text, aside = Chance(x)
	}
	if x.Accuracy == study.Exact {
		return text
	}
	return text + " (" + Marked(x.Accuracy, aside) + ")"
}

func isNearlySure(p study.Figure) bool {
	return p.Accuracy == study.Near && p.Low < 1 && p.High == 1 && p.Float() == 1
}

// Bounded writes the one outcome of an estimate that IsCertain, and what its bounds leave open.
func (f Format) Bounded(a *study.Answer, digits int) (estimate, interval string) {
	if p := a.Sole(); f == Percent && (p.IsAllOrNothing() || isNearlySure(p)) {
		return Chance(p)
	} else if p.Kind() == ir.Number {
		return f.Estimate(p, digits)
	}
	v := a.Dist.Value(0)
	switch {
	case a.NoInterval || a.IsSettled():
		return f.roughly(a, v, a.Low, a.High, digits), ""
	case v.Kind() == ir.Bool:
		return "too close to tell", ""
	case len(v.Items()) > 0 || a.Low.Kind() == ir.Never || a.High.Kind() == ir.Never:
		return f.roughly(a, v, a.Low, a.High, digits), ""
	}
	return f.Value(v), f.Value(a.Low) + " to " + f.Value(a.High)
}

// roughly writes a list or a record of estimates, each with its interval.
func (f Format) roughly(a *study.Answer, v, low, high ir.Value, digits int) string {
	if v.Kind() == ir.Bool && !low.Equal(high) {
		return "too close to tell"
	}
	if v.Kind() != ir.List && v.Kind() != ir.Record {
		text, interval := f.Estimate(a.Between(v, low, high), digits)
		if interval != "" {
			text += " (" + interval + ")"
		}
		return text
	}
	part := func(of ir.Value, i int) ir.Value {
		if i < len(of.Items()) {
			return of.Items()[i]
		}
		return ir.Value{}
	}
	texts := make([]string, len(v.Items()))
	for i := range texts {
		slot, name := i, ""
		if shape := v.Shape(); shape != nil {
			slot = shape.Written[i]
			name = shape.Names[slot] + ": "
		}
		texts[i] = name + f.roughly(a, part(v, slot), part(low, slot), part(high, slot), digits)
	}
	if v.Kind() == ir.Record {
		return "{" + strings.Join(texts, ", ") + "}"
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// Caveats returns what a reader of an estimate must know beyond its figures, in sentences.
func Caveats(a *study.Answer, f Format) (all []string) {
	if a.Unended > 0 {
		all = append(all, Unended(a.Count))
	}
	if a.Cut && a.Type.Kind != ir.Bool {
		all = append(all, "There may be further outcomes. Their chance together is under "+Percent.Figure(RoundStep(num.Shortest(a.Slack)), 1)+".")
	}
	if a.Fallback != nil {
		all = append(all, Caveats(a.Fallback, f)...)
	}
	if a.Missed != nil {
		all = append(all, fmt.Sprintf("The interval of the average leaves out a rare result: %s can come, about 1 in %s, but was not seen in %s.",
			Grouped(f.Number(a.Missed.Value.Num())), oneIn(a.Missed.Chance), Counted(a.Runs, "run")))
	}
	if a.Outlier.Kind() != ir.Never {
		all = append(all, "The spread rests on a few runs, such as one that gave "+Grouped(f.Number(a.Outlier.Num()))+". Rarer results may put the true average far outside its interval.")
	}
	if a.NoInterval {
		all = append(all, "The intervals of the estimates within this question cannot be carried through it. They are:")
		for _, part := range a.Parts {
			all = append(all, "  "+part.Name(Quote(part.Node))+" = "+FormatOf(part.Node).Inline(part.Sole(), 9))
		}
	}
	return all
}

// oneIn writes the N of a rough chance of 1 in N.
func oneIn(chance float64) string { return Grouped(Plain.rounded(num.Shortest(1/chance), 2)) }

// Unended reports the runs that were cut short.
func Unended(c sample.Count) string {
	return fmt.Sprintf("%s of %s had not ended after %s passes, when their work was spent. The intervals allow for any way that they might end.",
		Whole(c.Unended), Counted(c.Runs, "run"), Whole(c.Passes))
}
