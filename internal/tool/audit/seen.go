package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// seenName is that of the log that Seen makes.
const seenName = "--seen"

// Seen returns the log of a condition that was true in so many of some rolls, as those were typed.
func Seen(s Subject, hitsText, rollsText string) (Logs, error) {
	hits, isHits := count(hitsText)
	rolls, isRolls := count(rollsText)
	t, err := newTarget(s)
	switch name := diag.Shorten(s.Text, 60); {
	case err != nil:
		return nil, err
	case !isHits || !isRolls || rolls == 0 || hits > rolls:
		return nil, diag.Errorf(diag.Span{}, "--seen takes two whole numbers: the hits, and then the rolls, which are at least as many").Hintf("Write it as in --seen 42/262.")
	case t.typ().Kind != ir.Bool || t.waits:
		return nil, diag.Errorf(diag.Span{}, "--seen counts how often something was true, and %s is not true or false", name).
			Hintf(`Give a condition, such as chance(5%%) or drop == "gem".`)
	}
	text := fmt.Sprintf("result,count\ntrue,%d\nfalse,%d\n", hits, rolls-hits)
	return func(yield func(*logs.Log, error) bool) {
		yield(logs.Open(seenName, strings.NewReader(text), logs.Options{}))
	}, nil
}

// maxSeenWork bounds the multiplications for the odds of one count. A fit, which needs hundreds, has a part of it.
const maxSeenWork, seenFitPart = 4e9, 40

// seenCount is the hits of --seen, for a rule with state. The rolls have no known
// order, so what is judged is how often that many rolls give that many hits.
type seenCount struct {
	*situation
	hits, rolls int64
}

func (c *seenCount) add(r roll) {
	if c.situation, c.rolls = r.situation, c.rolls+r.count; r.result == "true" {
		c.hits += r.count
	}
}

// spread is the odds of the numbers of hits from least on. Those beyond it have less than tiny.
type spread struct {
	least        int64
	chances      []float64
	fewest, most int64 // that can happen at all
}

func (s *spread) chance(hits int64) float64 {
	switch at := hits - s.least; {
	case hits < s.fewest || hits > s.most:
		return 0
	case at < 0 || at >= int64(len(s.chances)):
		return tiny
	default:
		return s.chances[at]
	}
}

// add takes in a share of another spread, with some more hits.
func (s *spread) add(from *spread, p float64, hits int64) {
	start, fewest, most := from.least+hits, from.fewest+hits, from.most+hits
	if s.chances == nil {
		s.least, s.fewest, s.most = start, fewest, most
	}
	if start < s.least {
		s.least, s.chances = start, slices.Insert(s.chances, 0, make([]float64, s.least-start)...)
	}
	at := int(start - s.least)
	s.chances = append(s.chances, make([]float64, max(0, at+len(from.chances)-len(s.chances)))...)
	s.fewest, s.most = min(s.fewest, fewest), max(s.most, most)
	for i, chance := range from.chances {
		s.chances[at+i] += p * chance
	}
}

func (s *spread) trim() {
	const nothing = tiny / 1e20 // so that no sum of what is cut off shows
	for len(s.chances) > 1 && s.chances[0] < nothing {
		s.least, s.chances = s.least+1, s.chances[1:]
	}
	for len(s.chances) > 1 && s.chances[len(s.chances)-1] < nothing {
		s.chances = s.chances[:len(s.chances)-1]
	}
}

// spreadOf follows a new player through some rolls, with a spread for each state that they may be in.
func (m *model) spreadOf(in *situation, rolls int64, work float64) (*spread, error) {
	type reached struct {
		hypothesis
		spread
	}
	const perBranch = 100 // its lookups, as multiplications
	states := []*reached{{m.start.hypotheses[0], spread{chances: []float64{1}}}}
	for left := rolls; left > 0; left-- {
		var next []*reached
		byKey, spent := make(map[string]*reached, len(states)), 0.0
		for _, from := range states {
			branches, err := m.branches(in, from.hypothesis)
			if err != nil {
				return nil, err
			}
			from.trim()
			for _, b := range branches {
				if byKey[b.key] == nil {
					byKey[b.key] = &reached{hypothesis: b.hypothesis}
					next = append(next, byKey[b.key])
				}
				var hits int64
				if m.outcomes.values[b.outcome].Bool() {
					hits = 1
				}
				byKey[b.key].add(&from.spread, b.p, hits)
			}
			spent += float64(len(branches) * (len(from.chances) + perBranch))
		}
		if states, work = next, work-spent; spent*float64(left-1) > work || len(states) > maxHypotheses || m.ctx.Err() != nil {
			return nil, cmp.Or(m.ctx.Err(), error(diag.Limitf(diag.Span{}, "--seen has too many rolls to follow through the states of this rule").
				Hintf("Give a log of the rolls, or of the waits between hits.")))
		}
	}
	all := &spread{}
	for _, s := range states {
		all.add(&s.spread, 1, 0)
	}
	return all, nil
}

// judgeCount gives the verdict on the hits of --seen. Its p-value is the chance of a count that is no likelier.
func (a *auditor) judgeCount() (*Report, error) {
	c, r := a.seen, &a.report
	s, err := a.model.spreadOf(c.situation, c.rolls, maxSeenWork)
	if err != nil {
		return nil, err
	}
	pValue := func(hits int64) (p float64) {
		own := s.chance(hits)
		for _, chance := range s.chances {
			if chance <= own*(1+1e-9) {
				p += chance
			}
		}
		return min(max(p, own), 1)
	}
	hit, below := Outcome{Value: ir.OfBool(true), Observed: c.hits, Rate: rateOf(c.hits, c.rolls)}, 0.0
	for i, chance := range s.chances {
		hits := float64(s.least + int64(i))
		if below < 0.025 {
			hit.Low = hits
		}
		if below < 0.975 {
			hit.High = hits
		}
		hit.Expected, below = hit.Expected+hits*chance, below+chance
	}
	rolls := float64(c.rolls)
	miss := Outcome{Value: ir.OfBool(false), Observed: c.rolls - c.hits, Expected: rolls - hit.Expected, Low: rolls - hit.High, High: rolls - hit.Low, Rate: rateOf(c.rolls-c.hits, c.rolls)}
	r.N, r.Level, r.Outcomes, r.Reading = c.rolls, a.Level, []Outcome{miss, hit}, "from "+seenName+", as one player's first rolls"
	if r.P = pValue(c.hits); r.P > 1e10*tiny {
		r.Log10P = new(math.Log10(r.P))
	} else if r.P > 0 {
		r.P, r.PIsBound = 1e10*tiny, true
	}
	switch {
	case r.P == 0:
		r.Verdict, r.Message = Misfit, fmt.Sprintf("%s\nIn %s, %s cannot be true exactly %s.", misfitWords, show.Counted(c.rolls, "roll"), a.name(), show.Counted(c.hits, "time"))
		r.Impossible = &Impossible{File: seenName, Value: ir.OfInt(c.hits), Count: 1}
	case r.P <= a.Level:
		r.Verdict, r.Message = Misfit, misfitWords+"\n"+r.odds()
	case min(pValue(s.fewest), pValue(s.most)) > a.Level:
		r.Verdict, r.Message = TooFew, tooFewWords(c.rolls)
	default:
		r.Verdict, r.Message = Fits, fitsWords+"\n"+r.odds()
	}
	if r.Verdict == Misfit {
		a.note(startNote)
	}
	return r, nil
}
