package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/show/words"
)

// section is a heading, which may be "", and the items under it.
type section struct {
	heading string
	notes   []Note
}

// sections lays the report out, leaving out those that are empty.
func (r *Report) sections(full bool) []section {
	p, all := r.phrasing, r.byKind()
	if !full {
		all = r.byGroup()
	}
	for _, s := range []section{{p.phrase("Not fully compared"), r.NotCompared}, {p.phrase("Notes"), r.Notes}} {
		if !full {
			s.notes = r.merged(s.notes)
		}
		all = append(all, s)
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.notes) == 0 })
}

// byKind has every change, with all its sentences.
func (r *Report) byKind() []section {
	p, notes := r.phrasing, map[string][]Note{}
	for _, c := range r.Changes {
		notes[c.Kind] = append(notes[c.Kind], Note{c.Name, c.Message, c.title, c.sentences})
	}
	return []section{{p.phrase("Changed"), notes[changed]}, {p.phrase("Added"), notes[added]}, {p.phrase("Removed"), notes[removed]}}
}

// byGroup has what a player needs, as the game groups it.
func (r *Report) byGroup() (all []section) {
	const mostDescribed = 5 // of what is new; more are only named
	var decls []ir.Decl
	changes, additions := map[ir.Decl]Change{}, 0
	for _, c := range r.Changes {
		if len(c.gist) > 0 {
			decls, changes[c.decl] = append(decls, c.decl), c
			additions += int(oneIf(c.Kind == added))
		}
	}
	p := r.phrasing
	bothPacks := &ir.Program{Decls: slices.Concat(r.packs[newer].Decls, r.packs[older].Decls)}
	for i, group := range show.Groups(bothPacks, decls, p.Code()) {
		var notes, news []Note
		names := map[string][]string{}
		for _, decl := range group.Members {
			c := changes[decl]
			// Under Chests, chests_igloo needs no first word.
			if rest, ok := strings.CutPrefix(c.Name, strings.ToLower(strings.ReplaceAll(group.Title, " ", "_"))+"_"); ok && c.title == c.Name && rest != "" {
				c.Name, c.title = rest, rest
			}
			switch {
			case c.Kind == changed:
				notes = append(notes, Note{Name: c.Name, title: c.title, sentences: c.gist})
			case c.Kind == added && additions <= mostDescribed:
				news = append(news, Note{title: p.phrase("{0} (new)", r.name(c.Name, c.title)), sentences: c.gist})
			default:
				names[c.Kind] = append(names[c.Kind], r.name(c.Name, c.title))
			}
		}
		notes = append(r.merged(notes), news...)
		for _, list := range [][2]string{{added, p.phrase("New")}, {removed, p.phrase("Removed")}} {
			if names := names[list[0]]; names != nil {
				notes = append(notes, Note{title: list[1], sentences: []string{p.all(p.atMost(mostNamed, names)) + "."}})
			}
		}
		if i > 0 {
			group.Title = cmp.Or(group.Title, p.phrase("Other changes"))
		}
		all = append(all, section{diag.Printable(group.Title), notes})
	}
	return all
}

// name is a declaration's title, or else its name as words.
func (r *Report) name(name, title string) string {
	if title == name {
		return words.Capital(r.phrasing.Term(name))
	}
	return title
}

// merged makes one item of those that say the same.
func (r *Report) merged(notes []Note) (items []Note) {
	var same gathering
	sentences := map[string][]string{}
	for _, n := range notes {
		text := strings.Join(n.sentences, " ")
		sentences[text] = n.sentences
		same.add(r.name(n.Name, n.title), text)
	}
	for _, text := range same.facts {
		items = append(items, Note{title: r.phrasing.all(same.items[text]), sentences: sentences[text]})
	}
	return items
}

// summary says in a line that nothing changed, if so.
func (r *Report) summary() string {
	switch {
	case len(r.Changes) > 0:
		return ""
	case len(r.NotCompared) > 0:
		return r.phrasing.phrase("No changes at the values tried.")
	}
	return r.phrasing.phrase("No changes.")
}

// leftOut names the plumbing, if the notes leave any out.
func (r *Report) leftOut(full bool) string {
	var names []string
	for _, kind := range []string{changed, added, removed} {
		for _, c := range r.Changes {
			if len(c.gist) == 0 && c.Kind == kind {
				names = append(names, r.name(c.Name, c.title))
			}
		}
	}
	if names == nil || full {
		return ""
	}
	return r.phrasing.phrase("Helpers, tables and stats behind these changes: {0}.", r.phrasing.all(r.phrasing.atMost(5, names)))
}

// Page returns the report as patch notes, which have no title of their own. Unless they are full, they are for players.
func (r *Report) Page(full bool) *page.Page {
	p := &page.Page{Lang: r.phrasing.Own()}
	if summary := r.summary(); summary != "" {
		p.Blocks = append(p.Blocks, page.Paragraph(page.Plain(summary)))
	}
	for _, s := range r.sections(full) {
		var list page.List
		for _, n := range s.notes {
			list = append(list, page.Text{{Text: r.name(n.Name, n.title), Style: page.Style{Bold: true}}, {Text: ": " + strings.Join(n.sentences, " ")}})
		}
		if s.heading != "" {
			p.Blocks = append(p.Blocks, page.Heading{Level: 2, Text: s.heading})
		}
		p.Blocks = append(p.Blocks, list)
	}
	if leftOut := r.leftOut(full); leftOut != "" {
		p.Blocks = append(p.Blocks, page.Paragraph(page.Italic(leftOut)))
	}
	return p
}

// Text returns the report for a terminal.
func (r *Report) Text(full bool) string {
	var out strings.Builder
	if summary := r.summary(); summary != "" {
		fmt.Fprintln(&out, summary)
	}
	for _, s := range r.sections(full) {
		indent := ""
		if full && out.Len() > 0 {
			fmt.Fprintln(&out)
		}
		if s.heading != "" {
			indent = "  "
			fmt.Fprintln(&out, screen.Bold(s.heading))
		}
		for _, n := range s.notes {
			fmt.Fprintln(&out, indent+n.text(full, "\n  "+indent))
		}
	}
	if leftOut := r.leftOut(full); leftOut != "" {
		fmt.Fprintln(&out, screen.Faint(leftOut+" "+r.phrasing.phrase("--full lists them.")))
	}
	return out.String()
}

// text has a line for each sentence if it is in full, and for each clause if it is long.
func (n Note) text(full bool, newLine string) string {
	const longest = 280
	name, line := screen.Bold(n.title), strings.Join(n.sentences, " ")
	if full && n.Name != n.title {
		name += screen.Faint(" (" + n.Name + ")")
	}
	switch lines := newLine + strings.Join(n.sentences, newLine); {
	case len([]rune(line)) > longest:
		return name + strings.ReplaceAll(lines, "; ", ";"+newLine)
	case full:
		return name + lines
	}
	return name + ": " + line
}
