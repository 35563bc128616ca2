package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// A comparison does not say which odds were meant: between(0, 99) <= 4 is 5% on
// purpose, and so is d100 >= 96. Names and round numbers are the evidence.
var (
	rateName  = nameWith("p|chances?|percent|percentage|pct|permille|prob|probability|odds|rates?")
	totalName = nameWith("total|sum|weights?|cumulative|one_in")
	rollName  = nameWith(`roll|rand|random|rnd|rng|die|dice|percentile|d\d+`)
	faceName  = nameWith("dc|target|difficulty|threshold|needs?|needed|face|min|max|lo|hi|low|high|from|to|upto|first|last|start|end|top|below|bound")
)

func nameWith(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|_)(` + words + `)($|_)`)
}

// findOffByOne looks for a die that is tested against a rate, and has or counts one face too many or too few.
func (l *linter) findOffByOne() {
	judge := func(of *ir.Info, q *ir.Query, params []*ir.Var) {
		each(q.Body, func(n *ir.Node) {
			if !q.Body.Random || !n.Op.Compares() || n.Args[0].Type.Kind != ir.Number {
				return
			}
			for side := range n.Args {
				if test := dieTestOf(l.rootTerm(q, params).at(n), side); test != nil {
					if problem := test.offByOne(); problem != nil {
						l.add(offByOne, of, problem, nil)
					}
				}
			}
		})
	}
	for _, rule := range l.Rules {
		judge(&rule.Info, &rule.Query, rule.Params)
	}
	for trigger, clause := range flow.Clauses(l.Sources...) {
		judge(&trigger.Source.Info, clause, nil)
	}
}

// dieTest is a comparison as: die op rate. The die counts up from 0 or 1, in steps of unit.
type dieTest struct {
	*ir.Node
	die  term
	op   ir.Op
	rate *linear
	unit num.Num
	// named is set if the rate is called one.
	named bool
	// inline is set if the die is written in the test, which so is not one rung of a ladder.
	inline bool
	first  int64
	// The die has as many faces as sides, plus any total that is not a plain number.
	sides int64
	total *multiple
}

// dieTestOf returns nil unless one side of a comparison is a roll of just one die, and the other has none.
func dieTestOf(comparison term, side int) *dieTest {
	if rolled := comparison.Args[side]; !rolled.Random && len(rolled.Locals) == 0 {
		return nil
	}
	roll := linearOf(comparison.arg(side))
	if len(roll.parts) != 1 || comparison.arg(1-side).hasDie() {
		return nil
	}
	die := roll.parts[0]
	ends := die.either().ends()
	if ends == nil {
		return nil
	}
	t := &dieTest{Node: comparison.Node, die: die.either(), inline: roll.names == nil, op: comparison.Op, rate: linearOf(comparison.arg(1 - side)), unit: die.times.Abs()}
	if t.named = t.rate.mentions(rateName); side == 1 {
		t.op = mirrors[t.op]
	}
	lo, hi := linearOf(ends[0]), linearOf(ends[1])
	if lo.parts != nil || !t.named && slices.ContainsFunc(roll.names, t.isQuantity) {
		return nil
	}
	if hi.parts != nil {
		t.total = &hi.parts[0]
		if len(hi.parts) > 1 || !t.total.times.Equal(num.One) || die.times.Sign() < 0 || !hi.has(ir.Sum) && !hi.mentions(totalName) {
			return nil
		}
	}
	first, firstOK := num.Min(lo.offset.Mul(die.times), hi.offset.Mul(die.times)).Add(roll.offset).Div(t.unit).Int64()
	if t.total != nil {
		first, firstOK = lo.offset.Add(roll.offset.Div(t.unit)).Int64()
	}
	sides, sidesOK := hi.offset.Sub(lo.offset).Add(num.One).Int64()
	if t.first, t.sides = first, sides; !firstOK || !sidesOK || first != 0 && first != 1 {
		return nil
	}
	return t
}

// either returns the die of which a term is the better of several rolls, or else the term.
func (t term) either() term {
	if t.Op != ir.Min && t.Op != ir.Max {
		return t
	}
	switch list := t.arg(0).origin(); {
	case list.Op == ir.Repeat:
		return list.at(list.Item()).origin()
	case list.Op == ir.MakeList && len(list.Args) == 2 && list.Args[0].Random && list.Args[0].Span.Text() == list.Args[1].Span.Text():
		return list.arg(0).origin()
	}
	return t
}

// isQuantity is true of a name, such as age, that holds more than a roll to be tested: it
// is calculated with or, if it is tested against a plain number, used in any other way.
func (t *dieTest) isQuantity(name term) bool {
	if rollName.MatchString(name.name()) || name.Op != ir.Local && name.Op != ir.Call {
		return false
	}
	if defined, _ := name.definition(); name.Op == ir.Call {
		return defined.Random && t.rate.parts == nil
	}
	used := false
	each(name.in.query.Body, func(n *ir.Node) {
		counts := !n.Op.Compares() && (t.rate.parts == nil || n.Op != ir.MakeRecord && n.Op != ir.MakeList)
		used = used || counts && slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return isLocal(arg, name.Slot) })
	})
	return used
}

// isScale reports whether rates are given out of so many: 100 or 1,000, or for a named one also 20 or 256.
func (t *dieTest) isScale(sides int64) bool {
	if t.total != nil {
		return sides == 0
	}
	decimal := sides >= 100 && strings.TrimRight(fmt.Sprint(sides), "0") == "1"
	return decimal || t.named && sides >= 10 && (sides%10 == 0 || sides&(sides-1) == 0)
}

func (t *dieTest) offByOne() *diag.Error {
	isOrder := t.op != ir.Eq && t.op != ir.Ne
	isOneIn := !isOrder && t.rate.parts == nil && t.first == 0
	switch {
	case t.isScale(t.sides-1) && (isOrder || isOneIn), isOneIn && t.inline && t.total == nil && t.sides%10 == 1 && t.sides > 1:
		return t.wrongSize(t.sides - 1)
	case t.isScale(t.sides+1) && isOrder && t.first == 1 && (t.die.Op != ir.Dice || t.named): // d99 says what it is
		return t.wrongSize(t.sides + 1)
	case t.isScale(t.sides) && isOrder:
		return t.wrongEdge()
	}
	return nil
}

func (t *dieTest) wrongSize(scale int64) *diag.Error {
	has, meant := show.Whole(t.sides)+" faces, not "+show.Whole(scale), fmt.Sprint(scale)
	if t.total != nil {
		meant = show.Quote(t.total.Node)
		if has = "one face more than " + meant; scale > t.sides {
			has = "one face fewer than " + meant
		}
	}
	return diag.Errorf(t.Span, "%s has %s, so the odds of this test are a little off", show.Quote(t.die.Node), has).
		Hintf("Both ends count. For a rate out of %s, test between(1, %[1]s) <= RATE, or use chance.", meant)
}

// wrongEdge judges the face that equals the rate.
func (t *dieTest) wrongEdge() *diag.Error {
	excess := -t.first // of the faces on the low side, over the rate
	if t.op == ir.Le || t.op == ir.Gt {
		excess++
	}
	// Where a test from 0 has no round number, as in <= 3, it is adjusted only if that gives it one.
	offset, isWhole := t.rate.offset.Div(t.unit).Int64()
	isOdd := t.inline && excess == 1 && isWhole && offset > 0 && offset < t.sides/2 && !isRound(num.Int(offset)) && !isRound(num.Int(offset+excess))
	if excess == 0 || !isOdd && !t.rate.hasRoundOffsets(t.unit) {
		return nil
	}
	// 100 - p is a rate that is counted from the top.
	fromTop := t.total == nil && offset == t.sides && len(t.rate.parts) > 0 && t.rate.parts[0].times.Sign() < 0
	example := int64(5)
	switch {
	case t.op == ir.Ge && !t.named && !fromTop: // a number to meet or beat
		return nil
	case t.rate.parts == nil && (offset <= 0 || offset >= t.sides):
		return nil
	case t.rate.parts == nil:
		example = offset
	case t.total != nil && !t.named && !t.rate.has(ir.Sum) && !t.rate.mentions(totalName), t.isFace(excess):
		return nil
	}
	if fromTop {
		excess = -excess
	}
	outOf := ""
	if t.total == nil {
		outOf = " of the " + show.Whole(t.sides)
	}
	isLow := t.op == ir.Lt || t.op == ir.Le
	mend := map[ir.Op][2]string{ir.Lt: {"<=", "<"}, ir.Le: {"<", "<="}, ir.Gt: {">=", ">"}, ir.Ge: {">", ">="}}[t.Op]
	return diag.Errorf(t.Span, "this test is off by one: at a rate of %s it is %t for %s%s faces of %s",
		show.Whole(example), isLow != fromTop, show.Whole(example+excess), outOf, show.Quote(t.die.Node)).
		Hintf("Write %s in place of %s, or use chance. If the game really rolls so, put @allow %q above this declaration.", mend[0], mend[1], offByOne)
}

// isFace reports whether the rate seems rather to be a face of the die, such as the last that passes.
func (t *dieTest) isFace(excess int64) bool {
	if part := t.rate.parts[0]; len(t.rate.parts) == 1 && part.Op == ir.Cell && t.rate.offset.Sign() == 0 {
		top, countsRound := num.Zero, true
		for _, v := range part.Column().Values {
			cell := v.Num().Mul(part.times).Div(t.unit)
			top, countsRound = num.Max(top, cell), countsRound && isRound(cell.Add(num.Int(excess)))
		}
		if t.total == nil && top.Equal(num.Int(t.sides)) {
			return false
		}
		if countsRound || top.Equal(num.Int(t.sides-excess)) {
			return true
		}
	}
	return !t.named && t.rate.mentions(faceName)
}
