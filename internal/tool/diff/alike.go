package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// likeness proves two rules equal, at every setting, by their form.
type likeness struct {
	*comparer
	bodies map[both[*ir.Node]]bool // under way or alike; one difference ends the proof
	tables map[both[*ir.Table]]bool
}

func (c *comparer) alike(rules both[*ir.Rule]) bool {
	return likeness{c, map[both[*ir.Node]]bool{}, map[both[*ir.Table]]bool{}}.nodes(rules[older].Body, rules[newer].Body)
}

// nodes compares all that a node holds, whatever its operator, so it needs no case for a new one.
func (l likeness) nodes(a, b *ir.Node) bool {
	if !l.types(a.Type, b.Type) {
		return false
	}
	if x, y := inlined(a), inlined(b); x != a || y != b {
		return l.once(x, y)
	}
	if x, ok := folded(a); ok {
		y, ok := folded(b)
		return ok && sameValue(x, y)
	}
	if a.Op != b.Op || !slices.EqualFunc(a.Args, b.Args, l.nodes) {
		return false
	}
	switch {
	case a.Op == ir.Cell:
		return slices.EqualFunc(a.Column().Values, b.Column().Values, sameValue)
	case a.Slot != b.Slot || !sameValue(a.Value, b.Value):
		return false
	case a.Var != nil:
		return l.twins[a.Var] == ir.Decl(b.Var) && (!a.Op.Assigns() || sameDomain(a.Var, b.Var))
	case a.Bag != nil:
		return l.twins[a.Bag] == ir.Decl(b.Bag) && l.compareBags(a.Bag, b.Bag).sentences == nil
	case a.Rule != nil:
		return slices.EqualFunc(a.Rule.Params, b.Rule.Params, sameDomain) && l.once(a.Rule.Body, b.Rule.Body)
	}
	return true
}

func (l likeness) once(a, b *ir.Node) bool {
	pair := both[*ir.Node]{a, b}
	if l.bodies[pair] {
		return true
	}
	l.bodies[pair] = true
	return l.nodes(a, b)
}

// inlined returns the body of a helper that has no locals, and any other node as it is.
func inlined(n *ir.Node) *ir.Node {
	if n.Op == ir.Call && n.Rule.Slots == 0 && !n.Rule.Recursive {
		return n.Rule.Body
	}
	return n
}

// folded returns the value of arithmetic on literals, so that 5 * 1% is like 5%.
func folded(n *ir.Node) (ir.Value, bool) {
	if n.Type.Kind != ir.Number || !n.Constant() || len(n.Locals) > 0 || n.Asks {
		return ir.Value{}, false
	}
	pure := true
	n.Walk(func(part *ir.Node) bool {
		pure = pure && (part.Op.Pure() || part.Op == ir.Const || inlined(part) != part)
		return pure
	})
	if !pure {
		return ir.Value{}, false
	}
	v, err := (&eval.Machine{Env: &eval.Env{}}).Eval(n, nil)
	return v, err == nil
}

func (l likeness) types(t, u *ir.Type) bool {
	if t.Kind != u.Kind {
		return false
	}
	switch t.Kind {
	case ir.Row:
		pair := both[*ir.Table]{t.Table, u.Table}
		l.tables[pair] = l.tables[pair] || sameValue(t.Table.Rows, u.Table.Rows)
		return l.tables[pair]
	case ir.List:
		return l.types(t.Elem, u.Elem)
	case ir.Record:
		return slices.Equal(t.Shape.Names, u.Shape.Names) && slices.Equal(t.Shape.Written, u.Shape.Written) && slices.EqualFunc(t.Fields, u.Fields, l.types)
	}
	return true
}

// appendID is the same for equal values of any types and packs. A row counts as its key.
func appendID(id []byte, v ir.Value) []byte {
	v = v.Key()
	id = append(id, byte(v.Kind()))
	if v.Kind() != ir.List && v.Kind() != ir.Record {
		return v.AppendID(id)
	}
	for i, part := range v.Items() {
		if shape := v.Shape(); shape != nil {
			id = ir.OfText(shape.Names[i]).AppendID(append(id, byte(ir.Text)))
		}
		id = appendID(id, part)
	}
	return append(id, ')')
}

func idOf(v ir.Value) string { return string(appendID(nil, v)) }

func sameValue(a, b ir.Value) bool { return idOf(a) == idOf(b) }

func sameDomain(a, b *ir.Var) bool { return sameValues(&a.Domain, &b.Domain) }

func sameValues(x, y *ir.Domain) bool {
	if x.Each != nil || y.Each != nil {
		return x.Each != nil && y.Each != nil && sameValues(x.Each, y.Each)
	}
	if x.Items != nil || y.Items != nil {
		return (x.Items == nil) == (y.Items == nil) && lacking(x.Items, y.Items) == nil && lacking(y.Items, x.Items) == nil
	}
	return x.Limited == y.Limited && x.Lo.Equal(y.Lo) && x.Hi.Equal(y.Hi) && x.Step.Equal(y.Step)
}

// lacking returns the values that are not among others.
func lacking(values, others []ir.Value) (lacked []ir.Value) {
	has := map[string]bool{}
	for _, v := range others {
		has[idOf(v)] = true
	}
	for _, v := range values {
		if !has[idOf(v)] {
			lacked = append(lacked, v)
		}
	}
	return lacked
}
