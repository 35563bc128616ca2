package goodness

import (
	"math"
	"slices"
)

const (
	// MaxEvents is how many single outcomes are followed through a log, rarest first.
	MaxEvents = 20
	// MaxWait is the longest wait that is told from longer ones.
	MaxWait = 20_000
	// maxBlocks is how many stretches a log is cut into, to look for drift.
	maxBlocks = 64
	// sure is how near to 0 or 1 a chance is too near to learn from.
	sure = 1e-12
)

// Sequence tests the order of rolls: their runs, waits and drift.
//
// An event is a set of outcomes. Each test splits the rolls in two by what was
// known before each was made, such as the wait since the event last came, and
// asks whether both parts are equally far from their own odds. So odds that
// change from roll to roll are no fault, and nor are wrong totals.
type Sequence struct {
	// Unordered is set if the waits came in no known order, so that drift means nothing.
	Unordered bool

	single   bool // each roll has one outcome, of which there are more than two
	mirrored bool // or one of just two, which share their runs and drift
	events   []*event
	players  map[string]*history
	repeats  Count // of the outcome before
	// rolls counts them all, and block those in one stretch of the log.
	rolls, block int
}

type event struct {
	outcomes []int // sorted
	byWait   []Count
	byBlock  []Count
}

// history is what one player has rolled.
type history struct {
	last  int
	waits []int // by event
}

// Count is how often an event came in some rolls.
type Count struct{ Rolls, Seen, Expected float64 }

func (c Count) plus(d Count) Count {
	return Count{c.Rolls + d.Rolls, c.Seen + d.Seen, c.Expected + d.Expected}
}

func (c *Count) add(chance, rolls float64, came bool) {
	if chance < sure || chance > 1-sure {
		return
	}
	c.Rolls += rolls
	c.Expected += rolls * chance
	if came {
		c.Seen += rolls
	}
}

// NewSequence returns an empty sequence, given the typical chance of each
// outcome. It follows the rarest outcomes, the rarer tiers, and any more sets.
func NewSequence(chances []float64, more ...[]int) *Sequence {
	var sets [][]int
	var rarer []int
	share := 0.0
	for _, tier := range tiers(chances, 0) {
		for _, outcome := range tier {
			if len(rarer) < MaxEvents {
				sets = append(sets, []int{outcome})
			}
			rarer, share = append(rarer, outcome), share+chances[outcome]
		}
		if len(rarer) > 1 && len(rarer) < len(chances)-1 && 1e-5 < share && share <= 0.5 {
			more = append(more, slices.Clone(rarer))
		}
	}
	s := Following(append(sets, more...))
	s.single, s.mirrored = len(s.events) > 2, len(s.events) == 2
	return s
}

// Following returns an empty sequence that follows just some sets of outcomes.
func Following(sets [][]int) *Sequence {
	s := &Sequence{players: map[string]*history{}, block: 1}
	for _, set := range sets {
		s.events = append(s.events, &event{outcomes: slices.Sorted(slices.Values(set)), byBlock: make([]Count, maxBlocks)})
	}
	return s
}

// Odds are the chances of one roll, as a Sequence needs them.
type Odds struct {
	byOutcome map[int]float64
	byEvent   []float64
}

// Odds prepares the chances of some outcomes for many rolls.
func (s *Sequence) Odds(chances map[int]float64) *Odds {
	odds := &Odds{chances, make([]float64, len(s.events))}
	for i, e := range s.events {
		for _, outcome := range e.outcomes {
			odds.byEvent[i] += chances[outcome]
		}
	}
	return odds
}

// Add appends a player's roll, with its outcomes. It may stand for several that were alike.
func (s *Sequence) Add(player string, odds *Odds, rolls float64, outcomes []int) {
	h := s.players[player]
	if h == nil {
		h = &history{waits: make([]int, len(s.events))}
		s.players[player] = h
	} else if s.single {
		s.repeats.add(odds.byOutcome[h.last], rolls, outcomes[0] == h.last)
	}
	if s.rolls == s.block*maxBlocks {
		s.doubleBlocks()
	}
	for i, e := range s.events {
		came := false
		for k := 0; k < len(outcomes) && !came; k++ {
			_, came = slices.BinarySearch(e.outcomes, outcomes[k])
		}
		wait := h.waits[i]
		if wait == len(e.byWait) {
			e.byWait = append(e.byWait, Count{})
		}
		e.byWait[wait].add(odds.byEvent[i], rolls, came)
		e.byBlock[s.rolls/s.block].add(odds.byEvent[i], rolls, came)
		h.waits[i] = min(wait+1, MaxWait)
		if came {
			h.waits[i] = 0
		}
	}
	if s.single {
		h.last = outcomes[0]
	}
	s.rolls++
}

func (s *Sequence) doubleBlocks() {
	s.block *= 2
	for _, e := range s.events {
		for i := range maxBlocks / 2 {
			e.byBlock[i] = e.byBlock[2*i].plus(e.byBlock[2*i+1])
		}
		clear(e.byBlock[maxBlocks/2:])
	}
}

