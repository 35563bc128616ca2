package lint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// UnknownTexts warns of each text in a tool's expression that is compared with
// something that can never give it.
func UnknownTexts(q *ir.Query) (findings []Finding) {
	for _, problem := range newTextFinder(scopes{}).unknown(q, nil) {
		findings = append(findings, newFinding(unknownText, problem.Error, nil))
	}
	return findings
}

// TextsInPlaceOf returns those that a query's unknown text is compared with, where they can be listed.
func TextsInPlaceOf(text string, q *ir.Query, params []*ir.Var) []string {
	for _, problem := range newTextFinder(scopes{}).unknown(q, params) {
		if problem.text == text {
			return problem.possible
		}
	}
	return nil
}

func (l *linter) findUnknownTexts() {
	finder := newTextFinder(l.scopes)
	judge := func(of *ir.Info, q *ir.Query, params []*ir.Var) {
		for _, problem := range finder.unknown(q, params) {
			l.add(unknownText, of, problem.Error, nil)
		}
	}
	for _, rule := range l.Rules {
		judge(&rule.Info, &rule.Query, rule.Params)
	}
	for source, q := range flow.Queries(l.Sources...) {
		judge(&source.Info, q, nil)
	}
	for _, scenario := range l.Scenarios {
		if scenario.Until != nil {
			judge(&scenario.Info, scenario.Until, nil)
		}
		for statement := range flow.Statements(scenario) {
			if statement.X != nil {
				judge(&scenario.Info, statement.X, statement.Params)
			}
		}
	}
	for _, e := range l.Expects {
		judge(&e.Info, &e.Query, nil)
	}
}

type textFinder struct {
	scopes scopes
	sets   map[visit]textSet // by their lists' first values, as a long column may be compared in every rule
}

type textSet map[string]bool

func newTextFinder(s scopes) textFinder { return textFinder{s, map[visit]textSet{}} }

type impossibleText struct {
	*diag.Error
	text     string
	possible []string
}

// isTextLiteral is false for a free variable, which is a constant too.
func isTextLiteral(n *ir.Node) bool {
	return n.Op == ir.Const && n.Value.Kind() == ir.Text && n.Name == ""
}

func (f textFinder) unknown(q *ir.Query, params []*ir.Var) (problems []impossibleText) {
	compare := func(literal, other *ir.Node, path ...int) bool {
		if !isTextLiteral(literal) {
			return false
		}
		search := textSearch{
			textFinder: f, wanted: literal.Value.Text(), root: f.scopes.of(q, params),
			seen: map[visit]bool{}, calls: map[*scope][]call{}, needs: map[*scope][]need{},
		}
		if search.mayGive(other, path, search.root) || search.others == nil {
			return false
		}
		all := textSet{}
		for _, set := range search.others {
			maps.Copy(all, set)
		}
		verb := "be"
		if path != nil {
			verb = "hold"
		}
		possible := slices.Sorted(maps.Keys(all))
		err := diag.Errorf(literal.Span, "%s can never %s %s", show.Quote(other), verb, literal.Value.Brief()).Suggest(search.wanted, possible)
		problems = append(problems, impossibleText{err, search.wanted, possible})
		return true
	}
	each(q.Body, func(n *ir.Node) {
		switch {
		case n.Op == ir.Eq || n.Op == ir.Ne:
			_ = compare(n.Args[1], n.Args[0]) || compare(n.Args[0], n.Args[1])
		case n.Op == ir.In && !compare(n.Args[0], n.Args[1], anyItem) && n.Args[1].Op == ir.MakeList && !isTextLiteral(n.Args[0]):
			for _, item := range n.Args[1].Args {
				compare(item, n.Args[0])
			}
		}
	})
	return problems
}

// A path leads from a value to a text inside it, by the slots of fields and by anyItem of a list.
const anyItem = -1

type visit struct {
	origin any // a rule, a call, a parameter, or the node that binds a local
	path   string
}

// call is one of a rule, with the scope that it stands in.
type call struct {
	*ir.Node
	in *scope
}

// need is a text inside a rule's parameter.
type need struct {
	slot int
	path []int
}

// textSearch follows an expression back to the texts that it is made from. It
// goes through each rule once, and pairs all that it needs with all its calls.
type textSearch struct {
	textFinder
	wanted string
	others []textSet
	seen   map[visit]bool
	root   *scope // whose parameters may be anything that they allow
	calls  map[*scope][]call
	needs  map[*scope][]need
}

