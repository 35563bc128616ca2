package page

import "strings"

// bbCode keeps to the tags that forums with tables share.
type bbCode struct{}

func (bbCode) text(t Text) string {
	return each(t.tidy(), "", func(s Span) string {
		// Forums share no escape, but none takes a bracket and a zero-width space for a tag.
		words := strings.ReplaceAll(s.Text, "[", "[\u200b")
		switch {
		case s.kind == swatch:
			return "[color=" + s.Text + "]●[/color]"
		case s.kind == toAddress && s.Text == s.Ref:
			return "[url]" + s.Ref + "[/url]"
		case s.kind == toAddress:
			return "[url=" + s.Ref + "]" + words + "[/url]"
		case s.Bold:
			return "[b]" + words + "[/b]"
		case s.Italic:
			return "[i]" + words + "[/i]"
		}
		return words
	})
}

// heading uses no [size], since no number suits every forum: some count from 1
// to 7, some in pixels, and phpBB in percent.
func (b bbCode) heading(h Heading) string {
	title := b.text(Plain(h.Text).Strong())
	if h.Level <= 2 {
		return "[u]" + title + "[/u]"
	}
	return title
}

func (b bbCode) paragraph(t Text) string { return b.text(t) }

func (b bbCode) list(l List) string {
	return "[list]\n" + each(l, "\n", func(t Text) string { return "[*]" + b.text(t) }) + "\n[/list]"
}

func (b bbCode) formula(f Formula) string {
	return "[quote]" + each(f, "\n", func(l Line) string { return l.indent() + b.text(l.Text) }) + "[/quote]"
}

// table is one line, since a forum may show a line break between rows as a gap above them.
func (b bbCode) table(t Table) string {
	cell := func(t Text) string { return "[td]" + b.text(t) + "[/td]" }
	head := each(t.Head, "", func(t Text) string { return cell(t.Strong()) })
	rows := each(t.Rows, "", func(cells []Text) string { return "[tr]" + each(t.padded(cells), "", cell) + "[/tr]" })
	return "[table][tr]" + head + "[/tr]" + rows + "[/table]"
}

// fold shows all, since forums share no tag for it.
func (b bbCode) fold(title Text, body string) string { return b.text(title.Strong()) + "\n\n" + body }

// image shows only an address, as a forum has no files of the pack's.
func (bbCode) image(source Span) string {
	if source.kind != toAddress {
		return ""
	}
	return "[img]" + source.Ref + "[/img]"
}
