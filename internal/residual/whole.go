package residual

import (
	"cmp"
	"slices"
)

// These take terms that are whole.

// Plus returns t + n.
func (b *Builder) Plus(t Term, n int64) Term { return Term{t.id, b.fit(int64(t.add) + n)} }

// Sum adds terms up.
func (b *Builder) Sum(terms ...Term) Term {
	base, known := len(b.stack), int64(0)
	for _, t := range terms {
		known += b.pushMultiple(t, 1)
	}
	return b.popSum(base, known)
}

// Minus returns x − y.
func (b *Builder) Minus(x, y Term) Term {
	base := len(b.stack)
	return b.popSum(base, b.pushMultiple(x, 1)+b.pushMultiple(y, -1))
}

func (b *Builder) times(t Term, factor int64) Term {
	base := len(b.stack)
	return b.popSum(base, b.pushMultiple(t, factor))
}

// pushMultiple pushes the parts of a multiple of t, and returns its constant.
func (b *Builder) pushMultiple(t Term, factor int64) int64 {
	switch {
	case t.id == 0:
	case b.nodes[t.id].kind == sum:
		for _, part := range b.argsOf(t.id) {
			b.stack = append(b.stack, Term{part.id, b.fit(int64(part.add) * factor)})
		}
	default:
		b.stack = append(b.stack, Term{t.id, b.fit(factor)})
	}
	return int64(b.fit(int64(t.add) * factor))
}

// popSum returns the sum of a constant and the parts above a base.
func (b *Builder) popSum(base int, known int64) Term {
	all := b.stack[base:]
	sortByNode(all)
	parts, lo, hi := all[:0], int64(0), int64(0)
	for i := 0; i < len(all); {
		id, factor := all[i].id, int64(0)
		for ; i < len(all) && all[i].id == id; i++ {
			factor += int64(all[i].add)
		}
		if factor != 0 {
			parts = append(parts, Term{id, b.fit(factor)})
			x, y := factor*int64(b.nodes[id].lo), factor*int64(b.nodes[id].hi)
			lo, hi = int64(b.fit(lo+min(x, y))), int64(b.fit(hi+max(x, y)))
		}
	}
	var t Term
	if len(parts) == 1 && parts[0].add == 1 {
		t.id = parts[0].id
	} else if len(parts) > 0 {
		t = b.intern(b.wholeNode(sum, lo, hi), parts...)
	}
	b.stack = b.stack[:base]
	return b.Plus(t, known)
}

// sortByNode is an insertion sort where they are few, as they are mostly in order already.
func sortByNode(terms []Term) {
	const few = 48
	if len(terms) > few {
		slices.SortFunc(terms, func(x, y Term) int { return cmp.Compare(x.Pack(), y.Pack()) })
		return
	}
	for i, t := range terms {
		for ; i > 0 && terms[i-1].Pack() > t.Pack(); i-- {
			terms[i] = terms[i-1]
		}
		terms[i] = t
	}
}

// Positive returns whether t is above 0.
func (b *Builder) Positive(t Term) Term {
	switch lo, hi := b.Range(t); {
	case lo > 0:
		return True
	case hi <= 0:
		return False
	case lo == 0 && hi == 1:
		return t
	}
	return b.intern(b.wholeNode(positive, 0, 1), t)
}

// Not negates a bool.
func (b *Builder) Not(t Term) Term { return b.Minus(True, t) }

// Equal returns whether x == y.
func (b *Builder) Equal(x, y Term) Term {
	d := b.Minus(x, y)
	return b.Min(b.Positive(b.Plus(d, 1)), b.Not(b.Positive(d)))
}

// Max returns the greatest of one term or more, which for bools is any.
func (b *Builder) Max(terms ...Term) Term { return b.extreme(greatest, terms) }

// Min returns the least, which for bools is all.
func (b *Builder) Min(terms ...Term) Term { return b.extreme(least, terms) }

func (b *Builder) extreme(k kind, terms []Term) Term {
	base := len(b.stack)
	b.stack = append(b.stack, terms...)
	return b.popExtreme(k, base)
}

// popExtreme returns that of the terms above a base. Its normal form is the
// extreme of one constant and that of the rest, so that the best so far can
// change without making the rest anew.
func (b *Builder) popExtreme(k kind, base int) Term {
	sign := int64(1)
	if k == least {
		sign = -1
	}
	best, open := int64(-2*largest), base // best is times the sign
	for _, t := range b.stack[base:] {
		if args := b.argsOf(t.id); b.nodes[t.id].kind == k && args[0].id == 0 {
			best, t = max(best, sign*int64(args[0].add+t.add)), b.Plus(args[1], int64(t.add))
		}
		if t.id == 0 {
			best = max(best, sign*int64(t.add))
		} else {
			b.stack[open] = t
			open++
		}
	}
	b.stack = b.stack[:open]
	known := Term{add: int32(sign * best)}
	if open == base {
		return known
	}
	rest := b.popFlat(k, base)
	lo, hi := b.Range(rest)
	switch {
	case best >= max(sign*lo, sign*hi):
		return known
	case best <= min(sign*lo, sign*hi):
		return rest
	}
	return b.newExtreme(k, known, rest)
}

// popFlat is popExtreme for one term or more that hold no constant.
func (b *Builder) popFlat(k kind, base int) Term {
	for i, end := base, len(b.stack); i < end && end > base+1; i++ {
		if t := b.stack[i]; b.nodes[t.id].kind == k {
			args := b.argsOf(t.id)
			b.stack[i] = b.Plus(args[0], int64(t.add))
			for _, arg := range args[1:] {
				b.stack = append(b.stack, b.Plus(arg, int64(t.add)))
			}
		}
	}
	sortByNode(b.stack[base:])
	parts := slices.Compact(b.stack[base:])
	t := parts[0]
	if len(parts) > 1 {
		t = b.newExtreme(k, parts...)
	}
	b.stack = b.stack[:base]
	return t
}

func (b *Builder) newExtreme(k kind, parts ...Term) Term {
	lo, hi := b.Range(parts[0])
	for _, part := range parts[1:] {
		if x, y := b.Range(part); k == greatest {
			lo, hi = max(lo, x), max(hi, y)
		} else {
			lo, hi = min(lo, x), min(hi, y)
		}
	}
	return b.intern(b.wholeNode(k, lo, hi), parts...)
}

// Times returns x × y.
func (b *Builder) Times(x, y Term) Term {
	x0, x1 := b.Range(x)
	y0, y1 := b.Range(y)
	switch {
	case x.id == 0:
		return b.times(y, x0)
	case y.id == 0:
		return b.times(x, y0)
	case x0 == 0 && x1 == 1:
		return b.If(x, y, False)
	case y0 == 0 && y1 == 1:
		return b.If(y, x, False)
	}
	return b.intern(b.wholeNode(product, min(x0*y0, x0*y1, x1*y0, x1*y1), max(x0*y0, x0*y1, x1*y0, x1*y1)), x, y)
}

// Quotient returns t divided by a number above 0, rounded down.
func (b *Builder) Quotient(t Term, divisor int) Term {
	floor := func(x int64) int64 { return (x - (x%int64(divisor)+int64(divisor))%int64(divisor)) / int64(divisor) }
	lo, hi := b.Range(t)
	if floor(lo) == floor(hi) {
		return Term{add: b.fit(floor(lo))}
	}
	n := b.wholeNode(quotient, floor(lo), floor(hi))
	n.aux = int32(divisor)
	return b.intern(n, t)
}
