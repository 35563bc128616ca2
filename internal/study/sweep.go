package study

import (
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
