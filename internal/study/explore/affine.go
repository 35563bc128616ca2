package explore

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// affine is slope * x + offset, where x is the variable under analysis.
type affine struct{ slope, offset num.Num }

func constant(c num.Num) affine { return affine{offset: c} }

func (p affine) varies() bool           { return p.slope.Sign() != 0 }
func (p affine) at(x num.Num) num.Num   { return p.slope.Mul(x).Add(p.offset) }
func (p affine) plus(q affine) affine   { return affine{p.slope.Add(q.slope), p.offset.Add(q.offset)} }
func (p affine) minus(q affine) affine  { return affine{p.slope.Sub(q.slope), p.offset.Sub(q.offset)} }
func (p affine) times(c num.Num) affine { return affine{p.slope.Mul(c), p.offset.Mul(c)} }

// reaches returns the x at which one that varies is y.
func (p affine) reaches(y num.Num) num.Num { return y.Sub(p.offset).Div(p.slope) }

func compareAffine(p, q affine) int { return cmp.Or(p.slope.Cmp(q.slope), p.offset.Cmp(q.offset)) }

// forms is the abstract value of a node. Given the same draws, each number or
// bool in the node's value follows one of these between two breakpoints. False
// and true are 0 and 1, and texts and rows have no forms.
type forms struct {
	all []affine
	// open is set if it may also be a number that is not among them.
	open bool
}

var (
	alwaysFalse = constants(num.Zero)
	alwaysTrue  = constants(num.One)
	eitherBool  = constants(num.Zero, num.One)
	anyNumber   = forms{all: alwaysFalse.all, open: true}
)

func constants(numbers ...num.Num) (f forms) {
	for _, c := range numbers {
		f.all = append(f.all, constant(c))
	}
	return f
}

// formsOf returns the numbers and bools in some values, at any depth.
func formsOf(values ...ir.Value) (f forms) {
	for _, v := range values {
		switch v.Kind() {
		case ir.Number:
			f.all = append(f.all, constant(v.Num()))
		case ir.Bool:
			f.all = append(f.all, truth(v.Bool()).all...)
		default:
			f.all = append(f.all, formsOf(v.Items()...).all...)
		}
	}
	return f
}

func truth(b bool) forms {
	if b {
		return alwaysTrue
	}
	return alwaysFalse
}

func (f forms) varies() bool { return slices.ContainsFunc(f.all, affine.varies) }

// is reports whether a bool is sure to have a value.
func (f forms) is(b bool) bool {
	return !f.open && len(f.all) == 1 && compareAffine(f.all[0], truth(b).all[0]) == 0
}

// opened keeps the forms only as guesses. There is always one, so that
// arithmetic on the result still shows where the variable goes.
func (f forms) opened() forms {
	if len(f.all) == 0 {
		return anyNumber
	}
	return forms{f.all, true}
}

// Evenly returns at most so many items, with the first and the last.
func Evenly[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	chosen := make([]T, most)
	for i := range chosen {
		chosen[i] = items[i*(len(items)-1)/(most-1)]
	}
	return chosen
}
