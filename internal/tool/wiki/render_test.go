package wiki_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

// markups is text that means something in at least one of the formats.
var markups = []string{
	"<script>document.title='x'</script>", "<img src=x>", "<b>b</b>", "</td></table>", "<!-- c -->", "&amp; &#65;", `"q" 'q'`,
	"**b**", "*i*", "_i_", "__u__", "`c`", "~~s~~", "[t](#u)", "![t](u)", "a|b", `\`, `a\|b`, "# h", "1. x", "- x", "+ x", "> q", "---", "===", "$x$", ":smile:",
	"'''b'''", "''i''", "[[Page]]", "{{Template}}", "{{{1}}}", "a || b", "a !! b", "|}", "== h ==", "~~~~", "__TOC__", "ISBN 0123456789", "RFC 1", "; t", ": t", "* x",
	"<nowiki>", "</nowiki>", "-{x}-", "//i//", "%%", "((note))", "^", `a\\ b`, "~~NOCACHE~~", "<code>", "8-)", ":-)", "(c)", "->", "--", "...", "640x480", "LOL", "  x",
	"[b]b[/b]", "[/td][/tr][/table]", "[url=x]y[/url]", "[*]", "[/quote]", "[/size]", "a\nb", "a\n\n= b =", "x!", "www.example.com", "a@example.com", "at https://example.com", "{", "}", "[", "]", "'", "_", "=",
}

// markupPack puts a text into every place that a page takes text from.
func markupPack(text string) string {
	quoted := ir.OfText(text).String()
	cell := strings.NewReplacer("|", `\|`, "\n", " ").Replace(text)
	notes := strings.ReplaceAll("@name Q\n@doc Q\n@icon Q\n@color Q\n@assumed Q\n@link Q\n@group Q\n@source_file Q\n@see { title: Q, link: \"https://example.com/a_(b)?c&copy;\" }\n", "Q", quoted)
	return strings.NewReplacer("NOTES\n", notes, "QUOTED", quoted, "CELL", cell).Replace(`NOTES
game QUOTED
NOTES
@luck
stat luck = 0 in 0..20
NOTES
event hit
NOTES
source charm ranks 2 { on hit for 2s { luck += rank } }
NOTES
source ring { luck += 1 }
NOTES
table ores
  | key | name   | color  | w | note CELL |
  | a   | CELL | CELL | 1 | CELL      |
  | b   | b      | red    | 2 | x CELL    |
NOTES
rule ore = pick o in ores by o.w + luck
NOTES
rule shout = if chance(luck ^ 2 / 400) then QUOTED else "quiet"
NOTES
rule calm = d6
`)
}

// markupLinks are those that markupPage asks for: one address, and pages and files of the same wiki.
var markupLinks = regexp.MustCompile(`^(https://example\.com/a_%28b%29\?c&copy%3B|[\w%.]+|(http://localhost)?/[\w./]*\.php[?/][^<>"]*)$`)

// besideText drops the targets that DokuWiki is given after a title with signs in
// it, and MediaWiki's link to a picture that was never uploaded.
var besideText = strings.NewReplacer("(Weapons)", "", "(https://example.com/a_%28b%29?c&copy%3B)", "", "File:A.png", "")

// markupPage joins the pages of packs full of markup: each kind alone, and seeded mixtures.
func markupPage(t *testing.T) *page.Page {
	texts, random := slices.Clone(markups), rand.New(rand.NewPCG(1, 2))
	for range 10 {
		var mixture string
		for range 4 {
			mixture += markups[random.IntN(len(markups))] + []string{"", " "}[random.IntN(2)]
		}
		texts = append(texts, mixture)
	}
	all := &page.Page{Lang: "en"}
	for i, text := range texts {
		p := write(t, parse(t, markupPack(text)), folded)
		if !strings.Contains(squeeze(wordsOf(p)), squeeze(text)) {
			t.Errorf("the page has lost %q", text)
		}
		link, _ := page.LinkTo(text, "Weapons")
		image, _ := page.NewImage("art/a.png", text)
		all.Blocks = append(all.Blocks, page.Fold{Title: text, Blocks: []page.Block{page.Paragraph(link), image}})
		if link, linked := page.LinkTo("page", text); linked {
			all.Blocks = append(all.Blocks, page.Paragraph(link))
		}
		for _, block := range unfolded(p.Blocks) {
			_, isChart := block.(page.Chart)
			if _, isFold := block.(page.Fold); isFold {
				continue
			}
			if isChart && i < 5 || strings.Contains(squeeze(wordsOf(&page.Page{Blocks: []page.Block{block}})), squeeze(text)) {
				all.Blocks = append(all.Blocks, block)
			}
		}
	}
	return all
}

// TestEnginesShowThePage has each format's real engine render some pages. What
// it shows must be the page's own words, in its own tables, with no link lost.
func TestEnginesShowThePage(t *testing.T) {
	pages := map[string]*page.Page{
		"starship":        write(t, builtIn(t, "starship"), folded),
		"swlor":           write(t, builtIn(t, "swlor-2020-code"), folded),
		"remixed-dungeon": write(t, builtIn(t, "remixed-dungeon"), wiki.Options{Lang: "ru", Folds: true}),
		"markup":          markupPage(t),
	}
	for _, format := range page.Formats {
		t.Run(format.Name, func(t *testing.T) {
			t.Parallel()
			render := engines[format.Name](t)
			for name, p := range pages {
				t.Run(name, func(t *testing.T) {
					seen := look(t, render(t, format.Render(p)))
					seen.text = besideText.Replace(seen.text)
					for i, cell := range seen.cells {
						seen.cells[i] = besideText.Replace(cell)
					}
					compare(t, "text", []string{squeeze(seen.text)}, []string{squeeze(wordsOf(p))})
					compare(t, "cell", seen.cells, cellsOf(p, format.Name))
					checkElements(t, format.Name, p, seen)
					checkLinks(t, format.Name, name, seen)
				})
			}
		})
	}
}

func checkElements(t *testing.T, format string, p *page.Page, seen *view) {
	allowed := strings.Fields("html head body main h1 h2 h3 p ul li table thead tbody tr th td blockquote dl dd div span a b i u strong em br figure abbr details summary small sup img")
	for name := range seen.elements {
		if !slices.Contains(allowed, name) && (name != "svg" || format != "html") {
			t.Errorf("the engine made a <%s>", name)
		}
	}
	want := map[string]int{}
	for _, block := range unfolded(p.Blocks) {
		switch block := block.(type) {
		case page.Fold:
			if format == "html" || format == "markdown" {
				want["details"]++
			}
		case page.Image:
			if format == "html" || format == "markdown" || format == "dokuwiki" {
				want["img"]++
			}
		case page.Heading:
			if format != "bbcode" {
				want[fmt.Sprint("h", block.Level)]++
			} else if block.Level <= 2 {
				want["u"]++
			}
		case page.Table:
			want["table"]++
		case page.List:
			want["li"] += len(block)
		case page.Chart:
			if format == "html" {
				want["svg"]++
			}
		}
	}
	for _, name := range strings.Fields("h1 h2 h3 u table li svg details img") {
		if seen.elements[name] != want[name] {
			t.Errorf("the engine made %d <%s>, want %d", seen.elements[name], name, want[name])
		}
	}
}

func checkLinks(t *testing.T, format, name string, seen *view) {
	var outside []string
	for _, link := range seen.links {
		target, inner := strings.CutPrefix(link, "#")
		if target, _ = url.PathUnescape(target); !inner {
			outside = append(outside, link)
		} else if name != "markup" && !seen.anchors[target] {
			t.Errorf("the link %s leads nowhere", link)
		}
	}
	var want []string
	switch name {
	case "remixed-dungeon":
		want = []string{"https://wiki.nyrds.net/doku.php?id=en:rpd:enchantments", "https://wiki.nyrds.net/doku.php?id=en:rpd:weapons", "https://github.com/NYRDS/remixed-dungeon"}
	case "markup":
		outside = slices.DeleteFunc(outside, markupLinks.MatchString)
	}
	compare(t, "outside link", outside, want)
	if format != "bbcode" && name != "markup" && len(seen.links) == len(outside) {
		t.Error("nothing leads to a section")
	}
}

func compare(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if a, b := got[i], want[i]; a != b {
			at := 0
			for at < min(len(a), len(b)) && a[at] == b[at] {
				at++
			}
			from := max(0, at-40)
			t.Errorf("%s %d has %q\nwhere the page has %q", what, i, a[from:min(len(a), at+60)], b[from:min(len(b), at+60)])
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("there are %d of %s, want %d: %.200q", len(got), what, len(want), got[:min(len(got), 5)])
	}
}

// view is what a reader gets from an engine.
type view struct {
	text     string
	cells    []string
	links    []string
	anchors  map[string]bool
	elements map[string]int
}

// notInSlug is what GitHub drops from a heading to make its anchor.
var notInSlug = regexp.MustCompile(`[^\pL\pN\pM _-]`)

func look(t *testing.T, rendered string) *view {
	root, err := html.Parse(strings.NewReader(rendered))
	if err != nil {
		t.Fatal(err)
	}
	v := &view{anchors: map[string]bool{}, elements: map[string]int{}}
	v.text = v.read(root)
	return v
}

func (v *view) read(n *html.Node) string {
	if n.Type == html.TextNode {
		return n.Data
	} else if n.Type == html.ElementNode && (n.Data == "nav" || n.Data == "head") {
		return ""
	} else if n.Type == html.ElementNode {
		v.elements[n.Data]++
	}
	var parts []string
	for child := range n.ChildNodes() {
		if n.Data != "svg" {
			parts = append(parts, v.read(child))
		}
	}
	for inner := range n.Descendants() {
		if n.Data == "svg" && inner.Type == html.ElementNode && !slices.Contains([]string{"path", "text", "circle", "rect"}, inner.Data) {
			v.elements[inner.Data+" in a chart"]++
		}
	}
	for _, a := range n.Attr {
		switch {
		case a.Key == "id":
			v.anchors[a.Val] = true
		case a.Key == "href":
			v.links = append(v.links, a.Val)
		case a.Val == "bbcode_quote_header":
			parts = parts[1:] // the engine's own "Quote:"
		}
	}
	text := strings.Join(parts, "")
	if n.Data == "td" || n.Data == "th" {
		v.cells = append(v.cells, squeeze(text))
	} else if (n.Data == "h2" || n.Data == "h3") && len(n.Attr) == 0 {
		v.anchors[strings.ReplaceAll(strings.ToLower(notInSlug.ReplaceAllString(text, "")), " ", "-")] = true
	}
	return text
}

// squeeze drops spaces and colour dots, which each format has its own way to show.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \n\t\u00a0\u2003\u200b●🔴🟠🟡🟢🔵🟣🟤⚫⚪", r) {
			return -1
		}
		return r
	}, text)
}

// cellsOf pads each band with empty cells, in a format whose cells cannot span.
func cellsOf(p *page.Page, format string) (cells []string) {
	for _, block := range unfolded(p.Blocks) {
		table, _ := block.(page.Table)
		for _, row := range append([][]page.Text{table.Head}, table.Rows...) {
			for _, cell := range row {
				cells = append(cells, squeeze(cell.String()))
			}
			if format == "markdown" || format == "bbcode" {
				cells = append(cells, make([]string, len(table.Head)-len(row))...)
			}
		}
	}
	return cells
}