// mayGive is true also where the texts cannot be listed.
func (s *textSearch) mayGive(n *ir.Node, path []int, in *scope) bool {
	if t := typeAt(n.Type, path); t.Kind != ir.Text {
		return t.Kind == ir.Row && s.among(t.Table.Columns[0].Values, nil)
	}
	through := func(path []int, args ...*ir.Node) bool {
		return slices.ContainsFunc(args, func(arg *ir.Node) bool { return s.mayGive(arg, path, in) })
	}
	inside := func(step int) []int { return append([]int{step}, path...) }
	switch n.Op {
	case ir.Const:
		return n.Name != "" || s.among([]ir.Value{n.Value}, path)
	case ir.Stat, ir.State:
		return s.allows(n.Var, path)
	case ir.Draw:
		return s.among(n.Bag.Items, path)
	case ir.Cell:
		return s.among(n.Column().Values, path)
	case ir.Local:
		binder := in.binders[n.Slot]
		if binder == nil {
			return n.Slot >= len(in.params) || s.mayBePassed(need{n.Slot, path}, in)
		} else if binder.Op.Binds() == ir.BindsItem {
			path = inside(anyItem)
		}
		return s.isNew(binder, path) && through(path, binder.Args[0])
	case ir.Call:
		callee := s.scopes.of(&n.Rule.Query, n.Rule.Params)
		return s.mayPass(call{n, in}, callee) || s.isNew(n.Rule, path) && s.mayGive(n.Rule.Body, path, callee)
	case ir.If, ir.PickArms, ir.Block:
		return through(path, n.Results()...)
	case ir.Pick:
		return through(inside(anyItem), n.Args[0]) || through(path, n.Args[2:]...)
	case ir.Index:
		return through(inside(anyItem), n.Args[0])
	case ir.Field:
		return through(inside(n.Slot), n.Args[0])
	case ir.MakeRecord:
		return through(path[1:], n.Args[slices.Index(n.Type.Shape.Written, path[0])])
	case ir.MakeList:
		return through(path[1:], n.Args...)
	case ir.Repeat, ir.Map:
		return through(path[1:], n.Args[1])
	case ir.JoinList, ir.Convert, ir.Unique, ir.LongRun:
		return through(path, n.Args...)
	case ir.Take:
		return through(path, n.Args[0])
	}
	return true
}

// mayBePassed follows a parameter back to the arguments of the calls so far.
func (s *textSearch) mayBePassed(n need, in *scope) bool {
	if param := in.params[n.slot]; !s.isNew(param, n.path) || !s.allows(param, n.path) {
		return false
	}
	s.needs[in] = append(s.needs[in], n)
	return in == s.root || slices.ContainsFunc(s.calls[in], func(c call) bool { return s.mayGive(c.Args[n.slot], n.path, c.in) })
}

// mayPass follows those of a call's arguments that are needed so far.
func (s *textSearch) mayPass(c call, callee *scope) bool {
	if !s.isNew(c.Node, nil) {
		return false
	}
	s.calls[callee] = append(s.calls[callee], c)
	return slices.ContainsFunc(s.needs[callee], func(n need) bool { return s.mayGive(c.Args[n.slot], n.path, c.in) })
}

func (s *textSearch) isNew(origin any, path []int) bool {
	v := visit{origin, fmt.Sprint(path)}
	seen := s.seen[v]
	s.seen[v] = true
	return !seen
}

func (s *textSearch) allows(v *ir.Var, path []int) bool {
	return v.Domain.Items == nil || s.among(v.Domain.Items, path)
}

func (s *textSearch) among(values []ir.Value, path []int) bool {
	if len(values) == 0 {
		return false
	}
	key := visit{&values[0], fmt.Sprint(len(values), path)}
	set := s.sets[key]
	if set == nil {
		set = textSet{}
		set.add(values, path)
		s.sets[key] = set
	}
	if len(set) > 0 {
		s.others = append(s.others, set)
	}
	return set[s.wanted]
}

func (set textSet) add(values []ir.Value, path []int) {
	for _, v := range values {
		switch {
		case len(path) == 0:
			set[v.Key().Text()] = true
		case path[0] == anyItem:
			set.add(v.Items(), path[1:])
		default:
			set.add(v.Items()[path[0]:path[0]+1], path[1:])
		}
	}
}

func typeAt(t *ir.Type, path []int) *ir.Type {
	for _, step := range path {
		switch t.Kind {
		case ir.List:
			t = t.Elem
		case ir.Record:
			t = t.Fields[step]
		}
	}
	return t
}
