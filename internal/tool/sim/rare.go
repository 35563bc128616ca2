package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stats"
)

// Rarity is a result that was possible, that no run saw, and that would move a
// mean by much of its interval. Its figures are rough.
type Rarity struct {
	Expr   string   `json:"expr"` // that can give it
	Value  ir.Value `json:"value"`
	PerRun float64  `json:"per_run"` // the times that it, or one like it, is expected
	Mean   float64  `json:"mean"`    // with all such results counted in

	format show.Format // of the value
}

// Caveat is a reason to doubt an interval.
type Caveat struct{ Heading, Detail string }

// Caveats returns those of an estimate, given the format of its mean.
func (e Estimate) Caveats(of show.Format) (all []Caveat) {
	if e.LeftOut != nil {
		all = append(all, Caveat{"The interval leaves out a rare result that no run saw", e.LeftOut.describe(of)})
	}
	if e.Outlier != nil {
		gave := show.Grouped(of.Figure(num.Shortest(*e.Outlier), 4))
		all = append(all, Caveat{"The spread rests on a few runs", "One gave about " + gave + ". Rarer results may put the true mean far outside its interval."})
	}
	return all
}

func (r *Rarity) describe(of show.Format) string {
	runs := show.Plain.Figure(num.Shortest(toDigits(1/r.PerRun, 2)), 2)
	return fmt.Sprintf("%s can give %s, in about 1 run of %s. With it, the mean may be near %s.", diag.Shorten(r.Expr, 60),
		diag.Shorten(show.Grouped(r.format.Value(r.Value)), 60), show.Grouped(runs), show.Grouped(of.Figure(num.Shortest(toDigits(r.Mean, 3)), 3)))
}

// rare is some like results of a roll that the runs may well have missed.
type rare struct {
	solve.Step         // the one that stands for them
	perRun     float64 // times that any of them is expected
	weight     float64 // that, by their distance from the roll's mean
}

// whatIf is a run played with a rare result in place of one of its rolls.
type whatIf struct {
	rare
	*statement
	run, visit    int64
	rank          int // by weight, among the roll's rare results
	usual, forced *watch
}

// rareAmong groups the ways for a roll to end by their size, and returns the
// rare groups, weightiest first. The roll is made so many times in a run.
func (sc *scout) rareAmong(s *statement, steps []solve.Step, times float64) (all []rare) {
	const (
		seldom   = 0.1 // times in a run
		missable = 20  // times in all the runs
	)
	if !s.mayMoveAMean() {
		return nil
	}
	sizes, mean := make([]float64, len(steps)), 0.0
	for i, step := range steps {
		sizes[i] = sizeOf(step.Value)
		for _, state := range sc.statesLeft(s, step) {
			sizes[i] += sizeOf(state)
		}
		mean += float64(sizes[i] * step.P.Float64())
	}
	type kind struct {
		above  bool
		octave int
		text   string // which has no size
	}
	groups := make(map[kind][]int)
	var kinds []kind
	for i, step := range steps {
		_, octave := math.Frexp(sizes[i] - mean)
		k := kind{sizes[i] > mean, octave, step.Value.Text()}
		if groups[k] == nil {
			kinds = append(kinds, k)
		}
		groups[k] = append(groups[k], i)
	}
	for _, k := range kinds {
		var chance, centre float64
		for _, i := range groups[k] {
			p := steps[i].P.Float64()
			chance, centre = chance+p, centre+float64(p*sizes[i])
		}
		perRun := float64(chance * times)
		if perRun > 1/stats.Largest && perRun < min(seldom, missable/float64(sc.runs)) {
			centre /= chance
			typical := slices.MinFunc(groups[k], func(i, j int) int { return cmp.Compare(math.Abs(sizes[i]-centre), math.Abs(sizes[j]-centre)) })
			all = append(all, rare{steps[typical], perRun, perRun * math.Abs(centre-mean)})
		}
	}
	slices.SortStableFunc(all, func(a, b rare) int { return cmp.Compare(b.weight, a.weight) })
	return all
}

