package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/syntax"
)

// noteOnOrder says so if a log that fits might still have streaks or pity.
func (a *auditor) noteOnOrder() {
	switch {
	case a.report.OrderJudged || a.log.Name == seenName:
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
	for i, o := range r.shown() {
		// No logger keeps the misses and leaves out the hits.
		if o.Observed == 0 && o.tail <= a.Level && !o.Value.Equal(ir.OfBool(true)) && (missing == nil || o.Expected > missing.Expected) {
			missing = &r.shown()[i]
		}
	}
	switch {
	case a.rows.observed || a.target.waits || a.log.Name == seenName:
	case a.items != nil && missing != nil:
		a.note("%s was expected in %s rolls and never appears. If it was not logged, pass --without %s.", missing.Value.Brief(), figure(missing.Expected), shellWord(missing.Value))
	case a.items != nil && a.items.empty == 0 && len(a.without) == 0 && !slices.ContainsFunc(r.Items, func(o Outcome) bool { return o.Low == float64(r.N) }):
		a.note("Every roll of the log gave something. If those that gave nothing were not logged,\npass --trials with the number of all rolls, or else --without '[]'.")
	case missing != nil && len(a.Without) == 0:
		a.note("%s was expected %s times and never appears.\nLoggers often leave out such an outcome, as with kills that drop nothing.\n"+
			"If yours does, pass --without %s, and --trials N if you know how many rolls there were.",
			missing.Value.Brief(), figure(missing.Expected), shellWord(missing.Value))
	}
	if index := a.layout.rollColumn; index >= 0 && a.items == nil && len(a.Has) == 0 && a.namedLike(index, rollWords) {
		a.note("Each row was taken as a roll. If those with the same %s make one, pass --per %s.", a.columnName(index), shellText(a.log.Columns[index]))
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
	if !a.model.replays() || a.target.waits {
		return
	}
	if !a.InOrder && len(a.OrderBy) == 0 || a.Player == "" && len(a.Where) == 0 {
		a.note("%s has state, so the rows were replayed %s.\nKeep one banner or character with --where NAME=VALUE, "+
			"put the oldest roll first with --order-by NAME,\nand tell players apart with --player NAME.", a.name(), a.replayed())
	}
	a.note(startNote)
}

const startNote = "The replay starts from the pack's own state. If the log starts later than that, give the state with --set."

func (a *auditor) replayed() string {
	order, who := "in the order of the file", "as one player's"
	if len(a.OrderBy) > 0 {
		order = "in the order of " + a.columnName(a.rows.orderBy[0].index)
	}
	if a.Player != "" {
		who = "for each " + a.columnName(a.rows.player.index)
	} else if len(a.files) > 1 {
		who = "each file as one player's"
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

// shellText writes the name of a column as it is given to a flag.
func shellText(name string) string {
	if syntax.IsName(name) {
		return name
	}
	return sheet.Quote(name)
}

// readings says how each file was read, or all if that was alike.
func (a *auditor) readings() string {
	var alike, named []string
	for _, f := range slices.Backward(a.files) { // so as to end at the first
		a.turnTo(f)
		alike, named = append(alike, a.reading()), append(named, sheet.Quote(f.log.Name)+": "+a.reading())
	}
	if len(a.files) == 1 {
		return alike[0]
	}
	if len(slices.Compact(alike)) == 1 {
		return show.Counted(len(a.files), "file") + "; " + alike[0]
	}
	slices.Reverse(named)
	return strings.Join(named, "\n")
}

// reading says what the columns were taken to be.
func (a *auditor) reading() string {
	if a.log.Name == seenName {
		return "from " + seenName
	}
	if len(a.log.Columns) == 0 {
		return "no rows"
	}
	parts := []string{"results from column " + a.resultName()}
	switch {
	case a.layout.oneLine:
		parts[0] = "results from one line"
	case a.target.waits:
		parts[0] = "waits from column " + a.resultName()
	case len(a.Has) > 0:
		parts[0] = "hits by --has, from column " + a.resultName()
	case a.layout.stacks:
		parts[0] = "stacks from " + a.resultName()
	case a.layout.wide:
		parts[0] = "tallies from " + a.resultName()
	}
	if a.log.Sheet != "" {
		parts[0] += " of sheet " + sheet.Quote(a.log.Sheet)
	}
	if a.layout.headless {
		parts = append(parts, "no header")
	}
	if a.layout.blank != "" {
		parts = append(parts, "a row with none is "+sheet.Quote(a.layout.blank))
	}
	if a.gathers() {
		parts = append(parts, "one roll for each "+a.perName())
	}
	if a.items != nil {
		parts = append(parts, a.itemReading())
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
	if a.layout.varied != nil {
		parts = append(parts, "--vary in place of "+a.columnNames(a.layout.varied, "and"))
	}
	if a.model.replays() {
		parts = append(parts, "replayed "+a.replayed())
	} else if a.ordered() {
		parts = append(parts, a.replayed())
	}
	return strings.Join(parts, "; ")
}
