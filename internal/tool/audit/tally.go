package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// Words in the names of columns that say whether their numbers are tallies.
var (
	tallyWords = strings.Fields("count counts times tally seen observed frequency freq occurrences")
	stackWords = strings.Fields("qty quantity amount stack")
	shareWords = strings.Fields("percent percentage pct share rate chance odds probability expected")
	timeWords  = strings.Fields("time timestamp date")
	labelWords = append(strings.Fields("id uid index no seed"), timeWords...)
)

func (a *auditor) namedLike(index int, words []string) bool {
	name := a.log.Columns[index]
	return !a.layout.headless && (strings.HasSuffix(name, "Id") && slices.Contains(words, "id") ||
		slices.ContainsFunc(strings.Split(sheet.ColumnName(name), "_"), func(word string) bool { return slices.Contains(words, word) }))
}

// namedLikeShares reports whether a column's name says that it counts nothing that was seen.
func (a *auditor) namedLikeShares(index int) bool {
	return a.namedLike(index, shareWords) || !a.layout.headless && strings.Contains(a.log.Columns[index], "%")
}

// findCount finds the column of tallies: the one of whole numbers, in a log
// that has each outcome once. Elsewhere such a column is the size of a stack.
func (a *auditor) findCount() error {
	if a.Count != "" && a.Count != NoCount {
		index, err := a.mustFind("--count", a.Count)
		if err != nil {
			return err
		}
		a.layout.count = index
		return nil
	}
	if a.Count == NoCount || a.rows.observed || len(a.rows.ahead) == 0 || len(a.OrderBy) > 0 {
		return nil
	}
	var whole, named []int
	for index := range a.log.Columns {
		if !a.hasJob(index) && !a.inResult(index) && a.holdsCounts(index) {
			if whole = append(whole, index); a.namedLike(index, tallyWords) {
				named = append(named, index)
			}
		}
	}
	if whole == nil {
		return a.checkShares()
	}
	once, err := a.hasEachOnce(len(named) == 1)
	switch {
	case err != nil:
		return err
	case !once && len(named) == 1 && a.mayBeTallies(named[0]):
		return a.log.Errorf(logs.Row{}, "some outcomes have several rows, so column %s could be a tally or the size of a stack", a.columnName(named[0])).
			Hintf("Name it with --count to add its numbers up, or pass --count %s if each row is one roll.", NoCount)
	case !once && len(named) == 1:
		a.report.maybeTally = a.columnName(named[0])
	case !once:
	case len(whole) == 1 && a.namedLike(whole[0], stackWords) && a.hasTimes():
		return a.log.Errorf(logs.Row{}, "each outcome has one row, so column %s could be a tally or the size of a stack", a.columnName(whole[0])).
			Hintf("Name it with --count if it is a tally, or pass --count %s if each row is one roll.", NoCount)
	case len(whole) == 1:
		a.layout.count = whole[0]
	case len(named) == 1:
		a.layout.count = named[0]
	default:
		return a.log.Errorf(logs.Row{}, "each outcome has one row, so column %s could be a tally", a.columnNames(whole, "or")).
			Hintf("Say which with --count, or pass --count %s if each row is one roll.", NoCount)
	}
	return nil
}

// hasTimes reports whether rows have times, as single rolls do.
func (a *auditor) hasTimes() bool {
	for index := range a.log.Columns {
		if a.namedLike(index, timeWords) {
			return true
		}
	}
	return false
}

// mayBeTallies reports whether a log in which outcomes repeat still looks like
// tallies: few of them repeat, or none does on one day, or whatever another column holds.
func (a *auditor) mayBeTallies(counts int) bool {
	rows := a.rows.ahead
	distinct := func(columns ...int) int {
		met := map[string]bool{}
		for _, row := range rows {
			key := ""
			for _, index := range columns {
				key += fold(row.Cell(index)) + "\x00"
			}
			met[key] = true
		}
		return len(met)
	}
	if distinct(counts) == 1 {
		return false
	}
	if len(rows) < 2*distinct(a.layout.result...) {
		return true
	}
	for index := range a.log.Columns {
		if index != counts && 2*distinct(index) <= len(rows) && distinct(append([]int{index}, a.layout.result...)...) == len(rows) {
			return true
		}
	}
	return false
}

// checkShares refuses a log that gives each outcome's share, and no counts.
func (a *auditor) checkShares() error {
	if !a.rows.ended || len(a.rows.ahead) < 2 {
		return nil
	}
	for index := range a.log.Columns {
		if a.hasJob(index) || a.inResult(index) || !a.holdsShares(index) {
			continue
		}
		if once, err := a.hasEachOnce(false); err != nil || !once {
			return err
		}
		return a.log.Errorf(logs.Row{}, "column %s holds shares, but a verdict depends on how many rolls there were", a.columnName(index)).
			Hintf("Add a column with each outcome's count, or pass --count %s if each row is one roll.", NoCount)
	}
	return nil
}

