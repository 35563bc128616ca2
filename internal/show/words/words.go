// Package words writes the phrases of pages and charts, and a pack's names and values, in
// one language.
//
// Phrases are written in English where they are used, and that text is the key
// to their translations.
package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
)

// Lang is a language, for one pack.
type Lang struct {
	code    string // as the pack's annotations have it
	russian bool
	forPack bool     // so it writes the pack's names for players
	terms   ir.Value // the game's @terms for the language
}

// New returns a language by its code; "" is English. A region, as in ru-RU,
// counts only if the pack has translations for it.
func New(prog *ir.Program, code string) *Lang {
	l := In(code)
	l.forPack = true
	if !translated(prog, l.code) {
		l.code = baseOf(l.code)
	}
	l.terms, _ = prog.Game.Annotation("terms." + l.code)
	return l
}

// In returns a language without any pack's terms.
func In(code string) *Lang {
	code = strings.ReplaceAll(cmp.Or(code, "en"), "-", "_")
	return &Lang{code: code, russian: baseOf(code) == "ru"}
}

func baseOf(code string) string {
	base, _, _ := strings.Cut(strings.ToLower(code), "_")
	return base
}

func translated(prog *ir.Program, code string) bool {
	has := func(d ir.Decl) bool { return d.About().Note("name."+code)+d.About().Note("doc."+code) != "" }
	return has(&prog.Game) || slices.ContainsFunc(prog.Decls, has)
}

// Own returns the code of the language that the page's own phrases are in.
func (l *Lang) Own() string {
	if l.russian {
		return "ru"
	}
	return "en"
}

// Code returns the language that the pack's translations are taken in.
func (l *Lang) Code() string { return l.code }

// Known reports whether the page's own phrases are in the language asked for.
func (l *Lang) Known() bool { return l.russian || strings.HasPrefix(l.code+"_", "en_") }

// Say translates a phrase, and puts the parts in place of {0}, {1} and so on.
func (l *Lang) Say(phrase string, parts ...page.Text) (out page.Text) {
	if l.russian {
		phrase = cmp.Or(russian[phrase], phrase)
	}
	for {
		before, rest, found := strings.Cut(phrase, "{")
		out = append(out, page.Plain(before)...)
		if !found {
			return out
		}
		out, phrase = append(out, parts[rest[0]-'0']...), rest[len("0}"):]
	}
}

// Phrase is Say for plain text.
func (l *Lang) Phrase(phrase string, parts ...string) string {
	texts := make([]page.Text, len(parts))
	for i, part := range parts {
		texts[i] = page.Plain(part)
	}
	return l.Say(phrase, texts...).String()
}

// And lists things: "a, b and c".
func (l *Lang) And(items ...page.Text) page.Text {
	last := len(items) - 1
	if last < 1 {
		return page.Join("", items...)
	}
	return l.Say("{0} and {1}", page.Join(", ", items[:last]...), items[last])
}

// List separates values, with semicolons where numbers have decimal commas.
func (l *Lang) List(items ...page.Text) page.Text {
	if l.russian {
		return page.Join("; ", items...)
	}
	return page.Join(", ", items...)
}

// Title returns a declaration's display name, or else its name as words.
func (l *Lang) Title(info *ir.Info) string {
	title := page.Plain(cmp.Or(info.Note("name."+l.code), info.Note("name"))).String()
	switch {
	case title != "":
		return title
	case info.Keyword == "game":
		return page.Plain(info.Name).String()
	}
	return Capital(l.Term(info.Name))
}

// Heading returns a declaration's title after its icon.
func (l *Lang) Heading(info *ir.Info) string {
	return strings.TrimSpace(info.Note("icon") + " " + l.Title(info))
}

// Name returns a declaration's title, leading to its section.
func (l *Lang) Name(info *ir.Info) page.Text {
	if info.Keyword == "parameter" {
		return page.Italic(l.Term(info.Name))
	}
	return page.Ref(l.Title(info), info.Name)
}

// Label is Name after the declaration's colour and icon.
func (l *Lang) Label(info *ir.Info) page.Text {
	return slices.Concat(page.Swatch(info.Note("color")), page.Join(" ", page.Plain(info.Note("icon")), l.Name(info)))
}

// Unlinked is Label for the place that the name leads to.
func (l *Lang) Unlinked(info *ir.Info) page.Text {
	return slices.Concat(page.Swatch(info.Note("color")), page.Plain(l.Heading(info)))
}

// Doc returns a declaration's docs.
func (l *Lang) Doc(info *ir.Info) string { return info.Description(l.code) }

// Assumed returns why a declaration is a guess, which may be "".
func (l *Lang) Assumed(info *ir.Info) string {
	return cmp.Or(info.Note("assumed."+l.code), info.Note("assumed"))
}

// Term writes, as words, a name that can have no annotation of its own: a
// column, a field, a parameter or a local.
func (l *Lang) Term(name string) string {
	return cmp.Or(l.translation(name), strings.TrimSpace(strings.ReplaceAll(name, "_", " ")), name)
}

// Column returns the heading of a table's column.
func (l *Lang) Column(c *ir.Column) string {
	return Capital(cmp.Or(l.translation(c.Name), l.Term(c.Title)))
}

func (l *Lang) translation(name string) string {
	if shape := l.terms.Shape(); shape != nil {
		if i, found := shape.Find(name); found {
			return l.terms.Items()[i].Text()
		}
	}
	return ""
}

// Capital returns s with its first letter in upper case.
func Capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
