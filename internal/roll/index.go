package roll

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// keyCodes is a dictionary encoding of a key that each item of a constant list
// has. Codes count from 1, and 0 is that of any other value.
type keyCodes struct {
	codes  []int32 // by item
	count  int     // with 0
	cost   int64   // of working one key out
	texts  map[string]int32
	wholes map[int64]int32 // for texts, by their references in the pool
	// dense is wholes from least on, if they are close together.
	dense []int32
	least int64
}

// valuesOf evaluates a node for each item, which it sees in a slot. It returns nil
// unless they are constants. A value is none where it fails.
func (c *compiler) valuesOf(n *ir.Node, slot int, items []ir.Value) (values []ir.Value, cost int64) {
	defer func(outer *scope) { c.scope = outer }(c.scope)
	c.scope = c.scope.withConstant(slot)
	if c.bindingTimeOf(n) != constant {
		return nil, 0
	}
	values = make([]ir.Value, len(items))
	for i, item := range items {
		c.scope.values[slot] = item
		result := c.fold(n)
		values[i], cost = result.value, max(cost, stepCost*result.steps)
	}
	return values, cost + 2
}

// codesOf returns nil unless each item's key is a constant that is a text, or whole.
func (c *compiler) codesOf(key *ir.Node, slot int, items []ir.Value) *keyCodes {
	if hasParts(key.Type) {
		return nil
	}
	values, cost := c.valuesOf(key, slot, items)
	if len(values) == 0 {
		return nil
	}
	k := &keyCodes{codes: make([]int32, len(items)), cost: cost, wholes: map[int64]int32{}}
	if key.Type.Kind == ir.Text {
		k.texts = map[string]int32{}
	}
	for i, v := range values {
		x := c.intern(v)
		if x.D != 1 || v.Kind() == ir.Never {
			return nil
		}
		if k.wholes[x.N] == 0 {
			k.wholes[x.N] = int32(len(k.wholes) + 1)
		}
		k.codes[i] = k.wholes[x.N]
		if k.texts != nil {
			k.texts[v.Text()] = k.codes[i]
		}
	}
	k.count = len(k.wholes) + 1
	keys := slices.Sorted(maps.Keys(k.wholes))
	if width := uint64(keys[len(keys)-1] - keys[0]); width < uint64(256+32*len(keys)) {
		k.least, k.dense = keys[0], make([]int32, width+1)
		for key, code := range k.wholes {
			k.dense[key-k.least] = code
		}
	}
	return k
}

func (k *keyCodes) codeOf(f *Frame, x Word) int32 {
	switch {
	case x.D == 1 && uint64(x.N-k.least) < uint64(len(k.dense)):
		return k.dense[x.N-k.least]
	case f.GaveUp():
		return 0
	case k.texts != nil && x.N >= 0:
		return k.texts[f.Text(x)]
	}
	if n, isWhole := f.exact(x).Int(); isWhole {
		return k.wholes[n]
	}
	return 0
}

// index is the items of a constant list, grouped by a key in their own order.
type index struct {
	*keyCodes
	groups []group // by code
	shared bool    // by all the units of a pack
}

type group struct {
	items []ir.Value
	list  Word
}

func (x *index) isShared() bool { return x == nil || x.shared }

// indexKey identifies the index of a list by a column.
type indexKey struct {
	items  span
	column *ir.Column
}

// indexOf returns nil if codesOf does.
func (c *compiler) indexOf(key *ir.Node, slot int, items []ir.Value) *index {
	var identity indexKey
	if key.Op == ir.Cell && key.Args[0].Op == ir.Local {
		identity = indexKey{span{&items[0], len(items)}, key.Column()}
	}
	if known := c.indexes[identity]; known != nil {
		return known
	}
	k := c.codesOf(key, slot, items)
	if k == nil {
		return nil
	}
	x := &index{k, make([]group, k.count), identity.column != nil}
	for i, code := range k.codes {
		x.groups[code].items = append(x.groups[code].items, items[i])
	}
	for i := range x.groups {
		x.groups[i].list = c.internParts(x.groups[i].items)
	}
	if x.shared {
		c.indexes[identity] = x
	}
	return x
}
