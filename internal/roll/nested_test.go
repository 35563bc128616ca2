package roll

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
)

const nestedPrelude = `
stat luck = 2
stat on = true
state m = 1 in 0..3 step 1
state purse = 0
bag deck = n in [1, 2, 4] by n - 1
table t
  | level | base | slope |
  | 1     | 50%  | -1%   |
  | 2     | 20%  | 0     |
  | 3     | 0    | 1/30  |
state seen = 0 in 0..3 per t
rule few(xs in list of -9..90) = sum(xs)
rule twice = 2 * luck
rule reset { set m = 0; 3 }
rule same(x) = x
rule boxed(x, won = true) = { n: x, won: won }
rule deep(k, x) = if k == 0 then x else x + deep(k - 1, x + m)
`

// Each operand compiles to a shape that what is around it may absorb.
var operands = []string{
	"2", "1/3", "p", "luck", "twice", "luck * m", "m", "purse", "d4", "2d3 - 1", "d4 / 2", "between(0, floor(luck))", "deck",
	"reset", "{ set purse = 7; 1 }", "{ set m = m + 1; m }", "{ let x = d3; x + x }", "{ let x = luck + m; set m = 2; x }",
	"if on then 1 else d3", "if luck > 2 then reset else 2", "if chance(1/3) then 1 else reset", "if chance(luck / 5) then 1 else 2",
	"{ let won = chance(m / 4); set m = if won then 0 else m + 1; if won then 2 else 1 }",
	"pick { 30 => 1, 1 => d2 }", "pick { 1 + m => 1, 5 - luck => 2 }", "(pick r in t by r.base + r.slope * luck * luck).base",
	"d3 given it > 1", "{ set m = m + 1; deck } given it > m or chance(1/2)", "seen[d3]", "{ set seen[d3] = m + d2; seen[1] }",
	"2147483647", "d2 * 4503599627370497", "9223372036854775807 - d2", "1.01 ^ 40", "luck * 1.01 ^ 40", "(m + luck) / 3 ^ 50",
}

// Each setting makes a number of operands, which stand for the $ signs.
var settings = []string{
	"$", "$ + $", "$ - 2 * $", "$ * $", "0 * $", "$ / 3 + $", "$ // 2", "$ mod 3", "max($, $)", "max(0, $)", "min(9, $, $)", "clamp($, 0, $)",
	"{ n: $ }.n", "{ n: $, k: 1 }.n", "{ k: $, n: $ }.n", "{ in: { n: $ } }.in.n", "boxed($).n", "boxed($, chance(1/2)).n", "same($)", "deep(2, $)",
	"{ let a = $; 1 }", "{ let a = $; a }", "{ let a = $; { n: a } }.n", "{ let a = $; let b = $; a - b + a }", "{ set purse = $; purse }",
	"{ let a = $; set m = 3; a + $ }", "{ let won = $ > d3; if won then $ else m }",
	"if $ > 1 then $ else 0", "if on then $ else 1", "if chance($ / 4) then $ else 1", "(if chance(1/2) then { n: $ } else { n: 1 }).n",
	"pick { 1 => $, 2 => $ }", "pick x in [$, $]", "{ let w = $; pick { w => 1, 1 => 2 } }", "{ let w = $; pick x in 1..3 by x + w }",
	"sum(2 of $)", "max([$ - i for i in 1..3])", "sum([$ for i in 1..3 if $ > i])", "max([0] + [$ for i in 1..m])", "count(2 of $ > 1)",
	"(2 of { n: $ })[1].n", "sum(highest(2, [$, $, 1]))", "between(0, floor($))", "dice(2, 1 + abs(floor($)))", "[$, $][d2]",
	"($) given it > m + luck or chance(1/3)", "({ n: $ } given it.n < 2 or chance(1/2)).n", "sum($ until it > twice or chance(1/9))", "sum($ while chance(2/3))",
	"last({ n: $ } until chance(1/3)).n", "max([$, $] by -it)", "highest(1, [$, 1, $] by it > d3)[1]", "sum(first(2, flatten([[$], [$, 1]])))",
	"sum(pick x in [$, 1, $] take 2 distinct x > m)", "{ set seen = [$, 1, $]; sum(seen) }", "few([$, $])",
	"if $ in 1..$ then 1 else 0", "$ ^ 2", "round($, 1)", "if $ <= $ then 1 else 0", "if { n: $ } == { n: $ } then 1 else 0",
}

func TestShapesAgreeInEverySetting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fill := func(setting string, operand func() string) string {
		for strings.Contains(setting, "$") {
			setting = strings.Replace(setting, "$", "("+operand()+")", 1)
		}
		return setting
	}
	var nested func(depth int) string
	nested = func(depth int) string {
		if depth == 0 {
			return operands[random.IntN(len(operands))]
		}
		return fill(settings[random.IntN(len(settings))], func() string { return nested(random.IntN(depth)) })
	}
	for i, setting := range settings {
		var bodies []string
		for _, operand := range operands {
			bodies = append(bodies, fill(setting, func() string { return operand }), fill(setting, func() string { return nested(2) }))
		}
		for j, body := range bodies {
			w := parse(t, nestedPrelude+fmt.Sprintf("rule r(p = 1 in 0..2) = %s\nrule s(p = 1) = { n: %[1]s }\nrule u(p = 1) = [%[1]s for i in 1..2] + [%[1]s]", body))
			w.program.Rules = []*ir.Rule{w.rule("r"), w.rule("s"), w.rule("u")}
			w.exercise(uint64(100*i+j), 8, everyday)
			w.exercise(uint64(100*i+j), 4, awkward)
		}
	}
}
