package ir

import (
	"slices"
	"sync"
)

// columnIndex holds a table's rows by the IDs of their values in one column.
type columnIndex struct {
	once sync.Once
	rows map[string][]Value // nil if some value is not small
}

// RowsWith returns, in order, the rows that have a value in a column. Only a
// column of small values, which all cost the same to compare, has an index.
func (t *Table) RowsWith(c *Column, v Value) (_ []Value, indexed bool) {
	c.index.once.Do(func() {
		if slices.ContainsFunc(c.Values, func(v Value) bool { return v.Size() > 0 }) {
			return
		}
		c.index.rows = map[string][]Value{}
		for i, cell := range c.Values {
			c.index.rows[cell.ID()] = append(c.index.rows[cell.ID()], OfRow(t, i))
		}
	})
	return c.index.rows[v.ID()], c.index.rows != nil && v.Size() == 0
}
