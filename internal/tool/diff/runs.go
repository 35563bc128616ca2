package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// move is a roll that a game can make in both packs: a rule, at a setup.
type move struct {
	*ruleTrial
	setup study.At
}

// step is a move and its result.
type step struct {
	move
	result ir.Value
}

// history is the steps so far, and the odds of each pack's memory given them.
type history struct {
	steps    []step
	memories both[*dist.Dist] // of lists that hold the cells being followed
}

// divergence is a move whose odds differ between the packs after some steps.
type divergence struct {
	after []step
	move
	words string
}

// follow makes every sequence of some moves, shortest first, until the packs
// diverge or each history leaves memories that an earlier one did. That is a
// test of trace equivalence, so it does not care how each pack keeps its cells.
// If it gives up, it says why.
func follow(moves []move, cells both[ir.Indexes]) (_ *divergence, doubt string) {
	const mostHistories, mostOutcomes = 2000, 200_000
	fresh := dist.Certain(ir.OfList(nil))
	queue, seen, outcomes := []history{{memories: both[*dist.Dist]{fresh, fresh}}}, map[string]bool{}, 0
	for i := 0; i < len(queue); i++ {
		h := queue[i]
		for _, m := range moves {
			if i == mostHistories || outcomes > mostOutcomes || m.stopped {
				return nil, m.phrase("The same in the {0} runs tried, of up to {1} rolls in a row, but there are too many to try them all.", strconv.Itoa(i+1), strconv.Itoa(len(h.steps)+1))
			}
			states := slices.DeleteFunc(m.twinStates(onBoth(m.rules, sets)), func(vars both[*ir.Var]) bool { return cells[newer].Has(vars[newer].Cell()) })
			next, errs := m.roll(h.memories, states, cells)
			if words := m.contrastFailure(errs, func() *dist.Dist { return next[newer].Part(0, 0) }); words != nil && !m.stopped {
				return &divergence{h.steps, m, words()}, ""
			}
			if errs != (both[error]{}) {
				if m.stopped || !m.guarded {
					doubt = m.phrase("The same in the runs tried, but some of their rolls could not be worked out.")
				}
				continue
			}
			outcomes += next[older].Len() + next[newer].Len()
			observed := part(next, 0)
			if differ(observed) {
				return &divergence{h.steps, m, m.contrastJoint(observed, states, line{})}, ""
			}
			given := onBoth(next, byObservation)
			for j := range observed[newer].Len() {
				observation := observed[newer].Value(j)
				memories := onBoth(given, func(by map[string][]dist.Outcome) *dist.Dist { return dist.New(by[idOf(observation)]...) })
				if id := beliefID(memories); !seen[id] {
					seen[id] = true
					queue = append(queue, history{append(slices.Clip(h.steps), step{m, observation.Items()[0]}), memories})
				}
			}
		}
	}
	return nil, doubt
}

// roll returns the odds of pairs: what a game observes, which is the result and
// some states, and the memory that is left in the cells being followed.
func (m move) roll(memories both[*dist.Dist], states []both[*ir.Var], cells both[ir.Indexes]) (next both[*dist.Dist], errs both[error]) {
	for side, pack := range m.packs {
		var outcomes []dist.Outcome
		for i := range memories[side].Len() {
			setup := m.translate(m.setup, side)
			for j, value := range memories[side].Value(i).Items() {
				setup = append(setup, ir.SettingOf(pack.Cell(int(cells[side][j])), value))
			}
			d, err := m.probes[side].Outcomes(m.ctx, m.rules[side], setup, append(cellsOf(states, side), cells[side]...))
			if m.stops(err) || err != nil {
				errs[side] = cmp.Or[error](err, diag.Limitf(diag.Span{}, "%s", m.doubt))
				break
			}
			p := memories[side].P(i)
			m.probes[side].Spend(int64(d.Len()) * int64(1000+50*p.Bits()))
			for j := range d.Len() {
				parts := d.Value(j).Items()
				pair := []ir.Value{ir.OfList(parts[:1+len(states)]), ir.OfList(parts[1+len(states):])}
				outcomes = append(outcomes, dist.Outcome{Value: ir.OfList(pair), P: p.Mul(d.P(j))})
			}
		}
		if errs[side] == nil {
			next[side] = dist.New(outcomes...)
		}
	}
	return next, errs
}

func byObservation(d *dist.Dist) map[string][]dist.Outcome {
	by := map[string][]dist.Outcome{}
	for i := range d.Len() {
		pair := d.Value(i).Items()
		id := idOf(pair[0])
		by[id] = append(by[id], dist.Outcome{Value: pair[1], P: num.FromInt(d.Weight(i))})
	}
	return by
}

func beliefID(memories both[*dist.Dist]) string {
	var id []byte
	for _, d := range memories {
		id = ir.OfInt(int64(d.Len())).AppendID(id)
		for i := range d.Len() {
			id = ir.OfNum(d.P(i)).AppendID(d.Value(i).AppendID(id))
		}
	}
	return string(id)
}

// compareRuns rolls the two rules alone, at the defaults and with every axis at
// its top, and reports whether it found a run of results after which they differ.
func (r *ruleTrial) compareRuns() bool {
	usual, top := r.grid.Defaults(), r.grid.Defaults()
	for dim, d := range r.grid.Dims[:len(top)-1] {
		top[dim] = len(d.Options) - 1
	}
	for _, p := range slices.CompactFunc([]explore.Point{usual, top}, slices.Equal) {
		if d, _ := follow([]move{{r, r.grid.Setup(p)}}, onBoth(r.rules, sets)); d != nil {
			r.tell(d.setup, r.afterSteps(d.after, func(step) string { return "" }, d.words))
			return true
		}
	}
	return false
}

// afterSteps puts "after 9 misses in a row, " before what then holds, with a remark on each step.
func (p phrasing) afterSteps(steps []step, remark func(step) string, what string) string {
	var words []string
	for len(steps) > 0 {
		first, count := steps[0], 1
		for count < len(steps) && remark(steps[count]) == remark(first) && sameValue(steps[count].result, first.result) {
			count++
		}
		words, steps = append(words, strings.TrimSpace(p.repeated(first, count)+" "+remark(first))), steps[count:]
	}
	if words == nil {
		return what
	}
	return p.phrase("after {0}, {1}", p.inTurn(p.few(words)), what)
}

func (p phrasing) repeated(s step, count int) string {
	switch isBool, times := s.result.Kind() == ir.Bool, strconv.Itoa(count); {
	case !isBool && count == 1:
		return p.label(s.format(), s.result)
	case !isBool:
		return p.phrase("{0} {1} times", p.label(s.format(), s.result), times)
	case s.result.Bool() && count == 1:
		return p.phrase("a success")
	case s.result.Bool():
		return p.phrase("{0} successes in a row", times)
	case count == 1:
		return p.phrase("a miss")
	default:
		return p.phrase("{0} misses in a row", times)
	}
}
