package diff

import (
	"strings"

	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
)

// Section is entries under a heading.
type Section struct {
	Heading string
	Entries []Entry
}

// Entry is what is said of one declaration. It is users' text, made printable but not escaped.
type Entry struct {
	Name, Title string
	Sentences   []string
}

// Sections lays the report out, leaving out those that are empty.
func (r *Report) Sections() (sections []Section) {
	add := func(heading string, e Entry) {
		if len(sections) == 0 || sections[len(sections)-1].Heading != heading {
			sections = append(sections, Section{Heading: heading})
		}
		last := &sections[len(sections)-1]
		last.Entries = append(last.Entries, e)
	}
	for _, kind := range []string{changed, added, removed} {
		for _, c := range r.Changes {
			if c.Kind == kind {
				add(strings.ToUpper(kind[:1])+kind[1:], Entry{c.Name, c.title, c.sentences})
			}
		}
	}
	for _, n := range r.NotCompared {
		add("Not fully compared", Entry{n.Name, n.title, []string{n.Message}})
	}
	for _, n := range r.Notes {
		add("Notes", Entry{n.Name, n.title, []string{n.Message}})
	}
	return sections
}

// Summary says in a line whether anything changed.
func (r *Report) Summary() string {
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
	if summary := r.Summary(); summary != "" {
		p.Blocks = append(p.Blocks, page.Paragraph(page.Plain(summary)))
	}
	for _, s := range r.Sections() {
		var list page.List
		for _, e := range s.Entries {
			if e.Title == e.Name {
				e.Title = words.Capital(spaced(e.Name))
			}
			list = append(list, page.Text{{Text: e.Title, Style: page.Style{Bold: true}}, {Text: ": " + strings.Join(e.Sentences, " ")}})
		}
		p.Blocks = append(p.Blocks, page.Heading{Level: 2, Text: s.Heading}, list)
	}
	return p
}
