package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Inputs returns the stats, states and bags that a node may read.
func (s *Study) Inputs(n *ir.Node) (read []ir.Decl) {
	for _, i := range n.Stats {
		read = append(read, s.Stats[i])
	}
	for _, cell := range n.Reads {
		read = append(read, s.Cell(int(cell)))
	}
	return read
}

func (s *Study) readsLuck(n *ir.Node) bool {
	return slices.ContainsFunc(s.Lucks, func(v *ir.Var) bool { return n.Stats.Has(v.Index) })
}

// Swayed reports whether luck may change a stat by a buff, a state or bag by a
// roll, or a rule by its arguments.
func (s *Study) Swayed(decl ir.Decl) bool {
	return slices.ContainsFunc(s.influences, func(in *influence) bool { return in.swayed[decl] })
}

// Reaches reports whether luck has any way to a node but its locals. If not,
// that proves the node the same at every value of luck, whatever came before.
func (s *Study) Reaches(n *ir.Node) bool {
	return slices.ContainsFunc(s.influences, func(in *influence) bool { return in.reaches(n) })
}

// Sways reports whether luck has any way to a trigger's condition or duration.
func (s *Study) Sways(t *ir.Trigger) bool {
	return slices.ContainsFunc(s.influences, func(in *influence) bool { return in.sways(t) })
}

// influence is all that one luck stat may change.
type influence struct {
	study  *Study
	stat   *ir.Var
	swayed map[ir.Decl]bool
}

func (s *Study) influenceOf(stat *ir.Var) *influence {
	in, rolls := &influence{s, stat, map[ir.Decl]bool{}}, s.rolls()
	for known := -1; known < len(in.swayed) && s.ctx.Err() == nil; {
		known = len(in.swayed)
		for _, rule := range rolls {
			f := flow{in, map[int]bool{}}
			for i := range rule.Params {
				f.locals[i] = in.swayed[rule]
			}
			f.follow(rule.Body, false)
		}
		for _, source := range s.Sources {
			for _, t := range source.Triggers {
				for i := 0; i < len(t.Changes) && in.sways(t); i++ {
					in.swayed[t.Changes[i].Stat] = true
				}
			}
		}
	}
	return in
}

// through returns the other inputs of a node that the stat may change.
func (in *influence) through(n *ir.Node) []ir.Decl {
	return slices.DeleteFunc(in.study.Inputs(n), func(d ir.Decl) bool { return !in.swayed[d] || d == in.stat })
}

func (in *influence) reaches(n *ir.Node) bool {
	return n.Stats.Has(in.stat.Index) || len(in.through(n)) > 0
}

func (in *influence) sways(t *ir.Trigger) bool {
	return t.If != nil && in.reaches(t.If.Body) || t.For != nil && in.reaches(t.For.Body)
}

// flow follows luck through one rule.
type flow struct {
	*influence
	locals map[int]bool // the slots whose values luck may change
}

func (f flow) lucky(n *ir.Node) bool {
	return f.reaches(n) || slices.ContainsFunc(n.Locals, func(slot int32) bool { return f.locals[int(slot)] })
}

// follow marks what a node lets luck change. If luck decides whether it runs
// at all, that is everything it sets.
func (f flow) follow(n *ir.Node, decided bool) {
	changesAll := decided
	switch n.Op {
	case ir.Let:
		f.locals[n.Slot] = f.lucky(n.Args[0])
	case ir.Set:
		changesAll = decided || f.lucky(n.Args[0])
	case ir.Call:
		if slices.ContainsFunc(n.Args, f.lucky) {
			f.swayed[n.Rule] = true
		}
	case ir.Map, ir.Pick, ir.Take:
		f.locals[n.Slot] = f.lucky(n.Args[0])
	}
	for i := 0; changesAll && i < len(n.Sets); i++ {
		f.swayed[f.study.Cell(int(n.Sets[i]))] = true
	}
	for i, arg := range n.Args {
		f.follow(arg, len(arg.Sets) > 0 && slices.ContainsFunc(deciders(n, i), f.lucky))
	}
}

// deciders returns the operands on which it depends whether, or how often, the ith is evaluated.
func deciders(n *ir.Node, i int) []*ir.Node {
	switch n.Op {
	case ir.If, ir.And, ir.Or, ir.Repeat:
		return n.Args[:min(i, 1)]
	case ir.PickArms:
		return n.Args[:min(i, n.Slot)]
	case ir.Map, ir.Pick, ir.Take:
		return slices.Delete(slices.Clone(n.Args), i, i+1)
	}
	return nil
}
