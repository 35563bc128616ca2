package ir

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Domain is what follows `in`: limits, perhaps with a step, or a list of
// items. The zero Domain allows every value of the type.
type Domain struct {
	Span    diag.Span
	Unit    Unit    // as it is written
	Limited bool    // Lo and Hi hold; for a list of numbers, its least and greatest
	Lo, Hi  num.Num // with a step, Hi is the last step
	Step    num.Num // 0 if there is none
	Items   []Value // nil unless only these are allowed
	// WholeTable is set if Items is every row of a table, so allows any row.
	WholeTable bool
	Each       *Domain // for list of: what each item must be in
}

// Restricts reports whether the domain may refuse a value of the right type.
func (d *Domain) Restricts() bool {
	if d.Each != nil {
		return d.Each.Restricts()
	}
	return d.Limited || d.Items != nil && !d.WholeTable
}

// Allows reports whether v, of the right type, is in the domain.
func (d *Domain) Allows(v Value) bool {
	if d.Each != nil {
		return d.Each.refused(v) < 0
	}
	if d.Items != nil {
		return d.WholeTable || slices.ContainsFunc(d.Items, v.Equal)
	}
	if !d.Limited {
		return true
	}
	x := v.Num()
	return !x.Less(d.Lo) && !d.Hi.Less(x) && (d.Step.Sign() == 0 || x.Sub(d.Lo).Div(d.Step).IsInt())
}

// refused returns the index of a list's first item that is not in the domain, or -1.
func (d *Domain) refused(list Value) int {
	if !d.Restricts() {
		return -1
	}
	return slices.IndexFunc(list.Items(), func(item Value) bool { return !d.Allows(item) })
}

// Wholes is a run of whole numbers, both ends included.
type Wholes struct{ Lo, Hi int64 }

// NoWholes is the empty run.
var NoWholes = Wholes{1, 0}

// Has reports whether n is in the run.
func (w Wholes) Has(n int64) bool { return w.Lo <= n && n <= w.Hi }

// Wholes returns whole numbers that a domain of numbers allows, as a quick test
// to make before Allows. It may leave some out.
func (d *Domain) Wholes() Wholes {
	if d.Items == nil && !d.Limited {
		return Wholes{math.MinInt64, math.MaxInt64}
	}
	lo, loFits := d.Lo.Ceil().Int64()
	hi, hiFits := d.Hi.Floor().Int64()
	if d.Items != nil || !loFits || !hiFits || d.Step.Sign() != 0 && !(d.Step.Inv().IsInt() && d.Lo.Div(d.Step).IsInt()) {
		return NoWholes
	}
	return Wholes{lo, hi}
}

// Work returns the cost of Allows, in items searched.
func (d *Domain) Work() int {
	if d.WholeTable {
		return 0
	}
	return len(d.Items)
}

// WorkOn is Work for a value that may be a list.
func (d *Domain) WorkOn(v Value) int {
	if d.Each == nil || !d.Restricts() {
		return d.Work()
	}
	for d.Each != nil {
		d = d.Each
	}
	return int(min(int64(v.Size())*int64(1+d.Work()), math.MaxInt32/2))
}

// Clamp returns x within the limits, if there are any.
func (d *Domain) Clamp(x num.Num) num.Num {
	if d.Limited {
		return x.Clamp(d.Lo, d.Hi)
	}
	return x
}

// Check returns an error, placed at a span, unless v's domain allows the value.
func (v *Var) Check(at diag.Span, value Value) *diag.Error {
	d := &v.Domain
	if d.Allows(value) {
		return nil
	}
	verb := "be"
	for ; d.Each != nil; d = d.Each {
		verb, value = "hold", value.Items()[d.Each.refused(value)]
	}
	err := diag.Errorf(at, "%s %s cannot %s %s", v.Keyword, v.Name, verb, value.Brief())
	switch {
	case d.Items != nil:
		names := make([]string, len(d.Items))
		for i, item := range d.Items {
			names[i] = item.Plain()
		}
		return err.Suggest(value.Key().Text(), names)
	case d.Step.Sign() != 0:
		return err.Hintf("It goes from %s to %s in steps of %s.", d.Lo.Brief(), d.Hi.Brief(), d.Step.Brief())
	}
	return err.Hintf("It goes from %s to %s.", d.Lo.Brief(), d.Hi.Brief())
}

// Accept returns a value from outside the pack as v would hold it, or an
// error if its type or its domain does not allow it.
func (v *Var) Accept(at diag.Span, value Value) (Value, *diag.Error) {
	fitted, err := Fit(at, value, v.Type)
	if err != nil {
		err.Message = v.Keyword + " " + v.Name + ": " + err.Message
		return Value{}, err
	}
	return fitted, v.Check(at, fitted)
}

// Fit returns any value as one of type t, making keys rows and rows keys at
// any depth, or an error if it cannot be one.
func Fit(at diag.Span, v Value, t *Type) (Value, *diag.Error) {
	if table, _ := v.Row(); table != nil && table == t.Table {
		return v, nil
	}
	v = v.Key()
	switch {
	case v.Kind() == Never:
		return Value{}, diag.Errorf(at, "expected %s, but got no value", t).
			Hintf("NaN, an infinity, a ratio over 0 and the zero Value are not values.")
	case v.Kind() != t.Key().Kind || t.Kind == Record && !slices.Equal(v.Shape().Names, t.Shape.Names):
		return Value{}, diag.Errorf(at, "expected %s, but got %s", t, v.Brief()).Hintf("Give %s.", t.example())
	case t.Kind == Row:
		if index, ok := t.Table.Find(v); ok {
			return OfRow(t.Table, index), nil
		}
		return Value{}, t.Table.NoRow(at, v)
	case v.Size() > MaxSteps || len(v.Items()) > MaxItems || len(v.Text()) > MaxTextBytes || v.Num().TooLarge():
		return Value{}, diag.Limitf(at, "the value is larger than a pack can hold")
	case !utf8.ValidString(v.Text()):
		return Value{}, diag.Errorf(at, "the text %s is not UTF-8", v.Brief())
	case t.Kind == List || t.Kind == Record:
		return fitParts(at, v, t)
	}
	return v, nil
}

func fitParts(at diag.Span, v Value, t *Type) (_ Value, err *diag.Error) {
	parts := make([]Value, len(v.Items()))
	for i, part := range v.Items() {
		want := t.Elem
		if t.Kind == Record {
			want = t.Fields[i]
		}
		if parts[i], err = Fit(at, part, want); err != nil {
			return Value{}, err
		}
	}
	if t.Kind == Record {
		return OfRecord(t.Shape, parts), nil
	}
	return OfList(parts), nil
}
