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

// wording is how an operator is said, how tightly that binds, and what its operands need.
type wording struct {
	phrase   string
	binds    binding
	operands []binding
}

func said(phrase string, binds binding, operands ...binding) wording {
	return wording{phrase, binds, operands}
}

// wordings holds the pure operators that are said in words.
var wordings = map[ir.Op]wording{
	ir.FloorDiv: said("{0} / {1}, rounded down", clause, product, signed),
	ir.Floor:    said("{0}, rounded down", clause, sum),
	ir.Ceil:     said("{0}, rounded up", clause, sum),
	ir.Trunc:    said("{0}, without its fraction", clause, sum),
	ir.Round:    said("{0}, rounded", clause, sum),
	ir.Clamp:    said("{0}, kept between {1} and {2}", clause, sum, sum, sum),
	ir.Range:    said("{0} to {1}", phrase, product, product),
	ir.In:       said("{0} is one of {1}", phrase, sum, phrase),
	ir.Index:    said("item {1} of {0}", phrase, atom, atom),
	ir.Highest:  said("the highest {0} of {1}", phrase, atom, atom),
	ir.Lowest:   said("the lowest {0} of {1}", phrase, atom, atom),
	ir.First:    said("the first {0} of {1}", phrase, atom, atom),
	ir.Last:     said("the last of {0}", phrase, atom),
	ir.Min:      said("the lowest of {0}", phrase, atom),
	ir.Max:      said("the highest of {0}", phrase, atom),
	ir.Sum:      said("the sum of {0}", phrase, atom),
	ir.Len:      said("the number of items in {0}", phrase, atom),
	ir.Count:    said("the number of successes in {0}", phrase, atom),
	ir.Any:      said("at least one success in {0}", phrase, atom),
	ir.All:      said("no failure in {0}", phrase, atom),
	ir.Sort:     said("{0} from lowest to highest", phrase, atom),
	ir.Flatten:  said("all the items of the lists in {0}", phrase, atom),
	ir.Unique:   said("{0} without repeats", phrase, atom),
}

// wordingOf allows for the operands that a pack may leave out.
func wordingOf(n *ir.Node) (_ wording, ok bool) {
	switch {
	case n.Op == ir.Round && len(n.Args) > 1:
		return said("{0}, rounded to {1} decimal places", clause, sum, signed), true
	case n.Op == ir.Range && (n.Args[2].Op != ir.Const || !n.Args[2].Value.Num().Equal(num.One)):
		return said("{0} to {1} in steps of {2}", phrase, product, product, product), true
	}
	words, ok := wordings[n.Op]
	return words, ok
}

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
	words, ok := wordingOf(n)
	if !ok {
		return unworded(n)
	}
	var operands []page.Text
	for i, place := range words.operands {
		operands = append(operands, arg(i, place))
	}
	return term{text: w.Say(words.phrase, operands...), binds: words.binds}
}
