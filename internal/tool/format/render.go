package format

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/luck-engine/luck/internal/ir"
)

// widest is the most that others are padded to match. Anything wider sticks out.
const widest = 100

// line is a line of the result, before padding.
type line struct {
	blankAbove bool
	isRule     bool // it is a table's row of dashes
	indent     int
	columns    *columns // shared with the lines that it is aligned with
	cells      []string // of a table's row
	weight     string   // of an arm; code then starts with the arrow
	code       string
	comment    string // after the code
}

// columns are display widths.
type columns []int

func (c *columns) widen(i int, text string) {
	if i == len(*c) {
		*c = append(*c, 0)
	}
	if width := lipgloss.Width(text); width <= widest {
		(*c)[i] = max((*c)[i], width)
	}
}

func padding(text string, width int) string {
	return strings.Repeat(" ", max(0, width-lipgloss.Width(text)))
}

// text returns the line up to its comment.
func (l line) text() string {
	var b strings.Builder
	b.WriteString(strings.Repeat("  ", l.indent))
	for i, cell := range l.cells {
		width := (*l.columns)[i]
		if l.isRule {
			// Its ends are kept, as they may be colons.
			cell = cell[:1] + strings.Repeat("-", width-2) + cell[len(cell)-1:]
		}
		b.WriteString("| " + cell + padding(cell, width) + " ")
	}
	if l.cells != nil {
		b.WriteByte('|')
	} else if l.columns != nil {
		b.WriteString(l.weight + padding(l.weight, (*l.columns)[0]) + " ")
	}
	return b.String() + l.code
}

// render writes the lines, unless that takes more than a pack may.
func render(lines []line, ending string) (text string, fits bool) {
	var b strings.Builder
	var comments columns
	for i, l := range lines {
		if l.blankAbove {
			b.WriteString(ending)
		}
		text := l.text()
		b.WriteString(text)
		if l.comment != "" {
			if i == 0 || l.blankAbove || lines[i-1].comment == "" {
				comments = commentColumn(lines[i:])
			}
			b.WriteString(padding(text, comments[0]) + "  " + l.comment)
		}
		b.WriteString(ending)
		if b.Len() > ir.MaxPackBytes {
			return "", false
		}
	}
	return b.String(), true
}

// commentColumn measures the first lines, as long as each ends in a comment.
func commentColumn(lines []line) (c columns) {
	for i, l := range lines {
		if l.comment == "" || i > 0 && l.blankAbove {
			break
		}
		c.widen(0, l.text())
	}
	return c
}
