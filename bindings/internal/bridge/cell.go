package bridge

import (
	"strings"
	"structs"
	"unsafe"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Cell is luck_value. Its layout is the same on every platform.
type Cell struct {
	_      structs.HostLayout
	kind   int32
	count  uint32
	number float64
	data   address // the text, or the items
	name   address
}

const cellBytes = uint64(unsafe.Sizeof(Cell{}))

// The values of luck_kind.
const (
	kindNone = iota
	kindNumber
	kindBool
	kindText
	kindList
	kindRecord
)

// address is a pointer in a 64-bit field, whose upper half a 32-bit host may leave unset.
type address uint64

func at[T any](a address) *T {
	pointer := uintptr(a)
	return *(**T)(unsafe.Pointer(&pointer))
}

// terminated copies a C string.
func terminated(text *byte) (string, error) {
	if text == nil {
		return "", errNull
	}
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
		length++
	}
	return strings.Clone(unsafe.String(text, length)), nil
}

// view returns the caller's array, without copying it.
func view[T any](first *T, count uint32) ([]T, error) {
	if first == nil && count > 0 {
		return nil, errNull
	}
	return unsafe.Slice(first, count), nil
}

func (c *Cell) text() (string, error) {
	data, err := view(at[byte](c.data), c.count)
	return string(data), err
}

// reader copies the caller's values. It counts their parts, since a list may hold itself.
type reader struct{ depth, parts int }

const maxDepth = 200

func (r *reader) all(values []luck.Value, first *Cell, count uint32) ([]luck.Value, error) {
	if count > uint32(ir.MaxSteps-r.parts) || r.depth > maxDepth {
		return nil, &luck.Error{Message: "the value is larger than a pack can hold", Limit: true}
	}
	cells, err := view(first, count)
	r.parts += len(cells)
	r.depth++
	for i := 0; i < len(cells) && err == nil; i++ {
		var v luck.Value
		v, err = r.one(&cells[i])
		values = append(values, v)
	}
	r.depth--
	return values, err
}

func (r *reader) one(c *Cell) (luck.Value, error) {
	switch c.kind {
	case kindNone:
		return luck.Value{}, nil
	case kindNumber:
		if at[byte](c.data) != nil {
			return exactNumber(c)
		}
		return luck.Float(c.number), nil
	case kindBool:
		return luck.Bool(c.number != 0), nil
	case kindText:
		text, err := c.text()
		return luck.Text(text), err
	case kindList:
		items, err := r.all(nil, at[Cell](c.data), c.count)
		return luck.List(items...), err
	case kindRecord:
		return r.record(c)
	}
	return luck.Value{}, diag.Errorf(diag.Span{}, "%d is no kind of value", c.kind)
}

func exactNumber(c *Cell) (luck.Value, error) {
	text, _ := c.text()
	x, err := num.Parse(text)
	if err != nil {
		return luck.Value{}, diag.Errorf(diag.Span{}, "%q is not a number that a pack can hold", diag.Shorten(text, 60)).
			Hintf("Write it as 50, 12.5%% or 1/3.")
	}
	return luck.Value(ir.OfNum(x)), nil
}

func (r *reader) record(c *Cell) (luck.Value, error) {
	values, err := r.all(nil, at[Cell](c.data), c.count)
	if err != nil {
		return luck.Value{}, err
	}
	fields := make(map[string]luck.Value, len(values))
	for i, cell := range unsafe.Slice(at[Cell](c.data), c.count) {
		name, err := terminated(at[byte](cell.name))
		if _, repeated := fields[name]; err != nil || repeated {
			return luck.Value{}, &luck.Error{Message: "each field of a record needs a name of its own"}
		}
		fields[name] = values[i]
	}
	return luck.Record(fields), nil
}

// size is the memory that a value takes beyond its own cell.
type size struct{ cells, text uint64 }

func (s size) bytes() uint64 { return s.cells*cellBytes + s.text }

// extent stops counting once it is past the limit.
func extent(v ir.Value) (total size) {
	switch v = v.Key(); v.Kind() {
	case ir.Number:
		if isWide(v) {
			total.text = uint64(v.Num().Bits()/3 + 3) // a digit holds over 3 bits; then a sign and a NUL
		}
	case ir.Text:
		total.text = uint64(len(v.Text())) + 1
	case ir.Record:
		for _, name := range v.Shape().Names {
			total.text += uint64(len(name)) + 1
		}
		fallthrough
	case ir.List:
		for _, item := range v.Items() {
			var part size
			if !isPlain(item) {
				part = extent(item)
			}
			if total = (size{total.cells + part.cells + 1, total.text + part.text}); total.bytes() > maxReplyBytes {
				break
			}
		}
	}
	return total
}

// largestExact is where doubles begin to skip whole numbers.
const largestExact = 1 << 53

// isWide reports whether a number is whole, and past largestExact.
func isWide(v ir.Value) bool {
	if n, d, small := v.Small(); small {
		return d == 1 && (n > largestExact || n < -largestExact)
	}
	return v.Num().IsInt()
}

// isPlain reports whether a value is a bool or an everyday whole number, as most are.
func isPlain(v ir.Value) bool {
	n, d, _ := v.Small()
	return d == 1 && uint64(n+largestExact) <= 2*largestExact || v.Kind() == ir.Bool
}

// setPlain writes a value that isPlain.
func (c *Cell) setPlain(v ir.Value) {
	c.kind, c.count, c.number, c.data, c.name = kindBool, 0, 0, 0, 0
	if n, _, isNumber := v.Small(); isNumber {
		c.kind, c.number = kindNumber, float64(n)
	} else if v.Bool() {
		c.number = 1
	}
}

// writer fills memory that extent has measured: the cells, and after them the texts.
type writer struct{ cells, text address }

func (w *writer) string(s string) address {
	start, to := w.text, unsafe.Slice(at[byte](w.text), len(s)+1)
	to[copy(to, s)] = 0
	w.text += address(len(to))
	return start
}

func (w *writer) write(c *Cell, v ir.Value) {
	switch v = v.Key(); v.Kind() {
	case ir.Bool:
		c.setPlain(v)
	case ir.Number:
		*c = Cell{kind: kindNumber, number: v.Num().Float64()}
		if isWide(v) {
			digits := v.Num().Exact()
			c.count, c.data = uint32(len(digits)), w.string(digits)
		}
	case ir.Text:
		*c = Cell{kind: kindText, count: uint32(len(v.Text())), data: w.string(v.Text())}
	case ir.List, ir.Record:
		w.parts(c, v.Items(), v.Shape())
	default:
		*c = Cell{}
	}
}

// parts writes a record, or with no shape a list.
func (w *writer) parts(c *Cell, items []ir.Value, shape *ir.Shape) {
	*c = Cell{kind: kindList, count: uint32(len(items)), data: w.cells}
	if shape != nil {
		c.kind = kindRecord
	}
	cells := unsafe.Slice(at[Cell](w.cells), len(items))
	w.cells += address(uint64(len(items)) * cellBytes)
	for i := range cells {
		slot := i
		if shape != nil {
			slot = shape.Written[i]
		}
		if isPlain(items[slot]) {
			cells[i].setPlain(items[slot])
		} else {
			w.write(&cells[i], items[slot])
		}
		if shape != nil {
			cells[i].name = w.string(shape.Names[slot])
		}
	}
}
