package find

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// search is a sweep over the steps from 0 to last. Whichever way it goes, the answer
// is the first of its points that holds, and what lies beyond may fail without harm.
type search struct {
	study.Sweep[*Probe]
	last     num.Num
	equality bool // the condition is ==, which holds only where its sides cross
}

// point has a step as its value.
type point = study.Point[*Probe]

// firstDecisive returns the index of the first point that holds or fails, or -1.
func (s *search) firstDecisive() int { return slices.IndexFunc(s.Points, decisive) }

func decisive(p point) bool { return p.Err != nil || p.Answer.Holds }

// closest returns the index of the first point whose sides are nearest, or -1. None may have failed.
func (s *search) closest() (at int) {
	if !s.Points[0].Answer.measured {
		return -1
	}
	for i, p := range s.Points {
		if p.Answer.excess.Abs().Less(s.Points[at].Answer.excess.Abs()) {
			at = i
		}
	}
	return at
}

// scan tries every step up to the first that holds.
func (s *search) scan() error {
	last, _ := s.last.Int64()
	steps := make([]ir.Value, last+1)
	for i := range steps {
		steps[i] = ir.OfInt(int64(i))
	}
	return s.Scan(steps, func(p *Probe) bool { return p.Holds })
}

// probe tries a step. The answer may lie before a fault, so that ends nothing.
// But a refusal takes long, so only a few are borne.
func (s *search) probe(step num.Num) (point, error) {
	const mostRefusals = 3
	i, refusals := s.Try(ir.OfNum(step)), 0
	for _, p := range s.Points {
		if diag.IsLimit(p.Err) {
			refusals++
		}
	}
	if _, isFault := errors.AsType[*diag.Error](s.Points[i].Err); isFault && refusals <= mostRefusals {
		return s.Points[i], nil
	}
	return s.Points[i], s.Points[i].Err
}

// bisect doubles its stride from the low end before it halves, because high
// values are often dearer to solve, or past a limit.
func (s *search) bisect() error {
	start, err := s.probe(num.Zero)
	if err != nil || decisive(start) {
		return err
	}
	crossed := func(p point) bool {
		return decisive(p) || s.equality && p.Answer.excess.Sign() != start.Answer.excess.Sign()
	}
	for p := start; !crossed(p) && p.Value.Num().Less(s.last); {
		if p, err = s.probe(num.Min(s.last, p.Value.Num().Mul(num.Int(2)).Add(num.One))); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(s.Points, crossed) && start.Answer.measured {
		if err := s.approach(); err != nil {
			return err
		}
	}
	if err := s.narrow(crossed); err != nil {
		return err
	}
	return s.narrow(func(p point) bool { return crossed(p) || p.Answer.MayHold })
}

// narrow bisects between the first point that passes a test and the one before it.
func (s *search) narrow(passes func(point) bool) error {
	for {
		at := slices.IndexFunc(s.Points, passes)
		if at <= 0 {
			return nil
		}
		step, between := s.middle(at - 1)
		if !between {
			return nil
		}
		if _, err := s.probe(step); err != nil {
			return err
		}
	}
}

// middle returns the step halfway from a point to the next, if there is one between them.
func (s *search) middle(at int) (step num.Num, between bool) {
	if at < 0 || at+1 >= len(s.Points) {
		return step, false
	}
	lo, hi := s.Points[at].Value.Num(), s.Points[at+1].Value.Num()
	step = lo.Add(hi).FloorDiv(num.Int(2))
	return step, lo.Less(step)
}

// approach halves the gaps on both sides of the closest point until they are
// gone, and so finds the top of a peak or the start of a plateau.
func (s *search) approach() error {
	for s.firstDecisive() < 0 {
		at := s.closest()
		before, inBefore := s.middle(at - 1)
		after, inAfter := s.middle(at)
		switch {
		case !inBefore && !inAfter:
			return nil
		case !inBefore || inAfter && s.Points[at].Value.Num().Sub(before).Less(after.Sub(s.Points[at].Value.Num())):
			before = after // the wider gap
		}
		if _, err := s.probe(before); err != nil {
			return err
		}
	}
	return nil
}
