package audit

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

const (
	// maxCached is how many branches are kept before all are forgotten.
	maxCached = 200_000
	// maxHypotheses is how many states a player may be in, for all that the log shows.
	maxHypotheses = 10_000
	// maxUnseen bounds the branches followed through rolls that a log leaves out.
	maxUnseen = 2_000_000
	// negligible is the chance of yet more rolls that were left out, at which to stop following them.
	negligible = 1e-12
	// tiny stands for a probability too small for a float, so that it stays possible.
	tiny = 1e-200
)

// situation is what a roll's odds depend on, other than state.
type situation struct {
	file          *file    // that it was read from
	bases, totals study.At // what its row sets
	key           string
	query         *ir.Query
	args          []ir.Value
	stats         []ir.Value // totals
	other         bool       // it is of another rule, which only changes the state
	rule          string     // that one's name
}

// hypothesis is a state that a player may be in.
type hypothesis struct {
	key string
	env *eval.Env // its stats mean nothing
	p   float64
}

// belief is what a player's state may be. Results do not always give it away:
// a pity counter may reset on a roll that the log shows as any other.
type belief struct {
	key        string
	hypotheses []hypothesis
	latest     *forecast // under it, for a replay that counts nothing
}

// branch is one way for a roll to go from a known state.
type branch struct {
	outcome int
	hypothesis
}

// forecast is the odds in a situation and under a belief, and what was seen at them.
type forecast struct {
	predictions     []prediction
	byOutcome       map[int]int
	situation       *situation
	rolls           int64
	impossible      int64   // rolls with impossible results
	afterImpossible *belief // after one of those

	// These are worked out when they are needed.
	odds      *goodness.Odds
	hitChance float64
	items     *forecast // whose predictions are of each item, and do not add up to 1
	certain   []int     // the items among those that always come
	drops     map[int]stack.Drop
}

// find returns the prediction of an outcome, or nil if it is impossible.
func (f *forecast) find(outcome int) *prediction {
	const few = 8 // are searched faster than a map
	if len(f.predictions) > few {
		if at, ok := f.byOutcome[outcome]; ok {
			return &f.predictions[at]
		}
		return nil
	}
	for i := range f.predictions {
		if f.predictions[i].outcome == outcome {
			return &f.predictions[i]
		}
	}
	return nil
}

// chances returns the chance of each outcome, given that it is none of some, or that of each item.
func (f *forecast) chances(without map[int]bool, ofItems bool) map[int]float64 {
	chances, total := map[int]float64{}, 0.0
	for _, p := range f.predictions {
		if !without[p.outcome] {
			chances[p.outcome], total = p.p, total+p.p
		}
	}
	if !ofItems {
		for outcome := range chances {
			chances[outcome] /= total
		}
	}
	return chances
}

type prediction struct {
	outcome   int
	p         float64
	ends      []hypothesis // the states that it may leave
	posterior *belief      // ends, once it is needed
	seen      int64
}

// model gives the odds of each roll, and counts what was seen at them. It is a
// hidden Markov model, filtered by the forward algorithm: each result turns a
// player's belief into its posterior.
type model struct {
	ctx      context.Context
	program  *ir.Program
	solver   *solve.Solver
	outcomes *outcomes
	without  map[int]bool
	cells    ir.Indexes // of memory, that bear on the odds and may change
	start    *belief
	counts   counts
	flushed  func(*forecast) // is told of each of the target's, with all that was seen at it
	explored map[int]bool    // the outcomes, or the items, that were met before any roll

	// For a list of stacks, an outcome is a haul or, if there are too many of those, an item.
	items          *items
	byHaul, byItem bool // at most one is set, once that is settled
	withAmounts    bool // a haul holds its stacks, as a fit needs

	solved    map[[2]string][]branch
	forecasts map[[2]string]*forecast
	inOrder   []*forecast // so that sums do not depend on the order of a map
	cached    int
	made      struct{ solves, forecasts int }
}

