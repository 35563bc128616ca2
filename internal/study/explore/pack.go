package explore

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
)

// Pack works out the settings of a program's rules, and keeps what they share.
// Goroutines may share it.
type Pack struct {
	*ir.Program
	flow.CallGraph

	limits    solve.Limits
	setters   map[int32][]*ir.Rule // the top rules that may change each cell
	dims      cache[*ir.Var, Dim]
	reachable cache[string, *Reachable]
	joined    cache[joinKey, *ir.Query]
	stacks    cache[*ir.Rule, *stack.Fields]
	unread    cache[*ir.Rule, *ir.Query]
	means     cache[*ir.Rule, *ir.Query]
	liveness  flow.Liveness
	memos     []memo // by each rule's index
	schedule  *schedule
	probes    sync.Pool
}

// New prepares a program.
func New(prog *ir.Program, limits solve.Limits) *Pack {
	limits.Work = cmp.Or(limits.Work, solve.DefaultWork)
	x := &Pack{Program: prog, limits: limits, setters: map[int32][]*ir.Rule{}}
	x.CallGraph = flow.NewCallGraph(prog.Rules)
	x.Groups = callersSoon(x.Groups)
	x.prepareMemos()
	for _, rule := range prog.Rules {
		for _, cell := range rule.Body.Sets {
			if x.IsTop(rule) {
				x.setters[cell] = append(x.setters[cell], rule)
			}
		}
	}
	return x
}

// Overwrites reports whether a rule reads state, but only after setting it, so
// that every option of its last dimension gives the same odds.
func (x *Pack) Overwrites(rule *ir.Rule) bool {
	return len(rule.Body.Reads) > 0 && len(x.liveness.Of(rule.Body).Exposed) == 0
}

// Setters returns the top rules that may change a cell.
func (x *Pack) Setters(cell int) []*ir.Rule { return x.setters[int32(cell)] }

// Dim returns the explored values of a stat or parameter. It has no options if the
// variable has neither a range nor a default.
func (x *Pack) Dim(v *ir.Var) Dim {
	return x.dims.get(v, func() Dim {
		axis := Of(x.Program, v)
		return DimOf(v, axis.Values, axis.Ranged && !axis.Thinned)
	})
}

// Settings returns the grid on which a rule is tried, with @luck stats first
// and states last. It is nil if the rule can be tried only through its callers.
func (x *Pack) Settings(ctx context.Context, rule *ir.Rule) *Grid {
	dims, ok := x.inputs(rule, rule.Body.Effects)
	if !ok {
		return nil
	}
	if cells := rule.Body.Reads; len(cells) > 0 {
		dims = append(dims, x.Reachable(ctx, cells).Dim)
	}
	return NewGrid(dims)
}

// inputs returns the dimensions of the stats and the rule's parameters that are read.
func (x *Pack) inputs(rule *ir.Rule, read ir.Effects) (_ []Dim, ok bool) {
	var lucks, others []Dim
	for _, index := range read.Stats {
		if v := x.Stat(int(index)); v.Flag("luck") {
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

// Reachable returns the values of some cells that rolls can reach.
func (x *Pack) Reachable(ctx context.Context, cells ir.Indexes) *Reachable {
	return x.reachable.get(fmt.Sprint(cells), func() *Reachable { return x.searchReachable(ctx, cells) })
}

// Reached is Reachable for one state.
func (x *Pack) Reached(ctx context.Context, state *ir.Var) *Reachable {
	return x.Reachable(ctx, ir.Indexes{int32(state.Cell())})
}

// Reading returns that of a variable by one rule.
func (x *Pack) Reading(v *ir.Var, rule *ir.Rule) Reading {
	return Reading{Program: x.Program, Var: v, Rules: []*ir.Rule{rule}}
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
