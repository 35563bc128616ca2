package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// compareChests compares two rules' drop tables, and then, unless those show a
// change in what drops, their whole results if there are few enough.
func (r *ruleTrial) compareChests() verdict {
	tables := *r
	tables.byItem, tables.same, tables.sentences = true, map[string]bool{}, slices.Clone(r.sentences)
	defer tables.openProbes()()
	best := tables.scan()
	if best == nil && !tables.stopped {
		best = tables.search()
	}
	if best == nil || best.shows == inState {
		told := len(r.sentences)
		r.compareWhole()
		if len(r.sentences) > told || !r.stopped || tables.stopped && best == nil {
			return r.verdict
		}
	}
	if best != nil {
		tables.tellWitness(best)
		return tables.verdict
	}
	tables.doubt = strings.TrimSpace(r.phrase("The drop table is the same, but the whole results are too many to compare.") + " " + tables.doubt)
	return tables.verdict
}

// dropChange is an item's rows in the two packs.
type dropChange = study.ItemRows

// dropChanges returns the items whose rows differ, with the chances that moved most first.
func dropChanges(tables both[*dist.Dist]) []dropChange {
	changes := slices.DeleteFunc(explore.Tables(tables[:]...).ByItem(), func(c dropChange) bool { return !c.Varies() })
	slices.SortStableFunc(changes, func(a, b dropChange) int { return moved(b).Cmp(moved(a)) })
	return changes
}

func moved(c dropChange) num.Num { return c[newer].Chance.Num().Sub(c[older].Chance.Num()).Abs() }

// dropDistance is distance for drop tables.
func dropDistance(tables both[*dist.Dist]) (gap float64, differ bool) {
	changes := dropChanges(tables)
	for _, c := range changes {
		gap += moved(c).Float64()
	}
	return gap, len(changes) > 0
}

// item names what drops, without the quotes of a text.
func (p phrasing) item(v ir.Value) string {
	if v.Kind() == ir.Text && v.Text() != "" {
		return diag.Printable(p.Value("", v).String())
	}
	return p.label("", v)
}

// gathering holds the items of which the same is to be said, in the order of the first of each.
type gathering struct {
	facts []string
	items map[string][]string
}

func (a *gathering) add(item, fact string) {
	if a.items == nil {
		a.items = map[string][]string{}
	}
	if a.items[fact] == nil {
		a.facts = append(a.facts, fact)
	}
	a.items[fact] = append(a.items[fact], item)
}

// each words every fact with its items. Past the first few, it only counts the items.
func (a *gathering) each(p phrasing, word func(items []string, fact string) string) (words []string) {
	rest := 0
	for i, fact := range a.facts {
		if i < mostListed-1 || len(a.facts) == mostListed {
			words = append(words, word(a.items[fact], fact))
		} else {
			rest += len(a.items[fact])
		}
	}
	if rest > 0 {
		words = append(words, p.others(rest))
	}
	return words
}

// contrastDrops tells what is new, what is gone, and which chances and amounts have changed.
func (r *ruleTrial) contrastDrops(tables both[*dist.Dist]) string {
	var added, removed []string
	var likelier, rarer, amounts gathering
	for _, c := range dropChanges(tables) {
		was, is, item := c[older], c[newer], r.item(c[newer].Item)
		before, now := show.Percent.Apart(was.Chance.Num(), is.Chance.Num())
		switch {
		case was.Chance.Num().Sign() == 0:
			added = append(added, r.dropOverview(is))
			continue
		case is.Chance.Num().Sign() == 0:
			removed = append(removed, item)
			continue
		case was.Chance.Num().Less(is.Chance.Num()):
			likelier.add(item, arrow(r.signs(before), r.signs(now)))
		case !was.Chance.Equal(is.Chance):
			rarer.add(item, arrow(r.signs(before), r.signs(now)))
		}
		if facts := r.contrastAmounts(was, is); facts != "" {
			amounts.add(item, facts)
		}
	}
	words := r.contrastLengths(tables)
	if added != nil {
		words = append(words, r.phrase("it now gives {0}", r.all(r.atMost(mostNamed, added))))
	}
	if removed != nil {
		words = append(words, r.phrase("it no longer gives {0}", r.or(removed)))
	}
	withFact := func(items []string, fact string) string { return r.and(items) + " (" + fact + ")" }
	if likelier.facts != nil {
		words = append(words, r.phrase("it more often gives {0}", strings.Join(likelier.each(r.phrasing, withFact), ", ")))
	}
	if rarer.facts != nil {
		words = append(words, r.phrase("it less often gives {0}", strings.Join(rarer.each(r.phrasing, withFact), ", ")))
	}
	return strings.Join(append(words, amounts.each(r.phrasing, func(items []string, fact string) string {
		return r.phrase("the amount of {0} {1}", r.and(items), fact)
	})...), "; ")
}

// contrastLengths words a change in the number of items, where each counts once.
func (r *ruleTrial) contrastLengths(tables both[*dist.Dist]) []string {
	var lengths both[num.Num]
	for side, table := range explore.Tables(tables[:]...) {
		if r.packs[side].Stacks(r.rules[side]).Count != stack.NoField {
			return nil
		}
		for _, row := range table.Rows {
			lengths[side] = lengths[side].Add(row.Mean.Num())
		}
	}
	if lengths[older].Equal(lengths[newer]) {
		return nil
	}
	return []string{r.averageNumber("", lengths)}
}

// contrastAmounts words a change in how many drop, unless a changed chance is all that there is to tell.
func (p phrasing) contrastAmounts(was, is study.DropRow) string {
	average := p.phrase("averages {0}", p.figures(show.Plain, was.Mean.Num(), is.Mean.Num()))
	extent := p.phrase("is {0}", p.nowAndThen(p.signs(show.Amount(was)), p.signs(show.Amount(is))))
	switch sameRange := was.Min.Equal(is.Min) && was.Max.Equal(is.Max); {
	case !sameRange && was.Mean.Equal(is.Mean):
		return extent
	case !sameRange:
		return p.and([]string{extent, average})
	case was.Chance.Equal(is.Chance) || was.Mean.Num().Cmp(is.Mean.Num()) != was.Chance.Num().Cmp(is.Chance.Num()):
		return average
	}
	return ""
}

func (p phrasing) dropOverview(row study.DropRow) string {
	name := p.item(row.Item)
	if !row.Max.Equal(ir.OfInt(1)) || !row.Min.Equal(row.Max) {
		name += " ×" + p.signs(show.Amount(row))
	}
	return name + " (" + p.rounded(show.Percent, row.Chance.Num()) + ")"
}

// dropsOverview sums a drop table up.
func (p phrasing) dropsOverview(table *dist.Dist) string {
	var words []string
	for _, row := range explore.Tables(table)[0].Rows {
		words = append(words, p.dropOverview(row))
	}
	return cmp.Or(p.and(words), p.phrase("nothing"))
}
