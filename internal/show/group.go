package show

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Group is the declarations that share a @group.
type Group[D ir.Decl] struct {
	Title   string // "" for those that have none
	Members []D
}

// Groups sorts some of a program's declarations by @group, keeping their order
// but for this: a @headline comes first in its group, and brings the group to
// the front. The rest of those with no group come last. One @group.ru, anywhere
// in the program, translates a group.
func Groups[D ir.Decl](prog *ir.Program, decls []D, lang string) (groups []Group[D]) {
	titles := map[string]string{}
	for _, decl := range prog.Decls {
		name := decl.About().Note("group")
		titles[name] = cmp.Or(titles[name], decl.About().Note("group."+lang))
	}
	places := map[string]int{}
	for _, decl := range decls {
		name := decl.About().Note("group")
		if _, known := places[name]; !known {
			places[name], groups = len(groups), append(groups, Group[D]{Title: cmp.Or(titles[name], name)})
		}
		g := &groups[places[name]]
		g.Members = append(g.Members, decl)
	}
	rank := func(decl D) int {
		switch info := decl.About(); {
		case info.Flag("headline"):
			return 0
		case info.Note("group") != "":
			return 1
		}
		return 2
	}
	for _, g := range groups {
		slices.SortStableFunc(g.Members, func(a, b D) int { return rank(a) - rank(b) })
	}
	slices.SortStableFunc(groups, func(a, b Group[D]) int { return rank(a.Members[0]) - rank(b.Members[0]) })
	return groups
}
