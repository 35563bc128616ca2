// Package java exports a pack for Java 7, and so for Android 5.
package java

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

//go:embed runtime
var runtime embed.FS

const preamble = `public final class %[1]s extends Actor {
  /** The game's rules. */
  public static final Pack<%[1]s> PACK =
      new Pack<>(
          %[2]s.text(),
          new Pack.Maker<%[1]s>() {
            @Override
            public %[1]s make(Holder inner) {
              return new %[1]s(inner);
            }
          });

  private %[1]s(Holder inner) {
    super(inner);
  }

  @Override
  public %[1]s clone() {
    return new %[1]s(inner.copy());
  }`

// A literal holds 65,534 bytes, even if it is joined by +, so they are joined as the game starts.
const dataClass = `final class %[1]s {
  private %[1]s() {}

  static String text() {
    return new StringBuilder()
        .append(%[2]s)
        .toString();
  }
}
`

type writer struct {
	export.Source
	prog      *ir.Program
	types     *export.Scope
	typeNames map[string]string // of the rows and records that have a class
	methods   *export.Scope
	readers   export.Source // methods that read lists
	readerOf  map[string]string
}

// Export returns the files of a package, in its folders.
func Export(job export.Job) ([]export.File, error) {
	pkg := cmp.Or(job.Package, export.NewScope(keywords+" java").Claim(strings.ToLower(typeName(job.Name))))
	if !isPackage(pkg) {
		return nil, diag.Errorf(diag.Span{}, "%q cannot name a Java package", pkg).Hintf("Write it as com.studio.rules.")
	}
	folder := strings.ReplaceAll(pkg, ".", "/")
	files, err := export.Runtime(runtime, "runtime", folder)
	reserved := reservedTypes
	moved := strings.NewReplacer("package luck;", "package "+pkg+";", "import luck.", "import "+pkg+".", "import static luck.", "import static "+pkg+".")
	for i, file := range files {
		files[i].Text = moved.Replace(file.Text)
		reserved += " " + strings.TrimSuffix(path.Base(file.Path), ".java")
	}
	w := &writer{
		prog: job.Pack.Program(), types: export.NewFileScope(reserved), methods: export.NewScope(keywords + " " + reservedMethods),
		typeNames: make(map[string]string), readerOf: make(map[string]string),
	}
	class := w.types.Claim(typeName(job.Name))
	data := w.types.Claim(class + "Data")
	w.declareClass(class, data)

	head := fmt.Sprintf("// %s\n\npackage %s;\n\n", export.Notice, pkg)
	literals := strings.Join(export.Literals(export.Data(job.Pack), 30_000), ")\n        .append(")
	return append(files,
		export.File{Path: path.Join(folder, class+".java"), Text: head + inASCII(w.String())},
		export.File{Path: path.Join(folder, data+".java"), Text: head + fmt.Sprintf(dataClass, data, literals)}), err
}

func (w *writer) declareClass(class, data string) {
	w.doc("", &w.prog.Game)
	w.Line(preamble, class, data)
	w.declareTypes()
	for _, rule := range export.Rollables(w.prog) {
		w.declareRule(rule)
	}
	for _, v := range slices.Concat(w.prog.Stats, export.States(w.prog)) {
		w.declareAccessors(v)
	}
	declareNames(w, "Rules", export.Rollables(w.prog))
	declareNames(w, "Stats", w.prog.Stats)
	declareNames(w, "States", export.States(w.prog))
	declareNames(w, "Sources", w.prog.Sources)
	declareNames(w, "Events", w.prog.Events)
	w.Line("%s}", w.readers.String())
}

// declareRule writes a method for each number of arguments that the defaults allow.
func (w *writer) declareRule(rule export.Rollable) {
	if len(rule.Params) > mostParameters {
		return
	}
	name, locals := w.methods.Claim(export.Camel(rule.Name)), export.NewScope(keywords+" java")
	declared, passed := []string{}, []string{quote(rule.Name)}
	for i := 0; ; i++ {
		if i >= rule.Required() {
			w.method(rule.Info, fmt.Sprintf("%s %s(%s)", w.javaType(rule.Result), name, strings.Join(declared, ", ")),
				"return "+w.read("this.roll("+strings.Join(passed, ", ")+")", rule.Result))
		}
		if i == len(rule.Params) {
			return
		}
		local := locals.Claim(export.Camel(rule.Params[i].Name))
		declared, passed = append(declared, w.javaType(rule.Params[i].Type)+" "+local), append(passed, local)
	}
}

func (w *writer) declareAccessors(v *ir.Var) {
	name, row, comma := quote(v.Name), "", ""
	if v.Per != nil {
		name, row, comma = "Actor.ofRow("+name+", row)", w.javaType(v.Per.RowType)+" row", ", "
	}
	typ := w.javaType(v.Type)
	w.method(&v.Info, fmt.Sprintf("%s %s(%s)", typ, w.methods.Claim("get"+export.Pascal(v.Name)), row), "return "+w.read("this.get("+name+")", v.Type))
	w.method(&v.Info, fmt.Sprintf("void %s(%s value)", w.methods.Claim("set"+export.Pascal(v.Name)), row+comma+typ), "this.set("+name+", value)")
}

func (w *writer) method(info *ir.Info, signature, statement string) {
	w.Line("")
	w.doc("  ", info)
	w.Line("  public %s {\n    %s;\n  }", signature, statement)
}

// declareNames writes a class with a constant for each declaration of one kind.
func declareNames[T ir.Decl](w *writer, class string, decls []T) {
	constants := export.NewScope("")
	w.Line("\n  /** The names of the pack's %s. */\n  public static final class %s {", strings.ToLower(class), class)
	for _, decl := range decls {
		w.doc("    ", decl.About())
		w.Line("    public static final String %s = %s;", constants.Claim(export.Upper(decl.About().Name)), quote(decl.About().Name))
	}
	w.Line("\n    private %s() {}\n  }", class)
}
