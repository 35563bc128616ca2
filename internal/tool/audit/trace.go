package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

const (
	// The most that one replay may solve and forecast, since a fit makes hundreds of them.
	maxTraceSolves, maxTraceForecasts = 20_000, 200_000
	// leastChance is that of an impossible roll, so that a search can tell fewer of them from more.
	leastChance = 1e-30
)

// trace is the rolls of a log, packed to be replayed many times.
type trace struct {
	situations  []*situation
	byKey       map[string]int32
	places      map[*situation]int32
	players     map[string]int32
	streaks     []streak
	alike       map[streak]int // the place of each, if order does not matter
	items       map[int][]int  // those of each haul, if there are too many hauls to follow
	withAmounts bool           // its hauls have them
	seen        *seenCount     // in place of the streaks, if the rolls have state and no order
}

// streak is some rolls in a row that had one outcome.
type streak struct {
	situation, player int32
	outcome           int
	length            int64
	weight            float64 // how many such streaks it stands for
}

// newTrace packs rolls.
func (a *auditor) newTrace(rolls []held) (*trace, error) {
	t := &trace{byKey: map[string]int32{}, places: map[*situation]int32{}, players: map[string]int32{}, items: map[int][]int{}}
	if a.seen != nil {
		t.seen = &seenCount{}
	}
	if !a.model.replays() {
		t.alike = map[streak]int{}
	}
	t.withAmounts = a.items != nil && !a.model.replays() && !a.model.byItem && !slices.ContainsFunc(rolls, func(h held) bool {
		_, err := a.outcome(h.roll())
		return err != nil || !a.items.hauls[h.result.Value()].comparable
	})
	var counted, dropped int64
	add := func(r roll) error {
		if a.turnTo(r.file); t.seen != nil {
			t.seen.add(r)
		}
		if a.target.waits {
			misses, err := a.misses(r)
			t.add(r, a.outcomes.id(ir.OfBool(false)), misses)
			t.add(r, a.outcomes.id(ir.OfBool(true)), 1)
			return err
		}
		id, err := a.outcome(r)
		if t.withAmounts && !r.unlogged {
			id, _ = a.outcomes.index(haulValue(a.items.hauls[r.result].stacks, true))
		}
		if a.model.byItem && err == nil && !r.unlogged {
			t.items[id] = a.items.hauls[r.result].items
		}
		if a.isDropped(r, id) {
			dropped += r.count
		} else {
			counted += r.count
			t.add(r, id, 1)
		}
		return err
	}
	for _, h := range rolls {
		if err := add(h.roll()); err != nil {
			return nil, err
		}
	}
	if a.Trials == 0 {
		return t, nil
	}
	missing, err := a.missing(counted, dropped)
	if err != nil {
		return nil, err
	}
	return t, add(missing)
}

func number[K comparable](numbers map[K]int32, key K) int32 {
	if _, known := numbers[key]; !known {
		numbers[key] = int32(len(numbers))
	}
	return numbers[key]
}

func (t *trace) add(r roll, outcome int, length int64) {
	place, known := t.places[r.situation]
	if !known {
		place = number(t.byKey, r.situation.key+"\x00"+r.bases.Record().ID()+"\x00"+r.totals.Record().ID())
		if t.places[r.situation] = place; int(place) == len(t.situations) {
			t.situations = append(t.situations, r.situation)
		}
	}
	next, last := streak{situation: place, outcome: outcome, length: 1}, len(t.streaks)-1
	switch {
	case length == 0 || r.count == 0:
	case t.alike != nil:
		if _, known := t.alike[next]; !known {
			t.alike[next], t.streaks = len(t.streaks), append(t.streaks, next)
		}
		t.streaks[t.alike[next]].weight += float64(r.count) * float64(length)
	default:
		if next.player, next.weight = number(t.players, fold(r.player)), float64(r.count); last >= 0 {
			if next.length = t.streaks[last].length; next == t.streaks[last] {
				t.streaks[last].length += length
				return
			}
		}
		next.length = length
		t.streaks = append(t.streaks, next)
	}
}

// passage is what comes of a streak under a belief.
type passage struct {
	logChance, chances float64 // of the streak; the sum of its rolls'
	after              *belief
}

// replay returns the log of the rolls' likelihood in some situations, which stand
// for the trace's own, and the mean chance that the rolls had.
func (t *trace) replay(m *model, situations []*situation) (logLikelihood, meanChance float64, err error) {
	if c := t.seen; c != nil {
		s, err := m.spreadOf(situations[0], c.rolls, maxSeenWork/seenFitPart)
		if err != nil {
			return 0, 0, err
		}
		return math.Log(max(s.chance(c.hits), tiny*leastChance)), s.chance(c.hits), nil
	}
	if m.byItem {
		return t.replayItems(m, situations)
	}
	type start struct {
		belief string
		streak
	}
	const long = 8 // a streak that is worth remembering, as the waits between hits come again
	beliefs, passages, rolls := make([]*belief, max(1, len(t.players))), map[start]passage{}, 0.0
	for _, s := range t.streaks {
		b := cmp.Or(beliefs[s.player], m.start)
		key := start{b.key, streak{situation: s.situation, outcome: s.outcome, length: s.length}}
		p, known := passage{}, false
		if s.length >= long {
			p, known = passages[key]
		}
		if !known {
			if p, err = m.pass(situations[s.situation], b, s); err != nil {
				return 0, 0, err
			}
			if s.length >= long {
				passages[key] = p
			}
		}
		beliefs[s.player], rolls = p.after, rolls+s.weight*float64(s.length)
		logLikelihood, meanChance = logLikelihood+s.weight*p.logChance, meanChance+s.weight*p.chances
	}
	return logLikelihood, meanChance / max(1, rolls), nil
}

// traceForecast is forecast, within the limits of one replay.
func (m *model) traceForecast(in *situation, b *belief) (*forecast, error) {
	if m.made.solves > maxTraceSolves || m.made.forecasts > maxTraceForecasts {
		return nil, diag.Limitf(in.query.Body.Span, "the rolls of the log were made at too many different odds to fit").
			Hintf("Round the stats of the log to fewer values, or fit a part of the rule that has fewer states.")
	}
	return m.forecast(in, b)
}

func (m *model) pass(in *situation, b *belief, s streak) (p passage, err error) {
	product := 1.0
	for range s.length {
		if b.latest == nil || b.latest.situation != in {
			if b.latest, err = m.traceForecast(in, b); err != nil {
				return p, err
			}
		}
		chance, next := m.advance(b.latest, s.outcome)
		b, p.chances = cmp.Or(next, b), p.chances+chance
		if product *= max(chance, leastChance); product < 1e-250 {
			p.logChance, product = p.logChance+math.Log(product), 1
		}
	}
	p.logChance, p.after = p.logChance+math.Log(product), b
	return p, nil
}
