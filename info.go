package luck

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Info is what a pack says about one of its declarations, or about its game.
type Info struct {
	Kind string // "stat", "state", "rule", "table", "bag", "event", "source", "scenario" or "game"
	Name string // of a game, its title
	Doc  string // its ## lines
	// Annotations holds each @key without its @. One that has no value is true;
	// of several with one key, this is the first.
	Annotations map[string]Value

	Params []Input // of a rule, in order
	// Input is nil but for a stat or a state. One that is per a table is a list, as [Actor.Get] gives it.
	Input *Input
}

func describe(decl ir.Decl) Info {
	info := about(decl.About())
	switch decl := decl.(type) {
	case *ir.Var:
		info.Input = new(inputOf(decl))
	case *ir.Rule:
		for _, param := range decl.Params {
			info.Params = append(info.Params, inputOf(param))
		}
	}
	return info
}

func about(decl *ir.Info) Info {
	info := Info{Kind: decl.Keyword, Name: decl.Name, Doc: decl.Doc, Annotations: make(map[string]Value)}
	for _, a := range decl.Annotations {
		if _, repeated := info.Annotations[a.Key]; !repeated {
			info.Annotations[a.Key] = Value(a.Value)
		}
	}
	return info
}

// Game describes the pack's game line. Its Name is "" if there is none.
func (p *Pack) Game() Info { return about(&p.core().Program().Game) }

// Info describes the declaration of a name.
func (p *Pack) Info(name string) (Info, error) {
	prog := p.core().Program()
	if decl := prog.ByName[name]; decl != nil {
		return describe(decl), nil
	}
	return Info{}, publicAs(diag.CodeName, diag.Errorf(diag.Span{}, "the pack declares nothing called %s", name).Suggest(name, prog.Names()))
}

// Declarations describes all that has a name, in file order.
func (p *Pack) Declarations() []Info {
	decls := p.core().Program().Decls
	all := make([]Info, len(decls))
	for i, decl := range decls {
		all[i] = describe(decl)
	}
	return all
}

// Input describes what a stat, a state or a rule's parameter takes.
// A Value that does not apply is the zero one, whose Kind is [KindNone].
type Input struct {
	Name  string
	Kind  Kind
	Table string // of a row
	// Parts describes a list's item, or each field of a record. Only fields have a Name.
	Parts []Input

	Default        Value   // none for a parameter that must be given
	Min, Max, Step Value   // of a number with limits
	Choices        []Value // nil unless only these are allowed
}

func inputOf(v *ir.Var) Input {
	in := allowed(v.Type, &v.Domain)
	if v.Per == nil {
		in.Name, in.Default = v.Name, Value(v.Default)
		return in
	}
	defaults := make([]ir.Value, len(v.Rows))
	for row, state := range v.Rows {
		defaults[row] = state.Default
	}
	return Input{Name: v.Name, Kind: KindList, Parts: []Input{in}, Default: Value(ir.OfList(defaults))}
}

// allowed describes the values of a type that are in a domain, which may be nil.
func allowed(t *ir.Type, d *ir.Domain) Input {
	if d == nil {
		d = new(ir.Domain)
	}
	in := Input{Kind: Kind(t.Kind)}
	switch t.Kind {
	case ir.Row:
		in.Table = t.Table.Name
		if d.Items == nil {
			in.Choices = outer(t.Table.Rows.Items())
		}
	case ir.List:
		in.Parts = []Input{allowed(t.Elem, d.Each)}
	case ir.Record:
		for _, slot := range t.Shape.Written {
			field := allowed(t.Fields[slot], nil)
			field.Name = t.Shape.Names[slot]
			in.Parts = append(in.Parts, field)
		}
	}
	if d.Limited {
		in.Min, in.Max = Value(ir.OfNum(d.Lo)), Value(ir.OfNum(d.Hi))
	}
	if d.Step.Sign() != 0 {
		in.Step = Value(ir.OfNum(d.Step))
	}
	if d.Items != nil {
		in.Choices = outer(d.Items)
	}
	return in
}
