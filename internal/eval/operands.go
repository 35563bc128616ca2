package eval

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// These judge the operands of the forms that are not pure. The solver calls
// them too, so that it fails where a roll would, in the same words.

// Count returns an error, placed at the node that gave it, unless x is whole
// and not negative.
func Count(from *ir.Node, x num.Num) error {
	if x.IsInt() && x.Sign() >= 0 {
		return nil
	}
	return diag.Errorf(from.Span, "a count must be a whole number, 0 or more, but this is %s", x.Brief()).
		Hintf("Round it with floor, or keep it from going below 0 with max.")
}

// RepeatCount returns how many times a Repeat runs.
func RepeatCount(n *ir.Node, x num.Num) (int, error) {
	if err := Count(n.Args[0], x); err != nil {
		return 0, err
	}
	return CheckLength(n.Span, x)
}

// DiceCount judges the operands of Dice, and returns how many there are.
func DiceCount(n *ir.Node, count, sides num.Num) (int, error) {
	if err := Count(n.Args[0], count); err != nil {
		return 0, err
	}
	if !sides.IsInt() || sides.Sign() <= 0 {
		return 0, diag.Errorf(n.Args[1].Span, "a die cannot have %s sides", sides.Brief()).
			Hintf("It needs a whole number of them, 1 or more.")
	}
	if dice, ok := count.Int64(); ok && dice <= ir.MaxSteps {
		return int(dice), nil
	}
	return 0, TooManySteps(n.Span)
}

// BetweenWidth judges the ends of a Between, and returns how many numbers it has.
func BetweenWidth(n *ir.Node, lo, hi num.Num) (num.Num, error) {
	switch {
	case !lo.IsInt() || !hi.IsInt():
		return num.Zero, diag.Errorf(n.Span, "between needs whole ends, but has %s and %s", lo.Brief(), hi.Brief()).
			Hintf("Round them, or roll a whole number and divide it afterwards.")
	case hi.Less(lo):
		return num.Zero, diag.Errorf(n.Span, "between has its low end %s above its high end %s", lo.Brief(), hi.Brief()).
			Hintf("Put the lower first, or guard the upper with max.")
	}
	return hi.Sub(lo).Add(num.One), nil
}

// Weight returns an error if a weight, given by that node, is negative. The
// item is none for an arm.
func Weight(from *ir.Node, item ir.Value, weight num.Num) error {
	if weight.Sign() >= 0 {
		return nil
	}
	whose := "this weight"
	if item.Kind() != ir.Never {
		whose = "the weight of " + item.Brief()
	}
	return diag.Errorf(from.Span, "%s is %s, and cannot be negative", whose, weight.Brief()).
		Hintf("Keep it from going below 0 with max(0, …).")
}

// TotalWeight judges the sum of the weights of a PickArms or Pick with that many items.
func TotalWeight(n *ir.Node, items int, total num.Num) error {
	switch {
	case n.Fallback() != nil:
		if num.One.Less(total) {
			return diag.Errorf(n.Span, "the probabilities add up to %s%%, which is above 100%%", total.Mul(num.Int(100)).Brief()).
				Hintf("Beside an else or otherwise they are probabilities. Lower them, or drop it to make them plain weights.")
		}
	case items == 0:
		return diag.Errorf(n.Span, "there is nothing to pick from: the list is empty").
			Hintf("Test its len first.")
	case total.Sign() == 0:
		return diag.Errorf(n.Span, "all the weights are 0, so nothing can be picked").
			Hintf("Give some choice a weight above 0, or add an else or otherwise.")
	}
	return nil
}

// Argument judges a Call's argument. Each is judged as soon as it is evaluated.
func Argument(call *ir.Node, i int, v ir.Value) error {
	if err := call.Rule.Params[i].Check(call.Args[i].Span, v); err != nil {
		err.Message = "rule " + call.Rule.Name + ": " + err.Message
		return err
	}
	return nil
}