func newModel(ctx context.Context, s Subject, o *outcomes, q *ir.Query) *model {
	m := &model{ctx: ctx, program: s.program(), solver: s.Solver, outcomes: o, solved: map[[2]string][]branch{}, forecasts: map[[2]string]*forecast{}}
	m.explored = map[int]bool{}
	env := s.Actor.Env().Clone()
	m.start = &belief{hypotheses: []hypothesis{{env: &env, p: 1}}}
	m.cells = stateOf(q)
	return m
}

// stateOf returns the cells to follow from one roll of a query to the next. A count
// of all the rolls made bears on no result, and would make every state a new one.
func stateOf(q *ir.Query) ir.Indexes {
	matter := flow.CellsThatMatter(q.Body)
	if !q.Body.Sets.Meets(matter) {
		return nil
	}
	return matter
}

// fresh returns a model of the same rolls that has solved and seen none.
func (m *model) fresh() *model {
	return &model{
		ctx: m.ctx, program: m.program, solver: m.solver, outcomes: m.outcomes, without: m.without, cells: m.cells, start: &belief{hypotheses: m.start.hypotheses},
		flushed: m.flushed, explored: m.explored, items: m.items, byHaul: m.byHaul, byItem: m.byItem,
		solved: map[[2]string][]branch{}, forecasts: map[[2]string]*forecast{},
	}
}

// replays reports whether the order of the rolls matters.
func (m *model) replays() bool { return len(m.cells) > 0 }

// branches solves one roll from a known state.
func (m *model) branches(s *situation, from hypothesis) ([]branch, error) {
	key := [2]string{s.key, from.key}
	if found, ok := m.solved[key]; ok {
		return found, nil
	}
	found, err := m.solve(s, &eval.Env{Stats: s.stats, State: from.env.State, Bags: from.env.Bags})
	if err != nil {
		return nil, err
	}
	m.made.solves++
	if len(m.outcomes.values) > solve.DefaultCases {
		return nil, diag.Limitf(s.query.Body.Span, "this has more than %d different results over the log", solve.DefaultCases)
	}
	m.solved[key], m.cached = found, m.cached+len(found)+10
	return found, nil
}

// forecast returns the odds of a player's next logged roll. A nil belief is a new player's.
func (m *model) forecast(s *situation, b *belief) (*forecast, error) {
	if b == nil {
		b = m.start
	}
	key := [2]string{s.key, b.key}
	if f, ok := m.forecasts[key]; ok {
		return f, nil
	}
	if len(m.forecasts) > 16 && m.cached > maxCached {
		m.flush()
	}
	f := &forecast{byOutcome: map[int]int{}, situation: s}
	m.made.forecasts++
	if err := m.fill(f, s, b.hypotheses); err != nil {
		return nil, err
	}
	total := 0.0
	for _, p := range f.predictions {
		total += p.p
	}
	for i := 0; i < len(f.predictions) && !m.byItem; i++ {
		f.predictions[i].p /= total
	}
	m.forecasts[key], m.inOrder, m.cached = f, append(m.inOrder, f), m.cached+len(f.predictions)+len(b.hypotheses)+10
	return f, nil
}

// fill adds the branches from some states, going on through rolls that the log leaves out.
func (m *model) fill(f *forecast, s *situation, hypotheses []hypothesis) error {
	for work := 0; len(hypotheses) > 0; {
		var unseen []hypothesis
		left := 0.0
		for _, from := range hypotheses {
			branches, err := m.branches(s, from)
			if err != nil {
				return err
			}
			for _, b := range branches {
				b.p = max(tiny, b.p*from.p)
				if m.without[b.outcome] && !s.other {
					unseen, left = append(unseen, b.hypothesis), left+b.p
				} else {
					f.add(b, m.replays())
				}
			}
			work += len(branches)
		}
		if !m.replays() || left < negligible {
			break
		}
		hypotheses = merge(unseen)
		if work > maxUnseen || m.ctx.Err() != nil {
			return diag.Limitf(s.query.Body.Span, "too many rolls could lie between two rows of the log").
				Hintf("This has state, so --without must follow them all. Audit a log that has every roll.")
		}
	}
	for i := range f.predictions {
		p := &f.predictions[i]
		if p.ends = merge(p.ends); len(p.ends) > maxHypotheses {
			return diag.Limitf(s.query.Body.Span, "the results leave more than %d states that a player could be in", maxHypotheses).
				Hintf("Log more of what each roll did, and audit an expression that gives all of that.")
		}
		m.cached += len(p.ends)
	}
	return nil
}