// Kind is a way to split the rolls of a log.
type Kind int

const (
	Runs    Kind = iota // right after the event, or not
	Waits               // before or after some number of rolls without it
	Drift               // before or after some place in the log
	Repeats             // no split: how often any outcome came twice running
)

// Pattern is the split whose two parts differ most.
type Pattern struct {
	Kind          Kind
	Outcomes      []int // of the event
	At            int   // the wait, or the number of rolls, at which After starts
	Before, After Count
	// P allows for every split that was tried (Bonferroni), so it is a bound.
	P float64

	deviance float64
}

// Test returns the strongest pattern, or false if there was nothing to test.
func (s *Sequence) Test() (Pattern, bool) {
	var best [Repeats + 1]Pattern
	var tried [Repeats + 1]float64
	try := func(p Pattern) {
		if p.Before.Rolls == 0 || p.After.Rolls == 0 {
			return
		}
		p.deviance = deviance(p.Before, p.After)
		p.P = math.Erfc(math.Sqrt(p.deviance / 2)) // chi-square, on one degree of freedom
		if tried[p.Kind] == 0 || p.deviance > best[p.Kind].deviance {
			best[p.Kind] = p
		}
		tried[p.Kind]++
	}
	for i, e := range s.events {
		mirror := i == 1 && s.mirrored
		splits(e.byWait, func(at int, before, after Count) {
			if at > 1 {
				try(Pattern{Kind: Waits, Outcomes: e.outcomes, At: at, Before: before, After: after})
			} else if !mirror {
				try(Pattern{Kind: Runs, Outcomes: e.outcomes, At: at, Before: before, After: after})
			}
		})
		if !mirror && !s.Unordered {
			splits(e.byBlock, func(at int, before, after Count) {
				try(Pattern{Kind: Drift, Outcomes: e.outcomes, At: at * s.block, Before: before, After: after})
			})
		}
	}
	if r := s.repeats; r.Rolls > 0 {
		best[Repeats], tried[Repeats] = Pattern{Kind: Repeats, After: r, P: Tail(r.Seen, r.Expected, r.Rolls)}, 1
	}
	var found []Pattern
	for kind, p := range best {
		if tried[kind] > 0 {
			p.P *= tried[kind]
			found = append(found, p)
		}
	}
	if found == nil {
		return Pattern{}, false
	}
	// Past a point every p-value is as good as 0, and the plainest account is the first.
	strongest := found[0]
	for _, p := range found {
		if p.P < strongest.P && (p.Kind != Repeats || strongest.P > 1e-9) {
			strongest = p
		}
	}
	strongest.P = min(1, strongest.P*float64(len(found)))
	return strongest, true
}

// splits visits each place at which counts can be cut, with their sums on either side.
func splits(counts []Count, visit func(at int, before, after Count)) {
	rest := make([]Count, len(counts)+1)
	for i, c := range slices.Backward(counts) {
		rest[i] = c.plus(rest[i+1])
	}
	var before Count
	for i, c := range counts {
		if c.Rolls > 0 && rest[0].Seen > 0 {
			visit(i, before, rest[i])
		}
		before = before.plus(c)
	}
}

// deviance is the G statistic, with Yates's correction, against one factor on
// the odds of both counts.
func deviance(a, b Count) float64 {
	seen, rolls := a.Seen+b.Seen, a.Rolls+b.Rolls
	if seen == 0 || seen == rolls {
		return 0
	}
	// The factor at which as many are expected as were seen is the root of a quadratic.
	oddsA, oddsB := a.Expected/(a.Rolls-a.Expected), b.Expected/(b.Rolls-b.Expected)
	square, linear := (rolls-seen)*oddsA*oddsB, oddsA*(a.Rolls-seen)+oddsB*(b.Rolls-seen)
	root := math.Sqrt(linear*linear + 4*square*seen)
	factor := 2 * seen / (linear + root)
	if linear < 0 { // the same, without cancellation
		factor = (root - linear) / (2 * square)
	}
	fitted := a.Rolls * oddsA * factor / (1 + oddsA*factor)
	excess := math.Copysign(max(0, math.Abs(a.Seen-fitted)-0.5), a.Seen-fitted)
	if excess == 0 {
		return 0
	}
	return 2 * max(0, divergence(fitted+excess, fitted)+divergence(a.Rolls-fitted-excess, a.Rolls-fitted)+
		divergence(seen-fitted-excess, seen-fitted)+divergence(b.Rolls-seen+fitted+excess, b.Rolls-seen+fitted))
}

// divergence is one count's term in the log of a likelihood ratio.
func divergence(seen, expected float64) float64 {
	if seen <= 0 {
		return 0
	}
	return seen * math.Log(seen/max(expected, math.SmallestNonzeroFloat32))
}
