package survey

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// form is a value, as a constant and a sum of terms; false and true are 0 and 1.
// Equal forms have equal odds at every setting.
type form struct {
	constant num.Num
	terms    []term // in the order of their atoms, and none is 0
	fields   []form // in place of those, of a record
}

type term struct {
	*atom
	times num.Num
}

// atom is a value that is not looked into.
type atom struct {
	id      int
	decl    ir.Decl  // the stat, parameter or rule that it is, if any
	literal ir.Value // if it is a text or a row that is written out
	lucky   bool     // it may depend on luck
	odds    *form    // if it is a chance
}

func (f form) isConstant() bool { return f.terms == nil && f.fields == nil }

func (f form) is(x int64) bool { return f.isConstant() && f.constant.Equal(num.Int(x)) }

// sole returns the atom that a form is, or nil.
func (f form) sole() *atom {
	if len(f.terms) == 1 && f.constant.Sign() == 0 && f.terms[0].times.Equal(num.One) {
		return f.terms[0].atom
	}
	return nil
}

// plus returns f + k × g.
func (f form) plus(k num.Num, g form) form {
	sum := form{constant: f.constant.Add(k.Mul(g.constant)), terms: slices.Clone(f.terms)}
	for _, t := range g.terms {
		at, found := slices.BinarySearchFunc(sum.terms, t.id, func(t term, id int) int { return t.id - id })
		if !found {
			sum.terms = slices.Insert(sum.terms, at, term{atom: t.atom})
		}
		sum.terms[at].times = sum.terms[at].times.Add(k.Mul(t.times))
	}
	if sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.times.Sign() == 0 }); len(sum.terms) == 0 {
		sum.terms = nil
	}
	return sum
}

func (f form) isLucky() bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.lucky }) || slices.ContainsFunc(f.fields, form.isLucky)
}

func (f form) key() string {
	key := f.constant.String()
	for _, t := range f.terms {
		key += fmt.Sprintf("+%s×%d", t.times, t.id)
	}
	for _, field := range f.fields {
		key += "(" + field.key() + ")"
	}
	return key
}

// interpreter runs a rule on forms: symbolic execution, down one path. The rule must change no state.
type interpreter struct {
	*Study
	atoms map[string]*atom // which runs share
	// assume, if it is set, may give the result of a roll.
	assume func(*ir.Node, *frame) (_ form, ok bool)

	rolled map[string]int // how often each roll has been made in this run
	needs  []ir.Decl      // the conditions that were taken to hold
	fuel   int
}

type frame struct {
	rule   *ir.Rule
	locals []form
	lets   []*ir.Node // so far
}

// run returns a rule's result, unless the rule is too large to follow.
func (in *interpreter) run(rule *ir.Rule) (_ form, ok bool) {
	in.rolled, in.needs, in.fuel = map[string]int{}, nil, 300
	top := &frame{rule: rule, locals: make([]form, rule.Slots)}
	for i, param := range rule.Params {
		top.locals[i] = in.atom("parameter "+param.Name, atom{decl: param})
	}
	result := in.eval(rule.Body, top)
	return result, in.fuel > 0
}

func (in *interpreter) atom(key string, a atom) form {
	if in.atoms[key] == nil {
		a.id = len(in.atoms)
		in.atoms[key] = &a
	}
	return form{terms: []term{{in.atoms[key], num.One}}}
}

func (in *interpreter) eval(n *ir.Node, f *frame) form {
	const mostBits = 256
	if in.fuel--; in.fuel <= 0 {
		return form{}
	}
	result, known := form{}, false
	if in.assume != nil {
		result, known = in.assume(n, f)
	}
	if !known {
		result, known = in.open(n, f)
	}
	if !known {
		return in.opaque(n, f)
	}
	if result.constant.Bits() > mostBits || slices.ContainsFunc(result.terms, func(t term) bool { return t.times.Bits() > mostBits }) {
		in.fuel = 0
	}
	return result
}

