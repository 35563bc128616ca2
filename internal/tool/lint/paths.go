package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/explore"
	"github.com/luck-engine/luck/internal/tool/report"
)

// paths is the ways that rolls were seen to go at each if, pick and chance.
type paths map[*ir.Node]*path

type path struct {
	taken map[int]bool // branches, arms, or rows by their place in the table
	// Of a chance: whether it was ever from 0 to 1, and the first that was not.
	inside  bool
	outside *outlier
}

type outlier struct {
	p  num.Num
	at explore.Setup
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

// watcher takes notes, while setup holds the setting being tried.
func (all paths) watcher(setup *explore.Setup) func(eval.Note) {
	return func(note eval.Note) {
		switch note.Node.Op {
		case ir.If, ir.PickArms:
			all.of(note.Node).taken[note.Index] = true
		case ir.Pick, ir.Take:
			if table, row := note.Value.Row(); table != nil {
				all.of(note.Node).taken[row] = true
			}
		case ir.Chance:
			if p := all.of(note.Node); isProbability(note.Asked) {
				p.inside = true
			} else if p.outside == nil {
				p.outside = &outlier{note.Asked, *setup}
			}
		}
	}
}

func (all paths) merge(more paths) {
	for n, theirs := range more {
		ours := all.of(n)
		maps.Copy(ours.taken, theirs.taken)
		if ours.inside = ours.inside || theirs.inside; ours.outside == nil {
			ours.outside = theirs.outside
		}
	}
}

// constant returns the value of a node of a rule, if it depends on nothing.
func (l *linter) constant(rule *ir.Rule, n *ir.Node) (ir.Value, bool) {
	if n.Op == ir.Const || !n.Constant() || len(n.Locals) > 0 {
		return n.Value, n.Op == ir.Const
	}
	v, err := (&eval.Machine{Env: &eval.Env{}}).Eval(n, make([]ir.Value, rule.Slots))
	return v, err == nil
}

func (l *linter) judgeChances(t *trial) {
	each(t.rule.Body, func(n *ir.Node) {
		if n.Op != ir.Chance {
			return
		}
		asked, seen := n.Args[0], l.paths.of(n)
		found, fact := seen.outside, "can be"
		if v, ok := l.constant(t.rule, asked); ok && !isProbability(v.Num()) {
			found, fact = &outlier{p: v.Num()}, "is"
		} else if found == nil || asked.Op != ir.Cell && (seen.inside || !t.complete()) {
			return
		} else if asked.Op != ir.Cell {
			fact = "is never from 0 to 1, and can be"
		}
		effect, hint := "always succeeds", "If that is a percentage, write it with %, or multiply it by 1%."
		if found.p.Sign() < 0 {
			effect, hint = "never succeeds", "A chance goes from 0 to 100%. Check the signs."
		} else if num.Int(100).Less(found.p) {
			hint = "A chance goes from 0 to 100%. For one in so many, write 1 / N."
		}
		problem := diag.Errorf(asked.Span, "this chance %s %s (%s), which %s", fact, report.Format("").Number(found.p), percent.Number(found.p), effect)
		l.add(chanceRange, &t.rule.Info, problem.Hintf("%s", hint), found.at)
	})
}

// judgeBranches looks only at forms that were reached, as one cause hides all that is inside it.
func (l *linter) judgeBranches(t *trial) {
	if !t.complete() {
		return
	}
	varying := map[int32]bool{} // the locals that hold something drawn or remembered
	varies := func(n *ir.Node) bool {
		return n.Random || len(n.Reads) > 0 || slices.ContainsFunc(n.Locals, func(slot int32) bool { return varying[slot] })
	}
	each(t.rule.Body, func(n *ir.Node) {
		var problem *diag.Error
		switch seen := l.paths[n]; {
		case n.Op == ir.Let || n.Op == ir.Map || n.Op == ir.Pick || n.Op == ir.Take:
			varying[int32(n.Slot)] = varies(n.Args[0])
		case seen == nil:
		case n.Op == ir.If && len(seen.taken) == 1 && varies(n.Args[0]):
			branch := n.Args[1]
			if seen.taken[0] {
				branch = n.Args[2]
			}
			problem = diag.Errorf(branch.Span, "this branch is never taken: by the time it is tested, %s is always %t", quote(n.Args[0]), seen.taken[0]).
				Hintf("Compare the numbers in the test with what the dice can give and the state can reach, or remove the branch.")
		case n.Op == ir.PickArms:
			problem = untakenArm(n, seen)
		}
		if problem != nil {
			l.add(unreachable, &t.rule.Info, problem, nil)
		}
	})
}

func untakenArm(n *ir.Node, seen *path) *diag.Error {
	for arm, result := range n.Args[n.Slot:] {
		switch {
		case seen.taken[arm]:
		case arm == n.Slot:
			return diag.Errorf(result.Span, "the else arm is never taken: the others always total 100%%").
				Hintf("Lower their probabilities, or remove it.")
		case n.Args[arm].Op != ir.Const && n.Args[arm].Op != ir.Cell:
			return diag.Errorf(n.Args[arm].Span, "the arm that gives %s is never taken: its weight is 0 at every setting", quote(result)).
				Hintf("Mend the weight, or write just 0 if the arm is switched off.")
		}
	}
	return nil
}

func quote(n *ir.Node) string { return diag.Shorten(report.Source(n.Span), 60) }

// pickedTable is what all the picks of one table's rows do.
type pickedTable struct {
	offered   bool // a pick that was reached chooses among all its rows
	uncertain bool // a pick was not tried at every setting
	accounted map[int]bool
}

func (l *linter) pickedTables() map[*ir.Table]*pickedTable {
	tables := map[*ir.Table]*pickedTable{}
	for _, table := range l.Tables {
		tables[table] = &pickedTable{accounted: map[int]bool{}}
	}
	gather := func(body *ir.Node, complete bool) {
		each(body, func(n *ir.Node) {
			if n.Op == ir.Pick || n.Op == ir.Take {
				if table := rowsPicked(n); table != nil {
					tables[table].add(n, l.paths[n], complete)
				}
			}
		})
	}
	for _, t := range l.trials {
		gather(t.rule.Body, t.complete() && !t.failing)
	}
	for _, source := range l.Sources {
		for _, clause := range clauses(source) {
			gather(clause.Body, false)
		}
	}
	for _, bag := range l.Bags {
		for _, item := range bag.Items {
			if table, row := item.Row(); table != nil {
				tables[table].accounted[row] = true
			}
		}
	}
	return tables
}

// rowsPicked returns the table whose rows a Pick or Take chooses among, if any.
func rowsPicked(n *ir.Node) *ir.Table {
	if elem := n.Args[0].Type.Elem; elem != nil {
		return elem.Table
	}
	return nil
}

// bareColumn returns the column that is the whole weight of a Pick or Take, if any.
func bareColumn(n *ir.Node) *ir.Column {
	if weight := n.Args[1]; weight.Op == ir.Cell && weight.Args[0].Op == ir.Local && weight.Args[0].Slot == n.Slot {
		return rowsPicked(n).Columns[weight.Slot]
	}
	return nil
}

func (p *pickedTable) add(n *ir.Node, seen *path, complete bool) {
	p.uncertain = p.uncertain || !complete
	if column := bareColumn(n); column != nil {
		for row, weight := range column.Values {
			p.accounted[row] = p.accounted[row] || weight.Num().Sign() == 0
		}
	}
	if seen != nil {
		maps.Copy(p.accounted, seen.taken)
		// A list that names rows, or filters them by constants, leaves the rest out on purpose.
		list := n.Args[0]
		p.offered = p.offered || list.Op == ir.Const || list.Op != ir.MakeList && (!list.Constant() || len(list.Locals) > 0)
	}
}

func (l *linter) findUndrawnRows() {
	const mostNamed = 5
	picked := l.pickedTables()
	for _, table := range l.Tables {
		p, first := picked[table], table.Span
		if !p.offered || p.uncertain {
			continue
		}
		var keys []string
		for row, key := range table.Columns[0].Values {
			if !p.accounted[row] {
				if keys = append(keys, key.Brief()); len(keys) == 1 {
					first = table.Columns[0].Cells[row]
				}
			}
		}
		if len(keys) > mostNamed {
			keys = append(keys[:mostNamed], fmt.Sprintf("%d more", len(keys)-mostNamed))
		}
		if keys != nil {
			l.add(unreachable, &table.Info, diag.Errorf(first, "no pick ever draws %s from table %s", strings.Join(keys, " or "), table.Name).
				Hintf("Check the row's numbers against the limits of the stats that its weight reads, or remove it."), nil)
		}
	}
}
