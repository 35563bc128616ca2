package audit

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// Words in the names of columns that say whether their numbers are tallies.
var (
	tallyWords = strings.Fields("count counts times tally seen observed frequency freq occurrences")
	// A name is clearly a tally's if it has one of those or these, and names nothing else.
	countingWords = strings.Fields(`n num number total actual
		drop drops dropped roll rolls rolled pulls pulled hits got obtained received caught landed found picked drawn
		anzahl häufigkeit nombre fois veces vezes volte aantal antal liczba количество раз частота 次数 回数 횟수`)
	stackWords  = strings.Fields("qty quantity amount stack")
	playerWords = strings.Fields("uid player account user")
	shareWords  = strings.Fields("percent percentage pct share rate chance odds probability expected")
	labelWords  = strings.Fields("id uid index no seed time timestamp date")
)

func (a *auditor) namedLike(index int, some []string) bool {
	return !a.layout.headless && slices.ContainsFunc(words(a.log.Columns[index]), func(word string) bool { return slices.Contains(some, word) })
}

var hump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// words splits the name of a column, however it is written: Item ID, item_id or itemId.
func words(name string) []string {
	return strings.Split(sheet.ColumnName(hump.ReplaceAllString(name, "$1 $2")), "_")
}

// namedLikeShares reports whether a column's name says that it counts nothing that was seen.
func (a *auditor) namedLikeShares(index int) bool {
	return a.namedLike(index, shareWords) || !a.layout.headless && strings.Contains(a.log.Columns[index], "%")
}

// isClearlyTally reports whether a column of whole numbers could be nothing
// else, such as a price or a level. One with no name must be the only other column.
func (a *auditor) isClearlyTally(index int) bool {
	name := a.log.Columns[index]
	if a.layout.headless || name == "" || name == "#" {
		return len(a.log.Columns) == 2
	}
	if a.log.JSON {
		name = lastPart(name)
	}
	subject := words(a.Text + " " + a.log.Columns[a.layout.result[0]] + " of item") // as in "Fish count"
	counts := false
	for _, word := range words(name) {
		if slices.Contains(tallyWords, word) || slices.Contains(countingWords, word) {
			counts = true
		} else if !slices.Contains(subject, word) {
			return false
		}
	}
	return counts
}

// findCount finds the column of tallies: one of whole numbers, named like a
// tally, in a log that has each outcome once. Elsewhere it is the size of a stack.
func (a *auditor) findCount() error {
	if a.Count != "" && a.Count != None {
		index, err := a.mustFind("--count", a.Count)
		if err != nil {
			return err
		}
		a.layout.count = index
		return nil
	}
	if a.Count == None || a.rows.observed || len(a.rows.ahead) == 0 || len(a.OrderBy) > 0 && a.model.replays() {
		return nil
	}
	var whole, named, tallies []int
	for index := range a.log.Columns {
		isRank := findName(a.program().Names("source"), a.log.Columns[index]) != nil
		if !a.hasJob(index) && !isRank && !a.inResult(index) && a.holdsCounts(index) {
			whole = append(whole, index)
			if a.namedLike(index, tallyWords) && !a.namedLike(index, []string{"kill"}) { // a kill count numbers the rows
				named = append(named, index)
			}
			if a.isClearlyTally(index) {
				tallies = append(tallies, index)
			}
		}
	}
	if len(tallies) > 1 { // "Times" says more than "Drops"
		tallies = slices.DeleteFunc(tallies, func(index int) bool { return !slices.Contains(named, index) })
	}
	if whole == nil || named == nil && (a.InOrder || len(a.OrderBy) > 0) {
		return a.checkShares()
	}
	once, err := a.hasEachOnce(len(named) == 1)
	switch {
	case err != nil:
		return err
	case !once && len(named) == 1 && a.mayBeTallies(named[0]):
		return a.log.Errorf(logs.Row{}, "some outcomes have several rows, so column %s could be a tally or the size of a stack", a.columnName(named[0])).
			Hintf("Name it with --count to add its numbers up, or pass --count %s if each row is one roll.", None)
	case !once && len(named) == 1 && slices.ContainsFunc(a.rows.ahead, func(row logs.Row) bool { return row.Cell(named[0]) != "1" }):
		a.note("Outcomes repeat, so each row was taken as one roll.\nIf column %s is a tally, name it with --count.", a.columnName(named[0]))
	case !once:
	case len(tallies) == 1:
		a.layout.count = tallies[0]
	case len(whole) == 1:
		return a.log.Errorf(logs.Row{}, "each outcome has one row, so column %s could be a tally or the size of a stack, a price or the like", a.columnName(whole[0])).
			Hintf("Name it with --count if it is a tally, or pass --count %s if each row is one roll.", None)
	default:
		return a.log.Errorf(logs.Row{}, "each outcome has one row, so column %s could be a tally", a.columnNames(whole, "or")).
			Hintf("Say which with --count, or pass --count %s if each row is one roll.", None)
	}
	return nil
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
			Hintf("Add a column with each outcome's count, or pass --count %s if each row is one roll.", None)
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
		serial = serial && ok && n == first+int64(i)
		if ok {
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
		if a.items != nil {
			results = []string{""}
			for _, index := range a.layout.result {
				results[0] += row.Cell(index)
			}
		}
		if len(results) != 1 {
			return false, nil
		}
		key := a.outcomes.identity(results[0], a.target.typ())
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
			Hintf("A tally is a whole number, 0 or more. If each row is one roll, pass --count %s.", None)
	}
	return n, nil
}

// checkTotal refuses tallies that do not add up to their row called Total.
func (a *auditor) checkTotal() error {
	row := a.rows.total
	if row == nil || a.layout.count < 0 || len(a.Where) > 0 {
		return nil
	}
	sum := a.tallied
	if total, ok := count(row.Cell(a.layout.count)); ok && total != sum && total != a.Trials {
		return a.log.Errorf(*row, "the total is %d, but the tallies above it add up to %d", total, sum).
			Hintf("Correct or remove it. If it counts rolls that have no row, pass --without OUTCOME --trials %d.", total)
	}
	return nil
}
