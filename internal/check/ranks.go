package check

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// declareRanks gives each source the stat that rank(S) reads.
func (c *checker) declareRanks() {
	for _, s := range c.prog.Sources {
		s.Rank = &ir.Var{
			Info: ir.Info{Keyword: "rank", Name: "rank(" + s.Name + ")", Index: len(c.prog.Stats) + s.Index, Span: s.Span, NameSpan: s.NameSpan},
			Type: ir.NumberType, Default: ir.OfInt(0), Domain: ir.Domain{Limited: true, Lo: num.Zero, Hi: num.One, Step: num.One}, Source: s,
		}
	}
}

func (c *checker) rank(x *syntax.Call) *ir.Node {
	source, key := c.sourceOrKey(x.Args[0])
	switch {
	case source != nil:
		return c.read(source.Rank, x.Span)
	case key.Type.Kind == ir.Never:
		return key
	}
	n, named := c.node(ir.RankOf, ir.NumberType, x.Span, key), c.ranksNamedBy(key.Type.Table)
	if n.Op == ir.RankOf && c.spend(x.Span, int64(len(named.stats))) {
		n.Ranks, n.Stats = named.byName, ir.Union(n.Stats, named.stats)
	}
	return n
}

// sourceOrKey checks the S of rank(S) or equip S. It returns the source if that
// is written out, and otherwise what gives its name.
func (c *checker) sourceOrKey(x syntax.Expr) (*ir.Source, *ir.Node) {
	if name, ok := syntax.Unparen(x).(*syntax.Ident); ok && !c.isLocal(name.Name) {
		if _, isSource := c.prog.ByName[name.Name].(*ir.Source); isSource {
			return c.lookUp(name).(*ir.Source), nil
		}
	}
	key := c.expr(x)
	switch kind := key.Type.Key().Kind; {
	case kind == ir.Never:
		return nil, key
	case kind != ir.Text:
		c.errorf(key.Span, "expected a source, but this is %s", key.Type).Hintf("Give a source's name, or a text or row whose key is one.")
		return nil, c.bad(key.Span)
	case key.Op != ir.Const:
		return nil, key
	}
	name := key.Value.Key().Text()
	if source, ok := c.prog.ByName[name].(*ir.Source); ok {
		return source, nil
	}
	if e := c.byName[name]; c.listening() && !c.missingInclude() && (e == nil || e.checked != nil) {
		c.report(ir.NoSource(key.Span, key.Value, c.prog.Names("source")))
	}
	return nil, c.bad(key.Span)
}

// ranks is those of some sources.
type ranks struct {
	byName map[string]*ir.Var
	stats  ir.Indexes
}

// ranksNamedBy returns the ranks that a table's keys name, or all for no table.
func (c *checker) ranksNamedBy(table *ir.Table) ranks {
	if known, ok := c.ranks[table]; ok {
		return known
	}
	named := ranks{byName: map[string]*ir.Var{}}
	for _, s := range c.prog.Sources {
		if table != nil {
			if _, found := table.Find(ir.OfText(s.Name)); !found {
				continue
			}
		}
		named.byName[s.Name], named.stats = s.Rank, append(named.stats, int32(s.Rank.Index))
	}
	if c.ranks == nil {
		c.ranks = map[*ir.Table]ranks{}
	}
	c.ranks[table] = named
	c.spend(c.prog.Game.Span, 8*int64(len(c.prog.Sources)))
	return named
}
