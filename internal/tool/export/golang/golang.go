// Package golang exports a pack for Go. The library is the runtime, so it
// writes only the pack, bundled, and typed names.
package golang

import (
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/bundle"
	"github.com/luck-engine/luck/internal/tool/export"
)

const preamble = `
import (
	_ "embed"

	"github.com/luck-engine/luck"
)

//go:embed rules.luck
var source string

// Pack is the loaded pack.
var Pack = must(luck.Parse("rules.luck", source))

// Actor is one player, ship or monster, with a method for each rule.
type Actor struct{ *luck.Actor }

// NewActor returns an actor with the pack's defaults.
func NewActor(seed uint64) Actor { return Actor{Pack.NewActor(seed)} }

// Restore opens a save.
func Restore(save []byte) (Actor, []luck.Note, error) {
	a, notes, err := Pack.Restore(save)
	return Actor{a}, notes, err
}

// Clone returns an actor that will roll just what this one will.
func (a Actor) Clone() Actor { return Actor{a.Actor.Clone()} }

// must is for what was checked when the pack was exported.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
`

const listHelper = `
func list[T any](items []T, convert func(T) luck.Value) luck.Value {
	values := make([]luck.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return luck.List(values...)
}
`

type writer struct {
	export.Source
	prog      *ir.Program
	top       *export.Scope
	typeNames map[string]string
	usesLists bool
}

// Export returns the files of a package.
func Export(job export.Job) ([]export.File, error) {
	name := cmp.Or(job.Package, strings.ToLower(export.Camel(job.Name)))
	if job.Package == "" && (token.IsKeyword(name) || name == "main" || name == "luck") {
		name += "rules"
	}
	if !token.IsIdentifier(name) {
		return nil, diag.Errorf(diag.Span{}, "%q cannot name a Go package", name).Hintf("Give --package one word.")
	}
	prog := job.Pack.Program()
	rules, _, err := bundle.Bundle(prog)
	if err != nil {
		return nil, err
	}
	w := &writer{prog: prog, top: export.NewScope("Pack Actor NewActor Restore Stats States Sources Events"), typeNames: make(map[string]string)}
	w.Line("// %s\n\n// Package %s rolls a game's luck rules, by typed names.\npackage %[2]s\n%s", export.Notice, name, preamble)
	w.types()
	w.rules()
	handles(w, "Stats", "Stat", prog.Stats)
	handles(w, "States", "State", export.States(prog))
	handles(w, "Sources", "Source", prog.Sources)
	handles(w, "Events", "Event", prog.Events)
	if w.usesLists {
		w.WriteString(listHelper)
	}
	code, err := format.Source([]byte(w.String()))
	return []export.File{{Path: "rules.go", Text: string(code)}, {Path: "rules.luck", Text: "# " + export.Notice + "\n\n" + rules}}, err
}

