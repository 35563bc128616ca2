package minecraft

// helper is a rule for one of the game's formulas. In its text, $name is a
// stat or another helper, since a loot table may have taken that name.
type helper struct{ name, doc, text string }

var helpers = []helper{
	{"no_drops", "What an empty loot table gives.",
		` = 0 of { item: "air", count: 0 }`},
	{"lucky_weight", "An entry's weight, which luck moves by its quality.",
		`(base, quality) = max(0, floor(base + quality * $luck))`},
	{"lucky_rolls", "The bonus rolls of a pool: luck times a real number from low to high, rounded down.",
		`(low, high) = $floor_between(low * $luck, max(low, high) * $luck)`},
	{"level_bonus", "What looting adds to a stack: its level times a real number from low to high, rounded.",
		`(level, low, high) = $floor_between(level * low + 1/2, level * max(low, high) + 1/2)`},
	{"ore_multiplier", "What fortune multiplies an ore's drops by.",
		`(level) = max(1, between(0, level + 1))`},
	{"survives_explosion", "Whether an item is left after the explosion, if there is one.",
		` = $explosion_radius == 0 or chance(1 / $explosion_radius)`},
	{"explosion_decay", "How many of n items are left after the explosion, if there is one.",
		`(n) = if $explosion_radius == 0 then n else $binomial(n, 1 / $explosion_radius)`},
	{"binomial", "The successes in n tries, each with the chance p.",
		`(n, p) = count(n of chance(p))`},
	{"uniform", "A whole number from low to high, or low if those are backwards.",
		`(low, high) = between(low, max(low, high))`},
	{"floor_between", "A real number between a and b, rounded down.",
		`(a, b) {
			let low = min(a, b)
			let high = max(a, b)
			if low == high then floor(low) else pick n in floor(low) .. ceil(high) - 1 by min(high, n + 1) - max(low, n)
		}`},
	{"chance_between", "A roll whose chance is a real number from low to high.",
		`(low, high) {
			let areas = [clamp(p, 0, 1) ^ 2 / 2 + max(0, p - 1) for p in [low, high]]
			chance(if low < high then (areas[2] - areas[1]) / (high - low) else low)
		}`},
	{"ratio", "A quotient, which is 0 if the divisor is.",
		`(top, bottom) = if bottom == 0 then 0 else top / bottom`},
	{"challenge", "One step of a draw by weight that meets the entries one at a time.",
		`(total, winner, entry, weight) = {
			total: total + weight,
			winner: if weight > 0 and chance(weight / (total + weight)) then entry else winner,
		}`},
}
