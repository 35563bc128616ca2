package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/audit/fit"
)

// The verdicts.
const (
	Fits   = "fits"
	Misfit = "misfit"
	TooFew = "too-few" // no log of possible results, of this size, could be a misfit
)

// Report is the result of an audit. Its JSON is that of `luck audit --json`.
type Report struct {
	Verdict     string      `json:"verdict"`
	N           int64       `json:"n"`
	P           float64     `json:"p_value"`
	PIsBound    bool        `json:"p_is_bound"` // the p-value is P or less
	OrderJudged bool        `json:"order_judged"`
	Level       float64     `json:"level"`
	Message     string      `json:"message"` // the verdict in plain words
	Notes       []string    `json:"notes"`   // what else may explain it
	Reading     string      `json:"reading"` // what the columns were taken to be
	Impossible  *Impossible `json:"impossible,omitempty"`
	Outcomes    []Outcome   `json:"outcomes"`

	ties       bool
	maybeTally string
	unset      *ir.Var // a stat that some rows do not have
}

// Outcome is how often one result was seen.
type Outcome struct {
	Value    ir.Value `json:"value"`
	Observed int64    `json:"observed"`
	Expected float64  `json:"expected"`
	// Low and High are the counts between which it falls in 95% of honest logs.
	Low  float64 `json:"low"`
	High float64 `json:"high"`

	tail float64 // its own p-value
}

// Impossible is the first roll that the rules could not have made.
type Impossible struct {
	Line  int      `json:"line"`
	Entry int      `json:"entry,omitempty"` // in a JSON array, from 1
	Value ir.Value `json:"value"`
	Count int64    `json:"count"` // of all such rolls

	rule, player string
}

func (r *Report) addImpossible(at roll, v ir.Value) {
	if r.Impossible == nil {
		r.Impossible = &Impossible{Line: at.Line, Entry: at.Entry, Value: v, rule: at.rule, player: at.player}
	}
	r.Impossible.Count += at.count
}

// Surprise is larger the less likely the count is.
func (o Outcome) Surprise() float64 {
	return -math.Log(max(o.tail, tiny)) + 1e-6*math.Abs(float64(o.Observed)-o.Expected)/math.Sqrt(o.Expected+1)
}

func (a *auditor) judge() *Report {
	a.model.flush()
	r, counts := &a.report, &a.model.counts
	r.Level, r.Reading = a.Level, a.reading()
	order := a.order()
	for _, id := range order {
		t := counts.totals[id]
		o := Outcome{Value: a.outcomes.values[id], Observed: t.seen, Expected: t.expected}
		o.tail = fit.Tail(float64(t.seen), t.expected, float64(r.N))
		o.Low, o.High = fit.Range(t.expected, t.variance, float64(r.N))
		r.Outcomes = append(r.Outcomes, o)
	}
	a.noteOnReading()
	if r.Impossible != nil {
		r.Verdict, r.Message = Misfit, a.impossible()
		a.advise()
		return r
	}
	a.test(order)
	if r.maybeTally != "" {
		a.note("Outcomes repeat, so each row was taken as one roll.\nIf column %s is a tally, name it with --count.", r.maybeTally)
	}
	if a.dropped > 0 {
		a.note("Because of --without, %s of the log went uncounted.", counted(float64(a.dropped), "roll"))
	}
	return r
}

// test gives the verdict on a log of possible results.
func (a *auditor) test(order []int) {
	r := &a.report
	var pattern fit.Pattern
	if a.sequence != nil {
		pattern, r.OrderJudged = a.sequence.Test()
	}
	// The totals and the order are as good as independent, and share the level (Šidák).
	tests := 1.0
	if r.OrderJudged {
		tests = 2
	}
	level := sidak(a.Level, 1/tests)
	totals := a.model.counts.test(order, level)
	r.P, r.PIsBound = totals.P, totals.Bound
	if r.OrderJudged && pattern.P < totals.P {
		r.P, r.PIsBound = pattern.P, true
	}
	var faults []string
	if totals.P <= level {
		faults = append(faults, a.culprit(totals))
	}
	// Wrong totals alone change how often a roll repeats.
	if r.OrderJudged && pattern.P <= level && (pattern.Kind != fit.Repeats || faults == nil) {
		faults = append(faults, a.describe(pattern))
	}
	r.P = sidak(r.P, tests)
	switch {
	case faults != nil:
		r.Verdict, r.Message = Misfit, "The log does not fit the rules.\n"+r.odds()+"\n"+strings.Join(faults, "\n")
		a.advise()
	case totals.TooFew && len(a.model.counts.groups) == 0 && r.N > 0:
		r.Verdict, r.Message = TooFew, "There is nothing to judge: every roll had just one possible result, and gave it."
	case totals.TooFew:
		r.Verdict, r.Message = TooFew, fmt.Sprintf("Luck could explain any totals of %s, so there are too few to judge. Log more of them.", counted(float64(r.N), "roll"))
	case totals.Floor:
		r.Verdict, r.Message = TooFew, "No simulated log was this far off, but too few can be simulated to judge at this --level.\n"+r.odds()
	default:
		r.Verdict, r.Message = Fits, "Luck explains the differences from the rules.\n"+r.odds()
		a.noteOnOrder()
	}
}

