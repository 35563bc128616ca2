package lint

import "testing"

func TestTotalsOfGroups(t *testing.T) {
	const pack = `table t numbered with zones as list
| foe | rare  | p     | level | zones |
| bat | false | 66.7% | 1     | a, b  |
| bat | true  | 33.4% | 5     | a     |
| imp | false | 1/2   | 1     | b     |
| imp | true  | 40%   | 5     | c     |
| orc | false | 100%  | 1     | d     |
stat foe = "bat"
`
	const plain = `table u numbered
| g | chance | weight | odds |
| 1 | 33.3   | 33     | 1    |
| 1 | 66.6   | 67     | 3    |
| 2 | 60     | 60     | 2    |
| 2 | 39     | 39     | 5    |
| 3 | 100    | 100    | 1    |
`
	const imp = `the rates where foe is "imp" total 90%`
	judged(t, percentTotal, pack, map[string]string{
		`rule a = pick x in [r for r in t if r.foe == foe] by x.p`:                                       imp,
		`rule a = pick x in [r for r in t if "imp" == r.foe] by x.p`:                                     imp,
		`rule a { let rows = [r for r in t if r.foe == foe]; pick x in rows by x.p }`:                    imp,
		"rule of_foe(f = \"bat\") = [r for r in t if r.foe == f]\nrule a = pick x in of_foe(foe) by x.p": imp,
		`rule a = pick x in t by if x.foe == foe then x.p else 0`:                                        imp,
		`rule a(z in ["a", "b", "c", "d"]) = pick x in [r for r in t if z in r.zones] by x.p`:            `They also total 40% where zones has "c"`,
		`rule a = pick x in [r for r in t if r.level == 5 and r.foe == "imp"] by x.p`:                    `where level is 5 and foe is "imp" total 40%`,
		`rule a = pick x in [r for r in t if r.foe == foe and r.p > 0] by x.p * 100`:                     `where foe is "imp" and r.p > 0 total 90%`,
		`rule a = pick x in [r for r in t if r.foe in ["imp", "orc"]] by x.p`:                            `total 190%`,
		plain + `rule a(g in 1..3 step 1) = pick x in [r for r in u if r.g == g] by x.chance`:            `where g is 2 total 99%`,
		plain + `rule a = pick x in [r for r in u if r.g == 2] by x.chance / 100`:                        "Make them total 100, as other groups do.",

		plain + `rule a(g in 1..3 step 1) = pick x in [r for r in u if r.g == g] by x.weight`:                                                 "",
		plain + `rule a(g in 1..3 step 1) = pick x in [r for r in u if r.g == g] by x.odds`:                                                   "",
		`rule a = pick x in [r for r in t if r.foe == "bat" and not r.rare] by x.p`:                                                           "",
		`rule a(f in ["bat", "orc"]) = pick x in [r for r in t if r.foe == f] by x.p` + "\nrule b = pick x in t":                              "",
		"rule of_foe(f = \"bat\") = [r for r in t if r.foe == f]\nrule a = pick x in of_foe(\"bat\") by x.p":                                  "",
		`rule a = pick x in [r for r in t if r.foe == "imp"] by x.p otherwise 0`:                                                              "",
		`rule a = pick x in [r for r in t if r.rare == true and r.foe == "bat"] by x.p`:                                                       "",
		`rule a(n in 1..5) = pick x in [r for r in t if r.level <= n] by x.p`:                                                                 "",
		"table u\n| k | g | p |\n| a | x | 30% |\n| b | y | 70% |\nrule a(g in [\"x\", \"y\"]) = pick x in [r for r in u if r.g == g] by x.p": "",
	})
}

func TestRowsThatAWalkNeverGives(t *testing.T) {
	const pack = `table t
| k | upto | w | kind | name |
| a | 2    | 2 | x    | A    |
| b | 5    | 3 | x    | B    |
| c | 6    | 1 | y    | C    |
`
	const walk = "rule walk(i, r) = if r <= t[i].w then t[i] else walk(i + 1, r - t[i].w)\n"
	const never = `no roll of a ever gives "c" from table t`
	judged(t, unreachable, pack, map[string]string{
		"rule a { let r = between(0, 5); [x for x in t if x.upto >= r][1] }":                               never,
		"rule a { let r = d5; [x.name for x in t if x.upto >= r][1] }\nrule b(n = 1) = [a, a][n]":          never,
		"rule a { let r = d5; let x = last([x for x in t if x.upto - x.w < r]); { item: x.name, n: d4 } }": never,
		"rule a { let r = d5; min([x for x in t if x.upto >= r] by it.upto) }":                             never,
		"rule a { let r = d5; t[count([x.upto < r for x in t]) + 1] }":                                     never,
		"rule a { let r = d5; [t[i] for i in 1..3 if t[i].upto >= r][1] }":                                 never,
		"rule a = if chance(5%) then t[d2] else \"none\"":                                                  never,
		walk + "rule a = walk(1, between(0, 5)).name":                                                      never,
		"table u\n| roll | v |\n| 1 | x |\n| 2 | y |\n| 3 | z |\nrule a = u[d2 + 1].v":                     "gives 1 from table u",
		"stat n = 0 in 0..1\nrule a { let r = d4 + n * n; [x for x in t if x.upto >= r][1] }":              "at the values tried",
		"rule a { let r = d5; let x = [x for x in t if x.upto >= r][1]; between(x.w, 9) * 2 }":             never,
		"rule a = t[between(1, len(t) - 1)].w + d6":                                                        never,
		"rule a { let r = d5; [x for x in t if r > x.upto - x.w and r <= x.upto] }":                        never,
		"rule a { let r = pick n in 1..5; [x for x in t if x.upto >= r][1] }":                              never,

		"rule a { let r = d6; [x for x in t if x.upto >= r][1].w + d6 }":                                                             "",
		"rule a = t[d2].w + (if chance(50%) then t[d2 + 1].w else 0)":                                                                "",
		"rule a = [x.k for x in t if d6 <= x.w]":                                                                                     "",
		"rule a { let r = d6; [x for x in t if x.upto >= r][1] }":                                                                    "",
		walk + "rule a = walk(1, d6)":                                                                                                "",
		"rule a = t[d2]\nrule b = t[d2 + 1].name":                                                                                    "",
		"rule a = if chance(1%) then t[\"c\"] else t[d2]":                                                                            "",
		"stat n = 0 in 0..1 step 1\nrule a = t[d2 + n]":                                                                              "",
		"stat n = 0\nrule a = t[min(d2 + n, 3)]":                                                                                     "",
		"rule a(n in 1..2 step 1) = { row: t[n], gold: d6 }":                                                                         "",
		"rule a { let r = d5; [x for x in t if x.kind == \"x\" and x.upto >= r][1] }":                                                "",
		"rule a { let k = pick { 1 => \"a\", 1 => \"b\" }; [x for x in t if x.k == k][1] }":                                          "",
		"@allow \"unreachable\"\nrule a = t[d2]":                                                                                     "",
		"table u with roll as ranges\n| k | roll |\n| a | 1-6 |\n| b | - |\nrule a { let r = d6; [x for x in u if r in x.roll][1] }": "",
	})
}
