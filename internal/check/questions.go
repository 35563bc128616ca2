package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// maxEvents bounds the events of one `after`.
const maxEvents = 10_000_000

// questions checks the scenarios, and the expects of the pack's own file.
func (c *checker) questions() {
	for _, e := range c.entries {
		if decl, ok := e.Decl.(*syntax.Scenario); ok {
			c.current = decl.Name.Name
			c.scenario(e.checked.(*ir.Scenario), decl)
		}
	}
	for _, decl := range c.files[0].Decls {
		if decl, ok := decl.(*syntax.Expect); ok {
			c.prog.Expects = append(c.prog.Expects, c.expect(decl))
		}
	}
}

func (c *checker) expect(decl *syntax.Expect) *ir.Expect {
	c.current = ""
	c.mentions(func(name string) {
		if _, isRule := c.prog.ByName[name].(*ir.Rule); isRule && c.current == "" {
			c.current = name
		}
	}).expr(decl.X)
	e := &ir.Expect{Info: ir.Info{Keyword: "expect", Name: c.current, Index: len(c.prog.Expects), Span: decl.Span, Doc: decl.Doc}}
	c.annotate(e, &decl.Header)

	c.enter(true)
	n := c.expr(decl.X)
	switch decl.Verb {
	case "":
		n = c.want(n, ir.BoolType)
	case "about":
		n, e.Promise, e.Figure = c.want(n, ir.NumberType), ir.About, figure(decl.Figure)
	case "rises":
		n, e.Promise = c.ordered(n)[0], ir.Rises
	case "falls":
		n, e.Promise = c.ordered(n)[0], ir.Falls
	default:
		e.Promise = ir.Ignores
	}
	if n.Random && e.Promise != ir.Ignores {
		c.errorf(n.Span, "an expect cannot be random").Hintf("Ask about its odds or its average, as in odds(d6 > 3) == 50%% or mean(d6) == 3.5.")
	}
	e.Query = *c.query(decl.X, n)
	if decl.Axis != nil {
		e.Axis, _ = c.target(decl.Axis)
	}
	e.Given, e.After = c.settings(decl.Given, true), c.steps(decl.After)
	return e
}

func figure(x syntax.Expr) num.Literal {
	if negated, ok := x.(*syntax.Unary); ok {
		literal := figure(negated.X)
		literal.Value = literal.Value.Neg()
		return literal
	}
	return x.(*syntax.Number).Literal
}

// target finds what a setting sets, and reports whether that is sound.
func (c *checker) target(name *syntax.Ident) (ir.Setting, bool) {
	s := ir.Setting{Span: name.Span}
	switch decl := find[ir.Decl](c, name, "stat", "state", "source").(type) {
	case *ir.Var:
		s.Var = decl
	case *ir.Source:
		s.Source = decl
	default:
		return s, false
	}
	return s, !c.byName[name.Name].broken
}

func (c *checker) settings(all []syntax.Setting, several bool) (settings []ir.Setting) {
	copies := make(map[*ir.Source]int)
	for _, written := range all {
		s, ok := c.setting(written, several)
		if !ok {
			continue
		}
		if s.Source != nil && s.Source.Copies > 1 {
			if copies[s.Source]++; copies[s.Source] > s.Source.Copies {
				c.report(s.Source.CheckCopy(s.Span, copies[s.Source]))
			}
		}
		settings = append(settings, s)
	}
	return settings
}

func (c *checker) setting(written syntax.Setting, several bool) (ir.Setting, bool) {
	s, sound := c.target(written.Name)
	at := written.Value.Where()
	s.Span = s.Span.To(at)
	value, ok := c.constant(written.Value, "a setting")
	if !ok || !sound {
		return s, false
	}
	one, err := s.Accept(at, value)
	if err == nil {
		s.Values = []ir.Value{one}
		return s, true
	}
	if !several || value.Kind() != ir.List {
		c.report(err)
		return s, false
	}
	for _, item := range value.Items() {
		if one, err = s.Accept(at, item); err != nil {
			c.report(err)
			return s, false
		}
		if s.Var != nil && !c.spend(at, int64(s.Var.Domain.Work())) {
			return s, false
		}
		s.Values = append(s.Values, one)
	}
	if len(s.Values) == 0 {
		c.errorf(at, "this list is empty, so the promise would never be tested").Hintf("Give %s at least one value.", s.Name())
	}
	return s, len(s.Values) > 0
}

