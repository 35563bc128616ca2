package survey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// columns returns an empty sweep with the values that this one shows.
func (w *Sweep) columns() *Sweep {
	like := &Sweep{Along: w.Along}
	for i, at := range w.Shown {
		like.Values, like.Shown = append(like.Values, w.Values[at]), append(like.Shown, i)
	}
	return like
}

// EachChoice repeats a sweep for each row of a short table that a stat chooses
// from, such as the weapon. It is nil but for a final result that is a number or a bool.
func (s *Study) EachChoice(rule *ir.Rule, like *Sweep) *Sweep {
	at := slices.IndexFunc(like.Given, func(c ir.Setting) bool {
		v := c.Var
		return v != nil && v.Keyword == "stat" && v.Type.Kind == ir.Row && !v.Flag("hidden") && !v.Flag("luck") && len(s.Dim(v).Options) <= mostCases
	})
	kind := rule.Body.Type.Kind
	if at < 0 || like.Summary || like.Cases != nil || rule.Keyword != "rule" || !s.IsTop(rule) || kind != ir.Number && kind != ir.Bool {
		return nil
	}
	w := like.columns()
	w.Cases, w.Given = like.Given[at].Var, slices.Delete(slices.Clone(like.Given), at, at+1)
	m, done := s.solver(w, rule, false)
	defer done()
	if !m.solves(w.Values...) {
		return nil
	}
	s.measure(w, rule, m, false)
	return w
}

// LongRun returns the figures over endless rolls of a rule that changes what it
// reads, at the stat values that a sweep shows. It is nil if they say nothing or are dear.
func (s *Study) LongRun(rule *ir.Rule, like *Sweep) *Sweep {
	if rule.Keyword != "rule" || !rule.Body.Sets.Meets(rule.Body.Reads) || like.Summary || like.Cases != nil {
		return nil
	}
	w := &Sweep{Values: make([]ir.Value, 1), Shown: []int{0}}
	if like.Along != nil && !like.Along.IsState {
		w = like.columns()
	}
	w.Given = slices.DeleteFunc(slices.Clone(like.Given), func(c ir.Setting) bool {
		keyword := c.Decl().About().Keyword
		return keyword == "state" || keyword == "bag"
	})
	w.byItem = like.byItem
	m := s.sampler(w, func(setup study.At) (*dist.Dist, error) { return s.longRun(rule, setup, w.byItem) })
	if !m.solves(w.Values...) || w.Along == nil && !w.byItem && m.Points[0].Answer.IsCertain() {
		return nil
	}
	s.measure(w, rule, m, false)
	if w.Measures == nil || w.Along == like.Along && slices.EqualFunc(w.Measures, like.Measures, func(long, once Measure) bool {
		return slices.EqualFunc(long.Figures, like.Shown, func(figure study.Figure, i int) bool { return figure.Equal(once.Figures[i]) })
	}) {
		return nil
	}
	return w
}

func (s *Study) longRun(rule *ir.Rule, setup study.At, byItem bool) (*dist.Dist, error) {
	var args []string
	for _, param := range rule.Params {
		value := s.Dim(param).Value(s.Dim(param).Default)
		if at := slices.IndexFunc(setup, func(c ir.Setting) bool { return c.Var == param }); at >= 0 {
			value = setup[at].Value()
		}
		args = append(args, value.String())
	}
	stats := slices.DeleteFunc(slices.Clone(setup), func(c ir.Setting) bool { return c.Decl().About().Keyword != "stat" })
	expr := fmt.Sprintf("long_run(%s(%s))", rule.Name, strings.Join(args, ", "))
	if byItem {
		table, err := s.scene.Drops(s.ctx, expr, stats.Shown(), study.DropOptions{})
		return dist.Certain(explore.TableValue(table.Rows)), err
	}
	result, err := s.scene.Answer(s.ctx, expr, stats.Shown())
	if err != nil {
		return nil, err
	}
	return result.Dist, nil
}
