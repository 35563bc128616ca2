package formula

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
)

// binding is how tightly a term holds together, loosest first.
type binding int

const (
	clause binding = iota // words with commas in them
	either
	both
	phrase // other words
	comparison
	sum
	product
	signed
	power
	atom
)

// term is an expression on one line.
type term struct {
	text  page.Text
	binds binding
	value ir.Value // if it is a literal
	roll  bool     // it names a roll that succeeds or fails
}

// in returns the text, in brackets if it binds less tightly than its place needs.
func (t term) in(place binding) page.Text {
	if t.binds < place {
		return page.Bracketed(t.text)
	}
	return t.text
}

// term writes a node on one line.
func (w *Writer) term(n *ir.Node, sc scope) term {
	statements, n, sc := w.open(n, sc)
	t := w.bare(n, sc)
	if statements == nil {
		return t
	}
	return term{text: w.Say("{0}; then {1}", page.Join("; ", statements...), t.text)}
}

func (w *Writer) condition(n *ir.Node, sc scope) term {
	t := w.term(n, sc)
	if t.roll && n.Op == ir.Local && t.text[0].Italic {
		return t
	} else if t.roll {
		return term{text: w.Say("{0} succeeds", t.text), binds: phrase}
	}
	return t
}

// bare is term for a node that is already open.
func (w *Writer) bare(n *ir.Node, sc scope) term {
	arg := func(i int, place binding) page.Text { return w.term(n.Args[i], sc).in(place) }
	test := func(i int, place binding) page.Text {
		if n.Args[i].Op == n.Op && n.Op != ir.If {
			place = clause
		}
		return w.condition(n.Args[i], sc).in(place)
	}
	switch n.Op {
	case ir.Const:
		if table := wholeTable(n); table != nil {
			return term{text: w.Mention(table), binds: atom}
		}
		return literal(n.Value, w.Written(n.Value, n.Span))
	case ir.Local:
		return sc[n.Slot]
	case ir.Stat, ir.State:
		return term{text: w.Variable(n.Var), binds: atom}
	case ir.StateAt:
		return term{text: w.ofRow(n.Var, arg(0, clause)), binds: atom}
	case ir.RankOf:
		return term{text: w.Say("the rank of {0}", arg(0, atom)), binds: atom}
	case ir.MakeList:
		if n.Var != nil {
			return term{text: w.Mention(n.Var), binds: atom}
		}
		if len(n.Args) == 0 {
			return term{text: w.Say("nothing"), binds: atom}
		}
	case ir.Until, ir.While, ir.Given:
		return w.retry(n, sc)
	case ir.MinBy, ir.MaxBy, ir.SortBy, ir.HighestBy, ir.LowestBy:
		return w.keyed(n, sc)
	case ir.Draw:
		return term{text: w.Mention(n.Bag), binds: atom}
	case ir.Call:
		return w.call(n, sc)
	case ir.Not:
		t := w.term(n.Args[0], sc)
		if t.roll && n.Args[0].Op != ir.Local {
			return term{text: w.Say("{0} fails", t.text), binds: phrase}
		}
		return term{text: w.Say("not {0}", t.in(sum)), binds: phrase}
	case ir.And:
		return term{text: w.Say("{0} and {1}", test(0, phrase), test(1, phrase)), binds: both}
	case ir.Or:
		return term{text: w.Say("{0} or {1}", test(0, phrase), test(1, phrase)), binds: either}
	case ir.If:
		return term{text: w.Say("{1} if {0}, otherwise {2}", test(0, either), arg(1, phrase), arg(2, clause))}
	case ir.MakeRecord:
		fields := make([]page.Text, len(n.Args))
		for i := range fields {
			fields[i] = w.Say("{0}: {1}", w.fieldName(n, i), arg(i, either))
		}
		return term{text: w.List(fields...)}
	case ir.Field:
		return w.part(arg(0, atom), n.Args[0].Type.Shape.Names[n.Slot])
	case ir.Cell:
		w.use(n.Args[0].Type.Table)
		return w.part(arg(0, atom), n.Column().Name)
	case ir.Convert:
		return term{text: w.Say("row {0} of {1}", arg(0, atom), w.Mention(n.Type.Table)), binds: phrase}
	case ir.Repeat:
		return term{text: w.Say("{1}, rolled {0} times", arg(0, atom), arg(1, phrase))}
	case ir.Map:
		list, item := w.loop(n, sc)
		if n.Filter() != nil {
			return term{text: w.Say("{0} for each {1} in {2} where {3}", arg(1, sum), item, list, test(2, phrase))}
		}
		return term{text: w.Say("{0} for each {1} in {2}", arg(1, sum), item, list)}
	case ir.Dice, ir.Between, ir.Chance, ir.PickArms, ir.Pick, ir.Take, ir.TakeDistinct:
		return w.draw(n, sc)
	}
	if !n.Op.Pure() {
		return unworded(n)
	}
	return w.operator(n, func(operand *ir.Node) term { return w.term(operand, sc) })
}

