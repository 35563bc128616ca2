package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// frame is the locals of the rule or expression being checked.
type frame struct {
	locals map[string]local
	hidden []hiddenLocal
	slots  int // only grows, so a form's own locals are those from its first slot on
	mayAsk bool
	inRule bool
}

type local struct {
	slot     int
	typ      *ir.Type // nil if the name is not a local
	unit     ir.Unit
	declared diag.Span
}

// hiddenLocal is what a name meant before it was bound.
type hiddenLocal struct {
	name  string
	was   local
	scope *Local // from then on, for the Index
}

// enter starts on a new rule or expression.
func (c *checker) enter(mayAsk bool) {
	c.unbind(0)
	c.frame = frame{locals: c.locals, hidden: c.hidden, mayAsk: mayAsk}
}

func (c *checker) bind(name string, declared diag.Span, t *ir.Type, unit ir.Unit) (slot int) {
	if c.locals == nil {
		c.locals = make(map[string]local)
	}
	c.hidden = append(c.hidden, hiddenLocal{name, c.locals[name], c.noteLocal(name, declared, t)})
	c.locals[name] = local{c.slots, t, unit, declared}
	return c.unnamedSlot()
}

// bindItem gives a name to each item of a list.
func (c *checker) bindItem(name *syntax.Ident, list *ir.Node) (slot int) {
	return c.bind(name.Name, name.Span, elemOf(list.Type), list.Unit)
}

// unbind ends all but the first few bindings.
func (c *checker) unbind(keep int) {
	for _, h := range slices.Backward(c.hidden[keep:]) {
		if c.locals[h.name] = h.was; h.was.typ == nil {
			delete(c.locals, h.name)
		}
	}
	c.hidden = c.hidden[:keep]
}

// unnamedSlot returns one that no name can read.
func (c *checker) unnamedSlot() int {
	c.slots++
	return c.slots - 1
}

func (c *checker) isLocal(name string) bool { return c.locals[name].typ != nil }

// local returns the node that reads a name that is bound.
func (c *checker) local(name string, at diag.Span) *ir.Node {
	l := c.locals[name]
	self := ir.Effects{Locals: ir.Indexes{int32(l.slot)}}
	return &ir.Node{Op: ir.Local, Type: l.typ, Unit: l.unit, Span: at, Slot: l.slot, Name: name, Effects: self}
}

// isWord reports whether x is a keyword that gives way to a pack's rule of that name.
func (c *checker) isWord(x syntax.Expr, word string) bool {
	name, isName := x.(*syntax.Ident)
	_, isRule := c.prog.ByName[word].(*ir.Rule)
	return isName && name.Name == word && !isRule
}

func (c *checker) name(x *syntax.Ident) *ir.Node {
	if l, ok := c.locals[x.Name]; ok {
		c.noteUse(ir.Use{Span: x.Span, Declared: l.declared})
		return c.local(x.Name, x.Span)
	}
	if !c.usable(x) {
		return c.bad(x.Span)
	}
	switch decl := c.lookUp(x).(type) {
	case *ir.Var:
		if !c.lacksTable(decl) {
			return c.read(decl, x.Span)
		}
	case *ir.Table:
		return tableNode(decl, x.Span)
	case *ir.Bag:
		n := *decl.Body
		n.Span = x.Span
		return &n
	case *ir.Rule:
		return c.callRule(decl, x.Span, nil)
	case *ir.Source:
		c.errorf(x.Span, "%s is a source, which has no value", x.Name).Hintf("For its rank, write rank(%s).", x.Name)
	case nil:
		if value, ok := c.free[x.Name]; ok {
			free := c.freeValue(x.Span, value)
			free.Name = x.Name
			return free
		}
		c.unknownValue(x)
	default:
		c.errorf(x.Span, "%s is %s, which has no value", x.Name, ir.Article(decl.About().Keyword)).
			Hintf("An expression can use stats, state, rules, tables and bags.")
	}
	return c.bad(x.Span)
}

