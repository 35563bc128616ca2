package diff

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/study"
)

// mostListed bounds each list in a sentence.
const mostListed = 8

// english is the language of all patch notes.
var english = words.In("en")

// title names a declaration in a sentence.
func title(info *ir.Info) string {
	if name := info.Title(""); name != info.Name {
		return diag.Printable(name)
	}
	return english.Term(info.Name)
}

// isPlural goes by spelling, which is all that a field's name has.
func isPlural(subject string) bool {
	return strings.HasPrefix(subject, "the ") && strings.HasSuffix(subject, "s") &&
		!strings.HasSuffix(subject, "ss") && !strings.HasSuffix(subject, "us")
}

// agree makes a verb that suits "it" suit a subject.
func agree(subject, verb string) string {
	switch {
	case !isPlural(subject):
		return verb
	case verb == "is":
		return "are"
	}
	return strings.TrimSuffix(verb, "s")
}

// label writes a value as players know it: a row by its name, and other text in quotes.
func label(f show.Format, v ir.Value) string {
	if v.Kind() == ir.Text && v.Text() == "" {
		return "empty"
	}
	switch v.Kind() {
	case ir.Text, ir.List, ir.Record:
		return v.Brief()
	case ir.Number:
		if x := v.Num(); !x.IsInt() {
			return f.Figure(x, 6)
		}
	}
	return diag.Printable(f.Look(v, "").Name)
}

func labels(f show.Format, values []ir.Value) []string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = label(f, v)
	}
	return words
}

func arrow(was, is string) string { return was + " → " + is }

// apart writes two values so that they can be told apart.
func apart(f show.Format, was, is ir.Value) (string, string) {
	if before, after := label(f, was), label(f, is); before != after {
		return before, after
	}
	if was.Kind() == ir.Number && is.Kind() == ir.Number {
		return f.Apart(was.Num(), is.Num())
	}
	return was.Brief(), is.Brief()
}

func nowAndThen(was, is string) string { return is + " (was " + was + ")" }

func few(words []string) []string { return show.Few(words, mostListed) }

func series(words []string, conjunction string) string {
	return show.Listed(words, conjunction, mostListed)
}

// sentence adds a full stop, and a capital unless it starts with a name from the pack.
func sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); slices.Contains([]string{"the", "it", "with", "after", "when", "for"}, first) {
		text = words.Capital(text)
	}
	return text + "."
}

// setting writes "with Luck 5 and level 2, ", or nothing for the defaults.
func setting(at study.At) string {
	var words []string
	for _, s := range at {
		switch v := s.Values[0]; {
		case v.Kind() != ir.Bool:
			words = append(words, title(&s.Var.Info)+" "+label(show.FormatOfVar(s.Var), v))
		case v.Bool():
			words = append(words, title(&s.Var.Info)+" on")
		default:
			words = append(words, title(&s.Var.Info)+" off")
		}
	}
	if words == nil {
		return ""
	}
	return "with " + series(words, "and") + ", "
}

func uncapitalised(text string) string { return strings.ToLower(text[:1]) + text[1:] }
