package sheet

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Value reads a number, a bool or a text as an inline table's cell is read.
func Value(text string) ir.Value {
	text = strings.TrimSpace(text)
	if x, err := Strict.Number(text); err == nil {
		return ir.OfNum(x)
	}
	if b, ok := Strict.Bool(text); ok {
		return ir.OfBool(b)
	}
	return ir.OfText(text)
}

// Notation is a way of writing numbers.
type Notation uint8

// The notations. All but Strict also take what spreadsheets and wikis write,
// such as "Always", "1 IN 2 500", "+5 %" and "1E-05".
const (
	Strict    Notation = iota // that of the language
	Point                     // 1,250.5
	Comma                     // 1.250,5
	Unsettled                 // either, where they agree or only one makes sense
)

// marks may stand before decimals, or between thousands.
const marks = ".,．，"

// ErrAmbiguous means that a number has one value with decimal points and
// another with decimal commas.
var ErrAmbiguous = errors.New("ambiguous number")

// boolWords are pairs of true and false. A spreadsheet saves them in its own language.
var boolWords = strings.Fields(`true false  wahr falsch  vrai faux  verdadero falso  verdadeiro falso  vero falso
	waar onwaar  prawda fałsz  pravda nepravda  sant falskt  sand falsk  sann usann  tosi epätosi  igaz hamis
	doğru yanliş  истина ложь  істина хибність`)

// Bool reads true or false.
func (n Notation) Bool(text string) (value, ok bool) {
	if n == Strict {
		return text == "true", text == "true" || text == "false"
	}
	// Other languages' words count only in capitals, as spreadsheets write them.
	at := slices.Index(boolWords, strings.ToLower(text))
	ok = at >= 0 && (at < 2 || text == strings.ToUpper(text))
	return ok && at%2 == 0, ok
}

// Number reads a trimmed cell. Its errors are strconv.ErrSyntax,
// num.ErrTooLarge and ErrAmbiguous.
func (n Notation) Number(text string) (num.Num, error) {
	if n == Unsettled {
		return eitherNumber(text)
	}
	if n != Strict {
		if strings.EqualFold(text, "always") {
			return num.One, nil
		}
		text = strings.TrimPrefix(strings.Map(narrow, text), "+")
		if digits, ok := strings.CutPrefix(text, "%"); ok { // as in Turkish
			text = digits + "%"
		}
	}
	text, negative := strings.CutPrefix(text, "-")
	if text == "" || !strings.Contains("0123456789.,", text[:1]) {
		return num.Zero, strconv.ErrSyntax
	}
	top, bottom, isRatio := n.cutRatio(text)
	x, err := n.literal(top)
	if err == nil && isRatio {
		x, err = n.divide(x, bottom)
	}
	if negative {
		x = x.Neg()
	}
	return x, err
}

// narrow turns a minus sign, and the wide characters of East Asian keyboards, into ASCII.
func narrow(r rune) rune {
	switch {
	case r == '−':
		return '-'
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	}
	return r
}

func eitherNumber(text string) (num.Num, error) {
	x, err := Point.Number(text)
	if !strings.ContainsAny(text, marks) {
		return x, err
	}
	y, commaErr := Comma.Number(text)
	switch {
	case err != nil:
		return y, commaErr
	case commaErr == nil && !x.Equal(y):
		return num.Zero, ErrAmbiguous
	}
	return x, nil
}

// IsNumber reports whether a cell is a number in some notation.
func IsNumber(text string) bool {
	_, err := Unsettled.Number(text)
	return err == nil || err == ErrAmbiguous
}

// cutRatio splits 1/8 and 1 in 8.
func (n Notation) cutRatio(text string) (top, bottom string, found bool) {
	if top, bottom, found = strings.Cut(text, "/"); found {
		return strings.TrimSpace(top), strings.TrimSpace(bottom), true
	}
	lower := text
	if n != Strict {
		lower = strings.ToLower(text)
	}
	before, after, _ := strings.Cut(lower, "in")
	top, bottom = strings.TrimSpace(before), strings.TrimSpace(after)
	if top == before || bottom == after {
		return text, "", false
	}
	return top, bottom, true
}

func (n Notation) divide(x num.Num, bottom string) (num.Num, error) {
	divisor, err := n.literal(bottom)
	if err != nil {
		return num.Zero, err
	}
	if divisor.Sign() == 0 {
		return num.Zero, strconv.ErrSyntax
	}
	if x = x.Div(divisor); x.TooLarge() {
		return num.Zero, num.ErrTooLarge
	}
	return x, nil
}

func (n Notation) literal(text string) (num.Num, error) {
	literal, err := n.parseLiteral(text)
	return literal.Value, err
}

