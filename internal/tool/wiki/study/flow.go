package study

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
func (s *Study) Swayed(decl ir.Decl) bool { return s.swayed[decl] }

// Reaches reports whether luck has any way to a node but its locals. If not,
// that proves the node the same at every value of luck, whatever came before.
func (s *Study) Reaches(n *ir.Node) bool {
	return s.readsLuck(n) || slices.ContainsFunc(s.Inputs(n), s.Swayed)
}

// Sways reports whether luck has any way to a trigger's condition or duration.
func (s *Study) Sways(t *ir.Trigger) bool {
	return t.If != nil && s.Reaches(t.If.Body) || t.For != nil && s.Reaches(t.For.Body)
}

// followLuck finds all that is Swayed.
func (s *Study) followLuck() {
	rolls := s.rolls()
	for known := -1; known < len(s.swayed) && len(s.Lucks) > 0 && s.ctx.Err() == nil; {
		known = len(s.swayed)
		for _, rule := range rolls {
			f := flow{s, map[int]bool{}}
			for i := range rule.Params {
				f.locals[i] = s.swayed[rule]
			}
			f.follow(rule.Body, false)
		}
		for _, source := range s.Sources {
			for _, t := range source.Triggers {
				for _, change := range t.Changes {
					if s.Sways(t) {
						s.swayed[change.Stat] = true
					}
				}
			}
		}
	}
}

// flow follows luck through one rule.
type flow struct {
	*Study
	locals map[int]bool // the slots whose values luck may change
}

func (f flow) lucky(n *ir.Node) bool {
	return f.Reaches(n) || slices.ContainsFunc(n.Locals, func(slot int32) bool { return f.locals[int(slot)] })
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
		f.swayed[f.Cell(int(n.Sets[i]))] = true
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
