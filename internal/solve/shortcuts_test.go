package solve

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/dist"
)

const shortcutPack = `
table loot
  | item  | weight | price | suit |
  | stone | 5      | 1     | a    |
  | iron  | 3      | 4     | b    |
  | tin   | 3      | 4     | a    |
  | gold  | 1/2    | 30    | b    |
  | void  | 0      | 0     | a    |
state misses = 0 in 0..3
bag piece = p in [1, 2, 5] by p
bag coin = c in [1, 2] by c
rule wish {
  let won = chance(20% * (misses + 1))
  set misses = if won then 0 else misses + 1
  won
}
rule haul(n = 3) = pick r in loot by r.weight take n
rule burst(left) { let face = d4; if face == 4 and left > 0 then face + burst(left - 1) else face }
rule pool(n = 3) = (n of d4) + [d6, 2]
rule loaded = pick { 1 => 0, 7 => 1.5, 2 => 2 }
rule hit { let base = d6; let extra = max(0, d8 - base); { base: base, extra: extra, risk: 1 / (d4 - 1 + extra) } }
rule safe { let base = d6; let extra = max(0, d8 - base); { base: base, extra: extra, total: base + extra } }
rule beats(a = [1], b = [1]) = count([a[i] > b[i] for i in 1..2])
rule drawn(n) = n of piece
rule scale(a, b, c = 1 in 1..3) = a * b // c
`

