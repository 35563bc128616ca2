package sample

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Rarity is a result that can come, but that no run gave.
type Rarity struct {
	Value  ir.Value
	Chance float64 // roughly, in one run
}

// findRarity looks for a jackpot, or a roll that fails, that a sample has missed.
func findRarity(ctx context.Context, job Job, t *Tally) (found *Rarity, _ error) {
	least, most := t.Dist.Value(0), t.Dist.Value(t.Dist.Len()-1)
	worth := (t.Mean.High - t.Mean.Low) / 4 // a smaller shift leaves the interval nearly right
	err := Scout(ctx, job, t.Runs, func(r Rarity) error {
		shift := r.Chance * math.Abs(r.Value.Num().Float64()-t.Mean.Mean)
		if r.Value.Kind() == ir.Number && shift > worth && (ir.Compare(r.Value, least) < 0 || ir.Compare(r.Value, most) > 0) {
			found, worth = &r, shift
		}
		return nil
	})
	return found, err
}

// Scout visits the Detours of a job that has had so many runs, for a small share
// of its work. It is an error if one of them fails, other than at a limit.
func Scout(ctx context.Context, job Job, runs int64, visit func(Rarity) error) error {
	job.Runs, job.Work = min(16, runs), cmp.Or(job.Work, DefaultWork)/16
	s := newSteering(ctx, job)
	for r := range s.detours {
		if err := visit(r); err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), s.fault)
}

// Detours yields results that a job's few runs did not give, each with the
// memory that it left, which is good until the next. It replays those runs, each
// time making one draw go a way that none has gone yet, and goes on from the
// draws that this leads to, until the job's work is spent. So it reaches the end
// of tables within tables, though not what needs several rare draws to coincide.
func Detours(ctx context.Context, job Job) iter.Seq2[Rarity, *eval.Env] {
	return newSteering(ctx, job).detours
}

func newSteering(ctx context.Context, job Job) *steering {
	s := &steering{runner: newPlan(job).newRunner(ctx, job.Work/4), tried: map[way]bool{}, found: map[way]*detour{}}
	s.machine.Chooser, s.machine.Watch = s, s.watch
	return s
}

func (s *steering) detours(yield func(Rarity, *eval.Env) bool) {
	left := s.Work
	for number := int64(1); number <= s.Runs && left > 0; number++ {
		s.replay(detour{run: number, chance: 1 / float64(s.Runs)})
		left -= s.work
	}
	for queue := s.leads(); len(queue) > 0 && left > 0 && s.ctx.Err() == nil; queue = queue[1:] {
		v, ok := s.replay(queue[0])
		left -= s.work
		if ok && !yield(Rarity{v, queue[0].chance}, &s.env) {
			return
		}
		queue = slices.Insert(queue, 1, s.leads()...)
	}
}

// way is one result of the draw that a node makes.
type way struct {
	node   *ir.Node
	result int
}

// turn makes a run's nth draw give a result.
type turn struct{ draw, result int }

// detour is a run with some of its draws steered.
type detour struct {
	run    int64
	turns  []turn
	chance float64
}

// steering is the Chooser of detours.
type steering struct {
	*runner
	tried map[way]bool
	ways  []way // that have been met since the last call of leads, in order
	found map[way]*detour
	fault error // of the first detour that failed, unless at a limit

	current detour
	drawn   int
	chosen  int       // the result of the latest draw
	chances []float64 // of each result that it had
}

func (s *steering) replay(d detour) (ir.Value, bool) {
	s.current, s.drawn = d, 0
	s.begin(d.run)
	s.work += runCost
	play := s.evaluate
	if s.wait != nil {
		play = func() (ir.Value, error) { return s.waitOut(s.evaluate) }
	}
	v, err := play()
	if fault, ok := errors.AsType[*diag.Error](err); ok && !fault.Limit && s.fault == nil {
		s.fault = fault
	}
	return v, err == nil
}

// leads returns the detours that were found since it was last called, the rarest first.
func (s *steering) leads() (leads []detour) {
	for _, w := range s.ways {
		if !s.tried[w] {
			s.tried[w], leads = true, append(leads, *s.found[w])
		}
	}
	s.ways = nil
	clear(s.found)
	slices.SortStableFunc(leads, func(a, b detour) int { return cmp.Compare(a.chance, b.chance) })
	return leads
}

// watch learns which node made the latest draw, and notes the ways that it did not go.
func (s *steering) watch(note eval.Note) {
	if note.Node == nil || note.Node.Op.Class() != ir.Drawing {
		return
	}
	turns := s.current.turns
	for result, p := range s.chances {
		w := way{note.Node, result}
		switch {
		case result == s.chosen:
			s.tried[w] = true
		case p == 0 || s.tried[w] || len(turns) > 0 && s.drawn <= turns[len(turns)-1].draw:
		case s.found[w] != nil:
			s.found[w].chance += float64(s.current.chance * p)
		default:
			s.found[w] = &detour{s.current.run, append(slices.Clip(turns), turn{s.drawn, result}), s.current.chance * p}
			s.ways = append(s.ways, w)
		}
	}
	s.work += 4 * evalCost * int64(len(s.chances))
	s.chances = s.chances[:0]
}

// steer counts a draw, and returns the result that it is to give.
func (s *steering) steer(drawn int, chances ...float64) int {
	s.drawn++
	s.chosen, s.chances = drawn, append(s.chances[:0], chances...)
	if i := slices.IndexFunc(s.current.turns, func(t turn) bool { return t.draw == s.drawn }); i >= 0 {
		s.chosen = s.current.turns[i].result
	}
	return s.chosen
}

func (s *steering) Chance(p num.Num) bool {
	drawn := 1
	if s.draws.Chance(p) {
		drawn = 0
	}
	return s.steer(drawn, p.Float64(), num.One.Sub(p).Float64()) == 0
}

func (s *steering) Pick(n int, running func(int) num.Num) int {
	chances, total, before := make([]float64, n), running(n-1).Float64(), num.Zero
	for i := range chances {
		chances[i], before = running(i).Sub(before).Float64()/total, running(i)
	}
	return s.steer(s.draws.Pick(n, running), chances...)
}

// Below knows two ways beside the one drawn: the least and the greatest.
func (s *steering) Below(n num.Num) num.Num {
	results, p := []num.Num{num.Zero, n.Sub(num.One), s.draws.Below(n)}, n.Inv().Float64()
	return results[s.steer(2, p, p)]
}
