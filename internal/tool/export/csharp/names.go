package csharp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/export"
)

// What the namespace and the runtime have already, and what the members of an object or an actor are called.
const (
	reservedTypes = `Actor Buff ErrorCode EventName Info Kind LuckException Name Note Odds Outcome Pack RuleName SourceName Value
		Conversion Conversions Events PackData Rules Runtime Sources States Stats System Tables`
	objectMembers = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString Conversion Conversions "
	actorMembers  = "Advance Buffs Call Clone DefaultPack Dispose Equip Fire Force Get Odds Pack PackData Pass Rank Restore Roll RollMany Rules Save Set "
	keywords      = `abstract as base bool break byte case catch char checked class const continue decimal default delegate do double
		else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long
		namespace new null object operator out override params private protected public readonly ref return sbyte sealed short sizeof
		stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while`
)

func isKeyword(word string) bool { return slices.Contains(strings.Fields(keywords), word) }

const actorMethods = `        /// <summary>The pack as it was exported.</summary>
        public static Pack DefaultPack { get; } = new Pack(PackData.Text());

        /// <summary>Makes an actor with the defaults of the exported pack, or of one from its Load. Two with the same seed roll alike.</summary>
        public %[1]s(ulong seed, Pack pack = null) : base((pack ?? DefaultPack).NewActor(seed)) { }

        private %[1]s(Actor untyped) : base(untyped) { }

        /// <summary>Opens a save under the exported pack, or one from its Load. The notes say what did not carry over.</summary>
        public static %[1]s Restore(string save, out IReadOnlyList<Note> notes, Pack pack = null) =>
            new %[1]s((pack ?? DefaultPack).Restore(save, out notes));

        /// <summary>Returns an actor that will roll just what this one will.</summary>
        public new %[1]s Clone() => new %[1]s(base.Clone());`

type writer struct {
	export.Source
	prog        *ir.Program
	class       string
	top         *export.Scope
	types       map[string]csharpType // by export.TypeID
	rowTypes    map[*ir.Table]csharpType
	conversions export.Source
}

// typedNames returns the file that a game's code reads.
func typedNames(prog *ir.Program, namespace, class string) string {
	w := &writer{
		prog: prog, class: class, top: export.NewScope(reservedTypes + " " + class),
		types: make(map[string]csharpType), rowTypes: make(map[*ir.Table]csharpType),
	}
	w.Line("%s\nnamespace %s\n{\n    using System.Collections.Generic;\n    using Runtime;\n    using Runtime.Engine;", head, namespace)
	w.declareTypes()
	rules := export.Rollables(prog)
	w.declareActor(rules, declareGroup(w, "Rules", rules, w.ruleName))
	declareGroup(w, "Stats", prog.Stats, w.variableName)
	declareGroup(w, "States", export.States(prog), w.variableName)
	declareGroup(w, "Sources", prog.Sources, func(*ir.Source) (string, string) { return "SourceName", "" })
	declareGroup(w, "Events", prog.Events, func(*ir.Event) (string, string) { return "EventName", "" })
	declareGroup(w, "Tables", prog.Tables, w.tableName)
	w.Line("\n    internal static class Conversions\n    {\n%s    }\n}", w.conversions.String())
	return w.String()
}

// XML has no way to write the last two.
var inXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\uFFFE", "", "\uFFFF", "")

// doc starts a declaration with its documentation, or else with a summary.
func (w *writer) doc(indent, summary string, info *ir.Info) {
	var lines []string
	if info != nil {
		lines = export.DocLines(info)
	}
	if lines == nil {
		lines = export.DocLines(&ir.Info{Doc: summary})
	}
	if !strings.HasSuffix(w.String(), "{\n") {
		w.Line("")
	}
	w.Line("%s/// <summary>%s</summary>", indent, inXML.Replace(strings.Join(lines, "\n"+indent+"/// ")))
}

