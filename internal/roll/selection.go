package roll

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// selection compiles the choice of some items of a constant list, by the filter
// of a comprehension or by a weight that is otherwise 0, as a database would:
// an index serves one equality, and sieves test the other conditions.
type selection struct {
	*compiler
	node      *ir.Node // a Map, Pick or Take
	items     []ir.Value
	calls     int64   // that have been expanded
	guards    []guard // of their arguments
	blocks    [][]ir.Value
	keptWords int // that a sift needs
}

// guard is an argument that its parameter must allow.
type guard struct {
	arg    *ir.Node
	domain *ir.Domain
}

// newSelection returns nil unless the node's list is a constant with items.
// Otherwise it gives the node a scope of its own, which the caller ends.
func (c *compiler) newSelection(n *ir.Node) *selection {
	if c.bindingTimeOf(n.List()) != constant {
		return nil
	}
	items := c.fold(n.List()).value.Items()
	if len(items) == 0 {
		return nil
	}
	c.scope = c.scope.withConstant(n.Slot)
	return &selection{compiler: c, node: n, items: items}
}

func (s *selection) readsItem(n *ir.Node) bool { return n.Locals.Has(s.node.Slot) }

// isByItem reports whether a node depends on the item alone.
func (s *selection) isByItem(n *ir.Node) bool {
	return s.readsItem(n) && s.bindingTimeOf(n) == constant
}

// isPlain reports whether evaluating a node any number of times is the same as once.
func isPlain(n *ir.Node) bool {
	return n.Op == ir.Local || n.Op == ir.Const || n.Op == ir.Stat ||
		(n.Op == ir.Cell || n.Op == ir.Field || n.Op == ir.Convert && isRow(n.Args[0]) && !isRow(n)) && isPlain(n.Args[0])
}

func isRow(n *ir.Node) bool { return n.Type.Kind == ir.Row }

// expand replaces a call that is given the item by its body, so that the conditions in it are seen.
func (s *selection) expand(n *ir.Node) *ir.Node {
	const most = 32
	if n.Op != ir.Call || !s.readsItem(n) || s.isByItem(n) || s.calls == most || s.recurses(n) {
		return n
	}
	var guards []guard
	for i, arg := range n.Args {
		domain := &n.Rule.Params[i].Domain
		if !isPlain(arg) || domain.Restricts() && s.readsItem(arg) {
			return n
		}
		if domain.Restricts() {
			guards = append(guards, guard{arg, domain})
		}
	}
	s.calls, s.guards = s.calls+1, append(s.guards, guards...)
	return s.expand(substitute(n.Rule.Body, n.Args, s.scope.grow(n.Rule.Slots)))
}

// substitute copies part of a rule's body, with arguments for its parameters and its other slots moved up.
func substitute(n *ir.Node, args []*ir.Node, offset int) *ir.Node {
	if n.Op == ir.Local && n.Slot < len(args) {
		return args[n.Slot]
	}
	m := *n
	if n.Op == ir.Local || n.Op.Binds() != ir.BindsNothing {
		m.Slot += offset
	}
	m.Args, m.Locals = make([]*ir.Node, len(n.Args)), nil
	for i, arg := range n.Args {
		m.Args[i] = substitute(arg, args, offset)
	}
	for _, slot := range n.Locals {
		if int(slot) < len(args) {
			m.Locals, m.Stats = ir.Union(m.Locals, args[slot].Locals), ir.Union(m.Stats, args[slot].Stats)
		} else {
			m.Locals = ir.Union(m.Locals, ir.Indexes{slot + int32(offset)})
		}
	}
	return &m
}

// conditions returns what must all hold, in order, for a node to be true or to be false.
func (s *selection) conditions(n *ir.Node, wanted bool) []*ir.Node {
	switch n = s.expand(n); {
	case n.Op == ir.Not:
		return s.conditions(n.Args[0], !wanted)
	case n.Op == ir.And && wanted, n.Op == ir.Or && !wanted:
		return append(s.conditions(n.Args[0], wanted), s.conditions(n.Args[1], wanted)...)
	case wanted:
		return []*ir.Node{n}
	case n.Op == ir.Ne:
		return []*ir.Node{{Op: ir.Eq, Type: n.Type, Args: n.Args, Effects: n.Effects}}
	}
	return []*ir.Node{{Op: ir.Not, Type: n.Type, Args: []*ir.Node{n}, Effects: n.Effects}}
}

// byFilter returns the items that meet a Map's first conditions, and the other conditions.
func (s *selection) byFilter(b *block) (from *expr, rest []*ir.Node) {
	all, settled := s.conditions(s.node.Filter(), true), 0
	for settled < len(all) && all[settled].Fixed() && !all[settled].Reads.Meets(s.node.Sets) {
		settled++
	}
	return s.compile(b, all[:settled]), all[settled:]
}

func isZero(n *ir.Node) bool { return n.Op == ir.Const && n.Value.Num().Sign() == 0 }

