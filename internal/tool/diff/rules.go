package diff

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

// ruleTrial solves two versions of a rule side by side.
type ruleTrial struct {
	*comparer
	verdict
	rules        both[*ir.Rule]
	probes       both[*explore.Probe]
	params       []both[*ir.Var]
	pairedParams map[ir.Decl]bool // the older rule's
	guarded      bool             // its callers may keep it from the settings at which it fails
	ownMemory    bool             // one of them keeps a bag, or a state that the other pack lacks

	axes     []axis
	grid     *explore.Grid
	compared bool         // at some point
	moved    []both[bool] // whether each axis was seen to change the odds
	best     *witness
}

// witness is a point at which the rules differ.
type witness struct {
	at    explore.Point
	rank  []float64 // the least is the most telling
	words func() string
}

// What a witness shows, most telling first.
const (
	inResults = iota
	inFailing
	inState
)

func (c *comparer) compareRules(rules both[*ir.Rule], guarded bool) verdict {
	r := &ruleTrial{comparer: c, rules: rules, guarded: guarded, pairedParams: map[ir.Decl]bool{}}
	alike, inOrder := c.alike(rules), true
	r.params = pairParams(rules, alike)
	for _, params := range r.params {
		if was, is := params[older], params[newer]; was != nil && is != nil {
			r.pairedParams[was], inOrder = true, inOrder && was.Index == is.Index
			for _, text := range compareVars(was, is).sentences {
				r.say("For %s, %s", title(&is.Info), uncapitalised(text))
			}
		}
	}
	if names := onBoth(rules, paramNames); !guarded && !inOrder && len(r.pairedParams) > 1 && len(names[older]) == len(names[newer]) {
		r.say("It takes %s.", nowAndThen(series(names[older], "and then"), series(names[newer], "and then")))
	}
	if inOrder && alike {
		return r.verdict
	}
	r.probes = onBoth(c.packs, (*explore.Pack).Probe)
	defer r.probes[older].Close()
	defer r.probes[newer].Close()
	if !r.scan(nil) {
		return r.verdict
	}
	if r.best == nil || r.best.rank[0] == inState {
		if r.compareRuns() {
			return r.verdict
		}
	}
	if r.best == nil && !r.stopped {
		// A guess may be far past anything that the game does, so a limit met there is no fault.
		if doubt := r.doubt; r.scan(r.guesses()) && r.stopped {
			r.doubt, r.stopped = doubt, false
		}
	}
	r.conclude()
	return r.verdict
}

func paramNames(rule *ir.Rule) (names []string) {
	for _, param := range rule.Params {
		names = append(names, title(&param.Info))
	}
	return names
}

// scan tries every point of a grid, unless there is none.
func (r *ruleTrial) scan(guesses []ir.Value) bool {
	var axes []axis
	for _, a := range r.variables() {
		if a = r.fill(a, guesses); a.options == nil {
			r.doubt = "Not compared: " + a.doubt + "."
			return false
		}
		axes = append(axes, a)
	}
	axes = append(axes, r.states())
	if slices.EqualFunc(axes, r.axes, func(a, b axis) bool { return len(a.options) == len(b.options) }) {
		return true
	}
	dims := make([]explore.Dim, len(axes))
	for i, a := range axes {
		dims[i] = explore.Dim{Options: make([]explore.Setup, len(a.options)), Default: a.usual, Whole: a.doubt == ""}
	}
	r.axes, r.grid, r.moved = axes, explore.NewGrid(dims), make([]both[bool], len(axes))
	last := map[[2]int]both[*dist.Dist]{} // on each line of each axis
	r.try(r.grid.Defaults())              // first, in case a limit ends the scan
	for i := 0; i < r.grid.Len() && !r.stopped && !r.settled(); i++ {
		if r.grid.Repeats(i) {
			continue
		}
		p := r.grid.Point(i)
		odds := r.try(p)
		for dim, a := range axes {
			if line, ok := r.grid.Line(i, dim); ok {
				key := [2]int{dim, line}
				for side, before := range last[key] {
					r.moved[dim][side] = r.moved[dim][side] || before != nil && odds[side] != nil && !before.Equal(odds[side])
				}
				if last[key] = odds; p[dim] == len(a.options)-1 {
					delete(last, key)
				}
			}
		}
	}
	return true
}

