package check

import (
	"cmp"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// suffixes gives the unit of a number that is written with one.
var suffixes = map[string]ir.Unit{"%": ir.InPercent, "ms": ir.InSeconds, "s": ir.InSeconds, "min": ir.InSeconds, "h": ir.InSeconds}

// formatted returns the unit that a declaration's @format names, or else the one inferred.
func formatted(head *syntax.Header, inferred ir.Unit) ir.Unit {
	for _, a := range head.Annotations {
		if text, ok := a.Value.(*syntax.String); ok && a.Key == "format" {
			if unit := ir.Unit(text.Value); unit == ir.InPercent || unit == ir.InSeconds {
				return unit
			}
			return ""
		}
	}
	return inferred
}

// unitOf infers a node's unit from those of its operands. In doubt there is none.
func unitOf(n *ir.Node) ir.Unit {
	switch n.Op {
	case ir.Add, ir.Sub, ir.Neg, ir.Abs, ir.Clamp, ir.Min, ir.Max, ir.Sum, ir.MakeList, ir.JoinList, ir.Range, ir.Between:
		return sharedUnit(n.Args)
	case ir.Mod, ir.Round, ir.Index, ir.Let, ir.Pick, ir.Take, ir.TakeDistinct, ir.Until, ir.While, ir.Given, ir.Mean, ir.Quantile, ir.LongRun:
		return n.Args[0].Unit
	case ir.Repeat, ir.Map:
		return n.Item().Unit
	case ir.Mul:
		return productUnit(n.Args[0].Unit, n.Args[1].Unit)
	case ir.Div:
		if n.Args[1].Unit == "" {
			return n.Args[0].Unit
		}
	case ir.Odds:
		return ir.InPercent
	}
	if s := n.Op.Signature(); s != nil && (s.Gives == ir.AList || s.Gives == ir.AnItem) {
		return n.Args[len(n.Args)-1].Unit
	}
	return sharedUnit(n.Results())
}

// sharedUnit returns the unit of those nodes that have one, unless they differ.
func sharedUnit(nodes []*ir.Node) (unit ir.Unit) {
	for _, n := range nodes {
		if unit != "" && n.Unit != "" && n.Unit != unit {
			return ""
		}
		unit = cmp.Or(unit, n.Unit)
	}
	return unit
}

// productUnit takes a percentage beside any other number to scale it, as in damage * 150%.
func productUnit(a, b ir.Unit) ir.Unit {
	switch {
	case a == ir.InPercent:
		return b
	case b == ir.InPercent:
		return a
	case a == b:
		return ""
	}
	return cmp.Or(a, b)
}

// writtenUnit is the unit of a default, a limit or an amount: that of its first
// part to have one, so that 5% * rank is a percentage.
func writtenUnit(n *ir.Node) (unit ir.Unit) {
	n.Walk(func(part *ir.Node) bool {
		unit = cmp.Or(unit, part.Unit)
		return unit == ""
	})
	return unit
}
