package export

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Version is that of the data's format. A runtime reads only its own.
const Version = 1

// Data returns the program as lines of ASCII, in the format of docs/runtimes.md.
func Data(pack *actor.Pack) string {
	prog := pack.Program()
	e := &encoder{pack: pack, prog: prog, typeIndexes: make(map[*ir.Type]int)}
	e.declarations()

	var all tokens
	list(&all, fileNames(prog), all.text)
	list(&all, prog.Streams, all.text)
	list(&all, prog.Tables, func(t *ir.Table) { all.int(t.Len()) })
	all.pool(&e.operators)
	all.pool(&e.shapes)
	all.pool(&e.types)
	all = append(all, e.tokens...)

	const width = 100
	out := fmt.Appendf(nil, "luck-program %d %08x", Version, crc32.ChecksumIEEE([]byte(strings.Join(all, " "))))
	column := width
	for _, token := range all {
		gap := byte(' ')
		if column+len(token) >= width {
			gap, column = '\n', 0
		}
		out, column = append(append(out, gap), token...), column+len(token)+1
	}
	return string(out) + "\n"
}

// fileNames are from the pack's own folder, so that the data is the same wherever the command is run.
func fileNames(prog *ir.Program) (names []string) {
	for _, file := range prog.Files {
		name, err := filepath.Rel(filepath.Dir(prog.Files[0].Name), file.Name)
		if err != nil {
			name = filepath.Base(file.Name)
		}
		names = append(names, filepath.ToSlash(name))
	}
	return names
}

type encoder struct {
	tokens
	pack                     *actor.Pack
	prog                     *ir.Program
	operators, shapes, types pool
	typeIndexes              map[*ir.Type]int
}

func (e *encoder) declarations() {
	t, prog := &e.tokens, e.prog
	e.info(&prog.Game)
	for _, table := range prog.Tables {
		e.table(table)
	}
	list(t, prog.Stats, e.variable)
	list(t, prog.LiveStats, func(v *ir.Var) { e.int(v.Index) })
	list(t, States(prog), e.state)
	list(t, prog.Bags, e.bag)
	list(t, prog.Rules, func(r *ir.Rule) {
		e.info(&r.Info)
		list(t, r.Params, e.variable)
		e.int(r.Stream)
		e.query(&r.Query)
	})
	list(t, prog.Events, func(event *ir.Event) { e.info(&event.Info) })
	list(t, prog.Sources, e.source)
}

// States returns the states as they are declared, so one that is per a table comes once.
func States(prog *ir.Program) (states []*ir.Var) {
	for _, v := range prog.States {
		if v.Of == nil {
			states = append(states, v)
		} else if v.Of.Index == v.Index {
			states = append(states, v.Of)
		}
	}
	return states
}

func (e *encoder) info(info *ir.Info) {
	e.text(info.Name)
	e.text(info.Doc)
	list(&e.tokens, slices.DeleteFunc(slices.Clone(info.Annotations), isForTools), func(a ir.Annotation) {
		e.text(a.Key)
		e.value(a.Value)
	})
}

// isForTools reports whether an annotation is a designer's note, which players need not download.
func isForTools(a ir.Annotation) bool {
	key, _, _ := strings.Cut(a.Key, ".")
	return slices.Contains([]string{"assumed", "explore", "allow", "headline", "see", "source_file", "hidden_columns"}, key)
}

func (e *encoder) shape(s *ir.Shape) int {
	var entry tokens
	list(&entry, s.Names, entry.text)
	entry.int(s.Written...)
	return e.shapes.add(entry)
}

func (e *encoder) typeOf(t *ir.Type) int {
	if t == nil {
		t = ir.NeverType // of a statement
	}
	if index, known := e.typeIndexes[t]; known {
		return index
	}
	entry := tokens{[]string{ir.Never: "never", ir.Number: "number", ir.Bool: "bool", ir.Text: "text", ir.Row: "row", ir.List: "list", ir.Record: "record"}[t.Kind]}
	switch t.Kind {
	case ir.Row:
		entry.int(t.Table.Index)
	case ir.List:
		entry.int(e.typeOf(t.Elem))
	case ir.Record:
		entry.int(e.shape(t.Shape))
		for _, field := range t.Fields {
			entry.int(e.typeOf(field))
		}
	}
	e.typeIndexes[t] = e.types.add(entry)
	return e.typeIndexes[t]
}

