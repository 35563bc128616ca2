package diff

import (
	"slices"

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

// isNoNews reports whether adding or removing a declaration is no news in itself.
func (u usage) isNoNews(decl ir.Decl) bool {
	info := decl.About()
	return info.Keyword != "stat" && (!u.matters(decl) || u.used[decl] && info.Flag("hidden"))
}

// isFeatured reports whether a pack says that players care about a declaration.
func isFeatured(decl ir.Decl) bool {
	info := decl.About()
	return info.Flag("headline") || info.Flag("luck") || info.Note("group") != ""
}

// plumbing returns a test for the changes that players can do without, since a change that they are told shows the effect.
func (c *comparer) plumbing(entries []*entry, u usage, handed map[*ir.Table]bool) func(*entry) bool {
	// Only a pack that names its main rules says which are helpers: a game may roll a rule that others call.
	namesMain := slices.ContainsFunc(c.packs[newer].Rules, func(rule *ir.Rule) bool { return isFeatured(rule) })
	isHelper := func(decl ir.Decl, side int) bool {
		rule, ok := decl.(*ir.Rule)
		return ok && !isFeatured(rule) && !c.packs[side].IsTop(rule)
	}
	// What is behind the rules and sources that are told: as drop tables, which name every item, or otherwise.
	byDrops, otherwise := flow.Uses{}, flow.Uses{}
	for _, e := range entries {
		for side, decl := range e.decls {
			isOnlyOne := e.decls[1-side] == nil
			if decl == nil || isOnlyOne && u.isNoNews(decl) || !isOnlyOne && e.sentences == nil || isHelper(decl, side) && (namesMain || isOnlyOne) {
				continue
			}
			behind := otherwise
			if rule, ok := decl.(*ir.Rule); ok && c.packs[side].Stacks(rule) != nil {
				behind = byDrops
			}
			behind.AddDecl(c.packs[side].Program, decl)
			if source, ok := decl.(*ir.Source); ok {
				for _, stat := range flow.StatsChanged(source) {
					behind[stat] = true
				}
			}
		}
	}
	return func(e *entry) bool {
		side, isKept := newer, e.decls[older] != nil && e.decls[newer] != nil
		if e.decls[newer] == nil {
			side = older
		}
		decl := e.decls[side]
		if isFeatured(decl) || !byDrops[decl] && !otherwise[decl] {
			return false
		}
		switch decl := decl.(type) {
		case *ir.Rule:
			return isHelper(decl, side) && (namesMain || !isKept)
		case *ir.Table:
			return !isKept || !handed[decl] && !otherwise[decl] && !slices.ContainsFunc(decl.Columns[1:], func(column *ir.Column) bool { return !u.used[column] && !c.IsLook(column) })
		case *ir.Var:
			return !isKept
		}
		return false
	}
}
