package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Reading is a stat, a state or a parameter, with the rules that a claim about it concerns.
type Reading struct {
	Program *ir.Program
	Var     *ir.Var
	Rules   []*ir.Rule // any other query can stand as a rule with no parameters
	// From, if it is a number, limits the claim to that value and those above.
	From ir.Value
	// Given limits other variables to some values, and names the sources held.
	// The values to try are then bases; with no source they are totals too.
	Given []ir.Setting
}

// Candidates returns the values at which to look for a counterexample, the
// default first and then the most telling. Several readings are the same
// variable in several programs: a value then comes from one, and another may
// not allow it.
//
// The result is Whole if each allowed value is among them or, whatever the
// other variables are, gives the same odds and leaves the same state as one
// that is. That is known if the rules do not read the variable, or use it only
// through linear arithmetic in comparisons, limits and rounding.
func Candidates(readings ...Reading) Dim {
	first := readings[0]
	values := []ir.Value{Start(first.Program, first.Var)}
	if first.From.Kind() == ir.Number {
		values[0] = first.From
	}
	if !slices.ContainsFunc(readings, Reading.IsRead) {
		return DimOf(first.Var, values, true)
	}
	const few = 6 // values, which are quicker to try than to reason about
	if all, listed := allValues(first.Var); listed && len(all) <= few && len(readings) == 1 && first.From.Kind() == ir.Never && staysOnSteps(first.Program, first.Var) {
		return DimOf(first.Var, append(values, all...), true)
	}
	var analyses []*analysis
	var breaks []breakpoint
	proved, listed, onSteps := true, false, true
	for _, r := range readings {
		a := analyse(r, exploredSpan(r.Program, r.Var))
		analyses, breaks = append(analyses, a), slices.Concat(breaks, a.ends(), a.breaks)
		proved = proved && !a.unproved && sameSteps(&r.Var.Domain, &first.Var.Domain)
		onSteps = onSteps && staysOnSteps(r.Program, r.Var)
	}
	points := distinctBreakpoints(breaks)
	proved = proved && onSteps && len(points) <= mostValues
	for _, a := range analyses {
		if a.Var.Type.Kind == ir.Number {
			values = append(values, a.numbers(points[:min(len(points), mostValues)], proved)...)
		}
		all, isListed := allValues(a.Var)
		if isListed && !proved {
			values, listed = append(values, all...), true
		} else if !proved {
			values = slices.Concat(values, a.texts(), a.lists(), Evenly(Of(a.Program, a.Var).Values, evenSteps+1))
		}
	}
	if first.From.Kind() == ir.Number {
		values = slices.DeleteFunc(values, func(v ir.Value) bool { return v.Num().Less(first.From.Num()) })
	}
	return DimOf(first.Var, values, proved || listed && onSteps)
}

// Poles returns the allowed values, between those explored, at which a rule may divide by zero.
func Poles(r Reading) []ir.Value {
	span := exploredSpan(r.Program, r.Var)
	poles := slices.SortedFunc(slices.Values(analyse(r, span).poles), num.Num.Cmp)
	var values []ir.Value
	for _, x := range slices.CompactFunc(poles, num.Num.Equal) {
		if v := ir.OfNum(x); span.lo.Less(x) && x.Less(span.hi) && r.Var.Domain.Allows(v) {
			values = append(values, v)
		}
	}
	return values
}

// IsRead reports whether any of the rules may read the variable.
func (r Reading) IsRead() bool {
	return slices.ContainsFunc(r.Rules, func(rule *ir.Rule) bool {
		return reads(rule.Body, r.Var) || slices.Contains(rule.Params, r.Var) && rule.Body.Locals.Has(r.Var.Index)
	})
}

// reads reports whether a node may read a stat or a state.
func reads(n *ir.Node, v *ir.Var) bool {
	if v.IsState {
		return n.Reads.Has(v.Cell())
	}
	return v.Keyword != "parameter" && n.Stats.Has(v.Index)
}

func (r Reading) held() (sources []*ir.Source) {
	for _, s := range r.Given {
		if s.Source != nil {
			sources = append(sources, s.Source)
		}
	}
	return sources
}

// Start returns a variable's default, or a value to try for a parameter that has none.
func Start(prog *ir.Program, v *ir.Var) ir.Value {
	if v.Default.Kind() != ir.Never {
		return v.Default
	}
	if explored := Of(prog, v).Values; len(explored) > 0 {
		return explored[0]
	}
	return ir.OfInt(1) // such a parameter is a number
}

func exploredSpan(prog *ir.Program, v *ir.Var) interval {
	span := point(Start(prog, v).Num())
	for _, end := range Evenly(Of(prog, v).Values, 2) {
		span = span.or(point(end.Num()))
	}
	return span
}

func sameSteps(d, e *ir.Domain) bool {
	return d.Items == nil && d.Step.Equal(e.Step) && (d.Step.Sign() == 0 || d.Lo.Sub(e.Lo).Div(d.Step).IsInt())
}

