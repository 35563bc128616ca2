package audit

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// spread is the odds of the numbers of hits from least on. Those beyond it have less than tiny.
type spread struct {
	least        int64
	chances      []float64
	fewest, most int64 // that can happen at all
}

func (s *spread) chance(hits int64) float64 {
	switch at := hits - s.least; {
	case hits < s.fewest || hits > s.most:
		return 0
	case at < 0 || at >= int64(len(s.chances)):
		return tiny
	default:
		return s.chances[at]
	}
}

// add takes in a share of another spread, with some more hits.
func (s *spread) add(from *spread, p float64, hits int64) {
	start, fewest, most := from.least+hits, from.fewest+hits, from.most+hits
	if s.chances == nil {
		s.least, s.fewest, s.most = start, fewest, most
	}
	if start < s.least {
		s.least, s.chances = start, slices.Insert(s.chances, 0, make([]float64, s.least-start)...)
	}
	at := int(start - s.least)
	s.chances = append(s.chances, make([]float64, max(0, at+len(from.chances)-len(s.chances)))...)
	s.fewest, s.most = min(s.fewest, fewest), max(s.most, most)
	for i, chance := range from.chances {
		s.chances[at+i] += p * chance
	}
}

func (s *spread) trim() {
	const nothing = tiny / 1e20 // so that no sum of what is cut off shows
	for len(s.chances) > 1 && s.chances[0] < nothing {
		s.least, s.chances = s.least+1, s.chances[1:]
	}
	for len(s.chances) > 1 && s.chances[len(s.chances)-1] < nothing {
		s.chances = s.chances[:len(s.chances)-1]
	}
}

// spreadOf follows a new player through some rolls, with a spread for each state that they may be in.
func (m *model) spreadOf(in *situation, rolls int64, work float64) (*spread, error) {
	type reached struct {
		hypothesis
		spread
	}
	const perBranch = 100 // its lookups, as multiplications
	states := []*reached{{m.start.hypotheses[0], spread{chances: []float64{1}}}}
	for left := rolls; left > 0; left-- {
		var next []*reached
		byKey, spent := make(map[string]*reached, len(states)), 0.0
		for _, from := range states {
			branches, err := m.branches(in, from.hypothesis)
			if err != nil {
				return nil, err
			}
			from.trim()
			for _, b := range branches {
				if byKey[b.key] == nil {
					byKey[b.key] = &reached{hypothesis: b.hypothesis}
					next = append(next, byKey[b.key])
				}
				var hits int64
				if m.outcomes.values[b.outcome].Bool() {
					hits = 1
				}
				byKey[b.key].add(&from.spread, b.p, hits)
			}
			spent += float64(len(branches) * (len(from.chances) + perBranch))
		}
		if states, work = next, work-spent; spent*float64(left-1) > work || len(states) > maxHypotheses || m.ctx.Err() != nil {
			return nil, cmp.Or(m.ctx.Err(), error(diag.Limitf(diag.Span{}, "--seen has too many rolls to follow through the states of this rule").
				Hintf("Give a log of the rolls, or of the waits between hits.")))
		}
	}
	all := &spread{}
	for _, s := range states {
		all.add(&s.spread, 1, 0)
	}
	return all, nil
}
