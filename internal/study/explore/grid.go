package explore

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// MostCombinations is how many settings a rule may have for all to be tried.
const MostCombinations = 5000

// Dim is one dimension of a Grid.
type Dim struct {
	Var     *ir.Var    // nil for the dimension of states
	Options []study.At // in order; at least one
	Default int        // the first option, if there is no default
	// Whole is set if the options leave nothing out: of an Axis, which needs a
	// range that was not thinned, or for Candidates of all that is allowed.
	Whole bool
}

// DimOf returns the dimension of some values of a variable or a source, without repeats.
func DimOf(decl ir.Decl, values []ir.Value, whole bool) Dim {
	d, seen := Dim{Whole: whole}, map[string]bool{}
	d.Var, _ = decl.(*ir.Var)
	for _, value := range values {
		if s, id := ir.SettingOf(decl, value), value.Key().ID(); !seen[id] {
			if s.IsDefault() {
				d.Default = len(d.Options)
			}
			seen[id], d.Options = true, append(d.Options, study.At{s})
		}
	}
	return d
}

// Value returns an option of a dimension that sets just one thing.
func (d Dim) Value(option int) ir.Value { return d.Options[option][0].Value() }

// Values returns them all.
func (d Dim) Values() []ir.Value {
	values := make([]ir.Value, len(d.Options))
	for i := range values {
		values[i] = d.Value(i)
	}
	return values
}

// Point is an option for each of a grid's dimensions.
type Point []int

// Grid is the points to try: every combination if there are few, and otherwise
// a sweep of each dimension with the others at their defaults, firsts and lasts.
type Grid struct {
	Dims  []Dim
	Swept bool
	// starts holds each dimension's stride or, if swept, the number of its first
	// point. The last entry is the number of points.
	starts []int
}

// NewGrid returns a grid whose first dimension varies fastest.
func NewGrid(dims []Dim) *Grid {
	g := &Grid{Dims: dims, starts: []int{1}}
	for i := 0; i < len(dims) && !g.Swept; i++ {
		g.starts = append(g.starts, g.starts[i]*len(dims[i].Options))
		g.Swept = g.Len() > MostCombinations
	}
	if g.Swept {
		g.starts = []int{0}
		for i, d := range dims {
			g.starts = append(g.starts, g.starts[i]+anchors*len(d.Options))
		}
	}
	return g
}

// Complete reports whether the points cover every case.
func (g *Grid) Complete() bool {
	return !g.Swept && !slices.ContainsFunc(g.Dims, func(d Dim) bool { return !d.Whole })
}

// Len returns the number of points, which is at least 1.
func (g *Grid) Len() int { return g.starts[len(g.starts)-1] }

// LenBefore returns how many points come before the first that only moves along a dimension or a later one.
func (g *Grid) LenBefore(dim int) int { return g.starts[dim] }

const anchors = 3

// anchor returns the point of all the defaults, all the firsts or all the lasts.
func (g *Grid) anchor(which int) Point {
	p := make(Point, len(g.Dims))
	for i, d := range g.Dims {
		p[i] = [anchors]int{d.Default, 0, len(d.Options) - 1}[which]
	}
	return p
}

// Defaults returns the point at which each dimension has its default.
func (g *Grid) Defaults() Point { return g.anchor(0) }

// Point returns the ith point, from 0.
func (g *Grid) Point(i int) Point {
	if g.Swept {
		dim := g.sweptAt(i)
		i, size := i-g.starts[dim], len(g.Dims[dim].Options)
		p := g.anchor(i / size)
		p[dim] = i % size
		return p
	}
	p := make(Point, len(g.Dims))
	for dim, d := range g.Dims {
		p[dim] = i / g.starts[dim] % len(d.Options)
	}
	return p
}

// Repeats reports whether the ith point is in a sweep that has been made
// already, as the other dimensions' defaults are also their firsts or their lasts.
func (g *Grid) Repeats(i int) bool {
	if !g.Swept {
		return false
	}
	dim, p := g.sweptAt(i), g.Point(i)
	line, _ := g.Line(i, dim)
	for earlier := range line {
		q := g.anchor(earlier)
		q[dim] = p[dim]
		if slices.Equal(p, q) {
			return true
		}
	}
	return false
}

func (g *Grid) sweptAt(i int) int {
	after, _ := slices.BinarySearch(g.starts, i+1)
	return after - 1
}

// Line tells which run of points along a dimension the ith is in. The points of a
// run differ only on that dimension, and come in its order. In a sweep, a point is
// in no run but that of the dimension being swept.
func (g *Grid) Line(i, dim int) (line int, ok bool) {
	size := len(g.Dims[dim].Options)
	if g.Swept {
		return (i - g.starts[dim]) / size, g.sweptAt(i) == dim
	}
	return i - i/g.starts[dim]%size*g.starts[dim], true
}

// IsCorner reports whether each dimension has its first option, its last or its default.
func (g *Grid) IsCorner(p Point) bool {
	for dim := range g.Dims {
		if g.Inside(p, dim) {
			return false
		}
	}
	return true
}

// Inside reports whether a point has neither the first option of a dimension, nor its last, nor its default.
func (g *Grid) Inside(p Point, dim int) bool {
	d := &g.Dims[dim]
	return p[dim] != 0 && p[dim] != d.Default && p[dim] != len(d.Options)-1
}

// Setup returns the choices at a point.
func (g *Grid) Setup(p Point) study.At { return setupAt(g.Dims, p) }

func setupAt(dims []Dim, p Point) study.At {
	setup := make(study.At, 0, len(p))
	for dim, option := range p {
		setup = append(setup, dims[dim].Options[option]...)
	}
	return setup
}

// Distance counts the dimensions on which a point leaves the defaults, and its steps from them.
func (g *Grid) Distance(p Point) (moved, steps int) {
	for dim, option := range p {
		if away := option - g.Dims[dim].Default; away != 0 {
			moved, steps = moved+1, steps+max(away, -away)
		}
	}
	return moved, steps
}

// Compare orders points by their Distance from the defaults.
func (g *Grid) Compare(p, q Point) int {
	pMoved, pSteps := g.Distance(p)
	qMoved, qSteps := g.Distance(q)
	return cmp.Or(pMoved-qMoved, pSteps-qSteps)
}
