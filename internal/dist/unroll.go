package dist

import "github.com/luck-engine/luck/internal/ir"

// Loop is passes that go on until one of them ends it.
type Loop struct {
	Start Result // of what the passes add to; it is certain
	// Pass gives the ways to go on from a tag. It is asked once for each.
	Pass func(Tag) Result
	// Next gives the tag that an outcome's own stands for, and whether its pass was the last.
	Next func(Tag) (_ Tag, ends bool)
	// Merge must not use the Calc.
	Merge func(soFar, part ir.Value) ir.Value
}

// way is an outcome of a pass.
type way struct {
	part   ir.Value
	to     Tag
	ends   bool
	chance natural
}

// Unroll follows a loop until the chance that it still goes on fits in the last
// limb, and cuts off the rest. Any slack that a Pass adds counts once for each pass.
func (r *Rounder) Unroll(l Loop) Result {
	outer, passes := r.Slack, 0.0
	r.Slack = 0
	square := product(r.one(), r.one())
	going, ended, known := r.newTable(square), r.newTable(square), map[Tag][]way{}
	copy(r.shorten(r.find(going, l.Start.Value, l.Start.Tag)), r.one())
	cost := 2*lookupCost + 2*productCost(r.Limbs, r.Limbs)
	for left := r.one(); left.limbs() > 1; passes++ {
		next := r.newTable(square)
		r.Spend(distCost)
		for i, soFar := range going.values {
			mass, tag := r.shorten(going.weights.at(i)), going.tags[i]
			if mass.isZero() {
				r.Cut = true
				continue
			}
			if known[tag] == nil {
				known[tag] = r.waysFrom(l, tag)
			}
			r.Spend(Times(int64(len(known[tag])), cost))
			for _, w := range known[tag] {
				into := next
				if w.ends {
					into = ended
				}
				r.find(into, l.Merge(soFar, w.part), w.to).addProduct(mass, w.chance)
			}
		}
		r.release(going)
		going = next
		clear(left)
		for i := range going.values {
			left.add(r.shorten(going.weights.at(i)))
		}
	}
	r.Cut = r.Cut || len(going.values) > 0
	r.release(going)
	last := ended.tags[0]
	d := r.collectAll(ended)
	d.weights = r.shortened(d.weights)
	r.Slack = outer + passes*r.Slack
	return r.settle(d).With(last)
}

func (r *Rounder) waysFrom(l Loop, tag Tag) []way {
	pass := l.Pass(tag)
	ways, chances := make([]way, pass.Len()), r.masses(pass)
	r.Spend(Times(len(ways), 2*outcomeCost))
	for i := range ways {
		part, after := pass.At(i)
		to, ends := l.Next(after)
		ways[i] = way{part, to, ends, chances.at(i)}
	}
	return ways
}
