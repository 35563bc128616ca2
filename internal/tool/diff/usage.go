package diff

import (
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// usage tells a rewrite from a change. What rules use matters only if one of
// them changed; anything else is there for the game to read.
type usage struct {
	used     flow.Uses // by anything, in either pack
	involved flow.Uses // by what changed
	weights  flow.Uses // as factors of a pick's weights
}

func (c *comparer) usage(entries []*entry) usage {
	u := usage{flow.Uses{}, flow.Uses{}, flow.Uses{}}
	for _, pack := range c.packs {
		for _, rule := range pack.Rules {
			u.used.AddDecl(pack.Program, rule)
			addWeights(u.weights, rule.Body)
		}
		for _, rule := range pack.Rules {
			u.used[rule] = !pack.IsTop(rule) // calling itself is no use
		}
		for _, decl := range pack.Decls {
			if keyword := decl.About().Keyword; keyword != "rule" && keyword != "scenario" {
				u.used.AddDecl(pack.Program, decl)
			}
		}
	}
	for _, e := range entries {
		for side, decl := range e.decls {
			if decl != nil && (e.sentences != nil || e.stopped || e.decls[1-side] == nil && !u.used[decl]) {
				u.involved.AddDecl(c.packs[side].Program, decl)
			}
		}
	}
	return u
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
	info := decl.About()
	return info.Keyword != "stat" && (!u.matters(decl) || u.used[decl] && info.Flag("hidden"))
}
