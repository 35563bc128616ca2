package roll

import (
	"hash/maphash"
	"slices"
	"unsafe"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
)

// Items returns a list's items.
func (f *Frame) Items(list Word) []Word {
	if list.N < 0 {
		return f.unit.pool.words[^list.N:][:list.D-1]
	}
	return f.regs[list.N:][:list.D-1]
}

// Part returns a list's item, from 0, or a record's field, by its index among the names.
func (f *Frame) Part(x Word, i int) Word {
	if x.N >= 0 {
		return f.regs[int(x.N)+i]
	}
	return *f.resolve(&f.unit.pool.words[int(^x.N)+i])
}

// resolve follows a field that may be in a register.
func (f *Frame) resolve(field *Word) *Word {
	if field.D == 0 {
		return f.reg(int(field.N))
	}
	return field
}

// Record is a result whose fields are read without checks of bounds.
type Record struct{ first *Word }

// Record takes a record that has fields, of a roll that has not given up.
func (u *Unit) Record(f *Frame, x Word) Record {
	if x.N >= 0 {
		return Record{&f.regs[x.N]}
	}
	return Record{&u.pool.words[^x.N]}
}

// Record is Unit.Record, for a caller that has no unit at hand.
func (f *Frame) Record(x Word) Record { return f.unit.Record(f, x) }

// Field is Part for a Record.
func (f *Frame) Field(r Record, i int) Word {
	return *f.resolve((*Word)(unsafe.Add(unsafe.Pointer(r.first), i*int(unsafe.Sizeof(Word{})))))
}

// Text returns a text.
func (f *Frame) Text(x Word) string { return f.unit.Text(f, x) }

// Text is Frame.Text, for a caller that has the unit at hand.
func (u *Unit) Text(f *Frame, x Word) string {
	if x.N < 0 {
		return u.pool.texts[^x.N]
	}
	return f.scratch.texts[x.N]
}

func (f *Frame) shape(record Word) *ir.Shape {
	if record.D < 0 {
		return f.unit.pool.shapes[^record.D]
	}
	return f.scratch.shapes[record.D-1]
}

func list(at, length int) Word { return Word{int64(at), int64(length) + 1} }

func (f *Frame) newRecord(at int, shape *ir.Shape) Word {
	f.scratch.shapes = append(f.scratch.shapes, shape)
	return Word{int64(at), int64(len(f.scratch.shapes))}
}

// isScalar reports whether words of a type refer to nothing.
func isScalar(t *ir.Type) bool { return t.Kind == ir.Number || t.Kind == ir.Bool || t.Kind == ir.Row }

func hasParts(t *ir.Type) bool { return t.Kind == ir.List || t.Kind == ir.Record }

// partType returns the type of an item or a field.
func partType(t *ir.Type, i int) *ir.Type {
	if t.Kind == ir.Record {
		return t.Fields[i]
	}
	return t.Elem
}

func partsIn(x Word, t *ir.Type) int {
	if t.Kind == ir.Record {
		return len(t.Fields)
	}
	return int(x.D - 1)
}

// Value returns a word as a value that outlasts the roll, which must not have
// given up. It gives up if the word holds a ball.
func (f *Frame) Value(x Word, t *ir.Type) ir.Value { return f.valueIn(nil, x, t) }

func (f *Frame) valueIn(arena *ir.Arena, x Word, t *ir.Type) ir.Value {
	switch t.Kind {
	case ir.Number:
		if x.D == isBignum {
			return f.scratch.bignums[x.N].value
		}
		return ir.OfNum(f.exact(x).Num())
	case ir.Bool:
		return ir.OfBool(x.N != 0)
	case ir.Row:
		return ir.OfRow(t.Table, int(x.N))
	case ir.Text:
		return ir.OfText(f.Text(x))
	}
	values := arena.Parts(partsIn(x, t))
	for i := range values {
		if part, t := f.Part(x, i), partType(t, i); t.Kind == ir.Number && part.D == 1 {
			values[i] = ir.OfSmall(part.N, 1)
		} else {
			values[i] = f.valueIn(arena, part, t)
		}
	}
	if t.Kind == ir.Record {
		return arena.OfRecord(f.shape(x), values)
	}
	return ir.OfList(values)
}

// scalar returns the word of a number, bool or row. It may be empty for a big number.
func scalar(v ir.Value) Word {
	if n, d, ok := v.Small(); ok {
		return Word{n, d}
	}
	if v.Kind() == ir.Number {
		return number(v.Num())
	}
	if table, index := v.Row(); table != nil {
		return whole(int64(index))
	}
	return truth(v.Bool())
}

