package minecraft

import (
	"cmp"
	"strconv"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

// names are those that are taken, each with the last number that was put after it.
type names map[string]int

// nameOf joins the letters and digits of an id: chests_igloo for chests/igloo.
func nameOf(id string) string { return cmp.Or(sheet.ColumnName(id), "loot") }

// claim returns the name for an id, with _2, _3 and so on if it is reserved or taken.
func (n names) claim(id string) string { return n.claimWithin(nil, id) }

// claimWithin is claim for a name that must not hide one of an outer scope.
func (n names) claimWithin(outer names, id string) string {
	base := nameOf(id)
	name := base
	for n[name] > 0 || outer[name] > 0 || isReserved(name) {
		n[base] = max(n[base], 1) + 1
		name = base + "_" + strconv.Itoa(n[base])
	}
	n[name] = 1
	return name
}

func isReserved(name string) bool {
	if _, isFunction := ir.Function(name); isFunction {
		// A rule may hide a few functions. Of those, imported rules call only flatten.
		_, err := check.Parse("", "rule "+name+" = 1", check.Options{})
		return err != nil || name == "flatten"
	}
	return !syntax.IsName(name)
}
