package sim

import (
	"math"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stats"
)

// watch is what one run finds. It stays apart from the sums until it is
// committed, so a run can be abandoned.
type watch struct {
	plan    *plan
	sums    *sums
	actor   *actor.Actor
	now     time.Duration
	atGoal  bool          // the scenario's until has ended the run
	changed bool          // stats or buffs may differ from when they were last looked at
	looked  time.Duration // when that was
	buffs   []buffWatch
	stats   []timeline
	tallies []tallyWatch
	id      []byte
	inRoll  []*outcome // the items of the result being counted
}

type buffWatch struct {
	live   bool
	uptime time.Duration
	share  float64 // of the run, once it is over
}

type tallyWatch struct {
	rolls  int64
	total  float64
	seen   []*outcome
	items  []*outcome   // that were seen
	recent [32]*outcome // which spares most results a search
}

func newWatch(p *plan, s *sums) watch {
	w := watch{plan: p, sums: s, buffs: make([]buffWatch, len(p.sources)), tallies: make([]tallyWatch, len(p.tallies))}
	for _, stat := range p.watched() {
		w.stats = append(w.stats, newTimeline(stat, p))
	}
	return w
}

// look notes the buffs and stats that hold from now on.
func (w *watch) look() error {
	w.creditBuffs()
	for i, source := range w.plan.sources {
		w.buffs[i].live = w.actor.Boosted(source)
	}
	for i := range w.stats {
		t := &w.stats[i]
		v, err := w.actor.Get(t.stat)
		if err != nil {
			return err
		}
		if value := v.Num().Float64(); !(math.Abs(value) <= stats.Largest) {
			return tooLarge(t.stat.Span, "stat "+t.stat.Name)
		} else if value != t.value {
			t.hold(w.now)
			t.value = value
		}
	}
	w.changed = false
	return nil
}

func tooLarge(at diag.Span, what string) error {
	return diag.Limitf(at, "%s passes 10^100, which is too large to average", what).Hintf("Give it limits, or count it in larger units.")
}

func (w *watch) creditBuffs() {
	for i := range w.buffs {
		if b := &w.buffs[i]; b.live {
			b.uptime += w.now - w.looked
		}
	}
	w.looked = w.now
}

// stopClock averages the buffs and stats. A run of no length has those of its one moment.
func (w *watch) stopClock() error {
	if w.now == 0 {
		if err := w.look(); err != nil {
			return err
		}
	}
	w.creditBuffs()
	for i := range w.buffs {
		b := &w.buffs[i]
		if w.now > 0 {
			b.share = float64(b.uptime) / float64(w.now)
		} else if b.live {
			b.share = 1
		}
	}
	for i := range w.stats {
		w.stats[i].end(w.now)
	}
	return nil
}

// count adds a result to its tally.
func (w *watch) count(s *statement, v ir.Value) error {
	t, sums := &w.tallies[s.tally], &w.sums.Tallies[s.tally]
	t.rolls++
	if v.Kind() == ir.Number {
		t.total += v.Num().Float64()
		if !(math.Abs(t.total) <= stats.Largest) {
			return tooLarge(s.Span, "the total of this")
		}
	}
	if sums.hasItems() {
		w.countItems(t, sums.Items, v)
	}
	if sums.TooMany {
		return nil
	}
	recent := &t.recent[slotOf(v)%uint(len(t.recent))]
	if *recent == nil || !(*recent).Value.Identical(v) {
		w.id = v.AppendID(w.id[:0])
		*recent = sums.find(w.id, v)
	}
	o := *recent
	o.inThisRun++
	if o.inThisRun == 1 {
		t.seen = append(t.seen, o)
	}
	return nil
}

// slotOf is a cheap hash of the commonest kinds of result.
func slotOf(v ir.Value) uint {
	if n, _, small := v.Small(); small {
		return uint(n)
	}
	if v.Bool() {
		return 1
	}
	_, row := v.Row()
	return uint(row + len(v.Text()))
}

func (w *watch) seconds() float64 { return float64(w.now) / float64(time.Second) }

func (w *watch) reachedLasting() float64 {
	if w.atGoal {
		return 0
	}
	return 1
}

// commit adds the run that was just played to the sums, with its differences
// from the same run of the first build, unless it is that one.
func (w *watch) commit(first *watch) {
	add := func(to *figure, ours, firsts float64) {
		to.Add(ours)
		if w != first {
			to.addGain(ours, firsts)
		}
	}
	if w.plan.until != nil {
		add(&w.sums.Length, w.seconds(), first.seconds())
		add(&w.sums.ReachedLasting, w.reachedLasting(), first.reachedLasting())
	}
	for i, b := range w.buffs {
		add(&w.sums.Buffs[i], b.share, first.buffs[i].share)
	}
	for i := range w.stats {
		sums := &w.sums.Stats[i]
		add(&sums.Average, w.stats[i].mean, first.stats[i].mean)
		for slice, mean := range w.stats[i].means {
			sums.Slices[slice].Add(mean)
		}
	}
	for i := range w.tallies {
		t, sums := &w.tallies[i], &w.sums.Tallies[i]
		sums.Rolls.Add(float64(t.rolls))
		add(&sums.Total, t.total, first.tallies[i].total)
		w.commitOutcomes(t.seen, &first.sums.Tallies[i], first)
		w.commitOutcomes(t.items, first.sums.Tallies[i].Items, first)
	}
}

func (w *watch) commitOutcomes(seen []*outcome, firsts *tallySums, first *watch) {
	for _, o := range seen {
		o.Times[o.inThisRun]++
		o.Dropped.merge(o.droppedInThisRun)
		if w != first {
			o.pairWith(firsts.byID[o.id])
		}
	}
}

// forget makes ready for the next run.
func (w *watch) forget() {
	clear(w.buffs)
	for i := range w.stats {
		w.stats[i].forget()
	}
	for i := range w.tallies {
		t := &w.tallies[i]
		for _, o := range t.seen {
			o.inThisRun = 0
		}
		for _, o := range t.items {
			o.inThisRun, o.droppedInThisRun = 0, dropped{}
		}
		t.rolls, t.total, t.seen, t.items = 0, 0, t.seen[:0], t.items[:0]
	}
}
