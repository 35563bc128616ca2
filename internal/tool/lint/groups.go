package lint

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// grouping is how a pick by a column of rates narrows its table to one group
// of rows, as [r for r in loot if r.foe == foe] does. With no tests, it does not.
type grouping struct {
	rates *ir.Column
	whole num.Num // what stands for 100% in that column
	tests []groupTest
}

// groupTest asks that a column be some value or, if its cells are lists, hold it.
// Or else it reads only the row, and so makes one group.
type groupTest struct {
	*ir.Node
	passing []bool // by row, if it reads only that
	column  *ir.Column
	holds   bool
	only    []ir.Value // the values that can be asked for, if they are known
}

// group is the rows that pass the tests for some values.
type group struct {
	values []ir.Value
	rows   []int
	rates
}

// mostGroupTests bounds the work, since every subset of the tests is tried.
const mostGroupTests = 3

// groupingOf is not ok for any other filter, such as the player's level, which is meant to rescale the rates.
func groupingOf(pick term) (g grouping, ok bool) {
	weight := pick.Weight()
	var condition *ir.Node
	if weight.Op == ir.If && weight.Args[2].Op == ir.Const && weight.Args[2].Value.Num().Sign() == 0 {
		condition, weight = weight.Args[0], weight.Args[1]
	}
	if (weight.Op == ir.Mul || weight.Op == ir.Div) && weight.Args[1].Op == ir.Const { // as in x.percent / 100
		weight = weight.Args[0]
	}
	if g.rates = columnOf(weight, pick.Slot); g.rates == nil || !g.add(pick, condition) {
		return g, false
	}
	list := pick.arg(0).origin()
	for list.Op == ir.Map && isLocal(list.Item(), list.Slot) && g.add(list, list.Filter()) {
		list = list.arg(0).origin()
	}
	if rows, isConstant := constant(list.in.query, list.Node); isConstant {
		return g, rows.Equal(rowsPicked(pick.Node).Rows) && g.findWhole()
	}
	return g, false
}

// findWhole reports whether the column holds rates. Plain numbers are rates if the
// column is named so, and half its groups or more total 1, or else 100 or the like.
func (g *grouping) findWhole() bool {
	if g.whole = num.One; g.rates.Rates || !rateName.MatchString(g.rates.Name) {
		return g.rates.Rates
	}
	every := grouping{rates: g.rates}
	for _, test := range g.tests {
		if test.only = nil; test.passing == nil {
			every.tests = append(every.tests, test)
		}
	}
	for _, digits := range []int{0, 2, 3, 4} {
		every.whole = num.Pow10(digits)
		groups := every.groups(1<<len(every.tests) - 1)
		if all := len(groups); all > 1 && 2*len(slices.DeleteFunc(groups, (*group).missed)) >= all {
			g.whole = every.whole
			return true
		}
	}
	return false
}

// rounding returns how far a row's rate may be from the one that was meant.
func (g grouping) rounding(row int) num.Num {
	if g.rates.Rates {
		return g.rates.Rounding[row]
	}
	const mostPlaces = 15
	x, places := g.rates.Values[row].Num(), 0
	for !x.Mul(num.Pow10(places)).IsInt() && places < mostPlaces {
		places++
	}
	if x.Div(g.whole).Mul(num.Int(100)).IsInt() || places == 0 { // like a whole percentage, it is exact
		return num.Zero
	}
	return num.Pow10(-places).Div(num.Int(2)).Div(g.whole)
}

// columnOf returns the column that a node reads from the row in a slot, or nil.
func columnOf(n *ir.Node, slot int) *ir.Column {
	if cell := unconverted(n); cell.Op == ir.Cell && isLocal(cell.Args[0], slot) {
		return cell.Column()
	}
	return nil
}

// add takes in the condition of a loop, and reports whether it only chooses a group.
func (g *grouping) add(loop term, condition *ir.Node) bool {
	for _, test := range conjuncts(condition) {
		found := columnTest(loop, test)
		if found.column == nil {
			found.passing = rowsPassing(loop, test)
		}
		if g.tests = append(g.tests, found); found.column == nil && found.passing == nil || len(g.tests) > mostGroupTests {
			return false
		}
	}
	return true
}

