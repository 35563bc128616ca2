package check

import (
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// textAnnotations maps those that need text to an example of it.
var textAnnotations = map[string]string{
	"name": "Card rarity", "doc": "What it does.", "icon": "🎲", "color": "#00FF00", "format": "percent",
	"better": "lower", "link": "https://example.com", "was": "old_name", "allow": "luck-hurts",
}

func (c *checker) annotateAll() {
	for _, e := range c.entries {
		if c.current = e.Head().Name.Name; e.checked != nil {
			c.annotate(e.checked, e.Head())
		}
		if v, ok := e.checked.(*ir.Var); ok && v.Per != nil {
			annotateRows(v)
		}
	}
	c.current = ""
	c.game()
}

func (c *checker) game() {
	var outermost placed
	titled := make(map[*file]bool)
	for _, decl := range c.decls {
		if _, ok := decl.Decl.(*syntax.Game); !ok {
			continue
		}
		if titled[decl.file] {
			c.errorf(decl.Head().Span, "this file names its game twice").Hintf("Remove one of them.")
		}
		if titled[decl.file] = true; outermost.file == nil || decl.file.depth < outermost.file.depth {
			outermost = decl
		}
	}
	c.prog.Game.Keyword = "game"
	if game, ok := outermost.Decl.(*syntax.Game); ok {
		c.prog.Game = ir.Info{Keyword: "game", Name: game.Title.Value, Span: game.Span, Doc: game.Doc}
		c.annotate(&c.prog.Game, &game.Header)
	}
}

func (c *checker) annotate(decl ir.Decl, head *syntax.Header) {
	info := decl.About()
	for _, written := range head.Annotations {
		value, ok := ir.OfBool(true), true
		if written.Value != nil {
			value, ok = c.constant(written.Value, "an annotation")
		}
		a := ir.Annotation{Span: written.Span, Key: written.Key, Value: value}
		if ok && c.known(decl, &a) {
			info.Annotations = append(info.Annotations, a)
		}
	}
}

// known checks the value of an annotation that the tools act on.
func (c *checker) known(decl ir.Decl, a *ir.Annotation) bool {
	key := a.Key
	if base, _, _ := strings.Cut(key, "."); base == "name" || base == "doc" {
		key = base
	}
	if example, ok := textAnnotations[key]; ok {
		if a.Value = a.Value.Key(); a.Value.Kind() != ir.Text {
			c.errorf(a.Span, "@%s needs text", a.Key).Hintf("Write it like this: @%s %q", a.Key, example)
			return false
		}
	}
	if key == "was" && !syntax.IsName(a.Value.Text()) {
		c.errorf(a.Span, "%s is not a name that a declaration could have had", a.Value.Brief()).Hintf(`Write it like this: @was "old_name"`)
		return false
	}
	if v, ok := decl.(*ir.Var); ok && key == "explore" && v.Type.Kind != ir.Never {
		values, err := ir.Fit(a.Span, a.Value, ir.ListOf(v.Type))
		if err != nil {
			if err.Message = "@explore: " + err.Message; a.Value.Kind() != ir.List {
				err.Hintf("List the values to try, like this: @explore 0..100 step 10")
			}
			c.report(err)
			return false
		}
		a.Value = values
	}
	return true
}

// nameStreams numbers the streams of rules and bags, and sees that no two
// declarations would share a name in a save.
func (c *checker) nameStreams() {
	type saved struct{ kind, name string }
	taken := make(map[saved]*ir.Info)
	for _, decl := range c.prog.Decls {
		info := decl.About()
		key := saved{info.Keyword, info.SavedName()}
		switch decl := decl.(type) {
		case *ir.Rule:
			decl.Stream = c.stream(key.name)
		case *ir.Bag:
			decl.Stream, key.kind = c.stream(key.name), "rule"
		}
		if other := taken[key]; other != nil {
			c.current = info.Name
			c.errorf(info.Span, "%s and %s would both be saved as %s", other.Name, info.Name, key.name).
				Hintf("A name that @was keeps cannot be used again. Give the newer one another name, or a @was of its own.")
		}
		taken[key] = info
	}
}

func (c *checker) stream(name string) int {
	index, ok := c.streams[name]
	if !ok {
		index = len(c.prog.Streams)
		c.streams[name], c.prog.Streams = index, append(c.prog.Streams, name)
	}
	return index
}
