package luck

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// decoder writes values of one of the pack's types into one of Go's, and words
// what does not fit. Most rolls take the shorter way of layout.store instead.
type decoder struct {
	layout
	decl *ir.Info
}

// layout is how one type of the pack fits one type of Go.
type layout struct {
	target target
	sure   bool // every word fits
	of     *ir.Type
	goType reflect.Type
	size   uintptr
	elem   *layout
	fields []fieldLayout
	wholes ir.Wholes  // that a toInteger holds
	key    *layout    // of a toKey
	keys   []ir.Value // likewise
	names  []string   // the keys of a toTextKey
	// A plain record fits if the fields in these slots are whole.
	plain      *plainField // its first; nil if it is not plain
	wholeSlots []int
}

type fieldLayout struct {
	offset uintptr // in the struct
	slot   int     // in the record, or the row's column
	layout
}

var (
	valueType    = reflect.TypeFor[Value]()
	durationType = reflect.TypeFor[time.Duration]()
)

func decoderFor(goType reflect.Type, t *ir.Type, of *ir.Info) (decoder, error) {
	l, err := layOut(t, goType, nil)
	if err != nil {
		err.Span, err.Message = of.Span, of.Keyword+" "+of.Name+": "+err.Message
		return decoder{}, publicAs(diag.CodeType, err)
	}
	return decoder{*l, of}, nil
}

// layOut is given the layouts that this one lies within, as a row's cells may be rows.
func layOut(t *ir.Type, goType reflect.Type, within []*layout) (l *layout, err *diag.Error) {
	if slices.ContainsFunc(within, func(outer *layout) bool { return outer.goType == goType && outer.of.Same(t) }) {
		return nil, diag.Errorf(diag.Span{}, "the Go type %v holds itself, so filling it might never end", goType).
			Hintf("Take the inner rows as their keys, or as luck.Value.")
	}
	l = &layout{goType: goType, of: t}
	within = append(within, l)
	zero := reflect.Zero(goType)
	switch kind := t.Key().Kind; {
	case goType == valueType || kind == ir.Never:
	case kind == ir.Bool && goType.Kind() == reflect.Bool:
	case kind == ir.Text && goType.Kind() == reflect.String:
	case kind == ir.Number && (zero.CanInt() || zero.CanUint() || zero.CanFloat()):
	case kind == ir.List && goType.Kind() == reflect.Slice:
		l.elem, err = layOut(t.Elem, goType.Elem(), within)
	case (kind == ir.Record || t.Kind == ir.Row) && goType.Kind() == reflect.Struct:
		l.fields, err = layOutFields(t, goType, within)
	default:
		err = diag.Errorf(diag.Span{}, "%s does not fit the Go type %v", t, goType).
			Hintf("Numbers fit integers and floats, text a string, a list a slice, and a record a struct. Anything fits luck.Value.")
	}
	if err == nil {
		l.aim()
	}
	return l, err
}

func layOutFields(t *ir.Type, goType reflect.Type, within []*layout) (fields []fieldLayout, _ *diag.Error) {
	var names []string
	types := t.Fields
	if t.Kind == ir.Record {
		names = t.Shape.Names
	} else {
		for _, column := range t.Table.Columns {
			names, types = append(names, column.Name), append(types, column.Type)
		}
	}
	for i := range goType.NumField() {
		field := goType.Field(i)
		tag := field.Tag.Get("luck")
		if !field.IsExported() || tag == "-" {
			continue
		}
		slot, err := matchField(names, field.Name, tag)
		if err != nil {
			return nil, err
		}
		l, err := layOut(types[slot], field.Type, within)
		if err != nil {
			err.Message = "field " + names[slot] + ": " + err.Message
			return nil, err
		}
		fields = append(fields, fieldLayout{field.Offset, slot, *l})
	}
	if fields == nil {
		return nil, diag.Errorf(diag.Span{}, "the Go type %v has no exported field to fill", goType).Hintf("Start its fields' names with capitals.")
	}
	return fields, nil
}

