package roll

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
)

func (w *twins) rule(name string) *ir.Rule { return w.program.ByName[name].(*ir.Rule) }

// unmix returns where a roll must start for its first word to be this one.
func unmix(z uint64) uint64 {
	inverse := func(odd uint64) uint64 {
		return new(big.Int).ModInverse(new(big.Int).SetUint64(odd), new(big.Int).Lsh(big.NewInt(1), 64)).Uint64()
	}
	z = (z ^ z>>31 ^ z>>62) * inverse(0x94d049bb133111eb)
	z = (z ^ z>>27 ^ z>>54) * inverse(0xbf58476d1ce4e5b9)
	return z ^ z>>30 ^ z>>60
}

// Every form is given first words at and around each of its boundaries, which
// are all at multiples of 1/21. Only the later words settle those.
func TestUndecidedDraws(t *testing.T) {
	const prelude = `
stat s = 1
state m = 0 in 0..3 step 1
state one = 1
bag b = x in [1, 2, 3]
bag long = x in 1..21
table t
  | k | w |
  | a | 1 |
  | b | 2 |
  | c | 4 |
`
	for _, body := range []string{
		"chance(1/3)", "chance(s / 7)", "chance(one / 3)", "if chance(2/3) then 1 else 2", "if chance(s / 3) then 1 else d1",
		"chance(0)", "chance(1)", "d3", "d7 + one", "dice(one, 7)", "between(s, 7 * s)", "between(one, 21)", "b", "long",
		"pick r in t", "pick r in t by r.w", "pick r in t by r.w * s", "pick r in t by r.w * s * s", "pick r in t by r.w * one * one",
		"pick { 1 => 1, 0 => 2, 2 => 3, 0 => 4 }", `pick r in t by r.w * s * s / 21 otherwise "z"`, "pick r in t by r.w take 1",
		"pick r in t by (if r.w > one - 1 then r.w else 0)", "pick r in t by (if r.w != 2 * one then r.w + s * r.w // 4 * 2 else 0)",
		"pick r in [r for r in t if r.w != 2 * one] by r.w + s * (r.w // 2)", "{ let coin = d3; coin + (between(s, 7 * s) + coin) // 2 }",
		"{ let won = chance((1 + m) / 7); set m = if won then 0 else m + 1; won }",
	} {
		w := parse(t, prelude+"rule r = "+body)
		for k := range int64(22) {
			boundary := threshold(Word{k, 21})
			for _, word := range []uint64{boundary - 1, boundary, boundary + 1} {
				if draw.Mix(unmix(word)) != word {
					t.Fatal("unmix is wrong")
				}
				for range 4 { // for states and bags to move on
					w.roll(w.rule("r"), unmix(word))
				}
			}
		}
		if w.tally.givenUp > w.tally.sound/2 {
			t.Errorf("%s: gave up on %d of %d", body, w.tally.givenUp, w.tally.sound)
		}
	}
}

func TestWideDrawsAreSettledByASecondWord(t *testing.T) {
	w := parse(t, `
state wide = 6000000000000000001
stat far = 6000000000000000001
rule r = [between(1, wide), between(1, far), between(1, 6000000000000000001), dice(1, wide)]
rule s = chance(2000000000000000000 / wide)`)
	if w.exercise(1, 1, nil); w.tally.sound != 2 {
		t.Fatalf("%+v", w.tally)
	}
	for next := range uint64(2000) {
		w.roll(w.rule("r"), next)
		w.roll(w.rule("s"), next)
	}
	if w.tally.givenUp > 0 {
		t.Errorf("gave up on %d rolls", w.tally.givenUp)
	}
}

