package audit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// drop is one of the things that a roll gave, as the log has it.
type drop struct {
	item, amount string // the amount is empty if the log has none
	passes       bool   // --has
}

// anyAmount is the amount of a drop that the log only marks as there.
const anyAmount = "x"

// readDrops reads a row that is a part of a roll, or lists all that one gave.
func (a *auditor) readDrops(r roll, play func(roll) error) error {
	drops, err := a.dropsOf(r.Row)
	switch {
	case err != nil:
		return err
	case a.items != nil && slices.ContainsFunc(drops, func(d drop) bool { return d.item == "" && !isNoStack(d.amount) && !a.known("") }):
		return a.log.Errorf(r.Row, "a drop in this row has an amount, but no item").Hintf("Name it, or pass --map =ITEM.")
	case a.gathers():
		return a.gather(r, drops)
	case a.layout.numbered && !a.inResult(0) && r.Cell(0) != "" && !sheet.IsNumber(r.Cell(0)) && !slices.ContainsFunc(drops, a.isSomething):
		return a.notNumbered(r.Row, 0) // a row of units or a note would count as a roll that gave nothing
	case a.wholes != nil:
		r.list = a.listOf(r, drops)
	}
	return a.playDrops(r, drops, play)
}

func (a *auditor) dropsOf(row logs.Row) (drops []drop, _ error) {
	switch column := a.layout.result[0]; {
	case len(a.Has) > 0:
		return []drop{{item: row.Cell(column), passes: a.hasHit(row)}}, nil
	case a.layout.wide:
		return a.stacksOf(row)
	case a.items != nil:
		for _, column := range a.layout.result {
			drops = append(drops, a.listed(row, column)...)
		}
		if len(drops) == 1 && a.layout.amount >= 0 {
			drops[0].amount = row.Cell(a.layout.amount)
		}
		return drops, nil
	}
	for _, text := range a.results(row, a.layout.result) {
		drops = append(drops, drop{item: text})
	}
	return drops, nil
}

func (a *auditor) isSomething(d drop) bool { return d.passes || len(a.Has) == 0 && a.known(d.item) }

// hasHit reports whether a row passes --has, with a stack that is not 0.
func (a *auditor) hasHit(row logs.Row) bool {
	passes, amount := a.passes(a.rows.has, row.Clone()), row.Cell(a.layout.amount)
	return passes && (amount == "" || !isNoStack(amount))
}

// playDrops plays the roll that gave some drops.
func (a *auditor) playDrops(r roll, drops []drop, play func(roll) error) error {
	switch {
	case len(a.Has) > 0:
		r.result = strconv.FormatBool(slices.ContainsFunc(drops, func(d drop) bool { return d.passes }))
		return play(r)
	case a.items != nil:
		for _, d := range drops {
			if a.items.isIgnored(d.item) {
				a.items.ignored[fold(d.item)] = true
			}
		}
		r.result = packDrops(drops)
		return play(r)
	}
	drops = slices.DeleteFunc(drops, func(d drop) bool {
		other := !a.known(d.item)
		if g := &a.gathered; other && len(g.passedOver) < 100 && !slices.Contains(g.passedOver, sheet.Quote(d.item)) {
			g.passedOver = append(g.passedOver, sheet.Quote(d.item))
		}
		return other
	})
	switch {
	case len(drops) > 1:
		return a.log.Errorf(r.Row, "this roll has both %s and %s, but %s gives one result", sheet.Quote(drops[0].item), sheet.Quote(drops[1].item), a.name()).
			Hintf("Audit a rule that gives the whole list, or one item's chance with --has.")
	case len(drops) == 1:
		r.result = drops[0].item
	case a.layout.blank != "":
		r.result = a.layout.blank
	case !a.known(""):
		return a.noResult(r.Row)
	}
	return play(r)
}

func (a *auditor) notePassedOver() {
	if others := a.gathered.passedOver; others != nil {
		a.note("Rows were passed over if they had no outcome of %s: %s.", a.name(), show.Listed(others, "and", 9))
	}
}

// packDrops writes drops as one text, which is small enough to hold for each roll.
func packDrops(drops []drop) string {
	var packed strings.Builder
	for _, d := range drops {
		packed.WriteString(strings.ReplaceAll(d.item, "\x00", "") + "\x00" + strings.ReplaceAll(d.amount, "\x00", "") + "\x00")
	}
	return packed.String()
}

func unpackDrops(packed string) (drops []drop) {
	for packed != "" {
		var d drop
		d.item, packed, _ = strings.Cut(packed, "\x00")
		d.amount, packed, _ = strings.Cut(packed, "\x00")
		drops = append(drops, d)
	}
	return drops
}