// Each line takes some shortcut, or must be kept from one.
const shortcutQuestions = `
5d6
[d6 < 2.5, 4 <= d6, between(-2, 1) != 0]
[d3 == 7, -1 < between(0, 1), 1.5 == d2, 2 > between(1, 3)]
{ let n = d3; dice(1, n) >= n }
{ let n = d3; between(2, n) >= 2 }
{ let n = d3; 1 / (n - 1) > dice(1, n - 1) }
2d60
sum(9 of (d2 * 3 - 7))
sum(7 of loaded) + d3 / 4
sum(4 of [1, 80, 500000][d3])
sum(3 of burst(2))
sum(d3 of d4)
sum(3 of d3 * 10^30)
2d6 * 2d4 // (d3 + 1) - d4
(d12 - 6) * loaded mod d5
[floor((d12 - 6) / d4), ceil((d12 - 6) / d4)]
[round((d12 - 6) / d4), trunc((d12 - 6) / d4)]
round(d12 / 7, d2)
d12 // (d4 - 2)
[2d4 < d8, 2d4 == d8]
[d6 >= loaded + d2, d4 != d6]
max([2d3 - i for i in 1..4])
min(4 of loaded)
min([x for x in 4 of d4 if x > 1] + [9])
max([x for x in 3 of d4 if x > 1])
count(6 of d4 >= 3)
all(3 of d4 > 1) or any(2 of d4 == 1)
len([x for x in 4 of d4 if x > 1])
len(unique(5 of d4))
unique(3 of d3)
d4 in (3 of d6)
sum(highest(3, 5 of d6))
sum(lowest(2, 5 of loaded))
sum(highest(3, pool))
sum(lowest(d3, pool(d3)))
sum(highest(2, [d4 + i for i in 1..4]))
sum(highest(2, [x for x in 4 of d6 if x != 3]))
sum(highest(9, pool))
sum(highest(2, 3 of d3 * 1000000))
sum(lowest(2, highest(3, 5 of d4)))
sum(highest(d2 - 2, 3 of d4))
highest(3, 5 of d4)
lowest(2, pool)
sort(4 of loaded)
sort(pool)[2]
highest(3, pool)[3]
highest(2, pool)[3]
min(highest(3, 5 of d6))
max(highest(2, 3 of (pick r in loot by r.weight)))
{ let xs = 4 of d6; sum(xs) - min(xs) }
{ let xs = 5 of d4; count([x > 2 for x in xs]) - count([x == 1 for x in xs]) + len(xs) }
{ let xs = 3 of d4; if max(xs) == 4 then sum([6 // (x - 1) for x in xs]) else 0 }
{ let xs = 3 of d4; if d2 == 1 then sum(xs) else xs[1] }
{ let xs = sort(4 of d4); xs[4] + xs[3] }
{ let a = highest(2, 3 of d4); let b = highest(2, 3 of d4); count([a[i] > b[i] for i in 1..2]) }
{ let a = sort(3 of d4); let b = 3 of d3; sum([a[i] * b[i] + i for i in 1..3 if a[i] > 1]) }
{ let a = highest(2, 3 of d4); let b = highest(2, d3 of d4); count([a[i] > b[i] for i in 1..2]) }
{ let a = d6; let b = a + d6; let c = b * b + d4; let e = c + b + d2; e - c }
{ let a = 1 / (d2 - 1); if false then a else 0 }
{ let a = 1 / 0 * d2; sqrt(-d2) + a }
haul
sum([r.price for r in haul])
count([r.suit == "a" for r in haul(2)])
max([r.price * d2 for r in haul(d3) if r.price > 1] + [0])
sum(highest(2, [r.price for r in haul]))
"gold" in haul(9)
sum(pick x in 1..7 take 3)
sum([r.price for r in (pick r in loot by r.weight * d2 take 2)])
any(6 of wish)
count([wish for i in 1..5])
[w and misses > 0 for w in 3 of wish]
count([not w for w in 4 of wish]) + misses
{ let early = misses + d2; let won = wish; early + misses }
sum(highest(2, 4 of piece))
5 of piece
piece - piece * piece
hit.extra
safe.extra + safe.total
{ let h = safe; h.total }
scale(2d4, d6, d3)
scale(d4, d6, d4)
{ let a = d4; let b = 2d3; let c = d3; scale(a, b, c) + a }
beats(highest(2, 3 of d3), sort(2 of d4))
floor(2d4 / d3 * loaded) + round(d6 * loaded * (d3 - 2))
(d4 + 1) / (d3 - 1) * d3
d12 * 1000 * (d6 / 7) + d4 * 100000
sum([x * x - 4 * x for x in highest(3, pool)])
count([6 / (x - 1) > 2 for x in highest(2, pool + [2])])
sum([x * d2 for x in lowest(2, 3 of d4) if x < 4])
{ let xs = sort(pool); xs[1] + xs[3] + xs[3] }
{ let xs = sort(pool); xs[4] + xs[6] }
{ let xs = sort(5 of d4); sum([2 * xs[i] for i in 3..5]) }
{ let xs = highest(4, 5 of d4); [xs[5 - i] for i in 1..2] }
{ let xs = highest(2, 3 of d4); [xs[i] for i in 1..0] }
{ let xs = 4 of d4; max([xs[i] for i in 2..3]) }
{ let xs = 4 of wish; { wins: count(xs), none: all([not x for x in xs]), n: len(xs) } }
{ let xs = 4 of d4; let k = d3; count([x > k for x in xs]) + sum(highest(2, xs)) }
{ let k = d3; let xs = 4 of d4; count([x > k for x in xs]) * k + sum(lowest(2, xs)) }
{ let xs = [x for x in 3 of d4 if x > 2]; if len(xs) > 0 then max(xs) + min(xs) else 0 }
{ let a = 2 of d3; let b = sort(3 of d3); [a[i] - b[len(b) + 1 - i] + b[i] for i in 1..len(a)] }
{ let a = haul(2); let b = haul(2); any([a[i] == b[3 - i] for i in 1..2]) }
{ let a = 2 of d3; let b = 2 of d3; sum([if i < 3 then a[i] / b[i] else 1 for i in 1..3]) }
sum(pick x in 1..12 take 4)
{ let xs = 5 of d4; max([count([x == f for x in xs]) for f in 1..4]) }
{ let xs = pool; [count([x == f for x in xs]) for f in [2, 5, 2, 9]] }
{ let xs = pool(d3); sum(highest(2, [f * len([x for x in xs if x == f]) for f in 1..6])) }
{ let xs = 5 of d5; any([all([f + i in xs for i in 0..2]) for f in 1..3]) }
{ let xs = 4 of loaded; sum([sum([x * f for x in xs if x >= f]) + len(xs) for f in 1..2]) }
{ let xs = 5 of d3; let sets = [count([x == f for x in xs]) for f in 1..3]; 3 in sets and 2 in sets }
{ let a = 3 of d4; let b = 2 of d4; max([0] + [f for f in 1..4 if count([x == f for x in a]) > count([x == f for x in b])]) }
{ let a = 2 of d4; let b = 3 of d4; count([f in a and count([x == a[1] for x in b]) > 0 for f in 1..4]) }
{ let xs = 3 of d4; count([f in xs or sum([1 / (x - f) for x in xs]) > 0 for f in 1..4]) }
{ let xs = 3 of d4; count([sum([1 / (x - f) for x in xs]) > 0 for f in 4..5]) }
{ let xs = 3 of d4; count([any([if x == f then true else x == 4 for x in xs]) for f in 1..2]) }
{ let xs = [x for x in 4 of d4 if x > 1]; sum([d2 * n for n in [count([x == f for x in xs]) for f in 2..3]]) }
{ let xs = haul; max([count([r.suit == s for r in xs]) for s in ["a", "b"]]) }
{ let xs = 3 of (pick r in loot by r.weight); [r for r in loot if r in xs] }
{ let xs = pick c in 0..11 take 4; max([count([c mod 3 == r for c in xs]) for r in 0..2]) }
{ let xs = (pick c in 0..5 take 2) + (pick c in 0..5 take 2) + [d4]; count([r in [c // 2 for c in xs] for r in 0..2]) }
{ let xs = 0 of d4; [f in xs for f in 1..2] }
{ let xs = 2 of d4; [f in xs for f in 1..0] }
sum(unique(pool))
max(unique([x for x in 2 of d4 if x > 1]))
len(unique([r.suit for r in haul(2)]))
len(unique([c mod 4 for c in (pick c in 0..11 take 4)]))
sum([x * d2 for x in unique(3 of d3)])
sum(lowest(3, highest(5, 7 of d4)))
max(highest(2, lowest(d3, pool)))
sum(highest(5, lowest(2, 3 of piece)))
{ let xs = sort(4 of d16); xs[2] + xs[3] + xs[3] }
{ let xs = sort(4 of d16); [xs[i] for i in [3, 2]] }
sum(highest(2, [c mod 4 for c in (pick c in 0..9 take 4)]))
sum([x * d2 for x in lowest(2, (pick c in [1, 1, 2, 3, 3] take 3) + [d4])])
sort(pick c in 1..7 take 4)[2]
{ let xs = sort(pick c in 1..7 take 4); [xs[i] for i in [4, 1, 4]] }
sum([c // 2 * d2 for c in (pick c in 0..9 take 3)])
sum(highest(2, [c for c in (pick c in 0..7 take 4) if c != 3]))
count(7 of coin == 1)
{ let k = d3; let xs = 3 of d4; if k in xs and 4 in [x + 1 for x in xs] then 0 else sum(xs) }
{ let xs = 3 of d4; let k = d3; (k in xs) == (max(xs) in xs) }
{ let n = d3; let xs = n of d4; len(xs) - len(unique(xs)) }
{ let n = d3 - 2; let xs = n of d4; sqrt(len(xs)) }
{ let xs = 4 of d3; max([count([y == x for y in xs]) for x in xs]) }
{ let xs = 4 of d3; count([x == xs[1] for x in xs]) }
sum([pick { 1 / (10^20 + 1) => 1, 1 / 3^50 => 2, 1 => 3 }, d2])
[count(9 of chance(1/3)) >= 2]
count(7 of d3 == 1) + 0 < 1.5 or count(0 of true) != -1
count(6 of wish) == 1
count((5 of chance(1/4)) + [true, true] + (5 of chance(1/3))) <= 3
count([c < 5 for c in (pick c in 0..9 take 4)]) > 0
count(3 of 1 / (d2 - 1) > 0) > 1 / 0
{ let a = sort(3 of d3); let b = sort(3 of d3); count([a[i] > b[i] for i in 1..3]) - count([a[j] < b[j] for j in 1..3]) }
{ let a = 2 of d3; let b = 2 of d3; let w = count([a[i] > b[i] for i in 1..2]); let l = [a[i] - b[i] for i in 1..2]; if w > 0 then w else l[1] * l[2] }
{ let a = 2 of d3; any([a[i] == i for i in 1..2]) or any([a[i + 1] == i for i in 1..2]) }
{ let a = 2 of d3; d2 == 3 and any([1 in a for i in 1..2 step 0]) or d2 == 3 and any([2 in a for i in 1..2 step 0]) }
{ let a = 3 of d3; sum([a[i] for i in 1..2]) * sum([a[i] for i in 2..3]) }
{ let xs = 5 of d3; any([count([x == f for x in xs]) == 3 for f in 1..3]) and any([count([x == f for x in xs]) == 2 for f in 1..3]) }
[coin, coin] + (3 of coin)
sum(d4 of piece * d2)
sum(3 of 1 / (piece - 2))
sum(3 of scale(piece, 2))
count(3 of (piece > 1 and wish))
count(3 of (wish and piece > 1))
sum(2 of sum(2 of piece))
if d2 == 1 then sum(drawn(3)) else 0
sum(drawn(2)) - sum(drawn(2))
{ let xs = drawn(5); max([count([x == f for x in xs]) for f in 1..2]) }
count([piece > 1 for i in 1..4]) + count([piece > 2])
`

