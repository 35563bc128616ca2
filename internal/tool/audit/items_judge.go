package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// playItems counts each item of a haul that has just been found.
func (a *auditor) playItems(r roll, p *player, f *forecast, id int) error {
	h, odds := a.items.hauls[r.result], a.model.itemOdds(f)
	if r.unlogged {
		h = &haul{}
	}
	possible, isFirst := true, a.report.Impossible == nil
	for _, item := range h.items {
		if prediction := odds.find(item); prediction != nil {
			prediction.seen += r.count
		} else {
			a.items.of(item).of(1).seen += r.count
			possible = false
		}
	}
	if odds.rolls += r.count; len(h.items) == 0 {
		a.items.empty += r.count
	}
	if !a.model.byItem {
		possible = a.observe(r, p, f, id)
	} else if possible = possible && !slices.ContainsFunc(odds.certain, func(item int) bool { return !slices.Contains(h.items, item) }); !possible {
		a.report.Impossible = a.report.Impossible.and(r, a.outcomes.values[id])
	}
	if isFirst && a.report.Impossible != nil {
		a.report.Impossible.why = a.whyImpossible(h, odds)
	}
	if possible && a.follows(r) {
		a.follow(p, odds, 1, h.items...)
	}
	if !possible || !h.comparable || len(h.items) == 0 || a.model.replays() {
		return nil
	}
	return a.addAmounts(r, f, h)
}

// whyImpossible names the item that a haul cannot have or cannot lack, if there is one.
func (a *auditor) whyImpossible(h *haul, odds *forecast) string {
	if at := slices.IndexFunc(h.items, func(item int) bool { return odds.find(item) == nil }); at >= 0 {
		return fmt.Sprintf("\nThere, %s cannot come.", a.outcomes.values[h.items[at]].Brief())
	}
	if at := slices.IndexFunc(odds.certain, func(item int) bool { return !slices.Contains(h.items, item) }); at >= 0 {
		return fmt.Sprintf("\nIt lacks %s, which must come.", a.outcomes.values[odds.certain[at]].Brief())
	}
	return ""
}

func (it *items) of(item int) *itemCounts {
	if it.byID[item] == nil {
		it.byID[item] = &itemCounts{}
	}
	return it.byID[item]
}

func (a *auditor) addAmounts(r roll, f *forecast, h *haul) error {
	drops, err := a.model.drops(f)
	if err != nil {
		return a.during(r.Row, err)
	}
	a.items.compared = true
	for i, item := range h.items {
		d, amount, rolls := drops[item], h.stacks[i].amount, float64(r.count)
		if amount.Less(d.Min) || !d.Endless && d.Max.Less(amount) {
			a.report.Impossible = a.report.Impossible.and(r, h.stacks[i].value())
			return nil
		}
		if d.Endless || d.Min.Equal(d.Max) {
			continue
		}
		least, spread, mean := d.Min.Float64(), d.Max.Float64()-d.Min.Float64(), d.Mean.Float64()/d.Chance.Float64()
		c := a.items.of(item)
		c.seen, c.expected = c.seen+rolls*amount.Float64(), c.expected+rolls*mean
		c.amounts.N += rolls
		c.amounts.Seen += rolls * (amount.Float64() - least) / spread
		c.amounts.Expected += rolls * (mean - least) / spread
	}
	return nil
}

// add counts what was seen at the odds of each item.
func (it *items) add(odds *forecast) {
	for _, p := range odds.predictions {
		one := forecast{predictions: []prediction{{outcome: 1, p: p.p, seen: p.seen}}}
		if p.p < 1 {
			one.predictions = append(one.predictions, prediction{p: 1 - p.p, seen: odds.rolls - p.seen})
		} else {
			one.impossible = odds.rolls - p.seen
		}
		it.of(p.outcome).add(&one)
	}
}

// totals returns those of each item, by its number.
func (it *items) totals(outcomes int) []total {
	totals := make([]total, outcomes)
	for item, c := range it.byID {
		totals[item] = *c.of(1)
	}
	return totals
}

// testItems tests each item's chance, its amounts, which items come together, and whole
// lists. Those share the level, and the items share their part of it (Bonferroni).
func (a *auditor) testItems(level float64) (worst goodness.Result, fault string) {
	var chances, amounts []int
	for _, item := range slices.Sorted(maps.Keys(a.items.byID)) {
		if len(a.items.byID[item].groups) > 0 {
			chances = append(chances, item)
		}
		if a.items.byID[item].amounts.N > 0 {
			amounts = append(amounts, item)
		}
	}
	together, whole := !a.model.byItem && len(chances) > 1, a.judgesWholes()
	kinds := float64(min(1, len(chances)) + min(1, len(amounts)))
	if together {
		kinds++
	}
	if whole {
		kinds++
	}
	worst = goodness.Result{P: 1}
	tooFew := true
	consider := func(r goodness.Result, tests float64, why string) {
		if tests > 1 {
			r.P, r.Bound, r.Exact = min(1, r.P*tests), true, false
		}
		if tooFew = tooFew && r.TooFew; r.P < worst.P || fault == "" {
			fault = cmp.Or(why, fault)
			worst = r
		}
	}
	for _, item := range chances {
		c, tests := a.items.byID[item], kinds*float64(len(chances))
		r, t := c.test([]int{0, 1}, level/tests), c.of(1)
		why := fmt.Sprintf("Furthest off is %s: it came in %s, where %s were expected.", a.outcomes.values[item].Brief(), show.Counted(t.seen, "roll"), figure(t.expected))
		if r.Split {
			why = fmt.Sprintf("%s does not follow its odds as those change from roll to roll.", a.outcomes.values[item].Brief())
		}
		consider(r, tests, why)
	}
	for _, item := range amounts {
		c, tests := a.items.byID[item], kinds*float64(len(amounts))
		consider(goodness.Result{P: c.amounts.P(), Bound: true, TooFew: c.amounts.P()*tests > level}, tests, fmt.Sprintf("A roll with %s had %s of it on average, where %s were expected.",
			a.outcomes.values[item].Brief(), figure(c.seen/c.amounts.N), figure(c.expected/c.amounts.N)))
	}
	jointly := func(m *model, why string) {
		if worst.P <= level {
			why = ""
		}
		consider(m.counts.test(a.order(m.outcomes, m.counts.totals), level/kinds), kinds, why)
	}
	if together {
		jointly(a.model, "Each item is near enough by itself, but they do not come together as the rules have it.")
	}
	if whole {
		jointly(a.wholes.model, "Each item is near enough by itself, but the lists are not: their order, amounts or other fields are off.")
	}
	worst.TooFew = tooFew
	return worst, fault
}

// itemReading says what of each item was judged.
func (a *auditor) itemReading() string {
	text := "item by item"
	if a.layout.amount >= 0 && a.items.fields.Count != stack.NoField && !a.model.replays() {
		text += ", with amounts from " + sheet.Quote(a.log.Columns[a.layout.amount])
	}
	return text
}

// noteOnItems says what a verdict of fits on a list does not cover.
func (a *auditor) noteOnItems() {
	if a.judgesWholes() {
		return
	}
	var left []string
	if a.model.byItem {
		left = append(left, "which items come together")
	}
	if a.items.fields.Count != stack.NoField && !a.items.compared {
		left = append(left, "the amounts")
	}
	if a.items.fields.HasOthers() {
		left = append(left, "the other fields of a drop")
	}
	if a.wholes != nil {
		left = append(left, "the order within a list, which the log seems to have sorted")
	}
	if left != nil {
		a.note("Each item's chance was judged, but not %s.", show.Listed(left, "or", 3))
	}
}
