package diff

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// compareEstimates takes over where a limit stopped the trial. It compares the
// rules' main figures, at the defaults and at the ends of the first axes. That
// can show a change, but never that there is none.
func (r *ruleTrial) compareEstimates() {
	const mostSettings, sampleWork = 7, 80_000_000
	var estimators both[*explore.Estimator]
	for side, pack := range r.packs {
		estimators[side] = pack.Estimator(r.rules[side], r.estimates, sampleWork)
	}
	compared, roughest := 0, study.Exact
	for _, p := range r.grid.Few(func(explore.Dim) int { return 2 }, mostSettings) {
		setup := r.grid.Setup(p)
		var found both[explore.Estimate]
		var errs both[error]
		for side, estimator := range estimators {
			found[side], errs[side] = estimator.At(r.ctx, r.translate(setup, side))
			if diag.IsLimit(errs[side]) && !r.estimates.Allowed {
				r.doubt = strings.TrimSpace(r.doubt + " " + r.estimates.Offer)
			}
			if diag.IsLimit(errs[side]) || r.ctx.Err() != nil {
				return
			}
		}
		words := ""
		if cmp.Or(errs[:]...) == nil {
			compared, roughest = compared+1, max(roughest, found[older].Kind(), found[newer].Kind())
			words = r.contrastEstimates(found)
		} else if errs[older] == nil && !r.guarded {
			words = "a roll fails, where none was seen to before: " + diag.All(errs[newer])[0].Message
		}
		if words != "" {
			r.tell(setup, words)
			r.doubt, r.stopped = "", false
			return
		}
	}
	if settings := show.Counted(compared, "setting"); roughest != study.Exact {
		r.doubt = fmt.Sprintf("No change is clear in its %s figures at %s, but a small one could hide in them. %s", roughest, settings, r.doubt)
	} else if compared > 0 {
		r.doubt = fmt.Sprintf("Its main figures are the same at %s. %s", settings, r.doubt)
	}
}

// contrastEstimates words the figures that clearly differ, or returns "".
func (r *ruleTrial) contrastEstimates(found both[explore.Estimate]) string {
	const mostOutcomes = 200
	was, is := found[older].Answer, found[newer].Answer
	if types := onBoth(r.rules, func(rule *ir.Rule) *ir.Type { return rule.Body.Type.Key() }); types[older].Kind != types[newer].Kind {
		return "it gives " + nowAndThen(types[older].String(), types[newer].String())
	}
	var words []string
	for _, m := range explore.Measures(found[:], r.rules[newer].Unit, mostOutcomes) {
		if m.Figures[older].Versus(m.Figures[newer]) != 0 {
			words = append(words, measureName(m)+" is "+thenAndNow(show.Format(m.FigureUnit()), m.Figures[older], m.Figures[newer]))
		}
	}
	if words == nil && was != nil && is != nil && was.Summary != nil && is.Summary != nil && was.Missed == nil && is.Missed == nil {
		const rounding = 1e-9 // even an exact answer has its sd as a float
		if from, to := was.SD(), is.SD(); from.Versus(to) != 0 && math.Abs(to.Float()-from.Float()) > rounding*to.Float() {
			words = append(words, "the standard deviation is "+thenAndNow(r.format(), from, to))
		}
	}
	return strings.Join(few(words), "; ")
}

func measureName(m study.Measure) string {
	var fields []string
	for _, field := range m.Fields {
		fields = append(fields, english.Term(field))
	}
	subject := strings.Join(fields, " ")
	switch {
	case m.Statistic == study.Success:
		return "the chance" + of(subject)
	case m.Statistic == study.ChanceOf:
		return "the chance of " + strings.TrimSpace(subject+" "+label("", m.Outcome))
	case m.Statistic == study.CountOf:
		return "the average amount of " + label("", m.Outcome)
	case m.Summed:
		return "the average total" + of(subject)
	}
	return "the average" + of(subject)
}

// thenAndNow is nowAndThen for figures of any kind.
func thenAndNow(f show.Format, was, is study.Figure) string {
	before, now := f.FiguresApart(was, is)
	if was.Accuracy == study.Exact {
		return nowAndThen(before, now)
	}
	return now + ", and was " + before
}