func TestShortcutsEqualBruteForce(t *testing.T) {
	for expr := range strings.Lines(strings.TrimSpace(shortcutQuestions)) {
		wantAsBruteForce(t, expr)
	}
}

func wantAsBruteForce(t *testing.T, expr string) {
	t.Helper()
	program, q, env := parseQuestion(t, shortcutPack, expr)
	want := bruteForce(q, env, 100_000)
	if want.limited {
		t.Errorf("%s is too large for brute force", expr)
	} else if fault := disagreement(t, New(program, Limits{}), q, env, want); fault != "" {
		t.Errorf("%s: %s", expr, fault)
	}
}

// The bag holds one 1, two 2s and five 5s.
func TestQuestionsThatTellDifferentItemsApartShareNoAnswers(t *testing.T) {
	pack := shortcutPack + "rule second { let first = piece; let wait = 20d6; piece }"
	program, q, env := parseQuestion(t, pack, "[odds(second > 1), odds(second == 5), mean(second)]")
	d, err := New(program, Limits{}).Dist(t.Context(), q, env)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"7/8", "5/8", "15/4"} {
		if got := d.Value(0).Items()[i].Num().Exact(); got != want {
			t.Errorf("answer %d is %s, want %s", i+1, got, want)
		}
	}
}

func TestAHandStartsFromWhatIsLeftInItsBag(t *testing.T) {
	for _, expr := range []string{"sum(2 of piece)", "9 of coin", "sum(highest(2, 7 of coin))", "count([piece > 1, piece > 1])"} {
		program, q, env := parseQuestion(t, shortcutPack, expr)
		for _, bag := range program.Bags {
			env.Bags[bag.Index].Take(bag, 1)
		}
		if fault := disagreement(t, New(program, Limits{}), q, env, bruteForce(q, env, 10_000)); fault != "" {
			t.Errorf("%s: %s", expr, fault)
		}
	}
}

// These are too large for brute force, so the same rolls are asked for in a way that takes no shortcut.
func TestLargeShortcutsEqualTheLongWay(t *testing.T) {
	for short, long := range map[string]string{
		"30d20 - 25d12":                  "(30d20 + 0) - (25d12 + 0)",
		"sum(20 of 3 * d20) + 30d20 * 3": "3 * 50d20",
		"sum(20 of 2 * d20) + 30d20":     "(2 * 20d20) + (30d20 + 0)",
		"count(900 of chance(2/7)) >= 9": "count(900 of chance(2/7)) + 0 >= 9",
	} {
		var answers []*dist.Dist
		for _, expr := range []string{short, long} {
			program, q, env := parseQuestion(t, "", expr)
			answers = append(answers, must(New(program, Limits{}).Dist(t.Context(), q, env)))
		}
		if !answers[0].Equal(answers[1]) {
			t.Errorf("%s differs from %s", short, long)
		}
	}
}
