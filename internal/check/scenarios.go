package check

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

var timings = map[string]ir.Timing{"every": ir.Every, "about every": ir.AboutEvery, "at": ir.AtTime}

// script checks the statements of one scenario.
type script struct {
	*checker
	tallies map[string][]*ir.Statement
	names   []string // of those, in order
}

func (c *checker) scenario(s *ir.Scenario, decl *syntax.Scenario) {
	var ok bool
	if s.Lasting, ok = c.number(decl.Lasting, "a scenario's length"); ok && s.Lasting.Sign() <= 0 {
		c.errorf(decl.Lasting.Where(), "a scenario must last longer than 0s").Hintf("Write a time such as 10min.")
	}
	if decl.Until != nil {
		c.enter(false)
		s.Until = c.watched(c.typed(decl.Until, ir.BoolType), "a scenario's until")
	}
	s.Given = c.settings(decl.Given, false)
	sc := &script{checker: c, tallies: map[string][]*ir.Statement{}}
	for _, written := range decl.Lines {
		line := &ir.Line{Span: written.Span, Timing: timings[written.When]}
		c.timing(line, written)
		if written.X != nil {
			line.Body = []*ir.Statement{sc.brief(written)}
		} else {
			line.Body = sc.statements(written.Body, nil)
		}
		s.Lines = append(s.Lines, line)
	}
	sc.joinTallies()
}

// watched wraps the node just checked, which may read stats and state but not roll.
func (c *checker) watched(n *ir.Node, what string) *ir.Query {
	return &ir.Query{Body: c.fixed(n, what), Slots: c.slots}
}

func (c *checker) timing(line *ir.Line, written *syntax.Line) {
	if line.Timing == ir.AtTime && c.isWord(written.Time, "end") {
		line.Timing = ir.AtEnd
		return
	}
	c.enter(false)
	faults := c.faults
	n := c.typed(written.Time, ir.NumberType)
	if line.Timing != ir.AtTime && !n.Constant() {
		line.Period = c.watched(n, "a period")
		return
	}
	time, ok := c.value(n, "a time", faults)
	line.Time = time.Num()
	if ok && line.Timing != ir.AtTime && line.Time.Sign() <= 0 {
		c.errorf(written.Time.Where(), "%s %ss would never finish", written.When, line.Time.Brief()).Hintf("Use a time above 0.")
	} else {
		c.notNegative(written.Time, line.Time)
	}
}

// brief checks what follows the colon of a line.
func (sc *script) brief(written *syntax.Line) *ir.Statement {
	s := &ir.Statement{Span: written.Span}
	if written.Set != nil {
		s.Setting, _ = sc.setting(syntax.Setting{Target: written.Set, Value: written.X}, false)
		return s
	}
	if name, ok := written.X.(*syntax.Ident); ok {
		if s.Event, ok = sc.lookUp(name).(*ir.Event); ok {
			s.Action = ir.Fire
			return s
		}
	}
	sc.enter(false)
	sc.tally(s, written.X, nil)
	return s
}

// statements checks those between one pair of braces, given the lets outside them.
func (sc *script) statements(all []*syntax.Action, lets []*ir.Var) (statements []*ir.Statement) {
	for _, written := range all {
		if !sc.spend(written.Span, 64*int64(len(lets))) {
			break
		}
		s := &ir.Statement{Span: written.Span, Params: slices.Clip(lets)}
		sc.enter(false)
		for _, let := range lets {
			sc.bind(let.Name, let.NameSpan, let.Type, let.Unit)
		}
		sc.statement(s, written)
		if s.Action == ir.Keep {
			lets = append(lets, parameter(written.Statement.Name, len(lets), s.X.Body.Type, s.X.Body.Unit))
		}
		statements = append(statements, s)
	}
	return statements
}

func (sc *script) statement(s *ir.Statement, written *syntax.Action) {
	switch written.Word {
	case "let":
		s.Action, s.X = ir.Keep, sc.query(written.Statement.X, sc.expr(written.Statement.X))
	case "set":
		sc.change(s, written.Statement)
	case "fire":
		s.Action, s.Event = ir.Fire, find[*ir.Event](sc.checker, written.Event, "event")
	case "equip":
		source, key := sc.sourceOrKey(written.X)
		s.Action, s.Setting.Source = ir.Equip, source
		if source == nil {
			s.X = sc.query(written.X, key)
		}
	case "tally":
		sc.tally(s, written.X, written.As)
	case "if":
		s.Action, s.X = ir.Choose, sc.query(written.X, sc.typed(written.X, ir.BoolType))
		s.Then, s.Else = sc.statements(written.Then, s.Params), sc.statements(written.Else, s.Params)
	}
}

// change checks a set, which here may be of a stat or a source too.
func (sc *script) change(s *ir.Statement, written *syntax.Statement) {
	s.Setting.Span = written.Span
	var decl ir.Decl
	if !sc.isLocal(written.Name.Name) && written.Row == nil {
		if decl = find[ir.Decl](sc.checker, written.Name, "stat", "state", "source"); decl == nil {
			return
		}
	}
	if source, ok := decl.(*ir.Source); ok {
		s.Action, s.Setting.Source, s.X = ir.SetRank, source, sc.query(written.X, sc.typed(written.X, ir.NumberType))
		return
	}
	if stat, ok := decl.(*ir.Var); ok && !stat.IsState {
		s.Params = append(s.Params, parameter(written.Name, len(s.Params), stat.Type, stat.Unit))
		sc.bind(stat.Name, stat.NameSpan, stat.Type, stat.Unit)
		s.Action, s.Setting.Var, s.X = ir.SetBase, stat, sc.query(written.X, sc.typed(written.X, stat.Type))
		return
	}
	first := sc.slots
	set, value := sc.set(written)
	block := binding(sc.node(ir.Block, ir.BoolType, written.Span, set, literal(written.Span, ir.OfBool(true))), first, "")
	s.Action, s.X = ir.Perform, &ir.Query{Body: block, Slots: sc.slots, Stream: streamOf(written.X, value)}
}

func (sc *script) tally(s *ir.Statement, x syntax.Expr, as *syntax.String) {
	s.Action, s.X = ir.Tally, sc.query(x, sc.expr(x))
	s.Name = strings.ReplaceAll(s.X.Body.Span.Text(), "\r\n", "\n")
	if as != nil {
		s.Name = as.Value
	}
	if as != nil && strings.TrimSpace(s.Name) == "" {
		sc.errorf(as.Span, "a tally's name cannot be empty").Hintf("Name it, or leave out the as.")
	}
	if sc.tallies[s.Name] == nil {
		sc.names = append(sc.names, s.Name)
	}
	sc.tallies[s.Name] = append(sc.tallies[s.Name], s)
}

// joinTallies gives one type to those that share a name.
func (sc *script) joinTallies() {
	for _, name := range sc.names {
		var bodies []*ir.Node
		for _, s := range sc.tallies[name] {
			bodies = append(bodies, s.X.Body)
		}
		sc.joinAll("the tallies called "+diag.Shorten(name, 60), bodies)
		for i, s := range sc.tallies[name] {
			s.X.Body = bodies[i]
		}
	}
}
