package roll

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

const (
	blockSize       = 64
	mostKeptClasses = 8 // of one sieve, since each sift must clear their words
	notKept         = 0 // the offset of the words that the other classes take turns in
)

// sieve tests a condition on a block of items at once. It takes a bit for each
// that eval would test, and returns those of them that meet it.
type sieve func(f *Frame, at cursor, among uint64) uint64

// cursor is how far a sift has come.
type cursor struct {
	block int
	kept  int // the place of the words in which it keeps what its blocks share
}

// class is the items of a block that a condition cannot tell apart.
type class struct {
	key  Word
	mask uint64
}

func (s *selection) sieve(n *ir.Node) sieve {
	s.nodes++
	s.cost++
	switch n = s.expand(n); {
	case !s.readsItem(n):
		return s.sharedSieve(n)
	case s.isByItem(n):
		return s.constantSieve(n)
	case n.Op == ir.Not || n.Op == ir.And || n.Op == ir.Or || n.Op == ir.If:
		return s.logicSieve(n)
	case n.Op.Compares() || n.Op == ir.In:
		if compared := s.comparisonSieve(n); compared != nil {
			return compared
		}
	}
	return s.classSieve(n)
}

// keep returns the offset of two words for forAll.
func (s *selection) keep() int {
	s.keptWords += 2
	return s.keptWords - 2
}

// forAll evaluates something that is the same for some items, and spends as if
// for each. Its value and its cost are kept at a place, for the sift's later blocks.
func (f *Frame) forAll(x *expr, items uint64, kept int) Word {
	count, w := int64(bits.OnesCount64(items)), *f.reg(kept)
	if w.D == 0 {
		left := f.left
		if w = x.get(f); f.GaveUp() {
			return zero
		}
		*f.reg(kept), f.reg(kept+1).N, f.left = w, left-f.left, left
	}
	f.left -= f.reg(kept+1).N * count
	return w
}

//go:noinline
func (s *selection) sharedSieve(n *ir.Node) sieve {
	holds, kept := s.expr(n), s.keep()
	return func(f *Frame, at cursor, among uint64) uint64 {
		return among & uint64(-f.forAll(holds, among, at.kept+kept).N)
	}
}

// blockValues is valuesOf for the items of each block.
func (s *selection) blockValues(n *ir.Node) [][]ir.Value {
	all, cost := s.valuesOf(n, s.node.Slot, slices.Concat(s.blocks...))
	s.cost += cost
	return splitLike(s.blocks, all)
}

func splitLike[T any](blocks [][]ir.Value, all []T) [][]T {
	parts := make([][]T, len(blocks))
	for i, block := range blocks {
		parts[i], all = all[:len(block)], all[len(block):]
	}
	return parts
}

func (s *selection) constantSieve(n *ir.Node) sieve {
	masks := make([]struct{ holds, fails uint64 }, len(s.blocks))
	for block, values := range s.blockValues(n) {
		for i, v := range values {
			masks[block].holds |= uint64(truth(v.Bool()).N) << i
			masks[block].fails |= uint64(truth(v.Kind() == ir.Never).N) << i
		}
	}
	return func(f *Frame, at cursor, among uint64) uint64 {
		if among&masks[at.block].fails != 0 {
			f.giveUp()
		}
		return among & masks[at.block].holds
	}
}

// logicSieve takes not, and and or as the ifs that they are.
func (s *selection) logicSieve(n *ir.Node) sieve {
	all := func(_ *Frame, _ cursor, among uint64) uint64 { return among }
	var yes, no sieve // nil keeps none
	test := s.sieve(n.Args[0])
	switch n.Op {
	case ir.Not:
		no = all
	case ir.And:
		yes = s.sieve(n.Args[1])
	case ir.Or:
		yes, no = all, s.sieve(n.Args[1])
	default:
		yes, no = s.sieve(n.Args[1]), s.sieve(n.Args[2])
	}
	return func(f *Frame, at cursor, among uint64) (kept uint64) {
		met := test(f, at, among)
		if yes != nil && met != 0 {
			kept = yes(f, at, met)
		}
		if no != nil && met != among {
			kept |= no(f, at, among&^met)
		}
		return kept
	}
}

// comparisonSieve returns nil unless one side is a key of the item, and the other is shared.
func (s *selection) comparisonSieve(n *ir.Node) sieve {
	own, shared := s.sides(n)
	switch {
	case own == nil || n.Op == ir.In && own != n.Args[0]:
		return nil
	case n.Op == ir.In || own.Type.Kind == ir.Text:
		return s.memberSieve(n.Op, own, shared)
	case !isScalar(own.Type):
		return nil
	}
	// Each block's keys are sorted, and a class holds the items before it.
	sorted := make([][]class, len(s.blocks))
	for block, values := range s.blockValues(own) {
		if slices.ContainsFunc(values, func(v ir.Value) bool { return v.Kind() == ir.Never || scalar(v).D <= 0 }) {
			return nil
		}
		classes := classesOf(len(values), func(i int) Word { return scalar(values[i]) })
		slices.SortFunc(classes, func(x, y class) int { return new(Frame).compare(x.key, y.key) })
		classes, before := append(classes, class{}), uint64(0)
		for i := range classes {
			classes[i].mask, before = before, before|classes[i].mask
		}
		sorted[block] = classes
	}
	var holds [3]uint64 // of the items below, at and above the bound
	for i := range holds {
		order := i - 1
		if own != n.Args[0] {
			order = -order
		}
		holds[i] = uint64(-truth(eval.Holds(n.Op, order)).N)
	}
	bound, kept := s.expr(shared), s.keep()
	return func(f *Frame, at cursor, among uint64) uint64 {
		classes := sorted[at.block]
		from, to := f.equalRange(classes[:len(classes)-1], f.forAll(bound, among, at.kept+kept))
		below, notAbove := classes[from].mask, classes[to].mask
		return among & (holds[0]&below | holds[1]&notAbove&^below | holds[2]&^notAbove)
	}
}

