// Package survey finds out what a pack's luck does: which rules it reaches,
// which of them it changes, and by how much.
//
// Its figures are exact where they can be, and it counts work rather than time, so every machine
// gets the same ones.
package survey

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// longRunWork is small, since a long run or a wait only adds to a table that is there already.
const longRunWork = 100_000_000

// Study answers questions about one pack. It belongs to one goroutine, and its
// answers mean nothing once its context is done.
type Study struct {
	*explore.Pack
	Lucks []*ir.Var
	// InFull gives every rule its curve, however many there are.
	InFull bool
	// Problems holds the first reason, for each rule, that a figure is missing.
	Problems []*diag.Error

	ctx        context.Context
	limits     solve.Limits
	estimates  study.Estimates
	estimated  int // tables so far
	scene      study.Scene
	influences []*flow.Influence // of each luck stat
	failing    map[*ir.Rule]bool
	// tooHard holds the limit that the solver met on a rule at its defaults, so that it is not asked again.
	tooHard map[*ir.Rule]error
	axes    map[*ir.Var]explore.Axis
}

// New prepares a pack.
func New(ctx context.Context, pack *actor.Pack, limits solve.Limits, estimates study.Estimates) *Study {
	s := &Study{Pack: explore.New(pack.Program(), limits), ctx: ctx, limits: limits, estimates: estimates}
	s.failing, s.tooHard, s.axes = map[*ir.Rule]bool{}, map[*ir.Rule]error{}, map[*ir.Var]explore.Axis{}
	s.scene = study.Scene{Pack: pack, Limits: limits}
	s.scene.Limits.Work = longRunWork
	for _, v := range s.Stats {
		if v.Flag("luck") {
			s.Lucks, s.influences = append(s.Lucks, v), append(s.influences, flow.InfluenceOf(ctx, s.Program, v))
		}
	}
	return s
}

// IsLong reports whether a pack has so many rules that each gets only a few columns, and no curve.
func (s *Study) IsLong() bool {
	const manyRules = 100
	return len(s.Rules) > manyRules && !s.InFull
}

// Booster is a number stat that only works on luck: it changes something, but
// nothing, within the coverage, while every luck stat is 0.
type Booster struct {
	Stat *ir.Var
	study.Coverage
}

// Boosters returns them all.
func (s *Study) Boosters() (boosters []Booster) {
	var noLuck study.At
	for _, v := range s.Lucks {
		if v.Type.Kind != ir.Number || !v.Domain.Allows(ir.OfInt(0)) {
			return nil
		}
		noLuck = append(noLuck, ir.SettingOf(v, ir.OfInt(0)))
	}
	readers := s.readers()
	for _, v := range s.Stats {
		rules, b := readers[v], Booster{Stat: v}
		mayWorkAlone := func(r *ir.Rule) bool {
			if !s.readsLuck(r.Body) {
				return true
			}
			found := s.search(r, v, noLuck)
			b.Coverage = b.And(found.coverage)
			return found.verdict > Unseen
		}
		works := func(r *ir.Rule) bool { return s.search(r, v, nil).verdict == Matters }
		if v.Type.Kind == ir.Number && !v.Flag("luck") && !slices.ContainsFunc(rules, mayWorkAlone) && slices.ContainsFunc(rules, works) {
			boosters = append(boosters, b)
		}
	}
	return boosters
}

// readers returns the rules, clauses and live amounts that name each stat.
func (s *Study) readers() map[*ir.Var][]*ir.Rule {
	rules, readers := slices.Clone(s.Rules), map[*ir.Var][]*ir.Rule{}
	for source, q := range flow.Queries(s.Sources...) {
		rules = append(rules, AsRule(source, q))
	}
	for _, rule := range rules {
		rule.Body.Walk(func(n *ir.Node) bool {
			if known := readers[n.Var]; n.Op == ir.Stat && (known == nil || known[len(known)-1] != rule) {
				readers[n.Var] = append(known, rule)
			}
			return true
		})
	}
	return readers
}

// AsRule returns a source's clause or live amount as a rule, which is usually at the top rank.
func AsRule(source *ir.Source, q *ir.Query) *ir.Rule {
	rule := explore.ClauseRule(source, q)
	rule.Info = ir.Info{Keyword: "source", Name: source.Name, Span: q.Body.Span}
	rule.Params[0].Default = ir.OfInt(int64(source.Ranks))
	if q.Body.Type.Kind == ir.Number {
		rule.Unit = ir.InSeconds
	}
	return rule
}

// Affects reports whether luck may change a stat by a buff, a state or bag by a
// roll, or a rule by its arguments.
func (s *Study) Affects(decl ir.Decl) bool {
	return slices.ContainsFunc(s.influences, func(in *flow.Influence) bool { return in.Affects(decl) })
}

// ChangesStats reports whether the ith luck stat may change another stat.
func (s *Study) ChangesStats(i int) bool {
	return slices.ContainsFunc(s.Stats, func(v *ir.Var) bool { return v != s.Lucks[i] && s.influences[i].Affects(v) })
}

// Reaches reports whether luck has any way to a node but its locals. If not,
// that proves the node the same at every value of luck, whatever came before.
func (s *Study) Reaches(n *ir.Node) bool {
	return slices.ContainsFunc(s.influences, func(in *flow.Influence) bool { return in.Reaches(n) })
}

// fail records why a rule lacks a figure.
func (s *Study) fail(rule *ir.Rule, err error) {
	if !s.failing[rule] {
		s.failing[rule] = true
		s.Problems = append(s.Problems, diag.All(err)...)
	}
}
