// Package stack reads results as stacks of items, and works out drop tables.
//
// A chest has far too many different lists to follow, but a drop table needs
// only four figures of each item. A Yield holds those, and the yield of a whole
// roll follows from those of its parts, so that no list is ever built.
package stack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Names are the fields of a record that hold its item and its amount. Either
// may be "", which leaves it to @drops, or else to the usual names.
type Names struct{ Item, Count string }

var usualCounts = []string{"count", "amount", "quantity", "qty", "n"}

// NoField is the index of a field that stacks do not have.
const NoField = -1

// Fields is how the results of one expression are read as stacks.
type Fields struct {
	Depth       int      // of the lists around each stack
	Stack       *ir.Type // of one stack
	Item, Count int      // indexes of its fields, or NoField

	at diag.Span
}

// Of returns how to read an expression's results, or an error if they are not stacks.
func Of(n *ir.Node, names Names) (*Fields, error) { return find(n, annotated(n), names) }

// InList returns how to read an expression that rolls a list of stacks, and
// otherwise nil. The tools show a drop table of those.
func InList(n *ir.Node) *Fields { return listed(n, annotated(n)) }

// InListOf is InList for the body of a rule.
func InListOf(rule *ir.Rule) *Fields {
	if annotationOf(rule) != nil {
		return listed(rule.Body, rule)
	}
	return InList(rule.Body)
}

func listed(n *ir.Node, marked *ir.Rule) *Fields {
	f, err := find(n, marked, Names{})
	if err != nil || f.Stack.Kind == ir.Never || f.Depth == 0 || !n.Random && !f.spelledOut() {
		return nil
	}
	return f
}

// spelledOut reports whether stacks say that they are, with a field called item and an amount.
// A list of those is a drop even if it is certain, while any other fixed list may be just data.
func (f *Fields) spelledOut() bool {
	return f.Count != NoField && f.Stack.Shape.Names[f.Item] == "item"
}

func innermost(t *ir.Type) (_ *ir.Type, depth int) {
	for ; t.Kind == ir.List; t = t.Elem {
		depth++
	}
	return t, depth
}

func annotationOf(rule *ir.Rule) *ir.Annotation {
	if i := slices.IndexFunc(rule.Annotations, func(a ir.Annotation) bool { return a.Key == "drops" }); i >= 0 {
		return &rule.Annotations[i]
	}
	return nil
}

// annotated returns the nearest rule under n that has @drops and gives n's sort of record, or nil.
func annotated(n *ir.Node) *ir.Rule {
	wanted, _ := innermost(n.Type)
	if wanted.Kind != ir.Record {
		return nil
	}
	var rules []*ir.Rule
	seen := map[*ir.Rule]bool{}
	gather := func(n *ir.Node) bool {
		if n.Op == ir.Call && !seen[n.Rule] {
			seen[n.Rule], rules = true, append(rules, n.Rule)
		}
		return true
	}
	n.Walk(gather)
	for i := 0; i < len(rules); i++ {
		given, _ := innermost(rules[i].Body.Type)
		if given.Kind != ir.Record || !slices.Equal(given.Shape.Names, wanted.Shape.Names) {
			continue
		}
		if annotationOf(rules[i]) != nil {
			return rules[i]
		}
		rules[i].Body.Walk(gather)
	}
	return nil
}

func find(n *ir.Node, marked *ir.Rule, names Names) (*Fields, error) {
	f := &Fields{Item: NoField, Count: NoField, at: n.Span}
	f.Stack, f.Depth = innermost(n.Type)
	switch kind := f.Stack.Kind; {
	case kind == ir.Number || kind == ir.Bool:
		return nil, diag.Errorf(n.Span, "a drop table needs rows, texts or records, but this gives %s", n.Type).
			Hintf(`Ask for its odds instead, or name what it counts, as in { item: "gold", count: d6 }.`)
	case kind != ir.Record && names != Names{}:
		return nil, diag.Errorf(n.Span, "there is no field %s, since this gives %s", cmp.Or(names.Item, names.Count), n.Type).
			Hintf("Name fields only for records. A row or a text counts once.")
	case kind != ir.Record:
		return f, nil
	}
	itemAt, countAt := n.Span, n.Span
	if marked != nil {
		a := annotationOf(marked)
		written, err := namesIn(a)
		if err != nil {
			return nil, err
		}
		if names.Item == "" && written.Item != "" {
			names.Item, itemAt = written.Item, a.Span
		}
		if names.Count == "" && written.Count != "" {
			names.Count, countAt = written.Count, a.Span
		}
	}
	if err := f.findItem(names.Item, itemAt); err != nil {
		return nil, err
	}
	return f, f.findCount(names.Count, countAt)
}