// distinctBreakpoints returns the breakpoints without repeats, those of the simplest comparisons first.
func distinctBreakpoints(breaks []breakpoint) (points []num.Num) {
	slices.SortStableFunc(breaks, func(a, b breakpoint) int { return a.among - b.among })
	seen := map[string]bool{}
	for _, b := range breaks {
		if id := ir.OfNum(b.at).ID(); !seen[id] {
			seen[id], points = true, append(points, b.at)
		}
	}
	return points
}

// ends returns the limits as breakpoints, after those of simple comparisons.
func (a *analysis) ends() (ends []breakpoint) {
	if a.limits.hasLo {
		ends = append(ends, breakpoint{a.limits.lo, evenSteps})
	}
	if a.limits.hasHi {
		ends = append(ends, breakpoint{a.limits.hi, evenSteps})
	}
	return ends
}

// numbers returns the allowed values at the breakpoints and on both sides of
// each. Without a proof, it adds some that are far away or fractional.
func (a *analysis) numbers(points []num.Num, proved bool) (values []ir.Value) {
	d := &a.Var.Domain
	add := func(numbers ...num.Num) {
		for _, x := range numbers {
			if v := ir.OfNum(x); d.Allows(v) {
				values = append(values, v)
			}
		}
	}
	unit, origin := num.One, num.Zero
	if d.Step.Sign() != 0 {
		unit, origin = d.Step, d.Lo
	}
	lo, hi := a.explored.lo, a.explored.hi
	// A quarter, as halves are often whole again once a rule has scaled them.
	quarter := num.Min(num.One, hi.Sub(lo)).Div(num.Int(4))
	if quarter.Sign() == 0 {
		quarter = num.Ratio(1, 4)
	}
	beyond := func(x num.Num, times int64) num.Num {
		return d.Clamp(x.Add(num.Max(x.Abs(), num.One).Mul(num.Int(times))).Sub(origin).RoundTo(unit).Add(origin))
	}
	if !proved {
		add(hi, Start(a.Program, a.Var).Num().Add(quarter), beyond(hi, 1))
		values = append(values, a.totalsBetweenSteps()...)
	}
	for _, x := range points {
		steps := x.Sub(origin).Div(unit)
		add(x, steps.Floor().Add(num.One).Mul(unit).Add(origin), steps.Ceil().Sub(num.One).Mul(unit).Add(origin))
	}
	sorted := slices.SortedFunc(slices.Values(points), num.Num.Cmp)
	for i := 1; i < len(sorted); i++ {
		if noWholeBetween := !sorted[i-1].Floor().Add(num.One).Less(sorted[i]); noWholeBetween {
			add(middle(sorted[i-1], sorted[i]))
		}
	}
	if !proved {
		for _, x := range points[:min(len(points), evenSteps)] {
			hi = num.Max(hi, x)
			add(x.Add(quarter), x.Sub(quarter))
			if a.curved && x.Sign() > 0 { // squares and roots are the commonest curves
				add(num.Sqrt(x).Round(), x.Mul(x))
			}
		}
		add(beyond(hi, 1), beyond(hi, 9), beyond(hi, 99), beyond(hi, 9999))
	}
	return values
}

// texts returns what a text, or a list of texts, may be compared with, and one text more.
func (a *analysis) texts() (values []ir.Value) {
	t := a.Var.Type
	for _, text := range append(a.written[:min(len(a.written), mostValues)], ir.OfText("other")) {
		if t.Kind == ir.Text {
			values = append(values, text)
		} else if t.Kind == ir.List && t.Elem.Kind == ir.Text {
			values = append(values, ir.OfList([]ir.Value{text}))
		}
	}
	return slices.DeleteFunc(values, func(v ir.Value) bool { return !a.Var.Domain.Allows(v) })
}

// lists returns a few short ones, for a list of: some items alone, repeated and together.
func (a *analysis) lists() (lists []ir.Value) {
	const mostItems, longest = 4, 5
	each := a.Var.Domain.Each
	if each == nil {
		return nil
	}
	items, listed := allValues(&ir.Var{Type: a.Var.Type.Elem, Domain: *each})
	if !listed && each.Limited {
		items = []ir.Value{ir.OfNum(each.Lo), ir.OfNum(each.Hi)}
	}
	items = Evenly(items, mostItems)
	for _, length := range []int{1, 2, longest} {
		for _, item := range items {
			lists = append(lists, ir.OfList(slices.Repeat([]ir.Value{item}, length)))
		}
	}
	return append(lists, ir.OfList(items))
}

// totalsBetweenSteps returns some totals that a stat's base cannot be, each of which one source gives.
func (a *analysis) totalsBetweenSteps() (totals []ir.Value) {
	v := a.Var
	if staysOnSteps(a.Program, v) || changesTo(v, a.held()...) != nil {
		return nil
	}
	bases, _ := allValues(v)
	for _, source := range a.Program.Sources {
		for rank := 1; rank <= source.Ranks && changesTo(v, source) != nil; rank++ {
			for _, base := range append([]ir.Value{v.Default}, bases...) {
				total, ok := Total(v, base.Num(), Holding{source, rank, 1})
				if x := ir.OfNum(v.Domain.Clamp(total)); ok && !v.Domain.Allows(x) && len(totals) < mostValues {
					totals = append(totals, x)
				}
			}
		}
	}
	return totals
}
