package workbook

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
)

// format is how a cell shows its number, as far as that changes its meaning.
type format uint8

const (
	plain format = iota
	percent
	percentSign // 5 is shown as 5%
	fraction
	date
	clock
)

// number writes a stored float as the number that was typed.
func (b *book) number(value string, style int, computed bool) (sheet.Entry, error) {
	f, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
		return sheet.Entry{}, strconv.ErrSyntax
	}
	text := value // a whole number keeps all its digits
	if strings.Trim(value, "-0123456789") != "" {
		text = meant(f, computed)
	}
	shownAs := plain
	if 0 <= style && style < len(b.formats) {
		shownAs = b.formats[style]
	}
	switch shownAs {
	case percentSign:
		x, _ := sheet.Point.Number(text)
		if text += "%"; strings.Contains(text, "/") {
			text = x.Div(num.Int(100)).Exact()
		}
	case percent:
		x, _ := sheet.Point.Number(text)
		if shown := x.Mul(num.Int(100)).String(); !strings.Contains(shown, "/") {
			text = shown + "%"
		}
	case fraction:
		if x, ok := sheet.Fraction(f, sheet.Digits); ok {
			text = x.Exact()
		}
	case date:
		if when, err := excelize.ExcelDateToTime(f, b.Dates.From1904); err == nil {
			return sheet.Entry{Text: strings.TrimSuffix(when.Format("2006-01-02 15:04:05"), " 00:00:00")}, nil
		}
	case clock:
		seconds := int64(math.Round(f * 24 * 60 * 60))
		return sheet.Entry{Text: fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)}, nil
	}
	return sheet.Entry{Text: text, Number: true}, nil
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

// styles is a styleSheet element.
type styles struct {
	Custom []numberFormat `xml:"numFmts>numFmt"`
	Cells  []numberFormat `xml:"cellXfs>xf"`
}

type numberFormat struct {
	ID   int    `xml:"numFmtId,attr"`
	Code string `xml:"formatCode,attr"`
}

// formats returns that of each style.
func (s styles) formats() []format {
	custom := map[int]format{}
	for _, f := range s.Custom {
		custom[f.ID] = customFormat(f.Code)
	}
	formats := make([]format, len(s.Cells))
	for i, f := range s.Cells {
		var isCustom bool
		if formats[i], isCustom = custom[f.ID]; !isCustom {
			formats[i] = builtInFormat(f.ID)
		}
	}
	return formats
}

// builtInFormat follows ECMA-376, 18.8.30. From 27 and from 50 come East Asian dates.
func builtInFormat(id int) format {
	switch {
	case id == 9 || id == 10:
		return percent
	case id == 12 || id == 13:
		return fraction
	case 18 <= id && id <= 21 || 45 <= id && id <= 47:
		return clock
	case 14 <= id && id <= 22 || 27 <= id && id <= 36 || 50 <= id && id <= 58:
		return date
	}
	return plain
}

// decoration matches what a format code shows as it is, and its colours and conditions.
var decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

func customFormat(code string) format {
	hasSign := strings.Contains(strings.ReplaceAll(code, "_%", ""), "%") // _% is a space as wide as one
	code = decoration.ReplaceAllString(strings.ToLower(code), "")
	switch {
	case strings.ContainsAny(code, "dy") || strings.Contains(code, "mmm"):
		return date
	case strings.ContainsAny(code, "hms"):
		return clock
	case strings.Contains(code, "%"):
		return percent
	case hasSign:
		return percentSign
	case strings.Contains(code, "/"):
		return fraction
	}
	return plain
}
