package packgen

import (
	"strings"
)

// In a template, $ and a kind's letter stand for an expression of that kind.
// $X is one of the kind being made, $x a list of those, and $I an item of the
// list being made. $W is a small whole number, $P a probability, and $G a
// weight. A template that starts with ! often fails, and one with ~ sets state.

var leaves = map[kind][]string{
	number: {
		"0", "1", "2", "3", "-2", "0.5", "25%", "7/3", "luck", "level", "misses", "purse", "tool.price", "~token",
		"d2", "d3", "d4", "d4", "2d2", "2d3", "between(-1, 1)", "4611686018427387904", "1/3037000507",
	},
	boolean: {"true", "false", "blessed", "owed", "chance(50%)", "chance(1/3)"},
	text:    {`"tin"`, `"gold"`, "mode", "mood"},
	row:     {"tool", "last", `ores["gold"]`, "ores[d3]", "~vein", "pick o in ores by o.weight"},
	record:  {"{ gold: $N, won: $B, ore: $R }"},
	numbers: {"[1, 2, 2]", "1..3", "0..1 step 50%", "2 of d3", "3 of d2", "3 of d3", "[d2, d4]"},
	bools:   {"[true, false]", "2 of $B"},
	texts:   {"[$T, $T]"},
	rows:    {"[o for o in ores]", "2 of $R"},
	records: {"[$C]"},
}

var forms = map[kind][]string{
	number: {
		"$N + $N", "$N + $N", "$N - $N", "$N * $N", "-$N", "$N / (1 + $W)", "$N // (1 + $W)", "$N mod (1 + $W)",
		"!$N / $N", "!$N // $N", "!$N mod $N", "$N ^ $W", "!$W ^ -$W", "!clamp($N, -2, 9) ^ 0.5",
		"floor($N)", "ceil($N / d3)", "trunc($N / 2)", "round($N / d4)", "round($N, $W - 1)", "!round($N, $P)", "abs($N)",
		"clamp($N, 0, $W)", "!clamp($N, $N, $N)", "sqrt(abs($N))", "!sqrt($N)", "ln(1 + $W)", "!ln($N)", "exp($W)",
		"min($N, $N)", "max($N, $N, $N)", "max($n + [0])", "min([9] + $n)", "!max($n)", "!min($n)",
		"sum($n)", "sum($n)", "sum(highest($W, $n))", "sum(lowest($W, $n + $n))", "sort($n + [1, 2])[2]",
		"len($n)", "len($r)", "len(unique($t))", "count($b)", "$R.price", "$C.gold", "tiers[d3].bonus", "!tiers[$W + 0].bonus",
		"dice($W, 1 + $W)", "!dice($W - 1, $W)", "between(0, $W)", "!between($W, $P)",
	},
	boolean: {
		"$N < $N", "$N <= $N", "$N > $N", "$N >= $N", "$N == $N", "$N != $N", "$T == $T", "$n == $n", "$C != $C",
		"$R < $R", `$R >= "tin"`, `$R == "gold"`, "$R == $T", "!$R < $T", "$B < $B", "max($B, $B)",
		"not $B", "$B and $B", "$B or $B", "$N in $n", "$R in $r", `$R in ["tin", "gold"]`, "$T in $r",
		"any($b)", "all($b)", "chance($P)", "chance($P)", "chance($N)", "$R.shiny", "$C.won",
	},
	text: {
		"$T + $T", "$R + $T", "$R.word", "if $B then $R else $T",
		`pick o in ores by o.rate otherwise "nothing"`,
	},
	row:     {"max($R, $R)", "min($r + [tool])", "$C.ore", "!ores[$T]", "!ores[$W + 0]", "highest(2, $r + [last, tool])[2]"},
	record:  {"{ gold: $N, won: $B, ore: $R }", "{ won: $B, ore: $R, gold: $N }"},
	numbers: {"sort($n)", "highest($W, $n)", "lowest($W, $n)", "1..$W", "!$W..3 step $P", "!highest($W - 1, $n)"},
	bools:   {"sort($b)", "highest(2, $b)"},
	texts:   {"$r + $t"},
	rows:    {"sort($r)", "lowest($W, $r)", "pick o in ores by o.weight take $W"},
}

var (
	anyForms = []string{
		"if $B then $X else $X", "pick { 1 + $G => $X, $G => $X }", "!pick { $G - 1 => $X, $G => $X, $G => $X }",
		"pick { 25% => $X, else => $X }", "!pick { $P => $X, $P => $X, else => $X }",
	}
	itemForms = []string{"($x + [$X])[1]", "!$x[$W]", "!pick o in $x"}
	listForms = []string{"[$I, $I]", "$W of $I", "2 of $I", "!($W - 1) of $I", "$X + $X", "$X + []", "unique($X)", "pick o in $X take $W"}

	wholes        = []string{"0", "1", "2", "2", "3", "level", "misses", "d2", "d3", "between(0, 2)"}
	probabilities = []string{"0", "1", "30%", "1/3", "level / 4", "(misses + 1) / 5", "d2 / 3", "luck / 7", "1/4294967311"}
	statements    = []string{
		"set misses = misses + 1", "set misses = $W", "!set misses = $P", "set purse = $N", "set purse = purse + $N",
		"set owed = $B", "set last = $R", `set mood = if $B then "easy" else "hard"`, "!set mood = [mode, $T][d2]",
	}
)

