package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// group checks declarations that mention each other, or just one.
func (c *checker) group(members []*vertex) {
	for _, v := range members {
		c.workOutBlank(v.entry) // first, so that it can read no table that leads back to its own
	}
	faults := c.faults
	var rules []*vertex
	for _, v := range members {
		c.current = v.Head().Name.Name
		switch decl := v.Decl.(type) {
		case *syntax.Rule:
			c.parameters(v.checked.(*ir.Rule), decl)
			v.stage, rules = callable, append(rules, v)
			continue
		case *syntax.Var:
			c.statOrState(v.checked.(*ir.Var), decl)
		case *syntax.Bag:
			c.bag(v.checked.(*ir.Bag), decl)
		}
		v.stage, v.broken = done, v.broken || c.faults != faults
	}
	recursive := cyclic(members)
	if recursive {
		c.inferRecursive(rules)
	}
	for _, v := range rules {
		rule := v.checked.(*ir.Rule)
		c.ruleBody(v.entry)
		if rule.Recursive = recursive; !recursive {
			v.typ, v.effects = rule.Body.Type, rule.Body.Effects
		}
		for _, used := range v.uses {
			if called, ok := used.checked.(*ir.Rule); ok {
				rule.Calls = append(rule.Calls, called)
			}
		}
	}
	for _, v := range rules {
		v.stage, v.broken = done, c.faults != faults
	}
}

func (c *checker) statOrState(v *ir.Var, decl *syntax.Var) {
	if decl.Per != nil {
		c.perRow(v, decl)
		return
	}
	c.variable(v, decl.Default, decl.In)
	v.Unit = formatted(&decl.Header, v.Unit)
	if v.Domain.Each != nil && !v.IsState {
		c.errorf(v.Domain.Span, `"list of" cannot limit a stat`).Hintf("Only a state or a parameter can have it.")
	}
}

func parameter(name *syntax.Ident, index int, t *ir.Type, unit ir.Unit) *ir.Var {
	return &ir.Var{Info: ir.Info{Keyword: "parameter", Name: name.Name, Index: index, Span: name.Span, NameSpan: name.Span}, Type: t, Unit: unit}
}

func (c *checker) parameters(rule *ir.Rule, decl *syntax.Rule) {
	if slices.Contains(closedNames, rule.Name) {
		c.errorf(decl.Name.Span, "a rule cannot be called %s, which is a built-in function", rule.Name).Hintf("Choose another name.")
	}
	seen := make(map[string]bool)
	for i, written := range decl.Params {
		param := parameter(written.Name, i, ir.NumberType, "")
		if seen[param.Name] {
			c.errorf(param.Span, "rule %s has two parameters called %s", rule.Name, param.Name).Hintf("Rename one of them.")
		}
		seen[param.Name] = true
		c.variable(param, written.Default, written.In)
		rule.Params = append(rule.Params, param)
	}
}

func (c *checker) ruleBody(e *entry) {
	rule := e.checked.(*ir.Rule)
	c.current = rule.Name
	c.enter(false)
	c.inRule = true
	for _, param := range rule.Params {
		c.bind(param.Name, param.NameSpan, param.Type, param.Unit)
	}
	rule.Body = c.expr(e.Decl.(*syntax.Rule).Body)
	rule.Slots, rule.Unit = c.slots, formatted(e.Head(), rule.Body.Unit)
}

// inferRecursive guesses the types and effects of rules that reach each other,
// by checking their bodies quietly until no guess changes.
func (c *checker) inferRecursive(rules []*vertex) {
	const maxGuesses = 12 // past this, a type is growing for ever
	guesses := make(map[*vertex]int)
	queued := make(map[*vertex]bool)
	for _, v := range rules {
		queued[v] = true
	}
	faults := c.faults
	c.quiet = true
	var unsettled *vertex
	for queue := slices.Clone(rules); len(queue) > 0 && unsettled == nil; queue = queue[1:] {
		v := queue[0]
		queued[v] = false
		c.ruleBody(v.entry)
		body := v.checked.(*ir.Rule).Body
		if !c.spend(body.Span, int64(body.Span.End-body.Span.Start)) || body.Type.Same(v.typ) {
			continue
		}
		v.typ = body.Type
		if guesses[v]++; guesses[v] > maxGuesses {
			unsettled = v
		}
		for _, caller := range v.usedBy {
			if caller.stage == callable && !queued[caller] {
				queued[caller], queue = true, append(queue, caller)
			}
		}
	}
	c.quiet, c.faults = false, faults
	// Each reaches all the others, so they share their effects.
	bodies := make([]*ir.Node, 0, len(rules))
	for _, v := range rules {
		if body := v.checked.(*ir.Rule).Body; body != nil {
			bodies = append(bodies, body)
		}
	}
	shared := c.combine(diag.Span{}, bodies)
	for _, v := range rules {
		if v.effects = shared; unsettled != nil {
			v.typ = ir.NeverType
		}
	}
	if unsettled != nil {
		c.current = unsettled.Head().Name.Name
		c.errorf(unsettled.Head().Name.Span, "rule %s has no one type: its result holds its own result", c.current).
			Hintf("Join lists with + instead of putting one inside another.")
	}
}

// variable checks the default and limits of a stat, state or parameter.
func (c *checker) variable(v *ir.Var, written, in syntax.Expr) {
	v.Type = ir.NumberType
	limitsKnown := in == nil || c.domain(v, in)
	v.Unit = v.Domain.Unit
	if written == nil {
		return
	}
	c.enter(false)
	faults := c.faults
	n := c.expr(written)
	v.Unit = cmp.Or(v.Unit, writtenUnit(n))
	if in == nil {
		v.Type = concrete(n.Type, c.faults == faults)
	}
	value, ok := c.value(c.want(n, v.Type), "a default", faults)
	if !ok {
		value = ir.OfInt(0) // never used, but callers may still leave it out
	}
	if v.Default = value; ok && limitsKnown {
		c.reportAny(v.Check(n.Span, value))
	}
}

