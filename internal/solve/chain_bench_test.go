package solve

import "testing"

const (
	// Two rarities, each with soft pity and a coin flip that cannot be lost twice: some 3,500 states.
	bannerPack = `
state five = 0 in 0..89
state four = 0 in 0..9
state owed_five = false
state owed_four = false
rule wish {
  let stars = if chance(0.6% + 6% * max(0, five - 72)) then 5 else if chance(5.1% + 51% * max(0, four - 7)) then 4 else 3
  let featured = stars > 3 and ((if stars == 5 then owed_five else owed_four) or chance(50%))
  set five = if stars == 5 then 0 else five + 1
  set four = if stars == 4 then 0 else four + 1
  set owed_five = if stars == 5 then not featured else owed_five
  set owed_four = if stars == 4 then not featured else owed_four
  { stars: stars, featured: featured }
}`
	// Some 7,500 states, with 200 edges each.
	duelPack = `
state hp = 100 in 0..100 step 1
state foe_hp = 100 in 0..100 step 1
rule hit(accuracy, crit, lo, armour) = if chance(accuracy) then floor(between(lo, lo + 6) * (if chance(crit) then 2 else 1) / armour) else 0
rule exchange {
  set foe_hp = foe_hp - hit(65%, 15%, 8, 1.2)
  if foe_hp == 0 then "won" else { set hp = hp - hit(65%, 10%, 10, 1); if hp == 0 then "lost" else "fighting" }
}`
	// Two counters of 100 each.
	countersPack = `
state keys = 0 in 0..99
state chests = 0 in 0..99
rule key { let won = keys == 99 or chance(1%); set keys = if won then 0 else keys + 1; won }
rule chest { let won = chests == 99 or chance(2%); set chests = if won then 0 else chests + 1; won }
rule soft_key { let won = chance(0.6% + 6% * max(0, keys - 82)); set keys = if won then 0 else keys + 1; won }
rule soft_chest { let won = chance(0.7% + 5% * max(0, chests - 79)); set chests = if won then 0 else chests + 1; won }`
)

func BenchmarkChains(b *testing.B) {
	for _, bench := range []struct{ name, pack, expr string }{
		{"long run over 3,500 states", bannerPack, "long_run(wish)"},
		{"one counter behind another", countersPack, "tries(key and chest)"},
		{"one soft counter behind another", countersPack, "tries(soft_key and soft_chest)"},
		{"two counters at once", countersPack, "tries(all([key, chest]))"},
		{"two soft counters at once", countersPack, "tries(all([soft_key, soft_chest]))"},
		{"a rare prize behind pity", countersPack, "tries(soft_key and chance(1/10^7))"},
		{"a duel at 100 health", duelPack, `last(exchange until it != "fighting")`},
		{"the length of that duel", duelPack, `len(exchange until it != "fighting")`},
		{"refusing an endless counter", "state n = 0", "long_run({ set n = n + 1; chance(1 / n) })"},
	} {
		program, q, env := parseQuestion(b, bench.pack, bench.expr)
		b.Run(bench.name, func(b *testing.B) {
			s := New(program, Limits{})
			for b.Loop() {
				if _, err := s.Answer(b.Context(), q, env); (err != nil) != (len(program.Rules) == 0) {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(DefaultWork-s.budget.left), "units/op")
		})
	}
}
