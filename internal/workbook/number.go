package workbook

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
)

const secondsPerDay = 24 * 60 * 60

// number writes a stored float as the number that its cell means.
func (w *walker) number(value string, style int, computed bool) (sheet.Entry, error) {
	f, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
		return sheet.Entry{}, strconv.ErrSyntax
	}
	text := value // a whole number keeps all its digits
	if strings.Trim(value, "-0123456789") != "" {
		text = meant(f, computed)
	}
	var shown section
	if 0 <= style && style < len(w.formats) {
		shown = w.formats[style].sectionFor(f)
	}
	switch shown.kind {
	case worded:
		text = w.withWords(text, shown)
	case percent:
		x, _ := sheet.Point.Number(text)
		if hundredths := x.Mul(num.Int(100)).String(); !strings.Contains(hundredths, "/") {
			text = hundredths + "%"
		}
	case fraction:
		if x, ok := sheet.Fraction(f, sheet.Digits); ok {
			text = x.Exact()
		}
	case elapsed:
		text = meant(f*shown.perDay, true)
	case date:
		if when, ok := w.date(f); ok {
			return sheet.Entry{Text: strings.TrimSuffix(when.Format(time.DateTime), " 00:00:00")}, nil
		}
	case clock:
		seconds := int64(math.Round(f * secondsPerDay))
		return sheet.Entry{Text: fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)}, nil
	}
	return sheet.Entry{Text: text, Number: true}, nil
}

// withWords reads a number together with what its format writes around it, as 512 is shown as 1/512.
func (w *walker) withWords(text string, shown section) string {
	around := func(number string) string {
		return strings.Replace(strings.Trim(shown.before+number+shown.after, " ~≈()"), " %", "%", 1)
	}
	whole := around(text)
	if _, err := sheet.Point.Number(whole); err == nil && !strings.Contains(text, "/") {
		return whole
	}
	// A formula's fraction cannot stand inside another, so each part is read alone.
	x, _ := sheet.Point.Number(text)
	unit, err := sheet.Point.Number(around("1"))
	switch {
	case strings.Contains(shown.before+shown.after, "%") && err != nil:
		return x.Div(num.Int(100)).Exact()
	case err == nil && !strings.ContainsAny(shown.before, "123456789"):
		return x.Mul(unit).Exact()
	case err == nil && x.Sign() != 0:
		return unit.Div(x).Exact()
	}
	if w.Disguised == nil {
		w.Disguised = w.fault(fmt.Sprintf("is shown as %s, but is read as the %s that it holds", sheet.Quote(whole), text)).
			Hintf(`If it is a rate, give it a format such as "1 in "0, or type the rate itself.`)
	}
	return text
}

// date counts days from the workbook's epoch, up to the end of 9999.
func (b *book) date(days float64) (time.Time, bool) {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if b.Dates.From1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Unix(epoch.Unix()+int64(math.Round(days*secondsPerDay)), 0).UTC(), 0 <= days && days < 2_958_466
}

// googleDigits is how many digits of a formula's value Google Sheets saves.
const googleDigits = 10

// meant keeps the 15 digits that spreadsheets do. A formula such as 1-0.9999
// is off by more, so a result that is short at 12 digits is taken as that. One
// such as 1/6 is taken as the fraction, or its column would add up to over 100%.
func meant(f float64, computed bool) string {
	rounded := func(digits int) float64 {
		r, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'e', digits-1, 64), 64)
		return r
	}
	digits := sheet.Digits
	if computed && rounded(12) == rounded(6) {
		digits = 6
	} else if computed && f != rounded(googleDigits-2) {
		if f == rounded(googleDigits) {
			digits = googleDigits
		}
		if x, ok := sheet.Fraction(f, digits); ok {
			return x.String()
		}
	}
	return strconv.FormatFloat(rounded(digits), 'f', -1, 64)
}
