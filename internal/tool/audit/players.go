package audit

import (
	"slices"

	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// noteNewestFirst looks for ids that fall, in a log that would be replayed in the order of the file.
func (a *auditor) noteNewestFirst(sample []logs.Row) {
	const fewest = 5
	if len(a.OrderBy) > 0 || len(sample) < fewest || !a.InOrder && !a.model.replays() {
		return
	}
	for _, index := range a.find("id") {
		falls := 0
		for i, row := range sample[1:] {
			x, err := sheet.Strict.Number(row.Cell(index))
			if before, _ := sheet.Strict.Number(sample[i].Cell(index)); err == nil && x.Less(before) {
				falls++
			}
		}
		if 10*falls >= 9*(len(sample)-1) {
			a.note("Column %s falls from row to row. If the log is newest first, pass --order-by %s.", a.columnName(index), shellText(a.log.Columns[index]))
		}
	}
}

// noteBanners looks for several banners in a log that would be replayed as one.
func (a *auditor) noteBanners(sample []logs.Row) {
	found := slices.Concat(a.find("uigf_gacha_type"), a.find("gacha_type"), a.find("banner"))
	if len(found) > 0 && a.model.replays() && !slices.ContainsFunc(found, a.hasJob) && !a.inResult(found[0]) && varies(sample, found[0]) {
		a.note("Column %s has several values. If each has a counter of its own, keep one with --where.", a.columnName(found[0]))
	}
}

func varies(sample []logs.Row, index int) bool {
	return slices.ContainsFunc(sample, func(row logs.Row) bool { return row.Cell(index) != sample[0].Cell(index) })
}

// checkPlayers looks for several players in a log that would be replayed as one's.
func (a *auditor) checkPlayers(sample []logs.Row) error {
	if a.log.Accounts > 1 && a.Player == "" && (a.model.replays() || a.ordered()) && !slices.ContainsFunc(a.find("uid"), a.hasJob) {
		return a.log.Errorf(logs.Row{}, "the log has %d accounts, each with a history of its own", a.log.Accounts).
			Hintf("Tell them apart with --player uid, or keep one with --where uid=UID. Put the pulls in order with --order-by id.")
	}
	for index := range a.log.Columns {
		if a.Player != "" || !a.model.replays() || !a.namedLike(index, playerWords) || a.hasJob(index) || a.inResult(index) || !varies(sample, index) {
			continue
		}
		if a.log.Many(a.layout.result[0]) && a.items == nil && len(a.Has) == 0 {
			return a.log.Errorf(logs.Row{}, "column %s has several values, each with a list of rolls", a.columnName(index)).
				Hintf("%s has state, so tell players apart with --player, or keep one with --where.", a.name())
		}
		a.note("All rolls were taken as one player's. If column %s tells players apart, name it with --player.", a.columnName(index))
		break
	}
	return nil
}
