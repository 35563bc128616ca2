package check

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

func keyword(decl syntax.Decl) string {
	switch decl := decl.(type) {
	case *syntax.Var:
		if decl.State {
			return "state"
		}
		return "stat"
	case *syntax.Rule:
		return "rule"
	case *syntax.Table:
		return "table"
	case *syntax.Bag:
		return "bag"
	case *syntax.Event:
		return "event"
	case *syntax.Source:
		return "source"
	case *syntax.Scenario:
		return "scenario"
	}
	return ""
}

// gather makes an entry for each name, in file order, with overrides applied.
func (c *checker) gather() {
	var overridden []string
	overrides := make(map[string][]placed)
	for _, decl := range c.decls {
		head := decl.Head()
		if head.Name == nil {
			continue
		}
		c.current = head.Name.Name
		switch earlier := c.byName[c.current]; {
		case head.Override:
			if overrides[c.current] == nil {
				overridden = append(overridden, c.current)
			}
			overrides[c.current] = append(overrides[c.current], decl)
		case earlier != nil:
			c.clash(earlier.placed, decl)
		default:
			c.add(decl)
		}
	}
	reach := make(reach)
	for _, c.current = range overridden {
		c.override(overrides[c.current], reach)
	}
}

func (c *checker) add(decl placed) {
	e := &entry{placed: decl, typ: ir.NeverType}
	c.byName[c.current] = e
	c.entries = append(c.entries, e)
}

func (c *checker) clash(first, second placed) {
	if first.file.depth < second.file.depth {
		first, second = second, first // the outer file is the one to mend
	}
	err := c.errorf(second.Head().Name.Span, "%s is already declared, at %s", c.current, first.Head().Name.Span)
	if first.file == second.file {
		err.Hintf("All declarations share one set of names. Rename one of them.")
	} else {
		err.Hintf("Rename it, or write override in front to replace the other.")
	}
}

// reach remembers which files each file includes, at any depth.
type reach map[*file]map[*file]int

// outside reports whether a includes b, and b does not include a.
func (r reach) outside(a, b *file) bool {
	includes := func(from, to *file) bool {
		if r[from] == nil {
			r[from] = from.distances()
		}
		_, found := r[from][to]
		return found
	}
	return includes(a, b) && !includes(b, a)
}

// override replaces an entry with the outermost of its overrides.
func (c *checker) override(all []placed, r reach) {
	e := c.byName[c.current]
	if e == nil {
		if !c.incomplete && c.listening() {
			c.errorf(all[0].Head().Name.Span, "there is no %s to override", c.current).
				Hintf("Remove the word override, or include the file that declares it.").
				Suggest(c.current, nearOnly(c.current, slices.Sorted(maps.Keys(c.byName))))
		}
		c.add(all[0])
		return
	}
	all = slices.DeleteFunc(all, func(o placed) bool { return !c.mayOverride(o, e.placed, r) })
	if len(all) == 0 || !c.spend(all[0].Head().Span, int64(len(all))*int64(len(all)+len(c.files))) {
		return
	}
	var winner, rival *placed
	for i, o := range all {
		if slices.ContainsFunc(all[:i], func(other placed) bool { return other.file == o.file }) {
			c.errorf(o.Head().Name.Span, "this file overrides %s twice", c.current).Hintf("Remove one of them.")
			continue
		}
		switch {
		case slices.ContainsFunc(all, func(other placed) bool { return r.outside(other.file, o.file) }):
		case winner == nil || o.file.depth < winner.file.depth:
			winner, rival = &all[i], nil
		case o.file.depth == winner.file.depth:
			rival = &all[i]
		}
	}
	if rival != nil {
		c.errorf(rival.Head().Name.Span, "%s is also overridden at %s, and neither file includes the other", c.current, winner.Head().Name.Span).
			Hintf("Override it once more in the file that includes them both.")
	}
	e.placed = *winner
}

func (c *checker) mayOverride(override, old placed, r reach) bool {
	at, was, now := override.Head().Name.Span, keyword(old.Decl), keyword(override.Decl)
	switch {
	case override.file == old.file || r.outside(old.file, override.file):
		c.errorf(at, "override needs a declaration from an included file, but %s is declared at %s", c.current, old.Head().Name.Span).
			Hintf("Change that declaration instead.")
	case was != now && was != "" && now != "":
		c.errorf(at, "%s is %s, so %s cannot override it", c.current, ir.Article(was), ir.Article(now)).
			Hintf("Write override %s, or choose another name.", was)
	default:
		return true
	}
	return false
}

// declare puts every entry in the program, to be filled in as it is checked.
func (c *checker) declare() {
	p := c.prog
	for _, e := range c.entries {
		switch decl := e.Decl.(type) {
		case *syntax.Var:
			if v := (&ir.Var{IsState: decl.State, Type: ir.NeverType}); decl.State {
				enlist(e, &p.States, v)
			} else {
				enlist(e, &p.Stats, v)
			}
		case *syntax.Rule:
			enlist(e, &p.Rules, new(ir.Rule))
		case *syntax.Bag:
			enlist(e, &p.Bags, new(ir.Bag))
		case *syntax.Event:
			enlist(e, &p.Events, new(ir.Event))
		case *syntax.Source:
			enlist(e, &p.Sources, &ir.Source{Ranks: 1, Copies: 1})
		case *syntax.Scenario:
			enlist(e, &p.Scenarios, new(ir.Scenario))
		case *syntax.Table:
			if table := c.table(e, decl); table != nil {
				enlist(e, &p.Tables, table)
			}
		}
		if e.checked == nil {
			e.broken, e.stage = true, done
			continue
		}
		p.Decls = append(p.Decls, e.checked)
		p.ByName[e.Head().Name.Name] = e.checked
	}
	c.spreadStates()
	c.declareRanks()
	for _, bag := range p.Bags {
		bag.Cell = len(p.States) + bag.Index
	}
	c.linkTables()
}

func enlist[T ir.Decl](e *entry, list *[]T, decl T) {
	head := e.Head()
	*decl.About() = ir.Info{Keyword: keyword(e.Decl), Name: head.Name.Name, Index: len(*list), Span: head.Span, NameSpan: head.Name.Span, Doc: head.Doc}
	*list, e.checked = append(*list, decl), decl
}
