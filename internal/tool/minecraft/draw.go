package minecraft

import (
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/num"
)

// draw is one roll of a pool, as it is being written.
type draw struct {
	*translator
	*block
	outer      function
	candidates []candidate
	rolledLets int // those that enter made of random conditions
}

// candidate is a leaf, with the condition on which it enters the draw.
type candidate struct {
	*entry
	entered expr
	lets    int // how many of the draw's statements come before it
}

func (d *draw) once(entries []*entry, tableName string) loot {
	const longestChain = 100
	if len(entries) == 1 {
		if leaves, ok := exclusive(entries[0]); ok && leaves <= longestChain {
			d.chain(entries, always)
			return d.first()
		}
	}
	for _, e := range entries {
		if e.composite == "" {
			d.add(e, e.when)
		} else {
			d.enter(e, always)
		}
	}
	if len(d.candidates) > 1 && !slices.ContainsFunc(d.candidates, func(c candidate) bool { return c.entered != always || c.row == nil }) {
		return d.fromTable(tableName)
	}
	var drawn loot
	switch len(d.candidates) {
	case 0:
		return nothing
	case 1:
		drawn = d.gives(d.candidates[0].entry).when(d.candidates[0].entered)
	default:
		drawn = d.byWeight()
	}
	return d.closed(drawn)
}

// closed puts the draw's statements before its loot.
func (d *draw) closed(l loot) loot {
	if d.lets == nil || l.empty() {
		return l
	}
	return loot{expr: d.giving(l.expr), single: l.single, items: l.items}
}

// gives is what a leaf gives when there is no other in the draw.
func (d *draw) gives(e *entry) loot {
	l := e.gives(d.outer)
	d.spend(e.at, len(l.text)+len(l.items))
	return l.when(e.weighs(d.translator))
}

func (e *entry) weightOf(t *translator) amount {
	if e.quality.Sign() == 0 {
		return constant(num.Max(num.Zero, e.weight.Floor()))
	}
	return ranging(call(t.helpers["lucky_weight"], literal(e.weight), literal(e.quality)), 0, unbounded)
}

// weighs is the condition that a leaf has any weight.
func (e *entry) weighs(t *translator) expr {
	switch weight := e.weightOf(t); {
	case weight.high == 0:
		return never
	case weight.low > 0:
		return always
	default:
		return compare(weight.expr, ">", zero.expr)
	}
}

// alwaysWeighs reports whether some candidate is sure to be in the draw and have weight, at any luck.
func (d *draw) alwaysWeighs() bool {
	upTo, from := num.Int(-mostLuck-1), num.Int(mostLuck+1) // some have weight up to one luck, and some from another
	for _, c := range d.candidates {
		switch {
		case c.entered != always:
		case c.quality.Sign() == 0:
			return true
		case c.quality.Sign() > 0:
			from = num.Min(from, num.One.Sub(c.weight).Div(c.quality))
		default:
			upTo = num.Max(upTo, num.One.Sub(c.weight).Div(c.quality))
		}
	}
	return !upTo.Less(from) || !num.Int(-mostLuck).Less(from) || !upTo.Less(num.Int(mostLuck))
}

// exclusive reports whether at most one leaf of an entry can enter the draw, and counts them if so.
func exclusive(e *entry) (leaves int, ok bool) {
	if e.composite != "alternatives" {
		return 1, e.composite == ""
	}
	for _, child := range e.children {
		more, ok := exclusive(child)
		if leaves += more; !ok {
			return 0, false
		}
	}
	return leaves, true
}

// chain lists the leaves of nested alternatives, each with its condition should those before it fail.
func (d *draw) chain(entries []*entry, reached expr) {
	for _, e := range entries {
		if e.composite == "" {
			d.candidates = append(d.candidates, candidate{entry: e, entered: and(reached, e.when)})
		} else {
			d.chain(e.children, d.hold("passes", and(reached, e.when)))
		}
	}
}