func TestArithmeticNearOverflow(t *testing.T) {
	var text strings.Builder
	for i, body := range []string{
		"x + y", "x - y", "x * y", "x / y", "x // y", "x mod y", "-x", "abs(x)", "floor(x)", "ceil(x)", "trunc(x)", "round(x)",
		"x < y", "x == y", "max(x, y)", "sum([x, y, x])", "sort([x, y, 0])", "clamp(x, y, 9)", "16777215 * x + y / 3 + 1",
		"(x * 3 + d2) // 2", "x / 16777215 + 1/7", "x * 1234567890123 + y", "between(x, y)", "dice(3, x)", "len(x..y)",
		"pick { x => 1, y => 2 }", "pick { x => 1, y => 2, else => 3 }", "pick n in [x, y] by n take 2", "chance(x / y)",
		"x ^ 0", "x ^ 3", "round(x, 0)", "round(x, 2)", "round(x / y, 9)", "x in -1..y", "y in x..7", "x in 0..7 step y",
		"x + y // 2", "(x + d6) // 3 - 2 * y", "x + (y + x // 2) // 3 + y // 5 + d4", "16777215 * x + y // 4096", "x / 2 + y // 3",
		"sum([n * x for n in [x, y, 1]])", "max([n / y for n in [1, x, y]])", "min([x - n for n in 1..min(y, 7)])",
		"count([n > y for n in 0..min(x, 2) step 1/2])", "any([n > x for n in 2..min(y, 7)])", "all([n > x for n in 2..min(y, 7)])",
	} {
		fmt.Fprintf(&text, "rule r%d(x, y) = %s\n", i, body)
	}
	w := parse(t, text.String())
	var numbers []ir.Value
	for _, n := range []int64{0, 1, 7, 1<<30 - 1, 1 << 30, 1<<31 - 1, 1 << 31, 1<<32 + 1, 1 << 62, math.MaxInt64} {
		for _, d := range []int64{1, -1, 2, -3, 1<<31 - 1, math.MaxInt64} {
			numbers = append(numbers, ir.OfNum(num.Ratio(n, d)))
		}
	}
	for i, x := range numbers {
		for j, y := range numbers {
			for _, rule := range w.program.Rules {
				w.roll(rule, uint64(i*100+j), x, y)
			}
		}
	}
	if w.tally.givenUp == 0 || w.tally.givenUp > w.tally.sound/3 {
		t.Errorf("gave up on %d of %d", w.tally.givenUp, w.tally.sound)
	}
}

func TestTailCallsLeaveOuterCallsTheirLocals(t *testing.T) {
	w := parse(t, `
rule down(n = 3, other = 0) {
  let mine = d6 + other
  if n <= 0 then mine else pick { 1 => down(n - 1, n), 1 => down(other mod n, mine) + mine * n, 1 => across(n - 1) - mine }
}
rule across(n = 2) { let mine = d4; if mine > 2 then down(n, mine) else sum([down(i - 2, n) * i + mine for i in 1..n]) }`)
	if w.exercise(1, 200, everyday[:5]); w.tally.sound != 400 || w.tally.givenUp > 0 {
		t.Errorf("%+v", w.tally)
	}
}

func TestHugeStatsArePreparedExactly(t *testing.T) {
	w := parse(t, `
stat luck = 0
state m = 1 in 0..3 step 1
rule odds_of(p in 0..1) = chance(p)
rule a = odds_of(luck / 3)
rule b = pick { luck => 1, 1 => 2 }
rule c = pick n in [1, 2] by luck * luck / n / 9 otherwise 3
rule e = floor(luck * 10) + d6
rule f { let p = luck * m / 4; set m = d4 - 1; chance(p) }`)
	for i := range uint64(400) {
		if i%100 == 0 {
			w.set(w.program.Stats[0], ir.OfNum(num.Pow10(-30).Add(num.Ratio(int64(i), 300))))
		}
		for _, rule := range w.program.Rules[1:] {
			if _, gaveUp, err := w.roll(rule, draw.Mix(i+1)); err != nil || gaveUp && rule.Name != "f" {
				t.Fatalf("%s: gave up %v, %v", rule.Name, gaveUp, err)
			}
		}
	}
}

// roll fails the test if the roller gives a result where eval meets a limit.
func TestLimitsHold(t *testing.T) {
	chain := "rule c0 = d6\n"
	for i := 1; i <= 205; i++ {
		chain += fmt.Sprintf("rule c%d = c%d\n", i, i-1)
	}
	const prelude = `
stat n = 1000
stat one = 1
rule down(k) = if k == 0 then 0 else down(k - 1)
rule via(k) = if k == 0 then c5 else via(k - 1)
rule fixed = len(1..1000)
rule kept = len(1..n)
rule w(x) = x
`
	for body, limit := range map[string]string{
		"down(199)": "", "down(200)": "deep", "via(193)": "", "via(194)": "deep", "c199": "", "c200": "deep",
		"dice(1000000, 2)": "", "dice(1000000, 2) + d2": "steps", "len(100001 of 1)": "items", "len((1..n * 60) + (1..n * 60))": "items",
		"sum(900 of fixed)": "", "sum(1000 of fixed)": "steps", "sum(900 of kept)": "", "sum(1000 of kept)": "steps",
		"len(1000 of pick x in 1..500 by w(x))": "steps", "len(2000 of pick x in 1..300 by w(x) * w(one))": "steps",
		"len(2000 of pick x in 1..300 by w(x) * one)": "steps", "count(1000 of d6 in 1..1000)": "steps", "d6 in 1..100001": "items",
		"{ let row = n of 1; len(n of row) }": "parts",
	} {
		w := parse(t, chain+prelude+"rule r = "+body)
		for range 2 { // the second finds things prepared
			if _, _, err := w.roll(w.rule("r"), 1); (err == nil) != (limit == "") || err != nil && !strings.Contains(err.Error(), limit) {
				t.Errorf("%s: got the error %v, want one about %q", body, err, limit)
			}
		}
	}
}

