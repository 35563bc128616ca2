package sim

import (
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
)

// statement is ready to be carried out.
type statement struct {
	*ir.Statement
	roll            *actor.Roll // of X, or nil
	tally           int
	then, otherwise []statement
}

// branch returns what an if does, given the value of its condition.
func (s *statement) branch(condition ir.Value) []statement {
	if condition.Bool() {
		return s.then
	}
	return s.otherwise
}

// change carries out a setting, a set of a stat or a rank, or an equip, given the value of any X.
func (s *statement) change(a *actor.Actor, v ir.Value) error {
	switch s.Action {
	case ir.Equip:
		return s.equip(a, v)
	case ir.Apply:
		v = s.Setting.Values[0]
	}
	if s.Setting.Var != nil {
		return a.Set(s.Setting.Var, v)
	}
	if err := s.Setting.Source.CheckRank(s.Span, v); err != nil {
		return err
	}
	rank, _ := v.Num().Int64()
	return a.SetRank(s.Setting.Source, 1, int(rank))
}

func (s *statement) equip(a *actor.Actor, key ir.Value) error {
	source := s.Setting.Source
	if source == nil {
		prog := a.Pack().Program()
		source, _ = prog.ByName[key.Key().Text()].(*ir.Source)
		if source == nil {
			return ir.NoSource(s.X.Body.Span, key, prog.Names("source"))
		}
	}
	rank, err := a.Rank(source, 1)
	if err != nil || rank == source.Ranks {
		return err
	}
	return a.SetRank(source, 1, rank+1)
}
