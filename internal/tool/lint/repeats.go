package lint

import (
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// judgeRepeats looks for a rule that is rolled again where one result was meant to be tested twice.
func (l *linter) judgeRepeats(rule *ir.Rule) {
	gathered := map[*ir.Node]bool{}
	each(rule.Body, func(n *ir.Node) {
		if gathered[n] || n.Op != ir.If && n.Op != ir.And && n.Op != ir.Or {
			return
		}
		firstTest := map[string]*ir.Node{} // of each call
		for _, test := range comparisons(n, gathered) {
			for _, call := range rolledIn(test) {
				key := string(appendForm(nil, call))
				if first := firstTest[key]; first == nil {
					firstTest[key] = test
				} else if !sameTest(first, test) {
					l.add(rolledTwice, &rule.Info, diag.Errorf(call.Span, "%s is rolled again here, so %s and %s test different results", call.Rule.Name, show.Quote(first), show.Quote(test)).
						Hintf("Roll it once, with let rolled = %s, and test that.", show.Quote(call)), nil)
					return
				}
			}
		}
	})
}

// comparisons returns those of a chain of ifs, or of ands and ors, and marks the chain's links.
func comparisons(chain *ir.Node, links map[*ir.Node]bool) (tests []*ir.Node) {
	gather := func(n *ir.Node) bool {
		if n.Op.Compares() || n.Op == ir.In {
			tests = append(tests, n)
		}
		joins := n.Op == ir.And || n.Op == ir.Or || n.Op == ir.Not
		links[n] = links[n] || joins
		return joins
	}
	if chain.Op != ir.If {
		chain.Walk(gather)
	}
	for chain.Op == ir.If {
		links[chain] = true
		chain.Args[0].Walk(gather)
		for chain = chain.Args[2]; chain.Op == ir.Convert; {
			chain = chain.Args[0]
		}
	}
	return tests
}

// rolledIn returns the calls of random rules, other than bools, that a comparison makes just once.
func rolledIn(test *ir.Node) (calls []*ir.Node) {
	test.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Call && n.Rule.Body.Random && n.Type.Kind != ir.Bool {
			calls = append(calls, n)
		}
		return n.Random && (n.Op.Pure() || n.Op == ir.Call)
	})
	return calls
}

var mirrors = map[ir.Op]ir.Op{ir.Eq: ir.Eq, ir.Ne: ir.Ne, ir.Lt: ir.Gt, ir.Gt: ir.Lt, ir.Le: ir.Ge, ir.Ge: ir.Le}

func sameTest(a, b *ir.Node) bool {
	same := func(i, j int) bool { return string(appendForm(nil, a.Args[i])) == string(appendForm(nil, b.Args[j])) }
	return a == b || a.Op == b.Op && same(0, 0) && same(1, 1) || mirrors[a.Op] == b.Op && same(0, 1) && same(1, 0)
}

// appendForm appends bytes that are the same for two nodes if they say the same, however spaced.
func appendForm(form []byte, root *ir.Node) []byte {
	each(root, func(n *ir.Node) {
		form = fmt.Appendf(form, "(%d %d %d %p %p %p ", n.Op, n.Slot, len(n.Args), n.Var, n.Rule, n.Bag)
		if n.Op == ir.Const {
			form = n.Value.AppendID(form)
		}
	})
	return form
}
