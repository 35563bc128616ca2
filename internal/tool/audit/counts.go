package audit

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

const (
	// maxGroupCells bounds the groups. Past it, rolls at new odds all join one more.
	maxGroupCells = 100_000
	// oddsSteps is how many steps make a factor of e in the odds. Rolls whose
	// odds are all on the same steps are one group.
	oddsSteps = 8
)

// counts is what was seen and expected: in all, and in groups of rolls at like odds.
type counts struct {
	totals []total // by outcome
	groups []*group
	byOdds map[string]*group
	cells  int
}

type total struct {
	seen               int64
	expected, variance float64
}

type group struct {
	goodness.Group
	byOutcome map[int]int
}

func (c *counts) of(outcome int) *total {
	c.totals = append(c.totals, make([]total, max(0, outcome+1-len(c.totals)))...)
	return &c.totals[outcome]
}

func (c *counts) add(f *forecast) {
	var possible int64
	for _, p := range f.predictions {
		possible += p.seen
	}
	rolls := float64(possible + f.impossible)
	for _, p := range f.predictions {
		t := c.of(p.outcome)
		t.seen, t.expected, t.variance = t.seen+p.seen, t.expected+rolls*p.p, t.variance+rolls*p.p*(1-p.p)
	}
	if possible == 0 || len(f.predictions) < 2 {
		return
	}
	g := c.group(f)
	for _, p := range f.predictions {
		at, ok := g.byOutcome[p.outcome]
		if !ok {
			at = len(g.Cells)
			g.byOutcome[p.outcome], g.Cells, c.cells = at, append(g.Cells, goodness.Cell{Outcome: p.outcome}), c.cells+1
		}
		g.Cells[at].Seen += float64(p.seen)
		g.Cells[at].Expected += float64(possible) * p.p
	}
}

func (c *counts) group(f *forecast) *group {
	var key []byte
	for _, p := range f.predictions {
		step := math.Round(oddsSteps * math.Log(p.p/max(1-p.p, tiny)))
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(p.outcome)), int64(step))
	}
	if c.byOdds[string(key)] == nil && c.cells > maxGroupCells {
		key = nil
	}
	g := c.byOdds[string(key)]
	if g == nil {
		if c.byOdds == nil {
			c.byOdds = map[string]*group{}
		}
		g = &group{byOutcome: map[int]int{}}
		c.byOdds[string(key)], c.groups = g, append(c.groups, g)
	}
	return g
}

// test judges the groups, given the outcomes in an order in which neighbours may be merged.
func (c *counts) test(order []int, level float64) goodness.Result {
	place := make([]int, len(c.totals))
	for i, outcome := range order {
		place[outcome] = i
	}
	groups := make([]goodness.Group, len(c.groups))
	for i, g := range c.groups {
		groups[i].Cells = slices.Clone(g.Cells)
		for k, cell := range g.Cells {
			groups[i].Cells[k].Outcome = place[cell.Outcome]
		}
	}
	result := goodness.Test(groups, len(order), level)
	if result.Tier != nil {
		for i, at := range result.Tier.Outcomes {
			result.Tier.Outcomes[i] = order[at]
		}
	}
	return result
}
