// Package minecraft writes a data pack's loot tables as a luck pack.
//
// Each table is translated twice. The first pass is a survey: it learns which
// stats are read and which tables roll each other, and its text is thrown away.
// Names are then given out, and the second pass writes the rules.
//
// What it cannot translate, it marks with @assumed and counts in a warning.
// The same tables always give the same text, and that text loads.
package minecraft

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// maxWork bounds the bytes of text that an import makes and discards, since
// references to references can multiply a small pack without end.
const maxWork = 8 * ir.MaxPackBytes

// Result is an imported pack.
type Result struct {
	Main     string            // the text of its own file
	Parts    map[string]string // those of the files that it includes, by their names in the folder for parts
	Rules    []string          // one for each loot table
	Warnings []string
}

// Import translates the loot tables at a path. A large pack includes parts from a folder beside it, of the given name.
func Import(ctx context.Context, path, partsFolder string) (*Result, error) {
	pack, err := datapack.Open(path)
	if err != nil {
		return nil, err
	}
	defer pack.Close()
	t := &translator{
		ctx: ctx, pack: pack, tables: map[string]*table{}, stats: map[statKey]*stat{},
		names: names{}, guesses: guesses{}, helpers: map[string]string{}, entered: map[string]bool{}, expanding: map[*value]bool{},
	}
	var result *Result
	faults := t.survey()
	if len(faults) == 0 {
		if fault := datapack.Guard(func() { result = t.write(partsFolder) }); fault != nil {
			faults = append(faults, fault)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return result, faults.Err()
}

type value = datapack.Value

// translator holds one import. Its methods abort at a fault.
type translator struct {
	ctx     context.Context
	pack    *datapack.Pack
	tables  map[string]*table
	stats   map[statKey]*stat
	helpers map[string]string // their names in the pack
	names   names
	guesses guesses
	work    int
	copies  int // of tables within their cycles

	surveying bool
	rule      *rule           // the one being written
	entered   map[string]bool // the tables on the way to it
	expanding map[*value]bool // the predicates and modifiers on the way to the present piece
}

// survey visits the chosen tables and all that they roll, and returns the first fault of each.
func (t *translator) survey() (faults diag.List) {
	t.surveying = true
	defer func() { t.surveying = false }()
	for queue := slices.Clone(t.pack.Chosen); len(queue) > 0 && len(faults) < diag.MaxErrors; queue = queue[1:] {
		id := queue[0]
		if t.tables[id] != nil {
			continue
		}
		tab := &table{id: id, rules: map[string]*rule{}}
		t.tables[id] = tab
		fault := datapack.Guard(func() { t.translate(&rule{table: tab}, t.pack.Find(datapack.Tables, id)) })
		if fault != nil && !slices.ContainsFunc(faults, func(f *diag.Error) bool { return *f == *fault }) {
			faults = append(faults, fault)
		}
		if fault != nil && fault.Limit {
			break
		}
		queue = append(queue, tab.rolls...)
	}
	return faults
}

func (t *translator) write(partsFolder string) *Result {
	tables := make([]*table, 0, len(t.tables))
	t.nameStats()
	for _, id := range slices.Sorted(maps.Keys(t.tables)) {
		t.tables[id].name = t.names.claim(id)
		tables = append(tables, t.tables[id])
	}
	for _, h := range helpers {
		t.helpers[h.name] = t.names.claim(h.name)
	}
	markCycles(tables)
	for _, tab := range tables {
		t.ruleFor(tab)
	}
	result := t.layOut(tables, partsFolder)
	result.Warnings = append(t.pack.Warnings, t.guesses.warnings()...)
	return result
}

func (t *translator) spend(at *value, bytes int) {
	const leastStep = 64
	if t.work += leastStep + bytes; t.work > maxWork || t.ctx.Err() != nil {
		datapack.Abort(diag.Limitf(at.Span, "this grows too large once its tags and references are written out").
			Hintf("Look for predicates or modifiers that each use the next twice, or import one folder at a time."))
	}
}

// expand translates the predicate or modifier in a file, unless that leads back to itself.
func expand[T any](t *translator, file *value, inCycle T, translate func(*value) T) T {
	if t.expanding[file] {
		return inCycle
	}
	if len(t.expanding) == ir.MaxCallDepth {
		datapack.Abort(diag.Limitf(file.Span, "this is reached through more than %d references", ir.MaxCallDepth))
	}
	t.expanding[file] = true
	defer delete(t.expanding, file)
	return translate(file)
}
