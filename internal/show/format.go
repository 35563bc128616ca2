// Package show writes numbers, values and names, and JSON and CSV, the same way
// for every tool. Below it, page has text and tables and their markups, words
// has the languages, plot has charts, and screen has the terminal.
package show

import (
	"cmp"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// Source returns what is written at a span, on one line.
func Source(at diag.Span) string { return diag.Printable(strings.Join(strings.Fields(at.Text()), " ")) }

// Quote returns the text of an expression, short enough for a message.
func Quote(n *ir.Node) string { return diag.Shorten(Source(n.Span), 60) }

// Format writes numbers of one unit.
type Format ir.Unit

// The formats.
const (
	Plain   = Format("")
	Percent = Format(ir.InPercent)
	Seconds = Format(ir.InSeconds)
)

// FormatOf returns the format of an expression.
func FormatOf(n *ir.Node) Format { return Format(n.Unit) }

// FormatOfVar returns the format of a stat, a state or a parameter.
func FormatOfVar(v *ir.Var) Format { return Format(v.Unit) }

// FormatOfChange returns the format of what a source adds to a stat.
func FormatOfChange(c ir.Change) Format { return Format(cmp.Or(c.Stat.Unit, c.Unit)) }

// FormatOfSetting returns the format of what a setting sets.
func FormatOfSetting(s ir.Setting) Format {
	if s.Var == nil {
		return ""
	}
	return FormatOfVar(s.Var)
}

// Number writes a figure, such as a mean, to about five digits.
func (f Format) Number(x num.Num) string { return f.Figure(x, 5) }

// Figure is Number to so many digits.
func (f Format) Figure(x num.Num, digits int) string {
	return f.write(x, func(x num.Num) string { return Digits(x, digits) })
}

// Decimal writes a number exactly if it is a short decimal, and otherwise to so many digits.
func (f Format) Decimal(x num.Num, digits int) string {
	return f.write(x, func(x num.Num) string {
		if exact := x.Brief(); x.IsInt() && x.Bits() <= 100 || len(exact) <= shortNumber && !strings.Contains(exact, "/") {
			return exact
		}
		return Digits(x, digits)
	})
}

// shortNumber is the most characters in which a number is written exactly.
const shortNumber = 12

// Places writes a number to so many decimal places, or to more if it would pass for 0.
func (f Format) Places(x num.Num, places int) string {
	return f.write(x, func(x num.Num) string {
		if text := x.Rat().FloatString(places); x.Sign() == 0 || strings.Trim(text, "-0.") != "" {
			return text
		}
		return Digits(x, 5)
	})
}

// Literal writes a number exactly, as it would be typed.
func (f Format) Literal(x num.Num) string {
	if exact := x.String(); f != Percent || strings.Contains(exact, "/") {
		return exact
	}
	return f.write(x, num.Num.String)
}

// write adds the unit to some digits. Nothing short of 100% is rounded up to it.
func (f Format) write(x num.Num, digits func(num.Num) string) string {
	switch f {
	case Percent:
		text := digits(x.Mul(num.Int(100)))
		if whole, _, _ := strings.Cut(text, "."); whole == "100" && x.Less(num.One) {
			return x.Percent()
		}
		return text + "%"
	case Seconds:
		return digits(x) + "s"
	}
	return digits(x)
}

// Apart writes two figures with as many digits as it takes to tell them apart.
func (f Format) Apart(x, y num.Num) (string, string) {
	digits := f.DigitsApart(x, y, 3)
	return f.Figure(x, digits), f.Figure(y, digits)
}

// FiguresApart is Apart for figures of any kind, each with its kind and interval.
func (f Format) FiguresApart(x, y study.Figure) (string, string) {
	digits := f.DigitsApart(x.Num(), y.Num(), 3)
	return f.Inline(x, digits), f.Inline(y, digits)
}

// DigitsApart returns the digits, from the fewest up, that tell two figures apart.
func (f Format) DigitsApart(x, y num.Num, fewest int) int {
	const most = 30
	digits := fewest
	for digits < most && !x.Equal(y) && f.Figure(x, digits) == f.Figure(y, digits) {
		digits++
	}
	return digits
}

// Value writes an outcome on one line. A number is exact if that is short.
func (f Format) Value(v ir.Value) string {
	const longest = 100
	switch v = v.Key(); {
	case v.Kind() == ir.Number && f == Plain && len(v.Num().Brief()) <= shortNumber:
		return v.Num().Brief()
	case v.Kind() == ir.Number:
		return f.Decimal(v.Num(), 9)
	case v.Kind() == ir.Text && v.Text() == "":
		return `""`
	case v.Size() > longest:
		return v.Brief()
	}
	return diag.Shorten(v.Plain(), longest)
}
