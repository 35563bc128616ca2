package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// compareOrder reports the triggers that have changed places with one whose
// buff they read. An event fires its triggers in file order, across sources,
// and each sees the buffs that those before it started.
func (c *comparer) compareOrder(entries []*entry) {
	former := map[*ir.Trigger]*ir.Trigger{}
	for _, e := range entries {
		for _, pair := range e.triggers {
			former[pair[newer]] = pair[older]
		}
	}
	for _, e := range entries {
		for _, pair := range e.triggers {
			was, is := pair[older], pair[newer]
			read := c.statsRead(is)
			for _, other := range is.Event.Fires {
				stat := statChanged(read, other)
				if stat == nil || former[other] == nil || other.Wait != nil || firesBefore(is, other) == firesBefore(was, former[other]) {
					continue
				}
				buff := c.phrase("the one of {0} that gives {1}", c.title(&other.Source.Info), c.writeBonuses(bonuses(other.Changes, other.Source.Ranks)))
				order := c.phrase("order: it fires after {0}, so it now sees that {1}.", buff, c.title(&stat.Info))
				if firesBefore(is, other) {
					order = c.phrase("order: it fires before {0}, so it no longer sees that {1}.", buff, c.title(&stat.Info))
				}
				e.say(c.buff(is) + ", " + order)
				e.show(atRank(is.Source, 1))
			}
		}
	}
}

func firesBefore(t, other *ir.Trigger) bool {
	return slices.Index(t.Event.Fires, t) < slices.Index(t.Event.Fires, other)
}

// statsRead returns all that a trigger's if and for read, also through the live amounts of stats.
func (c *comparer) statsRead(reader *ir.Trigger) (read ir.Indexes) {
	for t, clause := range flow.Clauses(reader.Source) {
		if t == reader {
			read = ir.Union(read, clause.Body.Stats)
		}
	}
	return flow.Upstream(read, c.packs[newer].Sources...)
}

// statChanged returns one of some stats that a trigger's buff changes, or nil.
func statChanged(stats ir.Indexes, t *ir.Trigger) *ir.Var {
	if i := slices.IndexFunc(t.Changes, func(c ir.Change) bool { return stats.Has(c.Stat.Index) }); i >= 0 {
		return t.Changes[i].Stat
	}
	return nil
}
