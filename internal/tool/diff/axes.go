package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

// option is one setting, in the terms of each pack.
type option both[explore.Setup]

// shown gives the choices in the newer pack's terms, where it has them.
func (r *ruleTrial) shown(o option) explore.Setup {
	setup := slices.Clone(o[newer])
	for _, c := range o[older] {
		if r.twins[c.Decl] == nil && !r.pairedParams[c.Decl] {
			setup = append(setup, c)
		}
	}
	return setup
}

// choose returns the option that gives variables a value, if both allow it.
func choose(vars both[*ir.Var], value ir.Value) (o option, ok bool) {
	for side, v := range vars {
		if v != nil {
			fitted, err := v.Accept(v.Span, value)
			if err != nil {
				return o, false
			}
			o[side] = explore.Setup{{Decl: v, Value: fitted}}
		}
	}
	return o, true
}

// axis is a stat, a parameter or the states, and the options to try.
type axis struct {
	vars    both[*ir.Var] // none for the states
	read    both[bool]
	options []option
	usual   int
	doubt   string // why the options are not every case
}

// needsSaying reports whether a reader could not take the variable's default for granted.
func (a axis) needsSaying() bool {
	v := latest(a.vars)
	switch {
	case v == nil || !a.read[older] && !a.read[newer]:
		return false
	case a.vars[older] != nil && !sameValue(a.vars[older].Default, v.Default):
		return true
	}
	return v.Keyword == "parameter" && len(a.options) > 1 && a.doubt == ""
}

// variables returns an axis, without options, for each stat and parameter that either rule reads.
func (r *ruleTrial) variables() (axes []axis) {
	seen := map[*ir.Var]bool{}
	for _, side := range []int{newer, older} {
		for _, index := range r.rules[side].Body.Stats {
			a := axis{vars: r.withTwin(r.packs[side].Stats[index], side)}
			for side, v := range a.vars {
				a.read[side] = v != nil && r.rules[side].Body.Stats.Has(v.Index)
			}
			if v := latest(a.vars); !seen[v] {
				seen[v], axes = true, append(axes, a)
			}
		}
	}
	order := func(a axis) []int {
		v := latest(a.vars)
		if v.Flag("luck") {
			return []int{0, v.Index}
		}
		return []int{1, v.Index}
	}
	slices.SortStableFunc(axes, func(a, b axis) int { return slices.Compare(order(a), order(b)) })
	for _, params := range r.params {
		a := axis{vars: params}
		for side, v := range params {
			a.read[side] = v != nil && r.rules[side].Body.Locals.Has(v.Index)
		}
		axes = append(axes, a)
	}
	return axes
}

// fill gives a variable's axis the values that either pack would try, and that both allow.
// With guesses, it adds those of them that could tell more.
func (r *ruleTrial) fill(a axis, guesses []ir.Value) axis {
	var values []ir.Value
	v, ranged := latest(a.vars), false
	for _, side := range []int{newer, older} {
		if a.vars[side] != nil {
			own := explore.Of(r.packs[side].Program, a.vars[side])
			if values, ranged = append(values, lacking(own.Values, values)...), ranged || own.Ranged; own.Thinned {
				a.doubt = v.Name + " has too many values to try them all"
			}
		}
	}
	if !ranged {
		a.doubt = v.Name + " has no range"
	}
	usual := v.Default
	if usual.Kind() == ir.Never && !ranged {
		usual = ir.OfInt(3) // such a parameter is a number, and may be a count of dice
		values = append(values, usual)
	}
	if v.Type.Kind == ir.Number {
		for side, own := range a.vars {
			if own != nil && guesses != nil {
				values = append(values, fractionalTotals(r.packs[side].Program, own)...)
			}
		}
		values = withGuesses(values, guesses, ranged, v.Default.Kind() == ir.Never)
	} else if v.Type.Kind == ir.Text && !ranged {
		values = append(values, lacking(guesses, values)...) // choose drops the numbers
	}
	for _, value := range values {
		if o, ok := choose(a.vars, value); ok {
			if a.options = append(a.options, o); sameValue(value, usual) {
				a.usual = len(a.options) - 1
			}
		}
	}
	if a.options == nil {
		a.doubt = v.Name + " has no value that both packs allow"
	} else if !a.read[older] && !a.read[newer] {
		a.options, a.usual, a.doubt = a.options[a.usual:a.usual+1], 0, ""
	}
	return a
}

// states returns the axis of the states that either rule is given: those with
// twins that it reads or sets, and private ones that it only reads.
func (r *ruleTrial) states() axis {
	a := axis{options: []option{{}}}
	twinned, changed := r.twinStates(onBoth(r.rules, touches)), r.privateSets(r.rules)
	var private both[ir.Indexes]
	for side, rule := range r.rules {
		private[side] = slices.DeleteFunc(r.privateCells(side, rule.Body.Reads), func(cell int32) bool { return changed[side].Has(int(cell)) })
	}
	if len(private[older]) > 0 && len(private[newer]) > 0 {
		a.doubt, private = "the states that it reads have no twins in the other pack", both[ir.Indexes]{}
	}
	seen := map[string]bool{"": true}
	for _, side := range []int{newer, older} {
		cells := slices.Sorted(slices.Values(append(cellsOf(twinned, side), private[side]...)))
		if len(cells) == 0 {
			continue
		}
		memories := r.packs[side].Memories(r.ctx, cells)
		if memories.CutShort {
			a.doubt = "it has too many states to try them all"
		}
		for _, memory := range memories.Options {
			if o, ok := r.remember(memory, side); ok && !seen[r.shown(o).At().String()] {
				seen[r.shown(o).At().String()], a.options = true, append(a.options, o)
			}
		}
	}
	return a
}

// remember gives both packs one's states, if both allow them.
func (r *ruleTrial) remember(memory explore.Setup, side int) (all option, ok bool) {
	for _, c := range memory {
		o, ok := choose(r.withTwin(c.Decl.(*ir.Var), side), c.Value)
		if !ok {
			return all, false
		}
		all = all.and(o)
	}
	return all, true
}

func (o option) and(p option) option {
	return option{append(slices.Clip(o[older]), p[older]...), append(slices.Clip(o[newer]), p[newer]...)}
}