// declareGroup writes a class with a typed name for each declaration, and returns its members.
func declareGroup[T interface{ About() *ir.Info }](w *writer, group string, decls []T, describe func(T) (typeName, conversions string)) (members []string) {
	w.doc("    ", "The pack's "+strings.ToLower(group)+".", nil)
	w.Line("    public static class %s\n    {", group)
	scope := export.NewScope(objectMembers + group)
	for _, decl := range decls {
		info := decl.About()
		member := scope.Claim(export.Pascal(info.Name))
		members = append(members, member)
		typeName, conversions := describe(decl)
		w.doc("        ", "The "+info.Keyword+" "+info.Name+".", info)
		w.Line("        public static readonly %s %s = new %[1]s(%[3]s%s);", typeName, member, quote(info.Name), conversions)
	}
	w.Line("    }")
	return members
}

// quote is for the pack's own names, which may have letters that an old compiler does not know.
func quote(name string) string { return fmt.Sprintf("%+q", name) }

func generic(name string, arguments ...csharpType) (typeName, conversions string) {
	var names []string
	for _, argument := range arguments {
		names = append(names, argument.name)
		conversions += ", " + argument.conversion
	}
	return name + "<" + strings.Join(names, ", ") + ">", conversions
}

func (w *writer) ruleName(rule export.Rollable) (typeName, conversions string) {
	return generic("RuleName", w.typeOf(rule.Result))
}

func (w *writer) variableName(v *ir.Var) (typeName, conversions string) {
	if v.Per != nil {
		return generic("PerRowName", w.typeOf(v.Per.RowType), w.typeOf(v.Type))
	}
	return generic("VariableName", w.typeOf(v.Type))
}

func (w *writer) tableName(t *ir.Table) (typeName, conversions string) {
	return generic("TableName", w.typeOf(t.RowType), w.rowTypes[t])
}

func (w *writer) declareActor(rules []export.Rollable, members []string) {
	w.doc("    ", "One player, ship or monster, with a method for each rule.", &w.prog.Game)
	w.Line("    public sealed class %s : Actor\n    {", w.class)
	w.Line(actorMethods, w.class)
	methods := export.NewScope(objectMembers + actorMembers + w.class)
	for i, rule := range rules {
		w.doc("        ", "Rolls "+rule.Keyword+" "+rule.Name+".", rule.Info)
		w.method(methods.Claim(export.Pascal(rule.Name)), "Rules."+members[i], rule)
	}
	w.Line("    }")
}

// parameterName claims a name, and escapes it if it is a keyword.
func parameterName(scope *export.Scope, name string) string {
	name = scope.Claim(export.Camel(name))
	if isKeyword(name) {
		return "@" + name
	}
	return name
}

// method takes null for a default, which a patch may change.
func (w *writer) method(name, handle string, rule export.Rollable) {
	var declared, passed []string
	locals := export.NewScope("")
	for i, param := range rule.Params {
		local, t := parameterName(locals, param.Name), w.typeOf(param.Type)
		declaration, argument := t.name+" "+local, t.write(local)
		if i >= rule.Required() {
			if t.isStruct {
				declaration, argument = t.name+"? "+local, t.write(local+".Value")
			}
			declaration, argument = declaration+" = null", local+" == null ? default : "+argument
		}
		declared = append(declared, declaration)
		passed = append(passed, fmt.Sprintf("            Pass(%s, %d, %s);\n", handle, i, argument))
	}
	result := w.typeOf(rule.Result)
	signature := fmt.Sprintf("        public %s %s(%s)", result.name, name, strings.Join(declared, ", "))
	roll := result.read(fmt.Sprintf("Call(%s, %d)", handle, len(passed)))
	if passed == nil {
		w.Line("%s => %s;", signature, roll)
		return
	}
	w.Line("%s\n        {\n%s            return %s;\n        }", signature, strings.Join(passed, ""), roll)
}
