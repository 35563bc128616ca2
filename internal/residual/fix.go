package residual

import (
	"encoding/binary"
	"math"
	"slices"
)

// fixing is the substitution under way.
type fixing struct {
	variable, most int32
	count          int32
	results        []Term // a row for each node that has been met, by count
	fix            func(Term) Term
}

var unknown = Term{id: -1}

// Begin starts on the next variable, which will be fixed at counts up to most.
func (b *Builder) Begin(variable, most int) {
	b.fixing = fixing{variable: int32(variable), most: int32(most), results: b.results[:0], fix: b.fixed}
}

// Fix returns a term with that variable at a count. It has no earlier variable.
func (b *Builder) Fix(t Term, count int) Term {
	b.count = int32(count)
	return b.fixed(t)
}

func (b *Builder) fixed(t Term) Term {
	n := &b.nodes[t.id]
	switch {
	case n.first != b.variable:
		return t
	case n.kind == variable:
		return Term{add: t.add + b.count}
	case n.fixing != b.variable+1:
		b.meter.Spend(8 * int64(b.most+1))
		n.fixing, n.resultsAt = b.variable+1, int32(len(b.results))
		for range b.most + 1 {
			b.results = append(b.results, unknown)
		}
	}
	at := n.resultsAt + b.count
	if b.results[at] == unknown {
		result := b.rebuild(t.id, b.fix)
		b.results[at] = result
	}
	return b.Plus(b.results[at], int64(t.add))
}

// Substitute returns terms with others in place of their variables, by number.
func (b *Builder) Substitute(terms, variables []Term) []Term {
	results := slices.Repeat([]Term{unknown}, len(b.nodes))
	var substitute func(Term) Term
	substitute = func(t Term) Term {
		switch n := b.nodes[t.id]; {
		case n.kind == constant:
			return t
		case n.kind == variable:
			results[t.id] = variables[n.aux]
		case results[t.id] == unknown:
			results[t.id] = b.rebuild(t.id, substitute)
		}
		return b.Plus(results[t.id], int64(t.add))
	}
	substituted := make([]Term, len(terms))
	for i, t := range terms {
		substituted[i] = substitute(t)
	}
	return substituted
}

// rebuild returns a node with each argument replaced, in normal form.
func (b *Builder) rebuild(id int32, replace func(Term) Term) Term {
	k, aux, args, base := b.nodes[id].kind, int(b.nodes[id].aux), b.argsOf(id), len(b.stack)
	b.meter.Spend(int64(20 + 8*len(args)))
	switch k {
	case sum:
		known := int64(0)
		for _, part := range args {
			known += b.pushMultiple(replace(Term{id: part.id}), int64(part.add))
		}
		return b.popSum(base, known)
	case positive:
		return b.Positive(replace(args[0]))
	case choice:
		switch condition := replace(args[0]); condition {
		case True:
			return replace(args[1])
		case False:
			return replace(args[2])
		default:
			return b.If(condition, replace(args[1]), replace(args[2]))
		}
	case product:
		return b.Times(replace(args[0]), replace(args[1]))
	case quotient:
		return b.Quotient(replace(args[0]), aux)
	}
	for _, arg := range args {
		replaced := replace(arg)
		b.stack = append(b.stack, replaced)
	}
	var t Term
	switch k {
	case applied:
		t = b.Apply(aux, b.stack[base:]...)
	case multiset:
		t = b.sorted(b.stack[base], b.stack[base+1:])
	default:
		return b.popExtreme(k, base)
	}
	b.stack = b.stack[:base]
	return t
}

// Use is how some terms read a variable.
type Use struct {
	// Signature is the same for two variables of which only the sum is read, and empty if it is not read.
	Signature []byte
	// Most is a count that none above it can be told from.
	Most int
}

// Uses returns those of the variables up to some number.
func (b *Builder) Uses(terms []Term, variables int) []Use {
	const unlimited = math.MaxInt32
	b.meter.Spend(int64(10 * len(b.args)))
	uses, most := make([]Use, variables), make([]int32, len(b.nodes)) // most is 0 for a node that is not read
	read := func(by, id, factor, upTo int32) {
		most[id] = max(most[id], upTo)
		if n := &b.nodes[id]; n.kind == variable {
			use := &uses[n.aux]
			use.Signature, use.Most = binary.AppendVarint(binary.AppendVarint(use.Signature, int64(by)), int64(factor)), int(most[id])
		}
	}
	for _, t := range terms {
		read(-t.id, t.id, 0, unlimited)
	}
	for id := int32(len(b.nodes) - 1); id > 0; id-- { // a node comes after its arguments
		if most[id] == 0 {
			continue
		}
		k, args := b.nodes[id].kind, b.argsOf(id)
		upTo := most[id]
		if k != sum || slices.ContainsFunc(args, func(part Term) bool { return part.add < 0 || b.nodes[part.id].lo < 0 }) {
			upTo = unlimited
		}
		for _, arg := range args {
			switch k {
			case sum:
				read(id, arg.id, arg.add, upTo)
			case positive:
				read(-arg.id, arg.id, 0, max(1, 1-arg.add))
			default:
				read(-arg.id, arg.id, 0, unlimited)
			}
		}
	}
	return uses
}
