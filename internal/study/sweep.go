package study

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Sweep is the answers to a question along one variable. They may be asked for
// in any order, and each is solved once.
type Sweep[T any] struct {
	Solve  func(ir.Value) (T, error)
	Points []Point[T] // in the order of their values
}

// Point is an answer at one value, or why there is none.
type Point[T any] struct {
	Value  ir.Value
	Answer T
	Err    error
}

// Try solves at a value if that is new, and returns the index of its point.
func (s *Sweep[T]) Try(value ir.Value) int {
	i, known := slices.BinarySearchFunc(s.Points, value, func(p Point[T], v ir.Value) int { return ir.Compare(p.Value, v) })
	if !known {
		answer, err := s.Solve(value)
		s.Points = slices.Insert(s.Points, i, Point[T]{value, answer, err})
	}
	return i
}

// At returns the answer at a value.
func (s *Sweep[T]) At(value ir.Value) (T, error) {
	i := s.Try(value)
	return s.Points[i].Answer, s.Points[i].Err
}

// Scan solves at some rising values, on all cores, up to the first whose answer
// passes a test or that fails. Those replace the sweep's points. It returns that failure.
func (s *Sweep[T]) Scan(values []ir.Value, passes func(T) bool) error {
	s.Points = make([]Point[T], len(values))
	stop, ends := errors.New("stop"), func(p Point[T]) bool { return p.Err != nil || passes(p.Answer) }
	if InParallel(len(values), func(i int) error {
		answer, err := s.Solve(values[i])
		if s.Points[i] = (Point[T]{values[i], answer, err}); ends(s.Points[i]) {
			return stop
		}
		return nil
	}) == nil {
		return nil
	}
	last := slices.IndexFunc(s.Points, ends)
	s.Points = s.Points[:last+1]
	return s.Points[last].Err
}
