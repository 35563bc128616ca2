package sim

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/stats"
)

// Past either limit a tally keeps only its total, so that memory stops growing.
const (
	MaxOutcomes     = 10_000
	maxOutcomeBytes = 4 << 20
)

// ledger is the sums of some runs. Merging ledgers in any order gives the same one.
type ledger struct {
	Runs   int64  `json:"runs"`
	Builds []sums `json:"builds"`
}

// sums is one build's part of a ledger. Its lists follow those of the plan.
type sums struct {
	Tallies []tallySums `json:"tallies"`
	Buffs   []figure    `json:"buffs"`
	Stats   []statSums  `json:"stats"`
	// These have runs only if the scenario has an until.
	Length         figure `json:"length"`
	ReachedLasting figure `json:"reached_lasting"`
}

// figure sums up a number that each run gives.
type figure struct {
	stats.Sample
	Gain stats.Sample `json:"gain"` // over the same run of the first build
}

func (f *figure) addGain(ours, firsts float64) {
	const rounding = 1e-12 // that a run's floats may have gathered
	gain := ours - firsts
	if math.Abs(gain) <= float64(rounding*math.Abs(ours)) {
		gain = 0
	}
	f.Gain.Add(gain)
}

func (f *figure) merge(other *figure) {
	f.Merge(&other.Sample)
	f.Gain.Merge(&other.Gain)
}

type statSums struct {
	Average figure      `json:"average"`
	Slices  []stats.Sum `json:"slices"`
}

type tallySums struct {
	Rolls    stats.Sum  `json:"rolls"`
	Total    figure     `json:"total"`
	Outcomes []*outcome `json:"outcomes"`
	TooMany  bool       `json:"too_many"`
	Items    *tallySums `json:"items,omitempty"` // of a tally of lists of stacks
	byID     map[string]*outcome
	stacks   *stack.Fields // of those Items
	bytes    int
}

type outcome struct {
	Value literal `json:"value"`
	// These count only the runs that saw it: how many times it came, how many
	// times in the same run of the first build, and the one less the other.
	Times   stats.Histogram `json:"times"`
	Firsts  stats.Histogram `json:"firsts,omitempty"`
	Gains   stats.Histogram `json:"gains,omitempty"`
	Dropped dropped         `json:"dropped,omitzero"` // of an item
	id      string

	inThisRun, inThisRoll float64
	droppedInThisRun      dropped
}

// pairWith compares this run with the first build's, whose outcome is nil if it never came.
func (o *outcome) pairWith(first *outcome) {
	var times float64
	if first != nil {
		times = first.inThisRun
	}
	o.Firsts[times]++
	o.Gains[o.inThisRun-times]++
}

// literal is a value that is written without loss. Read back, it has only its
// text until it is given its type.
type literal struct {
	ir.Value
	text string
}

func (l literal) MarshalJSON() ([]byte, error) {
	if l.Kind() != ir.Never {
		l.text = l.String()
	}
	return json.Marshal(l.text)
}

func (l *literal) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &l.text) }

func (p *plan) newLedger() *ledger {
	l := &ledger{}
	for range p.builds {
		l.Builds = append(l.Builds, p.newSums())
	}
	return l
}

func (p *plan) newSums() (s sums) {
	for _, t := range p.tallies {
		s.Tallies = append(s.Tallies, tallySums{byID: make(map[string]*outcome), Items: newItems(t)})
	}
	s.Buffs = make([]figure, len(p.sources))
	for range p.watched() {
		s.Stats = append(s.Stats, statSums{Slices: make([]stats.Sum, len(p.edges)-1)})
	}
	return s
}

// find returns the outcome with an ID, adding it if it is new.
func (t *tallySums) find(id []byte, v ir.Value) *outcome {
	if o := t.byID[string(id)]; o != nil {
		return o
	}
	o := &outcome{Value: literal{Value: v}, Times: stats.Histogram{}, Firsts: stats.Histogram{}, Gains: stats.Histogram{}, id: string(id)}
	t.byID[o.id], t.Outcomes, t.bytes = o, append(t.Outcomes, o), t.bytes+len(id)
	if len(t.Outcomes) > MaxOutcomes || t.bytes > maxOutcomeBytes {
		t.giveUp()
	}
	return o
}

func (t *tallySums) giveUp() { t.TooMany, t.Outcomes, t.byID = true, nil, nil }

// sort puts outcomes in order, whichever job met them first.
func (l *ledger) sort() {
	for _, build := range l.Builds {
		for _, t := range build.Tallies {
			for of := &t; of != nil; of = of.Items {
				slices.SortFunc(of.Outcomes, func(a, b *outcome) int { return ir.Compare(a.Value.Value, b.Value.Value) })
			}
		}
	}
}

func (l *ledger) merge(other *ledger) {
	l.Runs += other.Runs
	for b, theirs := range other.Builds {
		ours := &l.Builds[b]
		ours.Length.merge(&theirs.Length)
		ours.ReachedLasting.merge(&theirs.ReachedLasting)
		for i := range ours.Tallies {
			ours.Tallies[i].merge(&theirs.Tallies[i])
		}
		for i := range ours.Buffs {
			ours.Buffs[i].merge(&theirs.Buffs[i])
		}
		for i := range ours.Stats {
			ours.Stats[i].Average.merge(&theirs.Stats[i].Average)
			for slice := range ours.Stats[i].Slices {
				ours.Stats[i].Slices[slice].Merge(&theirs.Stats[i].Slices[slice])
			}
		}
	}
}

func (t *tallySums) merge(other *tallySums) {
	t.Rolls.Merge(&other.Rolls)
	t.Total.merge(&other.Total)
	if t.Items != nil {
		t.Items.merge(other.Items)
	}
	if other.TooMany {
		t.giveUp()
	}
	for _, o := range other.Outcomes {
		if !t.TooMany {
			ours := t.find(o.Value.AppendID(nil), o.Value.Value)
			ours.Times.Merge(o.Times)
			ours.Firsts.Merge(o.Firsts)
			ours.Gains.Merge(o.Gains)
			ours.Dropped.merge(o.Dropped)
		}
	}
}
