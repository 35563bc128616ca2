package lint

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// scope tells where the locals of a rule or query get their values.
type scope struct {
	params  []*ir.Var
	binders map[int]*ir.Node
}

// scopes makes each scope when it is first wanted.
type scopes map[*ir.Query]*scope

func (all scopes) of(q *ir.Query, params []*ir.Var) *scope {
	if all[q] == nil {
		s := &scope{params, map[int]*ir.Node{}}
		each(q.Body, func(n *ir.Node) {
			if n.Op.Binds() != ir.BindsNothing {
				s.binders[n.Slot] = n
			}
		})
		all[q] = s
	}
	return all[q]
}

// term is a node as it is reached from some query, through calls.
type term struct {
	*ir.Node
	in *frame
}

// frame is that query, or one call on the way.
type frame struct {
	query  *ir.Query
	params []*ir.Var
	call   term // none in the first frame
	*tracing
}

// tracing is what the frames of one query share.
type tracing struct {
	scopes scopes
	// steps is how many more names may be looked up, as lets and calls can each double an expression.
	steps int
}

// rootTerm returns the body of a query.
func (l *linter) rootTerm(q *ir.Query, params []*ir.Var) term {
	const mostSteps = 2000
	return term{q.Body, &frame{query: q, params: params, tracing: &tracing{l.scopes, mostSteps}}}
}

// at returns another node of the same frame.
func (t term) at(n *ir.Node) term { return term{n, t.in} }

func (t term) arg(i int) term { return t.at(t.Args[i]) }

// binder returns the let or loop that gives a Local its value, or nil for a parameter.
func (t term) binder() *ir.Node { return t.in.scopes.of(t.in.query, t.in.params).binders[t.Slot] }

// definition returns what a let, a parameter, a call or a block stands for.
// A rule that is under way is not entered again.
func (t term) definition() (_ term, ok bool) {
	if t.Op == ir.Block {
		return t.at(t.Results()[0]), true
	}
	if t.Op != ir.Local && t.Op != ir.Call || t.in.steps == 0 {
		return t, false
	}
	t.in.steps--
	if t.Op == ir.Call {
		for f := t.in; f != nil; f = f.call.in {
			if f.query == &t.Rule.Query {
				return t, false
			}
		}
		return term{t.Rule.Body, &frame{&t.Rule.Query, t.Rule.Params, t, t.in.tracing}}, true
	}
	switch binder, call := t.binder(), t.in.call; {
	case binder != nil && binder.Op == ir.Let:
		return t.at(binder.Args[0]), true
	case binder == nil && call.Node != nil && t.Slot < len(call.Args):
		return call.arg(t.Slot), true
	}
	return t, false
}

// origin follows definitions to their end.
func (t term) origin() term {
	for more := true; more; {
		t, more = t.definition()
	}
	return t
}

// variable returns the stat, state or parameter of the first frame that an origin reads, or nil.
func (t term) variable() *ir.Var {
	if t.Op == ir.Local && t.in.call.Node == nil && t.Slot < len(t.in.params) {
		return t.in.params[t.Slot]
	}
	if t.Op == ir.Stat || t.Op == ir.State {
		return t.Var
	}
	return nil
}

// name returns that by which a node reads its value, or "".
func (t term) name() string {
	switch t.Op {
	case ir.Local:
		return t.Name
	case ir.Stat, ir.State, ir.StateAt:
		return t.Var.Name
	case ir.Call:
		return t.Rule.Name
	case ir.Cell:
		return t.Column().Name
	case ir.Field:
		return t.Args[0].Type.Shape.Names[t.Slot]
	}
	return ""
}

// ends returns the lowest and highest faces of one die, however it is written, or else nil.
func (t term) ends() []term {
	isOne := func(x term) bool { s := linearOf(x); return s.parts == nil && s.offset.Equal(num.One) }
	switch {
	case t.Op == ir.Between, t.Op == ir.Dice && isOne(t.arg(0)): // a count of 1 is the lowest face too
		return []term{t.arg(0), t.arg(1)}
	case t.Op == ir.Pick && t.Even() && t.Fallback() == nil:
		if list := t.arg(0).origin(); list.Op == ir.Range && isOne(list.arg(2)) {
			return []term{list.arg(0), list.arg(1)}
		}
	}
	return nil
}

// hasDie reports whether a term is worked out from a die, other than through a row or a pick by weight.
func (t term) hasDie() bool {
	switch {
	case t.Op == ir.Dice || t.ends() != nil:
		return true
	case !t.Random && len(t.Locals) == 0, t.Op == ir.Cell, t.Op.Class() == ir.Drawing:
		return false
	}
	if defined, ok := t.definition(); ok {
		return defined.hasDie()
	}
	if t.Op == ir.Local && t.in.steps > 0 {
		binder := t.binder()
		return binder != nil && t.at(binder.Args[0]).hasDie()
	}
	return slices.ContainsFunc(t.Args, func(n *ir.Node) bool { return t.at(n).hasDie() })
}

// wholeTable returns the table whose list of rows an origin is, or nil.
func (t term) wholeTable() *ir.Table {
	if t.Op != ir.Const || t.Type.Kind != ir.List {
		return nil
	}
	if table := t.Type.Elem.Table; table != nil && len(t.Value.Items()) == table.Len() {
		return table
	}
	return nil
}

// unconverted returns a node without the making of rows into keys, or keys into rows.
func unconverted(n *ir.Node) *ir.Node {
	for n.Op == ir.Convert {
		n = n.Args[0]
	}
	return n
}

func isLocal(n *ir.Node, slot int) bool { return n.Op == ir.Local && n.Slot == slot }

// conjuncts returns the tests that a condition joins with and.
func conjuncts(n *ir.Node) []*ir.Node {
	switch {
	case n == nil:
		return nil
	case n.Op == ir.And:
		return append(conjuncts(n.Args[0]), conjuncts(n.Args[1])...)
	}
	return []*ir.Node{n}
}
