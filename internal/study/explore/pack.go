package explore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// Pack works out the settings of a program's rules, and keeps what they share.
// Goroutines may share it.
type Pack struct {
	*ir.Program
	// Groups holds each cycle of rules, and each other rule alone, after all
	// the groups that it mentions.
	Groups [][]*ir.Rule

	limits   solve.Limits
	top      []bool
	setters  map[int32][]*ir.Rule // the top rules that may change each cell
	dims     cache[*ir.Var, Dim]
	memories cache[string, *Memories]
	joined   cache[joinKey, *ir.Query]
	unread   cache[*ir.Rule, *ir.Query]
	flows    cache[*ir.Rule, flow]
	known    []known // by each rule's index
	schedule *schedule
	probes   sync.Pool
}

// New prepares a program.
func New(prog *ir.Program, limits solve.Limits) *Pack {
	limits.Work = cmp.Or(limits.Work, solve.DefaultWork)
	x := &Pack{Program: prog, limits: limits, setters: map[int32][]*ir.Rule{}}
	x.Groups, x.top = group(prog.Rules)
	x.Groups = callersSoon(x.Groups)
	x.prepareKnown()
	for _, rule := range prog.Rules {
		for _, cell := range rule.Body.Sets {
			if x.IsTop(rule) {
				x.setters[cell] = append(x.setters[cell], rule)
			}
		}
	}
	return x
}

// IsTop reports whether no other rule mentions this one. A cycle counts as one rule.
func (x *Pack) IsTop(rule *ir.Rule) bool { return x.top[rule.Index] }

// Setters returns the top rules that may change a cell.
func (x *Pack) Setters(cell int) []*ir.Rule { return x.setters[int32(cell)] }

// Dim returns the axis of a stat or parameter. It has no options if the
// variable has neither a range nor a default.
func (x *Pack) Dim(v *ir.Var) Dim {
	return x.dims.get(v, func() Dim { return DimOf(v, Of(x.Program, v)) })
}

// Settings returns the grid on which a rule is tried, with @luck stats first
// and states last. It is nil if the rule can be tried only through its callers.
func (x *Pack) Settings(ctx context.Context, rule *ir.Rule) *Grid {
	dims, ok := x.inputs(rule, rule.Body.Effects)
	if !ok {
		return nil
	}
	if cells := rule.Body.Reads; len(cells) > 0 {
		dims = append(dims, x.Memories(ctx, cells).Dim)
	}
	return NewGrid(dims)
}

// inputs returns the axes of the stats and the rule's parameters that are read.
func (x *Pack) inputs(rule *ir.Rule, read ir.Effects) (_ []Dim, ok bool) {
	var lucks, others []Dim
	for _, index := range read.Stats {
		if v := x.Stats[index]; v.Flag("luck") {
			lucks = append(lucks, x.Dim(v))
		} else {
			others = append(others, x.Dim(v))
		}
	}
	for i, param := range rule.Params {
		switch d := x.Dim(param); {
		case len(d.Options) == 0:
			return nil, false
		case read.Locals.Has(i):
			others = append(others, d)
		}
	}
	return append(lucks, others...), true
}

// Memories returns the values of some cells that rolls can reach.
func (x *Pack) Memories(ctx context.Context, cells ir.Indexes) *Memories {
	return x.memories.get(fmt.Sprint(cells), func() *Memories { return x.reachMemories(ctx, cells) })
}

// cache makes each value once, however many goroutines want it.
type cache[K comparable, V any] struct{ made sync.Map }

func (c *cache[K, V]) get(key K, build func() V) V {
	value, ok := c.made.Load(key)
	if !ok {
		value, _ = c.made.LoadOrStore(key, sync.OnceValue(build))
	}
	return value.(func() V)()
}

// group finds cycles by Tarjan's algorithm.
func group(rules []*ir.Rule) (groups [][]*ir.Rule, top []bool) {
	depths, groupOf := make([]int, len(rules)), make([]int, len(rules)) // both from 1
	var open []*ir.Rule
	var visit func(*ir.Rule) int
	visit = func(rule *ir.Rule) (lowest int) {
		if groupOf[rule.Index] > 0 {
			return len(rules) + 1
		} else if depths[rule.Index] > 0 {
			return depths[rule.Index]
		}
		open = append(open, rule)
		depth := len(open)
		depths[rule.Index], lowest = depth, depth
		for _, called := range rule.Calls {
			lowest = min(lowest, visit(called))
		}
		if lowest == depth {
			groups, open = append(groups, slices.Clone(open[depth-1:])), open[:depth-1]
			for _, member := range groups[len(groups)-1] {
				groupOf[member.Index] = len(groups)
			}
		}
		return lowest
	}
	mentioned := make([]bool, len(rules)+1)
	for _, rule := range rules {
		visit(rule)
		for _, called := range rule.Calls {
			if g := groupOf[called.Index]; g != groupOf[rule.Index] {
				mentioned[g] = true
			}
		}
	}
	for _, g := range groupOf {
		top = append(top, !mentioned[g])
	}
	return groups, top
}
