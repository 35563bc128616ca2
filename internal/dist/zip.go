package dist

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Strand is a distribution whose outcomes are read a part at a time.
type Strand struct {
	Dist  *Dist
	Parts [][]int32 // for each step and outcome, which part it has there, numbered from 0
}

// Zip returns the distribution of reading two independent strands side by
// side: merge(read(0, …), merge(read(1, …), … last)). read is asked once for
// each step and pair of parts. merge must not use the Calc.
//
// After some steps, outcomes that differ only in what has been read are as
// one. So the best five of many d10 make 40 cases at most, not 2,002.
func (c *Calc) Zip(a, b Strand, last ir.Value, read func(step, x, y int) ir.Value, merge func(first, rest ir.Value) ir.Value) *Dist {
	as, bs := c.layers(a), c.layers(b)
	after := []*Dist{Certain(last)} // for each pair of rests at the next step
	for step := len(a.Parts) - 1; step >= 0; step-- {
		xs, ys := as[step], bs[step]
		c.Hold(max(Times(len(xs.rests), len(ys.rests)), Times(xs.parts, ys.parts)), 2048)
		c.Expect(Times(xs.edges, ys.edges, 2*lookupCost))
		results := make([]ir.Value, xs.parts*ys.parts)
		for i := range results {
			results[i] = read(step, i/ys.parts, i%ys.parts)
		}
		here := make([]*Dist, 0, len(xs.rests)*len(ys.rests))
		for _, x := range xs.rests {
			for _, y := range ys.rests {
				t := c.newTable(c.product(x.total, y.total))
				both := make(natural, t.weights.width)
				for _, e := range x.edges {
					for _, f := range y.edges {
						first, rest := results[e.part*ys.parts+f.part], after[e.next*len(bs[step+1].rests)+f.next]
						c.Spend(Times(int64(rest.Len()+1), lookupCost+productCost(both.limbs(), rest.weights.limbs())))
						clear(both)
						both.addProduct(e.factor, f.factor)
						for i, v := range rest.values {
							c.find(t, merge(first, v), 0).addProduct(both, rest.weights.at(i))
						}
					}
				}
				here = append(here, c.collectAll(t))
			}
		}
		after = here
	}
	return after[0]
}

// layer is the ways in which a strand can go on from some step.
type layer struct {
	rests        []rest
	byID         map[string]int
	parts, edges int
}

// rest is a distribution of what is still to be read, in lowest terms.
type rest struct {
	edges []edge
	total natural
}

// edge is a part that is read, and the rest after it with its weights multiplied by a factor.
type edge struct {
	part, next int
	factor     natural
}

func (c *Calc) layers(s Strand) []layer {
	layers := make([]layer, len(s.Parts)+1)
	layers[len(s.Parts)].rests = []rest{{total: natural{1}}}
	// restOf returns the rest of outcomes that agree before a step, and the factor taken out of it.
	var restOf func(outcomes []int32, step int) (int, num.Num)
	restOf = func(outcomes []int32, step int) (int, num.Num) {
		c.Spend(Times(len(outcomes), 4*lookupCost+limbCost*s.Dist.weights.limbs()))
		if step == len(s.Parts) {
			sum := make(natural, len(s.Dist.total))
			for _, i := range outcomes {
				sum.add(s.Dist.weights.at(int(i)))
			}
			return 0, ratio(sum, natural{1})
		}
		parts := s.Parts[step]
		slices.SortFunc(outcomes, func(i, j int32) int { return cmp.Compare(parts[i], parts[j]) })
		var edges []edge
		var factors []num.Num
		for len(outcomes) > 0 {
			end := 1
			for end < len(outcomes) && parts[outcomes[end]] == parts[outcomes[0]] {
				end++
			}
			next, factor := restOf(outcomes[:end], step+1)
			edges, factors = append(edges, edge{part: int(parts[outcomes[0]]), next: next}), append(factors, factor)
			outcomes = outcomes[end:]
		}
		return c.intern(&layers[step], &layers[step+1], edges, factors)
	}
	outcomes := make([]int32, s.Dist.Len())
	for i := range outcomes {
		outcomes[i] = int32(i)
	}
	restOf(outcomes, 0)
	return layers
}

// intern returns the index in a layer of a rest, and the factor common to its edges.
func (c *Calc) intern(l, next *layer, edges []edge, factors []num.Num) (int, num.Num) {
	common := factors[0]
	for _, factor := range factors {
		common = c.gcd(common, factor)
	}
	var id []byte
	for i, e := range edges {
		factors[i] = factors[i].Div(common)
		id = ir.OfNum(factors[i]).AppendID(ir.OfInt(int64(e.part)<<32 | int64(e.next)).AppendID(id))
	}
	index, known := l.byID[string(id)]
	if known {
		return index, common
	}
	if l.byID == nil {
		l.byID = map[string]int{}
	}
	total := new(big.Int)
	for i, e := range edges {
		edges[i].factor = factors[i].Rat().Num().Bits()
		total.Add(total, c.product(edges[i].factor, next.rests[e.next].total).view(new(big.Int)))
		l.parts = max(l.parts, e.part+1)
	}
	c.Spend(Times(len(edges), 8*bigCost))
	l.byID[string(id)], l.rests, l.edges = len(l.rests), append(l.rests, rest{edges, total.Bits()}), l.edges+len(edges)
	return len(l.rests) - 1, common
}

// gcd returns the greatest common divisor of two whole numbers, and spends enough to divide one by it.
func (c *Calc) gcd(x, y num.Num) num.Num {
	a, smallA := x.Int64()
	b, smallB := y.Int64()
	if smallA && smallB {
		c.Spend(4 * bigCost)
		return num.Int(num.GCD(a, b))
	}
	c.Spend(3 * gcdCost(limbsFor(x.Bits()), limbsFor(y.Bits())))
	return num.FromInt(c.x.GCD(nil, nil, x.Rat().Num(), y.Rat().Num()))
}