// parseLiteral reads a number with no sign that is not a ratio.
func (n Notation) parseLiteral(text string) (num.Literal, error) {
	if n == Strict {
		return num.ParseLiteral(text)
	}
	digits := strings.TrimRight(text, "%minsh")
	unit := text[len(digits):]
	if unit == "%" {
		digits = strings.TrimSpace(digits)
	}
	scale := num.One
	if at := strings.IndexAny(digits, "eE"); at >= 0 {
		exponent, err := strconv.Atoi(digits[at+1:])
		if err != nil || exponent < -maxExponent || exponent > maxExponent {
			return num.Literal{}, strconv.ErrSyntax
		}
		digits, scale = digits[:at], num.Pow10(exponent)
	}
	point, thousands := ".", ','
	if n == Comma {
		point, thousands = ",", '.'
	}
	whole, decimals, pointed := strings.Cut(digits, point)
	plain, ok := ungroup(whole, thousands)
	if !ok || digits == "" {
		return num.Literal{}, strconv.ErrSyntax
	}
	if pointed {
		plain = "0" + plain + "." + decimals
	}
	literal, err := num.ParseLiteral(plain + unit)
	literal.Value, literal.Place = literal.Value.Mul(scale), literal.Place.Mul(scale)
	if literal.Value.TooLarge() {
		return num.Literal{}, num.ErrTooLarge
	}
	return literal, err
}

// maxExponent is a little past that of the smallest float64.
const maxExponent = 330

// ungroup takes the marks out of 1,250,000, if they stand between thousands.
func ungroup(whole string, thousands rune) (string, bool) {
	at := strings.IndexFunc(whole, func(r rune) bool { return (r < '0' || r > '9') && r != '_' })
	if at < 0 {
		return whole, true
	}
	mark := []rune(whole[at:min(at+4, len(whole))])[0]
	if mark != thousands && mark != '\'' && mark != '’' && !unicode.Is(unicode.Zs, mark) || at == 0 || at > 3 || whole[0] == '0' {
		return "", false
	}
	groups := strings.Split(whole, string(mark))
	for _, group := range groups[1:] {
		if len(group) != 3 || strings.Trim(group, "0123456789") != "" {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}

// isRate reports whether a number is written as a probability.
func (n Notation) isRate(text string) bool {
	_, _, isRatio := n.cutRatio(text)
	return isRatio || strings.ContainsAny(text, "%％") || strings.EqualFold(text, "always")
}

func (n Notation) formOf(text string) ir.Form {
	switch {
	case !n.isRate(text):
		return ir.PlainForm
	case strings.Contains(text, "/") || strings.EqualFold(text, "always"):
		return ir.EitherForm
	}
	return ir.RateForm
}

// rateRounding returns how far a rate may be from its true value, if its
// percentage or its divisor has decimals: by half the last of them.
func (n Notation) rateRounding(text string, rate num.Num) num.Num {
	if !strings.ContainsAny(text, marks) {
		return num.Zero
	}
	if n == Unsettled {
		if n = shown(text); n == Unsettled {
			n = Point
		}
	}
	figure := strings.TrimLeft(strings.Map(narrow, text), "+-")
	if digits, ok := strings.CutPrefix(figure, "%"); ok {
		figure = digits + "%"
	}
	_, divisor, isRatio := n.cutRatio(figure)
	if isRatio {
		figure = divisor
	}
	written, err := n.parseLiteral(figure)
	half := written.Place.Div(num.Int(2))
	switch {
	case err != nil || written.Decimals == 0:
		return num.Zero
	case isRatio:
		return rate.Abs().Mul(half).Div(written.Value.Sub(half))
	}
	return half
}

// Digits is how many significant digits a spreadsheet keeps.
const Digits = 15

// Fraction finds the simple fraction, such as 1/3, that was rounded to some
// significant digits. It must be three digits shorter, so that few numbers match by chance.
func Fraction(f float64, digits int) (num.Num, bool) {
	largest := math.Pow10(digits - 3)
	tolerance := 0.7 * math.Pow(10, math.Ceil(math.Log10(math.Abs(f)))-float64(digits))
	n, d, lastN, lastD := 1.0, 0.0, 0.0, 1.0
	for rest := math.Abs(f); ; { // by continued fractions
		whole := math.Floor(rest)
		n, d, lastN, lastD = whole*n+lastN, whole*d+lastD, n, d
		if !(max(n, 1)*d <= largest) {
			return num.Zero, false
		}
		if math.Abs(n/d-math.Abs(f)) <= tolerance {
			return num.Ratio(int64(math.Copysign(n, f)), int64(d)), true
		}
		rest = 1 / (rest - whole)
	}
}
