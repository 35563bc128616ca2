package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// spot is a place that is the same in every pack that holds its file.
type spot struct {
	key    string
	offset int
}

func (p *pack) spotOf(at diag.Span) spot { return spot{p.reads[at.File.Name].key, at.Start} }

// symbol is something with a name.
type symbol struct {
	kind     string // as a message calls it
	declared diag.Span
	typ      *ir.Type // or nil
	decl     ir.Decl
	table    *ir.Table // of a column or a row
	column   *ir.Column
	row      int
}

// The kinds of symbol that are no declarations.
const (
	localKind  = "local"
	fieldKind  = "field"
	columnKind = "column"
	rowKind    = "row"
)

// mention is a place where a symbol is named.
type mention struct {
	diag.Span
	*symbol
	head *syntax.Header // if it is the name of a declaration, which may be overridden
}

func (m mention) declares() bool { return m.Span == m.declared || m.head != nil }

// collector gathers the mentions of a pack from what its checker noted.
type collector struct {
	*pack
	symbols map[diag.Span]*symbol // by where they are declared
	all     []mention
}

// findMentions returns them in the order of their files' keys, and then of the text.
func (p *pack) findMentions() []mention {
	c := &collector{pack: p, symbols: map[diag.Span]*symbol{}}
	c.names()
	c.tables()
	c.members()
	slices.SortStableFunc(c.all, func(a, b mention) int {
		if a.File == b.File {
			return a.Start - b.Start
		}
		return cmp.Or(strings.Compare(p.spotOf(a.Span).key, p.spotOf(b.Span).key), a.Start-b.Start)
	})
	return slices.CompactFunc(c.all, func(a, b mention) bool { return a.Span == b.Span })
}

// declare keeps the first symbol at a place, which the checker may have passed twice.
func (c *collector) declare(s symbol) {
	if s.declared.File != nil && c.symbols[s.declared] == nil {
		c.symbols[s.declared] = &s
		if s.decl == nil {
			c.add(s.declared, s.declared)
		}
	}
}

func (c *collector) add(at, declared diag.Span) {
	if s := c.symbols[declared]; s != nil {
		c.all = append(c.all, mention{Span: at, symbol: s})
	}
}

func (c *collector) names() {
	for _, decl := range c.prog.Decls {
		c.declare(symbol{kind: decl.About().Keyword, declared: decl.About().NameSpan, typ: typeOf(decl), decl: decl})
	}
	for written := range c.declarations {
		if head := written.Head(); head.Name != nil && c.prog.ByName[head.Name.Name] != nil {
			c.all = append(c.all, mention{head.Name.Span, c.symbols[c.prog.ByName[head.Name.Name].About().NameSpan], head})
		}
	}
	for _, local := range c.index.Locals {
		c.declare(symbol{kind: localKind, declared: local.Declared, typ: local.Type})
	}
	for _, uses := range c.prog.Uses {
		for _, use := range uses {
			c.add(use.Span, use.Declared)
		}
	}
}

// typeOf returns what a mention of a declaration gives, or nil if it has no value.
func typeOf(decl ir.Decl) *ir.Type {
	switch decl := decl.(type) {
	case *ir.Var:
		if decl.Per != nil {
			return ir.ListOf(decl.Type)
		}
		return decl.Type
	case *ir.Rule:
		if decl.Body != nil {
			return decl.Body.Type
		}
	case *ir.Bag:
		if decl.Body != nil {
			return decl.Body.Type
		}
	case *ir.Table:
		return ir.ListOf(decl.RowType)
	}
	return nil
}

func (c *collector) tables() {
	for _, table := range c.prog.Tables {
		for _, column := range table.Columns {
			c.declare(symbol{kind: columnKind, declared: column.Header, typ: column.Type, table: table, column: column})
		}
		for row := 0; row < table.Len() && !table.Numbered(); row++ {
			c.declare(symbol{kind: rowKind, declared: table.Columns[0].Cells[row], typ: table.RowType, table: table, row: row})
		}
	}
	for written := range c.declarations {
		if decl, table := c.tableOf(written); table != nil {
			for _, with := range decl.With {
				if at, found := table.Column(with.Column.Name); found {
					c.add(with.Column.Span, table.Columns[at].Header)
					c.linkedCells(table.Columns[at])
				}
			}
		}
	}
	for _, key := range c.index.Keys {
		// Not every constant is written out: another table's row can stand for its key.
		if row, found := key.Table.Find(key.Value); found && syntax.Scan(key.Span.Text(), 0).Text == key.Span.Text() {
			c.add(key.Span, key.Table.Columns[0].Cells[row])
		}
	}
}

