package audit

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
	"github.com/luck-engine/luck/internal/tool/audit/likelihood"
)

// describe gives the estimates in the stats' own numbers, and notes what limits them.
func (f *fitter) describe(estimates []likelihood.Estimate) *Fitted {
	fitted := &Fitted{Estimates: map[string]StatEstimate{}, Confounded: [][]string{}, varied: f.varied}
	groups := []int{0, 1, 2, 3} // by stat
	for i, e := range estimates {
		for _, j := range e.Traded {
			from := groups[j]
			for k := range groups {
				if groups[k] == from {
					groups[k] = groups[i]
				}
			}
		}
	}
	for i, e := range estimates {
		v := f.varied[i]
		var group []string
		for j, other := range f.varied {
			if groups[j] == groups[i] {
				group = append(group, other.Stat.Name)
			}
		}
		s := StatEstimate{Estimate: Estimate{v.value(e.Value).Float64(), v.value(e.Low).Float64(), v.value(e.High).Float64()}}
		s.AtRangeEnd = e.Low == 0 || e.High == v.axis().Length
		switch {
		case e.Idle && f.items != nil && !f.trace.withAmounts:
			s.remark = "unknown"
			f.note("%s does not change which items come, and their amounts were not fitted.", v.Stat.Name)
		case e.Idle:
			s.remark = "unknown"
			f.note("The log says nothing of %s: every value tried is as likely.", v.Stat.Name)
		case len(group) > 1:
			if s.remark = "one of many"; group[0] == v.Stat.Name {
				fitted.Confounded = append(fitted.Confounded, group)
				f.note("The log cannot tell %s apart: more of one makes up for another, as far as their ranges go.\n"+
					"Fix one with --set, or add rolls on which they act differently.", show.Listed(group, "and", len(group)))
			}
		case e.Value == 0 || e.Value == v.axis().Length:
			s.remark = "at the end of its range"
			f.note("%s is likeliest at an end of its range. If it could lie beyond, widen the range.", v.Stat.Name)
		case s.AtRangeEnd:
			s.remark = "up to the end of its range"
		}
		fitted.Estimates[v.Stat.Name] = s
	}
	return fitted
}

// allowForFitting tests the totals again, with a degree of freedom less for each value that the log settled.
// That holds only where the totals are all that the values were fitted to.
func (f *fitter) allowForFitting(estimates []likelihood.Estimate) {
	r, settled := &f.report, 0
	for i, e := range estimates {
		if axis := f.varied[i].axis(); !e.Idle && e.Traded == nil && !axis.Whole && e.Low > 0 && e.High < axis.Length {
			settled++
		}
	}
	if r.Verdict != Fits || settled == 0 || f.model.replays() || f.items != nil || f.target.waits || r.OrderJudged {
		return
	}
	var groups []goodness.Group
	for _, g := range f.model.counts.groups {
		groups = append(groups, g.Group)
	}
	if p, ok := goodness.AfterFitting(groups, settled); ok && p < r.P {
		r.P, r.PIsBound, r.Log10P = p, false, nil
		if r.Message = fitsWords + "\n" + r.odds(); p <= f.Level {
			r.Verdict = Misfit
		}
	}
}

// reword makes the verdict one on the best values.
func (f *fitter) reword() {
	r := &f.report
	_, detail, _ := strings.Cut(r.Message, "\n")
	free := 0 // how many counts the rules could have got wrong
	switch {
	case f.seen != nil:
		free = 1
	case f.model.byItem:
		free = len(r.Items)
	case f.trace.withAmounts:
		free = len(f.trace.streaks)
	}
	for _, g := range f.model.counts.groups {
		free += len(g.Cells) - 1
	}
	switch {
	case r.Verdict == Misfit:
		r.Message = "Even the likeliest values do not fit the log, so do not trust their intervals.\n" + detail
	case r.Verdict == Fits && free <= len(f.varied) && !r.OrderJudged:
		r.Message = fmt.Sprintf("The likeliest values match the totals, but so they would for other rules:\nthe log has just %s to match.", show.Counted(free, "rate"))
	case r.Verdict == Fits:
		r.Message = "At the likeliest values, luck explains the differences from the rules.\n" + detail
	}
}
