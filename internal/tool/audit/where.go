package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// filter is every --where, or every --has, on one column.
type filter struct {
	*column
	values []string // as they were given
	keys   []string // those, as they are compared
	met    []bool   // some cell has that one
	others []string // the first few cells that have none
}

func (a *auditor) addFilter(filters []*filter, flag string, given Filter) []*filter {
	at := slices.IndexFunc(filters, func(f *filter) bool { return fold(f.name) == fold(given.Column) })
	if at < 0 {
		at, filters = len(filters), append(filters, &filter{column: a.rows.name(flag, given.Column)})
	}
	f := filters[at]
	if key := a.comparable(given.Value); !slices.Contains(f.keys, key) {
		f.values, f.keys, f.met = append(f.values, given.Value), append(f.keys, key), append(f.met, false)
	}
	return filters
}

// comparable returns a cell as --where compares it: 1.0 is 1, and Main is main.
func (a *auditor) comparable(cell string) string {
	if x, err := a.log.Notation.Number(cell); err == nil && strings.ContainsAny(cell, ".,%") {
		return x.Exact()
	}
	return fold(cell)
}

// passes applies filters to a row. Of a JSON array it keeps the items that
// pass, and the row if there are any.
func (a *auditor) passes(filters []*filter, row logs.Row) bool {
	for _, f := range filters {
		passes := func(cell string) bool { return f.passes(cell, a.comparable(cell)) }
		if f.index >= 0 && a.log.Many(f.index) {
			if !a.log.KeepItems(row, f.index, passes) {
				return false
			}
			continue
		}
		cell := row.Cell(f.index)
		if _, items, _ := logs.Items(cell); !slices.ContainsFunc(items, passes) && !passes(cell) && !a.lists(f, cell) {
			return false
		}
	}
	return true
}

// lists reports whether a cell such as "Bones, Coins x 25" has a stack that --has asks for.
func (a *auditor) lists(f *filter, cell string) bool {
	if f.flag != "--has" || f.keys[0] == "" || sheet.IsNumber(cell) {
		return false
	}
	isAsked := func(item string) bool { return slices.Contains(f.keys, a.comparable(item)) }
	return slices.ContainsFunc(splitDrops(cell, isAsked), func(d drop) bool {
		return f.passes(d.item, a.comparable(d.item)) && (d.amount == "" || !isNoStack(d.amount))
	})
}

func (f *filter) passes(cell, key string) bool {
	const most = 200
	at := slices.Index(f.keys, key)
	if f.flag == "--has" && f.keys[0] == "" {
		return !isNoStack(cell)
	}
	if at >= 0 {
		f.met[at] = true
	} else if len(f.others) < most && !slices.Contains(f.others, cell) {
		f.others = append(f.others, cell)
	}
	return at >= 0
}

func (f *filter) hint() string {
	if f.others == nil {
		return "Leave that value out."
	}
	return "Column " + sheet.Quote(f.name) + " has values such as " + sheet.QuoteSome(f.others) + "."
}

// nonePass explains why --where left no row.
func (a *auditor) nonePass() error {
	err := a.log.Errorf(logs.Row{}, "no row passes --where")
	for _, f := range a.rows.where {
		if !slices.Contains(f.met, true) {
			return err.Hintf("%s", f.hint())
		}
	}
	return err.Hintf("A row must pass for every column that is named.")
}

// checkFilters refuses a --where that would make an honest log look like a
// misfit: one that chooses rolls by their results or, under --trials, has a typo.
func (a *auditor) checkFilters() error {
	defer a.turnTo(a.file)
	for _, f := range a.files {
		a.turnTo(f)
		if err := a.checkFileFilters(); err != nil {
			return err
		}
	}
	return nil
}

func (a *auditor) checkFileFilters() error {
	t := a.target.typ()
	for k, f := range a.rows.where {
		onResult := slices.Contains(a.layout.result, f.index) && len(a.Has) == 0
		if a.target.waits && onResult && slices.ContainsFunc(f.others, a.known) {
			return a.log.Errorf(logs.Row{}, "--where chooses waits by their length").Hintf("Leave out that --where.")
		}
		if a.items != nil && onResult || t.Kind == ir.List && f.index >= 0 && a.log.Many(f.index) && a.log.ArrayOf(f.index) == a.log.ArrayOf(a.layout.result[0]) {
			return a.log.Errorf(logs.Row{}, "--where chooses among the items of a list, but %s gives the whole list", a.name()).
				Hintf("Leave out that --where. To pass over an item, pass --without ITEM.")
		}
		for _, cell := range f.others {
			if !onResult || !a.outcomes.known(cell, t) {
				continue
			}
			if id, err := a.outcomes.find(cell, t); err == nil && !a.without[id] {
				return a.log.Errorf(logs.Row{}, "--where leaves out the rolls that gave %s, which is an outcome of %s", sheet.Quote(cell), a.name()).
					Hintf("Keep those too, or pass --without %s.", shellWord(a.outcomes.values[id]))
			}
		}
		for i, value := range f.values {
			met := slices.ContainsFunc(a.files, func(file *file) bool { return file.rows.where[k].met[i] })
			if a.Trials > 0 && !met && !(onResult && a.outcomes.known(value, t)) {
				return a.log.Errorf(logs.Row{}, "--where: no row has %s in column %s", sheet.Quote(value), sheet.Quote(f.name)).Hintf("%s", f.hint())
			}
		}
	}
	return nil
}
