// Package formula writes rules for players: with display names, the signs of
// school arithmetic, and words for whatever rolls or chooses.
//
// A @hidden rule is written out where it is used. An argument that would then
// stand twice gets a name first, so that it is still plainly rolled once.
package formula

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
)

// mostUnfolded bounds the hidden rules written out in one formula. Past it they
// are numbered, since rules that each use the next twice would fill any page.
const mostUnfolded = 24

// Writer writes the formulas of one section.
type Writer struct {
	*words.Lang
	// Uses lists what the formulas so far have named, in order. A hidden rule
	// is among them only if it could not be written out.
	Uses []ir.Decl

	used     map[ir.Decl]bool
	unfolded int
	taken    map[string]bool // the names of locals in the formula under way
	steps    []*ir.Rule      // the hidden rules that had to be numbered
}

// scope is the locals of one rule, by slot.
type scope map[int]term

// Rule writes a rule's definition: "name = body".
func (w *Writer) Rule(rule *ir.Rule) page.Formula {
	name := w.ruleName(rule)
	w.unfolded, w.taken = 0, make(map[string]bool)
	sc, shown := scope{}, []page.Text(nil)
	for i, param := range rule.Params {
		sc[i] = w.local(ParamName(param))
		shown = append(shown, sc[i].text)
	}
	head := applied(page.Plain(name.String()).Strong(), w.List(shown...))
	return under(append(head, page.Span{Text: " ="}), w.lines(rule.Body, sc))
}

// Amount writes a live amount at one rank, or with 0 at any, fit to follow a sign.
func (w *Writer) Amount(live *ir.Query, rank int) page.Text {
	return w.term(live.Body, w.atRank(rank)).in(atom)
}

// Clause writes a trigger's condition or duration, at any rank.
func (w *Writer) Clause(q *ir.Query) page.Text { return w.condition(q.Body, w.atRank(0)).text }

func (w *Writer) atRank(rank int) scope {
	w.unfolded, w.taken = 0, make(map[string]bool)
	if rank == 0 {
		return scope{0: w.named(strings.ToLower(w.Say("Rank").String()))}
	}
	return scope{0: literal(ir.OfInt(int64(rank)), w.Count(rank))}
}

// ParamName returns what pages call a parameter. A row with a mere initial for
// a name is called after its table's keys.
func ParamName(param *ir.Var) string { return rowName(param.Name, param.Type) }

func rowName(name string, t *ir.Type) string {
	if len(name) == 1 && t.Kind == ir.Row && !t.Table.Flag("hidden") {
		return t.Table.Columns[0].Name
	}
	return name
}

// Bag writes what a bag holds.
func (w *Writer) Bag(bag *ir.Bag) page.Formula {
	const mostListed = 40
	var items []page.Text
	for i, item := range bag.Items {
		if len(items) == mostListed {
			items = append(items, page.Plain("…"))
			break
		}
		if bag.Copies[i] == 1 {
			items = append(items, w.Quoted("", item))
		} else if bag.Copies[i] > 1 {
			items = append(items, w.Say("{0} × {1}", w.Value("", ir.OfInt(bag.Copies[i])), w.Quoted("", item)))
		}
	}
	name := page.Plain(w.Title(&bag.Info)).Strong()
	return page.Formula{{Text: w.Say("{0} = the next from a shuffled bag that refills when it is empty: {1}", name, w.List(items...))}}
}

func applied(name, args page.Text) page.Text {
	if args == nil {
		return name
	}
	return page.Join(" ", name, page.Bracketed(args))
}

// under puts one line beside its head, and several below it.
func under(head page.Text, lines page.Formula) page.Formula {
	if len(lines) == 1 {
		return page.Formula{{Text: page.Join(" ", head, lines[0].Text)}}
	}
	out := page.Formula{{Text: head}}
	for _, line := range lines {
		out = append(out, page.Line{Depth: line.Depth + 1, Text: line.Text})
	}
	return out
}

func asLines(texts []page.Text) (out page.Formula) {
	for _, text := range texts {
		out = append(out, page.Line{Text: text})
	}
	return out
}

// lines writes a node whose statements, branches, arms or fields may have a line each.
func (w *Writer) lines(n *ir.Node, sc scope) (out page.Formula) {
	statements, n, sc := w.open(n, sc)
	switch n.Op {
	case ir.If:
		out = w.branches(n, sc)
	case ir.MakeRecord:
		for i, field := range n.Args {
			if label := w.Say("{0}:", w.fieldName(n, i)); brief(field) {
				out = append(out, page.Line{Text: page.Join(" ", label, w.term(field, sc).text)})
			} else {
				out = append(out, under(label, w.lines(field, sc))...)
			}
		}
	case ir.PickArms:
		head, arms := w.arms(n, sc)
		out = under(head, asLines(arms))
	default:
		out = page.Formula{{Text: w.bare(n, sc).text}}
	}
	if statements != nil && len(out) == 1 {
		out = under(w.Say("result:"), out)
	}
	return append(asLines(statements), out...)
}

