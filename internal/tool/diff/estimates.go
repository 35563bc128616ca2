package diff

import (
	"cmp"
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
		var found both[*study.Answer]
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
			compared, roughest = compared+1, max(roughest, found[older].Accuracy, found[newer].Accuracy)
			words = r.contrastEstimates(found)
		} else if errs[older] == nil && !r.guarded {
			words = r.phrase("a roll fails, where none was seen to before: {0}", diag.All(errs[newer])[0].Message)
		}
		if words != "" {
			r.tell(setup, words)
			r.doubt, r.stopped = "", false
			return
		}
	}
	settings := r.phrase("{0} settings", show.Whole(compared))
	if compared == 1 {
		settings = r.phrase("1 setting")
	}
	if roughest != study.Exact {
		r.doubt = r.phrase("No change is clear in its {0} figures at {1}, but a small one could hide in them.", r.Kind(roughest), settings) + " " + r.doubt
	} else if compared > 0 {
		r.doubt = r.phrase("Its main figures are the same at {0}.", settings) + " " + r.doubt
	}
}

// contrastEstimates words the figures that clearly differ, or returns "".
func (r *ruleTrial) contrastEstimates(found both[*study.Answer]) string {
	const mostOutcomes = 200
	was, is := found[older], found[newer]
	if types := onBoth(r.rules, func(rule *ir.Rule) *ir.Type { return rule.Body.Type.Key() }); types[older].Kind != types[newer].Kind {
		return r.phrase("it now gives {0}", r.nowAndThen(types[older].String(), types[newer].String()))
	}
	var words []string
	for _, m := range study.Series(found[:]).Main(study.Subject{Unit: r.rules[newer].Unit}, r.rules[older].Body.Type, mostOutcomes) {
		if m.Figures[older].Versus(m.Figures[newer]) != 0 {
			words = append(words, r.phrase("{0} is {1}", r.measureName(m), r.thenAndNow(show.Format(m.FigureUnit()), m.Figures[older], m.Figures[newer])))
		}
	}
	if words == nil && was.Summary != nil && is.Summary != nil && was.Missed == nil && is.Missed == nil {
		const rounding = 1e-9 // even an exact answer has its sd as a float
		if from, to := was.SD(), is.SD(); from.Versus(to) != 0 && math.Abs(to.Float()-from.Float()) > rounding*to.Float() {
			words = append(words, r.phrase("the standard deviation is {0}", r.thenAndNow(r.format(), from, to)))
		}
	}
	return strings.Join(r.few(words), "; ")
}

func (p phrasing) measureName(m study.Measure) string {
	var fields []string
	for _, field := range m.Fields {
		fields = append(fields, p.Term(field))
	}
	subject, name := strings.Join(fields, " "), p.phrase("the average")
	switch {
	case m.Statistic == study.ChanceOf:
		return p.phrase("the chance of {0}", strings.TrimSpace(subject+" "+p.label("", m.Outcome)))
	case m.Statistic == study.CountOf:
		return p.phrase("the average amount of {0}", p.label("", m.Outcome))
	case m.Statistic == study.Success:
		name = p.phrase("the chance")
	case m.Summed:
		name = p.phrase("the average total")
	}
	if subject == "" {
		return name
	}
	return p.phrase("{0} of the {1}", name, subject)
}

// thenAndNow is figures for those of any kind.
func (p phrasing) thenAndNow(f show.Format, was, is study.Figure) string {
	write := func(x study.Figure) string {
		if f == show.Percent && x.IsAllOrNothing() {
			return p.EstimatedChance(x).String()
		}
		return p.Estimate(f, x, f.DigitsApart(was.Num(), is.Num(), 3)).String()
	}
	if was.Accuracy == study.Exact {
		return p.nowAndThen(write(was), write(is))
	}
	return p.phrase("{1}, and was {0}", write(was), write(is))
}