// concrete makes the items of an empty list numbers, unless a mistake hid them.
func concrete(t *ir.Type, sound bool) *ir.Type {
	switch {
	case !sound:
	case t.Kind == ir.Never:
		return ir.NumberType
	case t.Kind == ir.List:
		return ir.ListOf(concrete(t.Elem, sound))
	case t.Kind == ir.Record:
		fields := make([]*ir.Type, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = concrete(field, sound)
		}
		return ir.RecordOf(t.Shape, fields)
	}
	return t
}

// domain checks what follows `in`, which also gives the type.
func (c *checker) domain(v *ir.Var, in syntax.Expr) bool {
	d := &v.Domain
	d.Span = in.Where()
	if each := c.listLimits(in); each != nil {
		item := &ir.Var{Info: v.Info, Type: ir.NumberType}
		known := c.domain(item, each)
		v.Type, d.Each, d.Unit = ir.ListOf(item.Type), &item.Domain, item.Domain.Unit
		return known
	}
	if limits, ok := syntax.Unparen(in).(*syntax.Range); ok {
		return c.limits(d, limits)
	}
	c.enter(false)
	faults := c.faults
	n, elem := c.list(in)
	v.Type, d.Unit = elem, n.Unit
	list, ok := c.value(n, "a limit", faults)
	if !ok {
		return false
	}
	if len(list.Items()) == 0 {
		c.errorf(n.Span, "this list is empty, so it allows nothing").Hintf("List the values that %s may have.", v.Name)
		return false
	}
	d.WholeTable = elem.Kind == ir.Row && list.Equal(elem.Table.Rows)
	if d.Items = list.Items(); elem.Kind == ir.Number {
		d.Limited, d.Lo, d.Hi = true, slices.MinFunc(d.Items, ir.Compare).Num(), slices.MaxFunc(d.Items, ir.Compare).Num()
	}
	return c.spend(n.Span, int64(list.Size()))
}

// listLimits returns what follows "list of" in some limits, or nil.
func (c *checker) listLimits(in syntax.Expr) syntax.Expr {
	if of, ok := syntax.Unparen(in).(*syntax.Repeat); ok && c.isWord(of.Count, "list") {
		return of.X
	}
	return nil
}

func (c *checker) limits(d *ir.Domain, r *syntax.Range) bool {
	lo, unitLo, okLo := c.quantity(r.From, "a limit")
	hi, unitHi, okHi := c.quantity(r.To, "a limit")
	d.Unit = cmp.Or(unitLo, unitHi)
	if !okLo || !okHi {
		return false
	}
	if hi.Less(lo) {
		c.errorf(r.Span, "the lower limit %s is above the upper limit %s", lo.Brief(), hi.Brief()).Hintf("Put the lower first.")
		return false
	}
	if r.Step != nil {
		step, unit, ok := c.quantity(r.Step, "a step")
		if !ok {
			return false
		}
		if step.Sign() <= 0 {
			c.errorf(r.Step.Where(), "a step must be above 0, but this is %s", step.Brief()).Hintf("Leave the step out to allow every number.")
			return false
		}
		d.Step, d.Unit, hi = step, cmp.Or(d.Unit, unit), hi.Sub(hi.Sub(lo).Mod(step))
	}
	d.Limited, d.Lo, d.Hi = true, lo, hi
	return true
}

func (c *checker) bag(bag *ir.Bag, decl *syntax.Bag) {
	c.enter(false)
	faults := c.faults
	from, elem := c.list(decl.From)
	cell := ir.Indexes{int32(bag.Cell)}
	bag.Body = &ir.Node{Op: ir.Draw, Type: elem, Unit: formatted(&decl.Header, from.Unit), Span: decl.Name.Span, Bag: bag, Effects: ir.Effects{Random: true, Reads: cell, Sets: cell}}
	list, _ := c.value(from, "a bag's list", faults)
	bag.Items = list.Items()

	c.enter(false)
	c.bindItem(decl.Item, from)
	by := c.weight(decl.By)
	if !c.isConstant(by, "a bag's number of copies") || c.faults != faults {
		return
	}
	for _, item := range bag.Items {
		value, ok := c.run(by, item)
		if !ok {
			return
		}
		copies, whole := value.Num().Int64()
		if !whole || copies < 0 || copies > math.MaxInt64-bag.Total {
			c.errorf(by.Span, "a bag cannot hold %s copies of %s", value.Brief(), item.Brief()).
				Hintf("Copies are whole numbers, 0 or more, and together fit in 63 bits.")
			return
		}
		bag.Copies, bag.Total = append(bag.Copies, copies), bag.Total+copies
	}
	if bag.Total == 0 {
		c.errorf(decl.Name.Span, "bag %s has nothing in it", bag.Name).Hintf("Give some item 1 copy or more.")
	}
}

// whole checks a constant that counts something, from 1 up to a limit.
func (c *checker) whole(at diag.Span, x num.Num, what string, most int64) (int64, bool) {
	n, ok := x.Int64()
	if ok && 1 <= n && n <= most {
		return n, true
	}
	err := c.errorf(at, "%s cannot be %s", what, x.Brief()).Hintf("It is a whole number from 1 to %d.", most)
	err.Limit = num.Int(most).Less(x)
	return 1, false
}
