package lint

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/solve"
)

// judged checks that each pack has one finding of a code, with some words, or none if those are "".
func judged(t *testing.T, code, prefix string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got := lint(t, prefix+text).Findings
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || got[0].Code != code || !strings.Contains(got[0].Message+" "+got[0].Hint, want)) {
			t.Errorf("%s\nwant %q\n got %v", text, want, got)
		}
	}
}

func TestOffByOne(t *testing.T) {
	const pack = "stat n = 5 in 5..7\nstat chance = 5 in 5..7\nstat dc = 5 in 5..7\n" +
		"table t\n| k | w | upto | last | below |\n| a | 7 | 7 | 6 | 8 |\n| b | 93 | 100 | 99 | 101 |\n"
	judged(t, offByOne, pack, map[string]string{
		"rule a = between(0, 99) <= n":                                    "at a rate of 5 it is true for 6 of the 100 faces of between(0, 99) Write < in place of <=",
		"rule a = n >= between(0, 999)":                                   "Write > in place of >=",
		"rule a = d100 < n":                                               "true for 4 of the 100",
		"rule a = d100 - 1 <= n + 10":                                     "true for 6 of",
		"rule a = between(0, 99) > n":                                     "false for 6 of",
		"rule a = d100 >= chance":                                         "false for 4 of",
		"rule a = d100 >= 100 - n":                                        "true for 6 of",
		"rule a = between(0, 99) > 100 - n":                               "true for 4 of",
		"rule a = between(0, 99) <= 25":                                   "at a rate of 25 it is true for 26 of",
		"rule a = between(0, 99) / 100 <= 25%":                            "true for 26 of",
		"rule a = between(0, 99) <= min(n, 95)":                           "true for 6 of",
		"rule a = between(0, 255) <= chance":                              "6 of the 256",
		"rule crit_rate = 3\nrule a = d100 < crit_rate":                   "true for 4 of",
		"rule a { let r = between(0, 99); r <= n }":                       "true for 6 of",
		"rule a = count([r < n for r in 3 of d100])":                      "true for 4 of",
		"rule rand(m) = between(0, m)\nrule a = rand(100) < n":            "between(0, m) has 101 faces, not 100",
		"rule a = between(0, 99) <= (pick x in t).w":                      "true for 6 of",
		"rule a(x in t) = between(0, 99) <= x.upto":                       "true for 6 of",
		"rule a = between(0, 100) < 50":                                   "101 faces, not 100",
		"rule a = between(0, 1000) == 0":                                  "1,001 faces, not 1,000",
		"rule a = between(1, 99) <= n":                                    "99 faces, not 100",
		"rule a = between(0, sum([x.w for x in t])) < t[1].w":             "one face more than sum(",
		"event e\nsource s { on e if d100 < chance { n += 1 } }":          "true for 4 of",
		"rule a = between(0, 99) <= 3":                                    "at a rate of 3 it is true for 4 of",
		"rule a = between(0, 99) <= 3 + n":                                "true for 6 of",
		"rule a = d99 <= chance":                                          "99 faces, not 100",
		"rule a = (pick x in 0..99) <= n":                                 "true for 6 of",
		"rule a = (pick x in 0..100) < n":                                 "101 faces, not 100",
		"rule a = between(0, 20) == 0":                                    "21 faces, not 20",
		"rule a = min(between(0, 99), between(0, 99)) <= n":               "true for 6 of",
		"rule a = min(2 of d100) < n":                                     "true for 4 of",
		"rule a { let r = between(0, 100); { shown: r, hit: r < n } }":    "101 faces, not 100",
		"rule next(m = 100) = between(0, m - 1)\nrule a = next(100) <= n": "true for 6 of",

		"rule a = between(0, 99) < 3 or d99 <= n or between(0, 19) == 0 or min(d100, 50) < n": "",
		"rule a { let r = between(0, 99); if r <= 32 then 1 else if r <= 66 then 2 else 3 }":  "",
		"rule a = between(0, 99) < n and d100 <= n and d100 > n and between(0, 99) >= n":      "",
		"rule a = between(0, 99) <= n - 1 or d100 < n + 1 or between(0, 99) + 1 <= n":         "",
		"rule a = d100 > 100 - n or between(0, 99) >= 100 - n or d100 >= 101 - n":             "",
		"rule a = between(0, 99) <= 4 or d100 < 51 or between(0, 99) > 94":                    "",
		"rule a = between(0, 99) <= max(n - 1, 0) or d100 < (if n > 5 then 6 else 11)":        "",
		"rule a = d100 >= 95 or d100 >= n or d100 < dc or d100 < 100 or d100 == 100":          "",
		"rule a = d20 < n or between(0, 5) <= n or 2d50 < n or d100 + n < 50":                 "",
		"rule a = between(0, 99) <= between(0, 99) or 100 - d100 < n":                         "",
		"rule a(x in t) = between(0, 99) <= x.last or d100 < x.below":                         "",
		"rule a { let q = between(0, 100); if q >= 80 then 2 * q else q }":                    "",
		"rule age = between(0, 99)\nrule a = age <= 65":                                       "",
		"rule a = between(1, sum([x.w for x in t])) <= t[1].w or between(0, n) < 3":           "",
		"@allow \"off-by-one\"\nrule a = d100 < n":                                            "",
	})
}

// The solver counts the faces, and lint must warn just when they are not the rate or all the others.
func TestOffByOneAgreesWithTheOdds(t *testing.T) {
	said := regexp.MustCompile(`it is (true|false) for (\d+) of the 100`)
	for _, die := range []string{"d100", "between(0, 99)", "d100 - 1", "between(0, 99) + 1", "101 - d100"} {
		for _, form := range []string{"%s OP chance", "chance OP %s", "%s OP 100 - chance", "(%s) * 1%% OP chance / 100"} {
			for _, op := range []string{"<", "<=", ">", ">="} {
				text := "stat chance = 5 in [5]\nrule a = " + fmt.Sprintf(strings.Replace(form, "OP", op, 1), die)
				pack := parse(t, text)
				env := pack.NewActor(0).Env().Clone()
				d, err := solve.New(pack.Program(), solve.Limits{}).Dist(t.Context(), &pack.Program().Rules[0].Query, &env)
				if err != nil {
					t.Fatal(err)
				}
				rare := 0
				if d.P(1).Less(d.P(0)) {
					rare = 1
				}
				want, got := fmt.Sprintf("%s %.0f", d.Value(rare), 100*d.P(rare).Float64()), d.Value(rare).String()+" 5"
				for _, f := range lint(t, text).Findings {
					got = strings.Join(said.FindStringSubmatch(f.Message)[1:], " ")
				}
				if got != want {
					t.Errorf("%s: lint has %s, the solver %s", text, got, want)
				}
			}
		}
	}
}
