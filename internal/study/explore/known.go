package explore

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

const (
	knownBytes = 64 << 20 // shared evenly among the rules that are kept at once
	// tallestKept keeps a rule whose calls come near the limit on depth from being taken as known.
	tallestKept = ir.MaxCallDepth / 2
)

// known is the odds of one rule, by its arguments and the stats that it reads.
type known struct {
	odds map[string]*dist.Dist
	room int64
}

// prepareKnown makes room for the random rules that others call, and that have no memory.
func (x *Pack) prepareKnown() {
	heights := make([]int, len(x.Rules))
	var kept []*ir.Rule
	rehearsal, held, mostHeld := newSchedule(x.Groups), 0, 0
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
		rehearsal.finish(i, func(int) { held-- })
	}
	x.known, x.schedule = make([]known, len(x.Rules)), newSchedule(x.Groups)
	for _, rule := range kept {
		x.known[rule.Index].room = knownBytes / int64(min(mostHeld, len(kept)))
	}
}

// Share lets the probe keep the Results that it finds, and use those that
// others kept of the rules that it calls, until it is closed. Watch is not told
// again of what is inside them. A rule must be tried by one probe, and be
// finished with before any rule that calls it is begun.
func (p *Probe) Share() { p.solver.Known = p.recall }

// Finish says that the ith of Groups has been tried, so that odds can be dropped once no caller is left.
func (x *Pack) Finish(i int) {
	x.schedule.finish(i, func(group int) {
		for _, rule := range x.Groups[group] {
			x.known[rule.Index].odds = nil
		}
	})
}

func (p *Probe) keep(rule *ir.Rule, args []ir.Value, d *dist.Dist) {
	if k := &p.pack.known[rule.Index]; k.room > 0 {
		if k.odds == nil {
			k.odds = map[string]*dist.Dist{}
		}
		key := p.keyOf(rule, args, &p.env)
		k.odds[string(key)], k.room = d, k.room-d.Bytes()-int64(len(key))
	}
}

func (p *Probe) recall(rule *ir.Rule, args []ir.Value, env *eval.Env) *dist.Dist {
	odds := p.pack.known[rule.Index].odds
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
