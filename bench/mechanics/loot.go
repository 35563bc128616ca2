package mechanics

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/luck-engine/luck"
)

const (
	lootRows       = 5000
	rowsPerMonster = 17
)

type lootRow struct {
	monster       string
	weight, oneIn int
	biasInPercent int
}

var loot = sync.OnceValue(func() []lootRow {
	rows, random := make([]lootRow, lootRows), newRandom()
	for i := range rows {
		rows[i] = lootRow{fmt.Sprint("monster", i/rowsPerMonster), 1 + random.IntN(200), 2*lootRows + random.IntN(20*lootRows), i % 5}
	}
	return rows
})

func (r lootRow) tilt(luck float64) float64 { return 1 + luck*float64(r.biasInPercent)/100 }

var lootPack = sync.OnceValue(func() *luck.Pack {
	var text strings.Builder
	text.WriteString(`stat luck = 0
rule drop = pick x in loot by x.rate otherwise 0
rule lucky_drop = pick x in loot by x.rate * (1 + luck * x.bias) otherwise 0
rule three = pick x in loot by x.rate take 3
rule each = [x for x in loot if chance(x.rate * (1 + luck * x.bias))]
rule filtered(monster = "") = pick x in [y for y in loot if y.monster == monster] by x.weight
rule zeroed(monster = "") = pick x in loot by (if x.monster == monster then x.weight * (1 + luck * x.bias) else 0)
table loot
| id | monster | weight | rate | bias |
`)
	for i, r := range loot() {
		fmt.Fprintf(&text, "| %d | %s | %d | 1/%d | %d%% |\n", i+1, r.monster, r.weight, r.oneIn, r.biasInPercent)
	}
	return written(text.String())
})

// idsScore has few values, so that a test can compare their odds.
func idsScore(ids []int) (score int) {
	for _, id := range ids {
		score += 1 + id%5
	}
	return score
}

func packRates(name string) func() Loop {
	return func() Loop { return intLoop(bind[int](lootPack(), name, starshipStats)) }
}

func packRateLists(name string) func() Loop {
	return func() Loop {
		rule, a := bind[[]int](lootPack(), name, starshipStats)
		return listLoop(rule, a, idsScore)
	}
}

// rates are worked out once for the player's luck.
func rates(luck float64) []float64 {
	all := make([]float64, lootRows)
	for i, r := range loot() {
		all[i] = r.tilt(luck) / float64(r.oneIn)
	}
	return all
}

func accumulated(weights []float64) []float64 {
	for i := 1; i < len(weights); i++ {
		weights[i] += weights[i-1]
	}
	return weights
}

func handRates(luck float64) func() Loop {
	return func() Loop { return ratesLoop(accumulated(rates(luck))) }
}

//go:noinline
func ratesLoop(running []float64) Loop {
	random := newRandom()
	return func(n int) float64 {
		total := 0
		for range n {
			if drawn := random.Float64(); drawn < running[len(running)-1] {
				row, _ := slices.BinarySearch(running, drawn)
				total += row + 1
			}
		}
		return float64(total)
	}
}

// handThree draws again on a repeat, which is rare.
func handThree() Loop {
	p, running, ids := newPlayer(), accumulated(rates(0)), make([]int, 0, 3)
	return func(n int) float64 {
		total := 0
		for range n {
			for ids = ids[:0]; len(ids) < 3; {
				if id := p.drop(running) + 1; !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
			}
			total += idsScore(ids)
		}
		return float64(total)
	}
}

func handEach() Loop {
	random, all := newRandom(), rates(playerLuck)
	var ids []int
	return func(n int) float64 {
		total := 0
		for range n {
			ids = ids[:0]
			for row, rate := range all {
				if random.Float64() < rate {
					ids = append(ids, row+1)
				}
			}
			total += idsScore(ids)
		}
		return float64(total)
	}
}

// nextMonster goes through them all, out of order.
func (t *turn) nextMonster(rows []lootRow) string { return rows[t.next()*37%lootRows].monster }

func packMonster(name string) func() Loop {
	return func() Loop { return monsterLoop(bind[int](lootPack(), name, starshipStats)) }
}

//go:noinline
func monsterLoop(rule luck.Rule[int], a *luck.Actor) Loop {
	t, rows := new(turn), loot()
	return func(n int) float64 {
		total := 0
		for range n {
			total += must(rule.Roll(a, luck.Text(t.nextMonster(rows))))
		}
		return float64(total)
	}
}

// drops is one monster's part of an index, with running totals for the player's luck.
type drops struct {
	ids     []int
	running []float64
}

func handMonster(luck float64) func() Loop {
	return func() Loop {
		index := map[string]*drops{}
		for i, r := range loot() {
			if index[r.monster] == nil {
				index[r.monster] = new(drops)
			}
			d := index[r.monster]
			d.ids, d.running = append(d.ids, i+1), append(d.running, float64(r.weight)*r.tilt(luck))
		}
		for _, d := range index {
			accumulated(d.running)
		}
		return indexLoop(index)
	}
}

//go:noinline
func indexLoop(index map[string]*drops) Loop {
	p, t, rows := newPlayer(), new(turn), loot()
	return func(n int) float64 {
		total := 0
		for range n {
			d := index[t.nextMonster(rows)]
			total += d.ids[p.drop(d.running)]
		}
		return float64(total)
	}
}
