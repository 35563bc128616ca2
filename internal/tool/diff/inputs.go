package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// input is a stat, a parameter or a state that either rule is given, as each
// pack has it. A trial's setups name the latest of the two.
type input = both[*ir.Var]

// findInputs lists the stats, with luck first, then the parameters, then the states.
func (r *ruleTrial) findInputs() {
	var stats, states []input
	for _, side := range []int{newer, older} {
		for _, index := range r.rules[side].Body.Stats {
			if vars := r.withTwin(r.packs[side].Stat(int(index)), side); !slices.Contains(stats, vars) {
				stats = append(stats, vars)
			}
		}
	}
	order := func(vars input) []int {
		if latest(vars).Flag("luck") {
			return []int{0, latest(vars).Index}
		}
		return []int{1, latest(vars).Index}
	}
	slices.SortStableFunc(stats, func(a, b input) int { return slices.Compare(order(a), order(b)) })
	var readsPrivate both[bool]
	for side, rule := range r.rules {
		for _, cell := range r.privateCells(side, rule.Body.Reads) {
			if !rule.Body.Sets.Has(int(cell)) {
				states = append(states, r.withTwin(r.packs[side].States[cell], side))
				readsPrivate[side] = readsPrivate[side] || r.packs[side].Setters(int(cell)) != nil
			}
		}
	}
	// Two counters may stand for each other, so neither can be varied alone.
	if readsPrivate[older] && readsPrivate[newer] {
		states, r.doubt = nil, r.phrase("It reads a different state in each pack. If one was renamed, keep the old name with @was.")
	}
	r.inputs = slices.Concat(stats, r.params, r.twinStates(onBoth(r.rules, touches)), states)
}

// translate returns a setup in the terms of one pack.
func (r *ruleTrial) translate(setup study.At, side int) (own study.At) {
	for _, c := range setup {
		i := slices.IndexFunc(r.inputs, func(vars input) bool { return ir.Decl(latest(vars)) == c.Decl() })
		if v := r.inputs[i][side]; v != nil {
			value, _ := ir.Fit(v.Span, c.Value(), v.Type) // both packs allow it
			own = append(own, ir.SettingOf(v, value))
		}
	}
	return own
}

// choose gives an input a value, unless the packs disagree on whether it is
// allowed. Neither allows a total between two steps, but sources can make one.
func choose(vars input, value ir.Value) (c ir.Setting, ok bool) {
	var allowed []bool
	for _, v := range vars {
		if v != nil {
			fitted, err := ir.Fit(v.Span, value, v.Type)
			if err != nil {
				return c, false
			}
			c, allowed = ir.SettingOf(v, fitted), append(allowed, v.Domain.Allows(fitted))
		}
	}
	return c, allowed[0] == allowed[len(allowed)-1]
}

// dimOf makes an axis of those values that choose accepts.
func dimOf(vars input, values []ir.Value) explore.Dim {
	var accepted []ir.Value
	for _, value := range values {
		if c, ok := choose(vars, value); ok {
			accepted = append(accepted, c.Value())
		}
	}
	return explore.DimOf(latest(vars), accepted, false)
}

func (r *ruleTrial) reading(v *ir.Var, side int) explore.Reading {
	return r.packs[side].Reading(v, r.rules[side])
}

// reads reports whether one side's rule reads an input.
func (r *ruleTrial) reads(vars input, side int) bool {
	return vars[side] != nil && r.reading(vars[side], side).IsRead()
}

// explored returns the axes that players meet, where a change is best shown:
// each stat's and parameter's usual values, and last the states that rolls reach.
func (r *ruleTrial) explored() (dims []explore.Dim) {
	var cells both[ir.Indexes]
	for _, vars := range r.inputs {
		var values []ir.Value
		for _, side := range []int{newer, older} {
			if v := vars[side]; v != nil && v.IsState {
				cells[side] = ir.Union(cells[side], ir.Indexes{int32(v.Cell())})
			} else if v != nil {
				values = append(values, explore.Of(r.packs[side].Program, v).Values...)
			}
		}
		if latest(vars).IsState {
			continue
		}
		if values == nil {
			values = []ir.Value{ir.OfInt(3)} // such a parameter is a number, and may be a count of dice
		}
		if !slices.ContainsFunc(values, func(v ir.Value) bool { return v.Kind() != ir.Number }) {
			slices.SortFunc(values, ir.Compare)
		}
		d := dimOf(vars, values)
		if d.Options != nil && !r.reads(vars, older) && !r.reads(vars, newer) {
			d.Options, d.Default = d.Options[d.Default:d.Default+1], 0
		}
		dims = append(dims, d)
	}
	return append(dims, r.memories(cells))
}