// sidak returns the chance that any of some independent tests has a p-value so small.
func sidak(p, tests float64) float64 {
	if tests == 1 {
		return p
	}
	return -math.Expm1(tests * math.Log1p(-p))
}

func (a *auditor) noteOnReading() {
	switch r := &a.report; {
	case r.ties && a.model.replays() && !a.InOrder:
		a.note("Some rows have the same value for --order-by, and were left as the file has them.\nA column that differs on every row, such as an id, is safer.")
	case r.ties && !a.InOrder:
		a.note("Some rows have the same value for --order-by, so their order among themselves was not judged.\nIf the file has them oldest first, add --in-order.")
	}
	if stat := a.report.unset; stat != nil {
		a.note("Some rows have no field for stat %s, and were judged at %s = %s.", stat.Name, stat.Name, a.unlogged().stats[stat.Index].Brief())
	}
}

// noteOnOrder says so if a log that fits might still have streaks or pity.
func (a *auditor) noteOnOrder() {
	switch {
	case a.report.OrderJudged:
	case a.layout.tallies() || a.ordered():
		a.note("Only the totals were judged: this log cannot show streaks or pity.")
	default:
		a.note("Only the totals were judged. To test for streaks and pity too, pass --in-order or --order-by NAME.")
	}
}

// order returns the outcomes that were possible or seen: in their own order
// if they have one, and otherwise the likeliest first.
func (a *auditor) order() (ids []int) {
	totals := a.model.counts.totals
	for id, t := range totals {
		if t.seen > 0 || t.expected > 0 {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(i, j int) int {
		natural := ir.Compare(a.outcomes.values[i], a.outcomes.values[j])
		if a.target.typ().Ordered() {
			return natural
		}
		return cmp.Or(cmp.Compare(totals[j].expected, totals[i].expected), natural)
	})
	return ids
}

func (a *auditor) note(format string, args ...any) {
	a.report.Notes = append(a.report.Notes, fmt.Sprintf(format, args...))
}

func counted(n float64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%.0f %ss", n, noun)
}

// odds puts the p-value in words.
func (r *Report) odds() string {
	const same = " honest logs would be this far off, or further"
	about, is := "About", "="
	if r.PIsBound {
		about, is = "Fewer than", "<"
	}
	switch p := r.P; {
	case p < 1e-9:
		return "Fewer than 1 in a billion" + same + " (p < 1e-9)."
	case p > 0.95:
		return fmt.Sprintf("Nearly all%s (p = %.2f).", same, p)
	case p < 0.095:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(1/p, 'e', 1, 64), 64)
		return fmt.Sprintf("%s 1 in %.0f%s (p %s %.2g).", about, rounded, same, is, p)
	}
	return fmt.Sprintf("%s %.0f%% of%s (p %s %.2f).", about, 100*r.P, same, is, r.P)
}

// expectation writes an expected count to the digits that matter.
func expectation(expected float64) string {
	if 0 < expected && expected < 0.95 {
		return strconv.FormatFloat(expected, 'g', 2, 64)
	}
	return strings.TrimSuffix(strconv.FormatFloat(expected, 'f', 1, 64), ".0")
}

// culprit says what is wrong with the totals.
func (a *auditor) culprit(totals fit.Result) string {
	if tier := totals.Tier; tier != nil {
		return fmt.Sprintf("Outcomes of like rarity are off together: %s came %s.", a.setName(tier.Outcomes), against(tier.Count))
	}
	worst := slices.MaxFunc(a.report.Outcomes, func(x, y Outcome) int { return cmp.Compare(x.Surprise(), y.Surprise()) })
	if totals.Split && worst.tail*float64(len(a.report.Outcomes)) > a.Level {
		return "The totals are near enough, but the results do not follow the odds as those change from roll to roll."
	}
	return fmt.Sprintf("Furthest off is %s: seen %s, where %s were expected.", worst.Value.Brief(), counted(float64(worst.Observed), "time"), expectation(worst.Expected))
}

