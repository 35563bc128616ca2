package flow

import (
	"slices"

	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// CellsThatMatter returns the cells whose values, before n is evaluated again
// and again, can change a result or cause an error. Any other, such as a count
// of all the rolls made, can be ignored.
func CellsThatMatter(n *ir.Node) ir.Indexes {
	exposed := new(Liveness).Of(n).Exposed
	return slices.DeleteFunc(slices.Clone(CellsBehind(n, nil)), func(cell int32) bool { return !exposed.Has(int(cell)) })
}

// CellsBehind returns the cells whose values, at any time, can cause an error
// in n or change these fields of the records that it gives, in lists or not.
// With no fields, all of its result counts.
func CellsBehind(n *ir.Node, fields []int) ir.Indexes {
	s, wanted := slicer{failures: newFailures()}, allIf(len(fields) == 0)
	for _, field := range fields {
		wanted |= fieldNeed(field)
	}
	s.slice(n, nil, wanted)
	return s.Reads
}

// Causes returns the stats, cells and parameters (as Locals) on which a rule's
// changes to some cells can depend, if it does not fail. A pity counter does not
// depend on how many rolls were ever made, nor on the prize. Reads includes the
// cells themselves.
func Causes(rule *ir.Rule, cells ir.Indexes) ir.Effects {
	s := slicer{Effects: ir.Effects{Reads: cells}}
	s.slice(rule.Body, rule, 0)
	for i := range rule.Params {
		if s.needs[place{rule, i}] != 0 {
			s.Locals = append(s.Locals, int32(i))
		}
	}
	return s.Effects
}

// Feeding returns the cells to follow in order to know the odds of a query,
// when others are rolled in between. There are none if those change nothing
// that it reads.
func Feeding(q *ir.Query, others []*ir.Query) (followed ir.Indexes) {
	for cells := q.Body.Reads; ; cells = followed {
		for _, other := range others {
			if other.Body.Sets.Meets(cells) {
				followed = ir.Union(followed, cells, other.Body.Reads)
			}
		}
		if len(followed) <= len(cells) {
			return followed
		}
	}
}

// need is what is wanted of a value: for a record, or the records in a list, a bit for each field.
type need uint64

const everything = ^need(0)

func allIf(wanted bool) need {
	if wanted {
		return everything
	}
	return 0
}

func fieldNeed(field int) need { return 1 << min(field, 63) }

// place is where a value is kept: a slot of a rule (or of the query, with no
// rule), or a rule's result.
type place struct {
	rule *ir.Rule
	slot int
}

const result = -1

// slicer takes a backward slice: it follows needs from results, from changes
// to the cells in Reads, and from whatever can fail.
type slicer struct {
	ir.Effects           // the stats and cells that are needed
	failures   *failures // nil if they are of no interest
	needs      map[place]need
	visited    map[*ir.Rule]bool // in this pass
	grew       bool
}

// slice visits n until no need grows.
func (s *slicer) slice(n *ir.Node, in *ir.Rule, wanted need) {
	s.needs = map[place]need{}
	for s.grew = true; s.grew; {
		s.grew, s.visited = false, map[*ir.Rule]bool{}
		s.visit(n, in, wanted)
	}
}

// want reports whether the need is new.
func (s *slicer) want(p place, wanted need) bool {
	old := s.needs[p]
	if old|wanted == old {
		return false
	}
	s.needs[p], s.grew = old|wanted, true
	return true
}

func (s *slicer) read(n *ir.Node) {
	cells := ir.Union(s.Reads, n.Reads)
	s.grew = s.grew || len(cells) > len(s.Reads)
	s.Stats, s.Reads = ir.Union(s.Stats, n.Stats), cells
}

// acts reports whether evaluating n can matter apart from its value.
func (s *slicer) acts(n *ir.Node, in *ir.Rule) bool {
	return n.Sets.Meets(s.Reads) || s.failures != nil && s.failures.canFail(n, in)
}

// visit notes what n, in a rule, needs in order to give what is wanted of it.
func (s *slicer) visit(n *ir.Node, in *ir.Rule, wanted need) {
	hoststack.Spare()
	if wanted == 0 && !s.acts(n, in) {
		return
	}
	switch n.Op {
	case ir.Local:
		s.want(place{in, n.Slot}, wanted)
	case ir.Block:
		s.failures.bind(n, in)
		s.visit(n.Results()[0], in, wanted)
		for _, statement := range slices.Backward(n.Statements()) {
			if statement.Op == ir.Let {
				s.visit(statement.Args[0], in, s.needs[place{in, statement.Slot}])
			} else {
				s.visit(statement, in, 0)
			}
		}
	case ir.Call:
		s.call(n, in, wanted)
	case ir.Field:
		s.visit(n.Args[0], in, fieldNeed(n.Slot)&allIf(wanted != 0))
	case ir.MakeRecord:
		for i, field := range n.Type.Shape.Written {
			s.visit(n.Args[i], in, allIf(wanted&fieldNeed(field) != 0))
		}
	default:
		s.operands(n, in, wanted)
	}
}

func (s *slicer) call(n *ir.Node, in *ir.Rule, wanted need) {
	if s.want(place{n.Rule, result}, wanted) || !s.visited[n.Rule] {
		s.visited[n.Rule] = true
		s.visit(n.Rule.Body, n.Rule, s.needs[place{n.Rule, result}])
	}
	for i, arg := range n.Args {
		s.visit(arg, in, s.needs[place{n.Rule, i}]|allIf(s.failures != nil && restricts(n.Rule.Params[i], arg)))
	}
}

// operands visits those of a form that has no case of its own. Apart from its
// Results, they are all needed if they can steer anything that matters.
func (s *slicer) operands(n *ir.Node, in *ir.Rule, wanted need) {
	steers := wanted != 0 || s.failures != nil && s.failures.refuses(n, in) ||
		n.Op.Assigns() && n.Var.Cells().Meets(s.Reads)
	for i, arg := range n.Args {
		steers = steers || n.Role(i) != ir.Once && s.acts(arg, in)
	}
	if steers && (n.Op.Class() == ir.Reading || n.Op == ir.Draw) {
		s.read(n)
	}
	for i, arg := range n.Args {
		switch {
		case i >= len(n.Args)-len(n.Results()), i == 1 && (n.Op == ir.And || n.Op == ir.Or), passesOn(n, i):
			s.visit(arg, in, wanted)
		case i == 0 && divides(n):
			s.visit(arg, in, allIf(wanted != 0))
		default:
			s.visit(arg, in, allIf(steers))
		}
	}
}

// passesOn reports whether n only puts the value of its ith operand, or the items of that, in its result.
func passesOn(n *ir.Node, i int) bool {
	switch n.Op {
	case ir.MakeList, ir.JoinList, ir.Flatten:
		return true
	case ir.Repeat, ir.Map:
		return i == 1
	}
	return n.Op == ir.Convert && !n.MakesRows()
}
