package diff

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// compareSharing rolls in turn the rules that share private memory in either
// pack. Each may be the same alone while together they differ, as two hands do
// that come to be dealt from one deck.
func (c *comparer) compareSharing(entries []*entry) {
	open := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.trial == nil })
	for {
		first := slices.IndexFunc(open, (*entry).restsOnRuns)
		if first < 0 || c.ctx.Err() != nil {
			return
		}
		group := []*entry{open[first]}
		for i := 0; i < len(group); i++ {
			open = slices.DeleteFunc(open, func(e *entry) bool {
				joins := e != group[i] && c.share(e.trial.rules, group[i].trial.rules)
				if joins {
					group = append(group, e)
				}
				return joins || e == group[i]
			})
		}
		c.compareGroup(group)
	}
}

// restsOnRuns reports whether a rule was rewritten with no change seen, but changes private memory.
func (e *entry) restsOnRuns() bool {
	return e.sentences == nil && !e.stopped && e.trial.grid != nil && anyCell(e.trial.privateSets(e.trial.rules))
}

func (c *comparer) share(a, b both[*ir.Rule]) bool {
	in := func(side int) bool { return c.privateCells(side, touches(a[side])).Meets(touches(b[side])) }
	return in(older) || in(newer)
}

func (c *comparer) compareGroup(group []*entry) {
	rewritten := slices.DeleteFunc(slices.Clone(group), func(e *entry) bool { return !e.restsOnRuns() })
	var moves []move
	var cells both[ir.Indexes]
	var doubt string
	var coverage study.Coverage
	for _, e := range group {
		r := e.trial
		if e.sentences != nil || e.stopped || r.grid == nil && !r.layOut() {
			doubt = c.phrase("The same when rolled alone, but it shares memory with {0}, which may differ.", c.title(&r.rules[newer].Info))
			continue
		}
		defer r.openProbes()()
		for side, own := range c.privateSets(r.rules) {
			cells[side] = ir.Union(cells[side], own)
		}
		_, covered := explore.Search(r.candidates(), func(setup study.At) (bool, error) {
			if !r.beyondRolls(setup) {
				moves = append(moves, move{r, setup})
			}
			return false, nil
		})
		coverage = coverage.And(covered)
	}
	d, why := follow(moves, cells)
	if d == nil {
		for _, e := range rewritten {
			e.doubt = cmp.Or(e.doubt, why, doubt, c.sameWithin(coverage))
		}
		return
	}
	blamed := rewritten[max(0, slices.IndexFunc(rewritten, func(e *entry) bool { return e.trial == d.ruleTrial }))]
	from := func(s step) string {
		name := c.title(&s.rules[newer].Info)
		if at := s.settingAt(s.setup); len(at) > 0 {
			return c.phrase("from {0} with {1}", name, c.setting(at))
		}
		return c.phrase("from {0}", name)
	}
	what := c.with(d.settingAt(d.setup), d.words)
	if d.ruleTrial == blamed.trial {
		blamed.show(d.settingAt(d.setup))
	} else {
		what = c.phrase("for {0}, {1}", c.title(&d.rules[newer].Info), what)
	}
	blamed.say(c.sentence(c.afterSteps(d.after, from, what)))
}
