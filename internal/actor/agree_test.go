package actor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
)

// twins is a real actor and a reference one, to which the same things happen.
type twins struct {
	prog   *ir.Program
	fast   *actor.Actor
	plain  *reference
	random *rand.Rand
}

func among[T any](w *twins, choices ...T) T { return choices[w.random.IntN(len(choices))] }

// act does something to both, and says what it was and what came of it for each.
func (w *twins) act() (what string, got, want any) {
	switch w.random.IntN(12) {
	case 0:
		v := among(w, slices.Concat(w.prog.Stats, w.prog.States)...)
		value := ir.OfNum(among(w, num.Zero, num.One, num.Int(3), num.Int(-2), num.Ratio(5, 2)))
		if v.Domain.Items != nil {
			value = among(w, v.Domain.Items...)
		}
		return fmt.Sprint("set ", v.Name, " = ", value), w.fast.Set(v, value), w.plain.Set(v, value)
	case 1, 2:
		s := among(w, w.prog.Sources...)
		copy, rank := 1+w.random.IntN(s.Copies), among(w, 0, 1, 1, 2, 3, s.Ranks)
		return fmt.Sprint("copy ", copy, " of ", s.Name, " to rank ", rank), w.fast.SetRank(s, copy, rank), w.plain.SetRank(s, copy, rank)
	case 3, 4, 5, 6:
		e := among(w, w.prog.Events...)
		return "fire " + e.Name, w.fast.Fire(e, nil), w.plain.Fire(e)
	case 7, 8:
		d := among[time.Duration](w, 0, 1, 250, 250, 500, 1000, 1250, 4000) * time.Millisecond
		return fmt.Sprint("wait ", d), w.fast.Advance(d), w.plain.Advance(d)
	case 9:
		if w.random.IntN(2) == 0 {
			w.fast = w.fast.Clone()
			return "clone", nil, nil
		}
		restored, notes, err := w.fast.Pack().Restore("save", w.fast.Save())
		w.fast = restored
		return "save and restore", fmt.Sprint(notes, err), "[] <nil>"
	}
	rule := among(w, w.prog.Rules...)
	var args []ir.Value
	for _, param := range rule.Params {
		args = append(args, param.Default)
	}
	roll, _ := w.fast.Pack().Named(rule.Name)
	return "roll " + rule.Name, fmt.Sprint(roll.Run(w.fast, actor.Hooks{})), fmt.Sprint(w.plain.Roll(rule, args...))
}

// buffs returns the live buffs as the real actor lists them.
func (r *reference) buffs() (live []actor.Buff) {
	for _, t := range r.triggers() {
		if len(t.stacks) == 0 {
			continue
		}
		b := actor.Buff{Trigger: t.Trigger, Copy: t.copy, Stacks: len(t.stacks), Endless: slices.Contains(t.stacks, noTimer)}
		if !b.Endless {
			b.Left = slices.Max(t.stacks)
		}
		live = append(live, b)
	}
	slices.SortStableFunc(live, func(x, y actor.Buff) int {
		if x.Trigger.Source != y.Trigger.Source {
			return x.Trigger.Source.Index - y.Trigger.Source.Index
		}
		return x.Copy - y.Copy
	})
	return live
}

// coverage counts what the histories reached.
type coverage struct{ steps, withBuffs, failedEvents, failedWaits int }

func playHistory(t *testing.T, seed uint64, reached *coverage) {
	text := packgen.PackWithSources(seed)
	prog, err := check.Parse("random.luck", text, check.Options{})
	if err != nil {
		t.Fatalf("seed %d: %v\n%s", seed, err, text)
	}
	w := &twins{prog, actor.NewPack(prog).NewActor(seed), newReference(prog, seed), rand.New(rand.NewPCG(seed, 1))}
	var history []string
	for range 100 {
		what, result, wantResult := w.act()
		history = append(history, what)
		got := fmt.Sprint(result, w.fast.Env().Stats, w.fast.Env().State, w.fast.Buffs())
		want := fmt.Sprint(wantResult, w.plain.env.Stats, w.plain.env.State, w.plain.buffs())
		if got != want {
			t.Fatalf("seed %d:\n%s\nafter %s\ngot  %s\nwant %s", seed, text, strings.Join(history, "; "), got, want)
		}
		reached.steps++
		if w.fast.Buffs() != nil {
			reached.withBuffs++
		}
		if result != nil && strings.HasPrefix(what, "fire") {
			reached.failedEvents++
		}
		if result != nil && strings.HasPrefix(what, "wait") {
			reached.failedWaits++
		}
	}
}

func TestAgreesWithTheReferenceActor(t *testing.T) {
	var reached coverage
	for seed := range uint64(250) {
		playHistory(t, seed, &reached)
	}
	t.Logf("%+v", reached)
	if reached.withBuffs < reached.steps/4 || reached.failedEvents < 20 || reached.failedWaits < 10 {
		t.Errorf("the histories are too tame: %+v", reached)
	}
}

func FuzzAgreesWithTheReferenceActor(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { playHistory(t, seed, new(coverage)) })
}
