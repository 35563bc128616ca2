package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// words cuts any text into parts that every language allows in a name. Letters
// past the first 65,536, or newer than old compilers know, become their numbers.
func words(text string) []string {
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r):
			spaced.WriteByte(' ')
		case r < unicode.MaxASCII || unicode.IsLetter(r) && unicode.Is(longKnown, r):
			spaced.WriteRune(r)
		default:
			fmt.Fprintf(&spaced, " u%X ", r)
		}
	}
	return strings.Fields(spaced.String())
}

// longKnown holds Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Han and Hangul as Unicode 3 had them.
var longKnown = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0xC0, Hi: 0x17E, Stride: 1}, {Lo: 0x386, Hi: 0x3CE, Stride: 1}, {Lo: 0x400, Hi: 0x45F, Stride: 1}, {Lo: 0x490, Hi: 0x4BF, Stride: 1},
	{Lo: 0x5D0, Hi: 0x5EA, Stride: 1}, {Lo: 0x621, Hi: 0x63A, Stride: 1}, {Lo: 0x641, Hi: 0x64A, Stride: 1},
	{Lo: 0x3041, Hi: 0x3094, Stride: 1}, {Lo: 0x30A1, Hi: 0x30FC, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FA5, Stride: 1}, {Lo: 0xAC00, Hi: 0xD7A3, Stride: 1},
}}

// join starts with filler if the name would otherwise be empty or start with a digit.
func join(text, filler, between string, spell func(i int, word []rune) string) string {
	parts := words(text)
	if len(parts) == 0 || unicode.IsDigit([]rune(parts[0])[0]) {
		parts = slices.Insert(parts, 0, filler)
	}
	for i, part := range parts {
		parts[i] = spell(i, []rune(part))
	}
	const longest = 60 // a name may become that of a file
	name := []rune(strings.Join(parts, between))
	return string(name[:min(len(name), longest)])
}

func capital(word []rune) string { return string(unicode.ToUpper(word[0])) + string(word[1:]) }

// Pascal spells a name as HitRate.
func Pascal(text string) string {
	return join(text, "n", "", func(_ int, word []rune) string { return capital(word) })
}

// Camel spells a name as hitRate.
func Camel(text string) string {
	return join(text, "n", "", func(i int, word []rune) string {
		if i > 0 {
			return capital(word)
		}
		return string(unicode.ToLower(word[0])) + string(word[1:])
	})
}

// Upper spells a name as HIT_RATE.
func Upper(text string) string {
	return join(text, "n", "_", func(_ int, word []rune) string { return strings.ToUpper(string(word)) })
}

// Scope hands out identifiers that differ from each other, and from some reserved ones.
type Scope struct {
	taken map[string]int // how many numbers have been tried after each
	fold  func(string) string
}

// NewScope is given what is reserved, parted by spaces.
func NewScope(reserved string) *Scope {
	return newScope(reserved, func(name string) string { return name })
}

// NewFileScope is NewScope for names that become those of files, so must differ in more than case.
func NewFileScope(reserved string) *Scope { return newScope(reserved, strings.ToLower) }

func newScope(reserved string, fold func(string) string) *Scope {
	s := &Scope{taken: make(map[string]int), fold: fold}
	for name := range strings.FieldsSeq(reserved) {
		s.taken[fold(name)] = 1
	}
	return s
}

// Claim returns an identifier, with a number from 2 after it if that is taken.
func (s *Scope) Claim(wanted string) string {
	name := wanted
	for s.taken[s.fold(name)] > 0 {
		s.taken[s.fold(wanted)]++
		name = wanted + strconv.Itoa(s.taken[s.fold(wanted)])
	}
	s.taken[s.fold(name)] = 1
	return name
}

// Record is a type of record that a game can meet, with a name for it in the pack's own style.
type Record struct {
	Name string
	Type *ir.Type
}

// Records returns each such type once, named after the first thing to have it. Parts come before what holds them.
func Records(prog *ir.Program) (records []Record) {
	seen := make(map[string]bool)
	var add func(name string, t *ir.Type)
	add = func(name string, t *ir.Type) {
		if t.Kind == ir.List {
			add(name+"_item", t.Elem)
		}
		if t.Kind != ir.Record || seen[TypeID(t)] {
			return
		}
		seen[TypeID(t)] = true
		for i, field := range t.Fields {
			add(name+"_"+t.Shape.Names[i], field)
		}
		records = append(records, Record{name, t})
	}
	for _, decl := range prog.Decls {
		switch decl := decl.(type) {
		case *ir.Var:
			add(decl.Name, decl.Type)
		case *ir.Bag:
			add(decl.Name, decl.Body.Type)
		case *ir.Rule:
			add(decl.Name, decl.Body.Type)
			for _, param := range decl.Params {
				add(decl.Name+"_"+param.Name, param.Type)
			}
		}
	}
	return records
}

// TypeID is the same for two types just if they are one.
func TypeID(t *ir.Type) string {
	switch t.Kind {
	case ir.Row:
		return "row " + t.Table.Name
	case ir.List:
		return "[" + TypeID(t.Elem) + "]"
	case ir.Record:
		id := "{"
		for i, field := range t.Fields {
			id += t.Shape.Names[i] + ":" + TypeID(field) + ","
		}
		return id + "}"
	}
	return t.String()
}

// DocLines returns a declaration's documentation with nothing in it that ends a
// line in any language. What else a comment would act on is left to the caller.
func DocLines(info *ir.Info) (lines []string) {
	for line := range strings.Lines(info.Description("")) {
		lines = append(lines, strings.Join(strings.Fields(strings.Map(dropFormatting, diag.Printable(line))), " "))
	}
	return lines
}

// dropFormatting leaves out byte-order marks and the marks that reorder text on screen.
func dropFormatting(r rune) rune {
	if r == '\uFEFF' || unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

// RowRecord returns the type of a row's cells, whose key is the row itself.
func RowRecord(table *ir.Table) *ir.Type {
	var names []string
	for _, column := range table.Columns {
		names = append(names, column.Name)
	}
	shape, fields := ir.NewShape(names), make([]*ir.Type, len(names))
	for i, slot := range shape.Written {
		fields[slot] = table.Columns[i].Type
	}
	fields[shape.Written[0]] = table.RowType
	return ir.RecordOf(shape, fields)
}
