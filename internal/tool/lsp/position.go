package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/luck-engine/luck/internal/diag"
)

const byteOrderMark = "\uFEFF"

// lines converts between offsets in a text and an editor's positions.
type lines struct {
	text   string
	starts []int
	// skipped is the length of a byte-order mark that the editor counts, and offsets do not.
	skipped int
}

// newLines ends a line at LF, CRLF or CR, as the protocol does.
func newLines(text string) *lines {
	l := &lines{text: text, starts: []int{0}}
	for at := range len(text) {
		if text[at] == '\n' || text[at] == '\r' && !strings.HasPrefix(text[at+1:], "\n") {
			l.starts = append(l.starts, at+1)
		}
	}
	return l
}

func (l *lines) position(offset int) position {
	offset = min(offset+l.skipped, len(l.text))
	next, _ := slices.BinarySearch(l.starts, offset+1)
	p := position{Line: next - 1}
	for _, r := range strings.TrimRight(l.text[l.starts[p.Line]:offset], "\r") {
		p.Character += utf16.RuneLen(r)
	}
	return p
}

// offset takes a position past the end of its line, or of the text, for that end.
func (l *lines) offset(p position) int {
	if p.Line >= len(l.starts) {
		return len(l.text) - l.skipped
	}
	start := l.starts[max(p.Line, 0)]
	for at, r := range l.text[start:] {
		if p.Character -= utf16.RuneLen(r); p.Character < 0 || r == '\r' || r == '\n' {
			return max(start+at-l.skipped, 0)
		}
	}
	return len(l.text) - l.skipped
}

func (l *lines) offsets(r textRange) (start, end int) {
	start = l.offset(r.Start)
	return start, max(start, l.offset(r.End))
}

func (l *lines) rangeOf(start, end int) textRange {
	return textRange{l.position(start), l.position(end)}
}

// locator turns spans into locations, for one goroutine.
type locator struct {
	view  *view
	known map[*diag.File]located
}

type located struct {
	file
	*lines
}

func newLocator(v *view) *locator { return &locator{v, map[*diag.File]located{}} }

func (l *locator) of(src *diag.File) located {
	found, ok := l.known[src]
	if ok {
		return found
	}
	found.file = l.view.fileAt(src.Name)
	// Most editors hide a file's mark, but one that sent it counts it.
	if strings.HasPrefix(l.view.documents[found.key].text, byteOrderMark) {
		found.lines = newLines(byteOrderMark + src.Text)
		found.skipped = len(byteOrderMark)
	} else {
		found.lines = newLines(src.Text)
	}
	l.known[src] = found
	return found
}

func (l *locator) rangeOf(at diag.Span) textRange { return l.of(at.File).rangeOf(at.Start, at.End) }

func (l *locator) locate(at diag.Span) location {
	return location{l.view.uriOf(l.of(at.File).file), l.rangeOf(at)}
}

func (l *locator) spanOf(src *diag.File, r textRange) diag.Span {
	start, end := l.of(src).offsets(r)
	return diag.Span{File: src, Start: start, End: end}
}

// encloses reports whether all of inner is within outer.
func encloses(outer, inner diag.Span) bool {
	return outer.File == inner.File && outer.Start <= inner.Start && inner.End <= outer.End
}

// placeOf names a place within a sentence.
func placeOf(at diag.Span) string {
	return fmt.Sprintf("line %d of %s", max(1, at.Line()), filepath.Base(at.FileName()))
}
