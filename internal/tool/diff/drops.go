package diff

import (
	"cmp"
	"slices"
	"strings"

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
	tables.doubt = strings.TrimSpace("The drop table is the same, but the whole results are too many to compare. " + tables.doubt)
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

// contrastDrops tells what is new, what is gone, and which chances and amounts have changed.
func (r *ruleTrial) contrastDrops(tables both[*dist.Dist]) string {
	var added, removed, chances, amounts []string
	for _, c := range dropChanges(tables) {
		was, is, item := c[older], c[newer], label("", c[newer].Item)
		switch {
		case was.Chance.Num().Sign() == 0:
			added = append(added, dropOverview(is))
			continue
		case is.Chance.Num().Sign() == 0:
			removed = append(removed, item)
			continue
		case !was.Chance.Equal(is.Chance):
			chances = append(chances, "of "+item+" is "+nowAndThen(show.Percent.Apart(was.Chance.Num(), is.Chance.Num())))
		}
		if facts := contrastAmounts(was, is); facts != "" {
			amounts = append(amounts, "the amount of "+item+" "+facts)
		}
	}
	words := r.contrastLengths(tables)
	if added != nil {
		words = append(words, "it now gives "+series(added, "and"))
	}
	if removed != nil {
		words = append(words, "it no longer gives "+series(removed, "or"))
	}
	if chances != nil {
		words = append(words, "the chance of getting "+strings.TrimPrefix(series(chances, "and"), "of "))
	}
	return strings.Join(append(words, few(amounts)...), "; ")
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
	return []string{"the average number of items is " + nowAndThen(show.Plain.Apart(lengths[older], lengths[newer]))}
}

// contrastAmounts words a change in how many drop, unless a changed chance is all that there is to tell.
func contrastAmounts(was, is study.DropRow) string {
	average := nowAndThen(show.Plain.Apart(was.Mean.Num(), is.Mean.Num()))
	switch sameRange := was.Min.Equal(is.Min) && was.Max.Equal(is.Max); {
	case !sameRange && was.Mean.Equal(is.Mean):
		return "is " + nowAndThen(show.Amount(was), show.Amount(is))
	case !sameRange:
		return "is " + nowAndThen(show.Amount(was), show.Amount(is)) + " and averages " + average
	case was.Chance.Equal(is.Chance) || was.Mean.Num().Cmp(is.Mean.Num()) != was.Chance.Num().Cmp(is.Chance.Num()):
		return "averages " + average
	}
	return ""
}

func dropOverview(row study.DropRow) string {
	chance := show.Percent.Figure(row.Chance.Num(), 3)
	if row.Max.Equal(ir.OfInt(1)) && row.Min.Equal(row.Max) {
		return label("", row.Item) + " (" + chance + ")"
	}
	return label("", row.Item) + " (" + show.Amount(row) + ", " + chance + " of the time)"
}

// dropsOverview sums a drop table up.
func dropsOverview(table *dist.Dist) string {
	var words []string
	for _, row := range explore.Tables(table)[0].Rows {
		words = append(words, dropOverview(row))
	}
	return cmp.Or(series(words, "and"), "nothing")
}
