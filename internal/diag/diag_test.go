package diag

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// marked returns the span that « and » mark in text.
func marked(text string) Span {
	before, rest, _ := strings.Cut(text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	return Span{&File{Name: "mine.luck", Text: before + inside + after}, len(before), len(before + inside)}
}

func TestErrorText(t *testing.T) {
	err := Errorf(marked(strings.Repeat("\r\n", 11)+"expect odds(ore == «\"dimond\"») == 5%\r\nmore"), "table ores has no row %q", "dimond").
		Suggest("dimond", []string{"stone", "diamond"})
	const want = `mine.luck:12:20: table ores has no row "dimond"
  12 | expect odds(ore == "dimond") == 5%
     |                    ^^^^^^^^
  Did you mean "diamond"?`
	if err.Error() != want {
		t.Errorf("got:\n%s\nwant:\n%s", err, want)
	}
}

func TestErrorsWithoutALine(t *testing.T) {
	for want, at := range map[string]Span{"lost": {}, "a.luck: lost": {File: &File{Name: "a.luck"}}} {
		if got := Errorf(at, "lost").Error(); got != want || at.Text() != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestExcerpts(t *testing.T) {
	long, kept := strings.Repeat("x", 500), strings.Repeat("x", reach)
	for _, c := range [][4]string{ // text, place, line, marker
		{"钻石 «钻»", "1:4", "钻石 钻", "     ^^"},
		{"e\u0301 «a»", "1:4", "e\u0301 a", "  ^"},
		{"\t«a»\x1b[2J", "1:2", " a [2J", " ^"},
		{"a\nb «c\nd»", "2:3", "b c", "  ^"},
		{"a«»\r\n", "1:2", "a", " ^"},
		{"a\n«»", "2:1", "", "^"},
		{long + "«" + long + "»" + long, "1:501", "…" + kept + kept + "…" + kept + "…", strings.Repeat(" ", reach+1) + strings.Repeat("^", reach+1)},
	} {
		at := marked(c[0])
		if want := fmt.Sprintf("  %c | %s\n    | %s", c[1][0], c[2], c[3]); at.Excerpt() != want || at.String() != "mine.luck:"+c[1] {
			t.Errorf("%q: got %s\n%s\nwant %s\n%s", c[0], at, at.Excerpt(), c[1], want)
		}
	}
}

func TestSpans(t *testing.T) {
	a := marked("«one» two")
	b := Span{a.File, 4, 7}
	both := a.To(b)
	if both.Text() != "one two" || !both.Contains(b) || a.Contains(b) || a.Contains(Span{a.File, 3, 3}) || a.Contains(marked("«one»")) {
		t.Errorf("%q holds the wrong spans", both.Text())
	}
}

func TestSuggest(t *testing.T) {
	for _, c := range [][3]string{ // word, names, hint
		{"lukc", "lock luck", `Did you mean "luck"?`},
		{"LUCK", "lucky luck", `Did you mean "luck"?`},
		{"удча", "удача", `Did you mean "удача"?`},
		{"X", "y x", `Did you mean "x"?`},
		{"x", "y z", "Choose from: y, z."},
		{"gold", "a b c d e f g h i j", "Choose from: a, b, c, d, e, f, g, h and 2 more."},
		{"gold", "", ""},
		{strings.Repeat("a", 101), "b", "Choose from: b."},
	} {
		if got := Errorf(Span{}, "").Suggest(c[0], strings.Fields(c[1])).Hint; got != c[2] {
			t.Errorf("%q among %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestLists(t *testing.T) {
	first, second := Limitf(Span{}, "too big"), Errorf(Span{}, "wrong")
	wrapped := fmt.Errorf("loading: %w", List{first, second})
	if got := All(wrapped); len(got) != 2 || got.Error() != "too big\nwrong" || !errors.Is(wrapped, second) {
		t.Errorf("got %v", got)
	}
	if got := All(second); len(got) != 1 || got[0] != second {
		t.Errorf("got %v", got)
	}
	if got := All(errors.New("plain")); len(got) != 1 || got[0].Message != "plain" {
		t.Errorf("got %v", got)
	}
	if All(nil) != nil || (List{}).Err() != nil {
		t.Error("no errors make an error")
	}
	if !IsLimit(wrapped) || IsLimit(second) || IsLimit(nil) {
		t.Error("a limit is not told from a mistake")
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"": "", "абв": "абв", "абвг": "абв…", "a\nb\u009bc": "a b…"} {
		if got := Shorten(text, 3); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
