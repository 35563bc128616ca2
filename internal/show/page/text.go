package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Text is a run of spans on one line.
type Text []Span

// Span is text in one style.
type Span struct {
	Text string
	Style
}

// Style is how a span looks, or where it leads. Only one field may be set.
type Style struct {
	Bold, Italic bool
	Faint        bool // only in a terminal and in HTML
	kind         kind
	Ref          string // the ID of a heading
}

// kind is that of a span that only this package can make, since it must be checked.
type kind uint8

const (
	toAddress kind = iota + 1 // its Ref is a web address
	toPage                    // its Ref is the name of another page
	note                      // it is a footnote's mark
	tinted                    // its Ref is a colour, which only a terminal shows
	swatch                    // its text is a colour, shown as a dot
)

// Plain returns text with no style.
func Plain(s string) Text {
	if s == "" {
		return nil
	}
	return Text{{Text: s}}
}

// Italic returns slanted text.
func Italic(s string) Text { return Text{{s, Style{Italic: true}}} }

// Faint returns text that is played down.
func Faint(s string) Text { return Text{{s, Style{Faint: true}}} }

// Tinted returns text that a terminal shows in a colour.
func Tinted(s, color string) Text { return Text{{s, Style{Ref: color, kind: tinted}}} }

// Color returns that of Tinted text, or "".
func (s Style) Color() string {
	if s.kind != tinted {
		return ""
	}
	return s.Ref
}

// Aside returns a space, and then some words played down, in brackets.
func Aside(t Text) Text { return Faint(" (" + t.String() + ")") }

// Ref returns text that leads to a heading, if the page has it.
func Ref(s, id string) Text { return Text{{s, Style{Ref: id}}} }

// Note returns a raised mark that leads to a heading, if the page has it.
func Note(mark, id string) Text { return Text{{mark, Style{Ref: id, kind: note}}} }

var colorSyntax = regexp.MustCompile(`^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})$`)

// Swatch returns a dot and a space, or nothing unless the colour is #RGB,
// #RRGGBB or a name.
func Swatch(color string) Text {
	if !colorSyntax.MatchString(color) {
		return nil
	}
	return Text{{color, Style{kind: swatch}}, {Text: " "}}
}

func isSwatch(s Span) bool { return s.kind == swatch }

// Join puts texts together, with something plain between them.
func Join(between string, texts ...Text) (all Text) {
	size := -1
	for _, t := range texts {
		size += len(t) + min(len(t), 1)
	}
	all = slices.Grow(all, max(size, 0))
	for _, t := range texts {
		if len(t) > 0 && len(all) > 0 {
			all = append(all, Span{Text: between})
		}
		all = append(all, t...)
	}
	return all
}

// Bracketed returns the text in round brackets.
func Bracketed(t Text) Text { return slices.Concat(Plain("("), t, Plain(")")) }

// Strong returns the text in bold, apart from its links and dots.
func (t Text) Strong() Text {
	t = slices.Clone(t)
	for i, s := range t {
		if s.Style == (Style{}) || s.Italic {
			t[i].Style = Style{Bold: true}
		}
	}
	return t
}

// String returns the words alone.
func (t Text) String() string {
	if slices.ContainsFunc(t, isSwatch) {
		t = slices.DeleteFunc(slices.Clone(t), isSwatch)
	}
	return strings.TrimSpace(each(t.tidy(), "", func(s Span) string { return s.Text }))
}

var figureSyntax = regexp.MustCompile(`^[-+−×<>≈]?[\d–∞]\S*([ \x{a0}]\S{1,4}| [–→] \S+)*$|^$`)

// isFigure disregards what is faint, and the marks of notes.
func (t Text) isFigure() bool {
	if aside := slices.IndexFunc(t, func(s Span) bool { return s.Faint || s.kind == note }); aside >= 0 {
		t = t[:aside]
	}
	return figureSyntax.MatchString(t.String())
}

// tidy joins neighbours of one style, so that an escape sees both sides of
// each character. It leaves no space at the ends of the text or of a styled span.
func (t Text) tidy() (out Text) {
	if len(t) == 1 && t[0].Text != "" && !strings.ContainsFunc(t[0].Text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return t // as most cells are
	}
	var merged Text
	for _, s := range t {
		if last := len(merged) - 1; last >= 0 && merged[last].Style == s.Style && s.kind == 0 {
			merged[last].Text += s.Text
		} else if s.Text != "" {
			merged = append(merged, s)
		}
	}
	gap := ""
	add := func(s Span) {
		if last := len(out) - 1; last >= 0 && out[last].Style == (Style{}) && s.Style == (Style{}) {
			out[last].Text += s.Text
		} else if s.Text != "" {
			out = append(out, s)
		}
	}
	for _, s := range merged {
		words := oneLine(s.Text)
		if strings.IndexFunc(s.Text, isBlank) == 0 {
			gap = " "
		}
		if words == "" {
			continue
		}
		if len(out) > 0 {
			add(Span{Text: gap})
		}
		add(Span{words, s.Style})
		gap = ""
		if strings.TrimRightFunc(s.Text, isBlank) != s.Text {
			gap = " "
		}
	}
	return out
}

// oneLine makes one space of each run of spaces and control characters.
func oneLine(s string) string {
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(s, isBlank), " "))
}

func isBlank(r rune) bool {
	return r != '\u00a0' && unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// escape rewrites each character that is risky between its neighbours, which
// are 0 at the ends.
func escape(s string, risky func(before, r, after rune) bool, safe func(rune) string) string {
	var out strings.Builder
	runes := []rune("\x00" + s + "\x00")
	for i := 1; i < len(runes)-1; i++ {
		if risky(runes[i-1], runes[i], runes[i+1]) {
			out.WriteString(safe(runes[i]))
		} else {
			out.WriteRune(runes[i])
		}
	}
	return out.String()
}