// load returns a value as a word of this roll. All but scalars need scratch.
func (f *Frame) load(v ir.Value) Word {
	if n, d, ok := v.Small(); ok {
		return Word{n, d}
	}
	return f.loadOther(v)
}

func (f *Frame) loadOther(v ir.Value) Word {
	switch v.Kind() {
	case ir.Text:
		return f.loadText(v.Text())
	case ir.List, ir.Record:
		parts := v.Items()
		if !f.spend(copyCost * int64(len(parts))) {
			return zero
		}
		at := f.reserve(len(parts))
		for i := range parts {
			var x Word
			var small bool
			if x.N, x.D, small = parts[i].Small(); !small {
				x = f.loadOther(parts[i])
			}
			f.regs[at+i] = x
		}
		if v.Kind() == ir.List {
			return list(at, len(parts))
		}
		return f.newRecord(at, v.Shape())
	}
	if x := scalar(v); x.D != 0 {
		return x
	}
	return f.giveUp()
}

func (f *Frame) loadText(text string) Word {
	f.left--
	f.scratch.texts = append(f.scratch.texts, text)
	return whole(int64(len(f.scratch.texts) - 1))
}

// copyCost is charged for a word that is no step, to bound a roll's memory.
const copyCost = 8

// equal reports whether two words of a type have the same content.
func (f *Frame) equal(x, y Word, t *ir.Type) bool {
	switch {
	case isScalar(t):
		a, b := f.align(x, y)
		return a == b
	case !f.spend(1):
		return false
	case t.Kind == ir.Text:
		text := f.Text(x)
		return f.spend(int64(len(text)/64)) && text == f.Text(y)
	}
	parts := partsIn(x, t)
	if parts != partsIn(y, t) || !f.spend(int64(parts)) {
		return false
	}
	for i := range parts {
		if !f.equal(f.Part(x, i), f.Part(y, i), partType(t, i)) {
			return false
		}
	}
	return true
}

var textSeed = maphash.MakeSeed()

// hash is the same for words that are equal.
func (f *Frame) hash(x Word, t *ir.Type) (h uint64) {
	switch {
	case isScalar(t):
		x = f.exact(x).lowest()
		return draw.Mix(uint64(x.N) + uint64(x.D)*draw.DrawStep)
	case !f.spend(1):
		return 0
	case t.Kind == ir.Text:
		f.spend(int64(len(f.Text(x)) / 64))
		return maphash.String(textSeed, f.Text(x))
	}
	for i := 0; i < partsIn(x, t) && f.spend(1); i++ {
		h = draw.Mix(h + f.hash(f.Part(x, i), partType(t, i)))
	}
	return h
}

// maxSize bounds ir.Value.Size for a type.
func maxSize(t *ir.Type) (size int64) {
	switch t.Kind {
	case ir.Text:
		size = ir.MaxPackBytes / 64 // a literal or a cell may pass ir.MaxTextBytes
	case ir.List:
		size = ir.MaxItems * (maxSize(t.Elem) + 1)
	case ir.Record:
		for _, field := range t.Fields {
			size += maxSize(field) + 1
		}
	}
	return min(size, ir.MaxSteps+1)
}

// size returns ir.Value.Size, unless the roll gives up.
func (f *Frame) size(x Word, t *ir.Type) int64 {
	switch {
	case isScalar(t) || !f.spend(1):
		return 0
	case t.Kind == ir.Text:
		return int64(len(f.Text(x)) / 64)
	case t.Kind == ir.List && isScalar(t.Elem):
		return x.D - 1
	}
	size := int64(partsIn(x, t))
	f.spend(size)
	for i := range partsIn(x, t) {
		size += f.size(f.Part(x, i), partType(t, i))
	}
	return size
}

// isSmall reports whether a column's cells add nothing to the size of a list.
func (c *compiler) isSmall(column *ir.Column) bool {
	if isScalar(column.Type) {
		return true
	}
	c.work += int64(len(column.Values) / 8)
	return !slices.ContainsFunc(column.Values, func(v ir.Value) bool { return v.Size() > 0 })
}

// checkSize gives up on a new list or record that holds too much at all its depths.
func (c *compiler) checkSize(x *expr, t *ir.Type) *expr {
	if maxSize(t) <= ir.MaxSteps {
		return x
	}
	return c.metered(func(f *Frame) Word {
		made := x.run(f)
		if f.size(made, t) > ir.MaxSteps {
			return f.giveUp()
		}
		return made
	})
}
