package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// Index is what an editor needs to know of a pack's text, beyond the program's
// Uses. What was checked twice is listed twice.
type Index struct {
	Files  []*syntax.File // as the program's
	Exprs  []Expr         // each after its parts
	Locals []*Local
	Keys   []Key
	// Wanted has the keywords of what may stand at each name that must be of some kind.
	Wanted map[diag.Span][]string
}

// Expr is an expression, with what it was found to mean.
type Expr struct {
	Written syntax.Expr
	Node    *ir.Node
	Scope   *Local // the innermost that it can see, or nil
}

// Local is a parameter, a let, or a name for each item of a list.
type Local struct {
	Name     string
	Declared diag.Span // none for one that a form binds, such as it
	Type     *ir.Type
	Outer    *Local
}

// Key is a constant that must be a key of a table, whether it is one or not.
type Key struct {
	Span  diag.Span
	Table *ir.Table
	Value ir.Value
}

func (c *checker) startIndex() {
	if c.Index == nil {
		return
	}
	*c.Index = Index{Wanted: map[diag.Span][]string{}}
	for _, f := range c.files {
		c.Index.Files = append(c.Index.Files, f.File)
	}
}

// indexing returns the index to add to, or nil.
func (c *checker) indexing() *Index {
	if c.loader == nil || c.quiet {
		return nil
	}
	return c.Index
}

func (c *checker) scope() *Local {
	if len(c.hidden) == 0 {
		return nil
	}
	return c.hidden[len(c.hidden)-1].scope
}

func (c *checker) noteExpr(x syntax.Expr, n *ir.Node) *ir.Node {
	if index := c.indexing(); index != nil {
		index.Exprs = append(index.Exprs, Expr{x, n, c.scope()})
	}
	return n
}

// noteLocal returns the scope that a new local starts, if scopes are kept.
func (c *checker) noteLocal(name string, declared diag.Span, t *ir.Type) *Local {
	index := c.indexing()
	if index == nil {
		return nil
	}
	l := &Local{name, declared, t, c.scope()}
	index.Locals = append(index.Locals, l)
	return l
}

func (c *checker) noteKey(at diag.Span, table *ir.Table, key ir.Value) {
	if index := c.indexing(); index != nil && table != nil {
		index.Keys = append(index.Keys, Key{at, table, key})
	}
}

func (c *checker) noteWanted(name *syntax.Ident, keywords ...string) {
	if index := c.indexing(); index != nil {
		index.Wanted[name.Span] = keywords
	}
}

// noteArguments indexes those of a call that is refused before they are checked.
func (c *checker) noteArguments(x *syntax.Call) {
	if c.indexing() != nil {
		found := len(c.found)
		c.exprs(x.Args)
		c.found = c.found[:found]
	}
}
