package audit

import (
	"cmp"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// player is what is known of one, after their rolls so far.
type player struct {
	name   string
	belief *belief // nil before their first roll
	dry    int     // rolls since their last hit, or -1 if that is not known
}

func (a *auditor) playerOf(r roll) *player {
	if p := a.players[r.player]; p != nil {
		return p
	}
	name := fold(r.player)
	if a.players[name] == nil {
		a.players[name] = &player{name: name, dry: -1}
		if a.model.replays() || a.target.waits { // they start afresh
			a.players[name].dry = 0
		}
	}
	a.players[r.player] = a.players[name]
	return a.players[name]
}

// play counts a roll against the odds that its player then had.
func (a *auditor) play(r roll) error {
	a.turnTo(r.file)
	if a.seen != nil {
		a.seen.add(r)
		return nil
	}
	p := a.playerOf(r)
	if a.target.waits {
		return a.playWait(r, p)
	}
	f, err := a.model.forecast(r.situation, p.belief)
	if err != nil {
		return a.during(r.Row, err)
	}
	id, err := a.outcome(r)
	switch {
	case err != nil:
		return err
	case a.isDropped(r, id):
		a.dropped += r.count
		return nil
	case r.other:
		a.playWhole(r, p)
		a.observe(r, p, f, id)
		return nil
	case a.items != nil:
		a.playWhole(r, p)
		err = a.playItems(r, p, f, id)
	case a.observe(r, p, f, id) && a.follows(r):
		a.follow(p, f, 1, id)
	}
	return cmp.Or(err, a.countRolls(r))
}

// outcome returns the number of a roll's result.
func (a *auditor) outcome(r roll) (id int, err error) {
	var fault *diag.Error
	switch {
	case r.unlogged:
		for id = range a.without { // there is just one
		}
	case a.items != nil && !r.other:
		id, fault = a.findHaul(r.result)
	default:
		id, fault = a.outcomes.find(r.result, r.query.Body.Type)
	}
	if fault == nil {
		return id, nil
	}
	if fault.Span = a.log.Errorf(r.Row, "").Span; !a.rows.observed {
		fault.Hint += a.otherReadings()
	}
	return 0, fault
}

// otherReadings names the flags that make sense of a cell that is no outcome.
func (a *auditor) otherReadings() string {
	hint := "\n  If the log has words of its own, pass --map WORD=OUTCOME."
	switch kind := a.target.typ().Kind; {
	case a.items != nil:
		return hint + " To pass over an item, pass --without ITEM."
	case kind == ir.List || kind == ir.Record:
		return ""
	case kind == ir.Bool:
		return hint + a.otherShapes()
	case a.layout.rollColumn >= 0:
		return hint + " If several rows make one roll, pass --per " + shellText(a.log.Columns[a.layout.rollColumn]) + "."
	}
	return hint
}

func (a *auditor) isDropped(r roll, outcome int) bool {
	return a.without[outcome] && !r.other && !r.unlogged
}

// observe counts an outcome, updates its player, and reports whether it could happen.
func (a *auditor) observe(r roll, p *player, f *forecast, outcome int) bool {
	next, possible := a.model.observe(f, outcome, r.count)
	if next != nil {
		p.belief = next
	}
	if !possible {
		a.report.Impossible = a.report.Impossible.and(r, a.outcomes.values[outcome])
	}
	return possible
}

func (a *auditor) countRolls(r roll) error {
	if a.report.N += r.count; a.report.N > maxRolls {
		return a.log.Errorf(r.Row, "the log holds more than %d rolls", int64(maxRolls)).Hintf("Is this column a tally? Name the right one with --count.")
	}
	return nil
}

// during adds to an error of the pack the row whose odds were being found.
func (a *auditor) during(row logs.Row, err error) error {
	if len(a.layout.stats) == 0 && !a.model.replays() && !a.rows.observed || a.model.ctx.Err() != nil {
		return err
	}
	return append(diag.All(err), a.log.Errorf(row, "that came of working out the odds at this row"))
}

// leaveOut reads --without and --trials.
func (a *auditor) leaveOut() error {
	a.without = map[int]bool{}
	if a.items != nil {
		a.leaveOutEmpty()
	}
	for i := 0; i < len(a.Without) && a.items == nil; i++ {
		id, err := a.outcomes.find(a.Without[i], a.target.typ())
		if err != nil {
			err.Message = "--without: " + err.Message
			return err
		}
		a.without[id] = true
	}
	switch {
	case a.Trials == 0:
		a.model.without = a.without
		return a.checkEmptyLeftOut()
	case a.Trials > maxRolls:
		return diag.Errorf(diag.Span{}, "--trials is at most %d", int64(maxRolls))
	case len(a.without) != 1:
		return diag.Errorf(diag.Span{}, "--trials needs just one --without").Hintf("That names the outcome of the rolls that are not in the log.")
	case a.model.replays():
		return diag.Errorf(diag.Span{}, "%s has state, and --trials does not say where the missing rolls were", a.name()).Hintf("Leave out --trials.")
	}
	return nil
}

// missing returns the rolls of --trials that gave the outcome left out, given how many others there were.
func (a *auditor) missing(counted, dropped int64) (roll, error) {
	switch {
	case a.Trials < counted+dropped:
		return roll{}, a.log.Errorf(logs.Row{}, "--trials is %d, but the log holds %d rolls", a.Trials, counted+dropped).
			Hintf("Give the number of all rolls, with those that the log leaves out.")
	case a.changed:
		return roll{}, a.log.Errorf(logs.Row{}, "the odds change from row to row, and --trials does not say at which the missing rolls were made").
			Hintf("Leave out --trials, or keep the rows of one setting with --where.")
	case a.first == nil:
		a.first = a.unlogged()
	}
	return roll{situation: a.first, player: a.first.file.player, count: a.Trials - counted, unlogged: true}, nil
}