// lookUp returns the declaration of a name that is used, or nil.
func (c *checker) lookUp(x *syntax.Ident) ir.Decl {
	decl := c.prog.ByName[x.Name]
	if decl != nil {
		c.noteUse(ir.Use{Span: x.Span, Decl: decl, Declared: decl.About().NameSpan})
	}
	return decl
}

func (c *checker) noteUse(use ir.Use) {
	if c.loader != nil && !c.quiet {
		c.prog.Uses[use.Span.File] = append(c.prog.Uses[use.Span.File], use)
	}
}

// sortUses also drops those of what was checked twice.
func (c *checker) sortUses() {
	for file, uses := range c.prog.Uses {
		slices.SortFunc(uses, func(a, b ir.Use) int { return a.Span.Start - b.Span.Start })
		c.prog.Uses[file] = slices.Compact(uses)
	}
}

// usable reports whether a global name, if there is one, can be mentioned here.
func (c *checker) usable(x *syntax.Ident) bool {
	e := c.byName[x.Name]
	switch {
	case e == nil:
	case e.stage == waiting || e.stage == callable && !c.inRule:
		c.errorf(x.Span, "%s is needed here, but is itself defined through %s", x.Name, c.current).
			Hintf("Defaults, limits and the contents of a bag must be constants that can be worked out first.")
		return false
	case e.broken:
		c.faults++
		return e.checked != nil
	}
	return true
}

func (c *checker) unknownValue(x *syntax.Ident) {
	if c.missingInclude() || !c.listening() {
		c.faults++
		return
	}
	err := c.errorf(x.Span, "unknown name %s", diag.Shorten(x.Name, 60))
	names := slices.Concat(slices.Sorted(maps.Keys(c.locals)), c.prog.Names(), slices.Sorted(maps.Keys(c.free)), []string{"true", "false"})
	if x.Name == "rank" {
		err.Hintf("Only a source has a rank of its own. Elsewhere, name the source: rank(clover).")
	} else if op, builtIn := ir.Function(x.Name); builtIn {
		err.Hintf("It is a function, so call it: %s.", op.Usage())
	} else if x.Name == it {
		err.Hintf(`It stands for the result after "until" or "given", for the item after a function's "by", and for the row in a default with "per". A "while" is tested before there is a result.`)
	} else if table := c.tableWithKey(x.Name); table != nil {
		err.Hintf("A row of %s is written in quotes: %q.", table.Name, x.Name)
	} else if hint := syntax.DiceHint(x.Name); hint != "" {
		err.Hint = hint
	} else {
		err.Hintf("Declare it as a stat or a rule, or put it in quotes if it is text.").Suggest(x.Name, nearOnly(x.Name, names))
	}
}

func (c *checker) missingInclude() bool { return c.loader != nil && c.incomplete }

func (c *checker) tableWithKey(key string) *ir.Table {
	for _, table := range c.prog.Tables {
		if _, found := table.Find(ir.OfText(key)); found {
			return table
		}
	}
	return nil
}

// nearOnly keeps just the nearest name, so that Suggest lists no others.
func nearOnly(word string, names []string) []string {
	if nearest, found := diag.Nearest(word, names); found {
		return []string{nearest}
	}
	return nil
}

// find returns the declaration that a name must be, or reports that it is not.
func find[T ir.Decl](c *checker, x *syntax.Ident, keywords ...string) (none T) {
	c.noteWanted(x, keywords...)
	decl := c.lookUp(x)
	if decl != nil && slices.Contains(keywords, decl.About().Keyword) {
		return decl.(T)
	}
	if decl == nil && (c.byName[x.Name] != nil || c.missingInclude()) || !c.listening() {
		c.faults++
		return none
	}
	err := c.prog.NotFound(x.Span, x.Name, keywords...)
	if err.Hint == "" {
		err.Hintf("Declare it first, as %s.", ir.Article(strings.Join(keywords, " or ")))
	}
	c.report(err)
	return none
}