// settled reports whether more points can tell nothing: the results differ at
// the defaults, and each stat has been seen to matter wherever it is read.
func (r *ruleTrial) settled() bool {
	if r.best == nil || r.best.rank[0] != inResults || !slices.Equal(r.best.at, r.grid.Defaults()) {
		return false
	}
	for dim, a := range r.axes {
		if v := latest(a.vars); v != nil && v.Keyword == "stat" && len(a.options) > 1 && r.moved[dim] != a.read {
			return false
		}
	}
	return true
}

func (r *ruleTrial) option(p explore.Point) (all option) {
	for dim, i := range p {
		all = all.and(r.axes[dim].options[i])
	}
	return all
}

// stops reports whether the trial is over because of a limit, and notes why.
func (r *ruleTrial) stops(err error) bool {
	switch {
	case r.stopped:
	case diag.IsLimit(err):
		r.stopped, r.doubt = true, "Could not be solved: "+diag.All(err)[0].Message+"."
	case r.ctx.Err() != nil || r.probes[older].Tired() || r.probes[newer].Tired():
		r.stopped, r.doubt = true, "The limit on work was reached before every setting was tried."
	}
	return r.stopped
}

// try compares the rules at a point, and returns the odds of each that does not fail.
func (r *ruleTrial) try(p explore.Point) (odds both[*dist.Dist]) {
	o := r.option(p)
	var errs both[error]
	for side, probe := range r.probes {
		if odds[side], errs[side] = probe.Results(r.ctx, r.rules[side], o[side]); r.stops(errs[side]) {
			return both[*dist.Dist]{}
		}
	}
	switch {
	case errs[older] != nil && errs[newer] != nil, r.guarded && (errs[older] != nil || errs[newer] != nil):
		return odds
	case errs[newer] != nil:
		r.saw(p, inFailing, 0, func() string { return "it now fails: " + diag.All(errs[newer])[0].Message })
	case errs[older] != nil:
		r.saw(p, inFailing, 0, func() string { return "it no longer fails, and gives " + overview(r.format(), odds[newer]) })
	default:
		if gap, differ := distance(odds); differ {
			r.saw(p, inResults, gap, func() string { return contrast(r.format(), odds, "") })
		} else if r.best == nil || r.best.rank[0] == inState {
			r.compareMemory(p, o)
		}
	}
	r.compared = true
	return odds
}

// saw keeps the witness that leaves the fewest defaults, then that moves the earliest
// axis, so luck if it can, and then that shows the widest gap.
func (r *ruleTrial) saw(p explore.Point, what int, gap float64, words func() string) {
	axes, steps := r.grid.Distance(p)
	lastMoved := 0
	for dim, i := range p {
		if i != r.axes[dim].usual {
			lastMoved = dim
		}
	}
	if lastMoved == len(p)-1 {
		gap = 0 // the nearest state shows where the change begins
	}
	rank := []float64{float64(what), float64(axes), float64(lastMoved), -gap, float64(steps)}
	if r.best == nil || slices.Compare(rank, r.best.rank) < 0 {
		r.best = &witness{p, rank, words}
	}
}

// tell says what happens at a point.
func (r *ruleTrial) tell(p explore.Point, words string) {
	var always []*ir.Var
	for _, a := range r.axes {
		if a.needsSaying() {
			always = append(always, latest(a.vars))
		}
	}
	setup := r.shown(r.option(p))
	r.sentences = append(r.sentences, sentence(setting(setup, always)+words))
	r.show(setup.At(always...))
}

func (r *ruleTrial) conclude() {
	if r.best != nil {
		r.tellDependence()
		r.tell(r.best.at, r.best.words())
		return
	}
	var why string
	for _, a := range r.axes {
		why = cmp.Or(why, a.doubt)
	}
	if r.grid.Swept {
		why = cmp.Or(why, "there are too many to try them all")
	}
	switch {
	case r.doubt != "":
	case !r.compared:
		r.doubt = "Not compared: it fails at every setting tried."
	case why != "":
		r.doubt = "The same at every setting tried, but " + why + "."
	}
}

// tellDependence names the stats that have begun or ceased to matter.
func (r *ruleTrial) tellDependence() {
	var only both[[]string]
	for dim, a := range r.axes {
		for side, moved := range r.moved[dim] {
			other, v := 1-side, latest(a.vars)
			idle := !a.read[other] || !r.moved[dim][other] && r.grid.Complete() && !r.stopped
			if v != nil && v.Keyword == "stat" && moved && idle {
				only[side] = append(only[side], title(&v.Info))
			}
		}
	}
	if only[older] != nil {
		r.say("No longer depends on %s.", series(only[older], "or"))
	}
	if only[newer] != nil {
		r.say("Now depends on %s.", series(only[newer], "and"))
	}
}
