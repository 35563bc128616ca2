package check

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

func (c *checker) changes(s *ir.Source, all []*syntax.Change) []ir.Change {
	changes := make([]ir.Change, len(all))
	for i, written := range all {
		stat := find[*ir.Var](c, written.Stat, "stat")
		if stat != nil && stat.Type.Kind != ir.Number && stat.Type.Kind != ir.Never {
			c.errorf(written.Stat.Span, "a source changes only number stats, but %s is %s", stat.Name, stat.Type).
				Hintf("Give it a number stat to change, and test that in your rules.")
		}
		changes[i] = ir.Change{Span: written.Span, Stat: stat, Multiply: written.Op == "*="}
		c.amount(s, &changes[i], written)
	}
	return changes
}

func (c *checker) amount(s *ir.Source, change *ir.Change, written *syntax.Change) {
	faults := c.faults
	n := c.withRank(written.Amount, ir.NumberType)
	change.Unit = writtenUnit(n)
	if written.Op == "-=" {
		n = c.node(ir.Neg, ir.NumberType, n.Span, n)
	}
	switch {
	case n.Constant():
		change.Amount = atEachRank(c, s, n, faults, "an amount", func(x num.Num) num.Num { return x })
	case len(n.Reads)+len(n.Sets) > 0 || n.Random:
		c.errorf(n.Span, "an amount can read only stats and ranks, but this %s", c.whyNotSteady(n)).
			Hintf("Totals never change during a roll. Read the state or roll the dice in a rule, or in a trigger's if or for.")
	default:
		change.Live = &ir.Query{Body: n, Slots: c.slots}
		if change.Stat != nil {
			c.live[change.Stat] = append(c.live[change.Stat], change)
		}
	}
}

// orderLiveStats sorts the stats that have live amounts topologically, and reports any circle.
func (c *checker) orderLiveStats() {
	var path []*ir.Change
	place := map[*ir.Var]int{} // on the path from 1, or -1 once it is sorted
	var visit func(*ir.Var)
	visit = func(stat *ir.Var) {
		hoststack.Spare()
		if from := place[stat]; from > 0 {
			c.reportCircle(path[from-1:])
		}
		if place[stat] != 0 || c.live[stat] == nil {
			return
		}
		place[stat] = len(path) + 1
		for _, change := range c.live[stat] {
			path = append(path, change)
			for _, read := range change.Live.Body.Stats {
				visit(c.prog.Stat(int(read)))
			}
			path = path[:len(path)-1]
		}
		place[stat], c.prog.LiveStats = -1, append(c.prog.LiveStats, stat)
	}
	for _, stat := range c.prog.Stats {
		visit(stat)
	}
}

func (c *checker) reportCircle(circle []*ir.Change) {
	if !c.listening() {
		return
	}
	var names []string
	for _, change := range slices.Concat(circle[1:], circle[:1]) {
		names = append(names, change.Stat.Name)
	}
	c.current = circle[0].Stat.Name
	c.errorf(circle[0].Span, "stat %s depends on itself: it follows %s", c.current, diag.Shorten(strings.Join(names, ", which follows "), 400)).
		Hintf("Its total would have no one value. For a share of a stat's own total, multiply: %s *= 1.1", c.current)
}