// memories returns the axis of the states that rolls reach in either pack, where both allow them.
func (r *ruleTrial) memories(cells both[ir.Indexes]) explore.Dim {
	d, seen := explore.Dim{Options: []study.At{nil}, Whole: true}, map[string]bool{setupID(nil): true}
	for _, side := range []int{newer, older} {
		if len(cells[side]) == 0 {
			continue
		}
		memories := r.packs[side].Reachable(r.ctx, cells[side])
		d.Whole = d.Whole && memories.Closed
		for _, memory := range memories.Options {
			var setup study.At
			for _, c := range memory {
				if c, ok := choose(r.withTwin(c.Var, side), c.Value()); ok {
					setup = append(setup, c)
				}
			}
			if id := setupID(setup); len(setup) == len(memory) && !seen[id] {
				seen[id], d.Options = true, append(d.Options, setup)
			}
		}
	}
	return d
}

// candidates returns the axes that stand for all that the packs allow, as far as that is known.
func (r *ruleTrial) candidates() (dims []explore.Dim) {
	for _, vars := range r.inputs {
		var readings []explore.Reading
		for _, side := range []int{newer, older} {
			if v := vars[side]; v != nil {
				reading := r.reading(v, side)
				if r.mayBeKept(vars) {
					reading.Rules = append(reading.Rules, getter(v))
				}
				readings = append(readings, reading)
			}
		}
		all := explore.Candidates(readings...)
		d := dimOf(vars, all.Values())
		if d.Options == nil {
			d = r.grid.Dims[len(dims)]
		}
		d.Whole = all.Whole
		dims = append(dims, d)
	}
	return dims
}

// mayBeKept reports whether a state that a rule sets may also be left as it was found.
func (r *ruleTrial) mayBeKept(vars input) bool {
	set, overwritten := false, true
	for side, v := range vars {
		if v == nil || !v.IsState {
			return false
		}
		body := r.rules[side].Body
		set, overwritten = set || body.Sets.Has(v.Cell()), overwritten && new(flow.Liveness).Of(body).Killed.Has(v.Cell())
	}
	return set && !overwritten
}

// getter returns a rule that gives a state's value.
func getter(state *ir.Var) *ir.Rule {
	reads := ir.Effects{Reads: ir.Indexes{int32(state.Cell())}}
	return &ir.Rule{Query: ir.Query{Body: &ir.Node{Op: ir.State, Type: state.Type, Var: state, Effects: reads}}}
}

// beyondRolls reports whether a setup gives a state that rules set a value that no roll can.
func (r *ruleTrial) beyondRolls(setup study.At) bool {
	reached := r.grid.Dims[len(r.grid.Dims)-1]
	return reached.Whole && slices.ContainsFunc(setup, func(c ir.Setting) bool {
		v := c.Var
		holds := func(memory study.At) bool {
			return slices.ContainsFunc(memory, func(m ir.Setting) bool { return m.Var == v && m.Value().Equal(c.Value()) })
		}
		return v.IsState && !c.IsDefault() && r.packs[r.sideOf(v)].Setters(v.Cell()) != nil && !slices.ContainsFunc(reached.Options, holds)
	})
}

// setupID is the same for setups of one trial that differ only in order, or in naming a default.
func setupID(setup study.At) string {
	var ids []string
	for _, c := range setup {
		if !c.IsDefault() {
			ids = append(ids, fmt.Sprintf("%p %s", c.Decl(), idOf(c.Value())))
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, "")
}
