// Package packgen writes random packs that load, for tests that two ways of
// running a pack agree.
//
// Between them the packs use every form and function of rules. Their dice are
// small, so that most rules have few enough paths to try them all, and some of
// their rolls fail.
package packgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Pack returns the text of a pack, which depends on the seed alone. Each of its
// rules can be named without arguments; later ones call earlier ones.
func Pack(seed uint64) string { return newGenerator(seed).pack() }

func newGenerator(seed uint64) *generator {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0))}
	g.risky = g.oneIn(2)
	return g
}

func (g *generator) pack() string {
	var text strings.Builder
	text.WriteString(g.preamble() + g.extraDeclarations())
	for i := range 3 + g.random.IntN(3) {
		text.WriteString(g.rule(fmt.Sprint("r", i+1)))
	}
	return text.String()
}

// kind is a type. Each has a letter, by which templates ask for an expression of it.
type kind byte

const (
	number  kind = 'N'
	boolean kind = 'B'
	text    kind = 'T'
	row     kind = 'R' // of ores
	record  kind = 'C' // { gold: number, won: bool, ore: row }
	numbers kind = 'n' // a list's letter is the lower case of its items'
	bools   kind = 'b'
	texts   kind = 't'
	rows    kind = 'r'
	records kind = 'c'
)

var kinds = []kind{number, number, number, number, boolean, boolean, text, row, record, numbers, numbers, numbers, bools, texts, rows, records}

func (k kind) isList() bool { return k >= 'a' }
func (k kind) item() kind   { return k - 'a' + 'A' }
func (k kind) list() kind   { return k - 'A' + 'a' }

// name is a local, or a template for calling a rule.
type name struct {
	text string
	kind kind
	sets bool
}

type generator struct {
	random *rand.Rand
	forms  Forms
	risky  bool // it may write what often fails
	live   bool // amounts may read stats and ranks
	rules  []name
	locals []name
	named  int  // locals so far
	pure   bool // it is inside a weight, which may change nothing
	sets   bool // the rule so far may change state
}

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func among[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) preamble() string {
	weight := func() string { return among(g, "0", "1", "1", "2", "7", "1/3", "2.5", "3000000000") }
	return fmt.Sprintf(`table ores
  | ore   | weight | rate | price | shiny | word |
  | stone | 4 | 25%% | 1 | false | dull |
  | tin   | %s | 1/8 | %s | false | dull |
  | gold  | %s | %s | 80 | true | bright |
table tiers
  | tier | bonus |
  | 1 | 0 |
  | 2 | 1.5 |
  | 3 | -2 |
stat luck = %s
stat level = %s in 0..3 step 1
stat blessed = %s
stat tool = "tin" in ores
stat mode = "easy" in ["easy", "hard"]
state misses = %s in 0..3 step 1
state purse = 0
state owed = false
state last = "stone" in ores
state mood = "easy" in ["easy", "hard"]
bag token = x in [1, 2, 4] by %s
bag vein = o in ores
`, weight(), among(g, "1", "5", "0.5"), weight(), among(g, "0", "10%", "5/8"),
		among(g, "0", "1", "2.5", "-1", "1/3"), among(g, "0", "1", "2"), among(g, "true", "false"),
		among(g, "0", "1"), among(g, "1", "x // 2", "x mod 2 + 1"))
}

func (g *generator) rule(called string) string {
	result := among(g, kinds...)
	g.locals, g.sets = nil, false
	var params, args []string
	for range among(g, 0, 0, 1, 2) {
		param := among(g,
			[3]string{"N", "1", "$N"}, [3]string{"N", "2 in 0..4 step 1", "$W"}, [3]string{"N", "0 in -9..90", "$N"},
			[3]string{"B", "true", "$B"}, [3]string{"R", `"gold" in ores`, "$R"}, [3]string{"n", "[1, 2]", "$n"})
		params, args = append(params, g.bind(kind(param[0][0]))+" = "+param[1]), append(args, param[2])
	}
	var body string
	if depth := 2 + g.random.IntN(2); g.oneIn(5) {
		left := g.bind(number)
		again := called + "(" + strings.Join(append(append([]string(nil), args...), left+" - 1"), ", ") + ")"
		params, args = append(params, left+" = 2"), append(args, "$W")
		body = g.fill("if "+left+" <= 0 or $B then $X else "+g.recursion(result, again), result, depth)
	} else {
		body = g.expr(result, depth)
	}
	g.rules = append(g.rules, name{called, result, g.sets})
	if params == nil {
		return fmt.Sprintf("rule %s = %s\n", called, body)
	}
	g.rules = append(g.rules, name{called + "(" + strings.Join(args, ", ") + ")", result, g.sets})
	return fmt.Sprintf("rule %s(%s) = %s\n", called, strings.Join(params, ", "), body)
}

// recursion returns a template that builds on a rule's call of itself.
func (g *generator) recursion(result kind, again string) string {
	switch {
	case result == number || result.isList():
		return among(g, "$X + "+again, again+" + $X")
	case result == boolean:
		return among(g, "not "+again, "$B and "+again)
	}
	return again
}

// bind brings a new local into scope.
func (g *generator) bind(k kind) string {
	g.named++
	local := fmt.Sprint("v", g.named)
	g.locals = append(g.locals, name{text: local, kind: k})
	return local
}
