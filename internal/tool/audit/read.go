package audit

import (
	"cmp"
	"io"
	"strconv"

	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// roll is what a row, or the rows of one kill, say happened.
type roll struct {
	logs.Row
	*situation
	player, result string
	list           string // its drops, if the log may have them as the rule gives them
	count          int64
	unlogged       bool // it stands for the rolls of --trials that have no row
}

// readAll gives each roll of the logs to play, in the order in which they were made.
func (a *auditor) readAll(all Logs, play func(roll) error) error {
	sorter := &sorter{}
	var noRolls error
	for log, err := range all {
		if err != nil {
			return err
		}
		a.turnTo(&file{log: log, player: "\x00" + strconv.Itoa(len(a.files)), situations: map[string]*situation{}})
		err = a.readFile(sorter, play)
		if a.report.N == 0 { // the sheet may be a cover
			err = sheet.WithHint(err, log.Doubt)
		}
		switch {
		case a.empty:
			noRolls = cmp.Or(noRolls, err)
			a.note("%s has no rolls to judge.", sheet.Quote(log.Name))
		case err != nil:
			return err
		default:
			a.files = append(a.files, a.file)
		}
	}
	if len(a.files) == 0 {
		return noRolls
	}
	a.turnTo(a.files[0])
	if err := cmp.Or(a.checkFilters(), a.checkHas(), a.checkIgnored()); err != nil {
		return err
	}
	sorter.shuffle = !a.InOrder && !a.model.replays()
	if err := sorter.replay(play); err != nil {
		return err
	}
	if a.rates.shuffled = sorter.ties && sorter.shuffle; a.rates.shuffled {
		a.note("Some rows have the same value for --order-by, so their order among themselves was not judged.\n  If the file has them oldest first, add --in-order.")
	} else if sorter.ties && !a.InOrder {
		a.note("Some rows have the same value for --order-by, and were left as the file has them.\nA column that differs on every row, such as an id, is safer.")
	}
	return nil
}

// turnTo makes a file the one that errors are placed in, and numbers are read as in.
func (a *auditor) turnTo(f *file) {
	if a.file = f; a.outcomes.notation != f.log.Notation {
		a.outcomes.notation = f.log.Notation
		clear(a.outcomes.read)
	}
}

func (a *auditor) readFile(sorter *sorter, play func(roll) error) error {
	defer a.log.Close()
	if err := a.prepare(); err != nil {
		return err
	}
	if a.ordered() && len(a.OrderBy) > 0 {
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
			return err
		}
	}
	return cmp.Or(a.playGathered(play), a.checkTotal())
}

// prepare works out from a file's first rows what its columns are.
func (a *auditor) prepare() error {
	if err := a.start(); err != nil {
		return err
	}
	isFirst := a.without == nil
	if isFirst {
		a.findItems()
		if err := a.learnWords(); err != nil {
			return err
		}
	}
	sample, err := a.ownRows()
	if err == nil && isFirst {
		err = cmp.Or(a.leaveOut(), a.checkWords(), a.findHits())
		a.wholes = a.newWholes()
	}
	if err == nil {
		err = a.findLayout(sample)
	}
	if a.log.Name == seenName && a.model.replays() {
		a.seen = &seenCount{}
	}
	if err != nil || a.seen != nil || !a.layout.tallies() || !a.InOrder && (!a.model.replays() || a.target.waits) {
		return err
	}
	why := "--in-order needs single rolls"
	if a.model.replays() {
		why = a.name() + " has state, so its odds depend on the order of the rolls"
	}
	fault := a.log.Errorf(logs.Row{}, "the log holds tallies, but %s", why).Hintf("Audit a log with one roll to a row.")
	if a.layout.wide {
		return fault.Hintf("%s If the numbers are the sizes of stacks, pass --count %s.", fault.Hint, None)
	}
	return fault.Hintf("%s If column %s is not a tally, pass --count %s.", fault.Hint, a.columnName(a.layout.count), None)
}

// read plays the rolls of a row: one, a tally of them, or each item of an array.
func (a *auditor) read(row logs.Row, play func(roll) error) (err error) {
	r := roll{Row: row, player: a.file.player, count: 1}
	if r.situation, err = a.situation(row); err != nil || r.situation == nil {
		return err
	}
	if a.Player != "" && (a.model.replays() || a.ordered() || a.gathers()) {
		if r.player = row.Cell(a.rows.player.index); r.player == "" {
			return a.log.Errorf(row, "this row has no player in column %s", a.columnName(a.rows.player.index)).
				Hintf("Give every row its player, since each has a history of their own.")
		}
	}
	if r.other {
		r.result = row.Cell(a.rows.result)
		return play(r)
	}
	a.first = cmp.Or(a.first, r.situation)
	a.changed = a.changed || r.situation != a.first && r.situation.key != a.first.key
	if a.layout.wide && a.layout.tallies() {
		return a.readWide(r, play)
	}
	if a.layout.count >= 0 {
		if r.count, err = a.tally(row, a.layout.count); err != nil {
			return err
		}
	}
	if a.items != nil || a.layout.wide || a.gathers() || len(a.Has) > 0 {
		a.tallied += r.count
		return a.readDrops(r, play)
	}
	results := a.results(row, a.layout.result)
	if len(results) == 0 {
		return a.noResult(row)
	}
	for _, r.result = range results {
		a.tallied += r.count
		if err := play(r); err != nil {
			return err
		}
	}
	return nil
}

// noResult refuses a roll without a result, unless the log is known to leave some out.
func (a *auditor) noResult(row logs.Row) error {
	if len(a.Without) > 0 {
		return nil
	}
	return a.log.Errorf(row, "this row has no result in column %s", a.resultName()).
		Hintf("If that stands for an outcome, such as no drop, pass --map =OUTCOME.\n  If only some such rolls were logged, pass --without OUTCOME, and --trials with the number of rolls.")
}
