package lint

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// paths is branch coverage: what rolls were seen to take at each if, pick and chance.
type paths map[*ir.Node]*path

type path struct {
	taken map[int]bool // branches, arms, or rows by their place in the table
	// Of a chance: whether it was ever from 0 to 1, and the first that was not.
	inside  bool
	outside *outlier
}

type outlier struct {
	p  num.Num
	at study.At
}

func isProbability(p num.Num) bool { return p.Sign() >= 0 && !num.One.Less(p) }

func (all paths) of(n *ir.Node) *path {
	p := all[n]
	if p == nil {
		p = &path{taken: map[int]bool{}}
		all[n] = p
	}
	return p
}

// watcher takes notes, while setup holds the setting being tried. Without one it keeps no outliers.
func (all paths) watcher(setup *study.At) func(eval.Note) {
	return func(note eval.Note) {
		switch note.Node.Op {
		case ir.If, ir.PickArms:
			all.of(note.Node).taken[note.Index] = true
		case ir.Pick, ir.Take, ir.TakeDistinct:
			p := all.of(note.Node)
			if table, row := note.Value.Row(); table != nil {
				p.taken[row] = true
			}
		case ir.Chance:
			if p := all.of(note.Node); isProbability(note.Asked) {
				p.inside = true
			} else if p.outside == nil && setup != nil {
				p.outside = &outlier{note.Asked, *setup}
			}
		}
	}
}

func (all paths) merge(more paths) {
	for n, theirs := range more {
		ours := all.of(n)
		maps.Copy(ours.taken, theirs.taken)
		ours.inside = ours.inside || theirs.inside
		if ours.outside == nil {
			ours.outside = theirs.outside
		}
	}
}

func (l *linter) judgeBranches(t *trial) {
	if !t.complete() || l.untaken(t.rule) == nil {
		return
	}
	coverage := l.searchPaths(t)
	for _, problem := range l.untaken(t.rule) {
		problem.Message = show.Qualified(problem.Message, coverage)
		l.add(unreachable, &t.rule.Info, problem, nil)
	}
}

// untaken looks only at forms that were reached, as one cause hides all that is inside it.
func (l *linter) untaken(rule *ir.Rule) (problems []*diag.Error) {
	varying := map[int32]bool{} // the locals that hold something drawn or remembered
	varies := func(n *ir.Node) bool {
		return n.Random || len(n.Reads) > 0 || slices.ContainsFunc(n.Locals, func(slot int32) bool { return varying[slot] })
	}
	each(rule.Body, func(n *ir.Node) {
		var problem *diag.Error
		switch seen := l.paths[n]; {
		case n.Op.Binds() != ir.BindsNothing:
			varying[int32(n.Slot)] = varies(n.Args[0])
		case seen == nil:
		case n.Op == ir.If && len(seen.taken) == 1 && varies(n.Args[0]):
			branch := n.Args[1]
			if seen.taken[0] {
				branch = n.Args[2]
			}
			problem = diag.Errorf(branch.Span, "this branch is never taken: by the time it is tested, %s is always %t", show.Quote(n.Args[0]), seen.taken[0]).
				Hintf("Compare the numbers in the test with what the dice can give and the state can reach, or remove the branch.")
		case n.Op == ir.PickArms:
			problem = untakenArm(n, seen)
		}
		if problem != nil {
			problems = append(problems, problem)
		}
	})
	return problems
}

func untakenArm(n *ir.Node, seen *path) *diag.Error {
	for arm, result := range n.Results() {
		switch {
		case seen.taken[arm]:
		case arm == n.Slot:
			return diag.Errorf(result.Span, "the else arm is never taken: the others always total 100%%").
				Hintf("Lower their probabilities, or remove it.")
		case n.Args[arm].Op != ir.Const && n.Args[arm].Op != ir.Cell:
			return diag.Errorf(n.Args[arm].Span, "the arm that gives %s is never taken: its weight is always 0", show.Quote(result)).
				Hintf("Mend the weight, or write just 0 if the arm is switched off.")
		}
	}
	return nil
}
