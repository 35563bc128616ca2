package roll

import (
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// reduction compiles what makes one scalar of a list, whose memory it then frees.
func (c *compiler) reduction(n *ir.Node) *expr {
	if from := n.Args[0]; (n.Op == ir.Min || n.Op == ir.Max) && from.Op == ir.MakeList && len(from.Args) == 2 {
		c.cost += 2 * stepCost
		return extreme(n.Op == ir.Max, c.expr(from.Args[0]), c.expr(from.Args[1]))
	}
	if from := n.Args[0]; from.Op == ir.Map && from.Filter() == nil && n.Op != ir.Len {
		return c.mapReduce(n.Op, from)
	}
	from, reduce := c.expr(n.Args[0]), reductions[n.Op]
	return c.metered(func(f *Frame) Word {
		mark := len(f.regs)
		items := f.Items(from.get(f))
		if !f.spend(int64(len(items))) {
			return zero
		}
		f.regs = f.regs[:mark]
		return reduce(f, items)
	})
}

// mapReduce is the reduction of a comprehension. It makes no list of that, nor of a plain range.
type mapReduce struct {
	op             ir.Op
	adds, greatest bool
	from           []expr // a list, or the operands of a range
	local          int
	item           closure
	cost           int64 // of each item
}

//go:noinline
func (c *compiler) mapReduce(op ir.Op, n *ir.Node) *expr {
	sources, steps := []*ir.Node{n.List()}, int64(1)
	if n.List().Op == ir.Range && c.bindingTimeOf(n.List()) != constant {
		sources, steps = n.List().Args, 2
	}
	m := &mapReduce{op: op, adds: op == ir.Sum || op == ir.Count, greatest: op == ir.Max || op == ir.Any}
	m.from, m.local = c.exprs(sources), c.bindLocal(n.Slot)
	c.invalidate(n)
	m.cost = 1 + steps*stepCost + c.loopCost(func() { m.item = c.expr(n.Item()).fn })
	return c.metered(func(f *Frame) Word {
		mark := len(f.regs)
		items, first, length := m.source(f)
		if length > ir.MaxItems || !f.spend(m.cost*length) || length == 0 && (m.op == ir.Min || m.op == ir.Max) {
			return f.giveUp()
		}
		result := truth(m.op == ir.All)
		for i := range length {
			if *f.reg(m.local) = whole(first + i); items != nil {
				*f.reg(m.local) = items[i]
			}
			switch x := m.item(f); {
			case f.GaveUp():
				return zero
			case i == 0:
				result = x
			case !m.adds && x.D == result.D && !x.IsBig():
				result.N = betterWhole(m.greatest, result.N, x.N)
			case !m.adds:
				result = f.better(m.greatest, result, x)
			case x.D == result.D && narrow(result, x):
				result.N += x.N
			default:
				result = f.add(result, x)
			}
		}
		f.regs = f.regs[:mark]
		return result
	})
}

// source returns the items to go through or, of a plain range, only the first.
func (m *mapReduce) source(f *Frame) (items []Word, first, length int64) {
	x := m.from[0].get(f)
	if len(m.from) == 3 {
		to, step := m.from[1].get(f), m.from[2].run(f)
		if isPlainRange(x, to, step) {
			return nil, x.N, max(0, to.N-x.N+1)
		}
		x = f.newRange(x, to, step)
	}
	return f.Items(x), 0, x.D - 1
}

var reductions = [...]func(*Frame, []Word) Word{
	ir.Min:   func(f *Frame, items []Word) Word { return f.extreme(false, items) },
	ir.Max:   func(f *Frame, items []Word) Word { return f.extreme(true, items) },
	ir.Sum:   (*Frame).sum,
	ir.Len:   func(_ *Frame, items []Word) Word { return whole(int64(len(items))) },
	ir.Count: func(_ *Frame, items []Word) Word { return whole(countTrue(items)) },
	ir.Any:   func(_ *Frame, items []Word) Word { return truth(countTrue(items) > 0) },
	ir.All:   func(_ *Frame, items []Word) Word { return truth(countTrue(items) == int64(len(items))) },
}

func countTrue(items []Word) (count int64) {
	for _, x := range items {
		count += x.N
	}
	return count
}

func (f *Frame) sum(items []Word) Word {
	total := zero
	for _, x := range items {
		if x.D == total.D && narrow(total, x) {
			total.N += x.N
		} else {
			total = f.add(total, x)
		}
	}
	return total
}

// better returns the greater or the lesser.
func (f *Frame) better(greatest bool, x, y Word) Word {
	if x == y || f.less(x, y) == greatest { // a ball that holds both holds the better
		return y
	}
	return x
}

func betterWhole(greatest bool, x, y int64) int64 {
	if greatest {
		return max(x, y)
	}
	return min(x, y)
}

//go:noinline
func extreme(greatest bool, left, right *expr) *expr {
	if left.isConstant() {
		left, right = right, left
	}
	return code(func(f *Frame) Word {
		x, y := left.get(f), right.run(f)
		if x.D != y.D || x.IsBig() {
			return f.better(greatest, x, y)
		}
		return Word{betterWhole(greatest, x.N, y.N), x.D}
	})
}

func (f *Frame) extreme(greatest bool, items []Word) Word {
	if len(items) == 0 {
		return f.giveUp()
	}
	best := items[0]
	for _, x := range items[1:] {
		if x.D != best.D || x.IsBig() {
			best = f.better(greatest, best, x)
		} else {
			best.N = betterWhole(greatest, best.N, x.N)
		}
	}
	return best
}

// search compiles in and indexing.
func (c *compiler) search(n *ir.Node) *expr {
	if n.Op == ir.In && n.Args[1].Op == ir.Range && n.Args[0].Type.Kind == ir.Number {
		return c.inRange(n.Args[0], n.Args[1])
	}
	if n.Op == ir.Index && n.Args[0].Op == ir.State && n.Args[1].Fixed() {
		return c.partOfState(n, c.expr(n.Args[1]))
	}
	left, right, t := c.expr(n.Args[0]), c.expr(n.Args[1]), n.Args[0].Type
	if n.Op == ir.In {
		return c.metered(func(f *Frame) Word { return truth(f.contains(left.get(f), f.Items(right.get(f)), t)) })
	}
	return code(func(f *Frame) Word {
		from := left.get(f)
		if i, ok := right.get(f).Int(); ok && 1 <= i && i < from.D && !f.GaveUp() {
			return f.Items(from)[i-1]
		}
		return f.giveUp()
	})
}

// inRange makes no list of a plain range, but spends as if it did.
func (c *compiler) inRange(item, span *ir.Node) *expr {
	left, args := c.expr(item), c.exprs(span.Args)
	return c.metered(func(f *Frame) Word {
		x, from, to, step := left.get(f), args[0].get(f), args[1].get(f), args[2].run(f)
		if !isPlainRange(from, to, step) {
			return truth(f.contains(x, f.Items(f.newRange(from, to, step)), ir.NumberType))
		}
		length := max(0, to.N-from.N+1)
		if length > ir.MaxItems || !f.spend(stepCost*length) {
			return f.giveUp()
		}
		n, isWhole := f.exact(x).Int()
		return truth(isWhole && uint64(n-from.N) < uint64(length))
	})
}

func (f *Frame) contains(x Word, items []Word, t *ir.Type) bool {
	return f.spend(int64(len(items))) && slices.ContainsFunc(items, func(y Word) bool { return f.equal(x, y, t) })
}

func (c *compiler) unique(n *ir.Node) *expr {
	from, t := c.expr(n.Args[0]), n.Type.Elem
	return c.metered(func(f *Frame) Word {
		source := from.get(f)
		firsts := f.firstEquals(source, t)
		at, length := int(firsts.N), 0
		for i, first := range f.Items(firsts) {
			if first.N == int64(i) { // the result overwrites those already read
				f.regs[at+length] = f.Items(source)[i]
				length++
			}
		}
		return list(at, length)
	})
}

// firstEquals returns a new list with, for each item of one, the index of the
// first that equals it. It keeps a hash table after the new list.
func (f *Frame) firstEquals(source Word, t *ir.Type) Word {
	at, length := f.newList(source.D-1, 4*copyCost)
	mask := 1<<bits.Len(uint(2*length)) - 1
	table := f.reserve(mask + 1)
	items, seen := f.Items(source)[:length], f.regs[table:]
	clear(seen)
	for index, x := range items {
		i := int(f.hash(x, t) & uint64(mask))
		for seen[i].D != 0 && f.spend(1) && !f.equal(x, items[seen[i].N], t) {
			i = (i + 1) & mask
		}
		if seen[i].D == 0 {
			seen[i] = whole(int64(index))
		}
		f.regs[at+index] = seen[i]
	}
	f.regs = f.regs[:table]
	return list(at, length)
}

// sortOperands compiles how many items a sort, highest or lowest keeps, and its list.
func (c *compiler) sortOperands(n *ir.Node) (wanted, from *expr) {
	if len(n.Args) == 1 {
		return constantWord(whole(ir.MaxItems)), c.expr(n.Args[0])
	}
	return c.expr(n.Args[0]), c.expr(n.Args[1])
}

// sorted compiles sort, highest and lowest.
func (c *compiler) sorted(n *ir.Node) *expr {
	wanted, from := c.sortOperands(n)
	descending := n.Op == ir.Highest
	return c.metered(func(f *Frame) Word {
		kept, source := f.count(wanted.get(f)), from.get(f)
		at, length := f.newList(source.D-1, int64(bits.Len64(uint64(source.D))))
		items := f.regs[at : at+length]
		copy(items, f.Items(source))
		f.sortWords(items)
		if descending {
			slices.Reverse(items)
		}
		return list(at, int(min(kept, int64(length))))
	})
}

// sortWords sorts a handful of dice without a branch that depends on them.
func (f *Frame) sortWords(items []Word) {
	const handful = 12
	if len(items) > handful || slices.ContainsFunc(items, func(x Word) bool { return x.D != 1 }) {
		slices.SortFunc(items, f.compare)
		return
	}
	for i := 1; i < len(items); i++ {
		x := items[i].N
		for j := range items[:i] {
			items[j].N, x = min(items[j].N, x), max(items[j].N, x)
		}
		items[i].N = x
	}
}
