package flow

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Tilt is how a rule's odds follow one number stat, all else being fixed. Each
// kind allows all that those before it do.
type Tilt uint8

// The tilts.
const (
	// Level odds do not depend on the stat.
	Level Tilt = iota
	// Monotone odds are OneDraw, with the same weights in every roll. Each chance
	// or mean is then a ratio of linear functions, or a clamped one, so along an
	// interval it moves one way only.
	Monotone
	// OneDraw odds have the stat only in the weights of at most one draw in each
	// roll, and linearly. A failure or a branch that is possible inside an
	// interval is then possible at one of its ends.
	OneDraw
	// Arbitrary odds may be anything.
	Arbitrary
)

// TiltOf returns that of a rule along a stat, or Arbitrary if the rule is too large to follow.
func TiltOf(rule *ir.Rule, stat *ir.Var) Tilt {
	fuel := 2000
	f := tiltFrame{stat, &fuel, make([]tiltLocal, rule.Slots)}
	for i := range rule.Params {
		f.locals[i].steady = true
	}
	return f.tilt(rule.Body)
}

// tiltFrame follows a stat through one call.
type tiltFrame struct {
	stat   *ir.Var
	fuel   *int
	locals []tiltLocal
}

type tiltLocal struct {
	linear bool // it is a linear function of the stat; otherwise only a draw can have brought that in
	steady bool // it is the same in every roll
}

func (f tiltFrame) reads(n *ir.Node) bool {
	return n.Stats.Has(f.stat.Index) || slices.ContainsFunc(n.Locals, func(slot int32) bool { return f.locals[slot].linear })
}

func (f tiltFrame) steady(n *ir.Node) bool {
	return n.Fixed() && len(n.Reads) == 0 && !slices.ContainsFunc(n.Locals, func(slot int32) bool { return !f.locals[slot].steady })
}

func (f tiltFrame) enter(call *ir.Node) tiltFrame {
	callee := tiltFrame{f.stat, f.fuel, make([]tiltLocal, call.Rule.Slots)}
	*f.fuel -= call.Rule.Slots
	for i, arg := range call.Args {
		callee.locals[i].steady = f.steady(arg)
	}
	return callee
}

func (f tiltFrame) tilt(n *ir.Node) Tilt {
	*f.fuel--
	if n.Op.Binds() != ir.BindsNothing {
		value := n.Args[0]
		local := tiltLocal{steady: f.steady(value)}
		local.linear = n.Op == ir.Let && f.reads(value) && f.linear(value)
		f.locals[n.Slot] = local
		if local.linear {
			return Level
		}
	}
	switch {
	case !f.reads(n):
		return Level
	case *f.fuel < 0 || n.Op.Class() == ir.Reading:
		return Arbitrary
	}
	weights := drawWeights(n)
	always, branch := f.draw(weights), Level
	for i, arg := range n.Args {
		if i < len(weights) && weights[i] == arg || n.Op == ir.Pick && arg == n.Weight() {
			continue
		}
		switch t := f.tilt(arg); {
		case t == Level:
		case n.Role(i) == ir.Once:
			always = inSequence(always, t)
		case n.Role(i) == ir.Each:
			return Arbitrary
		case branch == Level:
			branch = t
		default:
			branch = max(branch, t, OneDraw)
		}
	}
	if n.Op == ir.Call && n.Rule.Body.Stats.Has(f.stat.Index) {
		branch = f.enter(n).tilt(n.Rule.Body)
	}
	return inSequence(always, branch)
}

// inSequence returns the tilt of two parts of one roll.
func inSequence(first, second Tilt) Tilt {
	if first != Level && second != Level {
		return Arbitrary
	}
	return max(first, second)
}

// drawWeights returns the operands that weigh the choices of a single draw.
func drawWeights(n *ir.Node) []*ir.Node {
	switch n.Op {
	case ir.Chance:
		return n.Args
	case ir.PickArms:
		return n.Weights()
	case ir.Pick:
		return []*ir.Node{n.Weight()}
	}
	return nil
}

func (f tiltFrame) draw(weights []*ir.Node) Tilt {
	if !slices.ContainsFunc(weights, f.reads) {
		return Level
	}
	t := Monotone
	for _, weight := range weights {
		if !f.linear(weight) {
			return Arbitrary
		}
		if !f.steady(weight) {
			t = OneDraw
		}
	}
	return t
}

// linear reports whether a number is a + b × the stat, where the stat decides neither a nor b.
func (f tiltFrame) linear(n *ir.Node) bool {
	*f.fuel--
	switch {
	case !f.reads(n), n.Op == ir.Stat, n.Op == ir.Local:
		return true
	case *f.fuel < 0:
		return false
	}
	switch x := n.Args; n.Op {
	case ir.Neg:
		return f.linear(x[0])
	case ir.Add, ir.Sub:
		return f.linear(x[0]) && f.linear(x[1])
	case ir.Mul:
		return !f.reads(x[0]) && f.linear(x[1]) || !f.reads(x[1]) && f.linear(x[0])
	case ir.Div:
		return !f.reads(x[1]) && f.linear(x[0])
	case ir.If:
		return !f.reads(x[0]) && f.linear(x[1]) && f.linear(x[2])
	case ir.Call:
		return !slices.ContainsFunc(x, f.reads) && f.enter(n).linear(n.Rule.Body)
	}
	return false
}
