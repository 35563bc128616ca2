package page

import "slices"

// Table is rows of cells under a Head, for any markup or the terminal. Fill it
// in, or build it with Left, Right and Row. In a markup, a row of just one cell
// is a band across the table, which names the rows below it.
type Table struct {
	Head []Text
	Rows [][]Text

	right []bool // of each column, if it was built
}

// Left adds columns of words.
func (t *Table) Left(titles ...string) *Table { return t.Columns(false, titles...) }

// Right adds columns of figures.
func (t *Table) Right(titles ...string) *Table { return t.Columns(true, titles...) }

// Columns adds columns of figures, or of words.
func (t *Table) Columns(figures bool, titles ...string) *Table {
	for _, title := range titles {
		t.Head, t.right = append(t.Head, Plain(title)), append(t.right, figures)
	}
	return t
}

// Row starts a row, which may be left short of cells.
func (t *Table) Row(cells ...string) *Table {
	t.Rows = append(t.Rows, make([]Text, 0, len(t.Head)))
	return t.Add(cells...)
}

// Add adds plain cells to the last row.
func (t *Table) Add(cells ...string) *Table {
	for _, cell := range cells {
		t.AddText(Plain(cell))
	}
	return t
}

// AddText adds a cell with a style to the last row.
func (t *Table) AddText(cell Text) *Table {
	last := len(t.Rows) - 1
	t.Rows[last] = append(t.Rows[last], cell)
	return t
}

// Figures reports, for each column, whether it holds figures and so is set
// flush right. In a table that was filled in, the first column names the rows.
func (t Table) Figures() []bool {
	if t.right != nil {
		return t.right
	}
	right := make([]bool, len(t.Head))
	for i := 1; i < len(right); i++ {
		right[i] = !slices.ContainsFunc(t.Rows, func(row []Text) bool { return !t.isBand(row) && !row[i].isFigure() })
	}
	return right
}

func (t Table) isBand(row []Text) bool { return len(row) == 1 && len(t.Head) > 1 }

// padded returns a row, or a band in bold and with empty cells, for a markup whose cells cannot span.
func (t Table) padded(row []Text) []Text {
	if !t.isBand(row) {
		return row
	}
	return append([]Text{row[0].Strong()}, make([]Text, len(t.Head)-1)...)
}
