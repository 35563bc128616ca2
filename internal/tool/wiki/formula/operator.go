package formula

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show/page"
)

// infix gives each sign, how tightly it binds, and what its operands need.
var infix = map[ir.Op]struct {
	sign               string
	binds, left, right binding
}{
	ir.Add:      {" + ", sum, sum, sum},
	ir.JoinText: {" + ", sum, sum, sum},
	ir.JoinList: {" + ", sum, sum, sum},
	ir.Sub:      {" − ", sum, sum, product},
	ir.Mul:      {" × ", product, product, signed},
	ir.Div:      {" / ", product, product, signed},
	ir.Mod:      {" mod ", product, product, signed},
	ir.Pow:      {" ^ ", power, atom, atom},
	ir.Eq:       {" = ", comparison, sum, sum},
	ir.Ne:       {" ≠ ", comparison, sum, sum},
	ir.Lt:       {" < ", comparison, sum, sum},
	ir.Le:       {" ≤ ", comparison, sum, sum},
	ir.Gt:       {" > ", comparison, sum, sum},
	ir.Ge:       {" ≥ ", comparison, sum, sum},
}

var functions = map[ir.Op]string{ir.Abs: "abs", ir.Sqrt: "√", ir.Ln: "ln", ir.Exp: "exp", ir.Min: "min", ir.Max: "max"}

// operator writes a pure operator, given how to write its operands.
func (w *Writer) operator(n *ir.Node, operand func(*ir.Node) term) term {
	arg := func(i int, place binding) page.Text { return operand(n.Args[i]).in(place) }
	all := func(nodes []*ir.Node) page.Text {
		items := make([]page.Text, len(nodes))
		for i, item := range nodes {
			items[i] = operand(item).in(either)
		}
		return page.Bracketed(w.List(items...))
	}
	if op, ok := infix[n.Op]; ok {
		return term{text: slices.Concat(arg(0, op.left), page.Plain(op.sign), arg(1, op.right)), binds: op.binds}
	}
	switch name := page.Plain(functions[n.Op]); n.Op {
	case ir.Neg:
		return term{text: append(page.Plain("−"), arg(0, atom)...), binds: signed}
	case ir.MakeList:
		return term{text: all(n.Args), binds: atom}
	case ir.Abs, ir.Sqrt, ir.Ln, ir.Exp:
		return term{text: append(name, all(n.Args)...), binds: atom}
	case ir.Min, ir.Max:
		if n.Args[0].Op == ir.MakeList {
			return term{text: append(name, all(n.Args[0].Args)...), binds: atom}
		}
	}
	if text := w.rounding(n, arg); text != nil {
		return term{text: text}
	}
	if text := w.ofLists(n, arg); text != nil {
		return term{text: text, binds: phrase}
	}
	return unworded(n)
}

// rounding writes the operators that are said after a comma, and no others.
func (w *Writer) rounding(n *ir.Node, arg func(int, binding) page.Text) page.Text {
	switch n.Op {
	case ir.FloorDiv:
		return w.Say("{0} / {1}, rounded down", arg(0, product), arg(1, signed))
	case ir.Floor:
		return w.Say("{0}, rounded down", arg(0, sum))
	case ir.Ceil:
		return w.Say("{0}, rounded up", arg(0, sum))
	case ir.Trunc:
		return w.Say("{0}, without its fraction", arg(0, sum))
	case ir.Round:
		if len(n.Args) > 1 {
			return w.Say("{0}, rounded to {1} decimal places", arg(0, sum), arg(1, signed))
		}
		return w.Say("{0}, rounded", arg(0, sum))
	case ir.Clamp:
		return w.Say("{0}, kept between {1} and {2}", arg(0, sum), arg(1, sum), arg(2, sum))
	}
	return nil
}

// ofLists writes the operators that make or read lists, and no others.
func (w *Writer) ofLists(n *ir.Node, arg func(int, binding) page.Text) page.Text {
	switch n.Op {
	case ir.Range:
		if step := n.Args[2]; step.Op != ir.Const || !step.Value.Num().Equal(num.One) {
			return w.Say("{0} to {1} in steps of {2}", arg(0, product), arg(1, product), arg(2, product))
		}
		return w.Say("{0} to {1}", arg(0, product), arg(1, product))
	case ir.In:
		return w.Say("{0} is one of {1}", arg(0, sum), arg(1, phrase))
	case ir.Index:
		return w.Say("item {1} of {0}", arg(0, atom), arg(1, atom))
	case ir.Highest:
		return w.Say("the highest {0} of {1}", arg(0, atom), arg(1, atom))
	case ir.First:
		return w.Say("the first {0} of {1}", arg(0, atom), arg(1, atom))
	case ir.Lowest:
		return w.Say("the lowest {0} of {1}", arg(0, atom), arg(1, atom))
	}
	switch list := arg(0, atom); n.Op {
	case ir.Min:
		return w.Say("the lowest of {0}", list)
	case ir.Max:
		return w.Say("the highest of {0}", list)
	case ir.Sum:
		return w.Say("the sum of {0}", list)
	case ir.Len:
		return w.Say("the number of items in {0}", list)
	case ir.Count:
		return w.Say("the number of successes in {0}", list)
	case ir.Any:
		return w.Say("at least one success in {0}", list)
	case ir.All:
		return w.Say("no failure in {0}", list)
	case ir.Sort:
		return w.Say("{0} from lowest to highest", list)
	case ir.Last:
		return w.Say("the last of {0}", list)
	case ir.Flatten:
		return w.Say("all the items of the lists in {0}", list)
	case ir.Unique:
		return w.Say("{0} without repeats", list)
	}
	return nil
}