func (c *checker) steps(all []*syntax.Step) (steps []ir.Step) {
	left := int64(maxEvents)
	for _, written := range all {
		step := ir.Step{Span: written.Span, Times: 1}
		if written.Event == nil {
			step.Wait = written.Wait.Value
		} else {
			step.Event = find[*ir.Event](c, written.Event, "event")
		}
		if written.Times != nil {
			x := written.Times.Value
			times, _ := x.Int64()
			switch {
			case !x.IsInt():
				c.errorf(written.Times.Span, "an event cannot happen %s times", x.Brief()).Hintf("Use a whole number.")
			case num.Int(left).Less(x):
				c.report(diag.Limitf(written.Times.Span, "this makes more than %d events", maxEvents).Hintf("Use fewer, or write a scenario."))
			default:
				step.Times, left = int(times), left-times
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (c *checker) scenario(s *ir.Scenario, decl *syntax.Scenario) {
	var ok bool
	if s.Lasting, ok = c.number(decl.Lasting, "a scenario's length"); ok && s.Lasting.Sign() <= 0 {
		c.errorf(decl.Lasting.Where(), "a scenario must last longer than 0s").Hintf("Write a time such as 10min.")
	}
	s.Given = c.settings(decl.Given, false)
	timings := map[string]ir.Timing{"every": ir.Every, "about every": ir.AboutEvery, "at": ir.AtTime}
	for _, written := range decl.Lines {
		line := &ir.Line{Span: written.Span, Timing: timings[written.When]}
		line.Time, ok = c.number(written.Time, "a time")
		if ok && line.Timing != ir.AtTime && line.Time.Sign() <= 0 {
			c.errorf(written.Time.Where(), "%s %ss would never finish", written.When, line.Time.Brief()).Hintf("Use a time above 0.")
		} else {
			c.notNegative(written.Time, line.Time)
		}
		c.action(line, written)
		s.Lines = append(s.Lines, line)
	}
}

func (c *checker) action(line *ir.Line, written *syntax.Line) {
	if written.Set != nil {
		setting, _ := c.setting(syntax.Setting{Name: written.Set, Value: written.X}, false)
		line.Setting = &setting
		return
	}
	if name, ok := written.X.(*syntax.Ident); ok {
		if line.Event, ok = c.lookUp(name).(*ir.Event); ok {
			return
		}
	}
	c.enter(false)
	line.Tally = c.query(written.X, c.expr(written.X))
}

// question checks an expression that may ask about many rolls in a row.
func (c *checker) question(x syntax.Expr) *ir.Node {
	switch x := syntax.Unparen(x).(type) {
	case *syntax.Call:
		if op, _ := c.function(x.Name.Name); op == ir.Tries || op == ir.LongRun {
			return c.chain(x, op)
		}
	case *syntax.Binary:
		if call, ok := syntax.Unparen(x.X).(*syntax.Call); ok && call.Name.Name == ir.Tries.String() && operators[x.Op].Compares() {
			tries := c.chain(call, ir.Tries)
			return c.node(operators[x.Op], ir.BoolType, x.Span, tries, c.notRandom(x.Y, "what tries is compared with"))
		}
	}
	return c.expr(x)
}

func (c *checker) chain(x *syntax.Call, op ir.Op) *ir.Node {
	if !c.countArguments(x, op) {
		return c.bad(x.Span)
	}
	var n *ir.Node
	if op == ir.LongRun {
		body := c.expr(x.Args[0])
		n = c.node(op, body.Type, x.Span, body)
	} else {
		condition, times := c.typed(x.Args[0], ir.BoolType), literal(x.Span, ir.OfInt(1))
		if len(x.Args) == 2 {
			times = c.notRandom(x.Args[1], "the number of times for tries")
		}
		n = c.node(op, ir.NumberType, x.Span, condition, times)
	}
	n.Random, n.Asks = true, true
	return n
}

func (c *checker) notRandom(x syntax.Expr, what string) *ir.Node {
	n := c.typed(x, ir.NumberType)
	if n.Random {
		c.errorf(n.Span, "%s cannot be random", what).Hintf("Use a fixed number or a stat.")
	} else {
		c.leavesState(n, what)
	}
	return n
}

// ask checks a call of odds, mean, tries or long_run within an expression.
func (c *checker) ask(x *syntax.Call, op ir.Op) *ir.Node {
	switch name := x.Name.Name; {
	case !c.mayAsk:
		c.errorf(x.Name.Span, "%s is a question about the pack, so it cannot be used here", name).
			Hintf("Use it in an expect, or in the expression that you give to luck odds.")
	case op == ir.Tries || op == ir.LongRun:
		c.errorf(x.Name.Span, "%s must be the whole expression, or the whole argument of odds or mean", name).
			Hintf("For example: mean(tries(crit)) + 1, odds(tries(crit) <= 10), or odds(long_run(crit)).")
	default:
		want := ir.BoolType
		if op == ir.Mean {
			want = ir.NumberType
		}
		n := c.node(op, ir.NumberType, x.Span, c.want(c.question(x.Args[0]), want))
		n.Random, n.Sets, n.Asks = false, nil, true
		return n
	}
	return c.bad(x.Span)
}