// expr returns an expression that may stand as any operand.
func (g *generator) expr(k kind, depth int) string {
	if local, ok := g.find(g.locals, k); ok && (g.oneIn(4) || depth <= 0 && !g.oneIn(3)) {
		return local.text
	}
	if rule, ok := g.find(g.rules, k); ok && depth >= 0 && g.oneIn(5) {
		g.sets = g.sets || rule.sets
		return g.fill(rule.text, k, depth)
	}
	if g.forms != 0 && depth > 0 && g.oneIn(4) {
		if written := g.extra(k, depth); written != "" {
			return "(" + written + ")"
		}
	}
	var written string
	switch roll := g.random.IntN(20); {
	case depth <= 0 || roll < 2:
		written = g.fill(g.template(leaves[k]), k, 0)
	case roll < 7:
		return g.block(k, depth)
	case roll < 9:
		written = g.fill(g.template(anyForms), k, depth)
	case k.isList() && roll < 13:
		return g.comprehension(k, depth)
	case roll == 13:
		written = g.weighted(k, depth)
	case k.isList() && (roll < 18 || forms[k] == nil):
		written = g.fill(g.template(listForms), k, depth)
	case !k.isList() && roll == 14:
		written = g.fill(g.template(itemForms), k, depth)
	default:
		written = g.fill(g.template(forms[k]), k, depth)
	}
	return "(" + written + ")"
}

// find returns one of the names of a kind that may be used here.
func (g *generator) find(names []name, k kind) (found name, ok bool) {
	fitting := 0
	for _, n := range names {
		if n.kind == k && !(g.pure && n.sets) {
			if fitting++; g.oneIn(fitting) {
				found = n
			}
		}
	}
	return found, fitting > 0
}

// template returns one of those that may be used here, without its mark.
func (g *generator) template(choices []string) string {
	for {
		choice, risky := strings.CutPrefix(among(g, choices...), "!")
		choice, sets := strings.CutPrefix(choice, "~")
		if (g.risky || !risky) && !(sets && g.pure) {
			g.sets = g.sets || sets
			return choice
		}
	}
}

// fill returns a template with an expression at each $.
func (g *generator) fill(template string, k kind, depth int) string {
	pieces := strings.Split(template, "$")
	for i, piece := range pieces[1:] {
		var part string
		switch piece[0] {
		case 'X':
			part = g.expr(k, depth-1)
		case 'x':
			part = g.expr(k.list(), depth-1)
		case 'I':
			part = g.expr(k.item(), depth-1)
		case 'W':
			part = among(g, wholes...)
		case 'P':
			part = "(" + among(g, probabilities...) + ")"
		case 'G':
			part = g.weight(depth - 1)
		default:
			part = g.expr(kind(piece[0]), depth-1)
		}
		pieces[i+1] = part + piece[1:]
	}
	return strings.Join(pieces, "")
}

func (g *generator) weight(depth int) string {
	defer func(pure bool) { g.pure = pure }(g.pure)
	g.pure = true
	return "abs(" + g.expr(number, depth-1) + ")"
}

// scope returns what ends the locals that are bound from now on.
func (g *generator) scope() func() {
	outer := len(g.locals)
	return func() { g.locals = g.locals[:outer] }
}

func (g *generator) block(k kind, depth int) string {
	defer g.scope()()
	var lines []string
	for range 1 + g.random.IntN(4) {
		if g.oneIn(4) && !g.pure {
			g.sets = true
			lines = append(lines, g.fill(g.template(g.statements()), k, depth-1))
			continue
		}
		local := among(g, k, number, among(g, kinds...))
		value := g.expr(local, g.random.IntN(depth))
		lines = append(lines, "let "+g.bind(local)+" = "+value)
	}
	return "{ " + strings.Join(append(lines, g.expr(k, depth-g.random.IntN(2))), "; ") + " }"
}

func (g *generator) comprehension(k kind, depth int) string {
	defer g.scope()()
	from := among(g, k, numbers, rows)
	list := g.expr(from, depth-1)
	loop := " for " + g.bind(from.item()) + " in " + list
	if g.oneIn(3) {
		loop += " if " + g.expr(boolean, depth-1)
	}
	return "[" + g.expr(k.item(), depth-1) + loop + "]"
}

// weighted returns a pick or a take whose weight can read the item.
func (g *generator) weighted(k kind, depth int) string {
	list, item, ending := "($x + [$X])", k, g.template([]string{" + 1", "!", " * 0 + 1/9 otherwise $X", "! otherwise $X"})
	if k.isList() {
		list, item, ending = "$X", k.item(), " take $W"
	}
	list, ending = g.fill(list, k, depth), g.fill(ending, k, depth)
	defer g.scope()()
	return "pick " + g.bind(item) + " in " + list + " by " + g.weight(depth) + ending
}
