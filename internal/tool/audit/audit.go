// Package audit judges whether a log of real results fits a pack, and finds
// the values of stats at which it fits best.
//
// Each row is compared with the exact odds at that row: those of its stats,
// and of the state that the rows before it imply. Rows at like odds are counted
// together, so memory does not grow with the log unless its rolls must be held:
// to be sorted, gathered from several rows, or fitted.
package audit

import (
	"context"
	"iter"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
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
	Count   string // holds tallies or, with Per, the sizes of stacks; or is None
	Player  string
	Where   []Filter
	Has     []Filter // a roll is true if a row of it passes these; an empty Value asks for any
	Per     []string // columns that are the same on the rows of one roll, or None
	Map     []Mapping
	OrderBy []string
	InOrder bool     // the file has the oldest roll first
	Without []string // outcomes that the log leaves out
	Trials  int64    // rolls, with those of the one outcome left out
	Hits    []string // the outcomes whose rates to break down
	Level   float64
}

// None is the Count or the Per of a log with one roll to a row.
const None = "none"

// Filter passes the rows with a value in a column. Several on one column pass those with any of them.
type Filter struct{ Column, Value string }

// Mapping gives the outcome that one of a log's own words stands for.
type Mapping struct{ Word, Outcome string }

// Logs yields each file, open, or the error that opening it gave.
type Logs = iter.Seq2[*logs.Log, error]

// maxRolls keeps counts exact as floats.
const maxRolls = 1_000_000_000_000_000

// auditor holds one audit.
type auditor struct {
	Subject
	Options
	*file // the one being read, or that of the roll being played

	files    []*file // those that had rolls
	outcomes *outcomes
	model    *model
	target   target
	varied   []Vary
	items    *items     // nil unless the rolls are judged item by item
	wholes   *wholes    // nil unless they are judged as whole lists too
	seen     *seenCount // nil but for --seen with a rule that has state
	rates    rates
	report   Report
	sequence *goodness.Sequence // nil until a roll comes in a known order

	players map[string]*player
	without map[int]bool // by outcome
	key     []byte       // scratch space for a situation's
	cells   []string     // and for a row's results
	first   *situation   // of the first roll
	changed bool         // some roll had another
	dropped int64        // rolls of outcomes that the log should leave out
}

// file is one log, and what is known of it.
type file struct {
	log        *logs.Log
	player     string // whose its rolls are, unless a column says
	rows       rows
	layout     layout
	situations map[string]*situation
	gathered   gathering
	tallied    int64 // the sum of its tallies
	empty      bool  // it has no rolls of the target
}

// Run reads logs to their ends, closes them, and judges them together.
func Run(ctx context.Context, s Subject, all Logs, opts Options) (*Report, error) {
	a, err := newAuditor(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	if err := a.readAll(all, a.play); err != nil {
		return nil, err
	}
	return a.judge()
}

func newAuditor(ctx context.Context, s Subject, opts Options) (_ *auditor, err error) {
	a := &auditor{Subject: s, Options: opts, players: map[string]*player{}}
	a.report = Report{Notes: []string{}, Outcomes: []Outcome{}, Rates: []Breakdown{}}
	if a.target, err = newTarget(s); err != nil {
		return nil, err
	}
	a.outcomes = newOutcomes(a.target.query.Body)
	a.model = newModel(ctx, s, a.outcomes, a.target.query)
	a.model.flushed = a.record
	switch {
	case len(a.Has) > 0 && (a.target.typ().Kind != ir.Bool || a.target.waits):
		return nil, diag.Errorf(diag.Span{}, "--has makes each roll true or false, but %s gives something else", a.name()).
			Hintf(`Give a condition, such as drop == "Halberd", or leave out --has.`)
	case len(a.Has) > 0 && a.Column != "":
		return nil, diag.Errorf(diag.Span{}, "--has and --column both say where the result is").Hintf("Leave one of them out.")
	case a.target.waits && (len(a.Without) > 0 || a.gathers()):
		return nil, diag.Errorf(diag.Span{}, "a log of waits has a row for each, so it takes no --without or --per")
	}
	return a, nil
}

func (a *auditor) name() string { return diag.Shorten(a.Text, 60) }
