// Package study sets the scene for a question: it reads settings as people type
// them, makes the actor that they describe, and solves every combination.
package study

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// MaxCombinations bounds the settings that one question is asked at.
const MaxCombinations = 100_000

// At is settings with one value each; all else keeps its default. A source that
// has copies may come several times, once for each; otherwise the last one wins.
// Apply takes a stat's value as its base, and an explore.Probe as its total.
type At []ir.Setting

// Combinations returns every way to choose one value of each setting, the last
// varying fastest.
func Combinations(settings []ir.Setting) ([]At, error) {
	count := 1
	for _, s := range settings {
		if int64(count)*int64(len(s.Values)) > MaxCombinations {
			return nil, diag.Limitf(s.Span, "these settings combine in more than %d ways", MaxCombinations).Hintf("List fewer values, or use a larger step.")
		}
		count *= len(s.Values)
	}
	all := make([]At, count)
	for i := range all {
		all[i] = make(At, len(settings))
		for j, rest := len(settings)-1, i; j >= 0; j-- {
			s := settings[j]
			choice := rest % len(s.Values)
			s.Values, rest = s.Values[choice:choice+1], rest/len(s.Values)
			all[i][j] = s
		}
	}
	return all, nil
}

// Apply gives an actor the settings. Copies are numbered from 1.
func (at At) Apply(a *actor.Actor) error {
	copies := make(map[*ir.Source]int)
	for _, s := range at {
		var err error
		if s.Var != nil {
			err = a.Set(s.Var, s.Value())
		} else if s.Source != nil {
			copies[s.Source]++
			if s.Source.Copies == 1 {
				copies[s.Source] = 1
			}
			rank, _ := s.Value().Num().Int64()
			err = a.SetRank(s.Source, copies[s.Source], int(rank))
		} else if s.Bag != nil {
			a.SetBag(s.Bag, eval.BagOf(s.Value()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// DrawnFrom comes before a bag's name in the settings that are Shown.
const DrawnFrom = "drawn from "

// Shown returns the settings that a reader needs: those that are not defaults,
// and those of the variables given. A bag's becomes the list of what was drawn.
func (at At) Shown(always ...*ir.Var) (shown At) {
	for _, s := range at {
		if s.IsDefault() && (s.Var == nil || !slices.Contains(always, s.Var)) {
			continue
		}
		if bag := s.Bag; bag != nil {
			var drawn []ir.Value
			for i, count := range s.Value().Items() {
				copies, _ := count.Num().Int64()
				drawn = append(drawn, slices.Repeat(bag.Items[i:i+1], int(copies))...)
			}
			s = ir.Setting{Free: DrawnFrom + bag.Name}.With(ir.OfList(drawn))
		}
		shown = append(shown, s)
	}
	return shown
}

// ID is the same for settings of the same things just if their values are equal.
func (at At) ID() string {
	var id []byte
	for _, s := range at {
		id = s.Value().AppendID(id)
	}
	return string(id)
}

// Free returns the free variables.
func (at At) Free() map[string]ir.Value {
	free := make(map[string]ir.Value)
	for _, s := range at {
		if s.Free != "" {
			free[s.Free] = s.Value()
		}
	}
	return free
}

// Record returns the settings by name. Several copies of a source make a list.
func (at At) Record() ir.Value {
	var names []string
	values := make(map[string][]ir.Value)
	for _, s := range at {
		name := s.Name()
		if values[name] == nil {
			names = append(names, name)
		}
		if s.Source == nil || s.Source.Copies == 1 {
			values[name] = nil
		}
		values[name] = append(values[name], s.Value())
	}
	shape, fields := ir.NewShape(names), make([]ir.Value, len(names))
	for i, name := range shape.Names {
		fields[i] = values[name][0]
		if len(values[name]) > 1 {
			fields[i] = ir.OfList(values[name])
		}
	}
	return ir.OfRecord(shape, fields)
}

// MarshalJSON writes the Record.
func (at At) MarshalJSON() ([]byte, error) { return at.Record().MarshalJSON() }

// String writes the settings as after given: luck = 50, weapon = "dagger".
func (at At) String() string {
	parts := make([]string, len(at))
	for i, s := range at {
		parts[i] = s.Name() + " = " + s.Value().Brief()
	}
	return strings.Join(parts, ", ")
}

// Blame adds the settings to the message of an error that happened at them.
func (at At) Blame(err error) error {
	if e, ok := err.(*diag.Error); ok && len(at) > 0 {
		blamed := *e
		blamed.Message += " (at " + at.String() + ")"
		return &blamed
	}
	return err
}
