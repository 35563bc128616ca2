package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// given solves a Given. A rejected try leaves no mark, so the tries are alike,
// and the result is one of them conditioned on being accepted.
func (s *Solver) given(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	x := n.args[0]
	if x.Op != ir.Summaries {
		return s.project(v, s.accepted(n, frame, s.solve(x, frame, mem, nil)))
	}
	// What the reader wants of the list is one more summary, after the condition's.
	wanted := v
	if v == nil || !v.speculatable() {
		wanted = viewOfList(n)
	}
	tries := s.solve(x.args[0], frame, mem, s.tupleOf(x, frame, mem, wanted))
	r := s.calc.Bind(s.accepted(n, frame, tries), func(summaries ir.Value, mem memory) dist.Result {
		return dist.Result{Value: summaries.Items()[len(x.args)-1], Tag: mem}
	})
	if wanted == v {
		return r
	}
	return s.project(v, r)
}

func (s *Solver) accepted(n *node, frame []ir.Value, tries dist.Result) dist.Result {
	r := s.calc.Bind(tries, func(try ir.Value, mem memory) dist.Result {
		frame[n.Slot] = try
		return s.calc.Bind(s.solve(n.args[1], frame, mem, nil), func(holds ir.Value, _ memory) dist.Result {
			if !holds.Bool() {
				return dist.Result{} // which comes before every other outcome
			}
			return dist.Result{Value: try, Tag: mem}
		})
	})
	s.conditioned(r)
	if first, _ := r.At(0); first.Kind() != ir.Never {
		return r
	}
	if r.Dist == nil && s.near.Cut {
		abort(unbounded(n.Node))
	}
	if r.Dist == nil {
		abort(diag.Errorf(n.Condition().Span, "this condition has no chance of holding, so the given would never end").
			Hintf("Check it against what can be rolled, or test for this case with an if first."))
	}
	return s.calc.WithoutFirst(r)
}

// speculatable reports whether a view can be taken of a list that is then
// rejected: its summaries are certain, and no stage can fail.
func (v *view) speculatable() bool {
	return v.kind != chosen && !slices.ContainsFunc(v.parts, func(part *view) bool { return !part.speculatable() }) &&
		!slices.ContainsFunc(v.stages, func(st stage) bool {
			return st.Op == ir.Convert || st.Op == ir.Map && !speculatable(st.Args[1:]...)
		})
}

// narrowGiven returns a Given of Summaries, if the condition needs no more of its list.
func (r *rewriter) narrowGiven(n *ir.Node) *ir.Node {
	list, condition := n.Repeated(), n.Condition()
	if list.Type.Kind != ir.List || !list.Random || r.fuel <= 0 {
		return n
	}
	u := summarizer{rewriter: r, slot: n.Slot, known: condition.Locals}
	condition = u.replace([]*ir.Node{condition}, 1)[0]
	if u.failed {
		return n
	}
	return r.with(n, u.summaries(list), condition)
}
