package minecraft

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/format"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// mostInOneFile is how many loot tables a pack can have before it gets a file for each folder.
const mostInOneFile = 50

const title = `## Minecraft's loot tables. Each rule gives a list of stacks, of which one with a count of 0 is no drop.
game "Minecraft"`

// layout gathers declarations, and learns from their text what each one uses.
type layout struct {
	*translator
	reads  map[string]map[string]bool // the stats and helpers behind each name
	used   map[string]bool            // those behind any rule
	titles map[*table]string
	bytes  int // of the files so far
}

func (t *translator) layOut(tables []*table, partsFolder string) *Result {
	l := &layout{translator: t, reads: map[string]map[string]bool{}, used: map[string]bool{}, titles: titles(tables)}
	result, folders := &Result{Parts: map[string]string{}}, map[string][]string{}
	var rules []string
	l.learn(tables)
	for _, tab := range tables {
		declarations, part := l.declarations(tab), partName(tab.id)
		rules, folders[part] = append(rules, declarations...), append(folders[part], declarations...)
		result.Rules = append(result.Rules, tab.name)
	}
	shared := l.shared()
	mustLoad(strings.Join(slices.Concat(shared, rules), "\n\n"))
	if len(tables) <= mostInOneFile {
		result.Main = l.formatted(slices.Concat([]string{title}, shared, rules))
		return result
	}
	var includes []string
	for _, part := range slices.Sorted(maps.Keys(folders)) {
		result.Parts[part] = l.formatted(folders[part])
		includes = append(includes, "include "+quote(partsFolder+"/"+part).text)
	}
	result.Main = l.formatted(slices.Concat([]string{title, strings.Join(includes, "\n")}, shared))
	return result
}

// learn works out what each helper and rule reads.
func (l *layout) learn(tables []*table) {
	direct := map[string][]string{}
	for _, h := range helpers {
		_, direct[l.helpers[h.name]] = l.helperText(h)
	}
	for _, tab := range tables {
		for _, r := range tab.written {
			direct[r.name] = mentions(l.body(r))
		}
	}
	wanted := map[string]bool{}
	for _, s := range l.stats {
		wanted[s.name] = true
	}
	for _, name := range l.helpers {
		wanted[name] = true
	}
	var visit func(name string) map[string]bool
	visit = func(name string) map[string]bool {
		if l.reads[name] == nil {
			l.reads[name] = map[string]bool{}
			for _, other := range direct[name] {
				if wanted[other] {
					l.reads[name][other] = true
				}
				maps.Copy(l.reads[name], visit(other))
			}
		}
		return l.reads[name]
	}
	for _, tab := range tables {
		for _, r := range tab.written {
			maps.Copy(l.used, visit(r.name))
		}
	}
}

// mentions returns the names in an expression, but for those of fields.
func mentions(text string) (names []string) {
	var previous syntax.Token
	for token := syntax.Scan(text, 0); token.Kind != syntax.EndToken; previous, token = token, syntax.Scan(text, token.End()) {
		if token.Kind == syntax.NameToken && previous.Text != "." && !strings.HasPrefix(text[token.End():], ":") {
			names = append(names, token.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (l *layout) helperText(h helper) (text string, uses []string) {
	text = os.Expand(h.text, func(name string) string {
		if helper, isHelper := l.helpers[name]; isHelper {
			name = helper
		}
		uses = append(uses, name)
		return name
	})
	return documentation(h.doc) + "@hidden\nrule " + l.helpers[h.name] + text, uses
}

// shared returns the declarations of the stats, and of the helpers that are used.
func (l *layout) shared() (declarations []string) {
	for _, s := range l.sortedStats() {
		var annotations string
		if s.name == "luck" && !l.used[s.name] {
			annotations = `@allow "dead-luck"  # none of these tables reads it` + "\n"
		}
		declarations = append(declarations, s.declaration(annotations))
	}
	for _, h := range helpers {
		if l.used[l.helpers[h.name]] {
			text, _ := l.helperText(h)
			declarations = append(declarations, text)
		}
	}
	return declarations
}

func (l *layout) body(r *rule) string {
	if r.loot.empty() {
		return l.helpers["no_drops"]
	}
	return r.loot.list().text
}

// declarations returns a table's own rule, and then the hidden rules and the tables behind it.
func (l *layout) declarations(tab *table) (declarations []string) {
	own := tab.rules[""]
	for _, r := range slices.Concat([]*rule{own}, slices.DeleteFunc(tab.written, func(r *rule) bool { return r == own })) {
		head := documentation(r.doc) + "@hidden\n"
		if r == own {
			head = documentation("The loot table "+tab.id+"."+l.readsSentence(r)) + l.titles[tab] + assumed(tab.assumed...)
		}
		body, equals := l.body(r), " = "
		if strings.HasPrefix(body, "{\n") {
			equals = " "
		} else if strings.HasPrefix(body, "if ") && len(r.name)+len(body) > width {
			equals = " =\n"
		}
		declarations = append(append(declarations, head+"rule "+r.name+equals+body), r.tables...)
	}
	return declarations
}

func (l *layout) readsSentence(r *rule) string {
	stats := slices.DeleteFunc(slices.Sorted(maps.Keys(l.reads[r.name])), func(name string) bool {
		return slices.ContainsFunc(helpers, func(h helper) bool { return l.helpers[h.name] == name })
	})
	if len(stats) == 0 {
		return ""
	}
	return " It reads " + show.Listed(stats, "and", len(stats)) + "."
}

// documentation breaks long lines, but only between words.
func documentation(text string) string {
	lines := []string{"##"}
	for _, word := range strings.Split(diag.Printable(text), " ") {
		if last := lines[len(lines)-1]; last != "##" && len(last)+len(word) > width+10 {
			lines = append(lines, "##")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n") + "\n"
}

// mustLoad refuses a pack that is past the limits of the language.
func mustLoad(text string) {
	mustFit(len(text))
	if _, err := check.Parse("the imported pack", text, check.Options{}); err != nil {
		first := diag.All(err)[0]
		fault := diag.Errorf(diag.Span{}, "the rule %s would not load: %s", first.Name, first.Message)
		fault.Limit = first.Limit
		datapack.Abort(fault)
	}
}

func mustFit(bytes int) {
	const spare = 1 << 19 // for each file's first lines
	if bytes > ir.MaxPackBytes-spare {
		datapack.Abort(diag.Limitf(diag.Span{}, "the pack would be past the limit of %d MB", ir.MaxPackBytes>>20).
			Hintf("Import one folder of its loot tables at a time."))
	}
}

func (l *layout) formatted(declarations []string) string {
	text, faults := format.Format(&diag.File{Name: "the imported pack", Text: strings.Join(declarations, "\n\n") + "\n"})
	if faults != nil {
		datapack.Abort(faults[0])
	}
	l.bytes += len(text)
	mustFit(l.bytes)
	return text
}