const annotationExample = `@drops { item: "base", count: "stack" }`

func namesIn(a *ir.Annotation) (names Names, _ error) {
	malformed := diag.Errorf(a.Span, "@drops names the fields that hold the item and the count, as texts").
		Hintf("Write it like this: %s", annotationExample)
	if a.Value.Kind() != ir.Record {
		return names, malformed
	}
	for i, v := range a.Value.Items() {
		switch key := a.Value.Shape().Names[i]; {
		case key == "item" && v.Text() != "":
			names.Item = v.Text()
		case key == "count" && v.Text() != "":
			names.Count = v.Text()
		default:
			return names, malformed
		}
	}
	return names, nil
}

func (f *Fields) field(name string, at diag.Span) (int, error) {
	i, found := f.Stack.Shape.Find(name)
	if !found {
		return i, diag.Errorf(at, "there is no field %s in %s", name, f.Stack).Suggest(name, f.Stack.Shape.Names)
	}
	return i, nil
}

func (f *Fields) findItem(name string, at diag.Span) (err error) {
	var candidates []string
	for _, i := range f.Stack.Shape.Written {
		if kind := f.Stack.Fields[i].Kind; kind == ir.Text || kind == ir.Row {
			candidates = append(candidates, f.Stack.Shape.Names[i])
		}
	}
	switch {
	case name != "":
	case slices.Contains(f.Stack.Shape.Names, "item"):
		name = "item"
	case len(candidates) == 1:
		name = candidates[0]
	case len(candidates) == 0:
		return diag.Errorf(at, "there is no text or row to be the item in %s", f.Stack).
			Hintf("Give it a field called item, or name another with --item.")
	default:
		return diag.Errorf(at, "the item of these records could be %s", strings.Join(candidates, " or ")).
			Hintf("Say which with --item %s, or write @drops { item: %[1]q } above the rule.", candidates[0])
	}
	if f.Item, err = f.field(name, at); err != nil {
		return err
	}
	if t := f.ItemType(); t.Kind == ir.List || t.Kind == ir.Record {
		return diag.Errorf(at, "field %s is %s, so it cannot be an item", name, t).
			Hintf("Name a field that is a text or a row, or ask for the drops of this field alone.")
	}
	return nil
}

func (f *Fields) findCount(name string, at diag.Span) (err error) {
	names := f.Stack.Shape.Names
	if name == "" {
		usual := slices.IndexFunc(usualCounts, func(name string) bool { return name != names[f.Item] && slices.Contains(names, name) })
		if usual < 0 {
			return nil
		}
		name = usualCounts[usual]
	}
	if f.Count, err = f.field(name, at); err != nil {
		return err
	}
	if t := f.Stack.Fields[f.Count]; t.Kind != ir.Number {
		return diag.Errorf(at, "field %s is %s, so it cannot be an amount", name, t).
			Hintf("Name a field that is a number, with --count or as in %s.", annotationExample)
	}
	return nil
}

// ItemType returns the type of the items.
func (f *Fields) ItemType() *ir.Type {
	if f.Item == NoField {
		return f.Stack
	}
	return f.Stack.Fields[f.Item]
}

// Needed returns the indexes of the fields that are read, or none if stacks are not records.
func (f *Fields) Needed() []int {
	return slices.DeleteFunc([]int{f.Item, f.Count}, func(i int) bool { return i == NoField })
}

// HasOthers reports whether stacks have fields besides their item and amount.
func (f *Fields) HasOthers() bool { return len(f.Stack.Fields) > len(f.Needed()) }

// Each visits the stacks of a result, or of any part of one, but for those of 0.
func (f *Fields) Each(v ir.Value, visit func(item ir.Value, amount num.Num)) error {
	if v.Kind() == ir.List {
		for _, part := range v.Items() {
			if err := f.Each(part, visit); err != nil {
				return err
			}
		}
		return nil
	}
	item, amount := v, num.One
	if f.Item != NoField {
		item = v.Items()[f.Item]
	}
	if f.Count != NoField {
		amount = v.Items()[f.Count].Num()
	}
	if amount.Sign() > 0 {
		visit(item, amount)
	}
	return f.CheckAmount(amount)
}

// CheckAmount refuses an amount below 0.
func (f *Fields) CheckAmount(amount num.Num) error {
	if amount.Sign() >= 0 {
		return nil
	}
	name := f.Stack.Shape.Names[f.Count]
	return diag.Errorf(f.at, "a stack's %s can be %s, but nothing drops fewer than 0 times", name, amount.Brief()).
		Hintf("Keep it from going below 0, as in %s: max(0, …).", name)
}
