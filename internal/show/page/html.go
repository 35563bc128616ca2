package page

import (
	_ "embed"
	"fmt"
	stdhtml "html"
	"strings"
)

//go:embed page.css
var css string

// html is one file that loads nothing, and runs nothing but an App.
type html struct{ ids map[string]string }

func renderHTML(p *Page) string {
	h := html{p.ids()}
	title, accent := "", ""
	var contents strings.Builder
	for i, heading := range p.headings() {
		if i == 0 {
			title = h.text(Plain(heading.Text))
		} else if heading.ID != "" {
			fmt.Fprintf(&contents, "<li class=\"level%d\">%s</li>\n", heading.Level, h.text(Ref(heading.Text, heading.ID)))
		}
	}
	if colorSyntax.MatchString(p.Color) {
		accent = ":root { --accent: " + p.Color + " }\n"
	}
	appCSS, appPolicy := p.apps()
	return `<!DOCTYPE html>
<html lang="` + stdhtml.EscapeString(p.Lang) + `">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'` + appPolicy + `">
<title>` + title + "</title>\n<style>\n" + css + appCSS + accent + "</style>\n</head>\n<body>\n<main>\n" +
		p.body(h) + "</main>\n<nav><ul>\n" + contents.String() + "</ul></nav>\n</body>\n</html>\n"
}

func (h html) text(t Text) string {
	return each(t.tidy(), "", func(s Span) string {
		words := stdhtml.EscapeString(s.Text)
		switch {
		case s.swatch:
			return `<span class="dot" style="background:` + words + `"></span>`
		case s.address:
			return `<a href="` + words + `">` + words + "</a>"
		case h.ids[s.Ref] != "":
			return `<a href="#` + stdhtml.EscapeString(h.ids[s.Ref]) + `">` + words + "</a>"
		case s.Bold:
			return "<strong>" + words + "</strong>"
		case s.Italic:
			return "<em>" + words + "</em>"
		}
		return words
	})
}

func (h html) heading(heading Heading) string {
	id := ""
	if heading.ID != "" {
		id = ` id="` + stdhtml.EscapeString(heading.ID) + `"`
	}
	return fmt.Sprintf("<h%d%s>%s</h%[1]d>", heading.Level, id, h.text(Plain(heading.Text)))
}

func (h html) paragraph(t Text) string { return "<p>" + h.text(t) + "</p>" }

func (h html) list(l List) string {
	return "<ul>\n" + each(l, "\n", func(t Text) string { return "<li>" + h.text(t) + "</li>" }) + "\n</ul>"
}

func (h html) formula(f Formula) string {
	return "<div class=\"formula\">\n" + each(f, "\n", func(l Line) string {
		return fmt.Sprintf(`<div style="--depth:%d">%s</div>`, l.Depth, h.text(l.Text))
	}) + "\n</div>"
}

func (h html) table(t Table) string {
	right := t.Figures()
	row := func(tag string, cells []Text) string {
		var out strings.Builder
		for i, cell := range cells {
			class := ""
			if right[i] {
				class = ` class="figure"`
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, class, h.text(cell))
		}
		return "<tr>" + out.String() + "</tr>"
	}
	return "<div class=\"wide\"><table>\n<thead>" + row("th", t.Head) + "</thead>\n<tbody>\n" +
		each(t.Rows, "\n", func(cells []Text) string { return row("td", cells) }) + "\n</tbody></table></div>"
}

func (html) chart(svg string) string {
	if svg == "" {
		return ""
	}
	return "<figure>" + svg + "</figure>"
}