// tableOf returns the table that a declaration makes, unless it is none, broken or overridden.
func (p *pack) tableOf(written syntax.Decl) (*syntax.Table, *ir.Table) {
	if decl, ok := written.(*syntax.Table); ok {
		if table, ok := p.prog.ByName[decl.Name.Name].(*ir.Table); ok && table.NameSpan == decl.Name.Span {
			return decl, table
		}
	}
	return nil, nil
}

// linkedCells adds the cells that name rows of another table.
func (c *collector) linkedCells(column *ir.Column) {
	for i, cell := range column.Values {
		for _, v := range append([]ir.Value{cell}, cell.Items()...) {
			if table, row := v.Row(); table != nil {
				if at, found := wordIn(column.Cells[i], v.Key().Plain()); found {
					c.add(at, table.Columns[0].Cells[row])
				}
			}
		}
	}
}

// members adds what follows a dot. Records with the same names have one type, so they share their fields.
func (c *collector) members() {
	type field struct{ names, name string }
	first := map[field]diag.Span{}
	fieldOf := func(t *ir.Type, name *syntax.Ident) field { return field{strings.Join(t.Shape.Names, " "), name.Name} }
	for _, x := range c.index.Exprs {
		switch written := x.Written.(type) {
		case *syntax.Record:
			for _, f := range written.Fields {
				if x.Node.Type.Kind != ir.Record {
					break
				}
				id := fieldOf(x.Node.Type, f.Name)
				if _, seen := first[id]; !seen {
					slot, _ := x.Node.Type.Shape.Find(f.Name.Name)
					first[id] = f.Name.Span
					c.declare(symbol{kind: fieldKind, declared: f.Name.Span, typ: x.Node.Type.Fields[slot]})
				}
				c.add(f.Name.Span, first[id])
			}
		case *syntax.Selector:
			if x.Node.Span != written.Span {
				continue
			}
			if x.Node.Op == ir.Cell {
				c.add(written.Name.Span, x.Node.Column().Header)
			} else if x.Node.Op == ir.Field {
				c.add(written.Name.Span, first[fieldOf(x.Node.Args[0].Type, written.Name)])
			}
		}
	}
}

// mentionAt returns the one that the cursor is in or, failing that, just after.
func (p *pack) mentionAt(src *diag.File, offset int) (found mention, ok bool) {
	for _, m := range p.mentions() {
		if m.File == src && m.Start <= offset && offset <= m.End {
			found, ok = m, true
		}
	}
	return found, ok
}

// everywhere returns the mentions of a symbol in all the packs that it reaches,
// each once, and those packs. Two packs share it if they share one mention.
func (r *request) everywhere(s *subject, start mention) (all []mention, packs []*pack) {
	first := s.spotOf(start.Span)
	spots, followed := map[spot]bool{first: true}, map[*symbol]bool{}
	holders := map[string][]*pack{}
	bySpot, bySymbol := map[*pack]map[spot]*symbol{}, map[*symbol][]mention{}
	all = append(all, start)
	for queue := []spot{first}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if holders[at.key] == nil {
			for _, p := range r.packsOf(s.graph, at.key) {
				if known := slices.IndexFunc(packs, func(other *pack) bool { return other.root.key == p.root.key }); known >= 0 {
					p = packs[known]
				} else {
					packs, bySpot[p] = append(packs, p), map[spot]*symbol{}
					for _, m := range p.mentions() {
						bySpot[p][p.spotOf(m.Span)], bySymbol[m.symbol] = m.symbol, append(bySymbol[m.symbol], m)
					}
				}
				holders[at.key] = append(holders[at.key], p)
			}
		}
		for _, p := range holders[at.key] {
			here := bySpot[p][at]
			if followed[here] {
				continue
			}
			followed[here] = true
			for _, m := range bySymbol[here] {
				if next := p.spotOf(m.Span); !spots[next] {
					spots[next], queue, all = true, append(queue, next), append(all, m)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b mention) int { return cmp.Or(strings.Compare(a.File.Name, b.File.Name), a.Start-b.Start) })
	return all, packs
}
