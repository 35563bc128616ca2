package flow

import "github.com/luck-engine/luck/internal/ir"

// StatsMoved returns the stats that a source or its triggers change, and its rank.
func StatsMoved(source *ir.Source) ir.Indexes {
	stats := ir.Indexes{int32(source.Rank.Index)}
	for c := range Changes(source) {
		stats = ir.Union(stats, ir.Indexes{int32(c.Stat.Index)})
	}
	return stats
}

// Downstream returns some stats, and all that follow them through the live amounts of some sources.
func Downstream(stats ir.Indexes, sources ...*ir.Source) ir.Indexes {
	return liveClosure(stats, sources, func(read, changed ir.Indexes) (from, to ir.Indexes) { return read, changed })
}

// Upstream returns some stats, and all that they follow through the live amounts of some sources.
func Upstream(stats ir.Indexes, sources ...*ir.Source) ir.Indexes {
	return liveClosure(stats, sources, func(read, changed ir.Indexes) (from, to ir.Indexes) { return changed, read })
}

// liveClosure is a transitive closure, with an edge for each live amount.
func liveClosure(stats ir.Indexes, sources []*ir.Source, edge func(read, changed ir.Indexes) (from, to ir.Indexes)) ir.Indexes {
	for known := 0; known < len(stats); {
		known = len(stats)
		for c := range Changes(sources...) {
			if c.Live == nil {
				continue
			}
			if from, to := edge(c.Live.Body.Stats, ir.Indexes{int32(c.Stat.Index)}); from.Meets(stats) {
				stats = ir.Union(stats, to)
			}
		}
	}
	return stats
}