// mayMoveAMean is false for a tally that has no total, and changes nothing.
func (s *statement) mayMoveAMean() bool {
	return s.Action != ir.Tally || s.X.Body.Type.Kind == ir.Number || len(s.X.Body.Sets) > 0
}

// statesLeft returns the values of the states that a roll may set, as it left them.
func (sc *scout) statesLeft(s *statement, step solve.Step) (values []ir.Value) {
	for _, cell := range s.X.Body.Sets {
		if state, ok := sc.Pack.Program().Cell(int(cell)).(*ir.Var); ok {
			values = append(values, step.Env.State[state.Index])
		}
	}
	return values
}

// sizeOf adds up the numbers in a value, or in a row's cells. It only guides the search.
func sizeOf(v ir.Value) (size float64) {
	switch v.Kind() {
	case ir.Number:
		return min(max(v.Num().Float64(), -stats.Largest), stats.Largest)
	case ir.Bool:
		if v.Bool() {
			return 1
		}
	case ir.Row:
		table, row := v.Row()
		for _, column := range table.Columns {
			if column.Type.Kind == ir.Number {
				size += sizeOf(column.Values[row])
			}
		}
	case ir.List, ir.Record:
		for _, item := range v.Items() {
			size += sizeOf(item)
		}
	}
	return size
}

// playWhatIfs plays the weightiest of each roll's first, as many as the simulation can spare.
func (sc *scout) playWhatIfs() {
	slices.SortStableFunc(sc.whatIfs, func(a, b whatIf) int { return cmp.Compare(a.rank, b.rank) })
	sc.whatIfs = sc.whatIfs[:min(int64(len(sc.whatIfs)), 4+sc.runs/20, 100)]
	for i := range sc.whatIfs {
		w := &sc.whatIfs[i]
		w.forced = sc.replay(w.run, func(_ *actor.Actor, s *statement, visit int64, _ []ir.Value) *solve.Step {
			if s == w.statement && visit == w.visit {
				return &w.Step
			}
			return nil
		})
	}
	sc.whatIfs = slices.DeleteFunc(sc.whatIfs, func(w whatIf) bool { return w.usual == nil || w.forced == nil })
}

// addDoubts gives an estimate what its Caveats tell of.
func (sc *scout) addDoubts(e *Estimate, f *figure, read func(*watch) float64) {
	e.LeftOut, e.Outlier = sc.leftOut(*e, f, read), f.Spread.Outlier()
}

// leftOut returns the chief of what a figure's interval leaves out, or nil. A
// result was not seen if it takes its run far beyond all those that were.
func (sc *scout) leftOut(e Estimate, f *figure, read func(*watch) float64) *Rarity {
	seen := f.Spread.Figures()
	least, most := seen[0], seen[len(seen)-1]
	margin := most - least + float64(1e-3*max(math.Abs(least), math.Abs(most))) // the spread has four digits
	if e.Low == e.High {
		least, most, margin = e.Mean, e.Mean, 1e-9*math.Abs(e.Mean)
	}
	var chief *whatIf
	var shift, largest float64
	for i := range sc.whatIfs {
		w := &sc.whatIfs[i]
		if x := read(w.forced); x < least-margin || x > most+margin {
			part := float64(w.perRun * (x - read(w.usual)))
			shift += part
			if math.Abs(part) > largest {
				chief, largest = w, math.Abs(part)
			}
		}
	}
	if chief == nil || max(math.Abs(shift), largest) <= (e.High-e.Low)/8 {
		return nil
	}
	body := chief.X.Body
	r := &Rarity{show.Source(body.Span), chief.Value, 0, stats.Tidy(e.Mean + shift), show.FormatOf(body)}
	if left := sc.statesLeft(chief.statement, chief.Step); chief.Action == ir.Perform {
		r.Value = slices.MaxFunc(left, func(a, b ir.Value) int { return cmp.Compare(math.Abs(sizeOf(a)), math.Abs(sizeOf(b))) })
	}
	for _, w := range sc.whatIfs { // the same result, at other moments of a run
		if w.statement == chief.statement && w.rank == chief.rank {
			r.PerRun = stats.Tidy(r.PerRun + w.perRun)
		}
	}
	return r
}
