package syntax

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
		e.Verb, e.Axis = verb, p.name("a stat or a source")
	}
	e.Given = p.given()
	if p.accept("after") {
		e.After = p.steps()
	}
	p.inOrder("expect mean(gold) about 2.5 given luck = 50, depth = 3 after healed, 3s",
		"about", "rises", "falls", "ignores", "given", "after")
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

func (p *parser) given() (settings []Setting) {
	for more := p.accept("given"); more; more = p.comma() {
		if settings != nil && p.at("after") && p.peek().Text != "=" {
			break
		}
		name := p.name("a stat, state or source to set")
		p.expect("=", "given luck = 50, depth = 3")
		settings = append(settings, Setting{name, p.expr()})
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

func (p *parser) scenario() *Scenario {
	const form = "scenario run lasting 10min given luck = 5 { every 30s: rarity }"
	p.expect("lasting", form)
	s := &Scenario{Lasting: p.expr(), Given: p.given()}
	p.body(form, func() { s.Lines = append(s.Lines, p.scenarioLine()) })
	return s
}

func (p *parser) scenarioLine() *Line {
	start, line := p.tok.Start, &Line{When: p.tok.Text}
	switch {
	case p.accept("about"):
		p.expect("every", "about every 20s: healed")
		line.When = "about every"
	case !p.accept("every") && !p.accept("at"):
		panic(p.unexpected(`"every", "about every" or "at"`, written("every 30s: rarity")))
	}
	line.Time = p.expr()
	p.expect(":", line.When+" 30s: rarity")
	if p.peek().Text == "=" {
		line.Set = p.name("a stat, state or source to set")
		p.expect("=", "at 5min: luck = 10")
	}
	line.X = p.expr()
	line.At = p.since(start)
	return line
}
