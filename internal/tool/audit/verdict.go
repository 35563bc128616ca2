package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// leastP is the least p-value that a float is trusted with.
const leastP = 1e-300

const misfitWords, fitsWords = "The log does not fit the rules.", "Luck explains the differences from the rules."

func tooFewWords(rolls int64) string {
	return fmt.Sprintf("Luck could explain any totals of %s, so there are too few to judge. Log more of them.", show.Counted(rolls, "roll"))
}

// test gives the verdict on a log of possible results.
func (a *auditor) test(order []int) {
	r := &a.report
	var pattern goodness.Pattern
	if a.sequence != nil {
		pattern, r.OrderJudged = a.sequence.Test()
	}
	// The totals and the order are as good as independent, and share the level (Šidák).
	tests := 1.0
	if r.OrderJudged {
		tests = 2
	}
	level := sidak(a.Level, 1/tests)
	totals, fault := a.testTotals(order, level)
	r.P, r.PIsBound = totals.P, totals.Bound
	if r.OrderJudged && pattern.P < totals.P {
		r.P, r.PIsBound = pattern.P, true
	} else if totals.Exact {
		r.Log10P = new(math.Log10(sidak(totals.P, tests)))
		if totals.P < leastP {
			*r.Log10P = (totals.LogP + math.Log(tests)) / math.Ln10
		}
	}
	if r.P < leastP { // 0 is for what cannot happen
		r.P, r.PIsBound = leastP, true
	}
	var faults []string
	if totals.P <= level {
		faults = append(faults, fault)
	}
	// Wrong totals alone change how often a roll repeats.
	if r.OrderJudged && pattern.P <= level && (pattern.Kind != goodness.Repeats || faults == nil) {
		faults = append(faults, a.describe(pattern))
	}
	r.P = sidak(r.P, tests)
	switch {
	case faults != nil:
		r.Verdict, r.Message = Misfit, misfitWords+"\n"+r.odds()+"\n"+strings.Join(faults, "\n")
	case totals.TooFew && len(a.model.counts.groups) == 0 && r.N > 0 && !a.model.byItem:
		r.Verdict, r.Message = TooFew, "There is nothing to judge: every roll had just one possible result, and gave it."
	case totals.TooFew:
		r.Verdict, r.Message = TooFew, tooFewWords(r.N)
	case totals.Floor:
		r.Verdict, r.Message = TooFew, "No simulated log was this far off, but too few can be simulated to judge at this --level.\n"+r.odds()
	default:
		r.Verdict, r.Message = Fits, fitsWords+"\n"+r.odds()
		if a.noteOnOrder(); a.items != nil {
			a.noteOnItems()
		}
	}
}

// testTotals returns the test of how often each outcome came, and what to blame if that fails.
func (a *auditor) testTotals(order []int, level float64) (goodness.Result, string) {
	if a.items != nil {
		return a.testItems(level)
	}
	totals := a.model.counts.test(order, level)
	if totals.P > level {
		return totals, ""
	}
	return totals, a.culprit(totals)
}

// sidak returns the chance that any of some independent tests has a p-value so small.
func sidak(p, tests float64) float64 {
	if tests == 1 {
		return p
	}
	return -math.Expm1(tests * math.Log1p(-p))
}

// odds puts the p-value in words.
func (r *Report) odds() string {
	const same = " honest logs would be this far off, or further"
	about, is := "About", "="
	if r.PIsBound {
		about, is = "Fewer than", "<"
	}
	switch p := r.P; {
	case p < 1e-9 && r.Log10P != nil:
		power := math.Floor(*r.Log10P + 0.002) // 9.96 rounds to 10
		return fmt.Sprintf("Fewer than 1 in a billion%s (p = %.1fe%.0f).", same, math.Pow(10, *r.Log10P-power), power)
	case p < 1e-9:
		return "Fewer than 1 in a billion" + same + " (p < 1e-9)."
	case p > 0.5 && r.PIsBound:
		return "No test comes near the level: honest logs are often this far off."
	case p > 0.95:
		return fmt.Sprintf("Nearly all%s (p = %.2f).", same, p)
	case p < 0.095:
		rounded := num.Shortest(1 / p).RoundTo(num.Pow10(int(-math.Log10(p)) - 1)) // to two digits, like p
		return fmt.Sprintf("%s %s%s (p %s %.2g).", about, show.OneIn(rounded.Inv()), same, is, p)
	}
	return fmt.Sprintf("%s %.0f%% of%s (p %s %.2f).", about, 100*r.P, same, is, r.P)
}

// figure writes a count, or an expected one to the digits that matter.
func figure(x float64) string { return show.Grouped(show.Digits(num.Shortest(x), 3)) }

// culprit says what is wrong with the totals.
func (a *auditor) culprit(totals goodness.Result) string {
	if tier := totals.Tier; tier != nil {
		return fmt.Sprintf("Outcomes of like rarity are off together: %s came %s.", setName(a.valuesOf(tier.Outcomes)), against(tier.Count))
	}
	worst := slices.MaxFunc(a.report.Outcomes, func(x, y Outcome) int { return cmp.Compare(x.surprise(), y.surprise()) })
	if at := slices.IndexFunc(a.report.Outcomes, func(o Outcome) bool { return o.Value.Bool() }); at >= 0 {
		worst = a.report.Outcomes[at] // false is as far off
	}
	if totals.Split && worst.tail*float64(len(a.report.Outcomes)) > a.Level {
		return "The totals are near enough, but the results do not follow the odds as those change from roll to roll."
	}
	return fmt.Sprintf("Furthest off is %s: seen %s, where %s were expected.", worst.Value.Brief(), show.Counted(worst.Observed, "time"), figure(worst.Expected))
}

func (a *auditor) impossible() string {
	i := a.report.Impossible
	place, when := fmt.Sprintf("Line %d", i.Line), ""
	if i.Entry > 0 {
		place += fmt.Sprintf(" (entry %d)", i.Entry)
	}
	if len(a.files) > 1 {
		place += " of " + sheet.Quote(i.File)
	}
	switch {
	case a.Player != "" && a.model.replays():
		when = " after the earlier rolls of " + ir.OfText(i.player).Brief()
	case a.model.replays():
		when = " after the rolls before it"
	case len(a.layout.stats) > 0:
		when = " at that row's stats"
	}
	if i.Line == 0 {
		place = "A roll with no row"
	} else if i.File == seenName {
		place = seenName
	}
	text := fmt.Sprintf(misfitWords+"\n%s has %s, which %s cannot give%s.", place, i.Value.Brief(), cmp.Or(i.rule, a.name()), when)
	if i.Count > 1 && !a.model.replays() {
		text += fmt.Sprintf(" In all, %s are impossible.", show.Counted(i.Count, "roll"))
	}
	return text + i.why
}
