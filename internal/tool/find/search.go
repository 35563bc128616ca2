package find

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// search tries steps from 0 to last. Whichever way it goes, the answer is the
// first of its probes that holds, and what lies beyond may fail without harm.
type search struct {
	try      func(step num.Num) (*Probe, error)
	last     num.Num
	equality bool     // the condition is ==, which holds only where its sides cross
	probes   []*Probe // in order of step
	refusals int
}

// firstDecisive returns the index of the first probe that holds or fails, or -1.
func (s *search) firstDecisive() int { return slices.IndexFunc(s.probes, decisive) }

func decisive(p *Probe) bool { return p.Holds || p.err != nil }

// closest returns the index of the first probe whose sides are nearest, or -1.
func (s *search) closest() int {
	if !s.probes[0].measured {
		return -1
	}
	return slices.Index(s.probes, slices.MinFunc(s.probes, compareGaps))
}

func compareGaps(p, q *Probe) int { return p.excess.Abs().Cmp(q.excess.Abs()) }

// scan tries every step up to the first that holds.
func (s *search) scan() error {
	last, _ := s.last.Int64()
	s.probes = make([]*Probe, last+1)
	found := errors.New("found")
	err := study.InParallel(len(s.probes), func(i int) (err error) {
		if s.probes[i], err = s.try(num.Int(int64(i))); err == nil && s.probes[i].Holds {
			return found
		}
		return err
	})
	if errors.Is(err, found) {
		return nil
	}
	return err
}

// probe tries a step, unless it has already.
func (s *search) probe(step num.Num) (*Probe, error) {
	at, known := slices.BinarySearchFunc(s.probes, step, func(p *Probe, step num.Num) int { return p.step.Cmp(step) })
	if known {
		return s.probes[at], nil
	}
	p, err := s.try(step)
	if err != nil {
		// The answer may lie before a fault. But a refusal takes long, so only a few are borne.
		const mostRefusals = 3
		if diag.IsLimit(err) {
			s.refusals++
		}
		if _, isFault := errors.AsType[*diag.Error](err); !isFault || s.refusals > mostRefusals {
			return nil, err
		}
		p = &Probe{step: step, err: err}
	}
	s.probes = slices.Insert(s.probes, at, p)
	return p, nil
}

// bisect doubles its stride from the low end before it halves, because high
// values are often dearer to solve, or past a limit.
func (s *search) bisect() error {
	start, err := s.probe(num.Zero)
	if err != nil || decisive(start) {
		return err
	}
	crossed := func(p *Probe) bool { return decisive(p) || s.equality && p.excess.Sign() != start.excess.Sign() }
	for p := start; !crossed(p) && p.step.Less(s.last); {
		if p, err = s.probe(num.Min(s.last, p.step.Add(p.step).Add(num.One))); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(s.probes, crossed) && start.measured {
		if err := s.approach(); err != nil {
			return err
		}
	}
	if err := s.narrow(crossed); err != nil {
		return err
	}
	return s.narrow(func(p *Probe) bool { return p.MayHold || crossed(p) })
}

// narrow bisects between the first probe that passes a test and the one before it.
func (s *search) narrow(passes func(*Probe) bool) error {
	for {
		at := slices.IndexFunc(s.probes, passes)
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

// middle returns the step halfway from a probe to the next, if there is one between them.
func (s *search) middle(at int) (step num.Num, between bool) {
	if at < 0 || at+1 >= len(s.probes) {
		return step, false
	}
	lo, hi := s.probes[at].step, s.probes[at+1].step
	step = lo.Add(hi).FloorDiv(num.Int(2))
	return step, lo.Less(step)
}

// approach halves the gaps on both sides of the closest probe until they are
// gone, and so finds the top of a peak or the start of a plateau.
func (s *search) approach() error {
	for s.firstDecisive() < 0 {
		at := s.closest()
		before, inBefore := s.middle(at - 1)
		after, inAfter := s.middle(at)
		switch {
		case !inBefore && !inAfter:
			return nil
		case !inBefore || inAfter && s.probes[at].step.Sub(before).Less(after.Sub(s.probes[at].step)):
			before = after // the wider gap
		}
		if _, err := s.probe(before); err != nil {
			return err
		}
	}
	return nil
}
