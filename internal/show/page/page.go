// Package page is a document, and the five markups that it can be written in.
//
// A page holds only plain text and structure. Each markup escapes all of that
// text, and checks every link and colour, so nothing in a pack becomes markup.
package page

import "strings"

// Page is a document.
type Page struct {
	Lang   string // of its own words
	Color  string // an accent, or ""
	Blocks []Block
}

// Block is a Heading, Paragraph, List, Formula, Table, Fold, Image, Chart or App.
type Block interface{ write(m markup) string }

// Heading starts a section. The page's title has Level 1, and the deepest is 3.
type Heading struct {
	Level int
	ID    string // what a Span's Ref calls it: letters, digits, _ and -
	Text  string
	Also  []string // other Refs that lead here
}

// Paragraph is running text.
type Paragraph Text

// List is bullet points.
type List []Text

// Formula is lines that are set apart from the text.
type Formula []Line

// Line is a line of a formula, indented by its Depth.
type Line struct {
	Depth int
	Text  Text
}

// Fold is blocks that stay out of sight until the reader opens them. A markup
// that cannot fold shows them under the title.
type Fold struct {
	Title  string
	Blocks []Block
}

// Chart draws an SVG picture, or returns "". Only HTML calls it.
type Chart func() string

// markup writes each kind of block, without a line break after it.
type markup interface {
	heading(Heading) string
	paragraph(Text) string
	list(List) string
	formula(Formula) string
	table(Table) string
	fold(title Text, body string) string
	image(source Span) string
}

func (h Heading) write(m markup) string   { return m.heading(h) }
func (p Paragraph) write(m markup) string { return m.paragraph(Text(p)) }
func (l List) write(m markup) string      { return m.list(l) }
func (f Formula) write(m markup) string   { return m.formula(f) }
func (t Table) write(m markup) string     { return m.table(t) }

func (f Fold) write(m markup) string  { return m.fold(Plain(f.Title), writeAll(m, f.Blocks)) }
func (i Image) write(m markup) string { return m.image(i.source) }

func (c Chart) write(m markup) string {
	if h, draws := m.(html); draws {
		return h.chart(c())
	}
	return ""
}

// Format is a markup.
type Format struct {
	Name       string
	Extensions []string // of files that can only be meant to hold it
	Render     func(*Page) string
	Folds      bool
}

// Formats lists the markups, the default first.
var Formats = []Format{
	{"markdown", []string{".md", ".markdown"}, func(p *Page) string { return p.body(newMarkdown(p)) }, true},
	{"html", []string{".html", ".htm"}, renderHTML, true},
	{"mediawiki", []string{".mediawiki", ".wiki"}, func(p *Page) string { return p.body(mediaWiki{p.ids()}) }, true},
	{"dokuwiki", []string{".dokuwiki"}, func(p *Page) string { return p.body(newDokuWiki(p)) }, false},
	{"bbcode", []string{".bbcode"}, func(p *Page) string { return p.body(bbCode{}) }, false},
}

func (p *Page) body(m markup) string { return writeAll(m, p.Blocks) + "\n" }

func writeAll(m markup, blocks []Block) string {
	var parts []string
	for _, block := range blocks {
		if part := block.write(m); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n\n")
}

// all returns the blocks of one type, and those in folds too.
func all[B Block](blocks []Block) (found []B) {
	for _, block := range blocks {
		if b, ok := block.(B); ok {
			found = append(found, b)
		} else if fold, ok := block.(Fold); ok {
			found = append(found, all[B](fold.Blocks)...)
		}
	}
	return found
}

// anchors returns where each Ref leads, given the anchor of each heading in
// turn. Any other Ref is just text, as is one whose anchor is "".
func (p *Page) anchors(of func(Heading) string) map[string]string {
	anchors := make(map[string]string)
	for _, h := range all[Heading](p.Blocks) {
		anchor := of(h)
		for _, ref := range append([]string{h.ID}, h.Also...) {
			anchors[ref] = anchor
		}
	}
	delete(anchors, "")
	return anchors
}

func (p *Page) ids() map[string]string { return p.anchors(func(h Heading) string { return h.ID }) }

// indent uses em spaces, which no markup drops or takes for code.
func (l Line) indent() string { return strings.Repeat("\u2003", l.Depth) }

// each writes every item, and joins them.
func each[T any](items []T, between string, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, between)
}
