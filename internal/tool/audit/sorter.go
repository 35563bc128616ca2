package audit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// maxHeld is how many rolls can be held in memory, to be sorted, gathered or fitted.
const maxHeld = 20_000_000

// sorter holds rolls until all are read, to replay them in the order of some columns.
type sorter struct {
	keys  []*sortKey
	rolls []held
	ties  bool // some of a player's rolls have the same keys
	// shuffle is set if ties have no known order. An export may list the results of
	// a ten-pull by rarity, which would look like a pattern.
	shuffle bool
}

type held struct {
	*situation
	player, result, list unique.Handle[string]
	line, entry          int
	count                int64
}

func hold(r roll) held {
	return held{r.situation, unique.Make(r.player), unique.Make(r.result), unique.Make(r.list), r.Line, r.Entry, r.count}
}

func (h held) roll() roll {
	return roll{Row: logs.Row{Line: h.line, Entry: h.entry}, situation: h.situation, player: h.player.Value(), result: h.result.Value(), list: h.list.Value(), count: h.count}
}

// sortKey is the numbers or times in a column. Dates such as 4/5/24 are read
// in each order of their parts, until that fails.
type sortKey struct {
	name     string
	isTime   bool
	readings []*reading
}

func (s *sorter) add(r roll) error {
	log := r.file.log
	if len(s.rolls) == maxHeld {
		return log.Errorf(r.Row, "--order-by can sort %d rolls at most", maxHeld).Hintf("Sort the file first and pass --in-order: it may then be of any length.")
	}
	for i, c := range r.file.rows.orderBy {
		if i == len(s.keys) {
			s.keys = append(s.keys, &sortKey{name: c.name})
		}
		if text := r.Cell(c.index); !s.keys[i].add(text, log.Notation) {
			return log.Errorf(r.Row, "cannot order by %s, in column %s", sheet.Quote(text), sheet.Quote(c.name)).
				Hintf("The column must hold only numbers, or only times such as 2024-05-04 18:00:48.")
		}
	}
	s.rolls = append(s.rolls, hold(r))
	return nil
}

func (k *sortKey) add(text string, notation sheet.Notation) bool {
	if k.readings == nil {
		k.readings = []*reading{{}}
		if k.isTime = !sheet.IsNumber(text); k.isTime {
			k.readings = timeReadings()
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
	if _, err := time.Parse(k.readings[0].layouts[0], text); err != nil { // respelling is slow
		text = plainTime(text)
	}
	k.readings = slices.DeleteFunc(k.readings, func(r *reading) bool { return !r.add(text) })
	return len(k.readings) > 0
}

// sorted returns the rolls' positions in order, by the first reading of each key, or a later one if it has that.
func (s *sorter) sorted(reading int) []int32 {
	columns := make([][]num.Num, len(s.keys))
	for i, key := range s.keys {
		columns[i] = key.readings[min(reading, len(key.readings)-1)].values
	}
	order := make([]int32, len(s.rolls))
	for i := range order {
		order[i] = int32(i)
	}
	rank := slices.Clone(order)
	if s.shuffle {
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(rank), func(i, j int) { rank[i], rank[j] = rank[j], rank[i] })
	}
	slices.SortFunc(order, func(i, j int32) int {
		for _, values := range columns {
			if c := values[i].Cmp(values[j]); c != 0 {
				return c
			}
		}
		return int(rank[i] - rank[j])
	})
	latest := map[unique.Handle[string]]int32{} // by player, since others' rolls may lie between
	for _, i := range order {
		j, played := latest[s.rolls[i].player]
		s.ties = s.ties || played && !slices.ContainsFunc(columns, func(values []num.Num) bool { return !values[i].Equal(values[j]) })
		latest[s.rolls[i].player] = i
	}
	return order
}

func (s *sorter) replay(play func(roll) error) error {
	if len(s.rolls) == 0 {
		return nil
	}
	for _, key := range s.keys {
		key.readings = likely(key.readings)
	}
	order, log := s.sorted(0), s.rolls[0].file.log
	for _, key := range s.keys {
		if key == s.keys[0] && key.isTime && key.readings[0].passesMidnight() {
			return log.Errorf(logs.Row{}, "column %s has times but no dates, and they seem to pass midnight", sheet.Quote(key.name)).
				Hintf("Add the dates, or pass --in-order instead if the file is oldest first.")
		}
		for i, other := range key.readings {
			if !slices.EqualFunc(key.readings[0].values, other.values, num.Num.Equal) && !slices.Equal(order, s.sorted(i)) {
				return log.Errorf(logs.Row{}, "the dates in column %s could have the %s or the %s first, and that changes their order",
					sheet.Quote(key.name), key.readings[0].first, other.first).Hintf("Write them as 2024-05-04, or order by another column.")
			}
		}
	}
	for _, i := range order {
		if err := play(s.rolls[i].roll()); err != nil {
			return err
		}
	}
	return nil
}
