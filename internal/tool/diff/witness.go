package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// witness is a setup at which the rules differ.
type witness struct {
	setup study.At
	shows int
	gap   float64 // how much probability moved
	words func(through line) string
	// vanishes is set if an item is gone, or chance has left or entered the result, which reads as a bigger change than it may be.
	vanishes bool
	// byLoss is set if all changes seen come of stats that the rule no longer reads.
	byLoss bool
	// atDefaults is the witness there, if it was passed over because something vanishes.
	atDefaults *witness
}

func (r *ruleTrial) vanishes(results both[*dist.Dist]) bool {
	if r.byItem {
		return slices.ContainsFunc(dropChanges(results), func(c dropChange) bool { return c[newer].Chance.Num().Sign() == 0 })
	}
	return (results[older].Len() == 1) != (results[newer].Len() == 1)
}

// What a witness shows, most telling first.
const (
	inResults = iota
	inFailing
	inState
)

// scan returns the grid's most telling witness: one that needs no stat which the rule has
// lost, then that leaves the fewest defaults, then that moves the earliest axis, so luck if
// it can, and then that shows the widest gap, furthest along.
func (r *ruleTrial) scan() (best *witness) {
	var least []float64
	byLoss := true
	try := func(p explore.Point) {
		w, err := r.try(r.probes, r.grid.Setup(p))
		if r.stops(err) || w == nil {
			return
		}
		axes, steps := r.grid.Distance(p)
		lastMoved, gap, needsLost := 0, w.gap, false
		for dim, i := range p {
			if i != r.grid.Dims[dim].Default {
				lastMoved, needsLost = dim, needsLost || dim < len(p)-1 && r.onlyReads(r.inputs[dim], older)
			}
		}
		if lastMoved == len(p)-1 {
			gap, w.vanishes = 0, false // the nearest state shows where the change begins
		} else if w.shows == inResults && gap < 1 {
			steps = -steps
		}
		byLoss = byLoss && needsLost
		rank := []float64{float64(w.shows), oneIf(needsLost), float64(max(axes, 1)), oneIf(w.vanishes), float64(axes), float64(lastMoved), -gap, float64(steps)}
		if best == nil || slices.Compare(rank, least) < 0 {
			best, least = w, rank
		}
	}
	try(r.grid.Defaults())
	if best != nil && best.shows == inResults && !best.vanishes {
		return best
	}
	first, doubt := best, r.doubt
	for i := 0; i < r.grid.Len() && !r.stopped; i++ {
		// Where each setting is dear, the ends of the first axis stand for the better examples.
		if probe := r.probes[newer]; best != nil && best.shows == inResults && probe.Spent() > probe.Whole()/10 {
			for _, p := range r.grid.Few(func(explore.Dim) int { return 2 }, 3)[1:] {
				try(p)
			}
			r.stopped, r.doubt, byLoss = false, doubt, false
			break
		}
		try(r.grid.Point(i))
	}
	if first != nil && first.shows == inResults {
		if r.stopped {
			r.stopped, r.doubt = false, "" // only a better example was sought
		}
		if best != first {
			best.atDefaults = first
		}
	}
	if best != nil {
		best.byLoss = byLoss && !r.stopped
	}
	return best
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (r *ruleTrial) tellWitness(w *witness) {
	lost := r.tellDependence()
	var through line
	if w.shows == inResults {
		through = r.lineThrough(w.setup)
	}
	r.tell(w.setup, w.words(through))
	if d := w.atDefaults; d != nil {
		// It names the same settings, now at their defaults, so that it is not read as holding everywhere.
		var named []*ir.Var
		for _, s := range r.settingAt(w.setup) {
			named = append(named, s.Var)
		}
		at := d.setup.Shown(named...)
		r.say(r.sentence(r.with(at, d.words(line{}))))
	}
	if lost && w.byLoss {
		r.details = append(r.details, r.sentences[len(r.sentences)-1])
	}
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
	r.say(r.sentence(r.with(at, words)))
	r.show(at)
}

// onlyReads reports whether an input is a stat that just one side's rule reads.
func (r *ruleTrial) onlyReads(vars input, side int) bool {
	return latest(vars).Keyword == "stat" && r.reads(vars, side) && !r.reads(vars, 1-side)
}

// tellDependence names the stats, unless @hidden, that one rule never reads and that are seen to change the
// other. It reports whether some are lost and none gained.
func (r *ruleTrial) tellDependence() (onlyLost bool) {
	var only both[[]string]
	for _, vars := range r.inputs {
		for side, v := range vars {
			if !r.onlyReads(vars, side) || v.Flag("hidden") && !v.Flag("luck") {
				continue
			}
			if step, _ := r.packs[side].Effect(r.ctx, r.reading(v, side)); step != nil {
				only[side] = append(only[side], r.title(&latest(vars).Info))
			}
		}
	}
	if only[older] != nil {
		r.say(r.phrase("No longer affected by {0}.", r.or(only[older])))
	}
	if only[newer] != nil {
		r.say(r.phrase("Now affected by {0}.", r.and(only[newer])))
	}
	return only[older] != nil && only[newer] == nil
}
