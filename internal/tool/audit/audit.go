// Package audit judges whether a log of real results fits a pack.
//
// Each row is compared with the exact odds at that row: those of its stats,
// and of the state that the rows before it imply. Rows at like odds are counted
// together, so memory does not grow with the log unless it must be sorted.
package audit

import (
	"cmp"
	"context"
	"io"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// Subject is what was rolled, and by whom.
type Subject struct {
	Actor  *actor.Actor // each player, before their first row; it is not changed
	Solver *solve.Solver
	Text   string // the expression
	// Query is nil if Text is just the name of a rule that needs arguments,
	// which the log must then give.
	Query *ir.Query
	// Given is what the user set. It holds in spite of logged totals.
	Given study.At
}

func (s Subject) program() *ir.Program { return s.Actor.Pack().Program() }

// Options say how to read a log and how to judge it. All but Level may be zero.
type Options struct {
	Column  string // holds the result
	Count   string // holds tallies, or is NoCount
	Player  string
	Where   []Filter
	OrderBy []string
	InOrder bool     // the file has the oldest roll first
	Without []string // outcomes that the log leaves out
	Trials  int64    // rolls, with those of the one outcome left out
	Level   float64
}

// NoCount is the Count of a log with one roll to a row.
const NoCount = "none"

// Filter keeps the rows with a value in a column. Several on one column keep those with any of them.
type Filter struct{ Column, Value string }

// maxRolls keeps counts exact as floats.
const maxRolls = 1_000_000_000_000_000

// auditor holds one audit.
type auditor struct {
	Subject
	Options
	log      *logs.Log
	outcomes *outcomes
	model    *model
	target   target
	rows     rows
	layout   layout
	report   Report
	sequence *goodness.Sequence // nil until a roll comes in a known order

	players    map[string]*belief
	without    map[int]bool // by outcome
	situations map[string]*situation
	key        []byte     // scratch space for a situation's
	items      []string   // and for a row's results
	first      *situation // of the first roll
	varied     bool       // some roll had another
	dropped    int64      // rolls of outcomes that the log should leave out
}

// Run reads a log to its end, closes it, and judges it.
func Run(ctx context.Context, s Subject, log *logs.Log, opts Options) (_ *Report, err error) {
	defer log.Close()
	a := &auditor{Subject: s, Options: opts, log: log, players: map[string]*belief{}, situations: map[string]*situation{}}
	a.report = Report{Notes: []string{}, Outcomes: []Outcome{}}
	defer func() {
		if a.report.N == 0 { // the sheet may be a cover
			err = sheet.WithHint(err, log.Doubt)
		}
	}()
	if err := a.prepare(ctx); err != nil {
		return nil, err
	}
	play := a.play
	var sorter *sorter
	if a.ordered() && len(a.OrderBy) > 0 {
		sorter = newSorter(log, a.rows.orderBy, !a.InOrder && !a.model.replays())
		play = sorter.add
	}
	for {
		row, err := a.next()
		if err == io.EOF {
			break
		}
		if err == nil && (a.layout.headless || !a.isHeader(row)) { // it comes again where logs were joined
			err = a.read(row, play)
		}
		if err != nil {
			return nil, err
		}
	}
	if sorter != nil {
		if err := sorter.replay(a.play); err != nil {
			return nil, err
		}
		if sorter.ties && sorter.shuffle {
			a.note("Some rows have the same value for --order-by, so their order among themselves was not judged.\nIf the file has them oldest first, add --in-order.")
		} else if sorter.ties && !a.InOrder {
			a.note("Some rows have the same value for --order-by, and were left as the file has them.\nA column that differs on every row, such as an id, is safer.")
		}
	}
	if err := a.finish(); err != nil {
		return nil, err
	}
	return a.judge(), nil
}

// prepare works out from the first rows what the columns are.
func (a *auditor) prepare(ctx context.Context) (err error) {
	if a.target, err = newTarget(a.Subject); err != nil {
		return err
	}
	a.outcomes = newOutcomes(a.target.query.Body, a.log.Notation)
	a.model = newModel(ctx, a.Subject, a.outcomes, a.target.query)
	if err := a.start(); err != nil {
		return err
	}
	if err := a.findLayout(); err != nil {
		return err
	}
	if a.layout.tallies() && (a.model.replays() || a.InOrder) {
		why := "--in-order needs single rolls"
		if a.model.replays() {
			why = a.name() + " has state, so its odds depend on the order of the rolls"
		}
		err := a.log.Errorf(logs.Row{}, "the log holds tallies, but %s", why).Hintf("Audit a log with one roll to a row.")
		if !a.layout.wide {
			err.Hintf("%s If column %s is not a tally, pass --count %s.", err.Hint, a.columnName(a.layout.count), NoCount)
		}
		return err
	}
	return a.leaveOut()
}

func (a *auditor) leaveOut() error {
	a.without = map[int]bool{}
	for _, name := range a.Without {
		id, err := a.outcomes.find(name, a.target.typ())
		if err != nil {
			err.Message = "--without: " + err.Message
			return err
		}
		a.without[id] = true
	}
	switch {
	case a.Trials == 0:
		a.model.without = a.without
	case a.Trials > maxRolls:
		return diag.Errorf(diag.Span{}, "--trials is at most %d", int64(maxRolls))
	case len(a.without) != 1:
		return diag.Errorf(diag.Span{}, "--trials needs just one --without").Hintf("That names the outcome of the rolls that are not in the log.")
	case a.model.replays():
		return diag.Errorf(diag.Span{}, "%s has state, and --trials does not say where the missing rolls were", a.name()).Hintf("Leave out --trials.")
	}
	return nil
}

// roll is what one row says happened.
type roll struct {
	logs.Row
	*situation
	player, result string
	count          int64
}

// read plays the rolls of a row: one, a tally of them, or each item of an array.
func (a *auditor) read(row logs.Row, play func(roll) error) (err error) {
	r := roll{Row: row, count: 1}
	if r.situation, err = a.situation(row); err != nil || r.situation == nil {
		return err
	}
	if a.Player != "" && (a.model.replays() || a.ordered()) {
		if r.player = row.Cell(a.rows.player.index); r.player == "" {
			return a.log.Errorf(row, "this row has no player in column %s", a.columnName(a.rows.player.index)).
				Hintf("Give every row its player, since each has a history of their own.")
		}
	}
	if r.other {
		r.result = row.Cell(a.rows.result)
		return play(r)
	}
	if a.layout.wide {
		return a.readWide(r, play)
	}
	if a.layout.count >= 0 {
		if r.count, err = a.tally(row, a.layout.count); err != nil {
			return err
		}
	}
	results := a.results(row, a.layout.result)
	if len(results) == 0 && len(a.Without) == 0 {
		return a.log.Errorf(row, "this row has no result in column %s", a.resultName()).
			Hintf("If that stands for an outcome, such as no drop, pass --without OUTCOME, and --trials with the number of rolls.")
	}
	for _, r.result = range results {
		if err := play(r); err != nil {
			return err
		}
	}
	return nil
}

// play counts a roll against the odds that its player then had.
func (a *auditor) play(r roll) error {
	player := fold(r.player)
	forecast, err := a.model.forecast(r.situation, a.players[player])
	if err != nil {
		return a.during(r.Row, err)
	}
	id, fault := a.outcomes.find(r.result, r.query.Body.Type)
	if fault != nil {
		fault.Span = a.log.Errorf(r.Row, "").Span
		return fault
	}
	if a.without[id] && !r.other {
		a.dropped += r.count
		return nil
	}
	next, possible := a.count(r, forecast, id)
	if next != nil {
		a.players[player] = next
	}
	if r.other {
		return nil
	}
	if a.ordered() && possible {
		a.addToSequence(player, forecast, id)
	}
	if a.first == nil {
		a.first = r.situation
	}
	a.varied = a.varied || r.situation != a.first && r.situation.key != a.first.key
	a.report.N += r.count
	if a.report.N > maxRolls {
		return a.log.Errorf(r.Row, "the log holds more than %d rolls", int64(maxRolls)).Hintf("Is this column a tally? Name the right one with --count.")
	}
	return nil
}

func (a *auditor) count(r roll, f *forecast, outcome int) (next *belief, possible bool) {
	next, possible = a.model.observe(f, outcome, r.count)
	if !possible && r.count > 0 {
		a.report.addImpossible(r, a.outcomes.values[outcome])
	}
	return next, possible
}

// during adds to an error of the pack the row whose odds were being found.
func (a *auditor) during(row logs.Row, err error) error {
	if len(a.layout.stats) == 0 && !a.model.replays() && !a.rows.observed || a.model.ctx.Err() != nil {
		return err
	}
	return append(diag.All(err), a.log.Errorf(row, "that came of working out the odds at this row"))
}

// finish checks the log's total, and adds the rolls that it leaves out.
func (a *auditor) finish() error {
	if err := cmp.Or(a.checkFilters(), a.checkTotal()); err != nil || a.Trials == 0 {
		return err
	}
	switch {
	case a.Trials < a.report.N+a.dropped:
		return a.log.Errorf(logs.Row{}, "--trials is %d, but the log holds %d rolls", a.Trials, a.report.N+a.dropped).
			Hintf("Give the number of all rolls, with those that the log leaves out.")
	case a.varied:
		return a.log.Errorf(logs.Row{}, "the odds change from row to row, and --trials does not say at which the missing rolls were made").
			Hintf("Leave out --trials, or keep the rows of one setting with --where.")
	case a.first == nil:
		a.first = a.unlogged()
	}
	forecast, err := a.model.forecast(a.first, nil)
	if err != nil {
		return err
	}
	for id := range a.without { // there is just one
		a.count(roll{situation: a.first, count: a.Trials - a.report.N}, forecast, id)
	}
	a.report.N = a.Trials
	return nil
}

func (a *auditor) name() string { return diag.Shorten(a.Text, 60) }
