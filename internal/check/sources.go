package check

import (
	"math"
	"strconv"
	"time"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

func (c *checker) sources() {
	c.live = map[*ir.Var][]*ir.Change{}
	for _, e := range c.entries {
		if decl, ok := e.Decl.(*syntax.Source); ok {
			c.current = decl.Name.Name
			e.broken = !c.source(e.checked.(*ir.Source), decl)
		}
	}
	c.orderLiveStats()
}

// source reports whether its ranks and copies are known.
func (c *checker) source(s *ir.Source, decl *syntax.Source) bool {
	faults := c.faults
	s.Ranks, s.Copies = c.howMany(decl.Ranks, "ranks"), c.howMany(decl.Copies, "copies")
	s.Rank.Domain.Hi = num.Int(int64(s.Ranks))
	sized := c.faults == faults
	s.Changes = c.changes(s, decl.Changes)
	seen := make(map[*ir.Event]int)
	for _, written := range decl.Triggers {
		t := c.trigger(s, written)
		if t.Event == nil {
			continue
		}
		seen[t.Event]++
		t.Index, t.Key = len(s.Triggers), t.Event.SavedName()+"/"+strconv.Itoa(seen[t.Event])
		t.Stream = c.stream(s.SavedName() + "/" + t.Key)
		s.Triggers, t.Event.Fires = append(s.Triggers, t), append(t.Event.Fires, t)
		if t.Until != nil {
			t.Until.Ends = append(t.Until.Ends, t)
		}
	}
	return sized
}

func (c *checker) howMany(x syntax.Expr, what string) int {
	if x == nil {
		return 1
	}
	value, ok := c.number(x, what)
	if !ok {
		return 1
	}
	n, _ := c.whole(x.Where(), value, what, ir.MaxRanks)
	return int(n)
}

// withRank checks an expression of a source, whose slot 0 is the rank.
func (c *checker) withRank(x syntax.Expr, t *ir.Type) *ir.Node {
	c.enter(false)
	c.bind("rank", diag.Span{}, ir.NumberType, "")
	return c.typed(x, t)
}

func ranksRead(s *ir.Source, n *ir.Node) int {
	if len(n.Locals) == 0 {
		return 1
	}
	return s.Ranks
}

// byRank works out an expression at every rank. convert reports what it refuses.
func byRank[T any](c *checker, s *ir.Source, x syntax.Expr, what string, convert func(num.Num) T) ir.ByRank[T] {
	faults := c.faults
	return atEachRank(c, s, c.withRank(x, ir.NumberType), faults, what, convert)
}

// atEachRank is byRank for the node just checked, unless there are more faults now than before.
func atEachRank[T any](c *checker, s *ir.Source, n *ir.Node, faults int, what string, convert func(num.Num) T) ir.ByRank[T] {
	values := make(ir.ByRank[T], 0, 1)
	c.isConstant(n, what+", apart from rank,")
	for rank := 1; rank <= ranksRead(s, n) && c.faults == faults; rank++ {
		if v, ok := c.run(n, ir.OfInt(int64(rank))); ok {
			values = append(values, convert(v.Num()))
		}
	}
	return values
}

func (c *checker) trigger(s *ir.Source, written *syntax.Trigger) *ir.Trigger {
	t := &ir.Trigger{Span: written.Span, Source: s, Every: ir.ByRank[int64]{1}, Stacks: ir.ByRank[int]{1}}
	t.Event = find[*ir.Event](c, written.Event, "event")
	if written.Until != nil {
		t.Until = find[*ir.Event](c, written.Until, "event")
	}
	if x := written.Wait; x != nil {
		t.Wait = byRank(c, s, x, "a wait", func(seconds num.Num) time.Duration { return ir.Duration(c.notNegative(x, seconds)) })
	}
	if x := written.Cooldown; x != nil {
		t.Cooldown = byRank(c, s, x, "a cooldown", func(seconds num.Num) time.Duration {
			if seconds.Sign() <= 0 {
				c.errorf(x.Where(), "a cooldown must be above 0 at every rank, but this can be %s", seconds.Brief()).Hintf("Keep it above 0 with max, or leave it out.")
			}
			return ir.Duration(seconds)
		})
	}
	if x := written.Every; x != nil {
		t.Every = byRank(c, s, x, "every", func(n num.Num) int64 {
			every, _ := c.whole(x.Where(), n, "every", math.MaxInt64)
			return every
		})
	}
	if x := written.Stacks; x != nil {
		t.Stacks = byRank(c, s, x, "stacks", func(n num.Num) int {
			stacks, _ := c.whole(x.Where(), n, "stacks", ir.MaxRanks)
			return int(stacks)
		})
	}
	if written.If != nil {
		t.If = c.clause(written.If, ir.BoolType, "a trigger's if")
	}
	if written.For != nil {
		c.duration(t, written)
	}
	t.Changes = c.changes(s, written.Changes)
	return t
}

func (c *checker) notNegative(x syntax.Expr, seconds num.Num) num.Num {
	if seconds.Sign() < 0 {
		c.errorf(x.Where(), "a time cannot be negative, but this is %s", seconds.Brief()).Hintf("Make it 0 or more.")
	}
	return seconds
}

func (c *checker) clause(x syntax.Expr, t *ir.Type, what string) *ir.Query {
	n := c.withRank(x, t)
	c.leavesState(n, what)
	return &ir.Query{Body: n, Slots: c.slots}
}

func (c *checker) duration(t *ir.Trigger, written *syntax.Trigger) {
	faults := c.faults
	t.For = c.clause(written.For, ir.NumberType, "a trigger's for")
	if c.faults != faults {
		return
	}
	if written.Wait != nil {
		t.Lasts = byRank(c, t.Source, written.For, "the for of an after trigger", ir.Duration)
		return
	}
	if !t.For.Body.Constant() {
		return
	}
	for rank := 1; rank <= ranksRead(t.Source, t.For.Body); rank++ {
		seconds, err := c.try(t.For.Body, ir.OfInt(int64(rank)))
		if err != nil {
			t.Lasts = nil // the if may keep this rank from reaching it
			return
		}
		t.Lasts = append(t.Lasts, ir.Duration(seconds.Num()))
	}
}
