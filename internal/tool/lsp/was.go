package lsp

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// redeclare gives a declaration a new name, and keeps the name under which it
// is saved. An override needs that too, since it inherits no annotations.
func redeclare(m mention, name string) []edit {
	head, text := m.head, m.File.Text
	renamed := edit{m.Span, name}
	for _, a := range head.Annotations {
		if a.Key != "was" {
			continue
		}
		if first, ok := a.Value.(*syntax.String); !ok || first.Value != name {
			return []edit{renamed}
		}
		// It has its first name back. The annotation goes, with its line unless a comment is on that.
		gone := a.Span
		if line, _, _ := strings.Cut(text[a.End:], "\n"); strings.TrimSpace(line) == "" {
			gone.End = len(text) - len(strings.TrimLeft(text[a.End+len(line)+1:], " \t"))
		}
		return []edit{{gone, ""}, renamed}
	}
	newLine := lineBreak(head.Span)
	was := "@was " + ir.OfText(m.Text()).String() + newLine
	above := edit{diag.Span{File: m.File, Start: head.Start, End: head.Start}, was}

	// The events of one line share its annotations, so this one gets a line of its own.
	var edits []edit
	names := namesOnLine(head)
	i := slices.Index(names, m.Span)
	if i > 0 {
		edits = append(edits, split(head, names[i-1], names[i], was))
	} else {
		edits = append(edits, above)
	}
	edits = append(edits, renamed)
	if 0 <= i && i+1 < len(names) {
		edits = append(edits, split(head, names[i], names[i+1], ""))
	}
	return edits
}

// lineBreak returns what starts another line like the one on which a span starts.
func lineBreak(at diag.Span) string {
	text, ending := at.File.Text, "\n"
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		ending = "\r\n"
	}
	return ending + text[strings.LastIndexByte(text[:at.Start], '\n')+1:at.Start]
}

// namesOnLine returns those that one declaration declares.
func namesOnLine(head *syntax.Header) (names []diag.Span) {
	if keywordOf(head) != "event" {
		return nil
	}
	for t := syntax.Scan(head.File.Text, head.Start); t.Start < head.End; t = syntax.Scan(head.File.Text, t.End()) {
		if t.Kind == syntax.NameToken {
			names = append(names, diag.Span{File: head.File, Start: t.Start, End: t.End()})
		}
	}
	if head.Override {
		return names[2:]
	}
	return names[1:]
}

// split replaces the comma between two events with the start of a new
// declaration, which has the documentation and annotations of the old.
func split(head *syntax.Header, left, right diag.Span, was string) edit {
	between, newLine := diag.Span{File: head.File, Start: left.End, End: right.Start}, lineBreak(head.Span)
	comments := strings.TrimRight(strings.Replace(between.Text(), ",", "", 1), " \t\r\n")
	text := comments + newLine
	for line := range strings.Lines(head.Doc) {
		text += strings.TrimSpace("## "+line) + newLine
	}
	for _, a := range head.Annotations {
		text += a.Text() + newLine
	}
	if text += was; head.Override {
		text += "override "
	}
	return edit{between, text + "event "}
}
