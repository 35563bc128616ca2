package actor

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Trace says where a roll's result came from.
type Trace struct {
	Stats []Breakdown `json:"stats"` // in the order that they were first read
	Steps []Step      `json:"steps"`
}

// Breakdown is how a stat's total adds up.
type Breakdown struct {
	Stat    string   `json:"stat"`
	Base    ir.Value `json:"base"`
	Parts   []Part   `json:"parts"` // additions, then factors
	Total   ir.Value `json:"total"`
	Clamped bool     `json:"clamped"`
}

// Part is one change that a source, or a stack of its buffs, makes.
type Part struct {
	Source   string   `json:"source"`
	Copy     int      `json:"copy"`
	Rank     int      `json:"rank"`
	Buff     string   `json:"buff,omitempty"` // the trigger, as in "on healed"
	Stacks   int      `json:"stacks"`         // how many times it applies
	Multiply bool     `json:"multiply"`
	Amount   ir.Value `json:"amount"`
}

// Step is a draw, a state or rank that was read, a state that was set, a rule's
// result, or a pass of a loop.
type Step struct {
	Kind   string   `json:"kind"` // as in the root package's Step
	What   string   `json:"what"` // the text that was evaluated, or a name
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Result ir.Value `json:"result"`
	P      ir.Value `json:"p,omitzero"` // of a draw's result
}

// Explain returns how a stat's total adds up now.
func (a *Actor) Explain(v *ir.Var) Breakdown {
	b := Breakdown{Stat: v.Name, Base: a.Base(v), Total: a.env.Stats[v.Index], Parts: []Part{}}
	var factors []Part
	unclamped := sums{base: b.Base.Num()}
	add := func(changes []ir.Change, part Part) {
		for i := range changes {
			change := &changes[i]
			if change.Stat != v || part.Stacks == 0 {
				continue
			}
			amount := a.amountOf(change, part.Rank)
			unclamped.apply(change.Multiply, amount, part.Stacks)
			part.Multiply, part.Amount = change.Multiply, ir.OfNum(amount)
			if part.Multiply {
				factors = append(factors, part)
			} else {
				b.Parts = append(b.Parts, part)
			}
		}
	}
	for h := range a.holdings() {
		part := Part{Source: a.sourceOf(h).Name, Copy: h.copy(), Rank: h.rank(), Stacks: 1}
		add(a.sourceOf(h).Changes, part)
		for _, buff := range h.buffs() {
			part.Buff, part.Stacks = buff.trigger.String(), buff.stacks
			add(buff.trigger.Changes, part)
		}
	}
	b.Parts = append(b.Parts, factors...)
	b.Clamped = !unclamped.total().Equal(b.Total.Num())
	return b
}

// recorder returns what fills the trace in as a roll goes on.
func (t *Trace) recorder(a *Actor, r *Roll) func(eval.Note) {
	*t = Trace{Stats: []Breakdown{}, Steps: []Step{}}
	seen := make(map[any]bool)
	afterTry := make(map[loopAt]int) // how many steps there were after its latest rejected try
	first := func(key any) bool {
		known := seen[key]
		seen[key] = true
		return !known
	}
	return func(note eval.Note) {
		n := note.Node
		if n == nil { // the rule asked for, whose result the caller has
			if note.Forced {
				t.add("forced", r.rule.Name, r.rule.Span, note)
			}
			return
		}
		switch {
		case note.Forced:
			t.add("forced", n.Span.Text(), n.Span, note)
		case n.Op.Assigns():
			seen[note.Var] = true
			t.add("set", note.Var.Name, n.Span, note)
		case note.Var != nil && !first(note.Var):
		case note.Var != nil && (note.Var.IsState || note.Var.Source != nil):
			t.add("read", note.Var.Name, n.Span, note)
		case note.Var != nil:
			t.Stats = append(t.Stats, a.Explain(note.Var))
		case note.Rejected:
			if note.Index >= triesShown {
				t.omitTry(afterTry[loopAt{n, note.Depth}], note)
			} else {
				t.addPass("rejected", "try", note)
			}
			afterTry[loopAt{n, note.Depth}] = len(t.Steps)
			for _, cell := range n.Sets { // they are back as they were, which a later read shows
				delete(seen, a.pack.prog.Cell(int(cell)))
			}
		case n.Op == ir.Given:
			t.addPass("pass", "try", note)
		case n.Op.Retries():
			t.addPass("pass", "pass", note)
		case n.Op == ir.Call && n != r.query.Body && (n.Random || len(n.Args) == 0 && first([2]any{n.Rule, note.Value.ID()})):
			t.add("rule", n.Span.Text(), n.Span, note)
		case note.P.Sign() != 0:
			if note.Value.Kind() == ir.Never {
				note.Value = ir.OfText(choice(n, note.Index))
			}
			t.add("draw", n.Span.Text(), n.Span, note)
		}
	}
}

