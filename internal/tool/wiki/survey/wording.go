package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Gate is the one roll through which luck comes into a rule, and what a success
// does. That holds for any arguments and stats, so it can be said in words.
type Gate struct {
	Roll    *ir.Rule // which is no rule of the pack's if the roll has no name
	Changes []Change
	Needs   []ir.Decl // what must be true for the roll to count
	// Whole is set if the Changes are all that a success does, and luck does no more.
	Whole bool
}

// Change is what a success does to a result, or to one field of it.
type Change struct {
	Kind      ChangeKind
	Field     string
	Of        ir.Decl // what a failure gives, if that has a name
	Unit      ir.Unit
	By        num.Num  // for Scales and Adds
	Won, Lost ir.Value // for Replaces and Sets
}

// ChangeKind is how a success differs from a failure.
type ChangeKind uint8

// The kinds of change.
const (
	Scales ChangeKind = iota
	Adds
	Replaces
	Sets    // it is always Won, whatever a failure gives
	Rescues // it is true, which it otherwise only may be
	Enables // a failure gives 0 or false
)

// Gate returns that of a rule, or nil.
func (s *Study) Gate(rule *ir.Rule) *Gate {
	if !rule.Body.Random || len(rule.Body.Sets) > 0 || !s.readsLuck(rule.Body) {
		return nil
	}
	g, in := new(Gate), &interpreter{Study: s, atoms: map[string]*atom{}}
	var results [2]form
	for won := range results {
		rolls := 0
		in.assume = func(n *ir.Node, f *frame) (form, bool) {
			if !s.isRoll(n) {
				return form{}, false
			}
			g.Roll, rolls = rollOf(n, f, rule), rolls+1
			return form{constant: num.Int(int64(won))}, true
		}
		result, ok := in.run(rule)
		if !ok || rolls != 1 || g.Roll == nil || won == 1 && !slices.Equal(in.needs, g.Needs) {
			return nil
		}
		results[won], g.Needs = result, in.needs
	}
	g.Whole = g.compare(results[1], results[0], rule.Body.Type, Change{Unit: rule.Unit}) && !results[0].isLucky() && !results[1].isLucky()
	if g.Whole && g.Changes == nil {
		return nil
	}
	return g
}

// isRoll reports whether a node is a roll for luck that succeeds or fails, and is not just made of one.
func (s *Study) isRoll(n *ir.Node) bool {
	switch {
	case !n.Random || n.Type.Kind != ir.Bool || !s.readsLuck(n):
		return false
	case n.Op == ir.Call:
		return !n.Rule.Flag("hidden") && s.readsLuck(n.Rule.Body) && (len(n.Args) > 0 || n.Rule.Body.Op != ir.Call)
	}
	return !slices.Contains([]ir.Op{ir.And, ir.Or, ir.Not, ir.If, ir.Block}, n.Op)
}

// rollOf returns a roll as a rule, or nil if it rests on more than the top rule's arguments.
func rollOf(n *ir.Node, f *frame, top *ir.Rule) *ir.Rule {
	if n.Op == ir.Call && len(n.Args) == 0 {
		return n.Rule
	}
	roll := &ir.Rule{Info: ir.Info{Keyword: "roll", Name: top.Name, Span: n.Span}, Query: ir.Query{Body: n, Slots: f.rule.Slots}}
	if len(n.Locals) == 0 {
		return roll
	}
	block := &ir.Node{Op: ir.Block, Type: n.Type, Span: n.Span, Args: []*ir.Node{n}, Effects: n.Effects}
	for _, let := range slices.Backward(f.lets) {
		if !block.Locals.Has(let.Slot) {
			continue
		} else if let.Random {
			return nil
		}
		block.Args = slices.Insert(block.Args, 0, let)
		block.Stats, block.Reads = ir.Union(block.Stats, let.Stats), ir.Union(block.Reads, let.Reads)
		block.Locals = ir.Union(block.Locals.Without(let.Slot), let.Locals)
	}
	if f.rule != top && len(block.Locals) > 0 {
		return nil
	}
	if len(block.Args) > 1 {
		roll.Body = block
	}
	if f.rule == top {
		roll.Params = top.Params
	}
	return roll
}

