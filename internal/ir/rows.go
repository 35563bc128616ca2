package ir

import (
	"github.com/luck-engine/luck/internal/diag"
)

// Cells returns the cells that hold a state: one, or one for each row.
func (v *Var) Cells() Indexes {
	cells := make(Indexes, max(1, len(v.Rows)))
	for i := range cells {
		cells[i] = int32(v.Index + i)
	}
	return cells
}

// At returns the state that v, which is per a table, has for one of its rows.
func (v *Var) At(row Value) *Var {
	_, index := row.Row()
	return v.Rows[index]
}

// Start returns the default, or a list of those of the rows if they differ.
func (v *Var) Start() Value {
	defaults, differ := make([]Value, len(v.Rows)), false
	for i, row := range v.Rows {
		defaults[i], differ = row.Default, differ || !row.Default.Equal(v.Default)
	}
	if differ {
		return OfList(defaults)
	}
	return v.Default
}

// Key returns the key of the row whose state v is.
func (v *Var) Key() Value { return v.Of.Per.Columns[0].Values[v.Index-v.Of.Index] }

// Stat returns the stat, or the Rank of a source, that has an index.
func (p *Program) Stat(index int) *Var {
	if index < len(p.Stats) {
		return p.Stats[index]
	}
	return p.Sources[index-len(p.Stats)].Rank
}

// NoSource returns the error for a key that names none of some sources.
func NoSource(at diag.Span, key Value, names []string) *diag.Error {
	return diag.Errorf(at, "there is no source called %s", key.Brief()).
		Hintf("Declare a source of that name.").Suggest(key.Key().Text(), names)
}
