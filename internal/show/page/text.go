package page

import (
	"fmt"
	"net/url"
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
	Faint        bool   // only in a terminal
	Color        string // likewise
	Ref          string // the ID of a heading
	address      bool   // the text is a web address
	swatch       bool   // the text is a colour, shown as a dot
}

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

// Ref returns text that leads to a heading, if the page has it.
func Ref(s, id string) Text { return Text{{s, Style{Ref: id}}} }

// Link returns a link to an http or https address. Any other is plain text.
func Link(address string) Text {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return Plain(address)
	}
	var safe strings.Builder
	for i, b := range []byte(address) {
		plain := b < 0x80 && isWord(rune(b)) || strings.IndexByte("-./:?#=&%+,@", b) >= 0
		if plain || b == '_' && address[i-1] != '_' { // __WORD__ is a switch to MediaWiki
			safe.WriteByte(b)
		} else {
			fmt.Fprintf(&safe, "%%%02X", b)
		}
	}
	return Text{{safe.String(), Style{address: true}}}
}

var colorSyntax = regexp.MustCompile(`^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})$`)

// Swatch returns a dot and a space, or nothing unless the colour is #RGB,
// #RRGGBB or a name.
func Swatch(color string) Text {
	if !colorSyntax.MatchString(color) {
		return nil
	}
	return Text{{color, Style{swatch: true}}, {Text: " "}}
}

// Join puts texts together, with something plain between them.
func Join(between string, texts ...Text) (all Text) {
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
	return strings.TrimSpace(each(t.tidy(), "", func(s Span) string {
		if s.swatch {
			return ""
		}
		return s.Text
	}))
}

var figureSyntax = regexp.MustCompile(`^[-+−×<>≈]?[\d–]\S*([ \x{a0}]\S{1,4}| [–→] \S+)*$|^$`)

func (t Text) isFigure() bool { return figureSyntax.MatchString(t.String()) }

// tidy joins neighbours of one style, so that an escape sees both sides of
// each character. It leaves no space at the ends of the text or of a styled span.
func (t Text) tidy() (out Text) {
	var merged Text
	for _, s := range t {
		if last := len(merged) - 1; last >= 0 && merged[last].Style == s.Style && !s.swatch && !s.address {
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
