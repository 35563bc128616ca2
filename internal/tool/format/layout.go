package format

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/syntax"
)

// frame is the file, or an open bracket. Its numbers are levels of indent.
type frame struct {
	inner int     // of its items; the closing bracket has one less
	item  int     // of the line on which the present item began
	line  int     // of the last line that began in it, or else that it opened on
	arms  columns // of the weights, if it is a pick
}

// layout sorts tokens and comments into lines.
type layout struct {
	*roles
	src    *diag.File
	lines  []line
	code   strings.Builder // of the last line, since its last cell
	frames []*frame
	prev   syntax.Token

	branches  map[int]int // for each if, the indent of its then and else
	armFrame  *frame      // in which the last line began with an item
	table     *columns
	tableLine int
}

func layOut(src *diag.File, r *roles) []line {
	l := &layout{roles: r, src: src, frames: []*frame{{}}, branches: map[int]int{}}
	for {
		t := syntax.Scan(src.Text, l.prev.End())
		if t.NewLine || t.Kind == syntax.EndToken {
			l.startLine(t)
		} else if l.spaced(t) {
			l.code.WriteByte(' ')
		}
		switch t.Kind {
		case syntax.EndToken:
			return l.lines
		case syntax.RowToken:
			l.row(t)
		default:
			l.token(t)
		}
		l.prev = t
	}
}

func (l *layout) top() *frame { return l.frames[len(l.frames)-1] }

func (l *layout) last() *line { return &l.lines[len(l.lines)-1] }

// spaced reports whether a space goes between t and the token before it.
func (l *layout) spaced(t syntax.Token) bool {
	switch t.Text {
	case ",", ";", ":", ")", "]":
		return false
	case "}":
		return l.prev.Text != "{"
	}
	return l.prev.Text != "(" && l.prev.Text != "[" && !l.has(t, tightBefore) && !l.has(l.prev, tightAfter)
}

// startLine ends the last line, adds the comments above t and starts its line.
func (l *layout) startLine(t syntax.Token) {
	gap := l.src.Text[l.prev.End():t.Start]
	if l.lines != nil {
		var comment string
		comment, gap, _ = strings.Cut(gap, "\n")
		l.last().code = l.code.String()
		l.last().comment += strings.TrimSpace(comment)
		l.code.Reset()
	}
	indent := l.indent(t)
	commentIndent := indent
	if t.Closes() {
		commentIndent++
	}
	blank, mayBeBlank := false, l.lines != nil && !l.prev.Opens()
	for text := range strings.Lines(gap) {
		if comment := strings.TrimSpace(text); comment != "" {
			l.lines = append(l.lines, line{blankAbove: blank, indent: commentIndent, code: comment})
			blank, mayBeBlank = false, true
		} else if strings.HasSuffix(text, "\n") {
			blank = mayBeBlank
		}
	}
	if t.Kind != syntax.EndToken {
		l.lines = append(l.lines, line{blankAbove: blank && !t.Closes(), indent: indent})
		l.top().line, l.armFrame = indent, nil
	}
}

// indent returns that of a line which starts with t.
func (l *layout) indent(t syntax.Token) int {
	f := l.top()
	if start, isBranch := l.ifOf[t.Start]; isBranch {
		return l.branches[start]
	}
	if start, inBranch := l.ifOf[l.prev.Start]; inBranch {
		return l.branches[start] + 1
	}
	switch {
	case t.Closes():
		return f.inner - 1
	case l.has(t, startsItem) || t.Kind == syntax.EndToken:
		return f.inner
	}
	return max(f.inner, f.item+1)
}

func (l *layout) token(t syntax.Token) {
	f := l.top()
	if l.has(t, startsItem) {
		f.item = f.line
		if t.NewLine {
			l.armFrame = f
		}
	}
	if l.has(t, startsIf) {
		l.branches[t.Start] = l.branchIndent(t)
	}
	switch {
	case t.Opens():
		base := f.line
		if t.Text == "{" && !l.has(t, valueBrace) {
			base = f.item // however many lines its heading took
		}
		l.frames = append(l.frames, &frame{inner: base + 1, item: base, line: base})
	case t.Closes():
		l.frames = l.frames[:len(l.frames)-1]
	case t.Text == "=>" && l.armFrame == f:
		l.last().weight, l.last().columns = strings.TrimSuffix(l.code.String(), " "), &f.arms
		f.arms.widen(0, l.last().weight)
		l.code.Reset()
		l.armFrame = nil
	}
	l.code.WriteString(t.Text)
}

// branchIndent puts then and else under an if that starts its line, and
// keeps the rungs of a ladder level.
func (l *layout) branchIndent(word syntax.Token) int {
	if word.NewLine {
		return l.top().line
	}
	if start, inBranch := l.ifOf[l.prev.Start]; inBranch && l.prev.Text == "else" {
		return l.branches[start]
	}
	return l.top().line + 1
}

func (l *layout) row(t syntax.Token) {
	if l.prev.Kind != syntax.RowToken {
		l.table, l.tableLine = &columns{}, 0
	}
	cells, comment := syntax.SplitRow(diag.Span{File: l.src, Start: t.Start, End: t.End()})
	row := l.last()
	row.columns, row.comment, row.isRule = l.table, comment.Text(), syntax.IsRuleRow(cells, l.tableLine)
	row.cells = make([]string, len(cells))
	for i, cell := range cells {
		row.cells[i] = cell.Text()
		if row.isRule {
			l.table.widen(i, "---")
		} else {
			l.table.widen(i, cell.Text())
		}
	}
	l.tableLine++
}
