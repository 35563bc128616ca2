package roll

import (
	"math"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// sift is the items that sieves have kept, as bit masks. They are read a run of
// bits at a time, as rows that are alike tend to stand together.
type sift struct {
	items []Word // of all the blocks
	// masks is a local with a list. Each word has a block's mask in N, and the
	// place of its first item in D.
	masks *expr
}

// firstRun returns where the lowest run of bits starts and ends, and the other bits.
func firstRun(mask uint64) (first, end int, rest uint64) {
	after := mask + mask&-mask
	return bits.TrailingZeros64(mask), bits.TrailingZeros64(after), mask & after
}

// sifted returns the items of all the groups, and the masks of those of one that meet the conditions.
func (s *selection) sifted(groups []group, code *expr, conditions []*ir.Node) (items []Word, masks *expr) {
	type extent struct{ block, first, end int }
	extents := make([]extent, len(groups))
	for i, g := range groups {
		extents[i] = extent{len(s.blocks), len(items), len(items) + len(g.items)}
		s.blocks = slices.AppendSeq(s.blocks, slices.Chunk(g.items, blockSize))
		for _, item := range g.items {
			items = append(items, s.intern(item))
		}
	}
	sieves := make([]sieve, len(conditions))
	s.keep() // notKept
	cost := s.loopCost(func() {
		for i, n := range conditions {
			sieves[i] = s.sieve(n)
		}
	})
	keptWords := s.keptWords
	return items, s.metered(func(f *Frame) Word {
		g := &extents[code.run(f).N]
		if !f.spend(cost * int64(g.end-g.first)) {
			return zero
		}
		blocks := int(uint(g.end-g.first+blockSize-1) / blockSize)
		at := f.reserve(blocks + keptWords)
		clear(f.regs[at+blocks:])
		for i := range blocks {
			first := g.first + i*blockSize
			met := ^uint64(0) >> (max(0, first+blockSize-g.end) % blockSize)
			for _, test := range sieves {
				if met = test(f, cursor{g.block + i, at + blocks}, met); met == 0 {
					break
				}
			}
			if f.GaveUp() {
				return zero
			}
			f.regs[at+i] = Word{int64(met), int64(first)}
		}
		f.regs = f.regs[:at+blocks]
		return list(at, blocks)
	})
}

func (s *sift) blocks(f *Frame) []Word { return f.Items(*f.reg(s.masks.reg)) }

// list makes a list of the items.
func (s *sift) list(f *Frame) Word {
	blocks, count := s.blocks(f), 0
	for _, block := range blocks {
		count += bits.OnesCount64(uint64(block.N))
	}
	at, length := f.newList(int64(count), 0)
	to := f.regs[at : at+length]
	for _, block := range blocks {
		for mask := uint64(block.N); mask != 0; {
			first, end, rest := firstRun(mask)
			to, mask = to[copy(to, s.items[block.D:][first:end]):], rest
		}
	}
	return list(at, length)
}

// pickSifted makes no list if the weights are affine: that of a run of rows is
// the difference of two running totals.
func (c *compiler) pickSifted(p candidates) *expr {
	s, b := p.from.sift, new(block)
	p.from = c.inLocal(b, p.from)
	w := c.plan(p)
	if w == nil {
		return b.ending(p.itemAt(c.choose(p)))
	}
	x := c.compileX(w.affine, w.allowed)
	general := b.ending(p.itemAt(chooseBy(c.planned(p, w, x), p.from, false)))
	all := w.addUp(len(s.items), func(i int) int { return int(s.items[i].N) })
	before := append([]line{{}}, all.running...)
	return code(func(f *Frame) Word {
		const margin = 1 << 26 // times the slack, or too many draws would be left open
		at := x.run(f)
		x, blocks := at.asFloat(), s.blocks(f)
		total, runs, count := weighRuns(blocks, before, x)
		slack := all.size.at(math.Abs(x))*floatSlack*float64(1+runs) + underflow
		if at.D == unfit.D || !(total > margin*slack) {
			return general.fn(f)
		}
		f.spend((1 + stepCost*(1+w.mostSteps)) * int64(count))
		return s.items[f.searchRuns(blocks, before, x, f.fraction()*total, slack)]
	})
}

// weighRuns takes the total of the weights before each item, and after the last.
func weighRuns(blocks []Word, before []line, x float64) (total float64, runs, items int) {
	for _, block := range blocks {
		before := before[block.D:]
		for mask := uint64(block.N); mask != 0; runs++ {
			first, end, rest := firstRun(mask)
			total += before[end].at(x) - before[first].at(x)
			items, mask = items+end-first, rest
		}
	}
	return total, runs, items
}

// searchRuns is search among the items that are kept.
func (f *Frame) searchRuns(blocks []Word, before []line, x, drawn, slack float64) int64 {
	for _, block := range blocks {
		before := before[block.D:]
		for mask := uint64(block.N); mask != 0; {
			first, end, rest := firstRun(mask)
			from, to := before[first].at(x), before[end].at(x)
			if drawn-slack < to-from {
				return block.D + int64(first) + f.search(before[first+1:end+1], x, from+drawn, slack)
			}
			drawn, mask = drawn-(to-from), rest
		}
	}
	return f.giveUp().N
}
