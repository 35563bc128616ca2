package actor

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Rules read rank(S) as a stat that comes after the pack's own. Most packs read
// none, so their actors spare that memory until an expression asks.

func (p *Pack) readsRanks() bool {
	reads := slices.ContainsFunc(p.prog.Rules, func(rule *ir.Rule) bool { return p.hasRank(&rule.Query) })
	for clause := range p.clauses {
		reads = reads || p.hasRank(clause)
	}
	for change := range p.amounts {
		reads = reads || p.hasRank(change.Live)
	}
	return reads
}

func (p *Pack) hasRank(q *ir.Query) bool {
	stats := q.Body.Stats
	return len(stats) > 0 && int(stats[len(stats)-1]) >= len(p.prog.Stats)
}

func (a *Actor) tracksRanks() bool {
	return len(a.stats) == len(a.pack.prog.Stats)+len(a.pack.prog.Sources)
}

func (a *Actor) trackRanks() {
	if !a.tracksRanks() {
		a.env.Stats = a.statsAndRanks()
		a.stats = append(a.stats, make([]stat, len(a.pack.prog.Sources))...)
	}
}

// statsAndRanks is for an actor that does not track ranks.
func (a *Actor) statsAndRanks() []ir.Value {
	values := append(make([]ir.Value, 0, len(a.stats)+len(a.pack.prog.Sources)), a.env.Stats...)
	for _, s := range a.pack.prog.Sources {
		values = append(values, a.highestRank(s))
	}
	return values
}

func (a *Actor) highestRank(s *ir.Source) ir.Value {
	highest := 0
	for h := range a.copiesOf(s) {
		highest = max(highest, h.rank())
	}
	return ir.OfInt(int64(highest))
}

func (a *Actor) updateRank(s *ir.Source) {
	if a.tracksRanks() {
		a.setTotal(&a.stats[s.Rank.Index], &a.env.Stats[s.Rank.Index], a.highestRank(s))
	}
}