// open evaluates the nodes that forms can follow.
func (in *interpreter) open(n *ir.Node, f *frame) (_ form, known bool) {
	arg := func(i int) form { return in.eval(n.Args[i], f) }
	one, minus := form{constant: num.One}, num.One.Neg()
	switch n.Op {
	case ir.Const:
		return in.literal(n.Value), true
	case ir.Local:
		return f.locals[n.Slot], true
	case ir.Stat:
		return in.atom(fmt.Sprint("stat ", n.Var.Index), atom{decl: n.Var, lucky: in.readsLuck(n)}), true
	case ir.Neg:
		return form{}.plus(minus, arg(0)), true
	case ir.Not:
		return one.plus(minus, arg(0)), true
	case ir.Add:
		return arg(0).plus(num.One, arg(1)), true
	case ir.Sub:
		return arg(0).plus(minus, arg(1)), true
	case ir.Mul, ir.Div, ir.And, ir.Or:
		return in.combine(n, arg(0), arg(1)), true
	case ir.If:
		return in.branch(n, f)
	case ir.Block:
		for _, let := range n.Statements() {
			f.locals[let.Slot], f.lets = in.eval(let.Args[0], f), append(f.lets, let)
		}
		return arg(len(n.Args) - 1), true
	case ir.Call:
		if n.Rule.Recursive || len(n.Args) == 0 && !in.readsLuck(n) && !n.Rule.Flag("hidden") && !n.Constant() {
			break
		}
		callee := &frame{rule: n.Rule, locals: make([]form, n.Rule.Slots)}
		for i := range n.Args {
			callee.locals[i] = arg(i)
		}
		return in.eval(n.Rule.Body, callee), true
	case ir.MakeRecord:
		record := form{fields: make([]form, len(n.Args))}
		for i, slot := range n.Type.Shape.Written {
			record.fields[slot] = arg(i)
		}
		return record, true
	case ir.Field:
		whole := arg(0)
		if whole.fields != nil {
			return whole.fields[n.Slot], true
		}
		return in.atom(fmt.Sprint(whole.key(), ".", n.Slot), atom{lucky: whole.isLucky()}), true
	case ir.Count, ir.Sum:
		var sum form
		for _, item := range n.Args[0].Args {
			if n.Args[0].Op == ir.MakeList {
				sum = sum.plus(num.One, in.eval(item, f))
			}
		}
		return sum, n.Args[0].Op == ir.MakeList
	}
	return form{}, false
}

func (in *interpreter) literal(v ir.Value) form {
	switch {
	case v.Kind() == ir.Number:
		return form{constant: v.Num()}
	case v.Kind() == ir.Bool && v.Bool():
		return form{constant: num.One}
	case v.Kind() == ir.Bool:
		return form{}
	}
	return in.atom(fmt.Sprint("literal ", v.Kind(), v), atom{literal: v})
}

// combine multiplies or divides. Of bools, "and" is the product, and "or" is its dual.
func (in *interpreter) combine(n *ir.Node, x, y form) form {
	if n.Op != ir.Div && x.isConstant() {
		x, y = y, x
	}
	switch {
	case !y.isConstant(), n.Op == ir.Div && y.is(0):
		return in.atom(fmt.Sprint(n.Op, "(", x.key(), ",", y.key(), ")"), atom{lucky: x.isLucky() || y.isLucky()})
	case n.Op == ir.Div:
		return form{}.plus(y.constant.Inv(), x)
	case n.Op == ir.Or && y.is(0):
		return x
	case n.Op == ir.Or:
		return y
	}
	return form{}.plus(y.constant, x)
}

// branch follows an If that is decided, or whose only luck lies behind a condition with a name.
func (in *interpreter) branch(n *ir.Node, f *frame) (_ form, known bool) {
	test := in.eval(n.Args[0], f)
	if test.is(0) {
		return in.eval(n.Args[2], f), true
	}
	if !test.is(1) {
		a, otherwise := test.sole(), n.Args[2]
		if a == nil || a.decl == nil || a.lucky || !n.Args[0].Fixed() || !in.readsLuck(n.Args[1]) || otherwise.Op != ir.Const {
			return form{}, false
		}
		in.needs = append(in.needs, a.decl)
	}
	return in.eval(n.Args[1], f), true
}

// opaque knows a node by its text and its locals. The kth making of a roll
// in one run is the kth in another, which couples the runs.
func (in *interpreter) opaque(n *ir.Node, f *frame) form {
	a, key := atom{lucky: in.readsLuck(n)}, fmt.Sprint(n.Op, " ", n.Type, " ", n.Span.Text())
	n.Walk(func(part *ir.Node) bool {
		if part.Op == ir.Local && n.Locals.Has(part.Slot) {
			key, a.lucky = fmt.Sprint(key, " ", part.Type, " ", f.locals[part.Slot].key()), a.lucky || f.locals[part.Slot].isLucky()
		}
		return len(part.Locals) > 0
	})
	if n.Op == ir.Call && len(n.Args) == 0 {
		a.decl = n.Rule
	} else if n.Op == ir.Chance && n.Args[0].Fixed() {
		odds := in.eval(n.Args[0], f)
		a.odds = &odds
	}
	if n.Random {
		in.rolled[key]++
		key += fmt.Sprint(" #", in.rolled[key])
	}
	return in.atom(key, a)
}

func (s *Study) readsLuck(n *ir.Node) bool {
	return slices.ContainsFunc(s.Lucks, func(v *ir.Var) bool { return n.Stats.Has(v.Index) })
}
