package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// freeValue checks a value from outside the pack, as if it were written at a span.
func (c *checker) freeValue(at diag.Span, v ir.Value) *ir.Node {
	if table, _ := v.Row(); table != nil && c.prog.ByName[table.Name] == ir.Decl(table) {
		return &ir.Node{Op: ir.Const, Type: table.RowType, Span: at, Value: v}
	}
	switch v = v.Key(); {
	case v.Kind() == ir.Never:
		c.errorf(at, "%s was given no value", at.Text()).Hintf("NaN, an infinity, a ratio over 0 and the zero Value are not values.")
		return c.bad(at)
	case v.Size() > ir.MaxSteps:
		c.report(diag.Limitf(at, "the value of %s is larger than a pack can hold", at.Text()))
		return c.bad(at)
	case v.Kind() == ir.List || v.Kind() == ir.Record:
		return c.freeParts(at, v)
	}
	n := literal(at, v)
	if _, err := ir.Fit(at, v, n.Type); err != nil {
		c.report(err)
		return c.bad(at)
	}
	return n
}

func (c *checker) freeParts(at diag.Span, v ir.Value) *ir.Node {
	faults := c.faults
	parts := make([]*ir.Node, len(v.Items()))
	for i, part := range v.Items() {
		if parts[i] = c.freeValue(at, part); c.faults > faults {
			return c.bad(at)
		}
	}
	if v.Kind() == ir.List {
		return c.makeList(at, c.joinAll("the items of a list", parts), parts)
	}
	types, written := make([]*ir.Type, len(parts)), make([]*ir.Node, len(parts))
	for i, slot := range v.Shape().Written {
		types[slot], written[i] = parts[slot].Type, parts[slot]
	}
	return c.node(ir.MakeRecord, ir.RecordOf(v.Shape(), types), at, written...)
}
