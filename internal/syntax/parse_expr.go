package syntax

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// level is how tightly an operator binds.
type level int

const (
	noLevel level = iota
	ofLevel
	orLevel
	andLevel
	notLevel
	compareLevel
	rangeLevel
	sumLevel
	productLevel
	minusLevel
	powerLevel
)

func infixLevel(op string) level {
	switch op {
	case "of":
		return ofLevel
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return compareLevel
	case "..":
		return rangeLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "mod":
		return productLevel
	case "^":
		return powerLevel
	}
	return noLevel
}

// infix returns the level of the operator at tok, if it goes on with the line.
func (p *parser) infix() level {
	if p.ended() || p.limited && p.tok.Text == "in" {
		return noLevel
	}
	return infixLevel(p.tok.Text)
}

func (p *parser) expr() Expr { return p.binary(ofLevel) }

// looped reads an expression in a place where until, while or given may follow it.
func (p *parser) looped() Expr {
	siblings, start := p.tallest, p.tok.Start
	p.tallest = 0
	x := p.expr()
	if p.atLoop() {
		word := p.join().Text
		condition := p.expr()
		x = &Loop{At: p.node(start), Word: word, X: x, Cond: condition}
		if p.atLoop() {
			panic(diag.Errorf(p.span(p.tok), "%q cannot follow %q without parentheses", p.tok.Text, word).
				Hintf("%s", written("(d6 given it > 1) until it == 6")))
		}
	}
	p.tallest = max(p.tallest, siblings)
	return x
}

func (p *parser) atLoop() bool { return isLoopWord(p.tok.Text) && !p.ended() }

func isLoopWord(word string) bool { return word == "until" || word == "while" || word == "given" }

// binary reads an expression whose operators are at that level or tighter.
func (p *parser) binary(loosest level) Expr {
	siblings, start := p.tallest, p.tok.Start
	p.tallest = 0
	x := p.operand(loosest)
	for at := p.infix(); at >= loosest; at = p.infix() {
		switch at {
		case ofLevel:
			y := p.nested(ofLevel)
			x = &Repeat{At: p.node(start), Count: x, X: y}
		case powerLevel:
			y := p.nested(minusLevel)
			x = &Binary{At: p.node(start), Op: "^", X: x, Y: y}
		case rangeLevel:
			x = p.rangeFrom(x)
		default:
			op := p.join().Text
			y := p.binary(at + 1)
			x = &Binary{At: p.node(start), Op: op, X: x, Y: y}
		}
		if at == compareLevel && p.infix() == at {
			panic(diag.Errorf(p.span(p.tok), "comparisons do not chain").
				Hintf(`Join two with "and", as in: 1 < x and x < 5`))
		}
	}
	p.tallest = max(p.tallest, siblings)
	return x
}

// nested passes the operator at tok, and reads its operand one level deeper.
func (p *parser) nested(loosest level) Expr {
	p.nest()
	p.join()
	x := p.binary(loosest)
	p.nesting--
	return x
}

func (p *parser) rangeFrom(from Expr) Expr {
	p.join()
	r := &Range{From: from, To: p.binary(sumLevel)}
	if p.accept("step") {
		r.Step = p.binary(sumLevel)
	}
	if p.at("..") {
		panic(diag.Errorf(p.span(p.tok), "a range has only two ends").Hintf("%s", written("0..100 step 5")))
	}
	r.At = p.node(from.Where().Start)
	return r
}

func (p *parser) operand(loosest level) Expr {
	start := p.tok.Start
	switch {
	case p.at("-"):
		x := p.nested(minusLevel)
		return &Unary{At: p.node(start), Op: "-", X: x}
	case p.at("not"):
		if loosest > notLevel {
			panic(diag.Errorf(p.span(p.tok), `"not" cannot follow %s`, quote(p.prev.Text)).
				Hintf("Put it in parentheses: (not …)"))
		}
		x := p.nested(notLevel)
		return &Unary{At: p.node(start), Op: "not", X: x}
	case p.at("if"):
		return p.ifLadder()
	case p.at("pick") && p.peek().Text != "{":
		return p.pickFrom()
	}
	return p.suffixes(p.primary())
}

