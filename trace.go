package luck

import (
	"github.com/luck-engine/luck/internal/actor"
)

// Trace says where the result of a roll came from.
type Trace struct {
	Stats []StatTrace // those that the roll read, in that order
	Steps []Step

	core *actor.Trace
}

// StatTrace is how a stat's total adds up: (Base + additions) × factors.
type StatTrace struct {
	Stat        string
	Base, Total Value
	Parts       []Part // additions, then factors
	Clamped     bool   // the stat's limits changed the total
}

// Part is one change that a source, or one of its buffs, makes to a stat.
type Part struct {
	Source     string
	Copy, Rank int
	Buff       string // "" for the source itself; otherwise as in "on healed"
	Stacks     int    // how many times it applies
	Multiply   bool
	Amount     Value
}

// Step is one thing that happened in a roll.
type Step struct {
	// Kind is "draw", "read" for a state or a rank, "set" for a state, "rule"
	// for the result of a rule that was mentioned, "forced", "pass" for the end
	// of a pass of until, while or given, or "rejected" for a try of given that
	// is undone. After three of those, one "omitted" has the count of the rest.
	Kind   string
	What   string // the text that was evaluated, or the state's name
	File   string
	Line   int
	Result Value
	P      Value // for a draw, the exact odds of its result
}

// String writes the trace for people. Its look may change between releases.
func (t *Trace) String() string {
	if t == nil || t.core == nil {
		return ""
	}
	return t.core.String()
}

func publicTrace(core *actor.Trace) *Trace {
	t := &Trace{core: core}
	for _, b := range core.Stats {
		stat := StatTrace{Stat: b.Stat, Base: Value(b.Base), Total: Value(b.Total), Clamped: b.Clamped}
		for _, p := range b.Parts {
			stat.Parts = append(stat.Parts, Part{p.Source, p.Copy, p.Rank, p.Buff, p.Stacks, p.Multiply, Value(p.Amount)})
		}
		t.Stats = append(t.Stats, stat)
	}
	for _, s := range core.Steps {
		t.Steps = append(t.Steps, Step{s.Kind, s.What, s.File, s.Line, Value(s.Result), Value(s.P)})
	}
	return t
}
