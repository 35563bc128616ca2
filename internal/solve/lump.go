package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// partition groups the items of a bag that an expression cannot tell apart,
// which lumps the states of its chain. A wait for an ace then has a state for
// each count of aces and others drawn, instead of one for each set of cards.
type partition struct {
	of    []int // each item's class
	count int
}

// partitionOf also returns the work that it took. The query around n has so many slots.
func partitionOf(bag *ir.Bag, n *ir.Node, slots int, env *eval.Env) (partition, int64) {
	s := refiner{
		bag: bag, slots: slots, machine: eval.Machine{Env: env}, meter: eval.Meter{Left: refiningWork},
		partition: partition{make([]int, len(bag.Items)), 1}, kept: map[place][]ir.Value{},
	}
	s.observe(s.follow(n, nil))
	return s.partition, evalCost * (refiningWork - s.meter.Left)
}

// refiningWork is what may be spent on operators. Past it, they tell all items apart.
const refiningWork = 2_000_000

// refiner does partition refinement. It follows what is drawn, as a value for
// each item, through the operators that depend on nothing else that can change.
type refiner struct {
	bag       *ir.Bag
	slots     int
	machine   eval.Machine
	meter     eval.Meter
	partition partition
	kept      map[place][]ir.Value // of lets and the results of rules
}

// observe parts the items whose values differ, as those are put to some other use.
func (s *refiner) observe(values []ir.Value) {
	if values == nil || s.partition.count == len(values) {
		return
	}
	s.meter.Left -= int64(4 * len(values))
	type observation struct {
		class int
		value string
	}
	classes := map[observation]int{}
	for item, v := range values {
		seen := observation{s.partition.of[item], v.ID()}
		if _, ok := classes[seen]; !ok {
			classes[seen] = len(classes)
		}
		s.partition.of[item] = classes[seen]
	}
	s.partition.count = len(classes)
}

// follow returns the value of n, in a rule, for each item, or nil unless one draw decides it.
func (s *refiner) follow(n *ir.Node, in *ir.Rule) []ir.Value {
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
		values := s.follow(n.Rule.Body, n.Rule)
		if n.Rule.Recursive {
			s.observe(values)
		} else {
			s.kept[returned] = values
		}
	}
	return s.kept[returned]
}

// apply computes an operator for each item, if one operand follows the draw
// and the others never change. It returns nil if that fails for any.
func (s *refiner) apply(n *ir.Node, in *ir.Rule, operands [][]ir.Value) []ir.Value {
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
		s.meter.Left -= s.machine.Work()
		if err != nil {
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