// holdsShares reports whether a column is all percentages, or adds up to about 1 or 100.
func (a *auditor) holdsShares(index int) bool {
	sum, percents := 0.0, true
	for _, row := range a.rows.ahead {
		x, err := a.log.Notation.Number(row.Cell(index))
		if err != nil {
			return false
		}
		sum, percents = sum+x.Float64(), percents && strings.Contains(row.Cell(index), "%")
	}
	return percents || a.namedLikeShares(index) || !a.namedLike(index, labelWords) && (math.Abs(sum-1) < 0.02 || math.Abs(sum-100) < 2) && a.rows.ahead[0].Cell(index) != "0"
}

// inResult reports whether a column holds the result, or lies inside it or beside it in a JSON array.
func (a *auditor) inResult(index int) bool {
	return slices.Contains(a.layout.result, index) ||
		a.log.JSON && (a.log.Many(index) || strings.HasPrefix(a.log.Columns[index], a.log.Columns[a.layout.result[0]]+"."))
}

// holdsCounts reports whether most of a column is whole numbers, which do not
// just label the rows. The rest will be reported with their rows.
func (a *auditor) holdsCounts(index int) bool {
	if a.namedLikeShares(index) || a.namedLike(index, labelWords) && !a.namedLike(index, tallyWords) {
		return false
	}
	counts, fractions, serial := 0, 0, true
	first, _ := count(a.rows.ahead[0].Cell(index))
	for i, row := range a.rows.ahead {
		n, ok := count(row.Cell(index))
		if serial = serial && ok && n == first+int64(i); ok {
			counts++
		} else if sheet.IsNumber(row.Cell(index)) && strings.ContainsAny(row.Cell(index), ".,%/") {
			fractions++
		}
	}
	if a.namedLike(index, tallyWords) {
		return counts > 0
	}
	return 2*counts >= len(a.rows.ahead) && 2*fractions < counts && !(serial && first <= 1)
}

// hasEachOnce reports whether no outcome has two rows or, bySetting, two with
// the same stats and player.
func (a *auditor) hasEachOnce(bySetting bool) (bool, error) {
	met := map[string]bool{}
	for i := 0; i <= ir.MaxItems; i++ {
		if err := a.sample(i + 1); err != nil || i == len(a.rows.ahead) {
			return true, err
		}
		row := a.rows.ahead[i]
		results := a.results(row, a.layout.result)
		if len(results) != 1 {
			return false, nil
		}
		key := fold(results[0])
		for _, c := range a.layout.stats {
			if bySetting {
				key += "\x00" + row.Cell(c.index)
			}
		}
		if bySetting && a.rows.player != nil {
			key += "\x00" + row.Cell(a.rows.player.index)
		}
		if met[key] {
			return false, nil
		}
		met[key] = true
	}
	return bySetting, nil
}

// count reads a tally. A mark before three digits is one between thousands,
// since no count has decimals.
func count(text string) (int64, bool) {
	x, err := sheet.Unsettled.Number(text)
	if err == sheet.ErrAmbiguous {
		x, err = sheet.Strict.Number(strings.NewReplacer(",", "", ".", "").Replace(text))
	}
	n, whole := x.Int64()
	return n, err == nil && whole && 0 <= n && n <= maxRolls && !strings.ContainsAny(text, "%/nsh")
}

func (a *auditor) tally(row logs.Row, index int) (int64, error) {
	text := row.Cell(index)
	n, ok := count(text)
	if !ok {
		return 0, a.log.Errorf(row, "%s, in column %s, is not a count", sheet.Quote(text), a.columnName(index)).
			Hintf("A tally is a whole number, 0 or more. If each row is one roll, pass --count %s.", NoCount)
	}
	return n, nil
}

// checkTotal refuses tallies that do not add up to their row called Total.
func (a *auditor) checkTotal() error {
	row := a.rows.total
	if row == nil || a.layout.count < 0 || len(a.Where) > 0 {
		return nil
	}
	sum := a.report.N + a.dropped
	if total, ok := count(row.Cell(a.layout.count)); ok && total != sum && total != a.Trials {
		return a.log.Errorf(*row, "the total is %d, but the tallies above it add up to %d", total, sum).
			Hintf("Correct or remove it. If it counts rolls that have no row, pass --without OUTCOME --trials %d.", total)
	}
	return nil
}
