package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// bagKinds groups the items of a bag that an expression cannot tell apart. A
// wait for an ace then has a state for each count of aces and others drawn,
// instead of one for each set of cards.
type bagKinds struct {
	of    []int // each item's kind
	count int
}

// kindsOf also returns the work that it took. The query around n has so many slots.
func kindsOf(bag *ir.Bag, n *ir.Node, slots int, env *eval.Env) (bagKinds, int64) {
	s := sorter{
		bag: bag, slots: slots, machine: eval.Machine{Env: env}, meter: eval.Meter{Left: sortingWork},
		kinds: bagKinds{make([]int, len(bag.Items)), 1}, kept: map[place][]ir.Value{},
	}
	s.observe(s.follow(n, nil))
	return s.kinds, evalCost * (sortingWork - s.meter.Left)
}

// sortingWork is what may be spent on operators. Past it, they tell all items apart.
const sortingWork = 2_000_000

// sorter follows what is drawn through the operators that depend on nothing
// else that can change, as a value for each item.
type sorter struct {
	bag     *ir.Bag
	slots   int
	machine eval.Machine
	meter   eval.Meter
	kinds   bagKinds
	kept    map[place][]ir.Value // of lets and the results of rules
}

// observe parts the items whose values differ, as those are put to some other use.
func (s *sorter) observe(values []ir.Value) {
	if values == nil || s.kinds.count == len(values) {
		return
	}
	s.meter.Left -= int64(4 * len(values))
	type sight struct {
		kind  int
		value string
	}
	kinds := map[sight]int{}
	for item, v := range values {
		seen := sight{s.kinds.of[item], v.ID()}
		if _, ok := kinds[seen]; !ok {
			kinds[seen] = len(kinds)
		}
		s.kinds.of[item] = kinds[seen]
	}
	s.kinds.count = len(kinds)
}

// follow returns the value of n, in a rule, for each item, or nil unless one draw decides it.
func (s *sorter) follow(n *ir.Node, in *ir.Rule) []ir.Value {
	operands := make([][]ir.Value, len(n.Args))
	for i, arg := range n.Args {
		operands[i] = s.follow(arg, in)
	}
	switch {
	case n.Op == ir.Draw && n.Bag == s.bag:
		return s.bag.Items
	case n.Op == ir.Local:
		return s.kept[place{in, n.Slot}]
	case n.Op == ir.Let:
		s.kept[place{in, n.Slot}] = operands[0]
		return nil
	case n.Op == ir.Block:
		return operands[len(operands)-1]
	case n.Op.Pure():
		if values := s.apply(n, in, operands); values != nil {
			return values
		}
	}
	for _, values := range operands {
		s.observe(values)
	}
	if n.Op != ir.Call || !n.Reads.Has(s.bag.Cell) {
		return nil
	}
	returned := place{n.Rule, result}
	if _, met := s.kept[returned]; !met {
		s.kept[returned] = nil
		if values := s.follow(n.Rule.Body, n.Rule); n.Rule.Recursive {
			s.observe(values)
		} else {
			s.kept[returned] = values
		}
	}
	return s.kept[returned]
}

// apply computes an operator for each item, if one operand follows the draw
// and the others never change. It returns nil if that fails for any.
func (s *sorter) apply(n *ir.Node, in *ir.Rule, operands [][]ir.Value) []ir.Value {
	drawn := slices.IndexFunc(operands, func(values []ir.Value) bool { return values != nil })
	if drawn < 0 || s.meter.Spend(n.Span, len(s.bag.Items)) != nil {
		return nil
	}
	slots := s.slots
	if in != nil {
		slots = in.Slots
	}
	args, values := make([]ir.Value, len(n.Args)), make([]ir.Value, len(s.bag.Items))
	var err error
	for i, arg := range n.Args {
		if i == drawn {
			continue
		}
		if !arg.Fixed() || arg.Asks || len(arg.Reads)+len(arg.Locals) > 0 {
			return nil
		}
		args[i], err = s.machine.Eval(arg, make([]ir.Value, slots))
		if s.meter.Left -= s.machine.Work(); err != nil {
			return nil
		}
	}
	for item, v := range operands[drawn] {
		args[drawn] = v
		if values[item], err = eval.Apply(n, args, &s.meter); err != nil {
			return nil
		}
	}
	return values
}

// place is where a value is kept: a slot of a rule (or of the query, with no rule), or a rule's result.
type place struct {
	rule *ir.Rule
	slot int
}

const result = -1