func (a *auditor) impossible() string {
	i := a.report.Impossible
	place, when := fmt.Sprintf("Line %d", i.Line), ""
	if i.Entry > 0 {
		place += fmt.Sprintf(" (entry %d)", i.Entry)
	}
	switch {
	case i.player != "":
		when = " after the earlier rolls of " + ir.OfText(i.player).Brief()
	case a.model.replays():
		when = " after the rolls before it"
	case len(a.layout.stats) > 0:
		when = " at that row's stats"
	}
	text := fmt.Sprintf("The log does not fit the rules.\n%s has %s, which %s cannot give%s.", place, i.Value.Brief(), cmp.Or(i.rule, a.name()), when)
	if i.Count > 1 && !a.model.replays() {
		text += fmt.Sprintf(" In all, %s are impossible.", counted(float64(i.Count), "roll"))
	}
	return text
}

// advise notes the ways of keeping a log that can make an honest game look like a misfit.
func (a *auditor) advise() {
	r := &a.report
	var missing *Outcome
	for i, o := range r.Outcomes {
		// No logger keeps the misses and leaves out the hits.
		if o.Observed == 0 && o.tail <= a.Level && !o.Value.Equal(ir.OfBool(true)) && (missing == nil || o.Expected > missing.Expected) {
			missing = &r.Outcomes[i]
		}
	}
	if missing != nil && len(a.Without) == 0 && !a.rows.observed {
		a.note("%s was expected %s times and never appears.\nLoggers often leave out such an outcome, as with kills that drop nothing.\n"+
			"If yours does, pass --without %s, and --trials N if you know how many rolls there were.",
			missing.Value.Brief(), expectation(missing.Expected), shellWord(missing.Value))
	}
	for _, name := range a.program().Names("source") {
		if found := a.find(name); found != nil && !a.inResult(found[0]) && !a.hasJob(found[0]) {
			a.note("Column %s was not read: only a stat is set by its column.\nAudit the rows of one rank at a time, with --where and --set %s=RANK.",
				a.columnName(found[0]), name)
		}
	}
	if !a.model.replays() {
		return
	}
	if !a.ordered() || a.Player == "" && len(a.Where) == 0 {
		a.note("%s has state, so the rows were replayed %s.\nKeep one banner or character with --where NAME=VALUE, "+
			"put the oldest roll first with --order-by NAME,\nand tell players apart with --player NAME.", a.name(), a.replayed())
	}
	a.note("The replay starts from the pack's own state. If the log starts later than that, give the state with --set.")
}

func (a *auditor) replayed() string {
	order, who := "in the order of the file", "as one player's"
	if len(a.OrderBy) > 0 {
		order = "in the order of " + a.columnName(a.rows.orderBy[0].index)
	}
	if a.Player != "" {
		who = "for each " + a.columnName(a.rows.player.index)
	}
	return order + ", " + who
}

// shellWord writes an outcome as it is given to a flag.
func shellWord(v ir.Value) string {
	text := v.Brief()
	if kind := v.Key().Kind(); kind == ir.List || kind == ir.Record {
		json, _ := v.MarshalJSON()
		return "'" + diag.Shorten(string(json), 80) + "'"
	}
	if plain := strings.Trim(text, `"`); syntax.IsName(plain) {
		return plain
	}
	return text
}

// reading says what the columns were taken to be.
func (a *auditor) reading() string {
	if len(a.log.Columns) == 0 {
		return "no rows"
	}
	parts := []string{"results from column " + a.resultName()}
	if a.layout.wide {
		parts[0] = "tallies from " + a.resultName()
	}
	if a.log.Sheet != "" {
		parts[0] += " of sheet " + sheet.Quote(a.log.Sheet)
	}
	if a.layout.headless {
		parts = append(parts, "no header")
	}
	if a.layout.count >= 0 {
		parts = append(parts, "tallies from "+a.columnName(a.layout.count))
	}
	var stats []int
	for _, c := range a.layout.stats {
		stats = append(stats, c.index)
	}
	if stats != nil {
		parts = append(parts, "stats from "+a.columnNames(stats, "and"))
	}
	if a.layout.overruled != nil {
		parts = append(parts, "--set in place of "+a.columnNames(a.layout.overruled, "and"))
	}
	if a.model.replays() {
		parts = append(parts, "replayed "+a.replayed())
	} else if a.ordered() {
		parts = append(parts, a.replayed())
	}
	return strings.Join(parts, "; ")
}
