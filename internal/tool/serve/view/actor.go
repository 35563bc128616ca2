package view

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// Actor is what the settings, events and waits have led to.
type Actor struct {
	Sums    []Sum    `json:"sums"`
	Buffs   []Buff   `json:"buffs"`
	Due     string   `json:"due"` // the wait until the next timer, if one is running
	Notices []Notice `json:"notices"`

	Spellings []Spelling         `json:"spellings,omitempty"`
	Positions map[string]float64 `json:"positions"`         // on the axes that curves may go along
	Caption   string             `json:"caption"`           // for a saved chart of the odds
	Pin       string             `json:"pin"`               // in words
	Removed   []About            `json:"removed,omitempty"` // the rules and bags that only the pinned pack has
}

// Sum is how a stat adds up that sources change, or did when it was pinned. A removed one has no Base.
type Sum struct {
	About
	Base    string `json:"base"`
	Parts   []Part `json:"parts"`
	Total   Figure `json:"total"`
	Clamped bool   `json:"clamped"`
}

// Part is one change to a stat.
type Part struct {
	Amount string `json:"amount"` // with its sign
	Source string `json:"source"`
	Buff   bool   `json:"buff"`
}

// Buff is one that is running, or a cooldown.
type Buff struct {
	About           // its source
	Trigger string  `json:"trigger"`
	Stacks  int     `json:"stacks"`
	Ends    string  `json:"ends"`
	Left    float64 `json:"left"`   // the share of its time, or 1 if that is not known
	Pinned  bool    `json:"pinned"` // it runs only in the pinned scene
}

// describe tells of the present actor, and of a pin even if that fails.
func (c cast) describe(asked Pair) *Actor {
	a := c.now.actor
	view := &Actor{Sums: c.sums(), Buffs: buffsOf(a), Notices: c.notices, Spellings: c.Now.spellings, Positions: map[string]float64{}}
	view.Caption = c.caption(func(s *Stage) string { return s.describe(settingsOf(s.at, ""), s.scene.After) })
	if due, running := a.Due(); running {
		view.Due = ir.Seconds(due).String() + "s"
	}
	for _, along := range c.axes {
		view.Positions[along.Name()] = float(along.position(a).Num())
	}
	if pin := asked.Pinned; pin != nil {
		view.Pin = pin.describe(pin.scene.Set, pin.scene.After) + asked.pinnedSave() + "."
	}
	if c.Pinned == nil {
		return view
	}
	for _, old := range buffsOf(c.pinned.actor) {
		if !slices.ContainsFunc(view.Buffs, func(b Buff) bool { return !b.Pinned && b.Name == old.Name && b.Trigger == old.Trigger }) {
			old.Pinned, old.Ends, old.Left = true, "was "+old.Ends, 0
			view.Buffs = append(view.Buffs, old)
		}
	}
	old := c.Pinned.program()
	view.Removed = slices.DeleteFunc(slices.Concat(shown(old.Rules, aboutDecl), shown(old.Bags, aboutDecl)), func(rule About) bool { return !c.isRemoved(rule.Name) })
	return view
}

func buffsOf(a *actor.Actor) []Buff {
	buffs := []Buff{}
	for _, b := range a.Buffs() {
		buffs = append(buffs, buffOf(a, b))
	}
	for _, b := range a.Cooldowns() {
		buffs = append(buffs, cooldownOf(a, b))
	}
	return buffs
}

func (c cast) sums() []Sum {
	sumsOf := func(a *actor.Actor) []Sum {
		return shown(a.Pack().Program().Stats, func(v *ir.Var) Sum { return sumOf(a, v) })
	}
	sums, pinned := sumsOf(c.now.actor), map[string]Sum{}
	if c.Pinned != nil {
		for _, old := range sumsOf(c.pinned.actor) {
			pinned[old.Name] = old
			if _, kept := c.Now.program().ByName[old.Name].(*ir.Var); !kept {
				sums = append(sums, Sum{About: old.About, Parts: []Part{}, Total: Figure{Text: "removed"}})
			}
		}
	}
	for i := range sums {
		if old, found := pinned[sums[i].Name]; found {
			sums[i].Total.compare(old.Total)
		}
	}
	return slices.DeleteFunc(sums, func(s Sum) bool { return len(s.Parts)+len(pinned[s.Name].Parts) == 0 })
}

func sumOf(a *actor.Actor, v *ir.Var) Sum {
	b, format := a.Explain(v), show.FormatOfVar(v)
	sum := Sum{About: about(&v.Info), Base: format.Value(b.Base), Parts: []Part{}, Total: figureOf("", b.Total, format), Clamped: b.Clamped}
	for _, p := range b.Parts {
		source, amount := a.Pack().Program().ByName[p.Source].(*ir.Source), p.Amount.Num()
		part := Part{signed(amount, format.Number(amount.Abs())), show.LookOf(&source.Info, "").Label(), p.Buff != ""}
		if p.Multiply {
			part.Amount = "× " + show.Digits(amount, 5)
		}
		if source.Ranks > 1 {
			part.Source += fmt.Sprintf(" %d", p.Rank)
		}
		if part.Buff {
			part.Source += ", " + p.Buff
		}
		if p.Stacks > 1 {
			part.Source += fmt.Sprintf(", each of %d stacks", p.Stacks)
		}
		sum.Parts = append(sum.Parts, part)
	}
	return sum
}

func signed(x num.Num, size string) string {
	if x.Sign() < 0 {
		return "−" + size
	}
	return "+" + size
}

func buffOf(a *actor.Actor, b actor.Buff) Buff {
	t := b.Trigger
	buff := Buff{About: about(&t.Source.Info), Trigger: t.String(), Stacks: b.Stacks, Left: 1}
	switch {
	case !b.Endless:
		buff.Ends = show.Seconds.Number(ir.Seconds(b.Left)) + " left"
	case t.Until != nil:
		buff.Ends = "until " + t.Until.Name
	default:
		buff.Ends = "while held"
	}
	if rank, _ := a.Rank(t.Source, b.Copy); !b.Endless && t.Lasts != nil && t.Lasts.At(rank) > b.Left {
		buff.Left = float64(b.Left) / float64(t.Lasts.At(rank))
	}
	return buff
}

func cooldownOf(a *actor.Actor, b actor.Buff) Buff {
	t := b.Trigger
	rank, _ := a.Rank(t.Source, b.Copy)
	return Buff{
		About: about(&t.Source.Info), Trigger: t.String() + ", cooling down",
		Ends: "ready in " + show.Seconds.Number(ir.Seconds(b.Left)), Left: min(1, float64(b.Left)/float64(t.Cooldown.At(rank))),
	}
}