func matchField(names []string, goName, tag string) (slot int, _ *diag.Error) {
	bare := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	matches := 0
	for i, name := range names {
		if name == tag || tag == "" && strings.EqualFold(bare(name), bare(goName)) {
			slot, matches = i, matches+1
		}
	}
	switch matches {
	case 0:
		return 0, diag.Errorf(diag.Span{}, "nothing matches the Go field %s", goName).Suggest(goName, names)
	case 1:
		return slot, nil
	}
	return 0, diag.Errorf(diag.Span{}, "several names match the Go field %s", goName).Hintf("Choose one with a tag: `luck:%q`.", names[slot])
}

// accept returns an error if the value does not fit.
func (d *decoder) accept(v ir.Value) error {
	if err := d.check(v); err != nil {
		err.Span, err.Message = d.decl.Span, d.decl.Keyword+" "+d.decl.Name+": "+err.Message
		return err
	}
	return nil
}

func (f *fieldLayout) in(v ir.Value) ir.Value {
	if table, row := v.Row(); table != nil {
		return table.Columns[f.slot].Values[row]
	}
	return v.Items()[f.slot]
}

func (l *layout) check(v ir.Value) *diag.Error {
	for i := range l.fields {
		field := &l.fields[i]
		if err := field.check(field.in(v)); err != nil {
			return err
		}
	}
	for i := 0; l.elem != nil && i < len(v.Items()); i++ {
		if err := l.elem.check(v.Items()[i]); err != nil {
			return err
		}
	}
	if x := v.Key().Num(); !l.holds(x) {
		return diag.Errorf(diag.Span{}, "%s does not fit the Go type %v", x.Brief(), l.goType).
			Hintf("Round it in the pack, or bind it to float64 or luck.Value.")
	}
	return nil
}

func (l *layout) holds(x num.Num) bool {
	switch zero := reflect.Zero(l.goType); {
	case l.goType == durationType:
		_, fits := wholeNumber(nanoseconds(x))
		return fits
	case zero.CanInt():
		n, fits := wholeNumber(x)
		return fits && !zero.OverflowInt(n)
	case zero.CanUint():
		return x.IsInt() && x.Rat().Num().IsUint64() && !zero.OverflowUint(x.Rat().Num().Uint64())
	case zero.CanFloat():
		return !math.IsInf(x.Float64(), 0) && !zero.OverflowFloat(x.Float64())
	}
	return true
}

func wholeNumber(x num.Num) (int64, bool) {
	if n, ok := x.Int64(); ok {
		return n, true
	}
	if x.Equal(num.Int(math.MinInt64)) {
		return math.MinInt64, true
	}
	return 0, false
}

func nanoseconds(seconds num.Num) num.Num { return seconds.Mul(num.Int(int64(time.Second))).Ceil() }

// write takes a value that check has passed.
func (l *layout) write(to unsafe.Pointer, v ir.Value) {
	switch l.target {
	case toValue:
		put(to, v)
	case toKey, toTextKey:
		l.key.write(to, v.Key())
	case toRow, toRecord:
		for i := range l.fields {
			field := &l.fields[i]
			field.write(unsafe.Add(to, field.offset), field.in(v))
		}
	case toSlice:
		data := l.resize((*slice)(to), len(v.Items()))
		for i, item := range v.Items() {
			l.elem.write(unsafe.Add(data, uintptr(i)*l.elem.size), item)
		}
	default:
		if !l.storeCell(to, v) {
			l.writeBig(to, v.Num())
		}
	}
}

// writeBig takes a number of more than 63 bits, or a duration of as many nanoseconds.
func (l *layout) writeBig(to unsafe.Pointer, x num.Num) {
	switch {
	case l.target == toFloat64:
		put(to, x.Float64())
	case l.target == toFloat32:
		put(to, float32(x.Float64()))
	case l.target == toDuration:
		put(to, nanoseconds(x).Rat().Num().Int64())
	case x.Sign() < 0:
		put(to, x.Rat().Num().Int64())
	default:
		put(to, x.Rat().Num().Uint64())
	}
}
