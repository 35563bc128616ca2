package luck

import (
	"math"
	"math/bits"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/roll"
)

// target is the sort of Go memory that a word of the roller is stored in.
type target uint8

const (
	toNothing target = iota // the pack's type has no values
	toBool
	toString
	toInt64
	toInteger // of any other size, or unsigned
	toFloat64
	toFloat32
	toDuration
	toValue
	toKey     // a row's, in any of the above
	toTextKey // the same, in a string
	toRow     // a struct of its cells
	toRecord
	toSlice
)

// aim works out how store reaches the layout's Go type.
func (l *layout) aim() {
	zero := reflect.Zero(l.goType)
	l.size = l.goType.Size()
	switch {
	case l.goType == valueType:
		l.target = toValue
	case l.of.Kind == ir.Never:
	case l.of.Kind == ir.Record:
		l.target = toRecord
	case l.of.Kind == ir.List:
		l.target = toSlice
	case l.fields != nil:
		l.target = toRow
	case l.of.Kind == ir.Row:
		l.target, l.keys = toKey, l.of.Table.Columns[0].Values
		l.key = &layout{goType: l.goType, of: l.of.Key()}
		l.key.aim()
		if l.key.target == toString {
			l.target, l.names = toTextKey, make([]string, len(l.keys))
			for i, key := range l.keys {
				l.names[i] = key.Text()
			}
		}
	case l.of.Kind == ir.Bool:
		l.target = toBool
	case l.of.Kind == ir.Text:
		l.target = toString
	case l.goType == durationType:
		l.target = toDuration
	case zero.CanFloat() && l.size == 8:
		l.target = toFloat64
	case zero.CanFloat():
		l.target = toFloat32
	case zero.CanInt() && l.size == 8:
		l.target = toInt64
	case zero.CanInt():
		l.target, l.wholes = toInteger, ir.Wholes{Lo: -1 << (8*l.size - 1), Hi: 1<<(8*l.size-1) - 1}
	default:
		l.target, l.wholes = toInteger, ir.Wholes{Hi: 1<<min(8*l.size, 63) - 1}
	}
	switch l.target {
	case toBool, toString, toFloat64, toTextKey:
		l.sure = true
	case toSlice:
		l.sure = l.elem.sure
	case toRecord:
		l.aimFields()
	}
}

// plainField is of one of the most common sorts. A linked list takes the fewest registers to walk.
type plainField struct {
	target target
	slot   int
	offset uintptr
	names  []string
	next   *plainField
}

func (l *layout) aimFields() {
	l.sure = !slices.ContainsFunc(l.fields, func(field fieldLayout) bool { return !field.sure })
	for _, field := range l.fields {
		if !slices.Contains([]target{toInt64, toFloat64, toString, toTextKey, toBool}, field.target) {
			l.plain = nil
			return
		}
		if field.target == toInt64 {
			l.wholeSlots = append(l.wholeSlots, field.slot)
		}
		l.plain = &plainField{field.target, field.slot, field.offset, field.names, l.plain}
	}
}

// put writes through a pointer unless it is nil.
func put[T any](to unsafe.Pointer, v T) {
	if to != nil {
		*(*T)(to) = v
	}
}

func offset(to unsafe.Pointer, by uintptr) unsafe.Pointer {
	if to == nil {
		return nil
	}
	return unsafe.Add(to, by)
}

// store writes a word to memory of the layout's Go type, or with nil only tries
// it. If it does not fit, the decoder says why.
func (l *layout) store(to unsafe.Pointer, f *roll.Frame, x roll.Word) (fits bool) {
	switch l.target {
	case toBool:
		put(to, x.N != 0)
	case toString:
		put(to, f.Text(x))
	case toValue:
		if to == nil {
			return f.IsExact(x, l.of)
		}
		*(*ir.Value)(to) = f.Value(x, l.of)
	case toKey, toTextKey:
		return l.storeWholeKey(to, x) || l.key.storeCell(to, l.keys[x.N])
	case toRow:
		return l.storeRow(to, int(x.N))
	case toRecord:
		if l.plain != nil && l.storePlain(to, f, f.Record(x)) {
			return true
		}
		for i := range l.fields {
			if field := &l.fields[i]; !field.store(offset(to, field.offset), f, f.Part(x, field.slot)) {
				return false
			}
		}
	case toSlice:
		return l.storeItems(to, f, f.Items(x))
	default:
		if x.IsBig() {
			return l.storeNearest(to, f.Float(x))
		}
		return l.storeNumber(to, x)
	}
	return true
}

