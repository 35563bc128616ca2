package bundle

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/format"
)

// maxAligned is the size, in bytes, past which a table is not padded into columns.
const maxAligned = 1 << 20

var (
	lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")
	bars       = strings.NewReplacer("|", `\|`)
)

// table writes inline a table that was read from a file. Its blanks are filled in.
func (b *bundler) table(t *ir.Table, decl *syntax.Table, comment string) string {
	head, columns := "table "+t.Name, t.Columns
	if decl.Numbered {
		head, columns = head+" numbered", columns[1:]
	}
	for _, with := range decl.With {
		head += " " + with.Text()
	}
	rows := make([][]string, 1+t.Len())
	width := 0
	for _, column := range columns {
		widest := 0
		for i, cell := range b.cells(t, column) {
			rows[i], widest = append(rows[i], bars.Replace(cell)), max(widest, len(cell))
		}
		width += widest
	}
	var out strings.Builder
	out.WriteString(head + comment + "\n")
	for i, row := range rows {
		cells := make([]syntax.Cell, len(row))
		for j, cell := range row {
			cells[j].Value = cell
		}
		if syntax.IsRuleRow(cells, 0) {
			b.refuse(diag.Errorf(columns[0].Cells[i-1], "an inline table would skip this row of dashes").Hintf("Remove the row."))
		} else if syntax.IsRuleRow(cells, i) {
			out.WriteString("  " + strings.Repeat("|---", len(row)) + "|\n") // below it, a dash is data
		}
		out.WriteString("  | " + strings.Join(row, " | ") + " |\n")
	}
	if width < maxAligned/len(rows) {
		if aligned, errs := format.Format(&diag.File{Text: out.String()}); errs == nil {
			return aligned
		}
	}
	return out.String()
}

// cells returns a column's title and values, as an inline table must write them.
func (b *bundler) cells(t *ir.Table, column *ir.Column) []string {
	cells := []string{lineBreaks.Replace(column.Title)}
	numbers, broken := true, -1
	for i, v := range column.Values {
		text := cellText(v, column.Type)
		switch {
		case v.Kind() == ir.Number:
			text = number(v, column.Cells[i].Text(), column.Rates)
		case broken < 0 && strings.ContainsAny(text, "\r\n"):
			broken = i
		}
		text = lineBreaks.Replace(text)
		cells, numbers = append(cells, text), numbers && sheet.Value(text).Kind() == ir.Number
	}
	switch {
	case column.Type.Kind == ir.Text && numbers:
		b.changed(t, column, diag.Errorf(column.NotNumber.Span, "column %s is text, but inline it would hold numbers", column.Name).
			Hintf("It is text because %s. Mend that cell.", column.NotNumber.Message))
	case broken >= 0:
		b.changed(t, column, diag.Errorf(column.Cells[broken], "column %s has a line break in a cell, which inline would be a space", column.Name).
			Hintf("Take the line breaks out of the column."))
	}
	return cells
}

// cellText writes a list as its with clause reads it, and anything else plainly.
func cellText(v ir.Value, t *ir.Type) string {
	items := v.Items()
	switch {
	case t.Kind != ir.List:
		return v.Plain()
	case t.Elem.Kind == ir.Number && len(items) > 1:
		return items[0].Plain() + "-" + items[len(items)-1].Plain()
	}
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = item.Plain()
	}
	return strings.Join(parts, ", ")
}

// number keeps the designer's way of writing a number, as far as the language has it.
func number(v ir.Value, written string, rate bool) string {
	written = strings.ToLower(strings.Trim(written, `"`))
	for _, text := range []string{written, strings.ReplaceAll(written, ",", "")} {
		if sheet.Value(text).Equal(v) {
			return text
		}
	}
	if percent := v.Num().Mul(num.Int(100)).String(); (rate || strings.HasSuffix(written, "%")) && !strings.Contains(percent, "/") {
		return percent + "%"
	}
	return v.String()
}

// changed reports a column that cannot be written as it is: an error if a roll may depend on it.
func (b *bundler) changed(t *ir.Table, column *ir.Column, why *diag.Error) {
	if b.used[column] || column == t.Columns[0] {
		b.refuse(why)
	} else {
		b.warnings = append(b.warnings, why)
	}
}

// usedBy returns all that a pack's declarations and promises read.
func usedBy(p *ir.Program) flow.Uses {
	used := flow.Uses{}
	for _, decl := range p.Decls {
		used.AddDecl(p, decl)
	}
	for _, e := range p.Expects {
		used.Add(e.Body)
	}
	for _, constants := range p.Constants { // also those in annotations and givens
		for _, n := range constants {
			used.Add(n)
		}
	}
	return used
}

func (b *bundler) refuse(err *diag.Error) {
	if len(b.errs) < diag.MaxErrors {
		b.errs = append(b.errs, err)
	}
}
