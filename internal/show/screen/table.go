// Package screen lays results out for people at a terminal.
//
// Its text holds colours. Print it through Writer, which drops them in a pipe
// or under NO_COLOR.
package screen

import (
	"io"
	"math"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/luck-engine/luck/internal/ir"
)

// Writer returns out with as much colour as suits it.
func Writer(out io.Writer) io.Writer {
	w := colorprofile.NewWriter(out, os.Environ())
	if os.Getenv("NO_COLOR") != "" {
		w.Profile = colorprofile.NoTTY
	}
	return w
}

// Bold stresses one line of text.
func Bold(text string) string { return lipgloss.NewStyle().Bold(true).Render(text) }

// Faint plays one line of text down.
func Faint(text string) string { return lipgloss.NewStyle().Faint(true).Render(text) }

// Table is aligned columns. Cells are printed as they are, so users' text must
// have passed through report.Format or diag.Printable.
type Table struct {
	titles []string
	right  []bool
	rows   [][]string
}

// Left adds columns of words.
func (t *Table) Left(titles ...string) *Table { return t.columns(titles, false) }

// Right adds columns of figures.
func (t *Table) Right(titles ...string) *Table { return t.columns(titles, true) }

func (t *Table) columns(titles []string, right bool) *Table {
	for _, title := range titles {
		t.titles, t.right = append(t.titles, title), append(t.right, right)
	}
	return t
}

// Row adds a row, which may be short of cells.
func (t *Table) Row(cells ...string) { t.rows = append(t.rows, cells) }

// String returns the lines, without the titles if they are all empty.
func (t *Table) String() string {
	rows := t.rows
	if strings.Join(t.titles, "") != "" {
		header := make([]string, len(t.titles))
		for i, title := range t.titles {
			if title != "" {
				header[i] = Bold(title)
			}
		}
		rows = append([][]string{header}, rows...)
	}
	widths := make([]int, len(t.titles))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-lipgloss.Width(cell))
			if t.right[i] {
				cell, padding = padding+cell, ""
			}
			line.WriteString(cell + padding + "  ")
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return out.String()
}

// Bar draws a share, from 0 to 1, of so many cells, in the colour of a value
// if that is a row with one. Anything above 0 shows.
func Bar(share float64, cells int, of ir.Value) string {
	if !(share > 0) {
		return ""
	}
	eighths := max(1, int(math.Round(min(share, 1)*float64(8*cells))))
	bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	color := lipgloss.Color("6")
	if table, row := of.Row(); table != nil {
		if at, found := table.Column("color"); found {
			color = lipgloss.Color(table.Columns[at].Values[row].Text())
		}
	}
	return lipgloss.NewStyle().Foreground(color).Render(bar)
}