// first gives the loot of the first candidate whose condition holds.
func (d *draw) first() loot {
	var options []guarded
	for _, c := range d.candidates {
		if c.entered != never {
			options = append(options, guarded{c.entered, d.gives(c.entry)})
		}
		if c.entered == always {
			break
		}
	}
	return d.closed(firstLoot(options))
}

func (d *draw) add(e *entry, entered expr) {
	if entered != never && e.weighs(d.translator) != never {
		d.candidates = append(d.candidates, candidate{e, entered, len(d.lets)})
	}
}

// enter adds the leaves of an entry that is tested on some condition. It returns whether the entry, if tested, passes.
func (d *draw) enter(e *entry, tested expr) (passes expr) {
	d.spend(e.at, len(tested.text))
	passes, entered := e.when, and(tested, e.when)
	if e.when.random || !entered.short() {
		if entered = d.let("passes", entered); e.when.random {
			d.rolledLets++
		}
		passes = entered
	}
	switch e.composite {
	case "":
		d.add(e, entered)
	case "group":
		for _, child := range e.children {
			d.enter(child, entered)
		}
	case "alternatives":
		noneYet := always
		for _, child := range e.children {
			noneYet = d.hold("none_yet", and(noneYet, not(d.enter(child, and(entered, noneYet)))))
		}
		return and(passes, not(noneYet))
	case "sequence":
		allYet := always
		for _, child := range e.children {
			allYet = d.hold("all_yet", and(allYet, d.enter(child, and(entered, allYet))))
		}
		return and(passes, allYet)
	}
	return passes
}

// byWeight picks one of several candidates, or none if none has weight.
func (d *draw) byWeight() loot {
	// The solver follows every combination of a pick's weights, which doubles with each that rolls.
	const mostRandom = 8
	const longestWeight = 30 // so that the arrows stay near the margin
	weights, parts := make([]amount, len(d.candidates)), make([]loot, len(d.candidates))
	sure, random := d.alwaysWeighs(), d.rolledLets
	for i, c := range d.candidates {
		weights[i], parts[i] = c.weightOf(d.translator).when(c.entered, zero), c.gives(d.outer)
		d.spend(c.at, len(weights[i].text)+len(parts[i].text)+len(parts[i].items))
		if weights[i].random {
			random++
		}
	}
	if random > mostRandom {
		return d.oneAtATime(weights, parts)
	}
	all := make([]expr, len(weights))
	for i, c := range d.candidates {
		if !sure || len(weights[i].text) > longestWeight {
			weights[i].expr = d.let(c.label+" weight", weights[i].expr)
		}
		all[i] = weights[i].expr
	}
	if sure {
		return picked(weights, parts)
	}
	return picked(weights, parts).when(compare(call("sum", wrapped(all)), ">", zero.expr))
}

// oneAtATime draws by reservoir sampling, so that only the total weight and the winner so far are held.
func (d *draw) oneAtATime(weights []amount, parts []loot) loot {
	total, winner := zero.expr, zero.expr
	tests, done := d.lets, 0
	d.lets = nil
	for i, weight := range weights {
		// Each step follows its own tests, so that the solver can then forget them.
		d.lets, done = append(d.lets, tests[done:d.candidates[i].lets]...), d.candidates[i].lets
		step := d.let("draw", roll(d.helpers["challenge"], total, winner, atom(strconv.Itoa(i+1)), weight.expr))
		total, winner = atom(step.text+".total"), atom(step.text+".winner")
	}
	winner = d.let("winner", winner)
	for i := range weights {
		weights[i] = one.when(compare(winner, "==", atom(strconv.Itoa(i+1))), zero)
	}
	return picked(weights, parts).when(compare(winner, ">", zero.expr))
}

func picked(weights []amount, parts []loot) loot {
	if !slices.ContainsFunc(parts, func(l loot) bool { return !l.empty() }) {
		return nothing
	}
	results, single := alike(parts)
	arms := make([]string, len(parts))
	for i, result := range results {
		arms[i] = weights[i].within(disjunction) + " => " + result.text
	}
	return loot{expr: expr{text: "pick {\n" + strings.Join(arms, "\n") + "\n}", prec: branching, random: true}, single: single, items: allItems(parts)}
}
