// Package actor is one player, ship or monster: its stats, state, sources,
// timers and random streams, and how it is saved.
//
// A call that fails leaves the actor as it was. Errors are *diag.Error.
package actor

import (
	"maps"
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/roll"
)

// Pack is a program made ready for actors. Goroutines may share it.
type Pack struct {
	prog     *ir.Program
	hashes   []uint64 // of the streams
	defaults eval.Env
	rolls    map[string]*Roll    // of rules and bags, by name
	clauses  map[*ir.Query]*Roll // the if and for of triggers
	amounts  map[*ir.Change]*liveAmount
	isLive   bool // it has such amounts
	settable []quickStat
	compiler roll.Compiler

	hasCompoundState bool // some state is a list or a record

	// Only saving and restoring need these.
	triggerPrints memo[*ir.Trigger, fingerprint]
	rowPrints     memo[*ir.Table, *rowPrints]
	longestStacks memo[*ir.Trigger, time.Duration]
}

// NewPack prepares a program.
func NewPack(prog *ir.Program) *Pack {
	p := &Pack{prog: prog, hashes: make([]uint64, len(prog.Streams)), defaults: eval.NewEnv(prog)}
	p.compiler.Program = prog
	for i, stream := range prog.Streams {
		p.hashes[i] = draw.Hash(stream)
	}
	p.rolls = make(map[string]*Roll, len(prog.Rules)+len(prog.Bags))
	for _, rule := range prog.Rules {
		p.rolls[rule.Name] = p.newRoll(&rule.Query, rule, rule.Params)
	}
	for _, bag := range prog.Bags {
		p.rolls[bag.Name] = p.newRoll(&bag.Query, bag, nil)
	}
	p.hasCompoundState = slices.ContainsFunc(prog.States, func(v *ir.Var) bool { return v.Type.Kind == ir.List || v.Type.Kind == ir.Record })
	p.prepareClauses()
	p.prepareAmounts()
	if !p.readsRanks() {
		p.defaults.Stats = slices.Clip(p.defaults.Stats[:len(prog.Stats)])
	}
	p.prepareStats()
	return p
}

// Program returns the checked program.
func (p *Pack) Program() *ir.Program { return p.prog }

// Actor belongs to one goroutine at a time.
type Actor struct {
	streams []Stream
	key     uint64 // the seed, mixed
	epoch   uint64 // counts up when a stat's total changes, and at unready
	more    *extras
	pack    *Pack
	clock   clock
	env     eval.Env
	stats   []stat     // and ranks, as in env.Stats
	held    []*holding // the first copy of each source; nil until one is held
	seed    uint64
	used    int32 // places in streams
	weight  int32 // see maxWeight
}

// extras is what most actors never need.
type extras struct {
	forced     map[ir.Decl][]ir.Value
	strayRolls map[string]uint64 // of streams that the pack no longer has
	frames     map[*Roll]*frame  // those that their streams have no room for
	firings    []firing          // empty, with room for an event that does much
	observer   Observer
	news       []BuffNews // waiting to be told
	telling    bool
	journal    *journal
	failed     *term // the latest live amount to fail
}

func (a *Actor) extras() *extras {
	if a.more == nil {
		a.more = new(extras)
	}
	return a.more
}

// NewActor returns an actor with the pack's defaults.
func (p *Pack) NewActor(seed uint64) *Actor {
	a := &Actor{pack: p, env: p.defaults.Clone(), stats: make([]stat, len(p.defaults.Stats))}
	a.Reseed(seed)
	return a
}

// Reseed gives the actor another seed, and changes nothing else.
func (a *Actor) Reseed(seed uint64) { a.seed, a.key = seed, draw.Key(seed) }

// Seed returns the actor's seed.
func (a *Actor) Seed() uint64 { return a.seed }

// Pack returns the actor's pack.
func (a *Actor) Pack() *Pack { return a.pack }

// Env returns what rules see of the actor now. The caller must not change it,
// and must ask again after a roll.
func (a *Actor) Env() *eval.Env {
	a.shareState()
	if a.tracksRanks() {
		return &a.env
	}
	return &eval.Env{Stats: a.statsAndRanks(), State: a.env.State, Bags: a.env.Bags}
}

// Clone returns an actor that will do just what this one will. It has no observer.
func (a *Actor) Clone() *Actor {
	a.shareState()
	twin := &Actor{pack: a.pack, key: a.key, seed: a.seed, weight: a.weight, epoch: a.epoch,
		streams: slices.Clone(a.streams), used: a.used, env: a.env.Clone(), stats: slices.Clone(a.stats)}
	for i := range twin.streams {
		twin.streams[i].frame = nil
	}
	for i, s := range twin.stats {
		if s.sums != nil {
			twin.stats[i].sums = s.sums.clone()
		}
	}
	for h := range a.holdings() {
		copied := twin.hold(a.sourceOf(h), h.copy())
		copied.ranked = h.ranked
		for i := range h.buffs() {
			twin.setBuff(&copied.buffs()[i], a.buffState(&h.buffs()[i], nil, 0))
		}
	}
	if a.more != nil {
		twin.more = &extras{forced: maps.Clone(a.more.forced), strayRolls: a.more.strayRolls}
	}
	return twin
}

// owns returns an error unless decl is one of the list's.
func owns[T interface {
	comparable
	ir.Decl
}](list []T, decl T) error {
	if decl == *new(T) {
		return errNoHandle()
	}
	if info := decl.About(); info.Index >= len(list) || list[info.Index] != decl {
		return errOtherPack(info)
	}
	return nil
}

func errNoHandle() error {
	return diag.Errorf(diag.Span{}, "this handle is empty").Hintf("Get it from the pack, and check the error that comes with it.")
}

func errOtherPack(info *ir.Info) error {
	return diag.Errorf(diag.Span{}, "%s %s is from another pack than this actor", info.Keyword, info.Name).
		Hintf("After loading a pack again, look its handles up again, and restore each actor's save under it.")
}
