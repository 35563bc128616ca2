// Package screen lays tables and odds out for people at a terminal.
//
// Its text holds colours. Print it through Writer, which drops them in a pipe
// or under NO_COLOR.
package screen

import (
	"cmp"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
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

func styled(text page.Text) (out string) {
	for _, span := range text {
		switch words := diag.Printable(span.Text); {
		case span.Bold:
			out += Bold(words)
		case span.Faint:
			out += Faint(words)
		case span.Color() != "":
			out += lipgloss.NewStyle().Foreground(lipgloss.Color(span.Color())).Render(words)
		default:
			out += words
		}
	}
	return out
}

// Table writes aligned columns, or nothing if there are no rows.
func Table(t *page.Table) string {
	if len(t.Rows) == 0 {
		return ""
	}
	head := make([]page.Text, len(t.Head))
	for i, title := range t.Head {
		head[i] = title.Strong()
	}
	rows, widths, right := make([][]string, 1+len(t.Rows)), make([]int, len(head)), t.Figures()
	for r, cells := range slices.Concat([][]page.Text{head}, t.Rows) {
		for i, cell := range cells {
			rows[r] = append(rows[r], styled(cell))
			widths[i] = max(widths[i], lipgloss.Width(rows[r][i]))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-lipgloss.Width(cell))
			if right[i] {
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
func Bar(share float64, cells int, of ir.Value) page.Text {
	if !(share > 0) {
		return nil
	}
	eighths := max(1, int(math.Round(min(share, 1)*float64(8*cells))))
	bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	color := "6" // cyan
	if of.Kind() == ir.Row {
		color = cmp.Or(show.Plain.Look(of, "").Color, color)
	}
	return page.Tinted(bar, color)
}
