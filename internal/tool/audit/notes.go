package audit

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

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
			missing.Value.Brief(), figure(missing.Expected), shellWord(missing.Value))
	}
	for _, name := range a.program().Names("source") {
		if found := a.find(name); found != nil && !a.inResult(found[0]) && !a.hasJob(found[0]) {
			a.note("Column %s was not read: only a stat is set by its column.\nAudit the rows of one rank at a time, with --where and --set %s=RANK.",
				a.columnName(found[0]), name)
		}
	}
	for _, cell := range a.target.query.Body.Reads {
		state := a.program().Cell(int(cell)).About()
		if found := a.find(state.Name); state.Keyword == "state" && found != nil && !a.inResult(found[0]) && !a.hasJob(found[0]) && !a.model.replays() {
			a.note("Column %s was not read: only a stat is set by its column.\nAudit the rows of one value at a time, with --where and --set %s=VALUE.",
				a.columnName(found[0]), state.Name)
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
