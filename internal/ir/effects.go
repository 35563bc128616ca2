package ir

import "slices"

// Effects is what evaluating a node may touch, through the rules it calls too.
//
// States and bags are both cells of an actor's memory: see Var.Cell and Bag.Cell.
type Effects struct {
	Random bool    // it may draw
	Asks   bool    // it holds a question for the solver
	Stats  Indexes // the stats and ranks it may read; see Program.Stat
	Reads  Indexes // the cells it may read; drawing from a bag reads and sets it
	Sets   Indexes // the cells it may change
	Locals Indexes // the slots it reads that are bound outside it
}

// Fixed reports whether the node has one value for an actor, given its
// locals, and changes nothing.
func (e *Effects) Fixed() bool { return !e.Random && len(e.Sets) == 0 }

// Constant reports whether the node depends on nothing but its locals.
func (e *Effects) Constant() bool {
	return e.Fixed() && len(e.Stats) == 0 && len(e.Reads) == 0
}

// Indexes is a sorted set. It is immutable, so nodes share them.
type Indexes []int32

// Has reports whether i is in the set.
func (s Indexes) Has(i int) bool {
	_, found := slices.BinarySearch(s, int32(i))
	return found
}

// Meets reports whether two sets have a member in common.
func (s Indexes) Meets(t Indexes) bool {
	return slices.ContainsFunc(s, func(i int32) bool { return t.Has(int(i)) })
}

// Union returns the members of any of the sets.
func Union(sets ...Indexes) Indexes {
	var largest Indexes
	for _, set := range sets {
		if len(set) > len(largest) {
			largest = set
		}
	}
	var more Indexes
	for _, set := range sets {
		if len(set) == 0 || &set[0] == &largest[0] {
			continue
		}
		for _, i := range set {
			if !largest.Has(int(i)) {
				more = append(more, i)
			}
		}
	}
	if more == nil {
		return largest
	}
	more = append(more, largest...)
	slices.Sort(more)
	return slices.Compact(more)
}

// Without returns the set less i.
func (s Indexes) Without(i int) Indexes {
	at, found := slices.BinarySearch(s, int32(i))
	if !found {
		return s
	}
	return slices.Concat(s[:at], s[at+1:])
}