// listed returns the drops in a cell. For a column such as drops[].name it reads
// the whole array, so that each item keeps its amount.
func (a *auditor) listed(row logs.Row, column int) []drop {
	field := ""
	if column < len(a.log.Columns) && a.log.Many(column) {
		field, column = lastPart(a.log.Columns[column]), slices.Index(a.log.Columns, a.log.ArrayOf(column))
	}
	return a.appendDrops(nil, row.Cell(column), field, 0)
}

var (
	separator  = regexp.MustCompile(`[,;|\n]| \+ `)
	withAmount = regexp.MustCompile(`^(?:(?P<n>\d+) ?[x×]? (?P<item>.+)|(?P<item>.+?)(?: [x×] ?(?P<n>\d+)| \((?P<n>\d+)\)|: ?(?P<n>\d+)))$`)
)

// splitDrops reads a cell such as "Bones, Coins x 25". A part that is a name as it stands has no amount.
func splitDrops(text string, isName func(string) bool) (drops []drop) {
	for _, part := range separator.Split(text, -1) {
		d := drop{item: sheet.Trim(part)}
		if match := withAmount.FindStringSubmatchIndex(d.item); match != nil && !isName(d.item) {
			group := func(name string) string { return string(withAmount.ExpandString(nil, name, d.item, match)) }
			d = drop{item: group("$item"), amount: group("$n")}
		}
		drops = append(drops, d)
	}
	return drops
}

// appendDrops reads an item, a list of drops, or a record whose item may be in a named field.
func (a *auditor) appendDrops(drops []drop, text, field string, depth int) []drop {
	const deepest = 10
	if text == "" || a.known(text) || depth == deepest {
		return append(drops, drop{item: text})
	}
	names, parts, ok := partsOf(text)
	if !ok {
		return append(drops, splitDrops(text, a.known)...)
	}
	if text[0] == '{' {
		if at := a.itemField(names, parts, field); at >= 0 {
			d, from := a.appendDrops(nil, parts[at], field, depth+1), slices.IndexFunc(names, a.namesAmount)
			if len(d) == 1 && from >= 0 && from != at {
				d[0].amount = parts[from]
			}
			return append(drops, d...)
		}
	}
	for i, part := range parts {
		if text[0] == '{' && sheet.IsNumber(part) { // as in {"Bones": 1, "Coins": 25}
			drops = append(drops, drop{item: names[i], amount: part})
		} else {
			drops = a.appendDrops(drops, part, field, depth+1)
		}
	}
	return drops
}

// itemField returns which of a record's fields has its item, or -1.
func (a *auditor) itemField(names, values []string, field string) int {
	for _, name := range []string{field, a.items.itemName(), "item", "name"} {
		if at := findName(names, name); name != "" && at != nil {
			return at[0]
		}
	}
	if slices.ContainsFunc(names, a.known) {
		return -1
	}
	return slices.IndexFunc(values, a.known)
}

// dropWords may stand beside the name of an amount, as in "Drop Quantity" or "stackSize".
var dropWords = strings.Fields("item drop dropped loot size")

// namesAmount reports whether a field or a column holds the sizes of stacks.
func (a *auditor) namesAmount(name string) bool {
	if a.items != nil && name != "" && sheet.ColumnName(name) == sheet.ColumnName(a.items.amountName()) {
		return true
	}
	name = strings.Join(slices.DeleteFunc(words(name), func(word string) bool { return slices.Contains(dropWords, word) }), "_")
	return name == "count" || name == "n" || slices.Contains(stackWords, name)
}

// findAmount finds the column with the size of each row's stack.
func (a *auditor) findAmount() error {
	if a.gathers() && a.Count != "" && a.Count != None {
		index, fault := a.mustFind("--count", a.Count)
		if a.layout.amount = index; fault != nil {
			return fault
		}
	} else if a.Count == "" && len(a.layout.result) == 1 && (a.items != nil || len(a.Has) > 0) {
		a.layout.amount = slices.IndexFunc(a.log.Columns, a.namesAmount)
		if slices.ContainsFunc(a.rows.has, func(f *filter) bool { return f.index == a.layout.amount }) {
			a.layout.amount = -1
		}
	}
	return nil
}

// cellType returns that of the results in a log's cells.
func (a *auditor) cellType() *ir.Type {
	if a.items != nil {
		return a.items.fields.ItemType()
	}
	return a.target.typ()
}

// known reports whether a cell holds what may be a result, or an item of one.
func (a *auditor) known(text string) bool {
	if a.target.waits {
		_, ok := count(a.outcomes.translate(text))
		return ok
	}
	return a.outcomes.known(text, a.cellType()) || a.items != nil && a.items.isIgnored(text)
}
