package diff

import (
	"cmp"

	"github.com/luck-engine/luck/internal/ir"
)

// twinning gives each declaration its twin in the other pack.
type twinning map[ir.Decl]ir.Decl

// add pairs two declarations, and the variables that stand for their parts.
func (t twinning) add(was, is ir.Decl) {
	t[was], t[is] = is, was
	switch is := is.(type) {
	case *ir.Source:
		t.add(was.(*ir.Source).Rank, is.Rank)
	case *ir.Var:
		if was := was.(*ir.Var); was.Per != nil && is.Per != nil {
			for _, rows := range keptRows(was.Per, is.Per) {
				t.add(was.Rows[rows[older]], is.Rows[rows[newer]])
			}
		}
	}
}

// findTwins pairs declarations. The name in a save counts first, as
// an old name may have been given to something new.
func findTwins(from, to *ir.Program) twinning {
	type key struct{ keyword, name string }
	keyOf := func(decl ir.Decl, name func(*ir.Info) string) key {
		if info := decl.About(); info.Keyword != "bag" {
			return key{info.Keyword, name(info)}
		}
		return key{"rule", name(decl.About())}
	}
	saved, written := (*ir.Info).SavedName, func(info *ir.Info) string { return info.Name }
	twins := twinning{}
	for _, names := range []both[func(*ir.Info) string]{{saved, saved}, {written, saved}, {saved, written}, {written, written}} {
		single := map[key]ir.Decl{}
		for _, decl := range from.Decls {
			if twins[decl] == nil {
				single[keyOf(decl, names[older])] = decl
			}
		}
		for _, decl := range to.Decls {
			if old := single[keyOf(decl, names[newer])]; old != nil && twins[old] == nil && twins[decl] == nil {
				twins.add(old, decl)
			}
		}
	}
	return twins
}

// entries lists what players can meet: all but events and scenarios.
func (c *comparer) entries() (entries []*entry) {
	met := func(decl ir.Decl) bool { return decl.About().Keyword != "event" && decl.About().Keyword != "scenario" }
	for _, decl := range c.packs[newer].Decls {
		if met(decl) {
			entries = append(entries, &entry{decls: both[ir.Decl]{c.twins[decl], decl}})
		}
	}
	for _, decl := range c.packs[older].Decls {
		if met(decl) && c.twins[decl] == nil {
			entries = append(entries, &entry{decls: both[ir.Decl]{decl, nil}})
		}
	}
	return entries
}

// withTwin returns a variable of one side, and the other's if it has one.
func (c *comparer) withTwin(v *ir.Var, side int) (vars both[*ir.Var]) {
	vars[side] = v
	vars[1-side], _ = c.twins[v].(*ir.Var)
	return vars
}

func (c *comparer) sideOf(decl ir.Decl) int {
	if v, ok := decl.(*ir.Var); ok && v.Of != nil {
		decl = v.Of
	}
	if c.packs[newer].ByName[decl.About().Name] == decl {
		return newer
	}
	return older
}

// latest returns the newer of a pair, if there is one.
func latest[T any](pair both[*T]) *T { return cmp.Or(pair[newer], pair[older]) }

// pairParams matches parameters by name, and then those that are left by position.
// Of rules with one form, the names do not matter.
func pairParams(rules both[*ir.Rule], alike bool) (pairs []both[*ir.Var]) {
	old, single := rules[older].Params, map[string]*ir.Var{}
	if alike && len(old) == len(rules[newer].Params) {
		for i, param := range rules[newer].Params {
			pairs = append(pairs, both[*ir.Var]{old[i], param})
		}
		return pairs
	}
	for _, param := range old {
		single[param.Name] = param
	}
	for _, param := range rules[newer].Params {
		pairs = append(pairs, both[*ir.Var]{single[param.Name], param})
		delete(single, param.Name)
	}
	for i, param := range old {
		switch {
		case single[param.Name] == nil:
		case i < len(rules[newer].Params) && pairs[i][older] == nil:
			pairs[i][older] = param
		default:
			pairs = append(pairs, both[*ir.Var]{param, nil})
		}
	}
	return pairs
}
