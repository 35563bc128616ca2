package main

import (
	"fmt"

	"github.com/luck-engine/luck/bench/mechanics"
)

func rolling(s settings) (table, error) {
	t := table{{"Mechanic", "luck", "By hand", "luck ÷ hand", "Lua ÷ luck", "expr ÷ luck", "Allocations"}}
	var jobs []job
	for _, m := range mechanics.All {
		for _, loop := range []mechanics.Loop{m.Pack(), m.Hand(), m.Lua(), m.Expr()} {
			jobs = append(jobs, func(n int) { loop(n) })
		}
	}
	all := race(s.rounds, jobs...)
	var toHand, toLua, toExpr []float64
	for i, m := range mechanics.All {
		took := all[4*i:]
		hand, lua, expr := took[0]/took[1], took[2]/took[0], took[3]/took[0]
		toHand, toLua, toExpr = append(toHand, hand), append(toLua, lua), append(toExpr, expr)
		t.add(m.Name, duration(took[0]), duration(took[1]), fmt.Sprintf("%.2f×", hand), times(lua), times(expr), fmt.Sprintf("%.0f", allocations(jobs[4*i])))
	}
	t.add("**Geometric mean**", "", "", fmt.Sprintf("**%.2f×**", geomean(toHand)), "**"+times(geomean(toLua))+"**", "**"+times(geomean(toExpr))+"**", "")
	return t, nil
}
