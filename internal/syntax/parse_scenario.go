package syntax

func (p *parser) scenario() *Scenario {
	const form = "scenario run lasting 10min until level == 20 given luck = 5 { every 30s: rarity }"
	p.expect("lasting", form)
	s := &Scenario{Lasting: p.expr(), Until: p.clause("until"), Given: p.given()}
	p.inOrder(form, "until", "given")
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
	if p.at("{") {
		line.Body = p.actions()
	} else {
		p.expect(":", line.When+" 30s: rarity")
		p.brief(line)
	}
	line.At = p.since(start)
	return line
}

// brief reads what follows the colon of a line.
func (p *parser) brief(line *Line) {
	if p.peek().Text == "=" {
		line.X = p.name("a stat, state or source to set")
	} else {
		line.X = p.expr()
	}
	if name, _ := Target(line.X); name != nil && p.accept("=") {
		line.Set, line.X = line.X, p.expr()
	}
}

// actions reads the statements of a scenario that stand in braces.
func (p *parser) actions() (actions []*Action) {
	p.body("every 1s { if swing { fire crit_landed } }", func() { actions = append(actions, p.action()) })
	return actions
}

func (p *parser) action() *Action {
	start, a := p.tok.Start, &Action{Word: p.tok.Text}
	switch {
	case p.at("let") || p.at("set"):
		a.Statement = p.statement()
	case p.accept("fire"):
		a.Event = p.name("an event")
	case p.accept("equip"):
		a.X = p.expr()
	case p.accept("tally"):
		a.X = p.looped()
		if p.accept("as") {
			a.As = p.quoted("the tally's name")
		}
	case p.accept("if"):
		a.X = p.expr()
		a.Then, a.Else = p.actions(), p.otherActions()
	default:
		panic(p.unexpected(`"let", "set", "fire", "equip", "tally" or "if"`,
			`Between a line's braces, say what to do with each thing: tally rarity, fire healed, set luck = 10.`))
	}
	a.At = p.since(start)
	return a
}

// otherActions reads the else of an if statement, which may start a line.
func (p *parser) otherActions() []*Action {
	if p.tok.Text != "else" {
		return nil
	}
	p.join()
	if !p.at("if") {
		return p.actions()
	}
	p.nest()
	rung := p.action()
	p.nesting--
	return []*Action{rung}
}
