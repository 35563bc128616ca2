package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// wholes judges each list of drops as one outcome too, for as long as the log has
// them just as the rule gives them. That adds their order, and the other fields of a stack.
type wholes struct {
	*model
	beliefs    map[*player]*belief
	impossible *Impossible
	// misplaced is set if that one could come in another order, or in this one from another state.
	misplaced bool
}

func (a *auditor) newWholes() *wholes {
	if a.items == nil || a.items.fields.Depth == 0 || len(a.items.ignored) > 0 || a.varied != nil {
		return nil
	}
	w := &wholes{model: newModel(a.model.ctx, a.Subject, newOutcomes(a.target.query.Body), a.target.query), beliefs: map[*player]*belief{}}
	w.cells, w.outcomes.words = a.model.cells, a.outcomes.words
	if len(a.model.without) > 0 {
		w.without = map[int]bool{w.outcomes.id(ir.OfList(nil)): true}
	}
	return w
}

// listOf returns a row's drops as the text of a list, or "" if the row has them in another form.
func (a *auditor) listOf(r roll, drops []drop) string {
	cell, fields := r.Cell(a.layout.result[0]), a.items.fields
	switch {
	case a.gathers() || a.layout.wide || len(a.layout.result) > 1 || cell != "" && cell[0] != '[':
		return ""
	case cell == "":
		return "[]"
	case fields.Item != stack.NoField || fields.Depth > 1:
		return cell
	}
	list := []byte{'['} // the log may have a record for each name
	for _, d := range drops {
		list = append(ir.AppendQuoted(list, d.item), ',')
	}
	return strings.TrimSuffix(string(list), ",") + "]"
}

// playWhole counts a roll's list, or gives up on whole lists.
func (a *auditor) playWhole(r roll, p *player) {
	if a.wholes != nil && !a.countWhole(r, p) {
		a.wholes = nil
	}
}

func (a *auditor) countWhole(r roll, p *player) bool {
	w, text := a.wholes, r.list
	if r.other {
		text = r.result
	} else if r.unlogged {
		text = "[]"
	} else if text == "" {
		return false
	}
	f, err := w.forecast(r.situation, w.beliefs[p])
	if err != nil || !slices.Equal(w.cells, a.model.cells) {
		return false
	}
	id, fault := w.outcomes.find(text, r.query.Body.Type)
	if fault != nil {
		return false
	}
	next, possible := w.observe(f, id, r.count)
	if next != nil {
		w.beliefs[p] = next
	}
	if possible {
		return true
	}
	if w.impossible == nil && !r.other && a.isRearranged(r, f, w.outcomes.values[id]) {
		if w.misplaced = w.replays() && w.explore(r.situation) == nil && w.explored[id]; !w.misplaced {
			return false
		}
	}
	w.impossible = w.impossible.and(r, w.outcomes.values[id])
	return true
}

// isRearranged reports whether a list that cannot come may be one that can, sorted or with its stacks merged.
func (a *auditor) isRearranged(r roll, f *forecast, list ir.Value) bool {
	if h := a.items.hauls[r.result]; h != nil && !h.comparable {
		return true
	}
	logged := a.items.contents(list)
	return slices.ContainsFunc(f.predictions, func(p prediction) bool { return a.items.contents(a.wholes.outcomes.values[p.outcome]) == logged })
}

// contents is the same for two lists just if they hold as much of each kind of stack.
func (it *items) contents(list ir.Value) string {
	amounts := map[string]num.Num{}
	var add func(v ir.Value)
	add = func(v ir.Value) {
		if v.Kind() == ir.List {
			for _, part := range v.Items() {
				add(part)
			}
			return
		}
		amount := num.One
		if at := it.fields.Count; at != stack.NoField {
			amount, v = v.Items()[at].Num(), ir.OfList(slices.Delete(slices.Clone(v.Items()), at, at+1))
		}
		if kind := string(appendKey(nil, v, true)); amount.Sign() != 0 {
			amounts[kind] = amounts[kind].Add(amount)
		}
	}
	add(list)
	var key []byte
	for _, kind := range slices.Sorted(maps.Keys(amounts)) {
		key = appendKey(append(key, kind...), ir.OfNum(amounts[kind]), true)
	}
	return string(key)
}

// impossibleWhole returns the first list that cannot come, unless the log's sorting may explain it.
func (a *auditor) impossibleWhole() *Impossible {
	if a.wholes.misplaced && !a.judgesWholes() {
		return nil
	}
	return a.wholes.impossible
}

// judgesWholes reports whether whole lists can be tested. They cannot if the log seems
// to be sorted: it has no contents in two orders, where the rule would give some so.
func (a *auditor) judgesWholes() bool {
	if a.wholes == nil {
		return false
	}
	seen, possible := map[string]int{}, map[string]int{}
	for id, t := range a.wholes.counts.totals {
		if t.seen == 0 && t.expected == 0 {
			continue
		}
		contents := a.items.contents(a.wholes.outcomes.values[id])
		if possible[contents]++; t.seen > 0 {
			seen[contents]++
		}
	}
	oneOrder := !a.wholes.misplaced
	for contents, orders := range seen {
		if orders > 1 {
			return true
		}
		oneOrder = oneOrder && possible[contents] == 1
	}
	return oneOrder
}
