package ir

import (
	"math"
	"time"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Event is something that happens to an actor.
type Event struct {
	Info
	Fires []*Trigger // those with this event after on or without, in file order
	Ends  []*Trigger // those whose buffs last until it
}

// Source is a perk, an item or the like, which changes stats while it is held.
type Source struct {
	Info
	Ranks, Copies int
	Changes       []Change
	Triggers      []*Trigger
	// Rank is the highest held, which rules read as a Stat. It is not among the
	// program's Stats, but its Index comes after theirs: see Program.Stat.
	Rank *Var
}

// ByRank holds a value for each rank, or one for them all.
type ByRank[T any] []T

// At returns the value at a rank, from 1.
func (b ByRank[T]) At(rank int) T { return b[min(rank, len(b))-1] }

// Change adds to a stat or multiplies it. A -= has its amounts negated.
type Change struct {
	Span     diag.Span
	Stat     *Var
	Multiply bool
	Amount   ByRank[num.Num] // nil if it is Live
	Live     *Query          // an amount that reads stats, and nothing else; its slot 0 is the rank
	Unit     Unit            // as the amount is written
}

// Trigger starts a buff on an event, or after a time without it.
type Trigger struct {
	Span     diag.Span
	Source   *Source
	Index    int    // among the source's triggers
	Key      string // EVENT/K, as in saves and the name of its stream
	Stream   int
	Event    *Event
	Until    *Event                // or nil
	Wait     ByRank[time.Duration] // set only for an after trigger
	Cooldown ByRank[time.Duration] // or nil
	Every    ByRank[int64]
	Stacks   ByRank[int]
	// If and For are nil if they are not written. Their slot 0 is the rank.
	If, For *Query
	// Lasts holds the values of For, if it depends on nothing but the rank.
	Lasts   ByRank[time.Duration]
	Changes []Change
}

// Duration converts seconds, rounding up to a nanosecond. What is below 0
// becomes 0, and what is beyond 292 years becomes that.
func Duration(seconds num.Num) time.Duration {
	if seconds.Sign() <= 0 {
		return 0
	}
	if nanos, ok := seconds.Mul(num.Int(int64(time.Second))).Ceil().Int64(); ok {
		return time.Duration(nanos)
	}
	return math.MaxInt64
}

// Seconds converts a duration exactly.
func Seconds(d time.Duration) num.Num { return num.Ratio(int64(d), int64(time.Second)) }

// String names the trigger by its event: "on healed", or "without hit".
func (t *Trigger) String() string {
	if t.Wait != nil {
		return "without " + t.Event.Name
	}
	return "on " + t.Event.Name
}
