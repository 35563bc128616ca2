package view

import (
	"cmp"
	"context"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
)

const mostRolls = 100

// Rolls is some results, and what they left in the actor's memory.
type Rolls struct {
	Results []Rolled `json:"results"`
	// Set and Bags go into the next Scene, so that pity counters and bags carry on.
	Set  map[string][]string `json:"set"`
	Bags string              `json:"bags"`
}

// Rolled is a result as a player would see it.
type Rolled struct {
	Parts []show.Look `json:"parts"` // one, unless it is a short list
	Miss  bool        `json:"miss"`  // it is false
}

// Roll rolls an expression so many times in a row.
func (s *Stage) Roll(ctx context.Context, expr string, times int, seed uint64) (*Rolls, error) {
	if times < 1 || times > mostRolls {
		return nil, diag.Limitf(diag.Span{}, "the workbench rolls from 1 to %d times at once", mostRolls).Hintf("For more, use luck roll --tally.")
	}
	prog := s.program()
	q, err := check.Query(prog, expr, nil)
	if err != nil {
		return nil, err
	}
	a, err := s.actor(ctx, s.at)
	if err != nil {
		return nil, err
	}
	a.Reseed(seed)
	rolls := &Rolls{Set: map[string][]string{}, Bags: s.scene.Bags}
	roll, hooks := s.play.Pack.Prepare(q), actor.Hooks{Ask: s.play.Solver().Asker(ctx)}
	for range times {
		v, err := roll.Run(a, hooks)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		rolls.Results = append(rolls.Results, rolled(v, q.Body))
	}
	for _, cell := range q.Body.Sets {
		if int(cell) >= len(prog.States) {
			rolls.Bags = string(a.Save())
			break
		}
		state := prog.States[cell]
		rolls.Set[state.Name] = []string{written(state, a.Env().State[cell])}
	}
	return rolls, nil
}

// rolled gives a result that has no icon or colour those of its rule.
func rolled(v ir.Value, body *ir.Node) (r Rolled) {
	const mostParts = 12
	parts, rule := []ir.Value{v}, show.LookOfExpr(body, "")
	if n := len(v.Items()); v.Kind() == ir.List && 0 < n && n <= mostParts {
		parts = v.Items()
	}
	r.Miss = v.Kind() == ir.Bool && !v.Bool()
	for _, part := range parts {
		look := plot.LookOf(part, show.FormatOf(body), "")
		if !r.Miss {
			look.Icon, look.Color = cmp.Or(look.Icon, rule.Icon), cmp.Or(look.Color, rule.Color)
		}
		r.Parts = append(r.Parts, look)
	}
	return r
}