// exported spells a name with a capital first, which not every script has.
func exported(name string) string {
	name = export.Pascal(name)
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

func (w *writer) doc(summary string, info *ir.Info) {
	w.Line("// %s", summary)
	for i, line := range export.DocLines(info) {
		if i == 0 {
			w.Line("//")
		}
		w.Line("// %s", strings.Replace(line, "+build", "+ build", 1))
	}
}

func (w *writer) typeName(t *ir.Type) string {
	switch t.Kind {
	case ir.Number:
		return "float64"
	case ir.Bool:
		return "bool"
	case ir.Text:
		return "string"
	case ir.List:
		return "[]" + w.typeName(t.Elem)
	case ir.Row, ir.Record:
		return w.typeNames[export.TypeID(t)]
	}
	return "luck.Value"
}

func (w *writer) types() {
	records := export.Records(w.prog)
	for _, table := range w.prog.Tables {
		w.typeNames[export.TypeID(table.RowType)] = w.top.Claim(exported(table.Name))
	}
	for _, record := range records {
		w.typeNames[export.TypeID(record.Type)] = w.top.Claim(exported(record.Name))
	}
	for _, table := range w.prog.Tables {
		w.table(table)
	}
	for _, record := range records {
		w.Line("\n// %s is a record.", w.typeName(record.Type))
		w.structure(w.typeName(record.Type), record.Type.Shape.Names, record.Type.Fields)
	}
}

func fieldNames(names []string) (fields []string) {
	scope := export.NewScope("")
	for _, name := range names {
		fields = append(fields, scope.Claim(exported(name)))
	}
	return fields
}

func (w *writer) structure(name string, names []string, types []*ir.Type) {
	w.Line("type %s struct {", name)
	for i, field := range fieldNames(names) {
		w.Line("%s %s `luck:%q`", field, w.typeName(types[i]), names[i])
	}
	w.Line("}")
}

func (w *writer) table(t *ir.Table) {
	key, keys := w.typeName(t.RowType), t.Columns[0]
	w.Line("")
	w.doc(key+" is the key of a row of table "+t.Name+".", &t.Info)
	w.Line("type %s %s", key, w.typeName(keys.Type))
	if keys.Type.Kind == ir.Text {
		w.Line("\n// The rows of table %s.\nconst (", t.Name)
		for _, v := range keys.Values {
			w.Line("%s %s = %q", w.top.Claim(key+export.Pascal(v.Text())), key, v.Text())
		}
		w.Line(")")
	}
	names, types := []string{keys.Name}, []*ir.Type{t.RowType}
	for _, column := range t.Columns[1:] {
		names, types = append(names, column.Name), append(types, column.Type)
	}
	row, rows := w.top.Claim(key+"Row"), w.top.Claim(key+"Rows")
	w.Line("\n// %s is the cells of a row of table %s.", row, t.Name)
	w.structure(row, names, types)
	w.Line("\n// %s returns table %s.\nfunc %[1]s() []%[3]s { return must(luck.Table[%[3]s](Pack, %[2]q)) }", rows, t.Name, row)
}

func (w *writer) rules() {
	methods := export.NewScope("Actor Advance Buffs Clone Fire Force Get Observe Rank Roll Save Set SetRank")
	for _, rule := range export.Rollables(w.prog) {
		w.method(methods.Claim(exported(rule.Name)), rule.Info, rule.Params, rule.Result)
	}
}

func (w *writer) method(name string, info *ir.Info, params []*ir.Var, result *ir.Type) {
	handle := "rule" + name
	locals := export.NewScope("a x luck list string bool float64 " + handle)
	var declared []string
	passed := "a.Actor"
	for _, param := range params {
		local := export.Camel(param.Name)
		if token.IsKeyword(local) || token.IsExported(local) {
			local = "the" + export.Pascal(local)
		}
		local = locals.Claim(local)
		declared = append(declared, local+" "+w.typeName(param.Type))
		passed += ", " + w.value(local, param.Type)
	}
	w.Line("\nvar %s = must(luck.Bind[%s](Pack, %q))\n", handle, w.typeName(result), info.Name)
	w.doc(name+" rolls "+info.Keyword+" "+info.Name+".", info)
	w.Line("func (a Actor) %s(%s) (%s, error) {\nreturn %s.Roll(%s)\n}", name, strings.Join(declared, ", "), w.typeName(result), handle, passed)
}

// value returns code that makes a luck.Value of an expression.
func (w *writer) value(code string, t *ir.Type) string {
	switch t.Kind {
	case ir.Number:
		return "luck.Float(" + code + ")"
	case ir.Bool:
		return "luck.Bool(" + code + ")"
	case ir.Text:
		return "luck.Text(" + code + ")"
	case ir.Row:
		return w.value(w.typeName(t.Key())+"("+code+")", t.Key())
	case ir.List:
		w.usesLists = true
		return fmt.Sprintf("list(%s, func(x %s) luck.Value { return %s })", code, w.typeName(t.Elem), w.value("x", t.Elem))
	case ir.Record:
		var fields []string
		for i, field := range fieldNames(t.Shape.Names) {
			fields = append(fields, fmt.Sprintf("%q: %s", t.Shape.Names[i], w.value(code+"."+field, t.Fields[i])))
		}
		return "luck.Record(map[string]luck.Value{" + strings.Join(fields, ", ") + "})"
	}
	return code
}

// handles writes a struct with a field for each declaration of one kind.
func handles[T ir.Decl](w *writer, group, kind string, decls []T) {
	if len(decls) == 0 {
		return
	}
	var names []string
	for _, decl := range decls {
		names = append(names, decl.About().Name)
	}
	fields := fieldNames(names)
	w.Line("\n// %s holds the pack's %s.\nvar %[1]s = struct {", group, strings.ToLower(group))
	for i, decl := range decls {
		w.doc(fields[i]+" is "+strings.ToLower(kind)+" "+names[i]+".", decl.About())
		w.Line("%s luck.%s", fields[i], kind)
	}
	w.Line("}{")
	for i, field := range fields {
		w.Line("%s: must(Pack.%s(%q)),", field, kind, names[i])
	}
	w.Line("}")
}
