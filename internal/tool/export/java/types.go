package java

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

// What a class file can hold. Past these a row is its plain key, and a record a Value.
const (
	mostConstants  = 1000
	mostKeyBytes   = 10_000
	mostParameters = 120
)

const enumMembers = `
    private static final java.util.Map<String, %[1]s> byKey = new java.util.HashMap<>();

    static {
      for (%[1]s row : values()) {
        byKey.put(row.key, row);
      }
    }

    /** The row's key, as the pack writes it. */
    public final String key;

    %[1]s(String key) {
      this.key = key;
    }

    /** Returns the row with a key. */
    public static %[1]s of(String key) {
      %[1]s row = byKey.get(key);
      if (row == null) {
        throw LuckException.failure("this export has no row " + key);
      }
      return row;
    }

    @Override
    public Object asInput() {
      return key;
    }
  }`

const listReader = `
  private static %[1]s %[2]s(java.util.List<Value> items) {
    %[1]s list = new java.util.ArrayList<>();
    for (Value item : items) {
      list.add(%[3]s);
    }
    return list;
  }`

func (w *writer) javaType(t *ir.Type) string {
	switch name := w.typeNames[export.TypeID(t)]; t.Kind {
	case ir.Number:
		return "double"
	case ir.Bool:
		return "boolean"
	case ir.Text:
		return "String"
	case ir.List:
		item := w.javaType(t.Elem)
		return "java.util.List<" + cmp.Or(map[string]string{"double": "Double", "boolean": "Boolean"}[item], item) + ">"
	case ir.Row:
		return cmp.Or(name, w.javaType(t.Key()))
	default:
		return cmp.Or(name, "Value")
	}
}

// read returns code that makes a javaType of a Value.
func (w *writer) read(value string, t *ir.Type) string {
	switch name := w.javaType(t); {
	case t.Kind == ir.List:
		return w.listReader(t) + "(" + value + ".items())"
	case name == "double":
		return value + ".asDouble()"
	case name == "boolean":
		return value + ".asBoolean()"
	case name == "String":
		return value + ".asText()"
	case name == "Value":
		return value
	case t.Kind == ir.Row:
		return name + ".of(" + value + ".asText())"
	default:
		return "new " + name + "(new Value[] {" + value + "})"
	}
}

// listReader returns the name of a method, which no rule's can be, since Java 7 has no lambdas.
func (w *writer) listReader(t *ir.Type) string {
	typ := w.javaType(t)
	if w.readerOf[typ] == "" {
		item := w.read("item", t.Elem)
		w.readerOf[typ] = fmt.Sprint("read_", len(w.readerOf)+1)
		w.readers.Line(listReader, typ, w.readerOf[typ], item)
	}
	return w.readerOf[typ]
}

func (w *writer) declareTypes() {
	records := export.Records(w.prog)
	for _, table := range w.prog.Tables {
		keys := table.Columns[0]
		isLong := func(key ir.Value) bool { return len(key.Text()) > mostKeyBytes }
		if keys.Type.Kind == ir.Text && table.Len() <= mostConstants && !slices.ContainsFunc(keys.Values, isLong) {
			w.declareEnum(table)
		}
		records = append(records, export.Record{Name: table.Name + "_row", Type: export.RowRecord(table)})
	}
	for _, record := range records {
		if id := export.TypeID(record.Type); w.typeNames[id] == "" && len(record.Type.Fields) <= mostParameters {
			w.typeNames[id] = w.types.Claim(typeName(record.Name))
			w.declareRecord(record.Type)
		}
	}
	methods := export.NewScope(keywords + " " + reservedMethods)
	w.Line("\n  /** The cells of the pack's tables. */\n  public static final class Tables {\n    private Tables() {}")
	for _, table := range w.prog.Tables {
		rows := ir.ListOf(export.RowRecord(table))
		w.Line("")
		w.doc("    ", &table.Info)
		w.Line("    public static %s %s(Pack<?> pack) {", w.javaType(rows), methods.Claim(export.Camel(table.Name)))
		w.Line("      return %s(pack.table(%s));\n    }", w.listReader(rows), quote(table.Name))
	}
	w.Line("  }")
}

func (w *writer) declareEnum(table *ir.Table) {
	name, constants := w.types.Claim(typeName(table.Name)), export.NewScope("")
	w.typeNames[export.TypeID(table.RowType)] = name
	var rows []string
	for _, key := range table.Columns[0].Values {
		rows = append(rows, constants.Claim(export.Upper(key.Text()))+"("+quote(key.Text())+")")
	}
	w.Line("")
	w.doc("  ", &table.Info)
	w.Line("  public enum %s implements Input {\n    %s;", name, strings.Join(rows, ",\n    "))
	w.Line(enumMembers, name)
}

func (w *writer) declareRecord(t *ir.Type) {
	name, members := w.javaType(t), export.NewScope(keywords+" java")
	var declared []string
	var assigned, read, put export.Source
	w.Line("\n  /** A record. */\n  public static final class %s implements Input {", name)
	for _, slot := range t.Shape.Written {
		field, key := members.Claim(export.Camel(t.Shape.Names[slot])), quote(t.Shape.Names[slot])
		declared = append(declared, w.javaType(t.Fields[slot])+" "+field)
		w.Line("    public final %s;", declared[len(declared)-1])
		assigned.Line("      this.%s = %[1]s;", field)
		read.Line("      this.%s = %s;", field, w.read("record[0].get("+key+")", t.Fields[slot]))
		put.Line("      fields.put(%s, this.%s);", key, field)
	}
	w.Line("\n    public %s(%s) {\n%s    }", name, strings.Join(declared, ", "), assigned.String())
	// It takes an array, which no field is, so that the two constructors always differ.
	w.Line("\n    private %s(Value[] record) {\n%s    }", name, read.String())
	w.Line("\n    @Override\n    public Object asInput() {\n      java.util.Map<String, Object> fields = new java.util.LinkedHashMap<>();")
	w.Line("%s      return fields;\n    }\n  }", put.String())
}
