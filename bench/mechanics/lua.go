package mechanics

import (
	_ "embed"

	lua "github.com/yuin/gopher-lua"
)

//go:embed rules.lua
var luaRules string

func newLua() *lua.LState {
	l, random, totals := lua.NewState(), newRandom(), runningTotals()
	l.Register("random", func(l *lua.LState) int {
		l.Push(lua.LNumber(random.Float64()))
		return 1
	})
	l.Register("below", func(l *lua.LState) int {
		l.Push(lua.LNumber(random.IntN(l.ToInt(1))))
		return 1
	})
	stats := map[string]lua.LNumber{"luck": playerLuck, "luck_mult": 0, "lucky": playerLucky, "gear_luck": gearLuck, "level": weaponLevel, "strength": 10}
	for name, value := range stats {
		l.SetGlobal(name, value)
	}
	table := l.NewTable()
	for _, total := range totals {
		table.Append(lua.LNumber(total))
	}
	l.SetGlobal("totals", table)
	check(l.DoString(luaRules))
	return l
}

// luaLoop calls a function in the cheapest way: looked up once, and unprotected.
// Before each call, prepare may push arguments, and returns how many.
func luaLoop(name string, prepare func(*lua.LState, *turn) int, score func(*lua.LState) float64) Loop {
	l, t := newLua(), new(turn)
	function := l.GetGlobal(name)
	return func(n int) (total float64) {
		for range n {
			l.Push(function)
			args := 0
			if prepare != nil {
				args = prepare(l, t)
			}
			l.Call(args, lua.MultRet)
			total += score(l)
			l.SetTop(0)
		}
		return total
	}
}

func luaArgument(next func(*turn) int) func(*lua.LState, *turn) int {
	return func(l *lua.LState, t *turn) int {
		l.Push(lua.LNumber(next(t)))
		return 1
	}
}

func luaText(l *lua.LState) float64   { return float64(textScore(l.ToString(1))) }
func luaNumber(l *lua.LState) float64 { return float64(l.ToNumber(1)) }

func luaRarity() Loop   { return luaLoop("rarity", nil, luaText) }
func luaBlocking() Loop { return luaLoop("blocking_recovery", luaArgument((*turn).level), luaNumber) }
func luaDice() Loop     { return luaLoop("damage", nil, luaNumber) }
func luaPity() Loop     { return luaLoop("wish", nil, luaText) }
func luaBag() Loop      { return luaLoop("next_piece", nil, luaText) }
func luaNested() Loop   { return luaLoop("fire_giant", nil, luaText) }
func luaTable() Loop    { return luaLoop("drop", nil, luaNumber) }

func luaCard() Loop {
	return luaLoop("card", luaArgument((*turn).base), func(l *lua.LState) float64 {
		return card{l.ToString(1), float64(l.ToNumber(2))}.score()
	})
}

func luaTranquilizer() Loop {
	return luaLoop("tranquilizer", luaArgument((*turn).seconds), func(l *lua.LState) float64 {
		return effect{float64(l.ToNumber(1)), l.ToString(2)}.score()
	})
}

func luaHit() Loop {
	return luaLoop("hit", nil, func(l *lua.LState) float64 { return float64(hit{l.ToInt(1), l.ToInt(2), l.ToInt(3)}.score()) })
}

func luaCrit() Loop {
	return luaLoop("crit", nil, func(l *lua.LState) float64 { return float64(boolScore(l.ToBool(1))) })
}

func luaChanging() Loop {
	return luaLoop("rarity", func(l *lua.LState, t *turn) int {
		l.SetGlobal("luck", lua.LNumber(t.luck()))
		return 0
	}, luaText)
}
