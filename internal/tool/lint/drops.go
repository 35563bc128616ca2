package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// harmToDrops says how a step of luck makes a chest's drop table worse, or
// returns "". Luck may well trade one item for another, so that counts only if
// the items are ranked. Otherwise some item must lose, and none gain.
func (t *trend) harmToDrops(before, now *sample) string {
	items := explore.Tables(before.results, now.results).ByItem()
	t.probe.Spend(2 * figureCost * int64(len(items)))
	if isRanked(t.stacks.ItemType()) {
		if harm := t.harmToRanks(items); harm != "" {
			return harm
		}
	}
	harm := ""
	for _, rows := range items {
		was, is, item := rows[0], rows[1], rows[0].Item.Brief()
		chance, mean := is.Chance.Num().Cmp(was.Chance.Num()), is.Mean.Num().Cmp(was.Mean.Num())
		switch worse := worseWay(t.rule); {
		case chance == -worse || mean == -worse:
			return ""
		case chance == worse && (mean != worse || t.stacks.Count == stack.NoField):
			harm = cmp.Or(harm, goes(show.Percent, "the chance of "+item+" from "+t.rule.Name, was.Chance.Num(), is.Chance.Num()))
		case mean == worse:
			harm = cmp.Or(harm, goes(show.Plain, "the mean amount of "+item+" from "+t.rule.Name, was.Mean.Num(), is.Mean.Num()))
		}
	}
	return harm
}

// harmToRanks judges the mean amount of each rank or better. The worst rank is
// left out, since less of everything may be only less junk.
func (t *trend) harmToRanks(items []study.ItemRows) string {
	slices.SortFunc(items, func(a, b study.ItemRows) int { return ir.Compare(b[0].Item, a[0].Item) })
	var was, is num.Num
	for _, rows := range items {
		was, is = was.Add(rows[0].Mean.Num()), is.Add(rows[1].Mean.Num())
		if _, rank := rows[0].Item.Row(); rank > 0 && is.Cmp(was) == worseWay(t.rule) {
			return goes(show.Plain, "the mean amount of "+rows[0].Item.Brief()+" or better from "+t.rule.Name, was, is)
		}
	}
	return ""
}

func goes(format show.Format, what string, from, to num.Num) string {
	before, after := format.Apart(from, to)
	return fmt.Sprintf("%s goes from %s to %s", what, before, after)
}
