package diff

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study/explore"
)

func (r *ruleTrial) format() show.Format { return show.Declared(&r.rules[newer].Info) }

// compareMemory looks at what rules with the same results leave in each state that both packs have.
func (r *ruleTrial) compareMemory(p explore.Point, o option) {
	for _, vars := range r.sharedStates() {
		var joint both[*dist.Dist]
		for side, probe := range r.probes {
			d, err := probe.Outcomes(r.ctx, r.rules[side], o[side], ir.Indexes{int32(vars[side].Cell())})
			if r.stops(err) || err != nil {
				return
			}
			joint[side] = d
		}
		if _, differ := distance(joint); differ {
			r.saw(p, inState, 0, func() string {
				left, state := onBoth(joint, func(d *dist.Dist) *dist.Dist { return explore.Part(d, 1) }), &vars[newer].Info
				if _, differ := distance(left); !differ {
					return contrastOutcomes("", joint, "the result and the "+title(state)+" left")
				}
				return "after a roll, " + contrast(show.Declared(state), left, title(state))
			})
		}
	}
}

// sharedStates returns those that either rule sets, and that both packs keep alike.
func (r *ruleTrial) sharedStates() (shared []both[*ir.Var]) {
	for side, rule := range r.rules {
		for _, cell := range rule.Body.Sets {
			if state, ok := r.packs[side].Cell(int(cell)).(*ir.Var); ok && r.twins[state] != nil {
				if vars := r.withTwin(state, side); !slices.Contains(shared, vars) {
					shared = append(shared, vars)
				}
			}
		}
	}
	return shared
}

// history is results seen so far, and the odds of each pack's memory given them.
type history struct {
	results  []ir.Value
	memories both[*dist.Dist] // of lists that hold the rule's cells; nil at the start
}

// compareRuns rolls both rules again and again, and says so if some results in a row
// leave them with different odds. It does not care how each keeps its memory.
func (r *ruleTrial) compareRuns() bool {
	if len(r.rules[older].Body.Sets)+len(r.rules[newer].Body.Sets) == 0 || r.best == nil && !r.ownMemory {
		return false
	}
	usual, top := r.grid.Defaults(), r.grid.Defaults()
	for dim, a := range r.axes[:len(r.axes)-1] {
		top[dim] = len(a.options) - 1
	}
	return r.compareRunsAt(usual) || !slices.Equal(usual, top) && r.compareRunsAt(top)
}

func (r *ruleTrial) compareRunsAt(p explore.Point) bool {
	const mostHistories, mostOutcomes = 2000, 200_000
	o, queue, seen, outcomes := r.option(p), []history{{}}, map[string]bool{}, 0
	for i := 0; i < len(queue); i++ {
		if i == mostHistories || outcomes > mostOutcomes {
			r.doubt = fmt.Sprintf("The same over the first %d rolls in a row, but it has too many states to try them all.", len(queue[i].results))
			break
		}
		var next both[*dist.Dist]
		for side := range next {
			if next[side] = r.rollOn(side, o[side], queue[i].memories[side]); next[side] == nil {
				return false
			}
			outcomes += next[side].Len()
		}
		odds := onBoth(next, func(d *dist.Dist) *dist.Dist { return explore.Part(d, 0) })
		if _, differ := distance(odds); differ {
			r.tell(p, run(r.format(), queue[i].results)+contrast(r.format(), odds, ""))
			return true
		}
		given := onBoth(next, byResult)
		for j := range odds[newer].Len() {
			result := odds[newer].Value(j)
			memories := onBoth(given, func(by map[string][]dist.Outcome) *dist.Dist { return dist.New(by[idOf(result)]...) })
			if key := beliefID(memories); !seen[key] {
				seen[key], queue = true, append(queue, history{append(slices.Clip(queue[i].results), result), memories})
			}
		}
	}
	return false
}

// rollOn returns the odds of a result and the memory left, or nil if a roll fails.
func (r *ruleTrial) rollOn(side int, setup explore.Setup, memories *dist.Dist) *dist.Dist {
	rule, probe := r.rules[side], r.probes[side]
	if memories == nil {
		memories = dist.Certain(ir.OfList(nil))
	}
	var outcomes []dist.Outcome
	for i := range memories.Len() {
		from := slices.Clip(setup)
		for j, value := range memories.Value(i).Items() {
			from = append(from, explore.Choice{Decl: r.packs[side].Cell(int(rule.Body.Sets[j])), Value: value})
		}
		d, err := probe.Outcomes(r.ctx, rule, from, rule.Body.Sets)
		if r.stops(err) || err != nil {
			return nil
		}
		p := memories.P(i)
		probe.Spend(int64(d.Len()) * int64(1000+50*p.Bits()))
		for j := range d.Len() {
			outcomes = append(outcomes, dist.Outcome{Value: d.Value(j), P: p.Mul(d.P(j))})
		}
	}
	return dist.New(outcomes...)
}

func byResult(d *dist.Dist) map[string][]dist.Outcome {
	by := map[string][]dist.Outcome{}
	for i := range d.Len() {
		parts := d.Value(i).Items()
		id := idOf(parts[0])
		by[id] = append(by[id], dist.Outcome{Value: ir.OfList(parts[1:]), P: num.FromInt(d.Weight(i))})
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

// run writes "after 9 misses in a row, ".
func run(f show.Format, results []ir.Value) string {
	var words []string
	for len(results) > 0 {
		count, word := 1, label(f, results[0])
		for count < len(results) && results[count].Equal(results[0]) {
			count++
		}
		if results[0].Kind() == ir.Bool {
			outcome := map[bool]string{true: "success", false: "miss"}[results[0].Bool()]
			if word = "a " + outcome; count > 1 {
				word = fmt.Sprintf("%d %ses in a row", count, outcome)
			}
		} else if count > 1 {
			word = fmt.Sprintf("%s %d times", word, count)
		}
		words, results = append(words, word), results[count:]
	}
	if words == nil {
		return ""
	}
	return "after " + series(words, "and then") + ", "
}
