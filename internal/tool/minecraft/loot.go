package minecraft

import (
	"maps"
	"slices"
)

// loot is an expression that gives stacks: a list of them or, if it is single, just one.
type loot struct {
	expr
	single  bool
	items   itemSet
	guarded *guarded // if it was made by when, so that a further condition can join the first
}

var nothing = loot{expr: atom("[]")}

func (l loot) empty() bool { return l.expr == nothing.expr }

func (l loot) list() expr {
	if l.single {
		return listOf(l.expr)
	}
	return l.expr
}

func allItems(parts []loot) itemSet {
	items := itemSet{}
	for _, part := range parts {
		maps.Copy(items, part.items)
	}
	return items
}

// alike gives parts one type: that of a single stack if they all are, and otherwise that of a list.
func alike(parts []loot) (results []expr, single bool) {
	single = !slices.ContainsFunc(parts, func(l loot) bool { return !l.single })
	for _, part := range parts {
		if single {
			results = append(results, part.expr)
		} else {
			results = append(results, part.list())
		}
	}
	return results, single
}

// concatenated gives the stacks of each part in turn.
func concatenated(parts []loot) loot {
	parts = slices.DeleteFunc(parts, loot.empty)
	switch len(parts) {
	case 0:
		return nothing
	case 1:
		return parts[0]
	}
	lines, single := alike(parts)
	joined := expr{text: "[\n" + join(lines, ",\n", branching) + ",\n]", prec: primary, random: true}
	if !single {
		joined = call("flatten", joined)
	}
	return loot{expr: joined, items: allItems(parts)}
}

// when gives the loot only if a condition holds.
func (l loot) when(condition expr) loot {
	switch {
	case condition == always || l.empty():
		return l
	case condition == never:
		return nothing
	case l.guarded != nil:
		return l.guarded.then.when(and(condition, l.guarded.when))
	}
	return loot{expr: ifElse(condition, l.list(), nothing.expr), items: l.items, guarded: &guarded{condition, l}}
}

// guarded is loot with a condition.
type guarded struct {
	when expr
	then loot
}

// firstLoot gives the first option whose condition holds, or else nothing.
func firstLoot(options []guarded) loot {
	for len(options) > 0 && options[len(options)-1].then.empty() {
		options = options[:len(options)-1]
	}
	switch len(options) {
	case 0:
		return nothing
	case 1:
		return options[0].then.when(options[0].when)
	}
	parts, branches := make([]loot, len(options)), make([]branch, len(options))
	for i, option := range options {
		parts[i], branches[i] = option.then, branch{option.when, option.then.list()}
	}
	return loot{expr: firstOf(branches, nothing.expr), items: allItems(parts)}
}

// repeated rolls the loot so many times.
func (l loot) repeated(times amount) loot {
	switch {
	case times.expr == one.expr || l.empty():
		return l
	case times.high <= 0:
		return nothing
	}
	each := expr{text: times.within(primary) + " of " + l.text, prec: branching, random: true}
	if !l.single {
		each = call("flatten", each)
	}
	return loot{expr: each, items: l.items}
}
