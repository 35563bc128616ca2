// Package show puts results into words, JSON and CSV, the same way for every
// tool. It knows nothing of terminals.
package show

import (
	"math/big"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Digits writes x to so many significant digits, but with all its whole ones
// unless there are very many.
func Digits(x num.Num, digits int) string {
	size := x.Abs()
	if x.Sign() != 0 && (size.Less(num.Pow10(-6)) || !size.Less(num.Pow10(18))) {
		return new(big.Float).SetPrec(128).SetRat(x.Rat()).Text('g', digits)
	}
	places := digits - 1
	for unit := num.Int(10); !size.Less(unit) && places > 0; unit = unit.Mul(num.Int(10)) {
		places--
	}
	for unit := num.One; size.Less(unit) && size.Sign() != 0; unit = unit.Div(num.Int(10)) {
		places++
	}
	text := x.Rat().FloatString(places)
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Grouped writes a whole number's digits in threes: 16,384.
func Grouped(digits string) string {
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// OneIn writes a probability as "1 in 46". Only a certainty is "always".
func OneIn(p num.Num) string {
	switch {
	case p.Sign() == 0:
		return "never"
	case p.Equal(num.One):
		return "always"
	}
	n := Digits(p.Inv(), 3)
	if n == "1" {
		return "nearly always"
	}
	if !strings.ContainsAny(n, ".e") {
		n = Grouped(n)
	}
	return "1 in " + n
}

// Share returns part/whole closely enough to show. It needs no gcd of long
// numbers, and stays clear of 0 and 1 unless it is one of them.
func Share(part, whole *big.Int) num.Num {
	if whole.BitLen() <= 256 || part.Sign() == 0 {
		return num.FromFrac(part, whole)
	}
	if rest := new(big.Int).Sub(whole, part); rest.Cmp(part) < 0 {
		return num.One.Sub(Share(rest, whole))
	}
	near, _ := new(big.Float).SetPrec(64).Quo(new(big.Float).SetInt(part), new(big.Float).SetInt(whole)).Rat(nil)
	return num.FromRat(near)
}

// ShareOf returns the Share of a value in a distribution.
func ShareOf(d *dist.Dist, v ir.Value) num.Num {
	if i, found := d.Find(v); found {
		return Share(d.Weight(i), d.Total())
	}
	return num.Zero
}

// Source returns what is written at a span, on one line.
func Source(at diag.Span) string { return diag.Printable(strings.Join(strings.Fields(at.Text()), " ")) }

// Quote returns the text of an expression, short enough for a message.
func Quote(n *ir.Node) string { return diag.Shorten(Source(n.Span), 60) }

// Format is how numbers are shown: "", "percent" or "seconds".
type Format string

// Declared returns a declaration's @format.
func Declared(info *ir.Info) Format { return Format(info.Note("format")) }

// FormatOfVar also takes a number for a percentage if its limits are written as one.
func FormatOfVar(v *ir.Var) Format {
	if f := Declared(&v.Info); f != "" || v.Type.Kind != ir.Number || !strings.Contains(v.Domain.Span.Text(), "%") {
		return f
	}
	return "percent"
}

// FormatOf returns the format of an expression that names a stat, a state or
// a rule, or that asks about one.
func FormatOf(n *ir.Node) Format {
	switch n.Op {
	case ir.Stat, ir.State:
		return Declared(&n.Var.Info)
	case ir.Call:
		return Declared(&n.Rule.Info)
	case ir.Odds:
		return "percent"
	case ir.Mean, ir.LongRun:
		return FormatOf(n.Args[0])
	}
	return ""
}

// FormatOfSetting returns the format of what a setting sets.
func FormatOfSetting(s ir.Setting) Format {
	if s.Var == nil {
		return ""
	}
	return Declared(&s.Var.Info)
}

// Number writes a figure, such as a mean, to about five digits.
func (f Format) Number(x num.Num) string { return f.Figure(x, 5) }

// Figure is Number to so many digits.
func (f Format) Figure(x num.Num, digits int) string {
	return f.write(x, func(x num.Num) string { return Digits(x, digits) })
}

func (f Format) write(x num.Num, digits func(num.Num) string) string {
	switch {
	case f == "percent" && x.Sign() > 0 && x.Less(num.One) && digits(x.Mul(num.Int(100))) == "100":
		return x.Percent()
	case f == "percent":
		return digits(x.Mul(num.Int(100))) + "%"
	case f == "seconds":
		return digits(x) + "s"
	}
	return digits(x)
}

// Value writes an outcome on one line. A number is exact if that is short.
func (f Format) Value(v ir.Value) string {
	const longest = 100
	switch v = v.Key(); {
	case v.Kind() == ir.Number:
		return f.write(v.Num(), func(x num.Num) string {
			if exact := x.Brief(); x.IsInt() && x.Bits() <= 100 || len(exact) <= 12 && (f == "" || !strings.Contains(exact, "/")) {
				return exact
			}
			return Digits(x, 9)
		})
	case v.Kind() == ir.Text && v.Text() == "":
		return `""`
	case v.Size() > longest:
		return v.Brief()
	}
	return diag.Shorten(v.Plain(), longest)
}