// brief reports whether a node is small enough to keep its branches on one line.
func brief(n *ir.Node) bool {
	const mostNodes = 8
	count := 0
	n.Walk(func(*ir.Node) bool {
		count++
		return count <= mostNodes
	})
	return count <= mostNodes
}

func (w *Writer) branches(n *ir.Node, sc scope) (out page.Formula) {
	for first := true; n.Op == ir.If; n, first = n.Args[2], false {
		condition := w.condition(n.Args[0], sc).text
		head := w.Say("or else, if {0}:", condition)
		if first {
			head = w.Say("if {0}:", condition)
		}
		out = append(out, under(head, w.lines(n.Args[1], sc))...)
	}
	return append(out, under(w.Say("otherwise:"), w.lines(n, sc))...)
}

// open goes into blocks, hidden rules and branches that are already decided. It
// returns the statements on the way, and the node that gives the value.
func (w *Writer) open(n *ir.Node, sc scope) (statements []page.Text, _ *ir.Node, _ scope) {
	let := func(into scope, slot int, name string, value term) {
		local := w.local(name)
		local.roll = value.roll
		into[slot] = local
		statements = append(statements, w.Say("let {0} = {1}", local.text, value.text))
	}
	for {
		switch {
		case n.Op == ir.Block:
			for _, s := range n.Statements() {
				switch value := s.Args[0]; {
				case s.Op.Assigns():
					statements = append(statements, w.assignment(s, sc))
				case value.Op.Assigns():
					statements = append(statements, w.assignment(value, sc))
				default:
					let(sc, s.Slot, rowName(s.Name, value.Type), w.term(value, sc))
				}
			}
			n = n.Args[len(n.Args)-1]
		case n.Op == ir.Call && n.Rule.Flag("hidden") && !n.Rule.Recursive && w.unfolded < mostUnfolded:
			w.unfolded++
			inner := scope{}
			for i, arg := range n.Args {
				value, once := w.term(arg, sc), mentions(n.Rule.Body, i) <= 1
				ordered := len(arg.Sets) > 0 || arg.Reads.Meets(n.Sets)
				short := arg.Fixed() && len(arg.Args) == 0 && value.binds == atom
				if !ordered && (once || short) {
					inner[i] = value
				} else {
					let(inner, i, ParamName(n.Rule.Params[i]), value)
				}
			}
			n, sc = n.Rule.Body, inner
		case n.Op == ir.If && n.Args[0].Op == ir.Local && sc[n.Args[0].Slot].value.Kind() == ir.Bool:
			if sc[n.Args[0].Slot].value.Bool() {
				n = n.Args[1]
			} else {
				n = n.Args[2]
			}
		case n.Op == ir.Convert && n.Type.Kind != ir.Row:
			n = n.Args[0]
		default:
			return statements, n, sc
		}
	}
}

// mentions counts the reads of a slot. One that is in a loop, or is handed on
// to another rule, may be more than one.
func mentions(body *ir.Node, slot int) (count int) {
	body.Walk(func(n *ir.Node) bool {
		repeats := n.Loops() || n.Op == ir.Call
		if n.Locals.Has(slot) && (n.Op == ir.Local || repeats) {
			count++
		}
		return n.Locals.Has(slot)
	})
	return count
}

// local names a value by what the pack calls it.
func (w *Writer) local(name string) term { return w.named(w.Term(name)) }

// named names a value, with a number if the formula already has that name.
func (w *Writer) named(name string) term {
	shown := name
	for i := 2; w.taken[shown]; i++ {
		shown = name + " #" + w.Count(i).String()
	}
	w.taken[shown] = true
	return term{text: page.Italic(shown), binds: atom}
}

func (w *Writer) use(decl ir.Decl) {
	if w.used == nil {
		w.used = make(map[ir.Decl]bool)
	}
	if !w.used[decl] {
		w.used[decl], w.Uses = true, append(w.Uses, decl)
	}
}

// Mention names a declaration, and counts it as used. A hidden one is described instead.
func (w *Writer) Mention(decl ir.Decl) page.Text {
	w.use(decl)
	if rule, ok := decl.(*ir.Rule); ok {
		return w.ruleName(rule)
	}
	if !decl.About().Flag("hidden") || decl.About().Flag("luck") {
		return w.Name(decl.About())
	}
	if v, ok := decl.(*ir.Var); ok {
		return w.Say("an inner value (at first {0})", w.Quoted(show.Format(v.Unit), v.Default))
	}
	return w.Say("an inner list")
}

func (w *Writer) ruleName(rule *ir.Rule) page.Text {
	if !rule.Flag("hidden") {
		return w.Name(&rule.Info)
	}
	if !slices.Contains(w.steps, rule) {
		w.steps = append(w.steps, rule)
	}
	return w.Say("Step {0}", w.Count(slices.Index(w.steps, rule)+1))
}

func (w *Writer) fieldName(record *ir.Node, i int) page.Text {
	shape := record.Type.Shape
	return page.Plain(w.Term(shape.Names[shape.Written[i]]))
}
