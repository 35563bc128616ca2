package words

import (
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
)

var (
	englishSigns = strings.NewReplacer("-", "−")
	russianSigns = strings.NewReplacer("-", "−", ".", ",", ",", "\u00a0")
)

// Signs gives the language's signs and units to a number that show has written.
func (l *Lang) Signs(number string) string {
	if digits, inSeconds := strings.CutSuffix(number, "s"); inSeconds {
		return l.Phrase("{0}\u00a0s", l.Signs(digits))
	}
	if l.russian {
		return russianSigns.Replace(number)
	}
	return englishSigns.Replace(number)
}

var longNumber = regexp.MustCompile(`^-?\d{6}`)

func (l *Lang) figure(number string) page.Text {
	if len(number) > 5 && longNumber.MatchString(number) {
		number = show.Grouped(number)
	}
	return page.Plain(l.Signs(number))
}

// Count writes a whole number.
func (l *Lang) Count(n int) page.Text { return l.Number("", num.Int(int64(n))) }

// Number writes a number exactly if that is short, and otherwise to four digits.
func (l *Lang) Number(f show.Format, x num.Num) page.Text {
	if minutes := x.Div(num.Int(60)); f == show.Seconds && minutes.IsInt() && num.Int(2).Less(minutes) {
		return l.Say("{0}\u00a0min", l.Number(show.Plain, minutes))
	}
	return l.figure(f.Decimal(x, 4))
}

// Rounded writes a figure that was worked out, such as an average, to so many digits.
func (l *Lang) Rounded(f show.Format, x num.Num, digits int) page.Text {
	if f == show.Seconds && x.IsInt() {
		return l.Number(f, x)
	}
	return l.figure(f.Figure(x, digits))
}

// Signed puts a plus before the text of a number that is above zero.
func (l *Lang) Signed(x num.Num, text page.Text) page.Text {
	if x.Sign() <= 0 {
		return text
	}
	return append(page.Plain("+"), text...)
}

// Chance writes a probability to a tenth of a percent, or more closely if it
// is short or near an end. Only a certainty is 0% or 100%.
func (l *Lang) Chance(p num.Num) page.Text { return l.ChanceAmong(p, num.Zero) }

// ChanceAmong is Chance, with the digits to tell it from others that lie within a spread.
func (l *Lang) ChanceAmong(p, spread num.Num) page.Text {
	const mostPlaces = 5
	if p.Mul(num.Int(100 * 100)).IsInt() {
		return l.Number(show.Percent, p)
	}
	places := 1
	for spread.Sign() > 0 && spread.Less(num.Pow10(-1-places)) && places < mostPlaces {
		places++
	}
	return l.figure(p.PercentTo(places))
}

// Written writes a value in the unit that the pack's text gives it.
func (l *Lang) Written(v ir.Value, at diag.Span) page.Text {
	text := strings.Trim(at.Text(), " \t\"")
	literal, _ := num.ParseLiteral(strings.TrimLeft(text, "+-"))
	switch {
	case v.Kind() != ir.Number:
		return l.Quoted("", v)
	case literal.Unit == "%":
		return l.Number(show.Percent, v.Num())
	case literal.Unit != "":
		return l.Number(show.Seconds, v.Num())
	case strings.Contains(text, "/") || strings.Contains(text, " in "):
		return l.figure(v.Num().Exact())
	}
	return l.figure(v.Num().Brief())
}

// Cell writes a cell of a table.
func (l *Lang) Cell(c *ir.Column, row int) page.Text {
	v := c.Values[row]
	switch items := v.Items(); {
	case v.Kind() == ir.Number:
		return l.Written(v, c.Cells[row])
	case v.Kind() == ir.Text && v.Text() == "":
		return nil
	case len(items) > 1 && items[0].Kind() == ir.Number: // a range
		return slices.Concat(l.Value("", items[0]), page.Plain("–"), l.Value("", items[len(items)-1]))
	case v.Kind() == ir.List:
		var text page.Text
		for i, item := range items {
			if i > 0 {
				text = append(text, page.Plain(", ")...)
			}
			text = append(text, l.Value("", item)...)
		}
		return text
	}
	return l.Value("", v)
}

// IsLook reports whether a column gives its rows a name, an icon or a colour.
func (l *Lang) IsLook(c *ir.Column) bool { return lookColumn.MatchString(c.Name) }

var lookColumn = regexp.MustCompile(`^(icon|color|name(_[a-z]{2}(_[a-z]{2,4})?)?)$`)

// Quoted is Value, with quotes around a text.
func (l *Lang) Quoted(f show.Format, v ir.Value) page.Text {
	if v.Text() != "" {
		return l.Say("“{0}”", l.Value(f, v))
	}
	return l.Value(f, v)
}

// Value writes any value.
func (l *Lang) Value(f show.Format, v ir.Value) page.Text {
	const mostItems = 24
	var parts []page.Text
	switch v.Kind() {
	case ir.Number:
		return l.Number(f, v.Num())
	case ir.Bool:
		if v.Bool() {
			return l.Say("yes")
		}
		return l.Say("no")
	case ir.Row:
		look := l.Look(v)
		return slices.Concat(page.Swatch(look.Color), page.Plain(look.Label()))
	case ir.Record:
		for _, i := range v.Shape().Written {
			parts = append(parts, l.Say("{0}: {1}", page.Plain(l.Term(v.Shape().Names[i])), l.Quoted(f, v.Items()[i])))
		}
	case ir.List:
		for _, item := range v.Items()[:min(len(v.Items()), mostItems)] {
			parts = append(parts, l.Quoted(f, item))
		}
		if len(v.Items()) > mostItems {
			parts = append(parts, page.Plain("…"))
		}
	case ir.Text:
		if v.Text() != "" {
			return page.Plain(l.key(v.Text()))
		}
	}
	if parts == nil {
		return l.Say("nothing")
	}
	return page.Bracketed(l.List(parts...))
}

var snakeCase = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)+( \(|$)`)

// key writes a text that may be a name from code, such as gold_ingot, as words.
func (l *Lang) key(text string) string {
	if word := l.translation(text); word != "" {
		return word
	} else if l.forPack && strings.Contains(text, "_") && snakeCase.MatchString(text) {
		return strings.ReplaceAll(text, "_", " ")
	}
	return text
}

// Look returns the name, icon and colour of a row. One with no name goes by
// its key, as that is written.
func (l *Lang) Look(row ir.Value) show.Look {
	look := show.Plain.Look(row, l.code)
	if table, index := row.Row(); look.Name == row.Plain() && row.Key().Kind() == ir.Number {
		look.Name = l.Written(row.Key(), table.Columns[0].Cells[index]).String()
	} else if look.Name == row.Plain() {
		look.Name = l.key(look.Name)
	}
	return look
}