func TestLongListsAreNotQuadratic(t *testing.T) {
	w := parse(t, `
bag deck = n in 1..50000
rule a = sum(unique(50000 of d30000))
rule b = sum([n * d2 for n in pick n in 1..50000 by n take 50000])
rule c = sum(20 of deck)`)
	if w.exercise(1, 2, nil); w.tally.sound != 6 || w.tally.givenUp > 0 {
		t.Errorf("%+v", w.tally)
	}
}

func TestCallsThatDoubleStaySmall(t *testing.T) {
	text := "stat s = 1\nrule r0(x) = x + s + d2\n"
	for i := 1; i <= 60; i++ {
		text += fmt.Sprintf("rule r%d(x) { let y = x + 1; if d2 == 1 then r%d(y) + y else x - r%[2]d(x) }\n", i, i-1)
	}
	w := parse(t, text)
	for next := range uint64(50) {
		if _, gaveUp, _ := w.roll(w.rule("r60"), next, ir.OfInt(3)); gaveUp {
			t.Fatal("gave up")
		}
	}
	if size := w.frames[w.rule("r60")].unit.size; size > 2*maxInlined {
		t.Errorf("%d registers", size)
	}
}

// These are the shapes that get variants, splits, tilts and counters.
func TestTunedShapesAgree(t *testing.T) {
	w := parse(t, `
stat luck = 0
stat on = true
state m = 0 in 0..5
state owed = false
table t
  | level | base | slope |
  | 1     | 50%  | -1%   |
  | 2     | 20%  | 0     |
  | 3     | 0    | 1/30  |
rule bump { set m = m + 1; m }
rule again(k) = if k <= 0 then m else bump + again(k - 1)
rule a { let won = chance(m / 5); set m = if won then 0 else m + 1; if won then d6 else 0 }
rule b = m + bump + m
rule c = [m + bump for i in 1..d3] + [m]
rule e = (if chance(1/2) then bump else m) + m
rule f = m + again(2) + m
rule g { let before = luck * m; set m = d3 / 2; chance(before / 20) == (m > 1) }
rule h(level in 1..3 step 1) = if chance(t[level].base + luck * 1%) then level * m else sum([luck * i for i in 1..level])
rule i = pick r in t by r.base + r.slope * luck
rule j = pick r in t by r.base + r.slope * (m - 1) otherwise 9
rule k = pick { 5 - luck => 1, luck / 5 => 2, 2 * luck + 1 => bump }
rule l = pick n in 1..40 by n + luck * (n mod 3)
rule both(x = true, y = true, z = 0) = { x: x, y: y and owed, z: z + m }
rule o = both(chance(1/2), { set owed = not owed; chance(1/3) }, bump)
rule p = d6 + (if on then 0 else d4) + (if luck > 2 then d8 else 1)
rule q { let spare = { let x = luck + 1; x * x }; let die = d6; die + m * d4 + spare + die }
bag deck = n in 1..37 by n mod 3
rule hand = [deck, deck, 6 / (d4 - 1)]
rule distinct = unique([{ n: d4 / d2, tags: d2 of (if on then "a" else "b") } for i in 1..30])
rule reset { set m = between(0, 10) / 2; m }`)
	w.exercise(1, 1500, everyday)
	if w.tally.givenUp > 0 {
		t.Errorf("gave up on %d of %d", w.tally.givenUp, w.tally.sound)
	}
	w.exercise(2, 300, awkward)
}

// A new pure operator has no fast path, so the general one must hold for any.
func TestEveryPureOperatorCanBeLeftToApply(t *testing.T) {
	tried := 0
	for seed := range uint64(150) {
		w := parse(t, packgen.PackWith(seed, packgen.Lists))
		for _, whole := range w.program.Rules {
			whole.Body.Walk(func(n *ir.Node) bool {
				if !n.Op.Pure() || len(n.Locals) > 0 || n.Type.Kind == ir.Never {
					return true
				}
				rule := &ir.Rule{Query: ir.Query{Body: n, Slots: whole.Slots}}
				w.compiler.Compile(&rule.Query, nil) // makes its caches
				c := w.compiler.newCompiler(&rule.Query, nil)
				w.frames[rule] = new(c.finish(c.applied(n)).NewFrame(&w.fast))
				if _, gaveUp, _ := w.roll(rule, seed); !gaveUp {
					tried++
				}
				return true
			})
		}
	}
	if tried < 1000 {
		t.Errorf("only %d were compared", tried)
	}
}
