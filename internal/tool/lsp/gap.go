package lsp

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/syntax"
)

// probe stands in a gap while the pack is loaded, to see what the checker makes of the place.
const probe = "_completion_probe_"

type gapKind uint8

const (
	nameGap       gapKind = iota
	memberGap             // after a dot
	annotationGap         // after @
	textGap               // between quotes
	cellGap               // in a row of a table
)

// gap is the word that is being typed, which may still be empty.
type gap struct {
	diag.Span
	kind   gapKind
	closer string // what it still lacks, such as a quote
}

// gapAt finds none in a comment or a number.
func gapAt(src *diag.File, offset int) (gap, bool) {
	lineStart := strings.LastIndexByte(src.Text[:offset], '\n') + 1
	line, cursor := src.Text[lineStart:], offset-lineStart
	span := func(start, end int) diag.Span {
		return diag.Span{File: src, Start: lineStart + start, End: lineStart + end}
	}
	var earlier, last syntax.Token // the last two that start before the cursor
	for t := syntax.Scan(line, 0); t.Kind != syntax.EndToken && t.Start < cursor; t = syntax.Scan(line, t.End()) {
		earlier, last = last, t
	}
	g := gap{Span: span(cursor, cursor)}
	switch {
	case last.End() < cursor && strings.Contains(line[last.End():cursor], "#"):
		return g, false
	case last.End() < cursor || last.Kind == syntax.SignToken || last.Kind == syntax.EndToken:
		if next := syntax.Scan(line, cursor); next.Start == cursor && next.Kind == syntax.NameToken {
			g.End += len(next.Text)
		}
	case last.Kind == syntax.RowToken:
		return cellAt(span(last.Start, last.End()), offset)
	case last.Kind == syntax.StringToken && (len(last.Text) == 1 || !strings.HasSuffix(last.Text, `"`)):
		return gap{span(last.Start+1, cursor), textGap, `"`}, true
	case last.Kind == syntax.StringToken:
		return gap{span(last.Start+1, last.End()-1), textGap, ""}, cursor < last.End()
	case '0' <= last.Text[0] && last.Text[0] <= '9':
		return g, false
	default:
		g.Span, last = span(last.Start, last.End()), earlier
	}
	switch {
	case last.Text == ".":
		g.kind = memberGap
	case last.Text == "@":
		g.kind = annotationGap
	case last.Text == "with" && syntax.Scan(src.Text, g.End).Kind == syntax.RowToken:
		g.closer = " as list" // finishing the declaration here would cut its rows off
	}
	return g, true
}

// cellAt finds the cell at an offset or, in a list, the item.
func cellAt(row diag.Span, offset int) (gap, bool) {
	const separators = "|,;"
	text := row.File.Text
	start := row.Start + strings.LastIndexAny(text[row.Start:offset], separators) + 1
	start = offset - len(strings.TrimLeft(text[start:offset], " \t"))
	g := gap{Span: diag.Span{File: row.File, Start: start, End: offset}, kind: cellGap}
	if !strings.Contains(text[offset:row.End], "|") {
		g.closer = " |"
	} else {
		g.End += len(strings.TrimRight(text[offset:offset+strings.IndexAny(text[offset:], separators)], " \t"))
	}
	return g, true
}

func (g gap) startsLine() bool { return g.Start == 0 || g.File.Text[g.Start-1] == '\n' }

// probed returns the file's text with the probe in the gap, and what its
// declaration has before that. A declaration that breaks off is finished,
// keeping as much of what follows the gap as will parse.
func (g gap) probed() (text, before string, parses bool) {
	filled := g.File.Text[:g.Start] + probe + g.closer
	text = filled + g.File.Text[g.End:]
	tree, _ := syntax.Parse(&diag.File{Text: text})
	for _, decl := range tree.Decls {
		head := decl.Head()
		if g.Start < head.Start || head.End <= g.Start {
			continue
		}
		before = text[head.Start:g.Start]
		if _, broken := decl.(*syntax.BadDecl); !broken {
			return text, before, true
		}
		end := max(head.End, len(filled))
		restOfLine, _, _ := strings.Cut(text[len(filled):end], "\n")
		for _, cut := range []int{end, len(filled) + len(strings.TrimRight(restOfLine, "\r")), len(filled)} {
			if ending, found := syntax.Ending(text[head.Start:cut]); found {
				return text[:cut] + ending + "\n" + text[end:], before, true
			}
		}
		return text, before, false
	}
	return text, text[strings.LastIndexByte(filled, '\n')+1 : g.Start], true // in an annotation
}
