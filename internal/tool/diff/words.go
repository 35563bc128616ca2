package diff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/study"
)

// mostListed bounds each list in a sentence, and mostNamed those of what is new or gone.
const mostListed, mostNamed = 8, 30

// phrasing writes the notes in one language.
type phrasing struct{ *words.Lang }

func (p phrasing) isEnglish() bool { return p.Own() == "en" }

// phrase translates some words, and puts the parts in place of {0}, {1} and so on.
func (p phrasing) phrase(english string, parts ...string) string {
	if p.isEnglish() {
		return p.Phrase(english, parts...)
	}
	return p.Phrase(russian[english], parts...)
}

// title names a declaration in a sentence.
func (p phrasing) title(info *ir.Info) string {
	if name := info.Title(p.Code()); name != info.Name {
		return diag.Printable(name)
	}
	return diag.Printable(p.Term(info.Name))
}

// isPlural goes by spelling, which is all that a field's name has. Only English needs to know.
func isPlural(subject string) bool {
	return strings.HasPrefix(subject, "the ") && strings.HasSuffix(subject, "s") &&
		!strings.HasSuffix(subject, "ss") && !strings.HasSuffix(subject, "us")
}

// agreeing returns the wording that suits a subject.
func agreeing(subject, singular, plural string) string {
	if isPlural(subject) {
		return plural
	}
	return singular
}

func (p phrasing) is(subject, what string) string {
	return agreeing(subject, p.phrase("{0} is {1}", subject, what), p.phrase("{0} are {1}", subject, what))
}

// signs leaves a number as the terminal writes it, unless the language has other signs.
func (p phrasing) signs(number string) string {
	if p.isEnglish() {
		return number
	}
	return p.Signs(number)
}

func (p phrasing) rounded(f show.Format, x num.Num) string { return p.signs(f.Figure(x, 3)) }

// label writes a value as players know it: a row by its name, and other text in quotes.
func (p phrasing) label(f show.Format, v ir.Value) string {
	switch kind := v.Kind(); {
	case kind == ir.Text && v.Text() == "":
		return p.phrase("empty")
	case (kind == ir.Text || kind == ir.Bool) && !p.isEnglish():
		return diag.Shorten(p.Quoted(f, v).String(), longestValue)
	case kind == ir.Text || kind == ir.List || kind == ir.Record:
		return v.Brief()
	case kind == ir.Number && !v.Num().IsInt():
		return p.signs(f.Figure(v.Num(), 6))
	case kind == ir.Number:
		return p.signs(f.Value(v))
	case kind == ir.Row && !p.isEnglish():
		return diag.Printable(p.Look(v).Name)
	}
	return diag.Printable(f.Look(v, p.Code()).Name)
}

// labels writes values so that no two that differ look the same.
func (p phrasing) labels(f show.Format, values ...ir.Value) []string {
	texts, first := make([]string, len(values)), map[string]int{}
	for i, v := range values {
		texts[i] = p.label(f, v)
		j, taken := first[texts[i]]
		if !taken {
			first[texts[i]] = i
		} else if values[j].Kind() == ir.Number && v.Kind() == ir.Number {
			before, now := f.Apart(values[j].Num(), v.Num())
			texts[j], texts[i] = p.signs(before), p.signs(now)
		} else {
			texts[j], texts[i] = excerpts(values[j].String(), v.String())
		}
	}
	return texts
}

// apart is labels for a value and what it has become.
func (p phrasing) apart(f show.Format, was, is ir.Value) (string, string) {
	texts := p.labels(f, was, is)
	return texts[older], texts[newer]
}

const longestValue = 80

// excerpts shortens two texts to where they first differ.
func excerpts(was, is string) (string, string) {
	const lead = longestValue / 4
	a, b, same := []rune(was), []rune(is), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > longestValue/2 && max(len(a), len(b)) > longestValue {
		from := same - lead + slices.Index(a[same-lead:same], ' ') + 1
		was, is = "…"+string(a[from:]), "…"+string(b[from:])
	}
	return diag.Printable(diag.Shorten(was, longestValue)), diag.Printable(diag.Shorten(is, longestValue))
}

func arrow(was, is string) string { return was + " → " + is }

func (p phrasing) nowAndThen(was, is string) string { return p.phrase("{1} (was {0})", was, is) }

// figures writes a figure, and what it was, to as many digits as tell them apart.
func (p phrasing) figures(f show.Format, was, is num.Num) string {
	before, now := f.Apart(was, is)
	return p.nowAndThen(p.signs(before), p.signs(now))
}

// few cuts a list short, with a last entry that says how many more there were.
func (p phrasing) few(items []string) []string { return p.atMost(mostListed, items) }

func (p phrasing) atMost(most int, items []string) []string {
	if len(items) <= most {
		return items
	}
	return append(slices.Clip(items[:most-1]), p.others(len(items)-most+1))
}

func (p phrasing) others(count int) string { return p.phrase("{0} more", p.signs(show.Whole(count))) }

// listed joins all but the last two items with commas.
func listed(items []string, join func(most, last string) string) string {
	if last := len(items) - 1; last > 0 {
		return join(strings.Join(items[:last], ", "), items[last])
	}
	return strings.Join(items, "")
}

func (p phrasing) all(items []string) string {
	return listed(items, func(most, last string) string { return p.phrase("{0} and {1}", most, last) })
}

func (p phrasing) and(items []string) string { return p.all(p.few(items)) }

func (p phrasing) or(items []string) string {
	return listed(p.few(items), func(most, last string) string { return p.phrase("{0} or {1}", most, last) })
}

func (p phrasing) inTurn(items []string) string {
	return listed(items, func(most, last string) string { return p.phrase("{0} and then {1}", most, last) })
}

// sentence adds a full stop, and a capital unless it starts with a name from the pack.
func (p phrasing) sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); !p.isEnglish() || slices.Contains([]string{"the", "it", "with", "after", "when", "for"}, first) {
		text = words.Capital(text)
	}
	return text + "."
}

// setting writes "Luck 5 and level 2", or nothing for the defaults.
func (p phrasing) setting(at study.At) string {
	var parts []string
	for _, s := range at {
		switch name, v := p.title(&s.Var.Info), s.Values[0]; {
		case v.Kind() != ir.Bool:
			parts = append(parts, p.phrase("{0} {1}", name, p.label(show.FormatOfVar(s.Var), v)))
		case v.Bool():
			parts = append(parts, p.phrase("{0} on", name))
		default:
			parts = append(parts, p.phrase("{0} off", name))
		}
	}
	return p.and(parts)
}

// with says that something holds at a setting.
func (p phrasing) with(at study.At, what string) string {
	if len(at) == 0 {
		return what
	}
	return p.phrase("with {0}, {1}", p.setting(at), what)
}

// sameWithin says what a comparison covered, or nothing if that is everything.
func (p phrasing) sameWithin(coverage study.Coverage) string {
	switch {
	case coverage.Complete():
		return ""
	case p.isEnglish():
		return "The same " + show.Tried(coverage) + "."
	}
	var parts []string
	for _, s := range coverage.Sampled {
		parts = append(parts, p.phrase("{0} (values: {1})", p.title(&s.Var.Info), show.Whole(len(s.Values))))
	}
	if coverage.LeftOut || parts == nil {
		parts = append(parts, p.phrase("not in every combination"))
	}
	return p.phrase("The same at the values tried: {0}.", strings.Join(p.few(parts), "; "))
}

func uncapitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToLower(first)) + text[size:]
}
