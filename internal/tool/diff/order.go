package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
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
			for _, other := range is.Event.Fires {
				stat := statRead(is, other)
				if stat == nil || former[other] == nil || other.Wait != nil || firesBefore(is, other) == firesBefore(was, former[other]) {
					continue
				}
				place, sees := "after", "now sees"
				if firesBefore(is, other) {
					place, sees = "before", "no longer sees"
				}
				e.say("Buff %s, order: it fires %s the one of %s that gives %s, so it %s that %s.", cue(is), place,
					title(&other.Source.Info), writeBonuses(bonuses(other.Changes, other.Source.Ranks)), sees, title(&stat.Info))
				e.show(study.At{rankOf(is.Source, 1)})
			}
		}
	}
}

func firesBefore(t, other *ir.Trigger) bool {
	return slices.Index(t.Event.Fires, t) < slices.Index(t.Event.Fires, other)
}

// statRead returns a stat that one trigger's if or for reads and another's buff changes, or nil.
func statRead(reader, giver *ir.Trigger) *ir.Var {
	for t, clause := range flow.Clauses(reader.Source) {
		if t != reader || len(clause.Body.Stats) == 0 {
			continue
		}
		for _, b := range bonuses(giver.Changes, giver.Source.Ranks) {
			if clause.Body.Stats.Has(b.stat.Index) {
				return b.stat
			}
		}
	}
	return nil
}
