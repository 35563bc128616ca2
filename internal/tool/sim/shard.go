package sim

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/bundle"
)

const maxShards = 1_000_000

// Shard is slice Index, from 1, Of so many equal slices of a simulation's runs.
type Shard struct {
	Index int64 `json:"index"`
	Of    int64 `json:"of"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Check returns an error unless there is such a slice.
func (s Shard) Check() error {
	if s.Index < 1 || s.Index > s.Of || s.Of > maxShards {
		return diag.Errorf(diag.Span{}, "there is no slice %s: in I/N, I goes from 1 to N, and N to %d", s, maxShards)
	}
	return nil
}

// bounds returns the slice's first run and the one after its last, from 0.
func (s Shard) bounds(runs int64) (first, end int64) {
	return runs * (s.Index - 1) / s.Of, runs * s.Index / s.Of
}

// Slice is the report of a shard's own runs, with all that a Merger needs.
type Slice struct {
	*Report
	Shard *parcel `json:"shard"`
}

// parcel holds the whole pack, so that merging needs nothing but the slices.
type parcel struct {
	Shard
	Release     string    `json:"release"`
	Pack        string    `json:"pack"`
	Scenario    string    `json:"scenario"`
	Set         []setting `json:"set"`
	Seed        uint64    `json:"seed,string"`
	Runs        int64     `json:"runs"` // of all the slices
	Percentiles []literal `json:"percentiles,omitempty"`
	Sums        *ledger   `json:"sums"` // nil if it was interrupted
	Checksum    string    `json:"checksum"`
}

type setting struct {
	Name   string    `json:"name"`
	Values []literal `json:"values"`
}

// checksum is of the content, so a slice may be reformatted.
func (p parcel) checksum() string {
	p.Checksum = ""
	data, _ := json.Marshal(p)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// RunShard is Run for one slice of the runs.
func RunShard(ctx context.Context, spec Spec, shard Shard, opts Options) (*Slice, error) {
	if err := shard.Check(); err != nil {
		return nil, err
	}
	p, err := newPlan(spec)
	if err != nil {
		return nil, err
	}
	sent := &parcel{Shard: shard, Release: opts.Release, Scenario: spec.Scenario.Name, Set: []setting{}, Seed: spec.Seed, Runs: spec.Runs}
	if sent.Pack, _, err = bundle.Bundle(spec.Pack.Program()); err != nil {
		return nil, err
	}
	for _, s := range spec.Settings {
		written := setting{Name: s.Name()}
		for _, v := range s.Values {
			written.Values = append(written.Values, literal{Value: v})
		}
		sent.Set = append(sent.Set, written)
	}
	for _, percent := range spec.Percentiles {
		sent.Percentiles = append(sent.Percentiles, literal{Value: ir.OfNum(percent)})
	}
	first, end := shard.bounds(spec.Runs)
	report, sums, err := p.run(ctx, first, end, opts)
	if report == nil {
		return nil, err
	}
	if sums != nil {
		sums.sort()
	}
	sent.Sums = sums
	sent.Checksum = sent.checksum()
	return &Slice{report, sent}, err
}
