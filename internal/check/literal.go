package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// Literal reads back what ir.Value's String writes, with rows as their keys.
// It computes nothing, so it is safe on text from anywhere.
func Literal(text string) (ir.Value, bool) {
	x, errs := syntax.ParseExpr(&diag.File{Text: text})
	if len(errs) > 0 {
		return ir.Value{}, false
	}
	return written(x)
}

func written(x syntax.Expr) (v ir.Value, ok bool) {
	switch x := x.(type) {
	case *syntax.Number:
		return ir.OfNum(x.Value), true
	case *syntax.Bool:
		return ir.OfBool(x.Value), true
	case *syntax.String:
		return ir.OfText(x.Value), true
	case *syntax.Unary:
		v, ok = written(x.X)
		return ir.OfNum(v.Num().Neg()), ok && x.Op == "-" && v.Kind() == ir.Number
	case *syntax.Binary:
		divisor, isNumber := x.Y.(*syntax.Number)
		if _, chained := x.X.(*syntax.Binary); x.Op != "/" || chained || !isNumber || divisor.Value.Sign() == 0 {
			return v, false
		}
		v, ok = written(x.X)
		return ir.OfNum(v.Num().Div(divisor.Value)), ok && v.Kind() == ir.Number
	case *syntax.List:
		items := make([]ir.Value, len(x.Items))
		for i, item := range x.Items {
			if items[i], ok = written(item); !ok {
				return v, false
			}
		}
		return ir.OfList(items), true
	case *syntax.Record:
		return writtenRecord(x)
	}
	return v, false
}

func writtenRecord(x *syntax.Record) (v ir.Value, ok bool) {
	names := make([]string, len(x.Fields))
	for i, field := range x.Fields {
		names[i] = field.Name.Name
	}
	shape, fields := ir.NewShape(names), make([]ir.Value, len(names))
	for i, slot := range shape.Written {
		if repeated := fields[slot].Kind() != ir.Never; repeated {
			return v, false
		}
		if fields[slot], ok = written(x.Fields[i].X); !ok {
			return v, false
		}
	}
	return ir.OfRecord(shape, fields), true
}
