package dist

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
)

// Source is some rolls whose faces are sorted into classes, in the order in
// which those are dealt. The last class is of all the faces that never are.
type Source struct {
	Counts  []int        // the most rolls in each heap
	Weights [][]*big.Int // by heap and class
	// Deck makes the heaps hands from one deck, with the first one's weights as its copies.
	Deck bool
}

// Level deals how many of a source's rolls fall in a class: those of all its heaps, or of one hand.
type Level struct{ Source, Class, Hand int }

// Start is a state of an Automaton, and the rolls that there then are, by source and heap.
type Start struct {
	State  uint64
	Counts [][]int
}

// Automaton reads the count at each level in turn.
type Automaton interface {
	Begin(level int)
	// Next also reports whether the case is possible, and so is kept.
	Next(state uint64, count int) (next uint64, possible bool)
	// Reads reports whether any later count from a source can change a state.
	Reads(state uint64, source int) bool
}

// Expand returns the states in which an automaton can end, with their weights.
// Each start counts as certain, so in any case all but one must prove impossible.
//
// It is dynamic programming over the faces of all the sources together. A case
// is a state, and a position in each source: the rolls that its heaps have left.
func (c *Calc) Expand(sources []Source, levels []Level, starts []Start, a Automaton) (states []uint64, weights []*big.Int) {
	x := expander{Calc: c, positions: make([]positions, len(sources)), positionBits: min(20, 64/max(1, len(sources))), ways: map[waysKey][]natural{}}
	size := bits.Len(uint(len(starts)))
	for _, source := range sources {
		size += c.bitsOf(source)
	}
	x.cases.reset(size)
	x.next.reset(size)
	for _, start := range starts {
		key, weight := caseKey{state: start.State}, natural{1}
		for s, counts := range start.Counts {
			key.positions |= x.number(&x.positions[s], append(slices.Clip(counts), 0)) << (s * x.positionBits)
			for h, count := range counts {
				if spare := sources[s].Counts[h] - count; spare > 0 {
					weight = c.product(weight, c.power(sumOf(sources[s].Weights[h]).Bits(), spare))
				}
			}
		}
		x.find(&x.cases, key).add(weight)
	}
	for i, level := range levels {
		a.Begin(i)
		x.advance(sources[level.Source], level, a)
	}
	for s, source := range sources {
		x.advance(source, Level{Source: s, Class: len(source.Weights[0]) - 1}, finished{})
	}
	for i, key := range x.cases.keys {
		states, weights = append(states, key.state), append(weights, x.cases.weights.at(i).view(new(big.Int)))
	}
	return states, weights
}

// finished reads nothing more.
type finished struct{ Automaton }

func (finished) Reads(uint64, int) bool { return false }

func sumOf(weights []*big.Int) *big.Int {
	sum := new(big.Int)
	for _, weight := range weights {
		sum.Add(sum, weight)
	}
	return sum
}

// bitsOf bounds the length of the ways in which a source can fall.
func (c *Calc) bitsOf(source Source) (size int) {
	for h, count := range source.Counts {
		if source.Deck {
			h = 0
		}
		size += c.power(sumOf(source.Weights[h]).Bits(), count).bits()
	}
	return size
}

type expander struct {
	*Calc
	cases, next  caseTable
	positions    []positions // by source
	positionBits int
	ways         map[waysKey][]natural
	key          []byte
}

// positions numbers those of a source. Each ends with the copies of the class under way that earlier hands have taken.
type positions struct {
	all     [][]int
	numbers map[string]uint64
}

func (x *expander) number(p *positions, position []int) uint64 {
	x.key = x.key[:0]
	for _, n := range position {
		x.key = binary.AppendUvarint(x.key, uint64(n))
	}
	x.Spend(2 * lookupCost)
	number, met := p.numbers[string(x.key)]
	if !met {
		number = uint64(len(p.all))
		if number>>x.positionBits > 0 {
			x.Expect(Times(1<<30, 1<<30))
		}
		if p.numbers == nil {
			p.numbers = map[string]uint64{}
		}
		x.Spend(distCost)
		p.all, p.numbers[string(x.key)] = append(p.all, slices.Clone(position)), number
	}
	return number
}

// step is a way on from a position.
type step struct {
	count int
	to    uint64
	ways  natural
}

// advance deals a level. A case that no longer reads the source has the rest of it dealt at once.
func (x *expander) advance(source Source, level Level, a Automaton) {
	p, shift, mask := &x.positions[level.Source], level.Source*x.positionBits, uint64(1)<<x.positionBits-1
	d := x.newClassDealer(source, level, p)
	steps, rests := make([][]step, len(p.all)), make([]natural, len(p.all))
	spent := x.number(p, make([]int, len(source.Counts)+1))
	cost := lookupCost/2 + 2*productCost(x.cases.weights.limbs(), 1)
	for i, key := range x.cases.keys {
		from, weight := key.positions>>shift&mask, x.cases.weights.at(i)
		others := key.positions &^ (mask << shift)
		if level.Hand == 0 && !a.Reads(key.state, level.Source) {
			if rests[from] == nil {
				rests[from] = d.rest(p.all[from])
			}
			x.Spend(cost)
			if !rests[from].isZero() {
				x.find(&x.next, caseKey{others | spent<<shift, key.state}).addProduct(weight, rests[from])
			}
			continue
		}
		if steps[from] == nil {
			steps[from] = d.steps(p.all[from])
		}
		x.Spend(cost * int64(1+len(steps[from])))
		for _, s := range steps[from] {
			if state, possible := a.Next(key.state, s.count); possible {
				x.find(&x.next, caseKey{others | s.to<<shift, state}).addProduct(weight, s.ways)
			}
		}
	}
	x.cases, x.next = x.next, x.cases
	x.next.clear()
}

