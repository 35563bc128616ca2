package explore

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

const (
	memoBytes = 64 << 20 // shared evenly among the rules that are kept at once
	// tallestKept keeps a rule whose calls come near the limit on depth from being taken as known.
	tallestKept = ir.MaxCallDepth / 2
)

// memo is the odds of one rule, by its arguments and the stats that it reads.
type memo struct {
	odds map[string]*dist.Dist
	room int64
}

// prepareMemos makes room for the random rules that others call, and that have no memory.
func (x *Pack) prepareMemos() {
	heights := make([]int, len(x.Rules))
	var kept []*ir.Rule
	dryRun, held, mostHeld := newSchedule(x.Groups), 0, 0
	for i, group := range x.Groups {
		for _, rule := range group {
			for _, called := range rule.Calls {
				heights[rule.Index] = max(heights[rule.Index], heights[called.Index]+1)
			}
			if rule.Recursive {
				heights[rule.Index] = ir.MaxCallDepth
			}
			if body := rule.Body; body.Random && len(body.Reads)+len(body.Sets) == 0 && !x.IsTop(rule) && heights[rule.Index] <= tallestKept {
				kept = append(kept, rule)
			}
		}
		held++
		mostHeld = max(mostHeld, held)
		dryRun.finish(i, func(int) { held-- })
	}
	x.memos, x.schedule = make([]memo, len(x.Rules)), newSchedule(x.Groups)
	for _, rule := range kept {
		x.memos[rule.Index].room = memoBytes / int64(min(mostHeld, len(kept)))
	}
}

// Share lets the probe keep the Results that it finds, and use those that
// others kept of the rules that it calls, until it is closed. Watch is not told
// again of what is inside them. A rule must be tried by one probe, and be
// finished with before any rule that calls it is begun.
func (p *Probe) Share() { p.solver.Known = p.lookUp }

// Finish says that the ith of Groups has been tried, so that odds can be dropped once no caller is left.
func (x *Pack) Finish(i int) {
	x.schedule.finish(i, func(group int) {
		for _, rule := range x.Groups[group] {
			x.memos[rule.Index].odds = nil
		}
	})
}

func (p *Probe) memoise(rule *ir.Rule, args []ir.Value, d *dist.Dist) {
	if k := &p.pack.memos[rule.Index]; k.room > 0 {
		if k.odds == nil {
			k.odds = map[string]*dist.Dist{}
		}
		key := p.keyOf(rule, args, &p.env)
		k.odds[string(key)], k.room = d, k.room-d.Bytes()-int64(len(key))
	}
}

func (p *Probe) lookUp(rule *ir.Rule, args []ir.Value, env *eval.Env) *dist.Dist {
	odds := p.pack.memos[rule.Index].odds
	if odds == nil {
		return nil
	}
	return odds[string(p.keyOf(rule, args, env))]
}

func (p *Probe) keyOf(rule *ir.Rule, args []ir.Value, env *eval.Env) []byte {
	p.key = p.key[:0]
	for _, arg := range args {
		p.key = arg.AppendID(p.key)
	}
	for _, index := range rule.Body.Stats {
		p.key = env.Stats[index].AppendID(p.key)
	}
	return p.key
}