// columnTest has no column unless the test asks for a value in one.
func columnTest(loop term, test *ir.Node) groupTest {
	if test.Op != ir.Eq && test.Op != ir.In {
		return groupTest{Node: test}
	}
	asked, cell := test.Args[0], test.Args[1]
	if test.Op == ir.Eq && asked.Locals.Has(loop.Slot) {
		asked, cell = cell, asked
	}
	column := columnOf(cell, loop.Slot)
	if column == nil || column.Keys || asked.Locals.Has(loop.Slot) || asked.Random {
		return groupTest{Node: test}
	}
	return groupTest{Node: test, column: column, holds: test.Op == ir.In, only: knownValues(loop.at(unconverted(asked)).origin())}
}

// knownValues returns all that an origin can be, or nil.
func knownValues(t term) []ir.Value {
	if v := t.variable(); v != nil {
		return v.Domain.Items
	}
	if t.Op == ir.Const {
		return []ir.Value{t.Value}
	}
	return nil
}

// missed returns the groups whose rates miss 100%. A part of a larger group that
// totals 100% is left out: its rates are true of that group, and meant to be rescaled.
func (g grouping) missed() []*group {
	all := 1<<len(g.tests) - 1
	missed := slices.DeleteFunc(g.groups(all), func(one *group) bool { return !one.missed() })
	for subset := 0; subset < all && len(missed) > 0; subset++ {
		isPart := make([]bool, len(g.rates.Values))
		for _, larger := range g.groups(subset) {
			for i, whole := 0, !larger.missed(); whole && i < len(larger.rows); i++ {
				isPart[larger.rows[i]] = true
			}
		}
		missed = slices.DeleteFunc(missed, func(one *group) bool {
			return !slices.ContainsFunc(one.rows, func(row int) bool { return !isPart[row] })
		})
	}
	return missed
}

// groups divides the rows by the tests whose bits are set. It gives none if they would be too many.
func (g grouping) groups(subset int) []*group {
	groups := []*group{{rows: make([]int, len(g.rates.Values))}}
	for row := range groups[0].rows {
		groups[0].rows[row] = row
	}
	for i, test := range g.tests {
		if subset>>i&1 == 1 {
			groups = test.divide(groups)
		}
	}
	for _, one := range groups {
		for _, row := range one.rows {
			one.add(g.rates.Values[row].Num().Div(g.whole), g.rounding(row))
		}
	}
	return groups
}

func (t groupTest) divide(groups []*group) (parts []*group) {
	asked := map[string]bool{}
	for _, v := range t.only {
		asked[v.Key().ID()] = true
	}
	left := 10 * ir.MaxItems
	for _, whole := range groups {
		byValue := map[string]*group{}
		for _, row := range whole.rows {
			values := t.valuesOf(row)
			if left -= len(values); left < 0 {
				return nil
			}
			for _, v := range values {
				id := v.Key().ID()
				if t.only != nil && !asked[id] {
					continue
				}
				if byValue[id] == nil {
					byValue[id] = &group{values: append(slices.Clip(whole.values), v)}
					parts = append(parts, byValue[id])
				}
				if part := byValue[id]; len(part.rows) == 0 || part.rows[len(part.rows)-1] != row {
					part.rows = append(part.rows, row)
				}
			}
		}
	}
	return parts
}

// valuesOf returns those that name the groups of a row.
func (t groupTest) valuesOf(row int) []ir.Value {
	switch {
	case t.passing != nil && t.passing[row]:
		return []ir.Value{ir.OfBool(true)}
	case t.passing != nil:
		return nil
	case t.holds:
		return t.column.Values[row].Items()
	}
	return t.column.Values[row : row+1]
}

// describe says which rows a group has: foe is "boar" and zones has 3.
func (g grouping) describe(one *group) string {
	parts := make([]string, len(g.tests))
	for i, test := range g.tests {
		switch {
		case test.passing != nil:
			parts[i] = show.Quote(test.Node)
		case test.holds:
			parts[i] = test.column.Name + " has " + one.values[i].Brief()
		default:
			parts[i] = test.column.Name + " is " + one.values[i].Brief()
		}
	}
	return strings.Join(parts, " and ")
}
