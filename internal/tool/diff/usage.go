package diff

import "github.com/luck-engine/luck/internal/ir"

// usage tells a rewrite from a change. What rules use matters only if one of
// them changed; anything else is there for the game to read.
type usage struct {
	// These hold declarations and columns, of both packs.
	used, involved, weights map[any]bool
}

func (c *comparer) usage(entries []*entry) usage {
	u := usage{map[any]bool{}, map[any]bool{}, map[any]bool{}}
	for _, pack := range c.packs {
		for _, rule := range pack.Rules {
			mark(u.used, rule)
			rule.Body.Walk(func(n *ir.Node) bool {
				if n.Op == ir.Pick || n.Op == ir.Take {
					markFactors(u.weights, n.Args[1])
				}
				return true
			})
		}
		for _, rule := range pack.Rules {
			u.used[rule] = !pack.IsTop(rule) // calling itself is no use
		}
		for _, source := range pack.Sources {
			mark(u.used, source)
		}
		for _, decl := range pack.Decls {
			markConstants(u.used, pack.Program, decl)
		}
	}
	for _, e := range entries {
		for side, decl := range e.decls {
			if decl != nil && (e.sentences != nil || e.stopped || e.decls[1-side] == nil && !u.used[decl]) {
				mark(u.involved, decl)
				markConstants(u.involved, c.packs[side].Program, decl)
			}
		}
	}
	return u
}

// mark adds all that a rule or a source's triggers use, at any depth.
func mark(set map[any]bool, decl ir.Decl) {
	switch decl := decl.(type) {
	case *ir.Rule:
		markNode(set, decl.Body)
	case *ir.Source:
		for _, t := range decl.Triggers {
			for _, clause := range []*ir.Query{t.If, t.For} {
				if clause != nil {
					markNode(set, clause.Body)
				}
			}
		}
	}
}

// markConstants adds all that went into a declaration's defaults, limits, amounts and copies.
func markConstants(set map[any]bool, prog *ir.Program, decl ir.Decl) {
	info := decl.About()
	for _, n := range prog.Constants[info.Name] {
		if info.Keyword != "scenario" && info.Span.Contains(n.Span) {
			markNode(set, n)
		}
	}
}

func markNode(set map[any]bool, root *ir.Node) {
	root.Walk(func(n *ir.Node) bool {
		for t := n.Type; t != nil; t = t.Elem {
			if t.Table != nil {
				set[t.Table] = true
			}
		}
		switch n.Op {
		case ir.State, ir.Set:
			set[n.Var] = true
		case ir.Draw:
			set[n.Bag] = true
		case ir.Cell:
			set[n.Args[0].Type.Table.Columns[n.Slot]] = true
		case ir.Call:
			if !set[n.Rule] {
				set[n.Rule] = true
				markNode(set, n.Rule.Body)
			}
		}
		return true
	})
}

// matters reports whether an edit to any of some declarations or columns can be felt.
func (u usage) matters(parts ...any) bool {
	used := false
	for _, part := range parts {
		if u.involved[part] {
			return true
		}
		used = used || u.used[part]
	}
	return !used
}

// isPlumbing reports whether adding or removing a declaration is no news in itself.
func (u usage) isPlumbing(decl ir.Decl) bool {
	return !u.matters(decl) || u.used[decl] && decl.About().Flag("hidden")
}
