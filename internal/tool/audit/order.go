package audit

import (
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/logs"
)

// maxSorted is how many rolls can be put in order, which holds them all in memory.
const maxSorted = 20_000_000

// sorter holds rolls until all are read, to replay them in the order of some columns.
type sorter struct {
	log   *logs.Log
	keys  []*sortKey
	rolls []held
	ties  bool // some rolls have the same keys
}

type held struct {
	*situation
	player, result unique.Handle[string]
	line, entry    int
}

// sortKey is the numbers or times in a column. Dates such as 4/5/2024 are read
// both with the month first and with the day first, until one of them fails.
type sortKey struct {
	*column
	isTime   bool
	readings []*reading
}

type reading struct {
	layouts []string // the last to match comes first
	values  []num.Num
}

func newSorter(log *logs.Log, columns []*column) *sorter {
	s := &sorter{log: log}
	for _, c := range columns {
		s.keys = append(s.keys, &sortKey{column: c})
	}
	return s
}

func (s *sorter) add(r roll) error {
	if len(s.rolls) == maxSorted {
		return s.log.Errorf(r.Row, "--order-by can sort %d rolls at most", maxSorted).Hintf("Sort the file first: it may then be of any length.")
	}
	for _, key := range s.keys {
		if text := r.Cell(key.index); !key.add(text, s.log.Notation) {
			return s.log.Errorf(r.Row, "cannot order by %s, in column %s", sheet.Quote(text), sheet.Quote(key.name)).
				Hintf("The column must hold only numbers, or only times such as 2024-05-04 18:00:48.")
		}
	}
	s.rolls = append(s.rolls, held{r.situation, unique.Make(r.player), unique.Make(r.result), r.Line, r.Entry})
	return nil
}

func (k *sortKey) add(text string, notation sheet.Notation) bool {
	if k.readings == nil {
		k.readings = []*reading{{}}
		if k.isTime = !sheet.IsNumber(text); k.isTime {
			k.readings = []*reading{{layouts: layouts("1/2/", "1-2-")}, {layouts: layouts("2/1/", "2-1-")}}
		}
	}
	if !k.isTime {
		x, err := notation.Number(text)
		if err == sheet.ErrAmbiguous { // such a count has a mark between thousands, once it reaches them
			x, err = sheet.Strict.Number(strings.NewReplacer(",", "", ".", "").Replace(text))
		}
		k.readings[0].values = append(k.readings[0].values, x)
		return err == nil
	}
	text = strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " "))
	k.readings = slices.DeleteFunc(k.readings, func(r *reading) bool { return !r.add(text) })
	return len(k.readings) > 0
}

// layouts returns the ways to write a time, with these ways to start a date in numbers.
func layouts(starts ...string) (all []string) {
	dates := []string{"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2 2006", "January 2 2006"}
	for _, start := range starts {
		dates = append(dates, start+"2006", start+"06")
	}
	all = slices.Clone(dates)
	for _, clock := range []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05 Z07:00", "15:04:05 Z0700", "15:04:05 UTC"} {
		all = append(all, clock, "2006-01-02T"+clock)
		for _, date := range dates {
			all = append(all, date+" "+clock)
		}
	}
	return all
}

func (r *reading) add(text string) bool {
	for i, layout := range r.layouts {
		if when, err := time.Parse(layout, text); err == nil {
			r.layouts[0], r.layouts[i] = layout, r.layouts[0]
			r.values = append(r.values, num.Int(when.UnixMicro()))
			return true
		}
	}
	return false
}

// sorted returns the rolls' positions in order, by each key's first reading or its last.
func (s *sorter) sorted(last bool) []int32 {
	columns := make([][]num.Num, len(s.keys))
	for i, key := range s.keys {
		if columns[i] = key.readings[0].values; last {
			columns[i] = key.readings[len(key.readings)-1].values
		}
	}
	order := make([]int32, len(s.rolls))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int {
		for _, values := range columns {
			if c := values[i].Cmp(values[j]); c != 0 {
				return c
			}
		}
		s.ties = s.ties || i != j && s.rolls[i].player == s.rolls[j].player
		return int(i - j)
	})
	return order
}

func (s *sorter) replay(play func(roll) error) error {
	if len(s.rolls) == 0 {
		return nil
	}
	order := s.sorted(false)
	for _, key := range s.keys {
		if len(key.readings) > 1 && !slices.EqualFunc(key.readings[0].values, key.readings[1].values, num.Num.Equal) && !slices.Equal(order, s.sorted(true)) {
			return s.log.Errorf(logs.Row{}, "the dates in column %s could have the day or the month first, and that changes their order", sheet.Quote(key.name)).
				Hintf("Write them as 2024-05-04, or order by another column.")
		}
	}
	for _, i := range order {
		h := s.rolls[i]
		if err := play(roll{logs.Row{Line: h.line, Entry: h.entry}, h.situation, h.player.Value(), h.result.Value(), 1}); err != nil {
			return err
		}
	}
	return nil
}
