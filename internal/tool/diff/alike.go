package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// likeness proves two rules equal, at every setting, by their form.
type likeness struct {
	*comparer
	rules  map[both[*ir.Rule]]bool // under way or alike; one difference ends the proof
	tables map[both[*ir.Table]]bool
}

func (c *comparer) alike(rules both[*ir.Rule]) bool {
	return likeness{c, map[both[*ir.Rule]]bool{}, map[both[*ir.Table]]bool{}}.nodes(rules[older].Body, rules[newer].Body)
}

func (l likeness) nodes(a, b *ir.Node) bool {
	if a.Op != b.Op || a.Op != ir.Cell && a.Slot != b.Slot || !l.types(a.Type, b.Type) || !slices.EqualFunc(a.Args, b.Args, l.nodes) {
		return false
	}
	switch a.Op {
	case ir.Const:
		return sameValue(a.Value, b.Value)
	case ir.Stat, ir.State, ir.Set:
		return l.twins[a.Var] == ir.Decl(b.Var) && (a.Op != ir.Set || sameDomain(a.Var, b.Var))
	case ir.Draw:
		return l.twins[a.Bag] == ir.Decl(b.Bag) && compareBags(a.Bag, b.Bag).sentences == nil
	case ir.Cell:
		return slices.EqualFunc(a.Args[0].Type.Table.Columns[a.Slot].Values, b.Args[0].Type.Table.Columns[b.Slot].Values, sameValue)
	case ir.Call:
		if pair := (both[*ir.Rule]{a.Rule, b.Rule}); !l.rules[pair] {
			l.rules[pair] = true
			return slices.EqualFunc(a.Rule.Params, b.Rule.Params, sameDomain) && l.nodes(a.Rule.Body, b.Rule.Body)
		}
	}
	return true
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

func sameDomain(a, b *ir.Var) bool {
	x, y := &a.Domain, &b.Domain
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
