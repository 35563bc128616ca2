package csharp

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

// mostInEnum bounds a table's enum: a longer one stalls editors, and .NET loads none past 65,535.
const mostInEnum = 10_000

// csharpType is how a game's code has one of the pack's types.
type csharpType struct {
	name       string
	conversion string // an expression for its Conversion
	reading    string // a format that reads it from a Value, where that is quicker
	isStruct   bool
}

var basicTypes = map[ir.Kind]csharpType{
	ir.Never:  {"Value", "Conversion.Any", "%s", true},
	ir.Number: {"double", "Conversion.Number", "%s.Number", true},
	ir.Bool:   {"bool", "Conversion.Bool", "%s.Bool", true},
	ir.Text:   {"string", "Conversion.Text", "%s.Text", false},
}

func (t csharpType) read(value string) string {
	if t.reading != "" {
		return fmt.Sprintf(t.reading, value)
	}
	return t.conversion + ".Read(" + value + ")"
}

func (t csharpType) write(code string) string { return t.conversion + ".Write(" + code + ")" }

func (w *writer) typeOf(t *ir.Type) csharpType {
	if basic, ok := basicTypes[t.Kind]; ok {
		return basic
	}
	known, ok := w.types[export.TypeID(t)]
	if ok {
		return known
	}
	if t.Kind == ir.Row {
		return w.typeOf(t.Key())
	}
	item := w.typeOf(t.Elem)
	_, itemName, _ := strings.Cut(item.conversion, ".")
	list := csharpType{name: "IReadOnlyList<" + item.name + ">", conversion: "Conversions." + w.top.Claim(export.Pascal("list of "+itemName))}
	w.types[export.TypeID(t)] = list
	w.declareConversion(list, "Conversion.ListOf("+item.conversion+")")
	return list
}

func (w *writer) newType(name string) csharpType {
	name = w.top.Claim(export.Pascal(name))
	return csharpType{name: name, conversion: "Conversions." + name}
}

func (w *writer) declareConversion(t csharpType, code string) {
	w.conversions.Line("        internal static readonly Conversion<%s> %s = %s;", t.name, strings.TrimPrefix(t.conversion, "Conversions."), code)
}

func (w *writer) declareTypes() {
	for _, table := range w.prog.Tables {
		if table.RowType.Key().Kind == ir.Text && table.Len() <= mostInEnum {
			w.declareEnum(table)
		}
	}
	for _, record := range export.Records(w.prog) {
		t := w.newType(record.Name)
		w.types[export.TypeID(record.Type)] = t
		w.declareRecord(t, "A record.", w.fieldsOf(record.Type))
	}
	for _, table := range w.prog.Tables {
		fields := w.fieldsOf(export.RowRecord(table))
		w.rowTypes[table] = w.newType(table.Name + " row")
		w.declareRecord(w.rowTypes[table], "The cells of a row of table "+table.Name+".", fields)
	}
}

func (w *writer) fieldsOf(record *ir.Type) (fields []field) {
	for _, slot := range record.Shape.Written {
		fields = append(fields, field{record.Shape.Names[slot], w.typeOf(record.Fields[slot])})
	}
	return fields
}

func (w *writer) declareEnum(table *ir.Table) {
	t := w.newType(table.Name)
	t.reading, t.isStruct = "("+t.name+")Conversion.Ordinal(%s)", true
	w.types[export.TypeID(table.RowType)] = t
	w.doc("    ", "The rows of table "+table.Name+".", &table.Info)
	w.Line("    public enum %s\n    {", t.name)
	members := export.NewScope("")
	for row, key := range table.Columns[0].Values {
		w.doc("        ", key.Text(), nil)
		w.Line("        %s = %d,", members.Claim(export.Pascal(key.Text())), row)
	}
	w.Line("    }")
	w.declareConversion(t, fmt.Sprintf("new Conversion<%s>(\n            v => %s,\n            x => Conversion.Row(%s.DefaultPack, %s, (int)x))",
		t.name, t.read("v"), w.class, quote(table.Name)))
}

type field struct {
	name string
	csharpType
}

func (w *writer) declareRecord(t csharpType, summary string, fields []field) {
	w.doc("    ", summary, nil)
	w.Line("    public sealed class %s\n    {", t.name)
	members, locals := export.NewScope(objectMembers+t.name), export.NewScope("")
	var names, declared, assigned, read, written []string
	for _, f := range fields {
		member, local := members.Claim(export.Pascal(f.name)), parameterName(locals, f.name)
		w.doc("        ", "Its "+f.name+".", nil)
		w.Line("        public %s %s { get; }", f.csharpType.name, member)
		names = append(names, quote(f.name))
		declared = append(declared, f.csharpType.name+" "+local)
		assigned = append(assigned, fmt.Sprintf("            this.%s = %s;\n", member, local))
		read = append(read, f.read("v["+quote(f.name)+"]"))
		written = append(written, f.write("x."+member))
	}
	w.doc("        ", "Takes every field.", nil)
	w.Line("        public %s(%s)\n        {\n%s        }\n    }", t.name, strings.Join(declared, ", "), strings.Join(assigned, ""))
	w.declareConversion(t, fmt.Sprintf("new Conversion<%s>(\n            v => new %[1]s(%s),\n            x => Conversion.Record(new string[] { %s }, new Value[] { %s }))",
		t.name, strings.Join(read, ", "), strings.Join(names, ", "), strings.Join(written, ", ")))
}
