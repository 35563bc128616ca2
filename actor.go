package luck

import (
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Actor is one player, ship or monster: its stats, state, sources, timers and
// random streams. It belongs to one goroutine at a time.
type Actor actor.Actor

// NewActor returns an actor with the pack's defaults. Two with the same seed
// roll alike.
func (p *Pack) NewActor(seed uint64) *Actor { return (*Actor)(p.core().NewActor(seed)) }

// core treats an actor that was never made as one of an empty pack, which
// refuses every handle.
func (a *Actor) core() *actor.Actor {
	if core := (*actor.Actor)(a); core != nil && core.Pack() != nil {
		return core
	}
	return emptyPack.NewActor(0)
}

// variable returns nil for a handle that is nil or holds nothing.
func variable(v Var) (decl *ir.Var) {
	switch v := v.(type) {
	case Stat:
		return v.decl
	case State:
		return v.decl
	}
	// Pointers to handles are Vars too, as are structs that embed either, and
	// only calling the method can tell whether it meets a nil on the way.
	defer func() { _ = recover() }()
	return v.variable()
}

// Set sets a stat's base or a state's value. A value outside its limits is an error.
// A state that is per a table takes one value for all its rows, or a list of them.
func (a *Actor) Set(v Var, value Value) error {
	if stat, ok := v.(Stat); ok && a != nil && (*actor.Actor)(a).SetNumber(stat.decl, ir.Value(value)) {
		return nil
	}
	return public(a.core().Set(variable(v), ir.Value(value)))
}

// Get returns a stat's total, with its sources and buffs, or a state's value.
// A state that is per a table gives a list, in the table's order.
func (a *Actor) Get(v Var) (Value, error) {
	value, err := a.core().Get(variable(v))
	return Value(value), public(err)
}

// SetRank equips a source at a rank, or changes its rank. Rank 0 removes it,
// with its buffs and counters. Copies count from 1.
func (a *Actor) SetRank(s Source, copy, rank int) error {
	return public(a.core().SetRank(s.decl, copy, rank))
}

// Rank returns the rank of a copy of a source, which is 0 if it is not held.
func (a *Actor) Rank(s Source, copy int) (int, error) {
	rank, err := a.core().Rank(s.decl, copy)
	return rank, public(err)
}

// Fire makes an event happen: it ends the buffs that last until it, and then
// fires triggers in the order of the file.
func (a *Actor) Fire(e Event) error { return public(a.core().Fire(e.decl, nil)) }

// Advance lets time pass. One long step gives the same actor as many short ones.
func (a *Actor) Advance(d time.Duration) error {
	core := a.core()
	if core.Pack() == emptyPack {
		return misuse("there is no actor for time to pass for", "Make one with the pack's NewActor.")
	}
	return public(core.Advance(d))
}

// Buff is what one trigger of one copy of a source has started.
type Buff struct {
	Source string
	Copy   int
	Event  string // the one after on or without
	// Trigger is the trigger's place among all those of its source, from 1.
	Trigger int
	Stacks  int
	Left    time.Duration // until the last stack runs out; 0 if Endless
	Endless bool          // it lasts until an event, or as long as its source
}

func publicBuff(b actor.Buff) Buff {
	t := b.Trigger
	return Buff{Source: t.Source.Name, Copy: b.Copy, Event: t.Event.Name, Trigger: t.Index + 1, Stacks: b.Stacks, Left: b.Left, Endless: b.Endless}
}

// Buffs returns the live buffs, in the order of the file.
func (a *Actor) Buffs() (live []Buff) {
	for _, b := range a.core().Buffs() {
		live = append(live, publicBuff(b))
	}
	return live
}

// Roll rolls a rule or bag by name. [Bind] gives a typed and faster way.
func (a *Actor) Roll(rule string, args ...Value) (Value, error) {
	core := a.core()
	roll, err := core.Pack().Named(rule)
	if err != nil {
		return Value{}, publicAs(diag.CodeName, err)
	}
	v, err := roll.Run(core, actor.Hooks{}, innerView(args)...)
	return Value(v), public(err)
}

// Force, for tests, queues results for the next mentions of a rule or bag,
// whether by the game, another rule or a trigger. Its body is then skipped, so
// it draws and sets nothing. With no results it empties the queue.
//
// A clone takes the queue along. Saves and exact odds ignore it.
func (a *Actor) Force(rule string, results ...Value) error {
	if _, err := ir.Find[ir.Decl](a.core().Pack().Program(), rule, "rule", "bag"); err != nil {
		return publicAs(diag.CodeName, err)
	}
	return public(a.core().Force(rule, innerView(results)...))
}

// Clone returns an actor that will roll just what this one will, for previews
// and rollback. It has no observer.
func (a *Actor) Clone() *Actor { return (*Actor)(a.core().Clone()) }

// Save returns the whole actor as text, which this and every later release can
// restore. The restored actor goes on exactly as this one would.
func (a *Actor) Save() []byte { return a.core().Save() }

// Note tells of something in a save that did not carry over just as it was,
// because the pack has changed.
type Note struct {
	// Kind is "new" for what starts fresh, "clamped" for what was moved within
	// new limits or is a row that has or may have moved, "dropped" for what no
	// longer fits, or "game" for another title.
	Kind    string
	Name    string // as the save has it
	Message string
}

// String returns the message.
func (n Note) String() string { return n.Message }

// Restore opens a save, which may be from an earlier version of the pack. A
// truncated or damaged save is an error.
//
// To hot reload, load the pack again, look its handles up again, and restore
// each actor's Save.
func (p *Pack) Restore(save []byte) (*Actor, []Note, error) {
	if p.core() == emptyPack {
		return nil, nil, misuse("there is no pack to restore the save under", "Load one, and check the error that comes with it.")
	}
	restored, found, err := p.core().Restore("save", save)
	var notes []Note
	for _, note := range found {
		notes = append(notes, Note(note))
	}
	return (*Actor)(restored), notes, publicAs(diag.CodeSave, err)
}
