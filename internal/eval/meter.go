package eval

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// MaxWork bounds what a roll does between its steps, such as arithmetic on
// huge numbers or searching long lists. A unit is about one operator on
// small numbers, so this is a second or so.
const MaxWork = 50_000_000

// Meter counts work, so that a refusal is the same on every machine.
type Meter struct{ Left int64 }

// Spend takes units from what is left, and fails if that runs out.
func (m *Meter) Spend(at diag.Span, units int) error {
	if m.Left -= int64(units); m.Left < 0 {
		return diag.Limitf(at, "this is too much work for one roll").
			Hintf("Use shorter lists or smaller numbers, or keep a result in a let instead of working it out again.")
	}
	return nil
}

// number charges for computing x from operands, and refuses it if it is too large.
func (m *Meter) number(at diag.Span, x num.Num, operands ...num.Num) error {
	length, whole := x.Bits(), x.IsInt()
	for _, operand := range operands {
		length, whole = max(length, operand.Bits()), whole && operand.IsInt()
	}
	if length < 64 {
		return nil
	}
	if x.TooLarge() {
		return tooLarge(at)
	}
	words := length / 64
	if whole {
		return m.Spend(at, 16+2*words+words*words/256)
	}
	return m.Spend(at, 32+16*words+words*words/8) // lowest terms need a gcd
}

func tooLarge(at diag.Span) error {
	return diag.Limitf(at, "this number needs more than %d bits", num.MaxBits).
		Hintf("Numbers are exact, so a power or a long product of fractions grows fast. Round it, or keep it smaller.")
}

// CheckLength refuses a list of that many items if it is past the limit.
func CheckLength(at diag.Span, length num.Num) (int, error) {
	if n, ok := length.Int64(); ok && n <= ir.MaxItems {
		return int(n), nil
	}
	return 0, diag.Limitf(at, "this list would have %s items, and the limit is %d", length.Brief(), ir.MaxItems).
		Hintf("Use fewer. For one number from a wide range, use between(lo, hi).")
}

// CheckSize refuses a list or record that holds too much at all its depths.
func CheckSize(at diag.Span, v ir.Value) (ir.Value, error) {
	if v.Size() > ir.MaxSteps {
		return ir.Value{}, diag.Limitf(at, "this value has more than %d parts", ir.MaxSteps).
			Hintf("Lists inside lists multiply. Use shorter ones.")
	}
	return v, nil
}

// TooManySteps is the refusal of a roll past ir.MaxSteps.
func TooManySteps(at diag.Span) error {
	return diag.Limitf(at, "this roll takes more than %d steps (draws, calls and list items)", ir.MaxSteps).
		Hintf("Roll fewer dice, or use shorter lists.")
}

// TooDeep is the refusal of a call made while more than ir.MaxCallDepth are under way.
func TooDeep(at diag.Span, rule *ir.Rule) error {
	return diag.Limitf(at, "calls go more than %d deep at rule %s", ir.MaxCallDepth, rule.Name).
		Hintf("Give the rule a depth parameter, and stop calling it when that reaches 0.")
}
