package explore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// mostMixed is how many points with several variables off their defaults are
// tried, if trying them all would be too much or would prove nothing.
const mostMixed = 400

// SearchLimits lowers the limit on work, since a far value may be very costly: a million dice.
func SearchLimits(limits solve.Limits) solve.Limits {
	limits.Work = cmp.Or(limits.Work, solve.DefaultWork)
	if limits.Work <= solve.DefaultWork {
		limits.Work = min(limits.Work, solve.DefaultWork/50)
	}
	return limits
}

// ErrExhausted ends a Search, whose solver has done all the work that it may.
var ErrExhausted = errors.New("the limit on work was reached")

// Search looks among the combinations of some Candidates for one that refutes a
// claim and, if none does, returns what it covered. One that gives an error is
// left out: a rule may fail at values that it was never meant for.
//
// The defaults come first, then each variable by itself, and then combinations
// by the product of their options' ranks (a hyperbolic cross).
func Search(dims []Dim, refutes func(study.At) (bool, error)) (refuted bool, _ study.Coverage) {
	s := &crossSearch{dims: dims, refutes: refutes, at: make(Point, len(dims)), solved: make([]map[int]bool, len(dims))}
	size, whole := 1, true
	for i, d := range dims {
		size, whole = min(size*min(len(d.Options), MostCombinations+1), MostCombinations+1), whole && d.Whole
		s.solved[i] = map[int]bool{}
	}
	s.left = mostMixed
	if whole && size <= MostCombinations {
		s.left = size
	}
	s.visit()
	for i, d := range dims {
		for s.at[i] = 1; s.at[i] < len(d.Options) && !s.stopped; s.at[i]++ {
			s.visit()
		}
		s.at[i] = 0
	}
	for s.bound = 4; !s.stopped && s.bound/2 < size; s.bound *= 2 {
		s.mix(0, 1, 0)
	}
	return s.refuted, s.coverage(size > MostCombinations)
}

type crossSearch struct {
	dims    []Dim
	refutes func(study.At) (bool, error)
	at      Point
	solved  []map[int]bool // the options of each dim
	bound   int
	left    int
	refuted bool
	stopped bool
	failed  bool
}

func (s *crossSearch) visit() {
	refuted, err := s.refutes(setupAt(s.dims, s.at))
	s.refuted, s.stopped, s.failed = refuted, refuted || errors.Is(err, ErrExhausted), s.failed || err != nil
	if err == nil {
		for i, option := range s.at {
			s.solved[i][option] = true
		}
	}
}

// mix visits the points whose product of ranks is above half the bound and
// within it. It is given the product of the dims before one, and how many of those are moved.
func (s *crossSearch) mix(from, product, moved int) {
	if moved > 1 && product > s.bound/2 {
		s.left--
		s.stopped = s.left < 0
		if !s.stopped {
			s.visit()
		}
	}
	for i := from; i < len(s.dims) && 2*product <= s.bound; i++ {
		for s.at[i] = 1; s.at[i] < len(s.dims[i].Options) && product*(s.at[i]+1) <= s.bound && !s.stopped; s.at[i]++ {
			s.mix(i+1, product*(s.at[i]+1), moved+1)
		}
		s.at[i] = 0
	}
}

func (s *crossSearch) coverage(tooMany bool) study.Coverage {
	varied := 0
	for _, d := range s.dims {
		if len(d.Options) > 1 {
			varied++
		}
	}
	var c study.Coverage
	for i, d := range s.dims {
		missed := len(s.solved[i]) < len(d.Options)
		switch {
		case d.Whole && !missed:
		case d.Var == nil || len(s.solved[i]) == 0 || d.Whole && varied > 1:
			c.LeftOut = true
		default:
			var values []ir.Value
			for option := range s.solved[i] {
				values = append(values, d.Value(option))
			}
			c.Sampled = append(c.Sampled, study.NewSample(d.Var, values))
		}
	}
	// With just one variable, its sample says what was left out.
	c.LeftOut = c.LeftOut || (s.stopped || s.failed || tooMany) && (varied > 1 || c.Sampled == nil)
	return c
}

// Inputs returns the Candidates of each stat, state and parameter that a
// reading's rules read, but for those given, and the contents of each bag.
func Inputs(r Reading) (dims []Dim) {
	var stats, cells ir.Indexes
	var vars []*ir.Var
	for _, rule := range r.Rules {
		stats, cells = ir.Union(stats, rule.Body.Stats), ir.Union(cells, rule.Body.Reads)
		vars = append(vars, rule.Params...)
	}
	for _, index := range stats {
		vars = append(vars, r.Program.Stat(int(index)))
	}
	for _, cell := range cells {
		if states := r.Program.States; int(cell) < len(states) {
			vars = append(vars, states[cell])
		} else {
			dims = append(dims, drawsFrom(r.Program.Bags[int(cell)-len(states)]))
		}
	}
	for _, r.Var = range slices.Backward(vars) {
		if !slices.ContainsFunc(r.Given, func(s ir.Setting) bool { return s.Var == r.Var || s.Source != nil && s.Source.Rank == r.Var }) {
			dims = slices.Insert(dims, 0, Candidates(r))
		}
	}
	return dims
}

// drawsFrom returns what may have been drawn from a bag, which is never all of it.
func drawsFrom(bag *ir.Bag) Dim {
	d, drawn := Dim{Options: []study.At{{ir.SettingOf(bag, ir.OfList(nil))}}}, make([]int64, len(bag.Items))
	for len(d.Options) < mostValues && len(d.Options)*len(drawn) < ir.MaxItems {
		for i := 0; i < len(drawn); i++ { // counts up, like an odometer
			drawn[i] = (drawn[i] + 1) % (bag.Copies[i] + 1)
			if drawn[i] > 0 {
				break
			}
		}
		d.Whole = slices.Equal(drawn, bag.Copies)
		if d.Whole {
			break
		}
		counts := make([]ir.Value, len(drawn))
		for i, count := range drawn {
			counts[i] = ir.OfInt(count)
		}
		d.Options = append(d.Options, study.At{ir.SettingOf(bag, ir.OfList(counts))})
	}
	return d
}
