// Package typescript exports a pack for TypeScript.
package typescript

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

//go:embed runtime
var runtime embed.FS

const preamble = `import { Actor } from "./runtime/actor.js";
import { data } from "./data.js";
import { Pack } from "./runtime/pack.js";
%s
export { Actor, type Buff } from "./runtime/actor.js";
export { type Amount, Exact, type Input, type Seed, type Value } from "./runtime/convert.js";
export { LuckError } from "./runtime/error.js";
export type { Note } from "./runtime/notes.js";
export { type Info, Pack, seed } from "./runtime/pack.js";
export type { Odds, Outcome } from "./runtime/summary.js";
`

// What index.ts has already, and what the members of an actor or an object are called.
const (
	reservedTypes = `Actor Amount Buff Exact Info Input LuckError Name Note Odds Outcome Pack RowsName Seed Value
		Rules Stats States Sources Events Tables Object Array`
	reservedMembers = `advance buffs clone dispose equip fire force get inner odds rank roll rollMany save set
		constructor hasOwnProperty isPrototypeOf propertyIsEnumerable then toJSON toLocaleString toString valueOf`
	keywords = `arguments await break case catch class const continue debugger default delete do else enum eval export extends
		false finally for function if implements import in instanceof interface let new null package private protected
		public return static super switch this throw true try typeof undefined var void while with yield`
)

// mostKeys bounds a table's union of keys, since a longer one stalls editors.
const mostKeys = 10_000

type writer struct {
	export.Source
	prog      *ir.Program
	types     *export.Scope
	typeNames map[string]string
	imports   map[string]bool
}

// Export returns the files of a folder whose index.ts exports the pack.
func Export(job export.Job) ([]export.File, error) {
	if job.Package != "" {
		return nil, diag.Errorf(diag.Span{}, "TypeScript has no use for --package").Hintf("The folder of --out is the module.")
	}
	files, err := export.Runtime(runtime, "runtime", "runtime")
	w := &writer{prog: job.Pack.Program(), types: export.NewScope(reservedTypes), typeNames: make(map[string]string), imports: make(map[string]bool)}
	class := w.types.Claim(export.Pascal(job.Name))
	w.declareTypes()
	w.declareNames()
	w.declareActor(class)
	w.Line("")
	w.doc("", &w.prog.Game)
	w.Line("export const pack: Pack<%s> = new Pack(data, %[1]s);", class)

	head := "// " + export.Notice + "\n\n"
	data := "export const data: string = [\n  " + strings.Join(export.Literals(export.Data(job.Pack), 4000), ",\n  ") + ",\n].join(\"\");\n"
	index := fmt.Sprintf(preamble, w.importLines()) + w.String()
	return append(files, export.File{Path: "data.ts", Text: head + data}, export.File{Path: "index.ts", Text: head + index}), err
}

// use returns a name from the runtime. Only those are imported, as a game may forbid unused imports.
func (w *writer) use(name string) string {
	w.imports[name] = true
	return name
}

func (w *writer) importLines() (lines string) {
	for _, each := range [][2]string{{"Amount", "type { Amount } from \"./runtime/convert"}, {"Name", "{ Name } from \"./runtime/names"}, {"RowsName", "{ RowsName } from \"./runtime/names"}} {
		if w.imports[each[0]] {
			lines += "import " + each[1] + ".js\";\n"
		}
	}
	return lines
}

func quote(text string) string { return string(ir.AppendQuoted(nil, text)) }

var inComment = strings.NewReplacer("*/", `*\/`, "@", `\@`, "<", `\<`)

func (w *writer) doc(indent string, info *ir.Info) {
	if lines := export.DocLines(info); lines != nil {
		w.Line("%s/** %s */", indent, inComment.Replace(strings.Join(lines, " ")))
	}
}

func (w *writer) gives(t *ir.Type) string {
	switch t.Kind {
	case ir.Number:
		return "number"
	case ir.Bool:
		return "boolean"
	case ir.Text:
		return "string"
	case ir.List:
		return w.gives(t.Elem) + "[]"
	case ir.Row, ir.Record:
		return w.typeNames[export.TypeID(t)]
	}
	return "never"
}

func (w *writer) takes(t *ir.Type) string {
	switch {
	case t.Kind == ir.Number:
		return w.use("Amount")
	case t.Kind == ir.List && t.Elem.Kind == ir.List:
		return "readonly (" + w.takes(t.Elem) + ")[]"
	case t.Kind == ir.List:
		return "readonly " + w.takes(t.Elem) + "[]"
	}
	return w.gives(t)
}

