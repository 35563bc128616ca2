package formula

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
)

// retry writes an Until, While or Given.
func (w *Writer) retry(n *ir.Node, sc scope) term {
	body := w.term(n.Repeated(), sc)
	rolled := body.in(phrase)
	if n.Op == ir.While {
		return term{text: w.Say("{0}, rolled again and again as long as {1}", rolled, w.condition(n.Condition(), sc).in(either))}
	}
	result := w.named(w.Say("the result").String())
	sc[n.Slot] = result
	condition := w.condition(n.Condition(), sc).in(either)
	if n.Op == ir.Until {
		return term{text: w.Say("{0}, rolled again and again, keeping every result, until {1}", rolled, condition)}
	}
	return term{text: w.Say("{0}, rerolled until {1}", rolled, condition)}
}

// keyed writes a MaxBy or the like.
func (w *Writer) keyed(n *ir.Node, sc scope) term {
	loop, written := n.Keyed()
	list, item := w.term(loop.List(), sc).in(phrase), w.named(w.Say("item").String())
	sc[loop.Slot] = item
	key := w.term(written, sc).in(sum)
	switch n.Op {
	case ir.MinBy:
		return term{text: w.Say("the {1} of {0} for which {2} is lowest", list, item.text, key)}
	case ir.MaxBy:
		return term{text: w.Say("the {1} of {0} for which {2} is highest", list, item.text, key)}
	case ir.SortBy:
		return term{text: w.Say("each {1} of {0}, in rising order of {2}", list, item.text, key)}
	}
	count := w.term(n.Args[0], sc).in(atom)
	if n.Op == ir.LowestBy {
		return term{text: w.Say("the lowest {3} of {0}, where each {1} counts as {2}", list, item.text, key, count)}
	}
	return term{text: w.Say("the highest {3} of {0}, where each {1} counts as {2}", list, item.text, key, count)}
}

// Variable names a stat, a state, one row's state or a source's rank.
func (w *Writer) Variable(v *ir.Var) page.Text {
	switch {
	case v.Source != nil:
		return w.Say("the rank of {0}", w.Mention(v.Source))
	case v.Of != nil:
		return w.ofRow(v.Of, w.Quoted("", ir.OfRow(v.Of.Per, v.Index-v.Of.Index)))
	}
	return w.Mention(v)
}

func (w *Writer) ofRow(state *ir.Var, row page.Text) page.Text {
	return applied(w.Mention(state), row)
}

// assignment writes a Set, SetAt or SetAll.
func (w *Writer) assignment(n *ir.Node, sc scope) page.Text {
	target := w.Variable(n.Var)
	if n.Op == ir.SetAt {
		target = w.ofRow(n.Var, w.term(n.Args[0], sc).text)
	}
	return w.Say("{0} becomes {1}", target, w.term(n.Args[len(n.Args)-1], sc).text)
}
