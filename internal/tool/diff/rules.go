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
	rules    both[*ir.Rule]
	probes   both[*explore.Probe]
	params   []input
	guarded  bool // its callers may keep it from the settings at which it fails
	sameForm bool
	byItem   bool // they are chests, and their drop tables stand for their results

	inputs []input
	grid   *explore.Grid   // of the explored axes
	same   map[string]bool // the IDs of the setups at which the rules agree
}

// witness is a setup at which the rules differ.
type witness struct {
	setup study.At
	shows int
	gap   float64 // how much probability moved
	words func() string
}

// What a witness shows, most telling first.
const (
	inResults = iota
	inFailing
	inState
)

func (c *comparer) newTrial(rules both[*ir.Rule], guarded bool) *ruleTrial {
	alike := c.alike(rules)
	return &ruleTrial{comparer: c, rules: rules, params: pairParams(rules, alike), guarded: guarded, sameForm: alike, same: map[string]bool{}}
}

func (r *ruleTrial) format() show.Format { return show.Format(r.rules[newer].Unit) }

func (r *ruleTrial) newProbes(of func(*explore.Pack) *explore.Probe) both[*explore.Probe] {
	probes := onBoth(r.packs, of)
	probes[older].ByItem, probes[newer].ByItem = r.byItem, r.byItem
	return probes
}

func (r *ruleTrial) openProbes() (done func()) {
	r.probes = r.newProbes((*explore.Pack).Probe)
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
	told := len(r.sentences)
	if r.packs[older].Stacks(r.rules[older]) != nil && r.packs[newer].Stacks(r.rules[newer]) != nil {
		r.verdict = r.compareChests()
	} else {
		r.compareWhole()
	}
	if r.stopped && len(r.sentences) == told {
		r.compareEstimates()
	}
	return r.verdict
}

// compareWhole compares the odds of the rules' results, and of the memory that they leave.
func (r *ruleTrial) compareWhole() {
	defer r.openProbes()()
	best := r.scan()
	// A run of results tells more than a state does, and is all that shows private memory.
	needsRuns := best == nil && anyCell(r.privateSets(r.rules)) || best != nil && best.shows == inState
	if needsRuns && r.compareRuns() {
		return
	}
	if best == nil && !r.stopped {
		best = r.search()
	}
	if best != nil {
		r.tellWitness(best)
	}
}

func (r *ruleTrial) tellWitness(w *witness) {
	r.tellDependence()
	r.tell(w.setup, w.words())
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
	r.findInputs()
	dims := r.explored()
	if i := slices.IndexFunc(dims, func(d explore.Dim) bool { return d.Options == nil }); i >= 0 {
		r.doubt = "Not compared: " + dims[i].Var.Name + " has no value that both packs allow."
		return false
	}
	r.grid = explore.NewGrid(dims)
	return true
}

// scan returns the grid's most telling witness: the one that leaves the fewest defaults,
// then that moves the earliest axis, so luck if it can, and then that shows the widest gap.
func (r *ruleTrial) scan() (best *witness) {
	var least []float64
	try := func(p explore.Point) {
		w, err := r.try(r.probes, r.grid.Setup(p))
		if r.stops(err) || w == nil {
			return
		}
		axes, steps := r.grid.Distance(p)
		lastMoved, gap := 0, w.gap
		for dim, i := range p {
			if i != r.grid.Dims[dim].Default {
				lastMoved = dim
			}
		}
		if lastMoved == len(p)-1 {
			gap = 0 // the nearest state shows where the change begins
		}
		rank := []float64{float64(w.shows), float64(axes), float64(lastMoved), -gap, float64(steps)}
		if best == nil || slices.Compare(rank, least) < 0 {
			best, least = w, rank
		}
	}
	try(r.grid.Defaults())
	if best != nil && best.shows == inResults {
		return best
	}
	for i := 0; i < r.grid.Len() && !r.stopped; i++ {
		try(r.grid.Point(i))
	}
	return best
}

// search looks for a witness among all that the packs allow. If it finds none, it notes what it left out.
func (r *ruleTrial) search() (found *witness) {
	probes := r.newProbes((*explore.Pack).SearchProbe)
	_, coverage := explore.Search(r.candidates(), func(setup study.At) (bool, error) {
		if r.exhausted(probes) {
			return false, explore.ErrExhausted
		}
		w, err := r.try(probes, setup)
		if w != nil && r.beyondRolls(w.setup) {
			r.doubt = cmp.Or(r.doubt, "The same unless the game sets a state that no roll does: "+setting(r.settingAt(w.setup))+w.words()+".")
		} else {
			found = w
		}
		return found != nil, err
	})
	if len(r.same) == 0 {
		r.doubt = "Not compared: it fails at every setting tried."
	}
	r.doubt = cmp.Or(r.doubt, sameWithin(coverage))
	return found
}

