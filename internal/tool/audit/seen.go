package audit

import (
	"fmt"
	"math"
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