func (f *forecast) add(b branch, withState bool) {
	at, ok := f.byOutcome[b.outcome]
	if !ok {
		at = len(f.predictions)
		f.byOutcome[b.outcome], f.predictions = at, append(f.predictions, prediction{outcome: b.outcome})
	}
	f.predictions[at].p += b.p
	if withState {
		f.predictions[at].ends = append(f.predictions[at].ends, b.hypothesis)
	}
}

// merge adds up the hypotheses at each state, in place.
func merge(hypotheses []hypothesis) []hypothesis {
	slices.SortStableFunc(hypotheses, func(a, b hypothesis) int { return strings.Compare(a.key, b.key) })
	merged := hypotheses[:0]
	for _, g := range hypotheses {
		if last := len(merged) - 1; last >= 0 && merged[last].key == g.key {
			merged[last].p += g.p
		} else {
			merged = append(merged, g)
		}
	}
	return merged
}

// normalise scales hypotheses at different states to add up to 1. It returns nil if there are none.
func normalise(hypotheses []hypothesis) *belief {
	if len(hypotheses) == 0 {
		return nil
	}
	total := 0.0
	for _, g := range hypotheses {
		total += g.p
	}
	b := &belief{hypotheses: slices.Clone(hypotheses)}
	var key []byte
	for i, g := range hypotheses {
		b.hypotheses[i].p /= total
		// Beliefs that agree to 7 digits are one, so that they come round again.
		key = binary.LittleEndian.AppendUint32(append(key, g.key...), math.Float32bits(float32(b.hypotheses[i].p)))
	}
	b.key = string(key)
	return b
}

// observe counts an outcome, and returns what the state may then be, or nil if that has not changed.
func (m *model) observe(f *forecast, outcome int, count int64) (posterior *belief, possible bool) {
	f.rolls += count
	if p := f.find(outcome); p != nil {
		p.seen += count
	} else if !f.situation.other {
		f.impossible += count
		m.counts.of(outcome).seen += count
	}
	chance, posterior := m.advance(f, outcome)
	return posterior, chance > 0
}

// advance returns an outcome's chance and its posterior. After an impossible one, the roll may have gone any way.
func (m *model) advance(f *forecast, outcome int) (chance float64, posterior *belief) {
	if p := f.find(outcome); p != nil {
		if p.posterior == nil {
			p.posterior = normalise(p.ends)
		}
		return p.p, p.posterior
	}
	if f.afterImpossible == nil && m.replays() {
		var ends []hypothesis
		for _, p := range f.predictions {
			ends = append(ends, p.ends...)
		}
		f.afterImpossible = normalise(merge(ends))
	}
	return 0, f.afterImpossible
}

// flush moves what was seen to the counts, and empties the caches.
func (m *model) flush() {
	for _, f := range m.inOrder {
		if f.situation.other {
			continue
		}
		if !m.byItem {
			m.counts.add(f)
		}
		if m.flushed != nil {
			m.flushed(f)
		}
	}
	clear(m.solved)
	clear(m.forecasts)
	m.inOrder, m.cached = nil, 0
}

// explore meets the outcomes of the first states that a player can reach.
func (m *model) explore(s *situation) error {
	const most = 300
	queue, met := slices.Clone(m.start.hypotheses), map[string]bool{}
	for i := 0; i < len(queue) && m.cached < maxCached; i++ {
		branches, err := m.branches(s, queue[i])
		if err != nil && i == 0 {
			return err
		}
		for _, b := range branches {
			if m.items == nil || m.byItem {
				m.explored[b.outcome] = true
			} else {
				for _, item := range m.outcomes.values[b.outcome].Items() {
					m.explored[m.outcomes.id(item)] = true
				}
			}
			if b.env != nil && !met[b.key] && len(queue) < most {
				met[b.key], queue = true, append(queue, b.hypothesis)
			}
		}
	}
	return nil
}