// unworded quotes the pack, for an operator that has no phrase.
func unworded(n *ir.Node) term {
	return term{text: page.Plain("‹" + show.Source(n.Span) + "›"), binds: atom}
}

func (w *Writer) part(whole page.Text, name string) term {
	return term{text: w.Say("{0}’s {1}", whole, page.Plain(w.Term(name))), binds: atom}
}

func literal(v ir.Value, text page.Text) term {
	t := term{text: text, binds: atom, value: v}
	if v.Kind() == ir.Number && (strings.Contains(text.String(), "/") || v.Num().Sign() < 0) {
		t.binds = sum
	}
	return t
}

// wholeTable returns the table that a node names, if it does.
func wholeTable(n *ir.Node) *ir.Table {
	if n.Op == ir.Const && n.Type.Kind == ir.List && n.Type.Elem.Kind == ir.Row && n.Value.Equal(n.Type.Elem.Table.Rows) {
		return n.Type.Elem.Table
	}
	return nil
}

func (w *Writer) call(n *ir.Node, sc scope) term {
	name, args := w.Mention(n.Rule), []page.Text(nil)
	for _, arg := range n.Args {
		args = append(args, w.term(arg, sc).in(either))
	}
	return term{text: applied(name, w.List(args...)), binds: atom, roll: n.Rule.Body.Random && n.Type.Kind == ir.Bool}
}

// loop writes the list of a Map, Pick or Take, and names its item.
func (w *Writer) loop(n *ir.Node, sc scope) (list, item page.Text) {
	list = w.term(n.List(), sc).in(phrase)
	sc[n.Slot] = w.local(rowName(n.Name, n.List().Type.Elem))
	return list, sc[n.Slot].text
}

// draw writes the forms that roll.
func (w *Writer) draw(n *ir.Node, sc scope) term {
	arg := func(i int, place binding) page.Text { return w.term(n.Args[i], sc).in(place) }
	switch {
	case n.Op == ir.Dice:
		return w.dice(w.term(n.Args[0], sc), w.term(n.Args[1], sc))
	case n.Op == ir.Between:
		return term{text: w.Say("a roll from {0} to {1}", arg(0, product), arg(1, product)), binds: phrase}
	case n.Op == ir.Chance:
		return term{text: w.Say("a roll with a chance of {0}", arg(0, product)), binds: phrase, roll: true}
	case n.Op == ir.PickArms:
		head, arms := w.arms(n, sc)
		return term{text: page.Join(" ", head, page.Join("; ", arms...))}
	case n.Even() && n.Op == ir.Pick:
		return term{text: w.Say("one of {0}, all equally likely", arg(0, phrase))}
	case n.Even() && n.Op == ir.Take:
		return term{text: w.Say("{1} different ones of {0}, all equally likely", arg(0, phrase), arg(2, atom))}
	}
	list, item := w.loop(n, sc)
	switch weight := arg(1, sum); {
	case n.Op == ir.TakeDistinct:
		key := w.term(n.Distinct(), sc).in(sum)
		return term{text: w.Say("{3} of {0}, where each {1} weighs {2} and no two are alike in {4}", list, item, weight, arg(2, atom), key)}
	case n.Op == ir.Take:
		return term{text: w.Say("{3} different ones of {0}, where each {1} weighs {2}", list, item, weight, arg(2, atom))}
	case n.Fallback() != nil:
		return term{text: w.Say("one of {0}, where each {1} has a chance of {2}, otherwise {3}", list, item, weight, arg(2, phrase))}
	default:
		return term{text: w.Say("one of {0}, where each {1} weighs {2}", list, item, weight)}
	}
}

// dice writes d20, 3d6 or (level)d6.
func (w *Writer) dice(count, sides term) term {
	part := func(t term) page.Text {
		if t.value.Kind() == ir.Number {
			return t.in(atom)
		}
		return page.Bracketed(t.text)
	}
	text := slices.Concat(page.Plain("d"), part(sides))
	if !count.value.Equal(ir.OfInt(1)) {
		text = slices.Concat(part(count), text)
	}
	return term{text: text, binds: atom}
}

func (w *Writer) arms(n *ir.Node, sc scope) (head page.Text, arms []page.Text) {
	fallback := n.Fallback()
	for i, written := range n.Weights() {
		weight, result := w.term(written, sc).in(sum), w.term(n.Results()[i], sc).in(either)
		if fallback != nil {
			arms = append(arms, w.Say("{1}, with a chance of {0}", weight, result))
		} else {
			arms = append(arms, w.Say("{1}, with weight {0}", weight, result))
		}
	}
	if fallback != nil {
		arms = append(arms, w.Say("otherwise {0}", w.term(fallback, sc).in(either)))
	}
	return w.Say("one of these:"), arms
}
