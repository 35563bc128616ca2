package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
)

func (c *compiler) take(n *ir.Node) *expr {
	defer func(outer *scope) { c.scope = outer }(c.scope)
	c.unit.scratch = true
	b := new(block)
	p := c.candidatesOf(b, n)
	var weigh weigher
	if w := c.plan(p); w != nil {
		weigh = c.planned(p, w, c.compileX(w.affine, w.allowed))
	} else {
		weigh = c.unplanned(p)
	}
	from, wanted, link := p.from, c.expr(n.Wanted()), c.linker(p)
	return b.ending(c.metered(func(f *Frame) Word {
		source := from.get(f)
		t := weigh(f, source)
		count := len(t.running)
		at, most := f.newList(min(f.count(wanted.get(f)), int64(count)), int64(bits.Len(uint(count))))
		var rings []Word
		if link != nil {
			rings = link(f, source)
		}
		if f.GaveUp() {
			return zero
		}
		taken, items := f.takeFrom(t, rings, f.regs[at:at+most]), f.Items(source)
		for i, place := range taken {
			taken[i] = items[place.N]
		}
		return list(at, len(taken))
	}))
}

// takeFrom fills places with those that are drawn, while any has weight. Each
// takes those in its ring out with it.
func (f *Frame) takeFrom(t totals, rings, places []Word) []Word {
	s := f.scratch
	s.removed = append(s.removed, make([]float64, max(0, len(t.running)-len(s.removed)))...)
	removed := s.removed[:len(t.running)]
	left, slack, taken := t.sum(), t.slack, 0
	for ; taken < len(places); taken++ {
		if !(left > slack) {
			if !(t.least > 2*slack+underflow && left >= -slack) {
				f.giveUp()
			}
			break
		}
		place := f.searchRemainder(t, removed, left, slack+left*floatSlack+underflow)
		places[taken] = whole(int64(place))
		for i := place; taken+1 < len(places); {
			left, slack = left-removed.add(i, t.weight(i)), slack+3*t.slack
			if i = nextInRing(rings, i); i == place {
				break
			}
		}
		if f.GaveUp() {
			clear(removed)
			return nil
		}
	}
	removed.clear(rings, places[:taken])
	return places[:taken]
}

func nextInRing(rings []Word, i int) int {
	if rings == nil {
		return i
	}
	return int(rings[i].N)
}

func (t totals) weight(i int) float64 {
	weight := t.running[i].at(t.x)
	if i > 0 {
		weight -= t.running[i-1].at(t.x)
	}
	if weight < 0 {
		return 0
	}
	return weight
}

// fenwick is a Fenwick tree of the weights taken out of running totals, which
// may be shared. It is all 0 between takes, so that one need not pass over its list.
type fenwick []float64

func (tree fenwick) add(i int, weight float64) float64 {
	for ; i < len(tree); i |= i + 1 {
		tree[i] += weight
	}
	return weight
}

// clear takes back all that was added for some places and their rings.
func (tree fenwick) clear(rings, places []Word) {
	const short = 256
	if len(tree) <= short {
		clear(tree)
		return
	}
	for _, place := range places {
		for i := int(place.N); ; {
			for node := i; node < len(tree) && tree[node] != 0; node |= node + 1 {
				tree[node] = 0
			}
			if i = nextInRing(rings, i); i == int(place.N) {
				break
			}
		}
	}
}

// searchRemainder is search for what is left.
func (f *Frame) searchRemainder(t totals, removed fenwick, left, slack float64) (place int) {
	drawn, gone, above := f.fraction()*left, 0.0, left
	for width := 1 << (bits.Len(uint(len(removed))) - 1); width > 0; width /= 2 {
		if next := place + width; next < len(removed) {
			if upTo := t.running[next-1].at(t.x) - gone - removed[next-1]; upTo < drawn-slack {
				place, gone = next, gone+removed[next-1]
			} else {
				above = upTo
			}
		}
	}
	if !(above > drawn+slack) {
		f.giveUp()
	}
	return place
}

// linker returns what links the items that have one key into a ring, by giving
// the place of the next for each. It is nil without distinct.
func (c *compiler) linker(p candidates) func(f *Frame, source Word) []Word {
	key := p.node.Distinct()
	if key == nil {
		return nil
	}
	known := c.keysOfItems(p)
	if known != nil && p.isConstant {
		rings := make([]Word, p.count)
		linkByCode(rings, make([]Word, known.count), func(i int) int32 { return known.codes[i] })
		return func(f *Frame, _ Word) []Word {
			f.spend(known.cost * int64(len(rings)))
			return rings
		}
	}
	keys := c.forEachItem(p.slot, key)
	return func(f *Frame, source Word) []Word {
		rows := f.Items(source)
		if known != nil && known.count <= 64+8*len(rows) && f.spend(known.cost*int64(len(rows))) {
			at := f.reserve(len(rows) + known.count)
			rings := f.regs[at : at+len(rows)]
			linkByCode(rings, f.regs[at+len(rows):], func(i int) int32 { return known.codes[rows[i].N] })
			return rings
		}
		rings := f.Items(f.firstEquals(keys(f, source), key.Type))
		for i, first := range rings {
			if first.N != int64(i) {
				rings[i], rings[first.N] = rings[first.N], whole(int64(i))
			}
		}
		return rings
	}
}

// keysOfItems returns the keys of a constant list's items, or of a table's rows, if they are constant.
func (c *compiler) keysOfItems(p candidates) *keyCodes {
	if table := p.node.List().Type.Elem.Table; !p.isConstant && table != nil {
		p.items = table.Rows.Items()
	}
	if p.items == nil {
		return nil
	}
	return c.codesOf(p.node.Distinct(), p.slot, p.items)
}

// linkByCode needs a spare word for each code.
func linkByCode(rings, firsts []Word, codeOf func(int) int32) {
	clear(firsts)
	for i := range rings {
		first := &firsts[codeOf(i)]
		if first.D == 0 {
			*first, rings[i].N = whole(int64(i)), int64(i)
		}
		rings[i].N, rings[first.N].N = rings[first.N].N, int64(i)
	}
}
