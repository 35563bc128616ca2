package format

import (
	"reflect"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// Both walks go by reflection, so that neither can miss a part added later.

var (
	spanType = reflect.TypeFor[diag.Span]()
	numType  = reflect.TypeFor[num.Num]()
)

// walk visits everything that is pointed to from within v.
func walk(v reflect.Value, visit func(node any)) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.Kind() == reflect.Pointer && !v.IsNil() {
			visit(v.Interface())
		}
		walk(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	case reflect.Struct:
		if v.Type() == spanType || v.Type() == numType {
			return
		}
		for i := range v.NumField() {
			walk(v.Field(i), visit)
		}
	}
}

// sameMeaning reports whether two trees differ only in their places.
func sameMeaning(a, b *syntax.File) bool {
	return same(reflect.ValueOf(a.Decls), reflect.ValueOf(b.Decls))
}

func same(a, b reflect.Value) bool {
	switch {
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case a.Type() != b.Type():
		return false
	case a.Type() == spanType:
		return true
	case a.Type() == numType:
		x, _ := reflect.TypeAssert[num.Num](a)
		y, _ := reflect.TypeAssert[num.Num](b)
		return x.Equal(y)
	}
	switch a.Kind() {
	case reflect.Interface, reflect.Pointer:
		return same(a.Elem(), b.Elem())
	case reflect.Slice:
		return a.Len() == b.Len() && sameParts(a, b, a.Len(), reflect.Value.Index)
	case reflect.Struct:
		return sameParts(a, b, a.NumField(), reflect.Value.Field)
	}
	return a.Equal(b)
}

func sameParts(a, b reflect.Value, count int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range count {
		if !same(part(a, i), part(b, i)) {
			return false
		}
	}
	return true
}
