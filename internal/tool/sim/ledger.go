package sim

import (
	"encoding/json"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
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
	Tallies []tallySums    `json:"tallies"`
	Buffs   []stats.Sample `json:"buffs"`
	Stats   []statSums     `json:"stats"`
}

type statSums struct {
	Average stats.Sample `json:"average"`
	Slices  []stats.Sum  `json:"slices"`
}

type tallySums struct {
	Rolls    stats.Sum    `json:"rolls"`
	Total    stats.Sample `json:"total"`
	Outcomes []*outcome   `json:"outcomes"`
	TooMany  bool         `json:"too_many"`
	byID     map[string]*outcome
	bytes    int
}

type outcome struct {
	Value     literal         `json:"value"`
	Times     stats.Histogram `json:"times"` // without the runs that never saw it
	inThisRun int64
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
	l, watched := &ledger{Builds: make([]sums, len(p.builds))}, len(p.watched())
	for i := range l.Builds {
		s := &l.Builds[i]
		for range p.tallies {
			s.Tallies = append(s.Tallies, tallySums{byID: make(map[string]*outcome)})
		}
		for range p.sources {
			s.Buffs = append(s.Buffs, stats.Sample{})
		}
		for range watched {
			s.Stats = append(s.Stats, statSums{stats.Sample{}, make([]stats.Sum, len(p.edges)-1)})
		}
	}
	return l
}

// find returns the outcome with an ID, adding it if it is new.
func (t *tallySums) find(id []byte, v ir.Value) *outcome {
	if o := t.byID[string(id)]; o != nil {
		return o
	}
	o := &outcome{Value: literal{Value: v}, Times: make(stats.Histogram)}
	t.byID[string(id)], t.Outcomes, t.bytes = o, append(t.Outcomes, o), t.bytes+len(id)
	if len(t.Outcomes) > MaxOutcomes || t.bytes > maxOutcomeBytes {
		t.giveUp()
	}
	return o
}

func (t *tallySums) giveUp() { t.TooMany, t.Outcomes, t.byID = true, nil, nil }

func (t *tallySums) sort() {
	slices.SortFunc(t.Outcomes, func(a, b *outcome) int { return ir.Compare(a.Value.Value, b.Value.Value) })
}

func (l *ledger) merge(other *ledger) {
	l.Runs += other.Runs
	for b, theirs := range other.Builds {
		ours := &l.Builds[b]
		for i := range ours.Tallies {
			ours.Tallies[i].merge(&theirs.Tallies[i])
		}
		for i := range ours.Buffs {
			ours.Buffs[i].Merge(&theirs.Buffs[i])
		}
		for i := range ours.Stats {
			ours.Stats[i].Average.Merge(&theirs.Stats[i].Average)
			for slice := range ours.Stats[i].Slices {
				ours.Stats[i].Slices[slice].Merge(&theirs.Stats[i].Slices[slice])
			}
		}
	}
}

func (t *tallySums) merge(other *tallySums) {
	t.Rolls.Merge(&other.Rolls)
	t.Total.Merge(&other.Total)
	if other.TooMany {
		t.giveUp()
	}
	for _, o := range other.Outcomes {
		if !t.TooMany {
			t.find(o.Value.AppendID(nil), o.Value.Value).Times.Merge(o.Times)
		}
	}
}
