package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// cellsThatMatter returns the cells whose values, before n is evaluated again
// and again, can change a result or cause an error. Any other, such as a count
// of all the rolls made, can be ignored.
func cellsThatMatter(n *ir.Node) ir.Indexes {
	f := flow{needs: map[place]need{}, risks: map[*ir.Node]bool{}, lets: map[place]*ir.Node{}, wholes: map[*ir.Node]bool{}}
	for f.grew = true; f.grew; {
		f.grew = false
		f.visit(n, nil, everything)
		for i := 0; i < len(f.rules); i++ {
			rule := f.rules[i]
			f.visit(rule.Body, rule, f.needs[place{rule, result}])
		}
	}
	early := firstUses{}.of(n).read
	return slices.DeleteFunc(slices.Clone(n.Reads), func(cell int32) bool {
		return !f.matters(cell) || !early.Has(int(cell))
	})
}

// need is what is wanted of a value: for a record, a bit for each field.
type need uint64

const everything = ^need(0)

func allIf(wanted bool) need {
	if wanted {
		return everything
	}
	return 0
}

func fieldNeed(field int) need { return 1 << min(field, 63) }

// place is where a value is kept: a slot of a rule (or of the query, with no
// rule), a rule's result, or a cell.
type place struct {
	rule *ir.Rule
	slot int
}

const result = -1

func cellPlace(cell int32) place { return place{slot: result - 1 - int(cell)} }

// flow follows needs backwards, from results and from whatever can fail.
type flow struct {
	needs  map[place]need
	rules  []*ir.Rule // those met
	grew   bool
	risks  map[*ir.Node]bool
	lets   map[place]*ir.Node
	wholes map[*ir.Node]bool
}

func (f *flow) want(p place, wanted need) {
	if old := f.needs[p]; old|wanted != old {
		f.needs[p], f.grew = old|wanted, true
	}
}

func (f *flow) matters(cell int32) bool { return f.needs[cellPlace(cell)] != 0 }

// visit notes what n, in a rule, needs in order to give what is wanted of it.
func (f *flow) visit(n *ir.Node, in *ir.Rule, wanted need) {
	switch n.Op {
	case ir.Local:
		f.want(place{in, n.Slot}, wanted)
	case ir.State:
		f.want(cellPlace(int32(n.Var.Cell())), wanted)
	case ir.Draw:
		f.want(cellPlace(int32(n.Bag.Cell)), wanted)
	case ir.Block:
		f.bind(n, in)
		f.visit(n.Args[len(n.Args)-1], in, wanted)
		for _, statement := range slices.Backward(n.Args[:len(n.Args)-1]) {
			f.visit(statement, in, 0)
		}
	case ir.Let:
		f.visit(n.Args[0], in, f.needs[place{in, n.Slot}])
	case ir.Set:
		f.visit(n.Args[0], in, allIf(f.matters(int32(n.Var.Cell())) || f.refuses(n, in)))
	case ir.Call:
		if _, met := f.needs[place{n.Rule, result}]; !met {
			f.needs[place{n.Rule, result}], f.rules, f.grew = 0, append(f.rules, n.Rule), true
		}
		f.want(place{n.Rule, result}, wanted)
		for i, arg := range n.Args {
			f.visit(arg, in, f.needs[place{n.Rule, i}]|allIf(restricts(n.Rule.Params[i], arg)))
		}
	case ir.Field:
		f.visit(n.Args[0], in, fieldNeed(n.Slot)&allIf(wanted != 0))
	case ir.MakeRecord:
		for i, field := range n.Type.Shape.Written {
			f.visit(n.Args[i], in, allIf(wanted&fieldNeed(field) != 0))
		}
	case ir.If, ir.And, ir.Or:
		steers := wanted != 0
		for _, branch := range n.Args[1:] {
			f.visit(branch, in, wanted)
			steers = steers || f.risky(branch, in) || slices.ContainsFunc(branch.Sets, f.matters)
		}
		f.visit(n.Args[0], in, allIf(steers))
	default:
		for i, arg := range n.Args {
			f.visit(arg, in, operandNeed(n, i, wanted))
		}
	}
}

// operandNeed is what is needed of an operand of a form that has no case of its own.
func operandNeed(n *ir.Node, i int, wanted need) need {
	switch {
	case n.Op == ir.PickArms && i >= n.Slot:
		return wanted
	case n.Op == ir.Repeat && i == 1, i == 0 && divides(n):
		return allIf(wanted != 0)
	}
	// What decides how often something is evaluated, like a count or a weight, is never safe.
	return allIf(wanted != 0 || !safe(n) || n.Op == ir.PickArms || n.Op == ir.Repeat)
}

func (f *flow) bind(block *ir.Node, in *ir.Rule) {
	for _, statement := range block.Args {
		if statement.Op == ir.Let {
			f.lets[place{in, statement.Slot}] = statement.Args[0]
		}
	}
}

// firstUse is the cells that a node may read before it sets them, and those that it always sets.
type firstUse struct{ read, set ir.Indexes }

type firstUses map[*ir.Rule]firstUse

func (known firstUses) of(n *ir.Node) (use firstUse) {
	then := func(next firstUse) {
		unset := slices.DeleteFunc(slices.Clone(next.read), func(cell int32) bool { return use.set.Has(int(cell)) })
		use = firstUse{ir.Union(use.read, unset), ir.Union(use.set, next.set)}
	}
	always := n.Args // the operands that are sure to be evaluated, in order
	switch {
	case len(n.Sets) == 0 || n.Op == ir.Draw || n.Op == ir.Call && n.Rule.Recursive:
		return firstUse{read: n.Reads}
	case n.Op == ir.Odds || n.Op == ir.Mean || n.Op == ir.PickArms:
		always = nil
	case !n.Op.Pure() && n.Op != ir.Block && n.Op != ir.Call:
		always = n.Args[:1]
	}
	for _, arg := range always {
		then(known.of(arg))
	}
	for _, arg := range n.Args[len(always):] {
		then(firstUse{read: known.of(arg).read})
	}
	if n.Op == ir.Set {
		then(firstUse{set: ir.Indexes{int32(n.Var.Cell())}})
	} else if n.Op == ir.Call {
		if _, ok := known[n.Rule]; !ok {
			known[n.Rule] = known.of(n.Rule.Body)
		}
		then(known[n.Rule])
	}
	return use
}
