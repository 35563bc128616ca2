package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
)

func (p *parser) table() *Table {
	table := &Table{}
	if p.accept("from") {
		table.From = p.quoted("a file's name")
	}
	for p.tableClause(table) {
	}
	p.inOrder(`table drops from "design.xlsx" sheet "Drops" numbered`, "from", "sheet", "numbered", "blank", "header", "data", "columns")
	if table.From != nil || !p.ended() {
		return table
	}
	for line := 0; p.tok.Kind == RowToken; line++ {
		cells, rest := SplitRow(p.span(p.tok))
		if text := rest.Text(); len(cells) == 0 || text != "" && text[0] != '#' {
			panic(diag.Errorf(rest, `this row does not end with "|"`).
				Hintf(`Put a bar after its last cell. In a cell or a comment, write a bar as \|.`))
		}
		if !IsRuleRow(cells, line) {
			table.Rows = append(table.Rows, cells)
		} else if line == 1 && table.Columns != nil {
			panic(diag.Errorf(p.span(p.tok), "these dashes stand below a header, but `columns` says that the table has none").
				Hintf("Leave out `columns`, or remove the header and this line."))
		}
		p.next()
	}
	if rest := p.src.Text[p.tok.Start:]; !p.startsDeclaration(p.tok) && strings.Contains(rest[:lineLength(rest)], "|") {
		panic(diag.Errorf(p.span(p.tok), `this row does not start with "|"`).Hintf("Put a bar before its first cell."))
	}
	if table.Rows == nil {
		panic(diag.Errorf(p.names[0].Span, "table %s has no rows", brief(p.names[0].Name)).
			Hintf(`Write them below it, each between bars, as in | ore | weight |, or name a file: from "ores.csv"`))
	}
	return table
}

// tableClause reads one, if one comes next that the table may still have.
func (p *parser) tableClause(table *Table) bool {
	switch {
	case table.From != nil && table.Sheet == nil && p.accept("sheet"):
		table.Sheet = p.quoted("the sheet's name")
	case !table.Numbered && p.accept("numbered"):
		table.Numbered = true
	case table.Blank == nil && p.accept("blank"):
		table.Blank = p.expr()
	case table.HeaderLine == nil && p.accept("header"):
		table.HeaderLine = p.number("the number of the line that names the columns")
	case table.DataLine == nil && p.accept("data"):
		table.DataLine = p.number("the number of the line on which the items start")
	case table.Columns == nil && p.accept("columns"):
		for more := true; more; more = p.accept(",") {
			table.Columns = append(table.Columns, p.fieldName("a column's name"))
		}
	case p.at("with"):
		table.With = append(table.With, p.with())
	default:
		return false
	}
	return true
}

func (p *parser) with() *With {
	const forms = "Write with base in bases, with roll as ranges, with tags as list, or with tags as list in tag_table."
	start := p.span(p.next())
	with := &With{Column: p.fieldName("a column's name")}
	end := with.Column.Span
	if p.accept("as") {
		if !p.at("ranges") && !p.at("list") {
			panic(p.unexpected(`"ranges" or "list"`, forms))
		}
		word := p.ident()
		with.As, end = word.Name, word.Span
	} else if !p.at("in") {
		panic(p.unexpected(`"in" or "as"`, forms))
	}
	if with.As != "ranges" && p.accept("in") {
		with.In = p.name("a table's name")
		end = with.In.Span
	}
	with.Span = start.To(end)
	return with
}

// SplitRow returns the cells of a table's line, and what follows its last bar.
func SplitRow(row diag.Span) (cells []Cell, rest diag.Span) {
	text := row.Text()
	trimmed := func(from, to int) diag.Span {
		from = to - len(strings.TrimLeftFunc(text[from:to], unicode.IsSpace))
		to = from + len(strings.TrimRightFunc(text[from:to], unicode.IsSpace))
		return diag.Span{File: row.File, Start: row.Start + from, End: row.Start + to}
	}
	cells = make([]Cell, 0, strings.Count(text, "|")-1)
	from := 1
	for at := 1; at < len(text); at++ {
		if text[at] == '|' && text[at-1] != '\\' {
			cell := trimmed(from, at)
			cells = append(cells, Cell{At{cell}, strings.ReplaceAll(cell.Text(), `\|`, "|")})
			from = at + 1
		}
	}
	return cells, trimmed(from, len(text))
}

// IsRuleRow reports whether a table's line, counted from 0, is like |---|:-:|.
// Markdown's place for it is under the header; elsewhere a lone dash is data.
func IsRuleRow(cells []Cell, line int) bool {
	return !slices.ContainsFunc(cells, func(cell Cell) bool {
		dashes := strings.TrimSuffix(strings.TrimPrefix(cell.Value, ":"), ":")
		return dashes == "" || strings.Trim(dashes, "-") != "" || cell.Value == "-" && line != 1
	})
}
