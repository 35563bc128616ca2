package roll

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
)

// chanceByRow compiles a chance in a loop over rows, whose odds are affine or
// can be memoised. Otherwise it returns nil.
func (c *compiler) chanceByRow(odds *ir.Node) *expr {
	var row *ir.Node
	odds.Walk(func(n *ir.Node) bool {
		if row == nil && n.Op == ir.Local && n.Type.Kind == ir.Row && odds.Locals.Has(n.Slot) && c.bindingTimeOf(n) == dynamic {
			row = n
		}
		return row == nil
	})
	if row == nil || !c.repeating || row.Type.Table.Len() == 0 {
		return nil
	}
	rows := row.Type.Table.Rows.Items()
	p := c.planOf(planKey{node: odds}, readsOnly(odds, row.Slot), func() *weightPlan {
		a := c.findAffine(row.Slot, len(rows), func(i int, locals []ir.Value) *ir.Node {
			locals[row.Slot] = rows[i]
			return odds
		})
		if a == nil {
			return nil
		}
		a.exact = nil
		return &weightPlan{affine: a}
	})
	if p == nil {
		return c.memoisedChance(row, odds)
	}
	index, x, lines, general := c.expr(row), c.compileX(p.affine, interval{}), p.lines, c.chanceEachTime(odds)
	return c.charge(stepCost*p.mostSteps, code(func(f *Frame) Word {
		at := x.value
		if at.D == 0 {
			at = x.get(f)
		}
		if at.D == unfit.D {
			return general.fn(f)
		}
		l := lines[f.reg(index.reg).N]
		tilt := l.slope * at.asFloat()
		return f.underFloat(l.base+tilt, math.Abs(tilt)*floatSlack)
	}))
}

// memoisedChance keeps each row's odds for the actor, from their first use until
// one of the stats changes. It returns nil if they depend on more than that.
//
//go:noinline
func (c *compiler) memoisedChance(row, odds *ir.Node) *expr {
	outer := c.scope
	c.scope = outer.withConstant(row.Slot)
	when, stats := c.bindingTimeOf(odds), c.statsOf(odds)
	c.scope = outer
	steps, bounded := c.maxSteps(odds)
	if when != perStats || !bounded {
		return nil
	}
	rows, table, current := row.Type.Table.Len(), c.tables, c.memoRegister(stats)
	c.tables++
	c.work += int64(rows)
	c.unit.scratch = true
	index, near := c.expr(row), c.nearOdds(odds)
	return c.charge(stepCost*steps, code(func(f *Frame) Word {
		// A line holds a row's odds, and the table's x when they were worked out.
		if f.reg(current).D == 0 {
			t := f.table(table)
			t.running = append(t.running, make([]line, rows-len(t.running))...)
			t.x, *f.reg(current) = t.x+1, one
		}
		t := &f.scratch.tables[table]
		kept, generation := &t.running[f.reg(index.reg).N], t.x
		if kept.slope != generation {
			p, slack := near(f)
			if slack > floatSlack || f.GaveUp() {
				return f.underFloat(p, slack)
			}
			*kept = line{p, generation}
		}
		return f.underFloat(kept.base, floatSlack)
	}))
}
