package diff

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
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
	sameForm     bool

	guessed  []ir.Value
	axes     []axis
	grid     *explore.Grid
	compared bool          // at some point
	failed   explore.Point // the first at which both rules fail
	moved    []both[bool]  // whether each axis was seen to change the odds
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

func (c *comparer) newTrial(rules both[*ir.Rule], guarded bool) *ruleTrial {
	r := &ruleTrial{comparer: c, rules: rules, guarded: guarded, sameForm: c.alike(rules), pairedParams: map[ir.Decl]bool{}}
	r.params = pairParams(rules, r.sameForm)
	for _, params := range r.params {
		r.pairedParams[params[older]] = params[newer] != nil
	}
	return r
}

func (r *ruleTrial) format() show.Format { return show.Declared(&r.rules[newer].Info) }

func (r *ruleTrial) openProbes() (done func()) {
	r.probes = onBoth(r.packs, (*explore.Pack).Probe)
	return func() {
		r.probes[older].Close()
		r.probes[newer].Close()
	}
}

// compare judges the rules as if no other were ever rolled.
func (r *ruleTrial) compare() verdict {
	if inOrder := r.compareParams(); inOrder && r.sameForm || !r.layOut() {
		return r.verdict
	}
	defer r.openProbes()()
	r.scan()
	// A run of results tells more than a state does, and is all that shows private memory.
	needsRuns := r.best == nil && anyCell(r.privateSets(r.rules)) || r.best != nil && r.best.rank[0] == inState
	if needsRuns && r.compareRuns() {
		return r.verdict
	}
	if r.best == nil && !r.stopped {
		// A guess may be far past anything that the game does, so a limit met there is no fault.
		doubt := r.doubt
		r.guessed = r.guesses()
		r.layOut()
		if r.scan(); r.stopped {
			r.doubt, r.stopped = doubt, false
		}
	}
	r.conclude()
	return r.verdict
}

// compareParams reports whether the parameters that both rules have keep their places.
func (r *ruleTrial) compareParams() (inOrder bool) {
	inOrder = true
	breaksCalls := false
	for _, params := range r.params {
		switch was, is := params[older], params[newer]; {
		case is == nil:
			breaksCalls = true
		case was == nil:
			breaksCalls = breaksCalls || is.Default.Kind() == ir.Never
		default:
			inOrder = inOrder && was.Index == is.Index
			for _, text := range compareVars(was, is).sentences {
				r.say("For %s, %s", title(&is.Info), uncapitalised(text))
			}
		}
	}
	if !r.guarded && (breaksCalls || !inOrder) {
		r.say("It takes %s.", nowAndThen(paramNames(r.rules[older]), paramNames(r.rules[newer])))
	}
	return inOrder
}

func paramNames(rule *ir.Rule) string {
	var names []string
	for _, param := range rule.Params {
		names = append(names, title(&param.Info))
	}
	return cmp.Or(series(names, "and then"), "no arguments")
}

// layOut makes the grid, unless there is no setting that both packs allow.
func (r *ruleTrial) layOut() bool {
	var axes []axis
	for _, a := range r.variables() {
		if a = r.fill(a, r.guessed); a.options == nil {
			r.doubt = "Not compared: " + a.doubt + "."
			return false
		}
		axes = append(axes, a)
	}
	axes = append(axes, r.states())
	dims := make([]explore.Dim, len(axes))
	for i, a := range axes {
		dims[i] = explore.Dim{Options: make([]explore.Setup, len(a.options)), Default: a.usual, Whole: a.doubt == ""}
	}
	r.axes, r.grid, r.moved = axes, explore.NewGrid(dims), make([]both[bool], len(axes))
	return true
}

// scan tries every point of the grid.
func (r *ruleTrial) scan() {
	last := map[[2]int]both[*dist.Dist]{} // on each line of each axis
	r.try(r.grid.Defaults())              // first, in case a limit ends the scan
	for i := 0; i < r.grid.Len() && !r.stopped && !r.settled(); i++ {
		if r.grid.Repeats(i) {
			continue
		}
		p := r.grid.Point(i)
		odds := r.try(p)
		for dim, a := range r.axes {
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
	if words := r.contrastFailure(errs, func() *dist.Dist { return odds[newer] }); words != nil {
		r.saw(p, inFailing, 0, words)
	}
	if errs[older] != nil && errs[newer] != nil && !r.guarded && r.failed == nil {
		r.failed = p
	}
	if errs != (both[error]{}) {
		return odds
	}
	r.compared = true
	if gap, moved := distance(odds); moved {
		r.saw(p, inResults, gap, func() string { return contrast(r.format(), odds, "") })
	} else if r.best == nil || r.best.rank[0] == inState {
		r.compareStatesLeft(p, o)
	}
	return odds
}

// contrastFailure words a roll that fails in just one pack. It returns nil for any other.
func (r *ruleTrial) contrastFailure(errs both[error], results func() *dist.Dist) (words func() string) {
	switch {
	case r.guarded || (errs[older] == nil) == (errs[newer] == nil):
		return nil
	case errs[newer] != nil:
		return func() string { return "it now fails: " + diag.All(errs[newer])[0].Message }
	}
	return func() string { return "it no longer fails, and gives " + overview(r.format(), results()) }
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

// settingAt returns a point's settings, without the defaults that go without saying.
func (r *ruleTrial) settingAt(p explore.Point) study.At {
	var always []*ir.Var
	for _, a := range r.axes {
		if a.needsSaying() {
			always = append(always, latest(a.vars))
		}
	}
	return r.shown(r.option(p)).At(always...)
}

// tell says what happens at a point.
func (r *ruleTrial) tell(p explore.Point, words string) {
	r.say("%s", sentence(setting(r.settingAt(p))+words))
	r.show(r.settingAt(p))
}

func (r *ruleTrial) conclude() {
	switch {
	case r.best != nil:
		r.tellDependence()
		r.tell(r.best.at, r.best.words())
	case r.doubt != "":
	case !r.compared:
		r.doubt = "Not compared: it fails at every setting tried."
	case r.failed != nil:
		r.doubt = "The same wherever it could be solved, but " + setting(r.settingAt(r.failed)) + "it can fail in both packs."
	default:
		r.doubt = r.coverage()
	}
}

// coverage says what the grid leaves out, or nothing if it holds every setting.
func (r *ruleTrial) coverage() string {
	var why string
	for _, a := range r.axes {
		why = cmp.Or(why, a.doubt)
	}
	if r.grid.Swept {
		why = cmp.Or(why, "there are too many to try them all")
	}
	if why == "" {
		return ""
	}
	return "The same at every setting tried, but " + why + "."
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
