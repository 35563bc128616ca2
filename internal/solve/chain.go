package solve

import (
	"errors"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// chainDist returns the distribution of a node that IsChain.
func (s *Solver) chainDist(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	return nil, errors.ErrUnsupported
}

// chainMean returns the mean of a Tries or LongRun.
func (s *Solver) chainMean(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	return num.Zero, errors.ErrUnsupported
}
