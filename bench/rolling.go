package main

import (
	"fmt"
	"slices"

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
	long := slices.IndexFunc(mechanics.All, func(m mechanics.Mechanic) bool { return m.Name == mechanics.LongTable })
	t.add("Without the long table", "", "", fmt.Sprintf("%.2f×", geomean(slices.Delete(toHand, long, long+1))), "", "", "")
	return t, nil
}

func large(s settings) (table, error) {
	t := table{{"Mechanic", "luck", "By hand", "luck ÷ hand", "Allocations"}}
	for _, m := range mechanics.Large {
		pack, hand := m.Pack(), m.Hand()
		roll := func(n int) { pack(n) }
		took := race(s.rounds, roll, func(n int) { hand(n) })
		t.add(m.Name, duration(took[0]), duration(took[1]), fmt.Sprintf("%.2f×", took[0]/took[1]), fmt.Sprintf("%.0f", allocations(roll)))
	}
	return t, nil
}