func (p *parser) suffixes(x Expr) Expr {
	for start := x.Where().Start; ; {
		switch {
		case p.at("["):
			index := &Index{X: x}
			p.enclosed(func() { index.Key = p.expr() })
			index.At, x = p.node(start), index
		case p.accept("."):
			if n, ok := x.(*Number); ok {
				panic(diag.Errorf(p.since(start).Span, "a number cannot end in a point").Hintf("Write %s, with any decimals right after the point.", brief(n.Text())))
			}
			name := p.fieldName("the name of a field or column")
			x = &Selector{At: p.node(start), X: x, Name: name}
		default:
			return x
		}
	}
}

func (p *parser) primary() Expr {
	start := p.tok.Start
	switch {
	case p.atKind(NameToken):
		name := p.ident()
		if !p.at("(") {
			name.At = p.node(start)
			return name
		}
		call := &Call{Name: name}
		p.items(",", func() {
			if call.By != nil {
				panic(diag.Errorf(call.By.Where(), `"by" belongs after the last argument`).Hintf("%s", written("highest(2, offer by it.power)")))
			}
			call.Args = append(call.Args, p.looped())
			call.By = p.clause("by")
		})
		call.At = p.node(start)
		return call
	case p.at("("):
		paren := &Paren{}
		p.enclosed(func() { paren.X = p.looped() })
		paren.At = p.node(start)
		return paren
	case p.at("["):
		return p.list()
	case p.at("{"):
		return p.braces()
	case p.at("pick"):
		return p.pickArms()
	}
	p.tallest = 1
	return p.literal()
}

func (p *parser) list() Expr {
	start := p.tok.Start
	var items []Expr
	var built *Comprehension
	p.items(",", func() {
		if built != nil {
			panic(p.notClosed(`"]"`))
		}
		items = append(items, p.looped())
		if len(items) > maxItems {
			panic(diag.Limitf(p.since(start).Span, "this list has more than %d items", maxItems).
				Hintf("Split it into several lists."))
		}
		if len(items) == 1 && p.accept("for") {
			built = &Comprehension{X: items[0]}
			built.Name, built.From = p.itemIn("[x * 2 for x in 1..6 if x > 3]")
			built.Cond = p.clause("if")
		}
	})
	if built != nil {
		built.At = p.node(start)
		return built
	}
	return &List{At: p.node(start), Items: items}
}

// itemIn reads "name in XS".
func (p *parser) itemIn(form string) (*Ident, Expr) {
	if !p.tok.isWord() || p.at("in") {
		panic(p.unexpected("a name for the item", written(form)))
	}
	name := p.name("a name for the item")
	p.expect("in", form)
	return name, p.expr()
}

// braces reads a record or a block.
func (p *parser) braces() Expr {
	if first := p.peek(); !first.isWord() || p.after(first).Text != ":" {
		return p.block()
	}
	start, record := p.tok.Start, &Record{}
	p.items(",", func() {
		name := p.fieldName("the name of a field")
		p.expect(":", `{ item: "gold", count: 2d6 }`)
		record.Fields = append(record.Fields, Field{name, p.looped()})
	})
	record.At = p.node(start)
	return record
}

func (p *parser) block() Expr {
	start, block, isBranch := p.tok.Start, &Block{}, p.prev.Text == "then" || p.prev.Text == "else"
	p.items(";", func() {
		switch {
		case p.at(";"):
		case block.Result != nil:
			panic(p.afterResult(block.Result))
		case p.at("let") || p.at("set"):
			block.Statements = append(block.Statements, p.statement())
		default:
			block.Result = p.looped()
			if name, ok := block.Result.(*Ident); ok && (p.at("=") || isChange(p.tok.Text)) {
				panic(diag.Errorf(name.Span, `a statement starts with "let" or "set"`).
					Hintf(`Write "let %[1]s = …" to name a value, "set %[1]s = …" to change a state, or "==" to compare.`, brief(name.Name)))
			}
		}
	})
	block.At = p.node(start)
	if block.Result == nil {
		err := diag.Errorf(block.Span, "this block has no result").Hintf("End it with an expression, which is its value: { let x = d6; x * 2 }")
		if isBranch && slices.ContainsFunc(block.Statements, func(s *Statement) bool { return s.Set }) {
			err.Hint = sometimesSet
		}
		panic(err)
	}
	return block
}

