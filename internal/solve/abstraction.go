package solve

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// abstraction is what the question under way cannot tell apart in memory. The
// zero value tells everything apart.
type abstraction struct {
	partitions map[*ir.Bag]partition
	// If sliced is set, loops follow only the needed cells, so that a count of
	// all their passes does not give them endless states.
	sliced bool
	needed ir.Indexes
	serial uint64 // keeps its results apart from others in the memo
}

// abstract sets the abstraction for a question whose memory is not looked at
// afterwards. It lumps the bags among some cells.
func (s *Solver) abstract(question *ir.Node, cells ir.Indexes, loops bool, slots int, env *eval.Env) {
	a := abstraction{sliced: loops && s.Watch == nil}
	if a.sliced {
		a.needed = flow.CellsBehind(question, nil)
	}
	for _, cell := range cells {
		bag, isBag := s.program.Cell(int(cell)).(*ir.Bag)
		if !isBag {
			continue
		}
		if a.partitions == nil {
			a.partitions = map[*ir.Bag]partition{}
		}
		classes, work := partitionOf(bag, question, slots, env)
		abort(s.spend(question.Span, work))
		a.partitions[bag] = classes
	}
	if a.sliced || a.partitions != nil {
		s.planner.serials++
		a.serial = s.planner.serials
	}
	s.abstraction = a
}
