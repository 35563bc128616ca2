// Package mechanics holds twelve kinds of luck, each written four ways: as a
// pack, by hand in Go, in Lua and in expr. Larger ones are written the first two ways.
package mechanics

// Loop rolls n times and returns the sum of the results' scores. A score tells
// results apart, so that tests can compare odds, and it keeps the compiler from
// dropping the roll.
type Loop func(n int) float64

// Mechanic makes a fresh player in each of the four ways.
type Mechanic struct {
	Name                  string
	Pack, Hand, Lua, Expr func() Loop
}

// LongTable names the mechanic in which luck has the better algorithm.
const LongTable = "A table of 1,000 rows"

// All lists the mechanics.
var All = []Mechanic{
	{"Starship `rarity`", packRarity, handRarity, luaRarity, exprRarity},
	{"Starship `card`", packCard, handCard, luaCard, exprCard},
	{"SWLOR `tranquilizer`", packTranquilizer, handTranquilizer, luaTranquilizer, exprTranquilizer},
	{"SWLOR `blocking_recovery`", packBlocking, handBlocking, luaBlocking, exprBlocking},
	{"Remixed Dungeon `hit`, level 5", packHit, handHit, luaHit, exprHit},
	{"A plain crit", packCrit, handCrit, luaCrit, exprCrit},
	{"3d6 + 2", packDice, handDice, luaDice, exprDice},
	{"Soft pity", packPity, handPity, luaPity, exprPity},
	{"A shuffle bag", packBag, handBag, luaBag, exprBag},
	{"Nested tables", packNested, handNested, luaNested, exprNested},
	{LongTable, packTable, handTable, luaTable, exprTable},
	{"`rarity`, luck changed each roll", packChanging, handChanging, luaChanging, exprChanging},
}

// The player, in all four ways.
const (
	playerLuck  = 50
	playerLucky = 6
	gearLuck    = 5
	weaponLevel = 5
	tableRows   = 1000
)

func rowWeight(row int) int { return 1 + row*7919%100 }

// turn varies arguments from roll to roll, as a game does.
type turn uint

func (t *turn) next() int {
	*t++
	return int(*t)
}

func (t *turn) base() int    { return 1 + t.next()&3 }
func (t *turn) seconds() int { return 12 + t.next()&3 }
func (t *turn) level() int   { return 1 + t.next()&3 }
func (t *turn) luck() int    { return t.next() & 255 }

func textScore(s string) int { return len(s)<<8 | int(s[0]) }

func boolScore(b bool) int {
	if b {
		return 1
	}
	return 0
}

type card struct {
	Rarity string
	Bonus  float64
}

func (c card) score() float64 { return float64(textScore(c.Rarity)<<4) + c.Bonus }

type effect struct {
	Seconds float64
	Message string
}

func (e effect) score() float64 { return e.Seconds + float64(len(e.Message)<<6) }

type hit struct{ Damage, Bonus, Total int }

func (h hit) score() int { return h.Damage<<16 + h.Bonus<<8 + h.Total }

// must stops on an error, which here is a mistake in the benchmark itself.
func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
