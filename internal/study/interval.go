package study

import (
	"context"
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// propagated answers what is not random but holds questions, as in mean(a) / mean(b).
func (l Ladder) propagated(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	c := &intervalEval{parts: l.partsOf(ctx, q), meter: eval.Meter{Left: eval.MaxWork}}
	c.machine = eval.Machine{Env: new(env.Clone()), Ask: c.ask}
	v, err := c.machine.Run(q)
	if err != nil {
		return nil, c.blameEstimates(err)
	}
	c.machine.Undo()
	a := &Answer{Answer: certain(q.Body.Type, v)}
	c.mark(a)
	if a.Accuracy == Exact {
		return a, nil
	}
	b, err := c.bounds(q.Body, newScope(q.Slots))
	if err != nil {
		a.NoInterval = true
	} else {
		a.Low, a.High = b.low, b.high
	}
	return a, ctx.Err()
}

// intervalEval does interval arithmetic. However its parts' errors are related, a
// result lies within its bounds if they all lie within theirs.
type intervalEval struct {
	*parts
	machine eval.Machine
	meter   eval.Meter
	depth   int // of calls
}

var errNoInterval = errors.New("an interval cannot be carried through this")

// bounds are the least and the greatest that a value may be. Those of a list
// or a record hold the bounds of its parts.
type bounds struct{ low, high ir.Value }

func (b bounds) isPoint() bool { return b.low.Equal(b.high) }

func (b bounds) holdsZero() bool { return b.low.Num().Sign() <= 0 && b.high.Num().Sign() >= 0 }

// scope is the bounds of locals.
type scope struct{ low, high []ir.Value }

func newScope(slots int) scope { return scope{make([]ir.Value, slots), make([]ir.Value, slots)} }

func (s scope) get(slot int) bounds    { return bounds{s.low[slot], s.high[slot]} }
func (s scope) set(slot int, b bounds) { s.low[slot], s.high[slot] = b.low, b.high }

func (c *intervalEval) bounds(n *ir.Node, s scope) (b bounds, err error) {
	if err := c.meter.Spend(n.Span, 10); err != nil {
		return b, err
	}
	settled := !slices.ContainsFunc(n.Locals, func(slot int32) bool { return !s.get(int(slot)).isPoint() })
	switch {
	case settled && !n.Asks:
		v, err := c.machine.Eval(n, slices.Clone(s.low))
		return bounds{v, v}, err
	case settled && isQuestion(n):
		return c.question(n, s)
	case n.Op == ir.Local:
		return s.get(n.Slot), nil
	case n.Op == ir.Block:
		return c.block(n, s)
	case n.Op == ir.Map:
		return c.comprehension(n, s)
	case n.Op == ir.If || n.Op == ir.And || n.Op == ir.Or:
		return c.choice(n, s)
	case !n.Op.Pure() && n.Op != ir.Call:
		return b, errNoInterval
	}
	args := make([]bounds, len(n.Args))
	for i, arg := range n.Args {
		if args[i], err = c.bounds(arg, s); err != nil {
			return b, err
		}
	}
	if n.Op != ir.Call {
		return c.apply(n, args)
	}
	frame := newScope(n.Rule.Slots)
	for i, arg := range args {
		frame.set(i, arg)
	}
	if c.depth > ir.MaxCallDepth {
		return b, errNoInterval
	}
	c.depth++
	defer func() { c.depth-- }()
	return c.bounds(n.Rule.Body, frame)
}

func (c *intervalEval) question(n *ir.Node, s scope) (bounds, error) {
	a, err := c.answer(n, s.low, c.machine.Env)
	switch {
	case err != nil:
		return bounds{}, err
	case a.Accuracy == Exact:
		return bounds{a.Dist.Value(0), a.Dist.Value(0)}, nil
	case a.NoInterval || a.Low.Kind() == ir.Never || a.High.Kind() == ir.Never:
		return bounds{}, errNoInterval
	}
	return bounds{a.Low, a.High}, nil
}

func (c *intervalEval) block(n *ir.Node, s scope) (bounds, error) {
	for _, statement := range n.Statements() {
		b, err := c.bounds(statement.Args[0], s)
		if err != nil || statement.Op != ir.Let {
			return b, errNoInterval
		}
		s.set(statement.Slot, b)
	}
	return c.bounds(n.Results()[0], s)
}

func (c *intervalEval) comprehension(n *ir.Node, s scope) (bounds, error) {
	list, err := c.bounds(n.List(), s)
	if err != nil {
		return list, err
	}
	var low, high []ir.Value
	for i, item := range list.low.Items() {
		s.set(n.Slot, bounds{item, list.high.Items()[i]})
		if n.Filter() != nil {
			kept, err := c.bounds(n.Filter(), s)
			if err != nil || !kept.isPoint() {
				return kept, errNoInterval
			}
			if !kept.low.Bool() {
				continue
			}
		}
		b, err := c.bounds(n.Item(), s)
		if err != nil {
			return b, err
		}
		low, high = append(low, b.low), append(high, b.high)
	}
	return bounds{ir.OfList(low), ir.OfList(high)}, nil
}

// choice bounds an If, And or Or.
func (c *intervalEval) choice(n *ir.Node, s scope) (bounds, error) {
	first, err := c.bounds(n.Args[0], s)
	switch {
	case err != nil:
		return first, err
	case n.Op == ir.If && !first.isPoint():
		return first, errNoInterval
	case n.Op == ir.If && !first.low.Bool():
		return c.bounds(n.Args[2], s)
	case n.Op == ir.Or && first.low.Bool(), n.Op == ir.And && !first.high.Bool():
		return first, nil
	}
	second, err := c.bounds(n.Args[1], s)
	if n.Op == ir.And && !first.low.Bool() {
		second.low = first.low
	} else if n.Op == ir.Or && first.high.Bool() {
		second.high = first.high
	}
	return second, err
}

// apply bounds a pure operator.
func (c *intervalEval) apply(n *ir.Node, args []bounds) (b bounds, err error) {
	open := slices.IndexFunc(args, func(b bounds) bool { return !b.isPoint() })
	switch n.Op {
	case ir.Div, ir.FloorDiv:
		if args[1].holdsZero() {
			return b, errNoInterval
		}
	case ir.Pow:
		if open >= 0 && (args[0].low.Num().Sign() < 0 || args[0].holdsZero() && args[1].low.Num().Sign() <= 0) {
			return b, errNoInterval
		}
	case ir.Abs:
		if args[0].holdsZero() {
			return bounds{ir.OfInt(0), ir.OfNum(num.Max(args[0].low.Num().Abs(), args[0].high.Num()))}, nil
		}
	case ir.Eq, ir.Ne:
		if open >= 0 && (len(args[open].low.Items()) > 0 || ir.Compare(args[0].low, args[1].high) <= 0 && ir.Compare(args[1].low, args[0].high) <= 0) {
			return bounds{ir.OfBool(false), ir.OfBool(true)}, nil
		}
	case ir.Index, ir.Round:
		if len(args) > 1 && !args[1].isPoint() {
			return b, errNoInterval
		}
		return c.monotone(n, args)
	case ir.MakeList, ir.MakeRecord, ir.JoinList, ir.Field, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All, ir.Min, ir.Max, ir.Sort, ir.Last:
		return c.monotone(n, args)
	case ir.Neg, ir.Not, ir.Add, ir.Sub, ir.Mul, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Floor, ir.Ceil, ir.Trunc, ir.Clamp, ir.Sqrt, ir.Ln, ir.Exp:
	default:
		if open >= 0 {
			return b, errNoInterval
		}
		return c.monotone(n, args)
	}
	return c.corners(n, args)
}

// monotone bounds an operator whose result never falls as an operand rises.
func (c *intervalEval) monotone(n *ir.Node, args []bounds) (b bounds, err error) {
	s := newScope(len(args))
	for i, arg := range args {
		s.set(i, arg)
	}
	if b.low, err = eval.Apply(n, s.low, &c.meter); err == nil {
		b.high, err = eval.Apply(n, s.high, &c.meter)
	}
	return b, err
}

// corners bounds an operator that goes one way along each operand.
func (c *intervalEval) corners(n *ir.Node, args []bounds) (bounds, error) {
	var results []ir.Value
	for corner := range 1 << len(args) {
		values := make([]ir.Value, len(args))
		for i, arg := range args {
			values[i] = [...]ir.Value{arg.low, arg.high}[corner>>i&1]
		}
		v, err := eval.Apply(n, values, &c.meter)
		if err != nil {
			return bounds{}, err
		}
		results = append(results, v)
	}
	return bounds{slices.MinFunc(results, ir.Compare), slices.MaxFunc(results, ir.Compare)}, nil
}
