package dist

import (
	"math/big"
	"slices"
	"sort"

	"github.com/luck-engine/luck/internal/ir"
)

// Run is some independent rolls of one distribution.
type Run struct {
	Dist  *Dist
	Count int
	// Hand makes them draws without replacement, with the weights as copies. Only a Deal allows that.
	Hand bool
}

// Pool is independent rolls, of which the best are wanted.
type Pool struct {
	Runs    []Run
	Highest bool // or else the lowest are the best
}

// Len returns the number of rolls.
func (p Pool) Len() (n int) {
	for _, run := range p.Runs {
		n += run.Count
	}
	return n
}

// descent finds order statistics by walking down a pool's faces from the best.
// At each it can tell the ways for j rolls to be that good or better, for every j below k.
type descent struct {
	*Calc
	Pool
	k      int
	faces  []ir.Value // those that can be kept, best first
	passed [][]int    // for each run, the indexes in faces of its own that are passed
	worse  []natural  // and the weight of the rest
	total  natural
}

func (c *Calc) descend(p Pool, k int) *descent {
	w := &descent{Calc: c, Pool: p, k: k, passed: make([][]int, len(p.Runs)), total: natural{1}}
	for _, run := range p.Runs {
		c.Spend(Times(run.Dist.Len(), 4*outcomeCost))
		w.faces = append(w.faces, run.Dist.values...)
		w.worse = append(w.worse, slices.Clone(run.Dist.total))
		w.total = c.product(w.total, c.power(run.Dist.total, run.Count))
	}
	slices.SortFunc(w.faces, compare)
	w.faces = slices.CompactFunc(w.faces, ir.Value.Equal)
	if p.Highest {
		slices.Reverse(w.faces)
	}
	// A face is never kept if k rolls are sure to be better.
	w.faces = w.faces[:sort.Search(len(w.faces), func(f int) bool {
		better := 0
		for _, run := range p.Runs {
			if order := compare(run.Dist.values[run.Dist.fromWorst(0, p.Highest)], w.faces[f]); order != 0 && order > 0 == p.Highest {
				better += run.Count
			}
		}
		return better >= k
	})]
	c.Hold(int64(len(w.faces)), int64(w.total.bits()))
	return w
}

// pass moves on to the next face, given its index.
func (w *descent) pass(face int) {
	for r, run := range w.Runs {
		passed := len(w.passed[r])
		if i := run.Dist.fromWorst(passed, !w.Highest); passed < run.Dist.Len() && run.Dist.values[i].Equal(w.faces[face]) {
			w.passed[r] = append(w.passed[r], face)
			w.worse[r].sub(run.Dist.weights.at(i))
		}
	}
}

// fewer returns, for each j below k, the ways for just j rolls to be among the
// faces passed, as a polynomial in the sum of those faces' positions.
func (w *descent) fewer(position func(face int) int) []vector {
	ways, size := []vector(nil), 0
	sure := 0 // rolls that cannot be worse
	for r, run := range w.Runs {
		if w.worse[r].isZero() {
			sure += run.Count
		}
	}
	if sure >= w.k {
		return nil
	}
	for r, run := range w.Runs {
		own := w.fewerIn(r, position)
		size += run.Count * run.Dist.total.bits()
		size = min(size, w.total.bits())
		if r == 0 {
			ways = own
			continue
		}
		both := make([]vector, min(w.k, len(ways)+len(own)-1))
		for j := range both {
			first, last := max(0, j-len(own)+1), min(j, len(ways)-1)
			length := 0
			for i := first; i <= last; i++ {
				length = max(length, ways[i].len()+own[j-i].len()-1)
			}
			both[j] = w.newVector(length, size)
			for i := first; i <= last; i++ {
				w.convolve(both[j], ways[i], own[j-i])
			}
		}
		ways = both
	}
	return ways
}

// fewerIn is fewer for one run.
func (w *descent) fewerIn(r int, position func(face int) int) []vector {
	d, count := w.Runs[r].Dist, w.Runs[r].Count
	most, length := 0, 1
	w.Spend(8 * int64(len(w.passed[r])))
	for _, face := range w.passed[r] {
		most, length = min(count, w.k-1), max(length, position(face)+1)
	}
	good, goodTotal := w.newVector(length, d.total.bits()), slices.Clone(d.total)
	goodTotal.sub(w.worse[r])
	for i, face := range w.passed[r] {
		good.at(position(face)).add(d.weights.at(d.fromWorst(i, !w.Highest)))
	}
	ways := make([]vector, most+1)
	sums, sumsTotal := w.newVector(1, 1), natural{1}
	sums.words[0] = 1
	for j, rest := range w.binomials(count, most, w.worse[r]) {
		if j > 0 {
			sumsTotal = w.product(sumsTotal, goodTotal)
			next := w.newVector(sums.len()+length-1, sumsTotal.bits())
			w.convolve(next, sums, good)
			sums = next
		}
		ways[j] = w.newVector(sums.len(), min(w.total.bits(), rest.bits()+sumsTotal.bits()))
		w.Spend(Times(int64(sums.len()), productCost(sums.limbs(), rest.limbs())))
		for i := range sums.len() {
			ways[j].at(i).addProduct(sums.at(i), rest)
		}
	}
	return ways
}

