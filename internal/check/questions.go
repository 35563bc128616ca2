package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

const (
	maxEvents = 10_000_000 // of one `after`
	maxRuns   = 10_000_000 // of one `over`
)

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
	if decl.Runs != nil {
		c.runs(e, decl.Runs)
	}
	return e
}

// runs checks the over of a promise.
func (c *checker) runs(e *ir.Expect, x syntax.Expr) {
	if value, ok := c.number(x, "the number of runs"); ok {
		runs, _ := c.whole(x.Where(), value, "the number of runs", maxRuns)
		e.Runs = int(runs)
	}
	if e.Promise == ir.Ignores {
		c.errorf(x.Where(), "ignores cannot be judged over runs").Hintf("Leave out the over, or compare odds with a number.")
	}
	e.Body.Walk(func(n *ir.Node) bool {
		if n.Op.Class() == ir.Question && n.Op != ir.Odds && n.Op != ir.Mean {
			c.errorf(n.Span, "only odds and mean can be judged over runs").
				Hintf("Leave out the over. For a number of tries, write len(C until it).")
		}
		return n.Asks
	})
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
func (c *checker) target(x syntax.Expr) (ir.Setting, bool) {
	name, key := syntax.Target(x)
	s := ir.Setting{Span: x.Where()}
	switch decl := find[ir.Decl](c, name, "stat", "state", "source").(type) {
	case *ir.Var:
		s.Var = decl
	case *ir.Source:
		s.Source = decl
	default:
		return s, false
	}
	sound := !c.byName[name.Name].broken
	if key != nil && sound {
		s.Var, s.Source = c.constantRow(s.Var, key, s.Span), nil
		sound = s.Var != nil
	}
	return s, sound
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
	s, sound := c.target(written.Target)
	at := written.Value.Where()
	s.Span = s.Span.To(at)
	value, ok := c.constant(written.Value, "a setting")
	if !ok || !sound {
		return s, false
	}
	if s.Var != nil && value.Kind() == ir.Text {
		c.noteKey(at, s.Var.Type.Table, value)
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
