package check

import (
	"slices"

	"github.com/luck-engine/luck/internal/syntax"
)

// mentions finds the global names in declarations and expressions.
type mentions struct {
	found   func(name string)
	hidden  map[string]int // by so many locals
	checker *checker
}

func (c *checker) mentions(found func(name string)) mentions {
	return mentions{found, make(map[string]int), c}
}

// decl covers only the declarations that other expressions can use.
func (m mentions) decl(decl syntax.Decl) {
	switch decl := decl.(type) {
	case *syntax.Var:
		if decl.Per != nil {
			m.found(decl.Per.Name)
			m.under(it, decl.Default)
		} else {
			m.expr(decl.Default)
		}
		m.limits(decl.In)
	case *syntax.Table:
		m.expr(decl.Blank)
		for _, with := range decl.With {
			if with.In != nil {
				m.found(with.In.Name)
			}
		}
	case *syntax.Bag:
		m.expr(decl.From)
		m.under(decl.Item.Name, decl.By)
	case *syntax.Rule:
		for _, param := range decl.Params {
			m.expr(param.Default)
			m.limits(param.In)
		}
		for _, param := range decl.Params {
			m.hidden[param.Name.Name]++
		}
		m.expr(decl.Body)
		for _, param := range decl.Params {
			m.hidden[param.Name.Name]--
		}
	}
}

func (m mentions) limits(in syntax.Expr) {
	if each := m.checker.listLimits(in); each != nil {
		m.limits(each)
	} else {
		m.expr(in)
	}
}

func (m mentions) under(local string, xs ...syntax.Expr) {
	m.hidden[local]++
	m.expr(xs...)
	m.hidden[local]--
}

func (m mentions) expr(xs ...syntax.Expr) {
	for _, x := range xs {
		switch x := x.(type) {
		case *syntax.Ident:
			if m.hidden[x.Name] == 0 {
				m.found(x.Name)
			}
		case *syntax.Call:
			if _, builtIn := m.checker.function(x.Name.Name); !builtIn {
				m.found(x.Name.Name)
			}
			m.expr(x.Args...)
			m.under(it, x.By)
		case *syntax.Loop:
			m.expr(x.X)
			if x.Word == "while" {
				m.expr(x.Cond)
			} else {
				m.under(it, x.Cond)
			}
		case *syntax.Paren:
			m.expr(x.X)
		case *syntax.Unary:
			m.expr(x.X)
		case *syntax.Selector:
			m.expr(x.X)
		case *syntax.Binary:
			m.expr(x.X, x.Y)
		case *syntax.Range:
			m.expr(x.From, x.To, x.Step)
		case *syntax.Repeat:
			m.expr(x.Count, x.X)
		case *syntax.If:
			m.expr(x.Cond, x.Then, x.Else)
		case *syntax.Index:
			m.expr(x.X, x.Key)
		case *syntax.List:
			m.expr(x.Items...)
		case *syntax.Record:
			for _, field := range x.Fields {
				m.expr(field.X)
			}
		case *syntax.PickArms:
			for _, arm := range x.Arms {
				m.expr(arm.Weight, arm.X)
			}
			m.expr(x.Else)
		case *syntax.PickFrom:
			m.expr(x.From)
			m.under(x.Name.Name, x.By, x.Distinct)
			m.expr(x.Take, x.Otherwise)
		case *syntax.Comprehension:
			m.expr(x.From)
			m.under(x.Name.Name, x.X, x.Cond)
		case *syntax.Block:
			m.block(x)
		}
	}
}

func (m mentions) block(x *syntax.Block) {
	var lets []string
	for _, statement := range x.Statements {
		_, key := syntax.Target(statement.Row)
		m.expr(key, statement.X)
		if statement.Set {
			m.found(statement.Name.Name)
		} else {
			m.hidden[statement.Name.Name]++
			lets = append(lets, statement.Name.Name)
		}
	}
	m.expr(x.Result)
	for _, name := range lets {
		m.hidden[name]--
	}
}

// vertex is an entry in the graph of what mentions what.
type vertex struct {
	*entry
	uses, usedBy []*vertex
	// For Tarjan's algorithm.
	number, low, next int
	grouped           bool
}

// inOrder returns the entries in groups that mention each other, with each
// group after those it uses. It keeps its own stack, as chains can be long.
func (c *checker) inOrder() (groups [][]*vertex) {
	var open []*vertex
	count := 0
	for _, root := range c.graph() {
		if root.number != 0 {
			continue
		}
		for path := []*vertex{root}; len(path) > 0; {
			v := path[len(path)-1]
			if v.number == 0 {
				count++
				v.number, v.low, open = count, count, append(open, v)
			}
			if v.next < len(v.uses) {
				used := v.uses[v.next]
				if used.number == 0 {
					path = append(path, used) // and look at this edge again afterwards
					continue
				}
				if v.next++; !used.grouped {
					v.low = min(v.low, used.low)
				}
				continue
			}
			if path = path[:len(path)-1]; v.low == v.number {
				var group []*vertex
				for !v.grouped {
					member := open[len(open)-1]
					member.grouped, open, group = true, open[:len(open)-1], append(group, member)
				}
				groups = append(groups, group)
			}
		}
	}
	return groups
}

func (c *checker) graph() []*vertex {
	vertices := make([]*vertex, len(c.entries))
	byName := make(map[string]*vertex, len(c.entries))
	for i, e := range c.entries {
		vertices[i] = &vertex{entry: e}
		byName[e.Head().Name.Name] = vertices[i]
	}
	var from *vertex
	m := c.mentions(func(name string) {
		if used := byName[name]; used != nil && (len(used.usedBy) == 0 || used.usedBy[len(used.usedBy)-1] != from) {
			from.uses, used.usedBy = append(from.uses, used), append(used.usedBy, from)
		}
	})
	for _, from = range vertices {
		m.decl(from.Decl)
	}
	return vertices
}

func cyclic(group []*vertex) bool { return len(group) > 1 || slices.Contains(group[0].uses, group[0]) }
