package actor

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// savedValue is a value with rows as their keys, and a fingerprint for each
// that is of a numbered table.
type savedValue struct {
	ir.Value
	prints []fingerprint
}

// rowFinder gives a saved value's rows of numbered tables their present numbers.
type rowFinder struct {
	*restorer
	owner  *ir.Info
	prints []fingerprint // not yet used
	lost   error         // about the first row that is gone
}

// followRows returns a saved value as it reads in the pack's tables now. A row
// that is gone becomes no value, and the first such is the error.
func (r *restorer) followRows(owner *ir.Info, old savedValue, t *ir.Type) (ir.Value, error) {
	finder := rowFinder{restorer: r, owner: owner, prints: old.prints}
	v := finder.follow(old.Value, t)
	return v, finder.lost
}

func (f *rowFinder) follow(v ir.Value, t *ir.Type) ir.Value {
	parts := slices.Clone(v.Items())
	switch {
	case t.Kind == ir.Row && t.Table.Numbered() && v.Kind() == ir.Number:
		return f.renumber(v, t.Table)
	case t.Kind == ir.List && v.Kind() == ir.List:
		for i, item := range parts {
			parts[i] = f.follow(item, t.Elem)
		}
		return ir.OfList(parts)
	case t.Kind == ir.Record && v.Kind() == ir.Record && slices.Equal(v.Shape().Names, t.Shape.Names):
		for i, field := range parts {
			parts[i] = f.follow(field, t.Fields[i])
		}
		return ir.OfRecord(v.Shape(), parts)
	}
	return v
}

func (f *rowFinder) renumber(number ir.Value, table *ir.Table) ir.Value {
	note := func(format string, args ...any) {
		f.noteOnce("clamped", f.owner.SavedName(), "%s %s %s", f.owner.Keyword, f.owner.Name, fmt.Sprintf(format, args...))
	}
	was, stillThere := table.Find(number)
	if len(f.prints) == 0 {
		if stillThere {
			note("was saved by row number alone, so it has other rows of table %s if they have moved since", table.Name)
		}
		return number
	}
	saved, rows := f.prints[0], f.pack.rowPrints.get(table, newRowPrints)
	f.prints = f.prints[1:]
	row, unchanged := rows.byExact[saved.exact]
	switch alike := rows.byRough[saved.rough]; {
	case unchanged:
	case len(alike) == 1:
		row = alike[0]
	case stillThere && rows.byRow[was].rough == saved.rough:
		note("keeps row %s of table %s, which has been edited or has changed places with one like it", number.Brief(), table.Name)
		return number
	default:
		if f.lost == nil {
			f.lost = fmt.Errorf("what was row %s of table %s is gone", number.Brief(), table.Name)
		}
		return ir.Value{}
	}
	if !stillThere || row != was {
		note("had row %s of table %s, and follows it to row %d", number.Brief(), table.Name, row+1)
	}
	return ir.OfInt(int64(row + 1))
}