// classDealer finds the steps of one level.
type classDealer struct {
	*expander
	Source
	Level
	numbering *positions
	portions  []portion // by heap
	// alike is, for each heap, the first with the same weights in all later
	// classes. They become one, as a d12 that shows at most 10 is a d10.
	alike []int
}

func (x *expander) newClassDealer(source Source, level Level, p *positions) classDealer {
	d := classDealer{expander: x, Source: source, Level: level, numbering: p}
	for _, weights := range source.Weights {
		later := weights[level.Class+1:]
		x.Spend(Times(len(source.Weights), 8*len(later)+bigCost))
		d.portions = append(d.portions, portion{own: weights[level.Class], rest: sumOf(later)})
		d.alike = append(d.alike, slices.IndexFunc(source.Weights, func(other []*big.Int) bool {
			return slices.EqualFunc(other[level.Class+1:], later, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
		}))
	}
	return d
}

type waysKey struct {
	own        int64
	rolls      int
	hand, last bool
}

// waysFor is Calc.ways, kept from level to level. A hand may leave rolls that have nowhere to go.
func (d *classDealer) waysFor(own *big.Int, last bool, rolls int) []natural {
	key := waysKey{own.Int64(), rolls, d.Deck, last}
	if all := d.ways[key]; all != nil && own.IsInt64() {
		return all
	}
	rest := big.NewInt(int64(rolls) + 1)
	if last {
		rest.SetInt64(0)
	}
	all := d.Calc.ways(d.Deck, portion{own: own, rest: rest}, rolls)
	if own.IsInt64() {
		d.ways[key] = all
	}
	return all
}

func (d *classDealer) steps(from []int) []step {
	steps, taken, to := []step{}, len(from)-1, slices.Clone(from)
	if d.Deck {
		copies := new(big.Int).Sub(d.portions[0].own, big.NewInt(int64(from[taken])))
		for j, ways := range d.waysFor(copies, false, from[d.Hand]) {
			to[d.Hand], to[taken] = from[d.Hand]-j, from[taken]+j
			if d.Hand == taken-1 {
				to[taken] = 0
			}
			if !ways.isZero() && d.portions[0].rest.Cmp(big.NewInt(int64(to[d.Hand]))) >= 0 {
				steps = append(steps, step{j, d.number(d.numbering, to), ways})
			}
		}
		return steps
	}
	clear(to)
	var deal func(heap, count int, soFar natural)
	deal = func(heap, count int, soFar natural) {
		if heap == taken {
			steps = append(steps, step{count, d.number(d.numbering, to), soFar})
			return
		}
		for j, ways := range d.waysFor(d.portions[heap].own, d.portions[heap].rest.Sign() == 0, from[heap]) {
			if ways.isZero() {
				continue
			}
			if soFar.bits() > 1 {
				ways = d.product(soFar, ways)
			}
			to[d.alike[heap]] += from[heap] - j
			deal(heap+1, count+j, ways)
			to[d.alike[heap]] -= from[heap] - j
		}
	}
	deal(0, 0, natural{1})
	return steps
}

// rest returns the ways for the rolls that are left to fall in this class and all later ones.
func (d *classDealer) rest(from []int) natural {
	ways, copies := natural{1}, new(big.Int).Add(d.portions[0].own, d.portions[0].rest)
	for heap, rolls := range from[:len(from)-1] {
		switch {
		case rolls == 0:
		case !d.Deck:
			ways = d.product(ways, d.power(new(big.Int).Add(d.portions[heap].own, d.portions[heap].rest).Bits(), rolls))
		case copies.Cmp(big.NewInt(int64(rolls))) < 0:
			return natural{0}
		default:
			ways = d.product(ways, d.waysFor(copies, false, rolls)[rolls])
			copies.Sub(copies, big.NewInt(int64(rolls)))
		}
	}
	if ways.isZero() {
		return natural{0}
	}
	return ways
}

type caseKey struct{ positions, state uint64 }

// caseTable adds up weights by case.
type caseTable struct {
	keys    []caseKey
	weights vector
	index   []int32 // from 1, by open addressing
}

func (t *caseTable) reset(bits int) {
	t.weights.width, t.index = limbsFor(bits)*wordsPerLimb, make([]int32, 256)
}

func (t *caseTable) clear() {
	t.keys, t.weights.words = t.keys[:0], t.weights.words[:0]
	clear(t.index)
}

// slot returns where a key is in the index, or would be.
func (t *caseTable) slot(key caseKey) int {
	const odd = 0x9e3779b97f4a7c15
	hi, lo := bits.Mul64(key.positions*odd+key.state, odd)
	mask := len(t.index) - 1
	at := int((hi^lo)>>33) & mask
	for t.index[at] != 0 && t.keys[t.index[at]-1] != key {
		at = (at + 1) & mask
	}
	return at
}

func (x *expander) find(t *caseTable, key caseKey) natural {
	at := t.slot(key)
	if t.index[at] != 0 {
		return t.weights.at(int(t.index[at] - 1))
	}
	t.keys, t.weights.words = append(t.keys, key), append(t.weights.words, make([]big.Word, t.weights.width)...)
	t.index[at] = int32(len(t.keys))
	if 2*len(t.keys) > len(t.index) {
		x.Hold(int64(len(t.keys)), int64(64*t.weights.limbs()))
		x.Spend(Times(len(t.keys), 2*outcomeCost))
		t.index = make([]int32, 4*len(t.index))
		for i, key := range t.keys {
			t.index[t.slot(key)] = int32(i + 1)
		}
	}
	return t.weights.at(len(t.keys) - 1)
}
