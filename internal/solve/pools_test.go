package solve

import (
	"strings"
	"testing"
)

// Shortcuts meet where a way of making a list meets a way of reading it.
const (
	makers = `
3 of d3
d3 - 1 of d3
[d2, d4, 2]
[x for x in 3 of d3 if x != 2]
highest(2, 3 of d3)
pick c in [1, 1, 2, 3, 3] take 3
pick c in 1..4 by c take 2
[c + d2 for c in (pick c in 0..2 take 2)]
(pick c in 1..3 take 2) + (pick c in 1..3 take 1) + [d2]
4 of coin
2 of piece mod 3
[if wish then 1 else d2 + 1 for i in 1..2]
unique(3 of d3)`
	readings = `
max([count([x == f for x in xs]) for f in 1..3])
count([f in xs and not (f + 1 in xs) for f in 0..3]) >= 1
[sum([x for x in xs if x <= f]) for f in [2, 1]]
sum(lowest(2, [count([x == f for x in xs]) * f for f in 1..3]))
len(unique([count([x == f for x in xs]) for f in 1..3]))
count([f in xs for f in 1..3]) - count([all([x != f + 1 for x in xs]) for f in 1..3])
{ let ys = 2 of d3; [f for f in 1..3 if count([x == f for x in xs]) > count([y == f for y in ys])] }
{ let ys = 2 of d2; count([xs[i] > ys[i] for i in 1..2]) * 3 + count([xs[i] == ys[i] for i in 1..2]) }
len(xs) * 10 + sum(unique(xs))
if 1 in xs then len(xs) else sum(xs)
sum(lowest(2, highest(3, xs)))
min(lowest(1, highest(2, xs)))
sum([x * d2 for x in highest(1, lowest(2, xs))])
sort(xs)[2]
{ let sorted = sort(xs); sorted[1] + sorted[3] }
count([x == 1 for x in highest(3, xs)]) <= 1
count([x == max(xs) for x in xs])`
)

func TestEveryReadingOfEveryListEqualsBruteForce(t *testing.T) {
	for _, maker := range strings.Split(makers, "\n")[1:] {
		for _, reading := range strings.Split(readings, "\n")[1:] {
			wantAsBruteForce(t, "{ let xs = "+maker+"; "+reading+" }")
		}
	}
}

// Work is counted, so this holds on every machine.
func TestCommonPoolsTakeLittleWork(t *testing.T) {
	const mixed = "[pick { i => 1, 7 => 2, 5 => 3 } for i in 1..30]"
	for _, expr := range []string{
		"{ let xs = 20 of d20; max([count([x == f for x in xs]) for f in 1..20]) }",
		"{ let xs = 12 of d20; any([all([f + i in xs for i in 0..3]) for f in 1..17]) }",
		"{ let xs = pick c in 0..51 take 7; max([count([c mod 13 == r for c in xs]) for r in 0..12]) }",
		"{ let a = sort(6 of d8); let b = sort(6 of d8); count([a[i] > b[i] for i in 1..6]) - count([a[i] < b[i] for i in 1..6]) }",
		"{ let xs = 30 of d30; len(xs) - len(unique(xs)) }",
		"{ let xs = " + mixed + "; max([count([x == f for x in xs]) for f in 1..3]) }",
		"len(unique(" + mixed + "))",
		"sum(lowest(8, highest(12, 16 of d20)))",
		"sum(20 of deck mod 13)",
		"count([deck < 4 for i in 1..20])",
		"count(20000 of chance(1/500)) >= 30",
	} {
		program, q, env := parseQuestion(t, "bag deck = c in 0..51", expr)
		if _, err := New(program, Limits{Work: DefaultWork / 20}).Dist(t.Context(), q, env); err != nil {
			t.Errorf("%s: %v", expr, err)
		}
	}
}