// sameWithin says what a comparison covered, or nothing if that is everything.
func sameWithin(coverage study.Coverage) string {
	if coverage.Complete() {
		return ""
	}
	return "The same " + show.Tried(coverage) + "."
}

func (r *ruleTrial) exhausted(probes both[*explore.Probe]) bool {
	return r.ctx.Err() != nil || probes[older].Exhausted() || probes[newer].Exhausted()
}

// stops reports whether the trial is over because of a limit, and notes why.
func (r *ruleTrial) stops(err error) bool {
	switch {
	case r.stopped:
	case diag.IsLimit(err):
		r.stopped, r.doubt = true, "Could not be solved: "+diag.All(err)[0].Message+"."
	case r.exhausted(r.probes):
		r.stopped, r.doubt = true, "The limit on work was reached before every setting was tried."
	}
	return r.stopped
}

// try compares the rules at a setup. It returns an error if it could not.
func (r *ruleTrial) try(probes both[*explore.Probe], setup study.At) (*witness, error) {
	id := setupID(setup)
	if r.same[id] {
		return nil, nil
	}
	// The states left are solved with the result, since they may go with it in a new way.
	states := r.twinStates(onBoth(r.rules, sets))
	var joint both[*dist.Dist]
	var errs both[error]
	for side, probe := range probes {
		joint[side], errs[side] = probe.Outcomes(r.ctx, r.rules[side], r.translate(setup, side), cellsOf(states, side))
		if diag.IsLimit(errs[side]) {
			return nil, errs[side]
		}
	}
	if words := r.contrastFailure(errs, func() *dist.Dist { return joint[newer].Part(0) }); words != nil {
		return &witness{setup, inFailing, 0, words}, nil
	}
	switch err := cmp.Or(errs[:]...); {
	case err != nil && r.guarded:
		return nil, nil
	case err != nil:
		return nil, err
	case !differ(joint):
		r.same[id] = true
		return nil, nil
	}
	w := &witness{setup: setup, shows: inState, words: func() string { return r.contrastJoint(joint, states) }}
	measure := distance
	if r.byItem {
		measure = dropDistance
	}
	if gap, moved := measure(part(joint, 0)); moved {
		w.shows, w.gap = inResults, gap
	}
	return w, nil
}

// contrastFailure words a roll that fails in just one pack. It returns nil for any other.
func (r *ruleTrial) contrastFailure(errs both[error], results func() *dist.Dist) (words func() string) {
	switch {
	case r.guarded || (errs[older] == nil) == (errs[newer] == nil):
		return nil
	case errs[newer] != nil:
		return func() string { return "it now fails: " + diag.All(errs[newer])[0].Message }
	case r.byItem:
		return func() string { return "it no longer fails, and gives " + dropsOverview(results()) }
	}
	return func() string { return "it no longer fails, and gives " + overview(r.format(), results()) }
}

// settingAt returns a setup's choices, without the defaults that a reader can take for granted.
func (r *ruleTrial) settingAt(setup study.At) study.At {
	var always []*ir.Var
	for i, vars := range r.inputs {
		v := latest(vars)
		newDefault := vars[older] != nil && !sameValue(vars[older].Default, v.Default)
		ranged := v.Keyword == "parameter" && len(r.grid.Dims[i].Options) > 1
		if (newDefault || ranged) && (r.reads(vars, older) || r.reads(vars, newer)) {
			always = append(always, v)
		}
	}
	return setup.Shown(always...)
}

// tell says what happens at a setup.
func (r *ruleTrial) tell(setup study.At, words string) {
	at := r.settingAt(setup)
	r.say("%s", sentence(setting(at)+words))
	r.show(at)
}

// tellDependence names the stats that one rule never reads, and that are seen to change the other.
func (r *ruleTrial) tellDependence() {
	var only both[[]string]
	for _, vars := range r.inputs {
		for side, v := range vars {
			if !r.reads(vars, side) || r.reads(vars, 1-side) || v.Keyword != "stat" {
				continue
			}
			if step, _ := r.packs[side].Effect(r.ctx, r.reading(v, side)); step != nil {
				only[side] = append(only[side], title(&latest(vars).Info))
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
