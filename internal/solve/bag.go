package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A deck can be left in far too many ways to follow. When nobody will look
// at what is left, two things keep them few: a hand that is dealt in one go
// leaves no memory, and items of one class are always drawn in order.

func (s *Solver) draw(n *node, mem memory) dist.Result {
	bag, copies := &s.memories.all[mem].Bags[n.Bag.Index], make([]num.Num, len(n.Bag.Items))
	classes := s.abstraction.partitions[n.Bag]
	firsts := slices.Repeat([]int{-1}, classes.count)
	for i, item := range n.Bag.Items {
		left := bag.Left(n.Bag, i)
		if left == 0 {
			continue
		}
		s.note(eval.Note{Node: n.Node, Index: i, Value: item})
		if classes.of != nil {
			if firsts[classes.of[i]] < 0 {
				firsts[classes.of[i]] = i
			}
			i = firsts[classes.of[i]]
		}
		copies[i] = copies[i].Add(num.Int(left))
	}
	return s.weighted(copies, num.Int(n.Bag.Total-bag.Count), func(i int) dist.Result {
		return dist.Result{Value: n.Bag.Items[i], Tag: s.takeFrom(n.Bag, i, mem)}
	})
}

// dealt takes what is left of a bag, and then from as many full ones as it needs.
func (s *Solver) dealt(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(times ir.Value, mem memory) dist.Result {
		f, bag := s.fold(v, mem), s.memories.all[mem].Bags[n.Bag.Index]
		for count := must(eval.RepeatCount(n.Node, times.Num())); count > 0; bag = (eval.Bag{}) {
			t := taking{Solver: s, view: v, mem: mem, total: num.Int(n.Bag.Total - bag.Count), byID: map[string]int{}}
			for i, item := range n.Bag.Items {
				t.include(n, i, item, num.One, int(bag.Left(n.Bag, i)))
			}
			hands := 1
			if bag.Count == 0 {
				hands = max(1, count/t.size)
			}
			f.add(t.solve(count), hands)
			count -= hands * t.size
		}
		return f.result()
	})
}

// dealBags returns a query in which each N of BAG that is the only use of its bag is a dealt.
func (p *planner) dealBags(root *ir.Node, slots int) (*ir.Node, int) {
	r := p.newRewriter(slots)
	for _, cell := range root.Sets {
		if again := r.asHand(root, int(cell)); again != nil {
			root = again
		}
	}
	return root, r.slots
}

// asHand returns n with its Repeat of draws from a cell as a dealt, or nil unless
// it has just one, which it evaluates at most once.
func (r *rewriter) asHand(n *ir.Node, cell int) *ir.Node {
	at, only := r.soleUser(n.Args, cell)
	switch {
	case !only:
		return nil
	case n.Op == ir.Call && n.Rule.Body.Reads.Has(cell):
		if at >= 0 || n.Rule.Recursive {
			return nil
		}
		rule, slots := *n.Rule, r.slots
		r.slots = rule.Slots
		rule.Body = r.asHand(rule.Body, cell)
		rule.Slots, r.slots = r.slots, slots
		if rule.Body == nil {
			return nil
		}
		call := r.without(cell, n, n.Args...)
		call.Rule = &rule
		return call
	case n.Op == ir.Repeat && at == 1:
		return r.repeatAsHand(n, cell)
	case at < 0 || at >= n.Leading() && n.Loops():
		return nil
	}
	args := slices.Clone(n.Args)
	if args[at] = r.asHand(args[at], cell); args[at] == nil {
		return nil
	}
	return r.without(cell, n, args...)
}

// repeatAsHand makes N of f(BAG) into [f(x) for x in dealt].
func (r *rewriter) repeatAsHand(repeat *ir.Node, cell int) *ir.Node {
	var draw *ir.Node
	var replace func(n *ir.Node) *ir.Node
	replace = func(n *ir.Node) *ir.Node {
		if n.Op == ir.Draw {
			draw = n
			return local(r.slots, n.Type)
		}
		at, only := r.soleUser(n.Args, cell)
		if !only || at < 0 || at >= n.Leading() || n.Op == ir.Call && n.Rule.Body.Reads.Has(cell) {
			return n
		}
		args := slices.Clone(n.Args)
		args[at] = replace(args[at])
		again := r.without(cell, n, args...)
		again.Reads = again.Reads.Without(cell)
		again.Random = n.Op.Class() == ir.Drawing || n.Op == ir.Dealt || n.Op == ir.Call && n.Rule.Body.Random ||
			slices.ContainsFunc(args, func(arg *ir.Node) bool { return arg.Random })
		return again
	}
	const mostCopies = 1 << 30
	body := replace(repeat.Args[1])
	if draw == nil || len(body.Sets) > 0 || draw.Bag.Total > mostCopies {
		return nil
	}
	hand := r.with(&ir.Node{
		Op: ir.Dealt, Type: ir.ListOf(draw.Type), Span: repeat.Span, Bag: draw.Bag,
		Effects: ir.Effects{Random: true, Reads: draw.Reads},
	}, repeat.Args[0])
	r.origins[hand] = draw
	if body.Op == ir.Local {
		return hand
	}
	r.slots++
	return r.with(&ir.Node{Op: ir.Map, Type: repeat.Type, Span: repeat.Span, Slot: r.slots - 1}, hand, body)
}

// soleUser returns the index of the node that uses a cell, or -1, and whether no other does.
func (r *rewriter) soleUser(nodes []*ir.Node, cell int) (at int, only bool) {
	uses := func(n *ir.Node) bool { return n.Reads.Has(cell) }
	r.fuel -= 1 + len(nodes)
	at = slices.IndexFunc(nodes, uses)
	return at, r.fuel > 0 && !slices.ContainsFunc(nodes[at+1:], uses)
}

// without is with, for a node that no longer changes a cell.
func (r *rewriter) without(cell int, n *ir.Node, args ...*ir.Node) *ir.Node {
	again := r.with(n, args...)
	again.Sets = again.Sets.Without(cell)
	return again
}
