package audit

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// items is the part of an audit that judges a list of drops item by item. The
// outcome of such a roll is its haul: the list of its different items, sorted.
type items struct {
	fields   *stack.Fields
	ignored  map[string]bool // the items of --without, folded; true once the pack or the log has one
	hauls    map[string]*haul
	byID     map[int]*itemCounts
	empty    int64 // rolls that gave nothing
	compared bool  // some amounts were, with the pack's
}

// haul is what one roll gave.
type haul struct {
	id         int
	items      []int
	stacks     []stacked // of those
	comparable bool      // their amounts can be, with the pack's
}

// itemCounts is how often an item came, as outcome 1, and how much of it.
type itemCounts struct {
	counts
	amounts        goodness.Bounded
	seen, expected float64 // those, in the item's own numbers
}

// findItems decides whether the target is judged item by item: a list of stacks
// is, and so is one stack if the log has a row or a column for each.
func (a *auditor) findItems() {
	body := a.target.query.Body
	fields := stack.InList(body)
	if rule, ok := a.target.decl.(*ir.Rule); ok && a.target.bare {
		fields = stack.InListOf(rule)
	}
	if fields == nil && body.Type.Kind == ir.Record && a.Column == "" && (a.gathers() || a.Count == None) {
		one, err := stack.Of(body, stack.Names{})
		if err == nil && (a.gathers() || slices.ContainsFunc(a.log.Columns, func(name string) bool { return a.outcomes.known(name, one.ItemType()) })) {
			fields = one
		}
	}
	leavesOutAList := slices.ContainsFunc(a.Without, func(name string) bool {
		_, parts, _ := partsOf(name)
		return len(parts) > 0
	})
	if fields == nil || leavesOutAList {
		return
	}
	a.items = &items{fields: fields, ignored: map[string]bool{}, hauls: map[string]*haul{}, byID: map[int]*itemCounts{}}
	a.model.items = a.items
	for _, name := range a.Without {
		v, err := a.outcomes.parse(name, fields.ItemType())
		if err == nil {
			name = v.Plain()
		}
		if err == nil || !meansNothing(name) {
			a.items.ignored[fold(name)] = err == nil
		}
	}
}

func meansNothing(text string) bool {
	return slices.Contains([]string{"", "[]", "-", "nothing", "none"}, fold(text))
}

func (it *items) isIgnored(name string) bool {
	if len(it.ignored) == 0 {
		return false
	}
	_, ignored := it.ignored[fold(name)]
	return ignored
}

func (it *items) fieldName(index int) string {
	if index == stack.NoField {
		return ""
	}
	return it.fields.Stack.Shape.Names[index]
}

func (it *items) itemName() string   { return it.fieldName(it.fields.Item) }
func (it *items) amountName() string { return it.fieldName(it.fields.Count) }

// haulOf returns the haul of a result that the pack gives.
func (it *items) haulOf(result ir.Value, withAmounts bool) (ir.Value, error) {
	var stacks []stacked
	err := it.fields.Each(result, func(item ir.Value, amount num.Num) {
		if !it.isIgnored(item.Plain()) {
			stacks = append(stacks, stacked{item, amount})
		}
	})
	return haulValue(merged(stacks), withAmounts), err
}

type stacked struct {
	item   ir.Value
	amount num.Num
}

var stackShape = ir.NewShape([]string{"item", "amount"})

func (s stacked) value() ir.Value {
	return ir.OfRecord(stackShape, []ir.Value{ir.OfNum(s.amount), s.item})
}

// merged sorts stacks, and adds up those of one item.
func merged(stacks []stacked) (sums []stacked) {
	slices.SortFunc(stacks, func(a, b stacked) int { return ir.Compare(a.item, b.item) })
	for _, s := range stacks {
		if last := len(sums) - 1; last >= 0 && sums[last].item.Equal(s.item) {
			sums[last].amount = sums[last].amount.Add(s.amount)
		} else {
			sums = append(sums, s)
		}
	}
	return sums
}

func haulValue(stacks []stacked, withAmounts bool) ir.Value {
	values := make([]ir.Value, len(stacks))
	for i, s := range stacks {
		if values[i] = s.item; withAmounts {
			values[i] = s.value()
		}
	}
	return ir.OfList(values)
}

// leaveOutEmpty sees whether the log leaves out the rolls that gave nothing.
func (a *auditor) leaveOutEmpty() {
	if a.Trials > 0 || slices.ContainsFunc(a.Without, func(name string) bool { return meansNothing(name) && !a.items.isIgnored(name) }) {
		id, _ := a.outcomes.index(ir.OfList(nil))
		a.without[id] = true
	}
}

func (a *auditor) checkEmptyLeftOut() error {
	if a.model.byItem && len(a.without) > 0 {
		return diag.Limitf(diag.Span{}, "%s gives too many different lists to tell how often it gives nothing", a.name()).Hintf("Add --trials with the number of all rolls.")
	}
	return nil
}

// checkIgnored refuses an item of --without that neither the pack nor the log has.
func (a *auditor) checkIgnored() error {
	for i := 0; a.items != nil && i < len(a.Without); i++ {
		if met, ignored := a.items.ignored[fold(a.Without[i])]; ignored && !met {
			if _, err := a.outcomes.find(a.Without[i], a.cellType()); err != nil {
				err.Message = "--without: " + err.Message
				return err
			}
		}
	}
	return nil
}

// findHaul returns the number of the haul that some packed drops make.
func (a *auditor) findHaul(packed string) (int, *diag.Error) {
	if h := a.items.hauls[packed]; h != nil {
		return h.id, nil
	}
	h := &haul{comparable: true}
	for _, d := range unpackDrops(packed) {
		if a.items.isIgnored(d.item) || meansNothing(d.item) && !a.known(d.item) {
			continue
		}
		id, err := a.outcomes.find(d.item, a.cellType())
		if err != nil {
			return 0, err
		}
		amount := num.One
		if n, whole := count(d.amount); whole {
			amount = num.Int(n)
		} else if d.amount != "" && d.amount != anyAmount {
			if amount, err = a.outcomes.number(d.amount); err != nil {
				return 0, err
			}
		}
		if amount.Sign() == 0 || a.items.isIgnored(a.outcomes.values[id].Plain()) {
			continue
		}
		// Only numbers are compared with numbers, and repeats with repeats.
		h.comparable = h.comparable && d.amount != anyAmount && (d.amount == "") == (a.items.fields.Count == stack.NoField)
		h.stacks = append(h.stacks, stacked{a.outcomes.values[id], amount})
	}
	h.stacks = merged(h.stacks)
	h.id, _ = a.outcomes.index(haulValue(h.stacks, false))
	for _, s := range h.stacks {
		id, _ := a.outcomes.index(s.item)
		h.items = append(h.items, id)
	}
	if len(a.items.hauls) == maxRemembered {
		clear(a.items.hauls)
	}
	a.items.hauls[packed] = h
	return h.id, nil
}