func (e *encoder) number(x num.Num) { e.word(x.Exact()) }

func (e *encoder) value(v ir.Value) {
	switch v.Kind() {
	case ir.Never:
		e.word("none")
	case ir.Number:
		e.number(v.Num())
	case ir.Bool:
		e.word(v.String())
	case ir.Text:
		e.text(v.Text())
	case ir.Row:
		table, row := v.Row()
		e.word("row")
		e.int(table.Index, row)
	case ir.List:
		e.listValue(v)
	case ir.Record:
		e.word("record")
		e.int(e.shape(v.Shape()))
		for _, field := range v.Items() {
			e.value(field)
		}
	}
}

func (e *encoder) listValue(v ir.Value) {
	if items := v.Items(); len(items) > 0 {
		if table, _ := items[0].Row(); table != nil && (v.Identical(table.Rows) || v.Equal(table.Rows)) {
			e.word("table")
			e.int(table.Index)
			return
		}
	}
	e.word("list")
	list(&e.tokens, v.Items(), e.value)
}

func (e *encoder) table(t *ir.Table) {
	e.info(&t.Info)
	list(&e.tokens, t.Columns, func(c *ir.Column) {
		e.text(c.Name)
		e.int(e.typeOf(c.Type))
		for _, cell := range c.Values {
			e.value(cell)
		}
	})
	if e.flag(t.Numbered()) {
		for row := range t.Len() {
			e.fingerprint(e.pack.RowPrint(t, row))
		}
	}
}

func (e *encoder) fingerprint(rough, exact uint32) { e.word(fmt.Sprintf("%08x.%08x", rough, exact)) }

func (e *encoder) variable(v *ir.Var) {
	e.info(&v.Info)
	e.int(e.typeOf(v.Type))
	e.value(v.Default)
	e.domain(&v.Domain)
}

func (e *encoder) domain(d *ir.Domain) {
	if e.flag(d.Limited) {
		e.number(d.Lo)
		e.number(d.Hi)
		e.number(d.Step)
	}
	if e.flag(d.Items != nil && !d.WholeTable) {
		list(&e.tokens, d.Items, e.value)
	}
	if e.flag(d.Each != nil) {
		e.domain(d.Each)
	}
}

func (e *encoder) state(v *ir.Var) {
	e.variable(v)
	if e.flag(v.Per != nil) {
		e.int(v.Per.Index)
		for _, row := range v.Rows {
			e.value(row.Default)
		}
	}
}

func (e *encoder) bag(b *ir.Bag) {
	e.info(&b.Info)
	list(&e.tokens, b.Items, e.value)
	for _, copies := range b.Copies {
		e.long(copies)
	}
	e.int(b.Stream)
	e.query(&b.Query)
}

func (e *encoder) source(s *ir.Source) {
	e.info(&s.Info)
	e.int(s.Ranks, s.Copies)
	list(&e.tokens, s.Changes, e.change)
	list(&e.tokens, s.Triggers, e.trigger)
}

func (e *encoder) change(c ir.Change) {
	e.place(c.Span)
	e.int(c.Stat.Index)
	e.flag(c.Multiply)
	list(&e.tokens, c.Amount, e.number)
	e.optional(c.Live)
}

func (e *encoder) trigger(t *ir.Trigger) {
	e.place(t.Span)
	e.text(t.Key)
	e.int(t.Stream, t.Event.Index, slices.Index(e.prog.Events, t.Until))
	for _, times := range []ir.ByRank[time.Duration]{t.Wait, t.Cooldown, t.Lasts} {
		list(&e.tokens, times, func(d time.Duration) { e.long(int64(d)) })
	}
	list(&e.tokens, t.Every, e.long)
	list(&e.tokens, t.Stacks, func(n int) { e.int(n) })
	e.optional(t.If)
	e.optional(t.For)
	if t.For != nil {
		e.long(int64(e.pack.LongestStack(t)))
	}
	e.fingerprint(e.pack.TriggerPrint(t))
	list(&e.tokens, t.Changes, e.change)
}
