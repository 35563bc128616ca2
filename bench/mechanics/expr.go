package mechanics

import (
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
)

// exprEnv is what formulas see. They cannot set anything, so the host keeps state.
type exprEnv struct {
	Luck, LuckMult, Lucky, GearLuck float64
	Level, Strength                 int
	Tier, Min, Max                  int
	Argument                        int
	Misses, Left                    int
	Owed, RingOfWealth              bool
	Totals                          []float64
}

// exprLoop compiles a formula once, and runs it on one machine. Before each
// roll, prepare may change the env.
func exprLoop(formula string, prepare func(*exprEnv, *turn), score func(*exprEnv, any) float64) Loop {
	random, t := newRandom(), new(turn)
	env := &exprEnv{Luck: playerLuck, Lucky: playerLucky, GearLuck: gearLuck, Level: weaponLevel, Strength: 10, Tier: 3, Min: 3, Max: 16, Totals: runningTotals()}
	program := must(expr.Compile(formula, expr.Env(env),
		expr.Function("random", func(...any) (any, error) { return random.Float64(), nil }, new(func() float64)),
		expr.Function("below", func(args ...any) (any, error) { return random.IntN(args[0].(int)), nil }, new(func(int) int))))
	var machine vm.VM
	return func(n int) (total float64) {
		for range n {
			if prepare != nil {
				prepare(env, t)
			}
			total += score(env, must(machine.Run(program, env)))
		}
		return total
	}
}

func exprArgument(next func(*turn) int) func(*exprEnv, *turn) {
	return func(env *exprEnv, t *turn) { env.Argument = next(t) }
}

func exprText(_ *exprEnv, result any) float64 { return float64(textScore(result.(string))) }
func exprInt(_ *exprEnv, result any) float64  { return float64(result.(int)) }

const (
	exprRarityIndex = `
		let luck = Luck * (1 + LuckMult);
		let uncommon = 50 + 30 * (1 + luck * 0.01);
		let rare = uncommon + 15 * (1 + luck * 0.02);
		let epic = rare + 4 * (1 + luck * 0.03);
		let drawn = random() * (epic + 1 + luck * 0.04);
		let i = drawn < 50 ? 0 : drawn < uncommon ? 1 : drawn < rare ? 2 : drawn < epic ? 3 : 4;`
	exprRarityName = `["common", "uncommon", "rare", "epic", "legendary"][i]`
)

func exprRarity() Loop { return exprLoop(exprRarityIndex+exprRarityName, nil, exprText) }

func exprChanging() Loop {
	return exprLoop(exprRarityIndex+exprRarityName, func(env *exprEnv, t *turn) { env.Luck = float64(t.luck()) }, exprText)
}

func exprCard() Loop {
	formula := exprRarityIndex + `[` + exprRarityName + `, Argument * [1.0, 1.25, 1.5, 1.75, 2.0][i]]`
	return exprLoop(formula, exprArgument((*turn).base), func(_ *exprEnv, result any) float64 {
		fields := result.([]any)
		return card{fields[0].(string), fields[1].(float64)}.score()
	})
}

func exprTranquilizer() Loop {
	const formula = `random() < Lucky * 0.01 ? [2 * Argument, "Lucky Shot!"] : [Argument, ""]`
	return exprLoop(formula, exprArgument((*turn).seconds), func(_ *exprEnv, result any) float64 {
		fields := result.([]any)
		return effect{float64(fields[0].(int)), fields[1].(string)}.score()
	})
}

func exprBlocking() Loop {
	const formula = `random() < [0.5, 0.5, 0.5, 0.75, 0.75][Argument - 1] + (Lucky + GearLuck) * 0.01 ? [1, 2, 3, 3, 4][Argument - 1] : 0`
	return exprLoop(formula, exprArgument((*turn).level), exprInt)
}

func exprHit() Loop {
	const roll = `((Strength > 10 ? 1 + below(Strength - 9) : 1) + least + int((below(width) + below(width) + below(2)) / 2))`
	const formula = `
		let least = max(0, Min + Level);
		let width = max(1, Max + Level * Tier) - least + 1;
		let damage = ` + roll + `;
		let bonus = reduce(1..max(0, Level) + 1, max(#acc, ` + roll + ` - # - damage), 0);
		[damage, bonus, damage + bonus]`
	return exprLoop(formula, nil, func(_ *exprEnv, result any) float64 {
		fields := result.([]any)
		return float64(hit{fields[0].(int), fields[1].(int), fields[2].(int)}.score())
	})
}

func exprCrit() Loop {
	return exprLoop(`random() < 0.05 + Luck * 0.001`, nil, func(_ *exprEnv, result any) float64 { return float64(boolScore(result.(bool))) })
}

func exprDice() Loop { return exprLoop(`below(6) + below(6) + below(6) + 5`, nil, exprInt) }

func exprPity() Loop {
	const formula = `random() >= 0.006 + 0.06 * max(0, Misses - 72) ? "lesser" : (Owed || random() < 0.5 ? "featured" : "standard")`
	return exprLoop(formula, nil, func(env *exprEnv, result any) float64 {
		if env.Misses++; result != "lesser" {
			env.Misses, env.Owed = 0, result == "standard"
		}
		return exprText(env, result)
	})
}

func exprBag() Loop {
	pieces := newPlayer().pieces
	refill := func(env *exprEnv, _ *turn) {
		if env.Left == 0 {
			env.Left = len(pieces)
		}
	}
	return exprLoop(`below(Left)`, refill, func(env *exprEnv, result any) float64 {
		i := result.(int)
		env.Left--
		pieces[i], pieces[env.Left] = pieces[env.Left], pieces[i]
		return float64(textScore(pieces[env.Left]))
	})
}

func exprNested() Loop {
	const (
		mega = `(let m = below(RingOfWealth ? 15 : 128);
			m >= 15 ? "nothing" : m < 8 ? "rune spear" : m < 12 ? "shield left half" : "dragon spear")`
		gem = `(let g = below(RingOfWealth ? 65 : 128);
			g >= 65 ? "nothing" : g < 32 ? "sapphire" : g < 48 ? "emerald" : g < 56 ? "ruby" : g < 59 ? "talisman" :
			g < 61 ? "diamond" : g < 63 ? "half a key" : g < 64 ? "rune javelins" : ` + mega + `)`
		rare = `(let r = below(128); r < 92 ? "runes, coins or gear" : r < 112 ? ` + gem + ` : r < 127 ? ` + mega + ` : "dragon med helm")`
	)
	return exprLoop(`let slot = below(128); slot < 1 ? `+rare+` : slot < 12 ? `+gem+` : "its own loot"`, nil, exprText)
}

// exprTable is a binary search, in a language without loops.
func exprTable() Loop {
	const formula = `
		let totals = Totals;
		let rows = len(totals);
		let drawn = random() * totals[-1];
		reduce([512, 256, 128, 64, 32, 16, 8, 4, 2, 1], #acc + # <= rows && totals[#acc + # - 1] <= drawn ? #acc + # : #acc, 0)`
	return exprLoop(formula, nil, exprInt)
}