// loopAt tells a loop from the same one in a deeper call.
type loopAt struct {
	node  *ir.Node
	depth int
}

// triesShown is how many rejected tries of a given keep their steps. A rare
// condition has thousands, which would bury the one that counts.
const triesShown = 3

func (t *Trace) addPass(kind, word string, note eval.Note) {
	t.add(kind, word+" "+strconv.Itoa(note.Index+1)+" of "+note.Node.Span.Text(), note.Node.Span, note)
}

// omitTry drops the steps of a rejected try, which start at from, and counts it.
func (t *Trace) omitTry(from int, note eval.Note) {
	if note.Index > triesShown {
		from-- // the count so far
	}
	t.Steps = t.Steps[:from]
	t.add("omitted", note.Node.Span.Text(), note.Node.Span, eval.Note{Value: ir.OfInt(int64(note.Index + 1 - triesShown))})
}

// choice names the arm that a pick took, or its fallback.
func choice(n *ir.Node, index int) string {
	switch {
	case n.Op != ir.PickArms:
		return "otherwise"
	case index == n.Slot:
		return "else"
	}
	return "arm " + strconv.Itoa(index+1)
}

func (t *Trace) add(kind, what string, at diag.Span, note eval.Note) {
	const longest = 60
	what = diag.Shorten(strings.Join(strings.Fields(diag.Shorten(what, 4*longest)), " "), longest)
	step := Step{Kind: kind, What: what, File: at.FileName(), Line: at.Line(), Result: note.Value}
	if kind == "draw" {
		step.P = ir.OfNum(note.P)
	}
	t.Steps = append(t.Steps, step)
}

// String writes the trace for people, one fact a line.
func (t *Trace) String() string {
	var out strings.Builder
	for _, b := range t.Stats {
		out.WriteString(b.String())
	}
	for _, step := range t.Steps {
		switch result := step.Result.Brief(); step.Kind {
		case "draw":
			fmt.Fprintf(&out, "%s gave %s (odds %s)\n", step.What, result, odds(step.P.Num()))
		case "set":
			fmt.Fprintf(&out, "%s is now %s\n", step.What, result)
		case "pass":
			fmt.Fprintf(&out, "%s gave %s\n", step.What, result)
		case "rejected":
			fmt.Fprintf(&out, "%s gave %s, which is rejected and undone\n", step.What, result)
		case "omitted":
			fmt.Fprintf(&out, "%s rejected %s more, not shown\n", step.What, result)
		case "forced":
			fmt.Fprintf(&out, "%s was forced to %s\n", step.What, result)
		default:
			fmt.Fprintf(&out, "%s = %s\n", step.What, result)
		}
	}
	return out.String()
}

func odds(p num.Num) string {
	percent := p.Percent()
	if p.Bits() > 32 || p.IsInt() {
		return percent
	}
	return p.Exact() + ", " + percent
}

// String writes the total, and below it each part.
func (b Breakdown) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s = %s\n", b.Stat, b.Total.Brief())
	if len(b.Parts) > 0 {
		fmt.Fprintf(&out, "    %s base\n", b.Base.Brief())
	}
	for _, part := range b.Parts {
		sign, amount := "+", part.Amount.Num()
		if part.Multiply {
			sign = "×"
		} else if amount.Sign() < 0 {
			sign, amount = "-", amount.Neg()
		}
		fmt.Fprintf(&out, "  %s %s %s rank %d", sign, amount.Brief(), part.Source, part.Rank)
		if part.Copy > 1 {
			fmt.Fprintf(&out, ", copy %d", part.Copy)
		}
		if part.Buff != "" {
			fmt.Fprintf(&out, ", buff %s", part.Buff)
		}
		if part.Stacks > 1 {
			fmt.Fprintf(&out, ", for each of %d stacks", part.Stacks)
		}
		out.WriteByte('\n')
	}
	if b.Clamped {
		out.WriteString("    held to its limits\n")
	}
	return out.String()
}
