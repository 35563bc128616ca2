package syntax

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// keywords start declarations.
var keywords = []string{"rule", "stat", "state", "table", "bag", "event", "source", "expect", "scenario", "game", "include", "override"}

// declaration reads one, with what stands above it. Only an event line gives
// several.
func (p *parser) declaration() (decls []Decl) {
	p.open, p.nesting, p.limited, p.names = nil, 0, false, nil
	var head Header
	start := p.tok.Start
	err := p.try(func() {
		p.preamble(&head, &start)
		head.Override = p.accept("override")
		decls = p.declared(head.Override)
		if !p.ended() {
			panic(p.unexpected("the end of the line", "Is an operator or a comma missing before it?"))
		}
		if goesOn(p.tok) {
			// What was read is only the first part of what was meant.
			p.joined = true
			panic(p.unexpected("a declaration", ""))
		}
	})
	names := p.names
	if err != nil {
		p.report(p.resume(start, err))
		decls = make([]Decl, max(1, len(names)))
		for i := range decls {
			decls[i] = &BadDecl{}
		}
	}
	head.At = p.since(start)
	head.End = max(head.End, start)
	for i, decl := range decls {
		if i < len(names) {
			head.Name = names[i]
		}
		*decl.Head() = head
	}
	return decls
}

// preamble reads docs and annotations, and keeps start at the line it is on.
func (p *parser) preamble(head *Header, start *int) {
	docs := p.docs()
	for p.joined = true; p.at("@"); p.joined = true {
		a := p.annotation()
		if p.tok.Kind == EndToken {
			panic(diag.Errorf(a.Span, "@%s has no declaration below it", brief(a.Key)).
				Hintf("An annotation stands on a line above what it describes."))
		}
		head.Annotations = append(head.Annotations, a)
		docs = append(docs, p.docs()...)
		*start = p.tok.Start
	}
	head.Doc = strings.Join(docs, "\n")
}

// docs returns the ## lines that stand above tok with no blank line between.
func (p *parser) docs() (docs []string) {
	gap := p.src.Text[p.prev.End():p.tok.Start]
	if p.prev.Text != "" {
		_, gap, _ = strings.Cut(gap, "\n")
	}
	for line := range strings.Lines(gap) {
		text := strings.TrimSpace(line)
		if doc, ok := strings.CutPrefix(text, "##"); ok {
			docs = append(docs, strings.TrimPrefix(doc, " "))
		} else if text == "" && strings.HasSuffix(line, "\n") {
			docs = docs[:0]
		}
	}
	return docs
}

func (p *parser) annotation() *Annotation {
	start := p.next().Start
	if p.tok.Start != p.prev.End() || !p.tok.isWord() {
		panic(p.unexpected(`a name right after "@"`, written(`@name "Luck"`)))
	}
	p.next()
	// A language may have a region: name.pt-BR.
	for dotted := false; p.tok.Start == p.prev.End() && (p.at(".") || dotted && p.at("-")); dotted = true {
		if part := p.peek(); part.Start != p.tok.End() || !part.isWord() && part.Kind != NumberToken {
			break
		}
		p.next()
		p.next()
	}
	a := &Annotation{Key: p.src.Text[start+1 : p.prev.End()]}
	if !p.ended() && !p.startsDeclaration(p.tok) {
		a.Value = p.expr()
	}
	a.At = p.since(start)
	if !p.ended() {
		if !p.startsDeclaration(p.tok) {
			panic(p.unexpected("the end of the line", `A text goes in double quotes: @name "Lucky Shot"`))
		}
		p.report(diag.Errorf(p.span(p.tok), "an annotation needs a line of its own").Hintf("Start a new line here."))
	}
	return a
}

// declared reads from the keyword on.
func (p *parser) declared(override bool) []Decl {
	word := p.tok.Text
	if override && (p.ended() || slices.Contains([]string{"game", "include", "expect", "override"}, word)) {
		panic(p.unexpected("a declaration that has a name", written("override rule crit = chance(10%)")))
	}
	if !slices.Contains(keywords, word) {
		panic(p.notDeclaration())
	}
	p.next()
	var decl Decl
	switch word {
	case "game":
		decl = &Game{Title: p.quoted("the game's title")}
	case "include":
		decl = &Include{Path: p.quoted("a file's name")}
	case "expect":
		decl = p.promise()
	case "event":
		var events []Decl
		for more := true; more; more = p.comma() {
			p.declare(word)
			events = append(events, &Event{})
		}
		return events
	default:
		p.declare(word)
		decl = p.named(word)
	}
	return []Decl{decl}
}

func (p *parser) declare(kind string) {
	p.names = append(p.names, p.name("a name for the "+kind))
}

// named reads what follows the name of a declaration of that kind.
func (p *parser) named(kind string) Decl {
	switch kind {
	case "rule":
		return p.rule()
	case "table":
		return p.table()
	case "bag":
		return p.bag()
	case "source":
		return p.source()
	case "scenario":
		return p.scenario()
	}
	p.expect("=", kind+" depth = 1 in 1..50")
	v := &Var{State: kind == "state", Default: p.defaultValue(), In: p.clause("in")}
	if p.at("per") && !v.State {
		panic(diag.Errorf(p.span(p.tok), `a stat cannot have "per"`).Hintf("Only a state has a value for each row."))
	}
	if p.accept("per") {
		v.Per = p.name("a table")
		p.inOrder("state owned = 0 in 0..5 step 1 per cards", "in", "per")
	}
	return v
}

// comma passes a comma, and reports whether the list goes on after it.
func (p *parser) comma() bool {
	if !p.accept(",") {
		return false
	}
	if p.tok.Kind == EndToken || p.tok.NewLine && p.startsDeclaration(p.tok) {
		p.joined = false
		return false
	}
	return !p.at("{")
}

// defaultValue reads an expression that stops before the `in` of its limits.
func (p *parser) defaultValue() Expr {
	p.limited = true
	x := p.expr()
	p.limited = false
	return x
}

func (p *parser) rule() *Rule {
	rule := &Rule{}
	if p.at("(") {
		p.items(",", func() {
			param := &Param{Name: p.name("a name for the parameter")}
			if p.accept("=") {
				param.Default = p.defaultValue()
			}
			param.In = p.clause("in")
			rule.Params = append(rule.Params, param)
		})
	}
	switch {
	case p.accept("="):
		rule.Body = p.looped()
	case p.at("{"):
		p.tallest = 0
		rule.Body = p.braces()
	default:
		panic(p.unexpected(`"=" or "{"`, written("rule crit = chance(5%)")))
	}
	return rule
}

func (p *parser) bag() *Bag {
	const form = "bag next_piece = p in pieces by p.copies"
	p.expect("=", form)
	bag := &Bag{}
	if p.at("pick") {
		panic(diag.Errorf(p.span(p.tok), `a bag is written without "pick"`).Hintf("%s", written(form)))
	}
	bag.Item, bag.From = p.itemIn(form)
	bag.By = p.clause("by")
	if p.at("otherwise") || p.at("take") {
		panic(diag.Errorf(p.span(p.tok), "a bag cannot have %q", p.tok.Text).
			Hintf(`It gives one of its items each time. For several, write "3 of" before its name where it is drawn.`))
	}
	return bag
}
