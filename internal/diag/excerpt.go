package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// reach is how many characters an excerpt keeps of each part of a long line.
const reach = 70

// Excerpt returns the span's first line with a marker under it, or "" if
// there is no line to show.
func (s Span) Excerpt() string {
	line := s.Line()
	if line == 0 {
		return ""
	}
	text := s.File.Text
	end := len(text)
	if n := strings.IndexAny(text[s.Start:], "\r\n"); n >= 0 {
		end = s.Start + n
	}
	markEnd := max(s.Start, min(s.End, end))
	before := []rune(Printable(text[s.File.lineStarts()[line-1]:s.Start]))
	if len(before) > reach {
		before = append([]rune("…"), before[len(before)-reach:]...)
	}
	marked, after := Shorten(text[s.Start:markEnd], reach), Shorten(text[markEnd:end], reach)
	number := strconv.Itoa(line)
	return fmt.Sprintf("  %s | %s%s%s\n  %*s | %*s%s", number, string(before), marked, after,
		len(number), "", displayWidth(string(before)), "", strings.Repeat("^", max(1, displayWidth(marked))))
}

// Printable replaces control characters with spaces, so that users' text
// cannot break a line or steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Shorten returns printable text of at most that many characters, and an ellipsis.
func Shorten(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return Printable(text[:at]) + "…"
		}
	}
	return Printable(text)
}

func displayWidth(text string) (cells int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
