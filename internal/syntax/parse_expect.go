package syntax

import (
	"github.com/luck-engine/luck/internal/diag"
)

// promise reads what follows the word expect.
func (p *parser) promise() *Expect {
	e := &Expect{X: p.expr()}
	switch verb := p.tok.Text; {
	case p.accept("about"):
		e.Verb, e.Figure = verb, p.figure()
	case p.accept("rises") || p.accept("falls"):
		p.expect("with", "expect odds(crit) "+verb+" with luck")
		fallthrough
	case p.accept("ignores"):
		e.Verb, e.Axis = verb, p.target("a stat or a source")
	}
	e.Given = p.given()
	if p.accept("after") {
		e.After = p.steps()
	}
	if p.accept("over") {
		e.Runs = p.expr()
		p.expect("runs", "expect odds(wins) >= 80% over 100_000 runs")
	}
	p.inOrder("expect mean(gold) about 2.5 given luck = 50, depth = 3 after healed, 3s over 1000 runs",
		"about", "rises", "falls", "ignores", "given", "after", "over")
	return e
}

// figure reads the literal after about.
func (p *parser) figure() Expr {
	const want = "a number written in digits, such as 2.2%"
	start, negative := p.tok.Start, p.at("-")
	if negative {
		p.join()
	}
	var x Expr = p.number(want)
	if negative {
		x = &Unary{At: p.since(start), Op: "-", X: x}
	}
	if p.infix() != noLevel {
		panic(p.unexpected("the end of the number", `"about" takes `+want+`. For an exact value, use "==".`))
	}
	return x
}

// target reads a name, and perhaps the row that it is for. what says of what.
func (p *parser) target(what string) Expr {
	x := p.suffixes(p.name(what))
	if name, _ := Target(x); name == nil {
		panic(diag.Errorf(x.Where(), "only a name, or one row of a state, can be set").Hintf("%s", written(`owned["whip"]`)))
	}
	return x
}

func (p *parser) given() (settings []Setting) {
	for more := p.accept("given"); more; more = p.comma() {
		if settings != nil && p.at("after") && p.peek().Text != "=" {
			break
		}
		target := p.target("a stat, state or source to set")
		if name, _ := Target(target); name.Name == "it" && !p.at("=") {
			panic(diag.Errorf(name.Span, `in an expect, "given" starts the settings`).Hintf("For a conditional roll, use parentheses: odds((d6 given it > 2) == 6)"))
		}
		p.expect("=", "given luck = 50, depth = 3")
		settings = append(settings, Setting{target, p.expr()})
	}
	return settings
}

func (p *parser) steps() (steps []*Step) {
	for more := true; more; more = p.comma() {
		start, step := p.tok.Start, &Step{}
		switch {
		case p.atKind(NumberToken):
			step.Wait = p.number("a wait")
		case p.atKind(NameToken):
			step.Event = p.ident()
			if p.at("*") {
				p.join()
				step.Times = p.number("a number of times")
			}
		default:
			panic(p.unexpected("an event or a wait", written("healed, 3s, shot*50")))
		}
		step.At = p.since(start)
		steps = append(steps, step)
	}
	return steps
}
