package page

import (
	_ "embed"
	"fmt"
	stdhtml "html"
	"strings"
	"unicode/utf8"
)

//go:embed page.css
var css string

// html is one file that loads nothing but an Image, and runs nothing but an App.
type html struct{ ids map[string]string }

func renderHTML(p *Page) string {
	h := html{p.ids()}
	title, accent := "", ""
	var contents strings.Builder
	for i, block := range p.Blocks {
		if heading, _ := block.(Heading); i == 0 {
			title = h.text(Plain(heading.Text))
		} else if heading.ID != "" {
			fmt.Fprintf(&contents, "<li class=\"level%d\">%s</li>\n", heading.Level, h.text(Ref(heading.Text, heading.ID)))
		}
	}
	if colorSyntax.MatchString(p.Color) {
		accent = ":root { --accent: " + p.Color + " }\n"
	}
	appCSS, policy := p.apps()
	if all[Image](p.Blocks) != nil {
		policy += "; img-src 'self' file: https:"
	}
	return `<!DOCTYPE html>
<html lang="` + stdhtml.EscapeString(p.Lang) + `">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'` + policy + `">
<title>` + title + "</title>\n<style>\n" + css + appCSS + accent + "</style>\n</head>\n<body>\n<main>\n" +
		p.body(h) + "</main>\n<nav><ul>\n" + contents.String() + "</ul></nav>\n</body>\n</html>\n"
}

func (h html) text(t Text) string {
	text := each(t.tidy(), "", func(s Span) string {
		words := stdhtml.EscapeString(s.Text)
		switch {
		case s.kind == swatch:
			return `<span class="dot" style="color:` + words + `"></span>`
		case s.kind == toAddress || s.kind == toPage:
			return `<a href="` + stdhtml.EscapeString(s.href()) + `">` + words + "</a>"
		case s.kind == note:
			return "<sup>" + h.text(Ref(s.Text, s.Ref)) + "</sup>"
		case s.Faint:
			return "<small>" + words + "</small>"
		case h.ids[s.Ref] != "":
			return `<a href="#` + stdhtml.EscapeString(h.ids[s.Ref]) + `">` + words + "</a>"
		case s.Bold:
			return "<strong>" + words + "</strong>"
		case s.Italic:
			return "<em>" + words + "</em>"
		}
		return words
	})
	return strings.ReplaceAll(text, "</span> ", "</span>\u00a0") // a dot stays with its name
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

// table marks one that has sentences in it, whose rows a phone shows as cards.
func (h html) table(t Table) string {
	const longestLabel = 40
	right, class := t.Figures(), "wide"
	for _, cells := range t.Rows {
		for i := 1; i < len(cells); i++ {
			if !right[i] && utf8.RuneCountInString(cells[i].String()) > longestLabel {
				class = "wide prose"
			}
		}
	}
	row := func(tag string, cells []Text) string {
		if t.isBand(cells) {
			return fmt.Sprintf(`<tr class="band"><th colspan="%d">%s</th></tr>`, len(t.Head), h.text(cells[0]))
		}
		var out strings.Builder
		for i, cell := range cells {
			out.WriteString("<" + tag)
			if right[i] {
				out.WriteString(` class="figure"`)
			}
			if class != "wide" && tag == "td" && i > 0 && (right[i] || !isPhrase(t.Head[i])) {
				out.WriteString(` data-head="` + stdhtml.EscapeString(t.Head[i].String()) + `"`)
			}
			out.WriteString(">" + h.text(cell) + "</" + tag + ">")
		}
		return "<tr>" + out.String() + "</tr>"
	}
	return `<div class="` + class + "\"><table>\n<thead>" + row("th", t.Head) + "</thead>\n<tbody>\n" +
		each(t.Rows, "\n", func(cells []Text) string { return row("td", cells) }) + "\n</tbody></table></div>"
}

// isPhrase reports whether a column's title is too long to repeat on every card. Its sentences explain themselves.
func isPhrase(title Text) bool { return len(strings.Fields(title.String())) > 2 }

func (h html) fold(title Text, body string) string {
	return "<details><summary>" + h.text(title) + "</summary>\n" + body + "\n</details>"
}

func (html) image(source Span) string {
	return `<img src="` + stdhtml.EscapeString(source.href()) + `" alt="` + stdhtml.EscapeString(source.Text) + `">`
}

func (html) chart(svg string) string {
	if svg == "" {
		return ""
	}
	return "<figure>" + svg + "</figure>"
}