func (w *writer) declareTypes() {
	for _, table := range w.prog.Tables {
		name := w.types.Claim(export.Pascal(table.Name))
		w.typeNames[export.TypeID(table.RowType)] = name
		w.Line("")
		w.doc("", &table.Info)
		w.Line("export type %s = %s;", name, w.keys(table))
	}
	for _, record := range export.Records(w.prog) {
		name := w.types.Claim(export.Pascal(record.Name))
		w.typeNames[export.TypeID(record.Type)] = name
		w.declareRecord(name, record.Type)
	}
}

func (w *writer) declareRecord(name string, t *ir.Type) {
	w.Line("\nexport type %s = {", name)
	for _, slot := range t.Shape.Written {
		w.Line("  %s: %s;", quote(t.Shape.Names[slot]), w.gives(t.Fields[slot]))
	}
	w.Line("};")
}

func (w *writer) keys(t *ir.Table) string {
	keys := t.Columns[0]
	if keys.Type.Kind != ir.Text || t.Len() > mostKeys {
		return w.gives(keys.Type)
	}
	quoted := make([]string, t.Len())
	for i, key := range keys.Values {
		quoted[i] = quote(key.Text())
	}
	return strings.Join(quoted, " | ")
}

func (w *writer) declareNames() {
	rowTypes := make(map[*ir.Table]string)
	for _, table := range w.prog.Tables {
		rowTypes[table] = w.types.Claim(w.gives(table.RowType) + "Row")
		w.declareRecord(rowTypes[table], export.RowRecord(table))
	}
	typed := func(info *ir.Info, t *ir.Type) string {
		return fmt.Sprintf("new %s<%s, %s>(%s)", w.use("Name"), w.gives(t), w.takes(t), quote(info.Name))
	}
	variable := func(v *ir.Var) string {
		if v.Per != nil {
			return fmt.Sprintf("new %s<%s, %s, %s>(%s)", w.use("RowsName"), w.gives(v.Per.RowType), w.gives(v.Type), w.takes(v.Type), quote(v.Name))
		}
		return typed(&v.Info, v.Type)
	}
	group(w, "Stats", w.prog.Stats, variable)
	group(w, "States", export.States(w.prog), variable)
	group(w, "Rules", export.Rollables(w.prog), func(r export.Rollable) string { return typed(r.Info, r.Result) })
	group(w, "Tables", w.prog.Tables, func(t *ir.Table) string {
		return fmt.Sprintf("new %s<%s>(%s)", w.use("Name"), rowTypes[t], quote(t.Name))
	})
	group(w, "Sources", w.prog.Sources, func(s *ir.Source) string { return quote(s.Name) })
	group(w, "Events", w.prog.Events, func(e *ir.Event) string { return quote(e.Name) })
}

// group writes an object with a member for each declaration of one kind.
func group[T ir.Decl](w *writer, name string, decls []T, value func(T) string) {
	members := export.NewScope("")
	w.Line("\nexport const %s = {", name)
	for _, decl := range decls {
		w.doc("  ", decl.About())
		w.Line("  %s: %s,", members.Claim(export.Camel(decl.About().Name)), value(decl))
	}
	w.Line("} as const;")
}

func (w *writer) declareActor(class string) {
	methods := export.NewScope(reservedMembers)
	w.Line("\n/** An actor with a method for each rule. */\nexport class %s extends Actor {", class)
	for i, rule := range export.Rollables(w.prog) {
		if i > 0 {
			w.Line("")
		}
		declared, passed := w.parameters(rule)
		w.doc("  ", rule.Info)
		w.Line("  %s(%s): %s {", methods.Claim(export.Camel(rule.Name)), strings.Join(declared, ", "), w.gives(rule.Result))
		w.Line("    return this.roll(%s);\n  }", strings.Join(slices.Insert(passed, 0, quote(rule.Name)), ", "))
	}
	w.Line("}")
}

func (w *writer) parameters(rule export.Rollable) (declared, passed []string) {
	locals := export.NewScope(keywords)
	for i, param := range rule.Params {
		name, typ := locals.Claim(export.Camel(param.Name)), w.takes(param.Type)
		passed = append(passed, name)
		if i >= rule.Required() {
			name += "?"
		} else if param.Default.Kind() != ir.Never {
			typ += " | undefined"
		}
		declared = append(declared, name+": "+typ)
	}
	return declared, passed
}
