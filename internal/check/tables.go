package check

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

// table reads a table. The columns of its `with` clauses stay text until linkTables.
func (c *checker) table(e *entry, decl *syntax.Table) *ir.Table {
	c.current = decl.Name.Name
	clauses, ok := c.tableClauses(decl)
	if !ok {
		return nil
	}
	var table *ir.Table
	var errs diag.List
	if decl.From == nil {
		table, errs = sheet.Inline(decl.Span, decl.Rows, clauses)
	} else {
		name := c.nameOf(e.file, decl.From)
		if data, err := c.fetch(name, decl.From); err != nil {
			errs = diag.List{err}
		} else {
			table, errs = sheet.Read(decl.Span, name, data, clauses, c.Workbook)
		}
	}
	for _, err := range errs {
		c.report(err)
	}
	return table
}

func (c *checker) tableClauses(decl *syntax.Table) (_ sheet.Clauses, ok bool) {
	faults := c.faults
	clauses := sheet.Clauses{Numbered: decl.Numbered, Columns: decl.Columns, With: map[string]*syntax.With{}}
	clauses.Header, clauses.Data = c.lineOfFile(decl, decl.HeaderLine), c.lineOfFile(decl, decl.DataLine)
	switch {
	case clauses.Header > 0 && decl.Columns != nil:
		c.errorf(decl.HeaderLine.Span, "`header` finds the names in the file, but `columns` says that it has none").
			Hintf("Keep one. To give the columns other names, write `data %d` in place of `header`.", max(clauses.Header+1, clauses.Data))
	case clauses.Data > 0 && clauses.Data <= max(clauses.Header, 1) && decl.Columns == nil:
		c.errorf(decl.DataLine.Span, "the items must start below the header").
			Hintf("Give the line of the names, then that of the first item: `header 1 data 3`. If the file has no header, use `columns`.")
	}
	if decl.Sheet != nil {
		clauses.Sheet = decl.Sheet.Value
	}
	if decl.Blank != nil {
		clauses.Blank = decl.Blank.Where()
	}
	for _, with := range decl.With {
		if clauses.With[with.Column.Name] != nil {
			c.errorf(with.Span, "column %s already has a with clause", with.Column.Name).
				Hintf("Keep one. For a list of rows, write with %s as list in TABLE.", with.Column.Name)
		}
		clauses.With[with.Column.Name] = with
	}
	return clauses, c.faults == faults
}

// lineOfFile returns the number after header or data, or 0 if there is none.
func (c *checker) lineOfFile(decl *syntax.Table, written *syntax.Number) int {
	if written == nil {
		return 0
	}
	line, isWhole := written.Value.Int64()
	switch {
	case decl.From == nil:
		c.errorf(written.Span, "`header` and `data` count the lines of a file, but this table is inline").
			Hintf("Leave out the clause, and remove the rows that are neither names nor items.")
	case !isWhole || written.Unit != "" || line < 1 || line > ir.MaxPackBytes:
		c.errorf(written.Span, "a file has no line %s", diag.Shorten(written.Text(), 20)).Hintf("Lines are counted from 1, blank ones included.")
	default:
		return int(line)
	}
	return 0
}

// workOutBlank fills a table's empty cells with a constant that is more than a plain number.
// Tables are read before any rule is checked, so those cells have held 0 until now.
func (c *checker) workOutBlank(e *entry) {
	table, ok := e.checked.(*ir.Table)
	if !ok {
		return
	}
	blank := e.Decl.(*syntax.Table).Blank
	if blank == nil || sheet.Value(blank.Where().Text()).Kind() == ir.Number {
		return
	}
	c.current = table.Name
	x, unit, ok := c.quantity(blank, "blank")
	e.broken = e.broken || !ok
	form := ir.EitherForm
	if unit == ir.InPercent {
		form = ir.RateForm
	}
	for _, column := range table.Columns {
		for i, at := range column.Cells {
			if at == blank.Where() {
				column.Values[i], column.Forms[i] = ir.OfNum(x), form
				column.Rates = column.Rates && (x.Sign() == 0 || unit == ir.InPercent)
			}
		}
	}
}

// linkTables gives columns what their `with` clauses say. It needs only other
// tables' keys, so tables may refer to later ones, to each other and to themselves.
func (c *checker) linkTables() {
	faults := c.faults
	var linked []*entry
	for _, e := range c.entries {
		if table, ok := e.checked.(*ir.Table); ok {
			for _, with := range e.Decl.(*syntax.Table).With {
				c.current, linked = table.Name, append(linked, e)
				c.link(table, with)
			}
		}
	}
	// A rule could reach the faulty cell through any of them.
	for _, e := range linked {
		e.broken = c.faults != faults
	}
}

func (c *checker) link(table *ir.Table, with *syntax.With) {
	at, found := table.Column(with.Column.Name)
	if !found {
		c.noColumn(table, with.Column)
		return
	}
	if at == 0 && with.As != "" {
		c.errorf(with.Span, "column %s holds the keys, which cannot be lists", with.Column.Name).
			Hintf("Add `numbered`, so that the rows' numbers are the keys.")
		return
	}
	column := table.Columns[at]
	var target *ir.Table
	if with.In != nil {
		if target = c.tableNamed(with.In); target == nil {
			if at > 0 {
				column.Type = ir.NeverType // so that no rule is told that it is text
			}
			return
		}
	}
	values := make([]ir.Value, len(column.Values))
	for i, written := range column.Values {
		v, err := readCell(column.Cells[i], written.Plain(), with.As, target)
		if err != nil {
			if c.report(err); !c.listening() {
				return
			}
		}
		const workPerItem = 24 // its bytes, since a short range makes a long list
		if !c.spend(column.Cells[i], workPerItem*int64(len(v.Items()))) {
			return
		}
		values[i] = v
	}
	if with.As == "ranges" {
		table.Doubts = append(table.Doubts, sheet.DoubtRanges(column.Cells, values)...)
	}
	if at > 0 { // keys are checked, but stay keys
		column.Values, column.Type, column.NotNumber = values, cellType(with.As, target), nil
	}
}

func (c *checker) noColumn(table *ir.Table, name *syntax.Ident) {
	names := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		names[i] = column.Name
	}
	err := c.errorf(name.Span, "table %s has no column %s", table.Name, name.Name).Suggest(name.Name, names)
	err.Hint = strings.TrimSpace(err.Hint + " " + table.Origin)
}

func (c *checker) tableNamed(name *syntax.Ident) *ir.Table {
	c.noteWanted(name, "table")
	table, ok := c.lookUp(name).(*ir.Table)
	if ok {
		return table
	}
	if e := c.byName[name.Name]; e != nil && e.checked == nil || e == nil && c.incomplete {
		c.faults++ // its own mistake is reported
	} else {
		c.errorf(name.Span, "there is no table called %s", name.Name).Suggest(name.Name, c.prog.Names("table"))
	}
	return nil
}

func cellType(as string, target *ir.Table) *ir.Type {
	switch {
	case as == "":
		return target.RowType
	case as == "ranges":
		return ir.ListOf(ir.NumberType)
	case target != nil:
		return ir.ListOf(target.RowType)
	}
	return ir.ListOf(ir.TextType)
}

func readCell(at diag.Span, text, as string, target *ir.Table) (ir.Value, *diag.Error) {
	switch as {
	case "":
		return sheet.Row(at, text, target)
	case "ranges":
		return sheet.Range(at, text)
	}
	return sheet.List(at, text, target)
}