// statement reads a let or a set.
func (p *parser) statement() *Statement {
	word := p.next()
	s := &Statement{Set: word.Text == "set"}
	if s.Set {
		target := p.target("a name")
		var key Expr
		if s.Name, key = Target(target); key != nil {
			s.Row = target
		}
	} else {
		s.Name = p.name("a name")
	}
	p.expect("=", word.Text+" misses = misses + 1")
	s.X = p.looped()
	s.At = p.since(word.Start)
	return s
}

// ifLadder reads an if, and in a loop those that follow its else, so that a
// long ladder does not count as nesting.
func (p *parser) ifLadder() Expr {
	type rung struct {
		*If
		start, tallest int
	}
	var ladder []rung
	p.nest()
	limited := p.limited
	p.limited = false
	for p.at("if") {
		word := p.next()
		x := &If{Cond: p.expr()}
		p.branch("then", word)
		x.Then = p.expr()
		p.branch("else", word)
		ladder = append(ladder, rung{x, word.Start, p.tallest})
		p.checkHeight(len(ladder))
		p.tallest = 0
	}
	p.limited = limited
	last := p.expr()
	for _, r := range slices.Backward(ladder) {
		p.tallest = max(p.tallest, r.tallest)
		r.At, r.Else = p.node(r.start), last
		last = r.If
	}
	p.nesting--
	return last
}

// branch passes then or else, either of which may start a line.
func (p *parser) branch(word string, opening Token) {
	const form = "if blessed then 2 else 1"
	startsArm := p.tok.Text == "else" && p.peek().Text == "=>"
	switch {
	case p.tok.Text == word && !startsArm:
		p.join()
	case p.ended() || startsArm:
		panic(diag.Errorf(p.span(opening), `this "if" has no %q`, word).Hintf("%s", written(form)))
	default:
		panic(p.unexpected(quote(word), written(form)))
	}
}

func (p *parser) pickArms() Expr {
	const form = `pick { 3 => "common", 1 => "rare" }`
	start, pick := p.next().Start, &PickArms{}
	if !p.at("{") {
		panic(p.unexpected(`"{"`, ""))
	}
	p.items(",", func() {
		if pick.Else != nil {
			panic(diag.Errorf(p.span(p.tok), `the "else" arm must come last`).
				Hintf("It gets what the other arms leave, so move it below them."))
		}
		if p.accept("else") {
			p.expect("=>", `pick { 5% => "rare", else => "common" }`)
			pick.Else = p.looped()
			return
		}
		weight := p.expr()
		p.expect("=>", form)
		pick.Arms = append(pick.Arms, Arm{weight, p.looped()})
	})
	pick.At = p.node(start)
	if pick.Arms == nil && pick.Else == nil {
		panic(diag.Errorf(pick.Span, `this "pick" has no arms`).Hintf("%s", written(form)))
	}
	return pick
}

func (p *parser) pickFrom() Expr {
	const form = "pick o in ores by o.weight"
	p.nest()
	start, pick := p.next().Start, &PickFrom{}
	pick.Name, pick.From = p.itemIn(form)
	pick.By = p.clause("by")
	if pick.By != nil {
		pick.Otherwise = p.clause("otherwise")
	}
	if pick.Otherwise == nil {
		pick.Take = p.clause("take")
	}
	if pick.Take != nil && p.at("distinct") {
		p.join()
		pick.Distinct = p.expr()
	}
	p.nesting--
	pick.At = p.node(start)
	return pick
}
