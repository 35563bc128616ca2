package wiki

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
)

// notes numbers the reasons for @assumed, in the order in which the page first rests on each.
type notes struct {
	guessed []ir.Decl
	reasons []string
	homes   []string // the heading under which each is listed
	listed  int      // so far
	home    string   // for those that are still to be numbered
}

func (g *guide) reason(decl ir.Decl) string {
	return cmp.Or(g.Assumed(decl.About()), g.Phrase("Some of these numbers are a guess."))
}

// guessesUnder returns the guesses that a declaration rests on, itself included.
func (g *guide) guessesUnder(decl ir.Decl) (guesses []ir.Decl) {
	if g.guessed == nil {
		return nil
	}
	restsOn := flow.Uses{}
	restsOn.AddDecl(g.study.Program, decl)
	for _, guess := range g.guessed {
		if guess == decl || restsOn[guess] {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

// mark returns the sign to set beside a declaration's figures, if they rest on guesses: "†1,3–5".
func (g *guide) mark(decl ir.Decl) page.Text {
	var numbers []int
	for _, guess := range g.guessesUnder(decl) {
		if !slices.Contains(g.reasons, g.reason(guess)) {
			g.reasons, g.homes = append(g.reasons, g.reason(guess)), append(g.homes, g.home)
		}
		numbers = append(numbers, 1+slices.Index(g.reasons, g.reason(guess)))
	}
	if numbers = slices.Compact(slices.Sorted(slices.Values(numbers))); numbers == nil {
		return nil
	}
	var runs []string
	for i, last := 0, 0; i < len(numbers); i = last + 1 {
		for last = i; last+1 < len(numbers) && numbers[last+1] == numbers[last]+1; {
			last++
		}
		if last-i >= 2 {
			runs = append(runs, fmt.Sprint(numbers[i], "–", numbers[last]))
		} else {
			runs, last = append(runs, fmt.Sprint(numbers[i])), i
		}
	}
	return page.Note("†"+strings.Join(runs, ","), g.homes[numbers[0]-1])
}

// assumptions lists the reasons that have been numbered since it last did, each after all that give it.
func (g *guide) assumptions(level int, title page.Text) blocks {
	var list page.List
	for ; g.listed < len(g.reasons); g.listed++ {
		var givers []page.Text
		for _, decl := range g.guessed {
			if visible(decl) && decl.About().Keyword != "game" && g.reason(decl) == g.reasons[g.listed] {
				givers = append(givers, g.Name(decl.About()))
			}
		}
		text := page.Join(": ", g.And(givers...), page.Plain(g.reasons[g.listed]))
		list = append(list, slices.Concat(page.Plain("†"), g.Count(g.listed+1), page.Plain(" "), text))
	}
	if list == nil {
		return nil
	}
	return blocks{page.Heading{Level: level, ID: g.home, Text: title.String()}, list}
}

// about writes a declaration's picture and docs, with a mark if it rests on a guess, and where to read more.
func (g *guide) about(decl ir.Decl) blocks {
	info := decl.About()
	return slices.Concat(g.docs(decl), say(g.seeAlso(info), g.inCode(info)))
}

func (g *guide) docs(decl ir.Decl) (out blocks) {
	info := decl.About()
	if source := info.Note("image"); source != "" {
		if image, ok := page.NewImage(source, g.Title(info)); ok {
			out = append(out, image)
		} else {
			g.warn(info, "image", source, "Give an https address, or the path of a png, jpg, gif, webp or svg file in letters, digits and . / - _")
		}
	}
	for i, paragraph := range strings.Split(g.Doc(info), "\n\n") {
		text := page.Plain(paragraph)
		if mark := g.mark(decl); i == 0 && mark != nil {
			text = slices.Concat(page.Join(" ", text, page.Italic(g.Phrase("Partly assumed."))), mark)
		}
		out = append(out, say(text)...)
	}
	return out
}

// brief is the first paragraph of a declaration's docs, and its links, for a table's cell.
func (g *guide) brief(info *ir.Info) page.Text {
	first, _, _ := strings.Cut(g.Doc(info), "\n\n")
	return page.Join(" ", page.Plain(first), g.seeAlso(info))
}

func (g *guide) warn(info *ir.Info, key, value, hint string) {
	warning := diag.Errorf(info.Span, "the page cannot use %s of @%s", ir.OfText(value).Brief(), key).Hintf("%s", hint)
	if !slices.ContainsFunc(g.warnings, func(w *diag.Error) bool { return w.Message == warning.Message }) {
		g.warnings = append(g.warnings, warning)
	}
}

// related returns a declaration's @see and @link.
func (g *guide) related(info *ir.Info) (links []page.Text) {
	pages := info.All("see." + g.Code())
	if pages == nil {
		pages = info.All("see")
	}
	for _, v := range pages {
		field := func(name string) string {
			if shape := v.Shape(); shape != nil {
				if i, found := shape.Find(name); found {
					return v.Items()[i].Text()
				}
			}
			return v.Text()
		}
		target := cmp.Or(field("link"), field("title"))
		link, linked := page.LinkTo(cmp.Or(field("title"), target), target)
		if !linked {
			g.warn(info, "see", cmp.Or(target, v.String()), `Name a page or an https address, as in @see { title: "Weapons", link: "items:weapons" }`)
		}
		links = append(links, link)
	}
	links = append(links, page.Link(info.Note("link")))
	return slices.DeleteFunc(links, func(link page.Text) bool { return link.String() == "" })
}

func (g *guide) seeAlso(info *ir.Info) page.Text {
	if links := g.related(info); len(links) > 0 {
		return g.Say("See {0}", page.Join(", ", links...))
	}
	return nil
}

func sourceFiles(info *ir.Info) (text page.Text) {
	for _, file := range info.All("source_file") {
		text = page.Join(", ", text, page.Plain(file.Text()))
	}
	return text
}

func (g *guide) inCode(info *ir.Info) page.Text {
	if files := sourceFiles(info); files != nil {
		return g.Say("In the game’s code: {0}", files)
	}
	return nil
}