// storePlain writes a plain record without a call, or with nil only tries it. If
// it returns false it may have written some fields, but only if store will write them all.
func (l *layout) storePlain(to unsafe.Pointer, f *roll.Frame, record roll.Record) bool {
	for _, slot := range l.wholeSlots {
		if f.Field(record, slot).D != 1 {
			return false
		}
	}
	if to == nil {
		return true
	}
	for p := l.plain; p != nil; p = p.next {
		switch x, at := f.Field(record, p.slot), unsafe.Add(to, p.offset); {
		case p.target == toFloat64 && x.D == 1:
			*(*float64)(at) = float64(x.N)
		case p.target == toString:
			*(*string)(at) = f.Text(x)
		case p.target == toInt64:
			*(*int64)(at) = x.N
		case p.target == toTextKey:
			*(*string)(at) = p.names[x.N]
		case p.target == toBool:
			*(*bool)(at) = x.N != 0
		case isExactFloat(x):
			*(*float64)(at) = float64(x.N) / float64(x.D)
		default:
			return false
		}
	}
	return true
}

func (l *layout) storeRow(to unsafe.Pointer, row int) bool {
	for i := range l.fields {
		field := &l.fields[i]
		if !field.storeCell(offset(to, field.offset), l.of.Table.Columns[field.slot].Values[row]) {
			return false
		}
	}
	return true
}

func (l *layout) storeCell(to unsafe.Pointer, v ir.Value) bool {
	switch l.target {
	case toKey, toTextKey:
		return l.key.storeCell(to, v.Key())
	case toRow:
		_, row := v.Row()
		return l.storeRow(to, row)
	case toSlice:
		var data unsafe.Pointer
		if to != nil {
			data = l.resize((*slice)(to), len(v.Items()))
		}
		for i, item := range v.Items() {
			if !l.elem.storeCell(offset(data, uintptr(i)*l.elem.size), item) {
				return false
			}
		}
	case toString:
		put(to, v.Text())
	case toBool:
		put(to, v.Bool())
	case toValue:
		put(to, v)
	default:
		n, d, small := v.Small()
		return small && l.storeNumber(to, roll.Word{N: n, D: d})
	}
	return true
}

// storeWholeKey is store for a row's key in an int64, if it is whole.
func (l *layout) storeWholeKey(to unsafe.Pointer, row roll.Word) bool {
	n, d, _ := l.keys[row.N].Small()
	if d != 1 || l.key.target != toInt64 {
		return false
	}
	put(to, n)
	return true
}

// isExactFloat reports whether both parts are floats, whose quotient is then the nearest.
func isExactFloat(x roll.Word) bool { return uint64((x.N+1<<52)|x.D) < 1<<53 }

func (l *layout) storeNumber(to unsafe.Pointer, x roll.Word) bool {
	switch l.target {
	case toFloat64, toFloat32:
		return l.storeNearest(to, num.Nearest(x.N, x.D))
	case toDuration:
		high, low := bits.Mul64(uint64(max(x.N, -x.N)), uint64(time.Second))
		if high >= uint64(x.D) {
			return false
		}
		n, rest := bits.Div64(high, low, uint64(x.D))
		if x.N < 0 {
			put(to, -int64(n))
		} else {
			put(to, int64(n+min(rest, 1)))
		}
		return n < math.MaxInt64
	}
	n, whole := x.Int()
	switch l.size {
	case 1:
		put(to, int8(n))
	case 2:
		put(to, int16(n))
	case 4:
		put(to, int32(n))
	default:
		put(to, n)
	}
	return whole && (l.target == toInt64 || l.target == toInteger && l.wholes.Has(n))
}

// storeNearest stores a number of which only the nearest float is at hand, if that will do.
func (l *layout) storeNearest(to unsafe.Pointer, nearest float64) bool {
	switch l.target {
	case toFloat64:
		put(to, nearest)
		return true
	case toFloat32:
		put(to, float32(nearest))
		return math.Abs(nearest) <= math.MaxFloat32
	case toDuration:
		const slack = 0x1p-50 // more than three roundings lose
		n := nearest * float64(time.Second)
		put(to, int64(math.Ceil(n)))
		return n != 0 && math.Abs(n) < 1/slack && math.Ceil(n*(1-slack)) == math.Ceil(n*(1+slack))
	}
	return false
}

// slice is the layout of every Go slice.
type slice struct {
	data     unsafe.Pointer
	len, cap int
}

// resize gives a slice a length, keeping its memory if that is enough.
func (l *layout) resize(s *slice, length int) (data unsafe.Pointer) {
	if length > s.cap {
		room := max(length, 2*s.cap)
		grown := reflect.MakeSlice(l.goType, room, room)
		reflect.Copy(grown, reflect.SliceAt(l.elem.goType, s.data, s.cap)) // for the slices inside
		s.data, s.cap = grown.UnsafePointer(), room
	}
	s.len = length
	return s.data
}

func (l *layout) storeItems(to unsafe.Pointer, f *roll.Frame, items []roll.Word) bool {
	var data unsafe.Pointer
	if to != nil {
		data = l.resize((*slice)(to), len(items))
	}
	for i, x := range items {
		if !l.elem.store(offset(data, uintptr(i)*l.elem.size), f, x) {
			return false
		}
	}
	return true
}
