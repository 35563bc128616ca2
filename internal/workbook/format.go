package workbook

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// format is how cells show their numbers (ECMA-376, 18.8.31), as far as that
// changes their meaning. Each section is for some of the numbers.
type format []section

type section struct {
	kind          kind
	before, after string  // the words around a worded number
	perDay        float64 // of the unit of an elapsed time
	test          string  // such as ">=", if it is only for numbers that compare so with bound
	bound         float64
}

type kind uint8

const (
	plain kind = iota
	percent
	worded // 5 is shown as 5%, 1/5 or 5 in 100
	fraction
	date
	clock
	elapsed // a count of hours, minutes or seconds
)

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
		custom[f.ID] = parseFormat(f.Code)
	}
	formats := make([]format, len(s.Cells))
	for i, f := range s.Cells {
		if formats[i] = custom[f.ID]; formats[i] == nil {
			formats[i] = format{{kind: builtInKind(f.ID)}}
		}
	}
	return formats
}

// builtInKind follows ECMA-376, 18.8.30. From 27 and from 50 come East Asian dates.
func builtInKind(id int) kind {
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

// sectionFor picks by the sections' tests. Without any, the third is for zero.
func (f format) sectionFor(x float64) section {
	if x == 0 && len(f) > 2 && f[0].test == "" {
		return f[2]
	}
	for _, s := range f {
		if s.test == "" || strings.Contains(s.test, [...]string{"<", "=", ">"}[cmp.Compare(x, s.bound)+1]) {
			return s
		}
	}
	return section{}
}

// token matches a quoted text, a bracket, a character that is escaped or pads, or any other.
var token = regexp.MustCompile(`(?s)"[^"]*"|\[[^\]]*\]|[\\_*].|general|.`)

// maxFormat is twice the 255 characters that Excel allows.
const maxFormat = 512

func parseFormat(code string) format {
	var s section
	var codes string // that stand for parts of the number
	var f format
	for _, t := range append(token.FindAllString(strings.ToLower(code[:min(len(code), maxFormat)]), -1), ";") {
		words := &s.before
		if codes != "" {
			words = &s.after
		}
		switch inner := t[1:]; {
		case t == ";":
			f, s, codes = append(f, s.classified(codes)), section{}, ""
		case t[0] == '"' || t[0] == '\\':
			*words += strings.TrimSuffix(inner, `"`)
		case t[0] == '[':
			s.bracket(strings.TrimSuffix(inner, "]"))
		case t[0] == '_' || t[0] == '*':
		case t == "general":
			codes += "0"
		case strings.Contains("0#?%dyhms", t), codes != "" && strings.Contains("/.,", t):
			codes += t
		default:
			*words += t
		}
	}
	return f
}

// bracket notes a test such as [<1], or a unit such as [ss]. Colours and locales mean nothing.
func (s *section) bracket(text string) {
	if bound := strings.TrimLeft(text, "<=>"); bound != text {
		s.test = strings.TrimSuffix(text, bound)
		s.bound, _ = strconv.ParseFloat(bound, 64)
	} else if text != "" && strings.Trim(text, text[:1]) == "" {
		s.perDay = map[byte]float64{'h': 24, 'm': 24 * 60, 's': secondsPerDay}[text[0]]
	}
}

// ratioWords matches the words around a number, #, that make it part of a rate. A unit such as m2 does not.
var ratioWords = regexp.MustCompile(`[%‰]|^\PL*\d\D+#|#\D*[\s/:]\d[\d,.]*\)?\s*$`)

func (s section) classified(codes string) section {
	switch {
	case strings.ContainsAny(codes, "dy") || strings.Contains(codes, "mmm"):
		s.kind = date
	case strings.ContainsAny(codes, "hms"):
		s.kind = clock
	case s.perDay > 0:
		s.kind = elapsed
	case strings.Contains(codes, "%"):
		s.kind = percent
	case strings.Contains(codes, "/"):
		s.kind = fraction
	case codes != "" && ratioWords.MatchString(s.before+"#"+s.after):
		s.kind, s.after = worded, strings.Replace(s.after, "‰", "/1000", 1)
	}
	return s
}
