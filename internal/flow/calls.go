// Package flow answers what depends on what in a checked program, without
// running it.
//
// It reads each operator's roles from ir's table, so a new operator needs no
// case here. Its answers err on the safe side: what may matter, be changed or
// fail is said to, so a "cannot" is a proof.
package flow

import (
	"iter"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// CallGraph is which rules mention which.
type CallGraph struct {
	// Groups holds each cycle of rules, and each other rule alone, after all
	// the groups that it mentions.
	Groups [][]*ir.Rule

	groupOf   []int  // by each rule's index, from 1
	mentioned []bool // by each group's number
}

// NewCallGraph finds the strongly connected components by Tarjan's algorithm.
func NewCallGraph(rules []*ir.Rule) CallGraph {
	g := CallGraph{groupOf: make([]int, len(rules)), mentioned: make([]bool, len(rules)+1)}
	depths := make([]int, len(rules)) // from 1
	var open []*ir.Rule
	var visit func(*ir.Rule) int
	visit = func(rule *ir.Rule) (lowest int) {
		if g.groupOf[rule.Index] > 0 {
			return len(rules) + 1
		} else if depths[rule.Index] > 0 {
			return depths[rule.Index]
		}
		open = append(open, rule)
		depth := len(open)
		depths[rule.Index], lowest = depth, depth
		for _, called := range rule.Calls {
			lowest = min(lowest, visit(called))
		}
		if lowest == depth {
			g.Groups = append(g.Groups, slices.Clone(open[depth-1:]))
			for _, member := range open[depth-1:] {
				g.groupOf[member.Index] = len(g.Groups)
			}
			open = open[:depth-1]
		}
		return lowest
	}
	for _, rule := range rules {
		visit(rule)
		for _, called := range rule.Calls {
			if group := g.groupOf[called.Index]; group != g.groupOf[rule.Index] {
				g.mentioned[group] = true
			}
		}
	}
	return g
}

// IsTop reports whether a rule is an entry point: no other mentions it. A cycle counts as one rule.
func (g *CallGraph) IsTop(rule *ir.Rule) bool { return !g.mentioned[g.groupOf[rule.Index]] }

// Clauses yields the condition and the duration of each trigger of some
// sources, where they are written. Their slot 0 is the rank.
func Clauses(sources ...*ir.Source) iter.Seq2[*ir.Trigger, *ir.Query] {
	return func(yield func(*ir.Trigger, *ir.Query) bool) {
		for _, source := range sources {
			for _, t := range source.Triggers {
				if t.If != nil && !yield(t, t.If) || t.For != nil && !yield(t, t.For) {
					return
				}
			}
		}
	}
}

// Changes yields those of some sources, and of their triggers.
func Changes(sources ...*ir.Source) iter.Seq[*ir.Change] {
	return func(yield func(*ir.Change) bool) {
		all := func(changes []ir.Change) bool {
			for i := range changes {
				if !yield(&changes[i]) {
					return false
				}
			}
			return true
		}
		for _, source := range sources {
			if !all(source.Changes) || slices.ContainsFunc(source.Triggers, func(t *ir.Trigger) bool { return !all(t.Changes) }) {
				return
			}
		}
	}
}

// StatsChanged returns those that a source or its triggers change.
func StatsChanged(source *ir.Source) (stats []*ir.Var) {
	for c := range Changes(source) {
		if !slices.Contains(stats, c.Stat) {
			stats = append(stats, c.Stat)
		}
	}
	return stats
}

// Queries yields all that some sources work out: their Clauses, and their live amounts.
func Queries(sources ...*ir.Source) iter.Seq2[*ir.Source, *ir.Query] {
	return func(yield func(*ir.Source, *ir.Query) bool) {
		for _, source := range sources {
			for _, clause := range Clauses(source) {
				if !yield(source, clause) {
					return
				}
			}
			for change := range Changes(source) {
				if change.Live != nil && !yield(source, change.Live) {
					return
				}
			}
		}
	}
}

// Statements yields all those of a scenario, in the order in which they are written.
func Statements(s *ir.Scenario) iter.Seq[*ir.Statement] {
	return func(yield func(*ir.Statement) bool) {
		var stops func([]*ir.Statement) bool
		stops = func(body []*ir.Statement) bool {
			return slices.ContainsFunc(body, func(s *ir.Statement) bool { return !yield(s) || stops(s.Then) || stops(s.Else) })
		}
		for _, line := range s.Lines {
			if stops(line.Body) {
				return
			}
		}
	}
}

// Inputs returns the stats, ranks, states and bags that a node may read.
func Inputs(p *ir.Program, n *ir.Node) (read []ir.Decl) {
	for _, i := range n.Stats {
		read = append(read, p.Stat(int(i)))
	}
	for _, cell := range n.Reads {
		read = append(read, p.Cell(int(cell)))
	}
	return read
}

// Uses is a set of declarations, and of the *ir.Column of tables.
type Uses map[any]bool

// Add adds all that a node uses, through the rules that it calls too. It takes
// a rule that is in the set to have been added with all that it uses.
func (u Uses) Add(root *ir.Node) {
	root.Walk(func(n *ir.Node) bool {
		for t := n.Type; t != nil; t = t.Elem {
			if t.Table != nil {
				u[t.Table] = true
			}
		}
		switch {
		case n.Var != nil:
			u[n.Var] = true
			if n.Var.Of != nil {
				u[n.Var.Of] = true
			}
		case n.Bag != nil:
			u[n.Bag] = true
		case n.Op == ir.Cell:
			u[n.Column()] = true
		case n.Rule != nil && !u[n.Rule]:
			u[n.Rule] = true
			u.Add(n.Rule.Body)
		}
		return true
	})
}

// AddDecl adds all that a declaration uses: in a rule's body, in a source's
// Queries, in a scenario's statements, and in its defaults and other constants.
func (u Uses) AddDecl(p *ir.Program, decl ir.Decl) {
	switch decl := decl.(type) {
	case *ir.Rule:
		u.Add(decl.Body)
	case *ir.Source:
		for _, q := range Queries(decl) {
			u.Add(q.Body)
		}
	case *ir.Scenario:
		if decl.Until != nil {
			u.Add(decl.Until.Body)
		}
		for s := range Statements(decl) {
			if s.X != nil {
				u.Add(s.X.Body)
			}
		}
	}
	info := decl.About()
	for _, n := range p.Constants[info.Name] {
		if info.Span.Contains(n.Span) {
			u.Add(n)
		}
	}
}
