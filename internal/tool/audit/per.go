package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// gathering holds the rolls of a file whose rows are parts of rolls. They need
// not stand together, since a sheet may have been sorted by item.
type gathering struct {
	rolls      []*gathered
	byKey      map[string]*gathered
	last       *gathered
	rows       int
	passedOver []string
}

type gathered struct {
	roll
	drops   []drop
	earlier int // how many of those came before another roll's rows
}

// gathers reports whether several rows may make one roll.
func (a *auditor) gathers() bool { return len(a.Per) > 0 && a.Per[0] != None }

func (a *auditor) gather(r roll, drops []drop) error {
	g, key := &a.gathered, fold(r.player)
	for _, c := range a.rows.per {
		if r.Cell(c.index) == "" {
			return a.log.Errorf(r.Row, "this row has no value in column %s, which says whose part it is", a.columnName(c.index)).
				Hintf("Fill it in on every row: an empty cell is not the value above it.")
		}
		key += "\x00" + a.comparable(r.Cell(c.index))
	}
	if g.rows++; g.rows > maxHeld {
		return a.log.Errorf(r.Row, "--per can gather %d rows at most", maxHeld).Hintf("Split the file, and give all its parts.")
	}
	whole := g.byKey[key]
	if whole == nil {
		if g.byKey == nil {
			g.byKey = map[string]*gathered{}
		}
		r.Row = r.Clone()
		whole = &gathered{roll: r}
		g.byKey[key], g.rolls = whole, append(g.rolls, whole)
	} else if whole != g.last {
		whole.earlier = len(whole.drops)
		a.note("The rows of some rolls did not stand together, and were joined.\nIf column %s starts again, as for another boss, repeat --per with a column that tells those apart.", a.perName())
	}
	if whole.situation.key != r.situation.key {
		return a.log.Errorf(r.Row, "this row is of the same roll as line %d, but has other stats", whole.Line).Hintf("Mend it, or repeat --per with a column that tells the two apart.")
	}
	for _, d := range drops {
		if slices.ContainsFunc(whole.drops[:whole.earlier], func(e drop) bool { return e.item == d.item }) && !a.layout.wide {
			return a.log.Errorf(r.Row, "column %s is as on line %d, whose roll already has %s", a.perName(), whole.Line, sheet.Quote(d.item)).
				Hintf("If the numbers start again, repeat --per with a column that tells the rolls apart. If these are one roll, sort the log by that column.")
		}
	}
	if whole.drops, g.last = append(whole.drops, drops...), whole; len(whole.drops) > ir.MaxItems {
		return a.log.Errorf(r.Row, "this roll has more than %d rows", ir.MaxItems).Hintf("Give --per a column that differs from roll to roll.")
	}
	return nil
}

func (a *auditor) perName() string { return a.columnName(a.rows.per[len(a.rows.per)-1].index) }

func (a *auditor) playGathered(play func(roll) error) error {
	rolls := a.gathered.rolls
	a.gathered.rolls, a.gathered.byKey = nil, nil
	if err := a.checkNumbered(rolls); err != nil {
		return err
	}
	for _, whole := range rolls {
		if err := a.playDrops(whole.roll, whole.drops, play); err != nil {
			return err
		}
	}
	a.notePassedOver()
	if len(rolls) < 2 || len(a.rows.per) > 1 || len(a.Without) > 0 || a.Trials > 0 || len(a.Where) > 0 || a.Player != "" {
		return nil
	}
	first, _ := count(rolls[0].Cell(a.rows.per[0].index))
	last, _ := count(rolls[len(rolls)-1].Cell(a.rows.per[0].index))
	if span := max(last-first, first-last) + 1; int64(len(rolls)) < span && span < 20*int64(len(rolls)) && !a.namedLike(a.rows.per[0].index, []string{"time", "timestamp"}) {
		without := "--without OUTCOME "
		if a.items != nil {
			without = ""
		} else if len(a.Has) > 0 {
			without = "--without false "
		}
		a.note("Column %s runs over %s numbers, but has %s.\nIf rolls that gave nothing have no row, pass %s--trials %d.",
			a.perName(), show.Whole(span), show.Whole(len(rolls)), without, span)
	}
	return nil
}

// checkNumbered refuses a word among the numbers of rolls, such as a row of units, which would make a roll of its own.
func (a *auditor) checkNumbered(rolls []*gathered) error {
	for _, c := range a.rows.per {
		odd := slices.DeleteFunc(slices.Clone(rolls), func(r *gathered) bool { return sheet.IsNumber(r.Cell(c.index)) })
		if len(odd) > 0 && 10*len(odd) <= len(rolls) {
			return a.notNumbered(odd[0].Row, c.index)
		}
	}
	return nil
}

