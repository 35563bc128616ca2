package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/show/words"
)

type section struct {
	heading string
	notes   []Note
}

// sections lays the report out, leaving out those that are empty.
func (r *Report) sections() []section {
	byKind := map[string][]Note{}
	for _, c := range r.Changes {
		byKind[c.Kind] = append(byKind[c.Kind], Note{c.Name, c.Message, c.title, c.sentences})
	}
	all := []section{{"Changed", byKind[changed]}, {"Added", byKind[added]}, {"Removed", byKind[removed]}, {"Not fully compared", r.NotCompared}, {"Notes", r.Notes}}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.notes) == 0 })
}

// summary says in a line that nothing changed, if so.
func (r *Report) summary() string {
	switch {
	case len(r.Changes) > 0:
		return ""
	case len(r.NotCompared) > 0:
		return "No changes at the values tried."
	}
	return "No changes."
}

// Page returns the report as patch notes, which have no title of their own.
func (r *Report) Page() *page.Page {
	p := &page.Page{Lang: "en"}
	if summary := r.summary(); summary != "" {
		p.Blocks = append(p.Blocks, page.Paragraph(page.Plain(summary)))
	}
	for _, s := range r.sections() {
		var list page.List
		for _, n := range s.notes {
			if n.title == n.Name {
				n.title = words.Capital(english.Term(n.Name))
			}
			list = append(list, page.Text{{Text: n.title, Style: page.Style{Bold: true}}, {Text: ": " + n.Message}})
		}
		p.Blocks = append(p.Blocks, page.Heading{Level: 2, Text: s.heading}, list)
	}
	return p
}

// Text returns the report for a terminal.
func (r *Report) Text() string {
	var parts []string
	if summary := r.summary(); summary != "" {
		parts = append(parts, summary+"\n")
	}
	for _, s := range r.sections() {
		var out strings.Builder
		fmt.Fprintln(&out, screen.Bold(s.heading))
		for _, n := range s.notes {
			name := screen.Bold(n.title)
			if n.Name != n.title {
				name += screen.Faint(" (" + n.Name + ")")
			}
			fmt.Fprintf(&out, "  %s\n    %s\n", name, strings.Join(n.sentences, "\n    "))
		}
		parts = append(parts, out.String())
	}
	return strings.Join(parts, "\n")
}
