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
}

// Sum is how a stat that sources change adds up.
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
	Left    float64 `json:"left"` // the share of its time, or 1 if that is not known
}

// describe tells of an actor. The pinned one may be nil.
func describe(a, pinned *actor.Actor) *Actor {
	view := &Actor{Buffs: []Buff{}}
	view.Sums = shown(a.Pack().Program().Stats, func(v *ir.Var) Sum { return sumOf(a, pinned, v) })
	view.Sums = slices.DeleteFunc(view.Sums, func(s Sum) bool { return len(s.Parts) == 0 })
	for _, b := range a.Buffs() {
		view.Buffs = append(view.Buffs, buffOf(a, b))
	}
	for _, b := range a.Cooldowns() {
		view.Buffs = append(view.Buffs, cooldownOf(a, b))
	}
	if due, running := a.Due(); running {
		view.Due = ir.Seconds(due).String() + "s"
	}
	return view
}

func sumOf(a, pinned *actor.Actor, v *ir.Var) Sum {
	b, format := a.Explain(v), show.FormatOfVar(v)
	sum := Sum{About: about(&v.Info), Base: format.Value(b.Base), Total: figureOf("", b.Total, format), Clamped: b.Clamped}
	if pinned != nil {
		if old, ok := pinned.Pack().Program().ByName[v.Name].(*ir.Var); ok && !old.IsState {
			sum.Total.compare(figureOf("", pinned.Env().Stats[old.Index], format))
		}
	}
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
