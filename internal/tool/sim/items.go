package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// A tally of lists of stacks has a second tally within it, whose outcomes are
// the items, each counted as many times as its amount. Reports show that one.

// Item is what a tally of lists of stacks gave of one item.
type Item struct {
	Item ir.Value `json:"item"`
	// These are of one roll, as in a drop table.
	P    float64 `json:"p"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Mean float64 `json:"mean"`
	// These are of its amount in a run, as for an Outcome.
	PerRun      float64            `json:"per_run"`
	Low         float64            `json:"low"`
	High        float64            `json:"high"`
	P5          float64            `json:"p5"`
	P95         float64            `json:"p95"`
	AtLeastOnce float64            `json:"at_least_once"`
	Percentiles map[string]float64 `json:"percentiles,omitempty"`
}

// dropped sums up the rolls that gave an item.
type dropped struct {
	Rolls int64   `json:"rolls"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
}

func (d *dropped) merge(other dropped) {
	if d.Rolls == 0 {
		*d = other
	} else if other.Rolls > 0 {
		*d = dropped{d.Rolls + other.Rolls, min(d.Min, other.Min), max(d.Max, other.Max)}
	}
}

// countItems adds a result's stacks to a tally's items. It gives those up if it has an amount that cannot be counted.
func (w *watch) countItems(t *tallyWatch, items *tallySums, v ir.Value) {
	w.inRoll = w.inRoll[:0]
	err := items.stacks.Each(v, func(item ir.Value, amount num.Num) {
		if items.TooMany {
			return
		}
		w.id = item.AppendID(w.id[:0])
		o := items.find(w.id, item)
		if o.inThisRoll == 0 {
			w.inRoll = append(w.inRoll, o)
		}
		o.inThisRoll += max(amount.Float64(), 1/stats.Largest)
	})
	for _, o := range w.inRoll {
		if o.inThisRun == 0 {
			t.items = append(t.items, o)
		}
		o.inThisRun += o.inThisRoll
		o.droppedInThisRun.merge(dropped{1, o.inThisRoll, o.inThisRoll})
		o.inThisRoll = 0
		if o.inThisRun > stats.Largest {
			items.giveUp()
		}
	}
	if err != nil {
		items.giveUp()
	}
}

// settleItems gives up the items of a tally in every build, if any has had to.
func (l *ledger) settleItems() {
	for i, t := range l.Builds[0].Tallies {
		if t.Items != nil && slices.ContainsFunc(l.Builds, func(b sums) bool { return b.Tallies[i].Items.TooMany }) {
			for _, b := range l.Builds {
				b.Tallies[i].Items.giveUp()
			}
		}
	}
}

func (t *tallySums) hasItems() bool { return t.Items != nil && !t.Items.TooMany }

// addItems gives a tally its items, in order.
func (s summary) addItems(tally *Tally, sums *tallySums) {
	tally.Items, tally.listed, tally.bound = []Item{}, nil, stats.Unseen(s.runs)
	for _, o := range sums.Items.Outcomes {
		if len(o.Times) == 0 { // it came only in an abandoned run
			continue
		}
		run := s.outcome(&tallied{unbounded: true}, o, tally.certain)
		tally.listed = append(tally.listed, run)
		tally.Items = append(tally.Items, Item{
			Item: run.Value, P: stats.Tidy(float64(o.Dropped.Rolls) / sums.Rolls.Value().Float64()),
			Min: stats.Tidy(o.Dropped.Min), Max: stats.Tidy(o.Dropped.Max), Mean: stats.Tidy(run.PerRun / tally.Rolls),
			PerRun: run.PerRun, Low: run.Low, High: run.High, P5: run.P5, P95: run.P95, AtLeastOnce: run.AtLeastOnce, Percentiles: run.Percentiles,
		})
	}
	slices.SortFunc(tally.listed, func(a, b Outcome) int { return ir.Compare(a.Value, b.Value) })
	slices.SortFunc(tally.Items, func(a, b Item) int { return ir.Compare(a.Item, b.Item) })
}

// item returns that of a value, which is the zero Item if it never came.
func (t *Tally) item(v ir.Value) Item {
	if at, found := slices.BinarySearchFunc(t.Items, v, func(i Item, v ir.Value) int { return ir.Compare(i.Item, v) }); found {
		return t.Items[at]
	}
	return Item{}
}

// items lays out a tally's drop table: what the rolls gave, and then what a run does.
func (l layout) items(i int, measures []study.Measure) string {
	t, perRun := l.columns(new(page.Table).Left("item"), "per run"), scaleFor(show.Plain, measures...)
	t.Right("at least once", "chance a roll", "amount seen", "average a roll")
	slices.SortStableFunc(measures, func(a, b study.Measure) int {
		first := &l.Results[0].Tallies[i]
		return cmp.Compare(first.item(b.Outcome).P, first.item(a.Outcome).P)
	})
	for _, m := range measures {
		l.rows(t, []string{show.Plain.Value(m.Outcome)}, func(r *Result) {
			o, item := r.Tallies[i].Find(m.Outcome), r.Tallies[i].item(m.Outcome)
			if item.P == 0 {
				t.Add(l.notSeen(show.Plain, o.High)...)
				return
			}
			amounts := study.DropRow{Min: ir.OfNum(num.Shortest(item.Min)), Max: ir.OfNum(num.Shortest(item.Max))}
			t.Add(count(perRun, o.Estimate(), l.Percentiles)...).Add(shareOfRuns(o.AtLeastOnce))
			t.Add(strings.Replace(shareOfRuns(item.P), "run", "roll", 1), show.Amount(amounts), show.Digits(num.Shortest(item.Mean), 3))
		})
	}
	if len(measures) == 0 {
		return "No item was seen.\n"
	}
	return screen.Table(t)
}

// newItems returns the sums of a tally's items, or nil if it has none.
func newItems(t tallied) *tallySums {
	if stacks := stack.InList(t.query.Body); stacks != nil {
		return &tallySums{byID: map[string]*outcome{}, stacks: stacks}
	}
	return nil
}