// compare adds the change between two results, and reports whether it has words for it.
func (g *Gate) compare(won, lost form, t *ir.Type, c Change) bool {
	if won.key() == lost.key() {
		return true
	}
	if won.fields != nil && lost.fields != nil {
		whole := true
		for _, slot := range t.Shape.Written {
			whole = g.compare(won.fields[slot], lost.fields[slot], t.Fields[slot], Change{Field: t.Shape.Names[slot]}) && whole
		}
		return whole
	}
	valueOf := func(f form) ir.Value {
		switch a := f.sole(); {
		case a != nil:
			return a.literal
		case !f.isConstant():
			return ir.Value{}
		case t.Kind == ir.Bool:
			return ir.OfBool(f.is(1))
		}
		return ir.OfNum(f.constant)
	}
	if c.Won, c.Lost = valueOf(won), valueOf(lost); lost.sole() != nil {
		c.Of = lost.sole().decl
	}
	gain := won.plus(num.One.Neg(), lost)
	switch isNumber := t.Kind == ir.Number; {
	case lost.is(0) && (t.Kind == ir.Bool && won.is(1) || isNumber && !won.isConstant()):
		c.Kind = Enables
	case c.Won.Kind() != ir.Never && c.Lost.Kind() != ir.Never:
		c.Kind = Replaces
	case t.Kind == ir.Bool && won.is(1):
		c.Kind = Rescues
	case t.Kind != ir.Bool && c.Won.Kind() != ir.Never:
		c.Kind = Sets
	case isNumber && gain.isConstant():
		c.Kind, c.By = Adds, gain.constant
	case isNumber && lost.terms != nil && won.terms != nil:
		c.Kind, c.By = Scales, won.terms[0].times.Div(lost.terms[0].times)
		if !won.plus(c.By.Neg(), lost).is(0) {
			return false
		}
	default:
		return false
	}
	g.Changes = append(g.Changes, c)
	return true
}

// Linear is a number, or the chance of a roll, to which each point of luck
// always adds the same. A chance then stops at 0% and 100%.
type Linear struct {
	Rates []Rate
	Base  num.Num  // with no luck
	Given study.At // what that takes as given
	Most  ir.Value // the greatest that a number can be, if it has one
}

// Rate is what 1 of a luck stat adds.
type Rate struct {
	Stat *ir.Var
	Each num.Num
}

// Trend returns the sign of the rates, or 0 if they differ in it.
func (l *Linear) Trend() int {
	sign := l.Rates[0].Each.Sign()
	if slices.ContainsFunc(l.Rates, func(r Rate) bool { return r.Each.Sign() != sign }) {
		return 0
	}
	return sign
}

// Linear returns that of a rule, or nil.
func (s *Study) Linear(rule *ir.Rule) *Linear {
	isRoll := rule.Body.Type.Kind == ir.Bool
	if len(rule.Body.Sets) > 0 || !isRoll && (rule.Body.Random || rule.Body.Type.Kind != ir.Number) || s.OpenParam(rule) != nil {
		return nil
	}
	in := &interpreter{Study: s, atoms: map[string]*atom{}}
	f, ok := in.run(rule)
	if a := f.sole(); isRoll && a != nil && a.odds != nil {
		f = *a.odds
	} else if isRoll {
		return nil
	}
	l, held := &Linear{Base: f.constant, Most: ir.OfNum(f.constant)}, new(Sweep)
	for _, t := range f.terms {
		v, isVar := t.decl.(*ir.Var)
		if isVar && v.Flag("luck") && v.Type.Kind == ir.Number {
			l.Rates = append(l.Rates, Rate{v, t.times})
		} else if t.lucky {
			return nil
		}
		if isVar && v.Domain.Limited && l.Most.Kind() == ir.Number {
			l.Most = ir.OfNum(l.Most.Num().Add(num.Max(t.times.Mul(v.Domain.Lo), t.times.Mul(v.Domain.Hi))))
		} else {
			l.Most = ir.Value{}
		}
	}
	if !ok || l.Rates == nil || in.needs != nil {
		return nil
	} else if len(l.Rates) == len(f.terms) {
		return l
	}
	s.hold(held, rule, nil)
	l.Given = slices.DeleteFunc(slices.Concat(s.cases(held)[0], held.Given), func(c ir.Setting) bool { return c.Var.Flag("luck") })
	noLuck := l.Given
	for _, rate := range l.Rates {
		noLuck = explore.With(noLuck, rate.Stat, ir.OfInt(0))
	}
	solve, done := s.solver(held, rule)
	defer done()
	d, err := solve(noLuck)
	if err != nil || isRoll && d.Len() == 1 { // the chance may have been cut off
		return nil
	}
	if l.Base = d.Value(0).Num(); isRoll {
		l.Base = d.Of(ir.OfBool(true))
	}
	return l
}
