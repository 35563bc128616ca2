package chain

import (
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

func (t *Total) findExtremes(spend Meter) (err error) {
	if t.toGo, err = t.process.leastToGo(t.rewards, spend); err != nil {
		return err
	}
	if t.toGo != nil {
		t.Least = new(t.start.Add(t.toGo[0]))
	}
	negated := make([]num.Num, len(t.rewards))
	for i, reward := range t.rewards {
		negated[i] = reward.Neg()
	}
	losses, err := t.process.leastToGo(negated, spend)
	if losses != nil {
		t.Most = new(t.start.Sub(losses[0]))
	}
	return err
}

// excess returns how much an edge adds to the least total that can still come.
// This is Johnson's reweighting: no excess is negative, whatever the rewards.
func (t *Total) excess(from int, e Edge) num.Num {
	return t.rewards[e.Label].Add(t.toGo[e.To]).Sub(t.toGo[from])
}

// leastToGo returns the least that each state can earn on its way to the end,
// or nil if a cycle earns less than nothing. It is the Bellman–Ford algorithm,
// a component at a time.
func (a *Absorbing) leastToGo(rewards []num.Num, spend Meter) ([]num.Num, error) {
	const relaxCost = 40
	least, sources := make([]num.Num, len(a.chain)), make([][]term[num.Num], len(a.chain))
	next, queued := slices.Repeat([]int{-1}, len(a.chain)), make([]bool, len(a.chain)) // next is the best successor so far
	var queue []int
	relax := func(from, to int, reward num.Num) {
		if earned := reward.Add(least[to]); next[from] < 0 || earned.Less(least[from]) {
			least[from], next[from] = earned, to
			if !queued[from] {
				queued[from], queue = true, append(queue, from)
			}
		}
	}
	if err := spend(relaxCost * a.chain.size()); err != nil {
		return nil, err
	}
	for i, states := range a.members {
		for _, s := range states {
			for _, e := range a.chain[s].Edges {
				if a.component[e.To] == i {
					sources[e.To] = append(sources[e.To], term[num.Num]{s, rewards[e.Label]})
				} else if !a.doomed[e.To] {
					relax(s, e.To, rewards[e.Label])
				}
			}
		}
		for visits := 1; len(queue) > 0; visits++ {
			s := queue[0]
			queued[s], queue = false, queue[1:]
			if err := spend(relaxCost * int64(2+len(sources[s]))); err != nil {
				return nil, err
			}
			for _, source := range sources[s] {
				relax(source.at, s, source.by)
			}
			if visits%len(states) == 0 && a.goesRound(states, next) {
				return nil, nil
			}
		}
	}
	return least, nil
}

// goesRound reports whether following next within a component can come back to a state.
func (a *Absorbing) goesRound(states, next []int) bool {
	reachedFrom := map[int]int{}
	for _, origin := range states {
		for s := origin; s >= 0 && a.component[s] == a.component[origin]; s = next[s] {
			if earlier, met := reachedFrom[s]; met {
				if earlier == origin {
					return true
				}
				break
			}
			reachedFrom[s] = origin
		}
	}
	return false
}