// equalRange returns the places of the sorted classes whose key is x.
func (f *Frame) equalRange(classes []class, x Word) (from, to int) {
	for to = len(classes); from < to; {
		middle := (from + to) / 2
		a, b := classes[middle].key.N, x.N
		if classes[middle].key.D != x.D {
			a, b = f.align(classes[middle].key, x)
		}
		switch {
		case a == b:
			return middle, middle + 1
		case a < b:
			from = middle + 1
		default:
			to = middle
		}
	}
	return from, to
}

// classesOf groups the items of a block by a word.
func classesOf(count int, keyOf func(int) Word) (classes []class) {
	for i := range count {
		key := keyOf(i)
		at := slices.IndexFunc(classes, func(c class) bool { return c.key == key })
		if at < 0 {
			at, classes = len(classes), append(classes, class{key: key})
		}
		classes[at].mask |= 1 << i
	}
	return classes
}

// memberSieve compiles in, and the equality of texts.
func (s *selection) memberSieve(op ir.Op, own, shared *ir.Node) sieve {
	k := s.codesOf(own, s.node.Slot, slices.Concat(s.blocks...))
	if k == nil {
		return nil
	}
	s.cost += k.cost
	byCode := make([][]class, len(s.blocks))
	for block, codes := range splitLike(s.blocks, k.codes) {
		byCode[block] = classesOf(len(codes), func(i int) Word { return whole(int64(codes[i])) })
	}
	x, kept, flipped := s.expr(shared), s.keep(), uint64(-truth(op == ir.Ne).N)
	return func(f *Frame, at cursor, among uint64) (found uint64) {
		members := []Word{f.forAll(x, among, at.kept+kept)}
		if op == ir.In {
			members = f.Items(members[0])
			f.spend(int64(len(members) * bits.OnesCount64(among)))
		}
		for _, member := range members {
			found |= maskOf(byCode[at.block], int64(k.codeOf(f, member)))
		}
		return among & (found ^ flipped)
	}
}

// maskOf returns the items that have a code. Codes count up in the order of
// the items, so a block's are mostly consecutive.
func maskOf(classes []class, code int64) uint64 {
	if i := uint64(code - classes[0].key.N); i < uint64(len(classes)) && classes[i].key.N == code {
		return classes[i].mask
	}
	for i := range classes {
		if classes[i].key.N == code {
			return classes[i].mask
		}
	}
	return 0
}

// classSieve tests one item of each class: those in which all that the condition reads of an item is the same.
func (s *selection) classSieve(n *ir.Node) sieve {
	slot, items := s.node.Slot, slices.Concat(s.blocks...)
	traits := make([][]byte, len(items))
	n.Walk(func(part *ir.Node) bool {
		if !s.readsItem(part) || len(part.Locals) > 1 || !part.Constant() || s.recurses(part) {
			return s.readsItem(part)
		}
		values, cost := s.valuesOf(part, slot, items)
		s.cost += cost
		for i, v := range values {
			if v.Kind() == ir.Never { // it may fail only for want of work, so it stands alone
				traits[i] = binary.AppendUvarint(append(traits[i], 0), uint64(i))
			} else {
				traits[i] = v.AppendID(append(traits[i], 1))
			}
		}
		return false
	})
	type keptClass struct {
		class
		kept int
	}
	classes, kept := make([][]keptClass, len(s.blocks)), map[string]int{}
	for block, traits := range splitLike(s.blocks, traits) {
		first := func(i int) Word {
			return whole(int64(slices.IndexFunc(traits, func(t []byte) bool { return slices.Equal(t, traits[i]) })))
		}
		for _, c := range classesOf(len(traits), first) {
			trait := string(traits[c.key.N])
			if _, known := kept[trait]; !known && len(kept) < mostKeptClasses {
				kept[trait] = s.keep()
			}
			place, known := kept[trait]
			if !known {
				place = notKept
			}
			classes[block] = append(classes[block], keptClass{class{s.intern(s.blocks[block][c.key.N]), c.mask}, place})
		}
	}
	defer func(outer *scope) { s.scope = outer }(s.scope)
	s.scope = s.scope.clone()
	local, holds := s.bindLocal(slot), s.expr(n)
	return func(f *Frame, at cursor, among uint64) (met uint64) {
		for _, c := range classes[at.block] {
			if tested := c.mask & among; tested != 0 && !f.GaveUp() {
				*f.reg(local), f.regs[at.kept+notKept].D = c.key, 0
				met |= tested & uint64(-f.forAll(holds, tested, at.kept+c.kept).N)
			}
		}
		return met
	}
}
