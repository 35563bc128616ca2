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
			for _, text := range r.compareVars(was, is).sentences {
				r.say(r.phrase("For {0}, {1}", r.title(&is.Info), uncapitalised(text)))
			}
		}
	}
	if !r.guarded && (breaksCalls || !inOrder) {
		r.say(r.phrase("It takes {0}.", r.nowAndThen(excerpts(r.paramNames(r.rules[older]), r.paramNames(r.rules[newer])))))
	}
	return inOrder
}

func (p phrasing) paramNames(rule *ir.Rule) string {
	var names []string
	for _, param := range rule.Params {
		names = append(names, p.title(&param.Info))
	}
	return cmp.Or(p.inTurn(names), p.phrase("no arguments"))
}

// layOut makes the grid, unless there is no setting that both packs allow.
func (r *ruleTrial) layOut() bool {
	r.findInputs()
	dims := r.explored()
	if i := slices.IndexFunc(dims, func(d explore.Dim) bool { return d.Options == nil }); i >= 0 {
		r.doubt = r.phrase("Not compared: {0} has no value that both packs allow.", dims[i].Var.Name)
		return false
	}
	r.grid = explore.NewGrid(dims)
	return true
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
			r.doubt = cmp.Or(r.doubt, r.phrase("The same unless the game sets a state that no roll does: {0}.", r.with(r.settingAt(w.setup), w.words(line{}))))
		} else {
			found = w
		}
		return found != nil, err
	})
	if len(r.same) == 0 {
		r.doubt = r.phrase("Not compared: it fails at every setting tried.")
	}
	r.doubt = cmp.Or(r.doubt, r.sameWithin(coverage))
	return found
}

func (r *ruleTrial) exhausted(probes both[*explore.Probe]) bool {
	return r.ctx.Err() != nil || probes[older].Exhausted() || probes[newer].Exhausted()
}

// stops reports whether the trial is over because of a limit, and notes why.
func (r *ruleTrial) stops(err error) bool {
	switch {
	case r.stopped:
	case diag.IsLimit(err):
		r.stopped, r.doubt = true, r.phrase("Could not be solved: {0}.", diag.All(err)[0].Message)
	case r.exhausted(r.probes):
		r.stopped, r.doubt = true, r.phrase("The limit on work was reached before every setting was tried.")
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
		return &witness{setup: setup, shows: inFailing, words: func(line) string { return words() }}, nil
	}
	switch err := cmp.Or(errs[:]...); {
	case err != nil && r.guarded:
		return nil, nil
	case err != nil:
		return nil, err
	}
	w := &witness{setup: setup, shows: inState, words: func(through line) string { return r.contrastJoint(joint, states, through) }}
	measure := distance
	if r.byItem {
		measure = dropDistance
	}
	results := part(joint, 0)
	if gap, moved := measure(results); moved {
		w.shows, w.gap, w.vanishes = inResults, gap, r.vanishes(results)
	} else if !differ(joint) {
		r.same[id] = true
		return nil, nil
	}
	return w, nil
}

// contrastFailure words a roll that fails in just one pack. It returns nil for any other.
func (r *ruleTrial) contrastFailure(errs both[error], results func() *dist.Dist) (words func() string) {
	switch {
	case r.guarded || (errs[older] == nil) == (errs[newer] == nil):
		return nil
	case errs[newer] != nil:
		return func() string { return r.phrase("it now fails: {0}", diag.All(errs[newer])[0].Message) }
	case r.byItem:
		return func() string { return r.phrase("it no longer fails, and gives {0}", r.dropsOverview(results())) }
	}
	return func() string { return r.phrase("it no longer fails, and gives {0}", r.overview(r.format(), results())) }
}
