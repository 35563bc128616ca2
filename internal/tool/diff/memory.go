package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// A cell of memory is compared in one of two ways. A state with a twin is an
// input and an output of each roll: both packs are given the same value, and
// must leave the same. A bag, or a state with no twin, is private: it shows
// only in later rolls, so runs.go follows it from one to the next.

// privateCells returns those of one side's cells that are private.
func (c *comparer) privateCells(side int, cells ir.Indexes) ir.Indexes {
	return slices.DeleteFunc(slices.Clone(cells), func(cell int32) bool {
		state, isState := c.packs[side].Cell(int(cell)).(*ir.Var)
		return isState && c.twins[state] != nil
	})
}

// privateSets returns the private cells that each of two rules may change.
func (c *comparer) privateSets(rules both[*ir.Rule]) both[ir.Indexes] {
	return both[ir.Indexes]{c.privateCells(older, rules[older].Body.Sets), c.privateCells(newer, rules[newer].Body.Sets)}
}

func anyCell(cells both[ir.Indexes]) bool { return len(cells[older])+len(cells[newer]) > 0 }

// twinStates returns the states with twins among each side's cells.
func (c *comparer) twinStates(cells both[ir.Indexes]) (states []both[*ir.Var]) {
	for side, pack := range c.packs {
		for _, cell := range cells[side] {
			if state, ok := pack.Cell(int(cell)).(*ir.Var); ok && c.twins[state] != nil {
				if vars := c.withTwin(state, side); !slices.Contains(states, vars) {
					states = append(states, vars)
				}
			}
		}
	}
	return states
}

func sets(rule *ir.Rule) ir.Indexes { return rule.Body.Sets }

func touches(rule *ir.Rule) ir.Indexes { return ir.Union(rule.Body.Reads, rule.Body.Sets) }

func cellsOf(states []both[*ir.Var], side int) (cells ir.Indexes) {
	for _, vars := range states {
		cells = append(cells, int32(vars[side].Cell()))
	}
	return cells
}

// contrastJoint words the plainest difference in the odds of a result and the states left with it.
func (r *ruleTrial) contrastJoint(joint both[*dist.Dist], states []both[*ir.Var], through line) string {
	if results := part(joint, 0); differ(results) && r.byItem {
		return r.contrastDrops(results)
	} else if differ(results) {
		return contrast{r.phrasing, results, r.format(), "", through}.String()
	}
	names := []string{r.phrase("the result")}
	for i, vars := range states {
		state := vars[newer]
		if left := part(joint, 1+i); differ(left) {
			return r.phrase("after a roll, {0}", contrast{r.phrasing, left, show.FormatOfVar(state), r.title(&state.Info), line{}}.String())
		}
		names = append(names, r.phrase("the {0} left", r.title(&state.Info)))
	}
	return contrast{phrasing: r.phrasing, odds: joint, subject: r.and(names)}.outcomes()
}

func part(odds both[*dist.Dist], i int) both[*dist.Dist] {
	return onBoth(odds, func(d *dist.Dist) *dist.Dist { return d.Part(i) })
}
