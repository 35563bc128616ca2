package explore

import (
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/ir"
)

// schedule tracks which groups of rules a rule yet to be tried may call.
type schedule struct {
	sync.Mutex
	callees [][]int // of each group, by their places in Groups
	holds   []int   // one until the group is finished, and one for each caller that is still held
}

func newSchedule(groups [][]*ir.Rule) *schedule {
	s := &schedule{callees: make([][]int, len(groups)), holds: slices.Repeat([]int{1}, len(groups))}
	places := map[*ir.Rule]int{}
	for i, group := range groups {
		for _, rule := range group {
			places[rule] = i
		}
		for _, rule := range group {
			for _, called := range rule.Calls {
				if place := places[called]; place != i {
					s.callees[i] = append(s.callees[i], place)
					s.holds[place]++
				}
			}
		}
	}
	return s
}

// finish calls release on each group that nothing needs any longer.
func (s *schedule) finish(group int, release func(group int)) {
	s.Lock()
	defer s.Unlock()
	for open := []int{group}; len(open) > 0; {
		group, open = open[len(open)-1], open[:len(open)-1]
		s.holds[group]--
		if s.holds[group] == 0 {
			release(group)
			open = append(open, s.callees[group]...)
		}
	}
}

// callersSoon reorders groups, each still after those that it calls, so that
// its callers follow as soon as they can and few are needed at once.
func callersSoon(groups [][]*ir.Rule) (ordered [][]*ir.Rule) {
	callers, waits := make([][]int, len(groups)), make([]int, len(groups))
	var ready []int
	for i, callees := range slices.Backward(newSchedule(groups).callees) {
		for _, callee := range callees {
			callers[callee] = append(callers[callee], i)
		}
		waits[i] = len(callees)
		if waits[i] == 0 {
			ready = append(ready, i)
		}
	}
	for len(ready) > 0 {
		next := ready[len(ready)-1]
		ready, ordered = ready[:len(ready)-1], append(ordered, groups[next])
		for _, caller := range callers[next] {
			waits[caller]--
			if waits[caller] == 0 {
				ready = append(ready, caller)
			}
		}
	}
	return ordered
}