// binomials returns, for j up to most, the ways to choose j of n rolls and
// give each of the others one of so many faces.
func (c *Calc) binomials(n, most int, faces natural) []natural {
	top := c.power(faces, n-most)
	limbs := limbsFor(n + n*faces.bits())
	c.Hold(int64(most+1), 64*int64(limbs))
	all := make([]natural, most+1)
	choices := big.NewInt(1)
	for j := range all {
		c.Spend(4*bigCost + 8*int64(limbsFor(choices.BitLen())))
		all[j] = slices.Clone(choices.Bits())
		choices.Quo(c.x.Mul(choices, c.y.SetInt64(int64(n-j))), c.y.SetInt64(int64(j+1)))
	}
	for j := most; j >= 0; j-- {
		all[j], top = c.product(all[j], top), c.product(top, faces)
	}
	return all
}

// Nth returns the distribution of a pool's kth best roll, for k from 1 to its length.
func (c *Calc) Nth(p Pool, k int) *Dist {
	if other := p.Len() + 1 - k; other < k {
		p.Highest, k = !p.Highest, other
	}
	w := c.descend(p, k)
	c.Expect(Times(len(w.faces), k, 8*bigCost+w.total.limbs()))
	t := c.newTable(w.total)
	notYet := w.total // the ways for fewer than k rolls to be among the faces passed
	for f, face := range w.faces {
		w.pass(f)
		still := make(natural, len(w.total))
		for _, ways := range w.fewer(func(int) int { return 0 }) {
			still.add(ways.at(0))
		}
		here := slices.Clone(notYet)
		here.sub(still)
		c.addLast(t, face, natural{1}, here)
		notYet = still
	}
	return c.collectAll(t)
}

// SumOfBest returns the distribution of the sum of the scores of a pool's k
// best rolls, for k from 1 to its length. It asks the score of just the faces
// that can be kept, and is nil unless those are small numbers that lie close
// enough together.
//
// The kth best roll shows a face just if fewer than k are better, but not
// fewer than k are as good. Either way, the sum is that of the better rolls
// with the rest of the k counted as that face.
func (c *Calc) SumOfBest(p Pool, k int, score func(face ir.Value) ir.Value) *Dist {
	w := c.descend(p, k)
	scores := make([]ir.Value, len(w.faces))
	for f, face := range w.faces {
		scores[f] = score(face)
	}
	all := &Dist{values: slices.SortedFunc(slices.Values(scores), compare)}
	g, ok := c.gridOf(all)
	if !ok || !worthDensifying(Times(int64(k), g.degree(all)), Times(int64(k), Multisets(len(w.faces), k))) {
		return nil
	}
	degree, least := int(g.degree(all)), g.numerator(all.values[0])
	c.Expect(Times(len(w.faces), k, k, degree, w.total.limbs()) / 2)
	position := func(face int) int { return int((g.numerator(scores[face]) - least) / g.step) }

	sums := c.newVector(k*degree+1, w.total.bits())
	better := []vector{c.newVector(1, w.total.bits())}
	copy(better[0].words, w.total)
	origin := degree // positions in better count from the least one passed
	for f := range w.faces {
		at := position(f)
		accumulate := func(polynomials []vector, apply func(sum, ways natural)) {
			for j, ways := range polynomials {
				c.Spend(Times(ways.len(), 6+2*ways.limbs()))
				for i := range ways.len() {
					apply(sums.at(i+j*origin+(k-j)*at), ways.at(i))
				}
			}
		}
		accumulate(better, natural.add)
		w.pass(f)
		origin = min(origin, at)
		better = w.fewer(func(face int) int { return position(face) - origin })
		accumulate(better, natural.sub)
	}
	g.lo = int64(k) * least
	return c.compact(g, sums, w.total)
}

// BestList returns the distribution of the list of the k best of n rolls of d,
// best first, for k from 1 to n.
func (c *Calc) BestList(n int, d *Dist, k int, highest bool) *Dist {
	w := c.descend(Pool{[]Run{{Dist: d, Count: n}}, highest}, k)
	lists := Multisets(d.Len(), k)
	c.Hold(lists, int64(w.total.bits()+8*24*k))
	c.Expect(Times(lists, int64(k), outcomeCost))
	// At a face, with j kept so far: some[j][m] is the ways for just m of the
	// other rolls to show it, and rest[j] the ways for it to fill the list.
	type face struct {
		some [][]natural
		rest []natural
	}
	faces := make([]face, d.Len())
	for f := range w.faces {
		weight, noBetter := d.weights.at(d.fromWorst(f, !highest)), slices.Clone(w.worse[0])
		w.pass(f)
		for j := range k {
			some, rest := c.binomials(n-j, k-j-1, natural{1}), c.power(noBetter, n-j)
			shown := natural{1}
			for m, ways := range c.binomials(n-j, k-j-1, w.worse[0]) {
				rest.sub(c.product(ways, shown))
				some[m], shown = c.product(some[m], shown), c.product(shown, weight)
			}
			faces[f].some, faces[f].rest = append(faces[f].some, some), append(faces[f].rest, rest)
		}
	}
	t, kept := c.newTable(w.total), make([]ir.Value, k)
	var fill func(from, j int, ways natural)
	fill = func(from, j int, ways natural) {
		for f := from; f < len(faces); f++ {
			for m := 1; m < k-j && f < len(faces)-1; m++ {
				kept[j+m-1] = w.faces[f]
				fill(f+1, j+m, c.product(ways, faces[f].some[j][m]))
			}
			for i := j; i < k; i++ {
				kept[i] = w.faces[f]
			}
			c.Spend(int64(k)*outcomeCost + productCost(ways.limbs(), faces[f].rest[j].limbs()))
			c.extend(t, ir.OfList(slices.Clone(kept)), 0).addProduct(ways, faces[f].rest[j])
		}
	}
	fill(0, 0, natural{1})
	return c.collectAll(t)
}
