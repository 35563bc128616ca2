package syntax

import "github.com/luck-engine/luck/internal/diag"

const (
	// MaxNesting is how deep brackets, prefix operators and forms that group
	// to the right may lie within one another.
	MaxNesting = 200
	// MaxHeight bounds the height of every tree, flat chains such as 1+1+…
	// included, so that it is safe to walk by recursion.
	MaxHeight = 1000
	// maxItems is the limit on a list, met here before a longer one fills memory.
	maxItems = 100_000
)

// Parse reads a pack's file. It always returns one, in which a declaration
// with a mistake is a BadDecl.
func Parse(src *diag.File) (*File, diag.List) {
	p := newParser(src)
	file := &File{Source: src}
	for p.tok.Kind != EndToken && len(p.errors) < diag.MaxErrors {
		file.Decls = append(file.Decls, p.declaration()...)
	}
	return file, p.errors
}

// ParseExpr reads the expression given to a tool. After a mistake it is a Bad.
func ParseExpr(src *diag.File) (Expr, diag.List) {
	p := newParser(src)
	var x Expr
	if err := p.try(func() { x = p.looped(); p.endOfText("an operator or the end of the expression") }); err != nil {
		return &Bad{At{diag.Span{File: src, End: len(src.Text)}}}, diag.List{err}
	}
	return x, nil
}

// ParseSteps reads events and waits, such as "healed, 3s, shot*50".
func ParseSteps(src *diag.File) ([]*Step, diag.List) {
	p := newParser(src)
	if p.tok.Kind == EndToken {
		return nil, nil
	}
	var steps []*Step
	if err := p.try(func() { steps = p.steps(); p.endOfText("a comma") }); err != nil {
		return nil, diag.List{err}
	}
	return steps, nil
}

// parser descends recursively, and gives up on a declaration by panicking
// with a *diag.Error, which try recovers.
type parser struct {
	src    *diag.File
	errors diag.List

	tok, prev Token
	joined    bool  // a line break before tok ends nothing
	lineFirst Token // the first token of tok's line
	lineAbove Token // the last token before that line

	open    []Token // the brackets around tok
	nesting int
	tallest int  // the height of the tallest finished part of the node being read
	limited bool // an `in` here starts limits, as after a stat's default

	names []*Ident // declared so far by the present declaration

	tried func(text string) // if set, it is told what at looks for
}

func newParser(src *diag.File) *parser {
	p := &parser{src: src}
	p.join()
	return p
}

// try returns the mistake that stopped read, if any.
func (p *parser) try(read func()) (err *diag.Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *diag.Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}

func (p *parser) report(err *diag.Error) {
	if len(p.errors) < diag.MaxErrors {
		p.errors = append(p.errors, err)
	}
}

// next moves on, and returns the token that it passed.
func (p *parser) next() Token {
	p.prev, p.tok, p.joined = p.tok, p.peek(), false
	if p.tok.NewLine {
		p.lineFirst, p.lineAbove = p.tok, p.prev
	}
	return p.prev
}

// join is next for a token after which a line may go on.
func (p *parser) join() Token {
	p.next()
	p.joined = true
	return p.prev
}

func (p *parser) peek() Token { return p.after(p.tok) }

func (p *parser) after(t Token) Token { return Scan(p.src.Text, t.End()) }

// ended reports whether the text, or a line that matters, ends before tok.
func (p *parser) ended() bool {
	if p.tok.Kind == EndToken {
		return true
	}
	return p.tok.NewLine && !p.joined && (len(p.open) == 0 || p.open[len(p.open)-1].Text == "{")
}

// at reports whether that word or sign comes next, and goes on with the line.
func (p *parser) at(text string) bool {
	if p.tried != nil {
		p.tried(text)
	}
	return p.tok.Text == text && !p.ended()
}

func (p *parser) atKind(kind Kind) bool { return p.tok.Kind == kind && !p.ended() }

// accept passes that word or sign, if it comes next.
func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.next()
	switch text {
	case "=", "=>", ",", ":", ".", "in", "step", "by", "take", "otherwise":
		p.joined = true
	}
	return true
}

// expect passes that word or sign. form shows how the whole is written.
func (p *parser) expect(text, form string) {
	if !p.accept(text) {
		panic(p.unexpected(quote(text), written(form)))
	}
}

// clause reads what follows that word, if the word comes next.
func (p *parser) clause(word string) Expr {
	if !p.accept(word) {
		return nil
	}
	return p.expr()
}

func (p *parser) endOfText(want string) {
	if p.tok.Kind != EndToken {
		p.joined = true
		panic(p.unexpected(want, ""))
	}
}

func (p *parser) span(t Token) diag.Span {
	return diag.Span{File: p.src, Start: t.Start, End: t.End()}
}

// since returns the place from start to the end of the last token passed.
func (p *parser) since(start int) At {
	return At{diag.Span{File: p.src, Start: start, End: p.prev.End()}}
}

// node is since for an expression whose parts have just been read.
func (p *parser) node(start int) At {
	p.tallest++
	p.checkHeight(p.tallest)
	return p.since(start)
}

func (p *parser) checkHeight(height int) {
	if height > MaxHeight {
		panic(diag.Limitf(p.span(p.prev), "this expression is a chain of more than %d parts", MaxHeight).
			Hintf("Split it into several rules, or put the parts in a list or a table."))
	}
}

// nest goes one level deeper. The caller lowers p.nesting again.
func (p *parser) nest() {
	if p.nesting++; p.nesting > MaxNesting {
		panic(diag.Limitf(p.span(p.tok), "this is nested more than %d deep", MaxNesting).
			Hintf("Move the inner parts into rules of their own."))
	}
}

// enclosed reads the bracket at tok, then its inside, then its partner.
func (p *parser) enclosed(inside func()) {
	p.nest()
	limited := p.limited
	p.open, p.limited = append(p.open, p.join()), false
	inside()
	if p.tok.Text != p.closer() {
		panic(p.notClosed(quote(p.closer())))
	}
	p.next()
	p.open, p.limited = p.open[:len(p.open)-1], limited
	p.nesting--
}

// closer returns the partner of the innermost open bracket.
func (p *parser) closer() string {
	switch p.open[len(p.open)-1].Text {
	case "(":
		return ")"
	case "[":
		return "]"
	}
	return "}"
}

// items reads a bracket and the items in it, between which stands the
// separator or, in braces, a line break.
func (p *parser) items(separator string, item func()) {
	p.enclosed(func() {
		for closer := p.closer(); p.tok.Text != closer; p.joined = true {
			if p.tok.Kind == EndToken {
				return
			}
			item()
			switch {
			case p.tok.Text == separator:
				p.next()
			case p.tok.Text == closer || p.ended():
			case closer == "}":
				panic(p.notClosed(quote(separator) + `, a new line or "}"`))
			default:
				panic(p.notClosed(quote(separator) + " or " + quote(closer)))
			}
		}
	})
}

// name reads a name that is declared or referred to. what says of what.
func (p *parser) name(what string) *Ident {
	if !p.atKind(NameToken) {
		panic(p.notName(what))
	}
	return p.ident()
}

// fieldName reads any word.
func (p *parser) fieldName(what string) *Ident {
	if !p.tok.isWord() || p.ended() {
		panic(p.unexpected(what, ""))
	}
	return p.ident()
}

func (p *parser) ident() *Ident {
	t := p.next()
	return &Ident{At{p.span(t)}, t.Text}
}
