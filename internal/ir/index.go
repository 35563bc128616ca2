package ir

import (
	"sync"
)

// columnIndex holds a table's rows by the IDs of their values in one column.
type columnIndex struct {
	once   sync.Once
	rows   map[string][]Value
	values []Value // each once
	small  bool    // so they all cost the same to compare
}

func (t *Table) index(c *Column) *columnIndex {
	x := &c.index
	x.once.Do(func() {
		x.rows, x.small = map[string][]Value{}, true
		for i, v := range c.Values {
			id := v.ID()
			if x.rows[id] == nil {
				x.values, x.small = append(x.values, v), x.small && v.Size() == 0
			}
			x.rows[id] = append(x.rows[id], OfRow(t, i))
		}
	})
	return x
}

// RowsWith returns, in order, the rows that have a value in a column. It does
// so only of small values, which all cost the same to compare.
func (t *Table) RowsWith(c *Column, v Value) (_ []Value, indexed bool) {
	x := t.index(c)
	return x.rows[v.ID()], x.small && v.Size() == 0
}

// ValuesIn returns those of a column without repeats, as they first come.
func (t *Table) ValuesIn(c *Column) []Value { return t.index(c).values }
