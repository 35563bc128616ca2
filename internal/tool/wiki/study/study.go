// Package study finds out what a pack's luck does: which rules it reaches,
// which of them it changes, and by how much.
//
// Its figures are exact, and it counts work rather than time, so every machine
// gets the same ones.
package study

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/ask"
	"github.com/luck-engine/luck/internal/tool/explore"
)

// Study answers questions about one pack. It belongs to one goroutine, and its
// answers mean nothing once its context is done.
type Study struct {
	*explore.Pack
	Lucks []*ir.Var
	// Problems holds the first reason, for each rule, that a figure is missing.
	Problems []*diag.Error

	ctx     context.Context
	scene   ask.Scene
	swayed  map[ir.Decl]bool // the stats, states and bags that luck may change
	handed  map[*ir.Rule]bool
	failing map[*ir.Rule]bool
	axes    map[*ir.Var]explore.Axis
}

// New prepares a pack.
func New(ctx context.Context, pack *actor.Pack, limits solve.Limits) *Study {
	s := &Study{Pack: explore.New(pack.Program(), limits), ctx: ctx}
	s.swayed, s.failing, s.axes = map[ir.Decl]bool{}, map[*ir.Rule]bool{}, map[*ir.Var]explore.Axis{}
	s.scene = ask.Scene{Pack: pack, Limits: limits}
	s.scene.Limits.Work = longRunWork
	for _, v := range s.Stats {
		if v.Flag("luck") {
			s.Lucks = append(s.Lucks, v)
		}
	}
	for s.spread() {
	}
	s.handed = map[*ir.Rule]bool{}
	for _, rule := range s.rolls() {
		if s.Reaches(rule.Body) {
			s.hand(rule.Body)
		}
	}
	return s
}

// spread follows luck one step further through memory and buffs, and reports
// whether it got anywhere new.
func (s *Study) spread() bool {
	before := len(s.swayed)
	for _, rule := range s.Rules {
		if len(rule.Body.Sets) > 0 && s.Reaches(rule.Body) {
			for _, cell := range rule.Body.Sets {
				s.swayed[s.Cell(int(cell))] = true
			}
		}
	}
	for _, source := range s.Sources {
		for _, t := range source.Triggers {
			if s.Sways(t) {
				for _, change := range t.Changes {
					s.swayed[change.Stat] = true
				}
			}
		}
	}
	return len(s.swayed) > before
}

// Inputs returns the stats, states and bags that a node may read.
func (s *Study) Inputs(n *ir.Node) (read []ir.Decl) {
	for _, i := range n.Stats {
		read = append(read, s.Stats[i])
	}
	for _, cell := range n.Reads {
		read = append(read, s.Cell(int(cell)))
	}
	return read
}

// ReadsLuck reports whether a node reads a luck stat, itself or through rules.
func (s *Study) ReadsLuck(n *ir.Node) bool {
	return slices.ContainsFunc(s.Lucks, func(v *ir.Var) bool { return n.Stats.Has(v.Index) })
}

// Swayed reports whether luck may change a stat, by a buff, or a state or bag, by a roll.
func (s *Study) Swayed(decl ir.Decl) bool { return s.swayed[decl] }

// Reaches reports whether luck has any way to a node. If not, that proves the
// node the same at every value of luck, whatever has happened before.
func (s *Study) Reaches(n *ir.Node) bool {
	return s.ReadsLuck(n) || slices.ContainsFunc(s.Inputs(n), s.Swayed)
}

// Sways reports whether luck has any way to a trigger's condition or duration.
func (s *Study) Sways(t *ir.Trigger) bool {
	return t.If != nil && s.Reaches(t.If.Body) || t.For != nil && s.Reaches(t.For.Body)
}

// Handed reports whether luck may come to a rule in an argument.
func (s *Study) Handed(rule *ir.Rule) bool { return s.handed[rule] }

// hand follows luck into the arguments of the calls in a body. Once any of it
// has luck, so may every local.
func (s *Study) hand(body *ir.Node) {
	body.Walk(func(n *ir.Node) bool {
		lucky := func(arg *ir.Node) bool { return s.Reaches(arg) || len(arg.Locals) > 0 }
		if n.Op == ir.Call && !s.handed[n.Rule] && slices.ContainsFunc(n.Args, lucky) {
			s.handed[n.Rule] = true
			s.hand(n.Rule.Body)
		}
		return true
	})
}

// Boosters returns the number stats that only work on luck: they change
// something, but nothing while every luck stat is 0.
func (s *Study) Boosters() (boosters []*ir.Var) {
	var noLuck explore.Setup
	for _, v := range s.Lucks {
		if v.Type.Kind != ir.Number || !v.Domain.Allows(ir.OfInt(0)) {
			return nil
		}
		noLuck = append(noLuck, explore.Choice{Decl: v, Value: ir.OfInt(0)})
	}
	readers := s.readers()
	for _, v := range s.Stats {
		rules := readers[v]
		worksAlone := func(r *ir.Rule) bool { return !s.ReadsLuck(r.Body) || s.search(r, v, noLuck).verdict != Idle }
		works := func(r *ir.Rule) bool { return s.search(r, v, nil).verdict == Matters }
		if v.Type.Kind == ir.Number && !v.Flag("luck") && !slices.ContainsFunc(rules, worksAlone) && slices.ContainsFunc(rules, works) {
			boosters = append(boosters, v)
		}
	}
	return boosters
}

// rolls returns the rules, and as rules the conditions and durations of triggers.
func (s *Study) rolls() []*ir.Rule {
	rules := slices.Clone(s.Rules)
	for _, source := range s.Sources {
		for _, t := range source.Triggers {
			for _, q := range []*ir.Query{t.If, t.For} {
				if q != nil {
					rules = append(rules, AsRule(source, q))
				}
			}
		}
	}
	return rules
}

// readers returns the rolls that name each stat.
func (s *Study) readers() map[*ir.Var][]*ir.Rule {
	readers := map[*ir.Var][]*ir.Rule{}
	for _, rule := range s.rolls() {
		rule.Body.Walk(func(n *ir.Node) bool {
			if known := readers[n.Var]; n.Op == ir.Stat && (known == nil || known[len(known)-1] != rule) {
				readers[n.Var] = append(known, rule)
			}
			return true
		})
	}
	return readers
}

// AsRule returns the if or the for of a source's trigger as a rule of the rank.
func AsRule(source *ir.Source, q *ir.Query) *ir.Rule {
	top := num.Int(int64(source.Ranks))
	rank := &ir.Var{
		Info: ir.Info{Keyword: "parameter", Name: "rank"}, Type: ir.NumberType, Default: ir.OfNum(top),
		Domain: ir.Domain{Limited: true, Lo: num.One, Hi: top, Step: num.One},
	}
	return &ir.Rule{Info: ir.Info{Keyword: "source", Name: source.Name, Span: q.Body.Span}, Params: []*ir.Var{rank}, Query: *q}
}

// fail records why a rule has no figure at a setup.
func (s *Study) fail(rule *ir.Rule, setup explore.Setup, err error) {
	if !s.failing[rule] {
		s.failing[rule] = true
		s.Problems = append(s.Problems, diag.All(setup.At().Blame(err))...)
	}
}
