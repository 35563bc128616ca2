package lint

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// linear is an expression as a number plus multiples of other terms.
type linear struct {
	offset num.Num
	parts  []multiple
	names  []term // the lets, rules, stats and columns that were met on the way
}

type multiple struct {
	term
	times num.Num
}

func linearOf(t term) *linear {
	s := &linear{}
	s.add(t, num.One)
	return s
}

func (s *linear) add(t term, times num.Num) {
	isFactor := func(i int) bool { return t.Args[i].Op == ir.Const && t.Args[i].Value.Num().Sign() != 0 }
	if t.name() != "" {
		s.names = append(s.names, t)
	}
	switch {
	case times.TooLarge() || s.offset.TooLarge():
		s.parts = append(s.parts, multiple{t, times})
	case t.Op == ir.Const:
		s.offset = s.offset.Add(t.Value.Num().Mul(times))
	case t.Op == ir.Neg:
		s.add(t.arg(0), times.Neg())
	case t.Op == ir.Add:
		s.add(t.arg(0), times)
		s.add(t.arg(1), times)
	case t.Op == ir.Sub:
		s.add(t.arg(0), times)
		s.add(t.arg(1), times.Neg())
	case t.Op == ir.Mul && isFactor(0):
		s.add(t.arg(1), times.Mul(t.Args[0].Value.Num()))
	case t.Op == ir.Mul && isFactor(1):
		s.add(t.arg(0), times.Mul(t.Args[1].Value.Num()))
	case t.Op == ir.Div && isFactor(1):
		s.add(t.arg(0), times.Div(t.Args[1].Value.Num()))
	default:
		s.addNamed(t, times)
	}
}

// addNamed keeps a number that is named as a rate apart from the offset, as it stands for any rate.
func (s *linear) addNamed(t term, times num.Num) {
	defined, ok := t.definition()
	if !ok && t.Op == ir.Local && t.binder() != nil {
		if list := t.at(t.binder().Args[0]).origin(); list.Op == ir.Repeat && t.in.steps > 0 {
			defined, ok = list.at(list.Item()), true
		}
	}
	if ok && (defined.Op != ir.Const || !rateName.MatchString(t.name())) {
		s.add(defined, times)
		return
	}
	s.parts = append(s.parts, multiple{t, times})
}

// mentions reports whether any of the names matches, or any name inside a part.
func (s *linear) mentions(pattern *regexp.Regexp) (found bool) {
	for _, part := range s.parts {
		each(part.Node, func(n *ir.Node) { found = found || pattern.MatchString(part.at(n).name()) })
	}
	return found || slices.ContainsFunc(s.names, func(t term) bool { return pattern.MatchString(t.name()) })
}

// has reports whether any of the parts has an operator.
func (s *linear) has(op ir.Op) bool {
	return slices.ContainsFunc(s.parts, func(part multiple) bool { return part.Op == op })
}

func isRound(x num.Num) bool { return x.Div(num.Int(5)).IsInt() }

// hasRoundOffsets reports whether the offset is a round number of units, as are those in
// whatever a part chooses among. The likes of p - 1 and 4 + luck have been adjusted on purpose.
func (s *linear) hasRoundOffsets(unit num.Num) bool {
	return isRound(s.offset.Div(unit)) && !slices.ContainsFunc(s.parts, func(part multiple) bool {
		choices := part.Results()
		switch part.Op {
		case ir.Min, ir.Max, ir.Index, ir.Floor, ir.Ceil, ir.Round, ir.Trunc:
			choices = part.Args[:1]
		case ir.Clamp, ir.MakeList:
			choices = part.Args
		}
		return slices.ContainsFunc(choices, func(n *ir.Node) bool { return !linearOf(part.at(n)).hasRoundOffsets(unit.Div(part.times)) })
	})
}
