package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A game can read every cell of a row that it is handed, whatever the rules make of that cell.

// handedType returns the type of what a game gets from a declaration, or nil.
func (c *comparer) handedType(decl ir.Decl, side int) *ir.Type {
	switch decl := decl.(type) {
	case *ir.Var:
		return decl.Type
	case *ir.Bag:
		return decl.Body.Type
	case *ir.Rule:
		if c.packs[side].IsTop(decl) || !decl.Flag("hidden") {
			return decl.Body.Type
		}
	}
	return nil
}

// rowsInBoth adds the tables whose rows stand at the same place in two types, or in their rows' cells.
func rowsInBoth(found []both[*ir.Table], t, u *ir.Type) []both[*ir.Table] {
	if t == nil || u == nil || t.Kind != u.Kind {
		return found
	}
	switch pair := (both[*ir.Table]{t.Table, u.Table}); {
	case t.Kind == ir.Row && !slices.Contains(found, pair):
		found = append(found, pair)
		for _, column := range u.Table.Columns {
			if at, kept := t.Table.Column(column.Name); kept {
				found = rowsInBoth(found, t.Table.Columns[at].Type, column.Type)
			}
		}
	case t.Kind == ir.List:
		found = rowsInBoth(found, t.Elem, u.Elem)
	case t.Kind == ir.Record:
		for i, name := range t.Shape.Names {
			if j, kept := u.Shape.Find(name); kept {
				found = rowsInBoth(found, t.Fields[i], u.Fields[j])
			}
		}
	}
	return found
}

// compareHanded returns the newer pack's tables whose rows a game is handed in
// both packs. Where a declaration has come to hand out rows of another table,
// it compares their cells.
func (c *comparer) compareHanded(entries []*entry, u usage) map[*ir.Table]bool {
	handed := map[*ir.Table]bool{}
	for _, e := range entries {
		for _, pair := range rowsInBoth(nil, c.handedType(e.decls[older], older), c.handedType(e.decls[newer], newer)) {
			if was, is := pair[older], pair[newer]; c.twins[was] == ir.Decl(is) {
				handed[is] = true
			} else {
				e.include(c.phrase("Its rows now come from {0}.", c.title(&is.Info))+" ", c.compareColumns(was, is, u, true))
			}
		}
	}
	return handed
}

// addWeights adds the columns that the weights of a node's picks are proportional to.
func addWeights(set flow.Uses, root *ir.Node) {
	root.Walk(func(n *ir.Node) bool {
		if n.Op.Picks() {
			addFactors(set, n.Weight())
		}
		return true
	})
}

func addFactors(set flow.Uses, weight *ir.Node) {
	switch weight.Op {
	case ir.Cell:
		set[weight.Column()] = true
	case ir.Mul:
		addFactors(set, weight.Args[0])
		addFactors(set, weight.Args[1])
	case ir.Div:
		addFactors(set, weight.Args[0])
	case ir.Call:
		if !set[weight.Rule] {
			set[weight.Rule] = true
			addFactors(set, weight.Rule.Body)
		}
	}
}

// rescaled reports whether a column's numbers were all multiplied by one factor.
func rescaled(was, is *ir.Column, rows []both[int]) bool {
	sums := both[num.Num]{num.Zero, num.Zero}
	for _, row := range rows {
		sums = both[num.Num]{sums[older].Add(was.Values[row[older]].Num()), sums[newer].Add(is.Values[row[newer]].Num())}
	}
	return sums[older].Mul(sums[newer]).Sign() > 0 && !slices.ContainsFunc(rows, func(row both[int]) bool {
		return !was.Values[row[older]].Num().Mul(sums[newer]).Equal(is.Values[row[newer]].Num().Mul(sums[older]))
	})
}
