package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// question is a piece of a pack, made into an expression that stands alone.
type question struct {
	text string
	// params are those of its rule that it takes at their defaults.
	params []*ir.Var
	// borrows is set if it needs locals from outside itself, or a state that is set above it.
	borrows bool
	promise *ir.Expect // that it is part of, or nil
}

// firstIn returns the outermost of the expressions that come first within a span.
func (p *pack) firstIn(at diag.Span) (first check.Expr, found bool) {
	for _, x := range p.index.Exprs {
		if where := x.Written.Where(); encloses(at, where) && (!found || where.Start <= first.Written.Where().Start) {
			first, found = x, true
		}
	}
	return first, found
}

// isExpression reports whether a selection is one, though it need not be a whole node: b + c of a + b + c.
func (p *pack) isExpression(at diag.Span) bool {
	if _, found := p.firstIn(at); !found {
		return false
	}
	_, err := check.Names(parenthesised(at))
	return err == nil
}

func parenthesised(at diag.Span) string { return "(" + at.Text() + "\n)" }

// questionAt returns that of an expression. If it reads locals, the statements
// above it come first. The error names a local that has no one value, such as
// the item of a list.
func (p *pack) questionAt(at diag.Span) (question, error) {
	q := question{text: parenthesised(at)}
	for _, e := range p.prog.Expects {
		if encloses(e.Body.Span, at) {
			q.promise = e
		}
	}
	first, _ := p.firstIn(at)
	names, _ := check.Names(q.text)
	for l := first.Scope; l != nil; l = l.Outer {
		q.borrows = q.borrows || slices.Contains(names, l.Name)
	}
	above := p.statementsAbove(at)
	if q.borrows = q.borrows || len(above) > 0 && p.readsWhatIsSet(at); !q.borrows {
		return q, nil
	}
	var lines []string
	bound := map[diag.Span]bool{}
	for _, statement := range above {
		lines, bound[statement.Name.Span] = append(lines, statement.Text()), true
		more, _ := check.Names("{" + statement.Text() + "\n0}")
		names = append(names, more...)
	}
	for l := first.Scope; l != nil; l = l.Outer {
		if bound[l.Declared] || !slices.Contains(names, l.Name) {
			continue
		}
		param := p.parameterAt(l.Declared)
		if param == nil || param.Default.Kind() == ir.Never {
			return q, fmt.Errorf("the odds depend on %s", l.Name)
		}
		q.params = slices.Insert(q.params, 0, param)
		lines = slices.Insert(lines, 0, "let "+l.Name+" = "+source(param.Default))
	}
	q.text = "{" + strings.Join(append(lines, q.text), "\n") + "}"
	return q, nil
}

// readsWhatIsSet reports whether a span reads a state or a bag that the blocks around it change.
func (p *pack) readsWhatIsSet(at diag.Span) bool {
	var reads, sets ir.Indexes
	for _, x := range p.index.Exprs {
		if block, ok := x.Written.(*syntax.Block); ok && encloses(block.Span, at) && block.Span != at {
			sets = ir.Union(sets, x.Node.Sets)
		} else if encloses(at, x.Written.Where()) {
			reads = ir.Union(reads, x.Node.Reads)
		}
	}
	return reads.Meets(sets)
}

// statementsAbove returns the lets and sets that come before a span, in the blocks around it.
func (p *pack) statementsAbove(at diag.Span) (above []*syntax.Statement) {
	for _, x := range p.index.Exprs {
		if block, ok := x.Written.(*syntax.Block); ok && encloses(block.Span, at) {
			for _, statement := range block.Statements {
				if statement.End <= at.Start {
					above = append(above, statement)
				}
			}
		}
	}
	slices.SortFunc(above, func(a, b *syntax.Statement) int { return a.Start - b.Start })
	return slices.Compact(above)
}

func (p *pack) parameterAt(name diag.Span) *ir.Var {
	for _, rule := range p.prog.Rules {
		for _, param := range rule.Params {
			if param.NameSpan == name {
				return param
			}
		}
	}
	return nil
}

// source writes a value as an expression of its own type, where String would make a row its key.
func source(v ir.Value) string {
	if table, _ := v.Row(); table != nil {
		return table.Name + "[" + v.Key().String() + "]"
	}
	if v.Kind() != ir.List {
		return v.String()
	}
	items := make([]string, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = source(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
