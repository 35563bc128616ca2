package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// candidate is a column that may hold the results.
type candidate struct {
	index          int
	filled, hits   int
	mapped         bool // some cell is a word of --map
	varies, digits bool // its cells are not all the same; are all 0 or 1
}

func (a *auditor) score(sample []logs.Row, index int) candidate {
	c := candidate{index: index, digits: true}
	for _, row := range sample {
		c.varies = c.varies || row.Cell(index) != sample[0].Cell(index)
		for _, text := range a.results(row, []int{index}) {
			c.filled, c.digits = c.filled+1, c.digits && (text == "0" || text == "1")
			c.mapped = c.mapped || text != "" && a.outcomes.translate(text) != text
			if a.known(text) {
				c.hits++
			}
		}
	}
	return c
}

// findResult finds the one column whose values are outcomes. It allows for a
// few that are not, which will be reported with their rows.
func (a *auditor) findResult(sample []logs.Row) ([]int, error) {
	t := a.target.typ()
	switch {
	case a.layout.result != nil:
		return a.layout.result, nil
	case len(a.Has) > 0:
		return []int{max(0, a.rows.has[0].index)}, nil
	case a.rows.observed && (a.target.bare || a.Query.Body.Op == ir.Call || a.Query.Body.Op == ir.Draw):
		return []int{a.rows.result}, nil
	case len(a.log.Columns) <= 1 || len(sample) == 0 && a.log.JSON:
		return []int{0}, nil
	case len(sample) == 0:
		sample = []logs.Row{a.log.Header}
	}
	if fields := a.fieldColumns(t); fields != nil && !a.rolledByLuck(0) && a.items == nil {
		return fields, nil
	}
	var all []candidate
	for index, name := range a.log.Columns {
		if slices.ContainsFunc(a.layout.stats, func(c statColumn) bool { return c.index == index }) {
			continue
		}
		if slices.ContainsFunc(a.rows.per, func(c *column) bool { return c.index == index }) {
			continue
		}
		c := a.score(sample, index)
		if t.Kind == ir.Bool && !a.target.waits && a.namedLike(index, stackWords) && (!c.varies || c.hits < len(sample)) { // stacks of 1 are not hits
			continue
		}
		if c.hits > 0 && (2*c.hits >= c.filled || a.items != nil || a.gathers()) && !(a.log.JSON && strings.HasSuffix(name, "[]")) {
			all = append(all, c)
		}
	}
	if slots := a.slotColumns(sample, all); len(slots) > 1 {
		return slots, nil
	}
	// Each test drops some columns, unless it would drop them all.
	for _, unlikely := range []func(candidate) bool{
		func(c candidate) bool { return a.hasJob(c.index) },
		func(c candidate) bool { return !a.rolledByLuck(c.index) },
		func(c candidate) bool { return !c.mapped },
		func(c candidate) bool { return t.Kind == ir.Bool && c.digits },
		func(c candidate) bool { return a.target.waits && !a.namedLike(c.index, waitWords) },
		func(c candidate) bool { return a.target.waits && a.numbersRows(c.index, all) },
		func(c candidate) bool { return a.items != nil && a.log.Many(c.index) },
		func(c candidate) bool { return 2*c.filled < len(sample) },
		func(c candidate) bool {
			return 10*c.hits < 9*c.filled && !slices.ContainsFunc(all, func(o candidate) bool { return o.hits == o.filled && !o.varies })
		},
	} {
		if rest := slices.DeleteFunc(slices.Clone(all), unlikely); len(rest) > 0 {
			all = rest
		}
	}
	indexes := make([]int, len(all))
	for i, c := range all {
		indexes[i] = c.index
	}
	switch {
	case len(all) == 1:
		return indexes, nil
	case len(all) > 1:
		return nil, a.log.Errorf(logs.Row{}, "the results of %s could be in column %s", a.name(), a.columnNames(indexes, "or")).
			Hintf("Say which with --column.")
	case a.rows.read == 0 || a.rows.matched == 0 || a.rows.observed && len(a.rows.ahead) == 0:
		return nil, a.noRows()
	}
	for index := range a.log.Columns {
		indexes = append(indexes, index)
	}
	return nil, a.log.Errorf(logs.Row{}, "no column holds results of %s%s", a.name(), a.suchAs()).
		Hintf("Name the right one with --column. The log has %s.\n  If it has words of its own, pass --map WORD=OUTCOME.%s", a.columnNames(indexes, "and"), a.otherShapes())
}

// slotColumns returns those that each hold one of a roll's drops, as "Drop 1" and "Drop 2"
// do. Two that agree on every row are rather two names for one drop.
func (a *auditor) slotColumns(sample []logs.Row, all []candidate) (slots []int) {
	for _, c := range all {
		if a.items == nil || a.log.JSON || a.hasJob(c.index) || 2*c.hits < c.filled {
			continue
		}
		for _, other := range slots {
			if !slices.ContainsFunc(sample, func(row logs.Row) bool {
				return a.outcomes.identity(row.Cell(other), a.cellType()) != a.outcomes.identity(row.Cell(c.index), a.cellType())
			}) {
				return nil
			}
		}
		slots = append(slots, c.index)
	}
	return slots
}

// otherShapes names the ways to audit a chance against a log that has no true and false.
func (a *auditor) otherShapes() string {
	if a.target.typ().Kind != ir.Bool || a.target.waits {
		return ""
	}
	return "\n  If it lists what dropped, pass --has COLUMN=VALUE, with --per COLUMN if several rows make one roll." +
		"\n  If it has how many tries each hit took, audit tries(" + a.name() + ")."
}

func (a *auditor) suchAs() string {
	if len(a.model.explored) == 0 || a.target.waits {
		return ""
	}
	return ", such as " + a.outcomes.values[slices.Min(slices.Collect(maps.Keys(a.model.explored)))].Brief()
}

// fieldColumns returns a column for each field of a record, if the log has them all.
func (a *auditor) fieldColumns(t *ir.Type) (columns []int) {
	for i := range t.Fields {
		found := findName(a.log.Columns, t.Shape.Names[i])
		if found == nil { // of two, the second is the count of a tally
			return nil
		}
		columns = append(columns, found[0])
	}
	return columns
}

// hasJob reports whether a flag names a column, or it is named after a stat.
func (a *auditor) hasJob(index int) bool {
	name := lastPart(a.log.Columns[index])
	return slices.ContainsFunc(a.rows.named, func(c *column) bool { return c.index == index }) ||
		a.Count != "" && slices.Contains(a.find(a.Count), index) || findName(a.program().Names("stat"), name) != nil
}

// rolledByLuck reports whether a column holds the results of a log that luck itself wrote.
func (a *auditor) rolledByLuck(index int) bool {
	if a.rows.observed {
		return strings.HasPrefix(a.log.Columns[index], "result")
	}
	columns := a.log.Columns
	return index == 0 && isResultName(columns[0]) && slices.Contains(columns, "count")
}

func (a *auditor) resultName() string { return a.columnNames(a.layout.result, "and") }
