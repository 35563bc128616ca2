package roll

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// pool is the constants that words refer to. It only grows, so a unit keeps
// the part that was there when it was compiled.
type pool struct {
	words  []Word
	texts  []string // no two are equal
	shapes []*ir.Shape
}

// intern puts a constant in the pool. The word is empty if it holds a number that no ball can.
func (s *Compiler) intern(v ir.Value) Word {
	switch v.Kind() {
	case ir.Text:
		if _, known := s.textRefs[v.Text()]; !known {
			s.textRefs[v.Text()], s.pool.texts = ^int64(len(s.pool.texts)), append(s.pool.texts, v.Text())
		}
		return whole(s.textRefs[v.Text()])
	case ir.List, ir.Record:
		x := s.internParts(v.Items())
		if x.D != 0 && v.Kind() == ir.Record {
			x.D = s.internShape(v.Shape())
		}
		return x
	}
	return scalar(v)
}

// span identifies a slice of values, so that what lists share is kept once.
type span struct {
	first  *ir.Value
	length int
}

func (s *Compiler) internParts(parts []ir.Value) Word {
	if len(parts) == 0 {
		return zero
	}
	key := span{&parts[0], len(parts)}
	x, known := s.interned[key]
	if known {
		return x
	}
	at := len(s.pool.words)
	s.pool.words, x = append(s.pool.words, make([]Word, len(parts))...), list(^at, len(parts))
	for i, part := range parts {
		kept := s.intern(part)
		s.pool.words[at+i] = kept
		if kept.D == 0 {
			x = kept
		}
	}
	s.interned[key] = x
	return x
}

func (s *Compiler) internShape(shape *ir.Shape) int64 {
	if _, known := s.shapeRefs[shape]; !known {
		s.shapeRefs[shape], s.pool.shapes = ^int64(len(s.pool.shapes)), append(s.pool.shapes, shape)
	}
	return s.shapeRefs[shape]
}

// column returns a column's cells. Those that intern cannot keep are empty.
func (s *Compiler) column(column *ir.Column) []Word {
	cells, known := s.columns[column]
	if !known {
		cells = make([]Word, len(column.Values))
		for i, v := range column.Values {
			cells[i] = s.intern(v)
		}
		if column.Type.Kind == ir.Number {
			shareDenominator(cells)
		}
		s.columns[column] = cells
	}
	return cells
}

// shareDenominator puts numbers over one denominator, if they stay short. Then
// the branches that arithmetic takes do not depend on which row was drawn.
func shareDenominator(cells []Word) {
	const short = 1 << 20
	common := int64(1)
	for _, x := range cells {
		if x.D == 0 || !narrow(x, x) {
			return
		}
		common *= x.D / num.GCD(common, x.D)
		if common > short {
			return
		}
	}
	for i, x := range cells {
		cells[i] = Word{x.N * (common / x.D), common}
	}
}