func (a *auditor) notNumbered(row logs.Row, index int) error {
	return a.log.Errorf(row, "%s is not a number, as the rest of column %s is", sheet.Quote(row.Cell(index)), a.columnName(index)).
		Hintf("Mend the cell, or remove its row if that is no part of a roll.")
}

var rollWords = strings.Fields("kill kills kc roll chest casket clue run raid fight encounter attempt opening pack box")

// findRollColumn looks for a column that is the same on a few rows at a time, as
// the number of a kill is. It is sure of one that is named so, or counts up.
func (a *auditor) findRollColumn(sample []logs.Row) (found int, sure bool) {
	const mostRows = 30 // to a roll
	found = -1
	for index := range a.log.Columns {
		if a.inResult(index) || a.hasJob(index) && !slices.ContainsFunc(a.rows.orderBy, func(c *column) bool { return c.index == index }) {
			continue
		}
		values, runs, steps := map[string]bool{}, 0, 0
		for i, row := range sample {
			if values[row.Cell(index)] = true; i == 0 || row.Cell(index) != sample[i-1].Cell(index) {
				runs++
				n, _ := count(row.Cell(index))
				if before, ok := count(sample[max(0, i-1)].Cell(index)); ok && (n == before+1 || n == before-1) {
					steps++
				}
			}
		}
		if len(values) < 2 || len(values) == len(sample) || mostRows*len(values) < len(sample) {
			continue
		}
		if together := runs <= 2*len(values); a.namedLike(index, rollWords) || together && 2*steps >= runs && runs > 3 {
			return index, true
		} else if together && runs < len(sample) && found < 0 && !a.namedLike(index, stackWords) {
			found = index
		}
	}
	return found, false
}

// checkPer asks for --per where each row would wrongly be taken as a roll.
func (a *auditor) checkPer(sample []logs.Row) error {
	if len(a.Per) > 0 || a.layout.wide || a.rows.observed || len(sample) == 0 || a.target.waits {
		return nil
	}
	index, sure := a.findRollColumn(sample)
	a.layout.rollColumn = index
	column := a.layout.result[0]
	isWhole := a.log.Many(column) || len(a.layout.result) > 1 || slices.ContainsFunc(sample, func(row logs.Row) bool {
		_, _, isList := partsOf(row.Cell(column))
		return isList || a.items != nil && len(a.listed(row, column)) > 1
	})
	name := "COLUMN"
	if index >= 0 {
		name = shellText(a.log.Columns[index])
	}
	switch {
	case isWhole:
	case a.items != nil || len(a.Has) > 0 && sure:
		return a.log.Errorf(logs.Row{}, "each row has one item, so several rows may make one roll").
			Hintf("Name the column that they share, as in --per %s, or pass --per %s if each row is a roll.\n"+
				"  If the rows are totals, audit each item's chance with --seen HITS/ROLLS.", name, None)
	case len(a.Has) > 0 && index >= 0:
		a.note("Each row was taken as a roll. If those with the same %s make one, pass --per %s.", a.columnName(index), name)
	}
	return nil
}

// checkHas refuses a --has that would make an honest log look like a dry streak, or a lucky one.
func (a *auditor) checkHas() error {
	for i, f := range a.rows.has {
		if a.Trials == 0 && slices.ContainsFunc(a.rows.where, func(w *filter) bool { return w.index == f.index && !a.log.Many(f.index) }) {
			return a.log.Errorf(logs.Row{}, "--where and --has both test column %s, so rolls without a hit would go uncounted", a.columnName(f.index)).Hintf("Leave out that --where.")
		}
		for k, value := range f.values {
			var others []string
			met := value == ""
			for _, file := range a.files {
				met, others = met || file.rows.has[i].met[k], append(others, file.rows.has[i].others...)
			}
			if met {
				continue
			}
			if near, found := diag.Nearest(value, others); found && !sheet.IsNumber(value) {
				return a.log.Errorf(logs.Row{}, "--has: no row has %s in column %s", sheet.Quote(value), sheet.Quote(f.name)).
					Hintf("Did you mean %s? If it never came, audit that with --seen 0/ROLLS.", sheet.Quote(near))
			}
			a.note("No row has %s in column %s. %s", sheet.Quote(value), sheet.Quote(f.name), f.hint())
		}
	}
	return nil
}