// isZeroUnless reports whether a node is an if that does not roll to choose, and has a branch of 0.
func isZeroUnless(n *ir.Node) bool {
	return n.Op == ir.If && n.Args[0].Fixed() && slices.ContainsFunc(n.Results(), isZero)
}

// ifFirst turns w * (if c then k else 0) into if c then w * k else 0, for a plain w.
func ifFirst(n *ir.Node) *ir.Node {
	for i := 0; n.Op == ir.Mul && i < 2; i++ {
		if choice, factor := n.Args[i], n.Args[1-i]; isZeroUnless(choice) && isPlain(factor) {
			moved, at := *choice, 2-truth(isZero(choice.Args[2])).N
			effects := choice.Args[at].Effects
			effects.Locals, effects.Stats = ir.Union(effects.Locals, factor.Locals), ir.Union(effects.Stats, factor.Stats)
			moved.Args, moved.Effects = slices.Clone(choice.Args), n.Effects
			moved.Args[at] = &ir.Node{Op: ir.Mul, Type: n.Type, Args: []*ir.Node{factor, choice.Args[at]}, Effects: effects}
			return &moved
		}
	}
	return n
}

// byWeight returns the items whose weight is not 0 by a condition, and their
// weight. It returns no items if that is not worth it.
func (s *selection) byWeight(b *block) (from *expr, weight *ir.Node) {
	var conditions []*ir.Node
	when, whole := constant, s.node.Weight()
	for weight = ifFirst(s.expand(whole)); isZeroUnless(weight); {
		wanted := isZero(weight.Args[2])
		when, conditions = max(when, s.bindingTimeOf(weight.Args[0])), append(conditions, s.conditions(weight.Args[0], wanted)...)
		weight = ifFirst(s.expand(weight.Args[2-truth(wanted).N]))
	}
	if key := s.node.Distinct(); when == constant || key != nil && !isPlain(key) { // every item's key is evaluated
		return nil, whole
	}
	if at, _, _ := s.findKey(conditions); at < 0 && s.bindingTimeOf(whole) != dynamic {
		return nil, whole
	}
	return s.compile(b, conditions), weight
}

// sides returns those of a comparison between something of the item and something that they all share.
func (s *selection) sides(n *ir.Node) (own, shared *ir.Node) {
	for i, side := range n.Args {
		if s.isByItem(side) && !s.readsItem(n.Args[1-i]) {
			return side, n.Args[1-i]
		}
	}
	return nil, nil
}

// findKey returns the place of a condition that an index can serve, or -1. It
// spares other items those before it, whose cost for each it returns.
func (s *selection) findKey(conditions []*ir.Node) (at int, x *index, skipped int64) {
	for i, n := range conditions {
		steps, bounded := s.maxSteps(n)
		if !bounded {
			break
		}
		skipped += stepCost*steps + 4
		if n.Op == ir.Eq {
			if own, _ := s.sides(n); own != nil {
				x = s.indexOf(own, s.node.Slot, s.items)
			}
		}
		if x != nil {
			return i, x, skipped
		}
		if flow.CanFail(n) {
			break
		}
	}
	return -1, nil, 0
}

// compile returns the list of the items that meet all the conditions.
func (s *selection) compile(b *block, conditions []*ir.Node) *expr {
	s.work += int64(len(s.items))
	all := s.expr(s.node.List())
	if !all.isConstant() { // it spends as it runs
		b.add(all, 0)
	}
	groups := []group{{s.items, s.internParts(s.items)}}
	if groups[0].list.D == 0 {
		return alwaysGivesUp
	}
	at, x, skipped := s.findKey(conditions)
	code := constantWord(zero)
	if at >= 0 {
		_, shared := s.sides(conditions[at])
		groups, code = x.groups, x.find(s.expr(shared))
		conditions = slices.Delete(slices.Clone(conditions), at, at+1)
	}
	var from *expr
	var kept *sift
	if len(conditions) == 0 {
		from = s.wholeGroup(groups, code)
	} else {
		kept = new(sift)
		kept.items, from = s.sifted(groups, code, conditions)
	}
	for _, g := range s.guards {
		b.add(s.checkDomain(g.domain, g.arg.Type, s.expr(g.arg)), 0)
	}
	perItem := skipped + stepCost*s.calls
	if x != nil {
		perItem += x.cost
	}
	from = s.charge(perItem*int64(len(s.items)), from)
	if kept == nil {
		from.index = x
		return from
	}
	kept.masks = s.inLocal(b, from)
	return &expr{sift: kept, fn: kept.list}
}

//go:noinline
func (x *index) find(key *expr) *expr {
	return code(func(f *Frame) Word { return whole(int64(x.codeOf(f, key.get(f)))) })
}

//go:noinline
func (s *selection) wholeGroup(groups []group, code *expr) *expr {
	return s.metered(func(f *Frame) Word {
		items := groups[code.run(f).N].list
		f.spend(stepCost * (items.D - 1))
		return items
	})
}
