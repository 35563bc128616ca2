package eval

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Apply computes a pure operator from the values of its operands. It does not
// keep args, so the caller may reuse them.
func Apply(n *ir.Node, args []ir.Value, meter *Meter) (ir.Value, error) {
	switch n.Op {
	case ir.Not:
		return ir.OfBool(!args[0].Bool()), nil
	case ir.Eq, ir.Ne:
		return ir.OfBool(args[0].Equal(args[1]) == (n.Op == ir.Eq)), meter.Spend(n.Span, args[0].Size())
	case ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return ir.OfBool(Holds(n.Op, ir.Compare(args[0], args[1]))), meter.Spend(n.Span, orderCost(args[0])+orderCost(args[1]))
	case ir.JoinText:
		return joinText(n, args[0].Text(), args[1].Text(), meter)
	case ir.MakeRecord:
		fields := make([]ir.Value, len(args))
		for i, slot := range n.Type.Shape.Written {
			fields[slot] = args[i]
		}
		return CheckSize(n.Span, ir.OfRecord(n.Type.Shape, fields))
	case ir.MakeList:
		return CheckSize(n.Span, ir.OfList(slices.Clone(args)))
	case ir.Field:
		return args[0].Items()[n.Slot], nil
	case ir.Cell:
		table, row := args[0].Row()
		return table.Columns[n.Slot].Values[row], nil
	case ir.Convert:
		v, err := ir.Fit(n.Span, args[0], n.Type)
		if err != nil {
			return ir.Value{}, err
		}
		return v, meter.Spend(n.Span, 2*v.Size())
	case ir.Range, ir.Index:
		return applyToList(n, args, meter)
	}
	if args[len(args)-1].Kind() == ir.List {
		return applyToList(n, args, meter)
	}
	x, y := args[0].Num(), args[len(args)-1].Num()
	result, err := arithmetic(n, x, y, args, meter)
	if err != nil {
		return ir.Value{}, err
	}
	return ir.OfNum(result), meter.number(n.Span, result, x, y)
}

// Holds reports whether a comparison is true of operands in that order, as
// ir.Compare gives it.
func Holds(op ir.Op, order int) bool {
	switch op {
	case ir.Eq:
		return order == 0
	case ir.Ne:
		return order != 0
	case ir.Lt:
		return order < 0
	case ir.Le:
		return order <= 0
	case ir.Gt:
		return order > 0
	}
	return order >= 0
}

// orderCost is the work of comparing v, which for fractions is a multiplication.
func orderCost(v ir.Value) int { return v.Size() * (4 + v.Size()/16) }

func joinText(n *ir.Node, left, right string, meter *Meter) (ir.Value, error) {
	length := len(left) + len(right)
	if length > ir.MaxTextBytes {
		return ir.Value{}, diag.Limitf(n.Span, "this text would be longer than %d bytes", ir.MaxTextBytes).
			Hintf("Join less text.")
	}
	return ir.OfText(left + right), meter.Spend(n.Span, length/8)
}

// arithmetic takes the first operand as x, and the last as y.
func arithmetic(n *ir.Node, x, y num.Num, args []ir.Value, meter *Meter) (num.Num, error) {
	switch n.Op {
	case ir.Neg:
		return x.Neg(), nil
	case ir.Add:
		return x.Add(y), nil
	case ir.Sub:
		return x.Sub(y), nil
	case ir.Mul:
		return x.Mul(y), nil
	case ir.Div, ir.FloorDiv, ir.Mod:
		return divide(n, x, y)
	case ir.Floor:
		return x.Floor(), nil
	case ir.Ceil:
		return x.Ceil(), nil
	case ir.Trunc:
		return x.Trunc(), nil
	case ir.Abs:
		return x.Abs(), nil
	case ir.Round:
		if len(args) == 1 {
			return x.Round(), nil
		}
		return roundTo(n, x, y, meter)
	case ir.Clamp:
		lo := args[1].Num()
		if y.Less(lo) {
			return x, diag.Errorf(n.Span, "clamp has its low end %s above its high end %s", lo.Brief(), y.Brief()).
				Hintf("The order is clamp(x, lo, hi).")
		}
		return x.Clamp(lo, y), nil
	case ir.Pow, ir.Sqrt, ir.Ln, ir.Exp:
		return transcendental(n, x, y, meter)
	}
	return x, undefined(n)
}

// undefined is the error for an operator that the table has, but this package lacks.
func undefined(n *ir.Node) error {
	return diag.Errorf(n.Span, "the evaluator has no case for %s", n.Op).Hintf("This is a bug in luck. Please report it.")
}

func divide(n *ir.Node, x, y num.Num) (num.Num, error) {
	switch {
	case y.Sign() == 0:
		return x, diag.Errorf(n.Span, "division by zero: %s is divided by 0", x.Brief()).
			Hintf("Test the divisor first, or keep it above 0 with max.")
	case n.Op == ir.Div:
		return x.Div(y), nil
	case n.Op == ir.FloorDiv:
		return x.FloorDiv(y), nil
	}
	return x.Mod(y), nil
}

func roundTo(n *ir.Node, x, digits num.Num, meter *Meter) (num.Num, error) {
	if !digits.IsInt() {
		return x, diag.Errorf(n.Args[1].Span, "round needs a whole number of digits, but this is %s", digits.Brief()).
			Hintf("For tenths write round(x, 1), and for hundreds round(x, -2).")
	}
	unit, err := num.Pow(num.Int(10), digits.Neg(), new(num.Effort))
	if err != nil {
		return x, tooLarge(n.Span)
	}
	return x.RoundTo(unit), meter.number(n.Span, unit)
}

func transcendental(n *ir.Node, x, y num.Num, meter *Meter) (result num.Num, err error) {
	refuse := func(format string, args ...any) (num.Num, error) {
		return x, diag.Errorf(n.Span, format, args...).Hintf("Test the value first, or keep it in range with max.")
	}
	var effort num.Effort
	switch {
	case n.Op == ir.Sqrt && x.Sign() < 0:
		return refuse("sqrt of the negative number %s", x.Brief())
	case n.Op == ir.Sqrt:
		result = num.Sqrt(x)
	case n.Op == ir.Ln && x.Sign() <= 0:
		return refuse("ln needs a number above 0, but has %s", x.Brief())
	case n.Op == ir.Ln:
		result, err = num.Ln(x, &effort)
	case n.Op == ir.Exp:
		result, err = num.Exp(x, &effort)
	case x.Sign() == 0 && y.Sign() < 0:
		return refuse("0 to the negative power %s is a division by zero", y.Brief())
	case x.Sign() < 0 && !y.IsInt():
		return refuse("the negative number %s to the fractional power %s", x.Brief(), y.Brief())
	default:
		result, err = num.Pow(x, y, &effort)
	}
	if errors.Is(err, num.ErrUndecided) {
		return x, diag.Limitf(n.Span, "this result is too near a half to round to 9 digits").Hintf("Round its operands first.")
	} else if err != nil {
		return x, tooLarge(n.Span)
	}
	const workPerDigit = 2000
	return result, meter.Spend(n.Span, 8+workPerDigit*int(effort))
}
