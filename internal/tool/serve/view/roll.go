package view

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
)

const mostRolls = 100

// Rolls is some results, and what they left in the actor's memory.
type Rolls struct {
	Results []Rolled `json:"results"`
	// Set goes into the next Scene, so that pity counters and bags carry on.
	Set Settings `json:"set"`
	// Marks go at the end of its After, so that the events so far stay as they were.
	Marks []string `json:"marks"`
	// Reads names the settings that the rolls rest on. If they are Timed, so they do on the events.
	Reads []string `json:"reads"`
	Timed bool     `json:"timed"`
}

// Rolled is a result as a player would see it.
type Rolled struct {
	Parts []show.Look `json:"parts"` // one, unless it is a short list
	Miss  bool        `json:"miss"`  // it is false
}

// isRollable reports whether a roll would do more than show what the odds do.
func isRollable(n *ir.Node) bool { return !n.Fixed() && !n.IsChain() }

// Roll rolls a question so many times in a row.
func (s *Stage) Roll(ctx context.Context, question Question, times int, seed uint64) (*Rolls, error) {
	if times < 1 || times > mostRolls {
		return nil, diag.Limitf(diag.Span{}, "the workbench rolls from 1 to %d times at once", mostRolls).Hintf("For more, use luck roll --tally.")
	}
	q, err := s.query(question)
	if err != nil {
		return nil, err
	}
	a, err := s.actor(ctx)
	if err != nil {
		return nil, err
	}
	a.Reseed(seed)
	rolls := &Rolls{Set: Settings{}, Marks: marksBefore(a, q.Body.Sets)}
	rolls.Reads, rolls.Timed = basisOf(a, question, q.Body)
	roll, hooks := s.play.Pack.Prepare(q), actor.Hooks{Ask: s.play.Solver().Asker(ctx)}
	for range times {
		v, err := roll.Run(a, hooks)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		rolls.Results = append(rolls.Results, rolled(v, q.Body))
	}
	for _, cell := range q.Body.Sets {
		name, texts := memory(a, int(cell))
		rolls.Set[name] = texts
	}
	return rolls, nil
}

// basisOf names the settings that can change what an actor rolls, and reports whether events can.
func basisOf(a *actor.Actor, question Question, body *ir.Node) (names []string, timed bool) {
	prog, changers := a.Pack().Program(), map[ir.Decl][]ir.Decl{}
	for _, source := range prog.Sources {
		for _, stat := range append(flow.StatsChanged(source), source.Rank) {
			changers[stat] = append(changers[stat], source)
		}
	}
	names = []string{}
	if rule, found := prog.ByName[question.Expr].(*ir.Rule); found && question.Card {
		for _, param := range rule.Params {
			names = append(names, rule.Name+"."+param.Name)
		}
	}
	inputs, seen := flow.Inputs(prog, body), map[ir.Decl]bool{}
	for _, cell := range body.Sets {
		inputs = append(inputs, prog.Cell(int(cell)))
	}
	for i := 0; i < len(inputs); i++ {
		decl := inputs[i]
		if seen[decl] {
			continue
		}
		seen[decl], names, inputs = true, append(names, decl.About().Name), append(inputs, changers[decl]...)
		if source, ok := decl.(*ir.Source); ok && a.Env().Stats[source.Rank.Index].Num().Sign() > 0 {
			timed = timed || len(source.Triggers) > 0
			for _, q := range flow.Queries(source) {
				inputs = append(inputs, flow.Inputs(prog, q.Body)...)
			}
		}
	}
	return names, timed
}

// memory returns a state or a bag as in Settings.
func memory(a *actor.Actor, cell int) (name string, texts []string) {
	prog := a.Pack().Program()
	if cell < len(prog.States) {
		state := prog.States[cell]
		return state.Name, []string{written(show.FormatOfVar(state), a.Env().State[cell])}
	}
	bag := prog.Bags[cell-len(prog.States)]
	return bag.Name, drawnFrom(bag, a.Env().Bags[bag.Index])
}

// drawnNotes tells what is missing from each bag that a query reads.
func drawnNotes(a *actor.Actor, q *ir.Query) (notes []string) {
	for _, bag := range a.Pack().Program().Bags {
		state := a.Env().Bags[bag.Index]
		if state.Count == 0 || !q.Body.Reads.Has(bag.Cell) {
			continue
		}
		var names []string
		for i, copies := range state.Drawn {
			if name := plot.LookOf(bag.Items[i], show.FormatOf(bag.Body), "").Label(); copies > 1 {
				names = append(names, fmt.Sprintf("%s ×%d", name, copies))
			} else if copies == 1 {
				names = append(names, name)
			}
		}
		notes = append(notes, fmt.Sprintf("Drawn from %s: %s. That leaves %s of %s.",
			bag.Title(""), diag.Shorten(strings.Join(names, "; "), 400), show.Whole(bag.Total-state.Count), show.Whole(bag.Total)))
	}
	return notes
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
