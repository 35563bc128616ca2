package solve

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// odometer is a Chooser that makes every series of choices in turn, one series a roll.
type odometer struct {
	path []turn
	at   int
	p    num.Num // of the choices made so far
}

type turn struct{ taken, of int64 }

func (o *odometer) choose(options int64) int64 {
	if o.at == len(o.path) {
		o.path = append(o.path, turn{0, options})
	}
	o.at++
	return o.path[o.at-1].taken
}

func (o *odometer) advance() bool {
	for last := len(o.path) - 1; last >= 0; last-- {
		if o.path[last].taken++; o.path[last].taken < o.path[last].of {
			o.path = o.path[:last+1]
			return true
		}
	}
	return false
}

func (o *odometer) Below(n num.Num) num.Num {
	options, _ := num.Min(n, num.Int(1<<62)).Int64()
	o.p = o.p.Div(n)
	return num.Int(o.choose(options))
}

func (o *odometer) Chance(p num.Num) bool {
	return o.Pick(2, func(i int) num.Num { return []num.Num{p, num.One}[i] }) == 0
}

func (o *odometer) Pick(n int, running func(int) num.Num) int {
	var possible []int
	var weights []num.Num
	for i, before := 0, num.Zero; i < n; i, before = i+1, running(i) {
		if weight := running(i).Sub(before); weight.Sign() > 0 {
			possible, weights = append(possible, i), append(weights, weight)
		}
	}
	taken := o.choose(int64(len(possible)))
	o.p = o.p.Mul(weights[taken].Div(running(n - 1)))
	return possible[taken]
}

// truth is all that can happen in a roll.
type truth struct {
	odds    map[string]num.Num // by value and memory
	values  map[string]num.Num
	errors  map[string]bool
	notes   map[seen]bool
	limited bool // it met a limit, or had too many paths to try
}

// show is String, but alike for records whose fields were written in different orders.
func show(v ir.Value) string {
	if v.Kind() != ir.List && v.Kind() != ir.Record {
		return v.String()
	}
	return showAll(v.Items())
}

func showAll(values []ir.Value) string {
	text := "["
	for _, v := range values {
		text += show(v) + " "
	}
	return text + "]"
}

func describe(v ir.Value, env *eval.Env) string {
	text := show(v) + showAll(env.State)
	for _, bag := range env.Bags {
		text += " bag"
		if bag.Count > 0 {
			text += fmt.Sprint(bag.Drawn)
		}
	}
	return text
}

// seen is what Solver.Watch promises of a note.
type seen struct {
	node  *ir.Node
	index int
	asked string
}

func watcher(notes map[seen]bool) func(eval.Note) {
	return func(note eval.Note) {
		switch note.Node.Op {
		case ir.If, ir.PickArms, ir.Pick, ir.Take, ir.TakeDistinct, ir.Draw, ir.Chance:
			notes[seen{note.Node, note.Index, note.Asked.Exact()}] = true
		}
	}
}

func bruteForce(q *ir.Query, start *eval.Env, paths int) truth {
	all := truth{odds: map[string]num.Num{}, values: map[string]num.Num{}, errors: map[string]bool{}, notes: map[seen]bool{}}
	env, chooser := start.Clone(), new(odometer)
	m := eval.Machine{Env: &env, Chooser: chooser, Watch: watcher(all.notes)}
	for more := true; more && !all.limited; more = chooser.advance() {
		chooser.at, chooser.p = 0, num.One
		v, err := m.Run(q)
		paths--
		all.limited = paths < 0 || diag.IsLimit(err)
		if err != nil {
			all.errors[err.Error()] = true
			continue
		}
		key := describe(v, &env)
		all.odds[key], all.values[show(v)] = all.odds[key].Add(chooser.p), all.values[show(v)].Add(chooser.p)
		m.Undo()
	}
	return all
}

// disagreement returns how the solver differs from the truth, or "".
func disagreement(t *testing.T, s *Solver, q *ir.Query, env *eval.Env, want truth) string {
	notes := map[seen]bool{}
	s.Watch = watcher(notes)
	steps, err := s.Steps(t.Context(), q, env)
	s.Watch = nil
	d, distErr := s.Dist(t.Context(), q, env)
	if len(want.errors) > 0 || err != nil || distErr != nil {
		if err == nil || distErr == nil || !want.errors[err.Error()] || !want.errors[distErr.Error()] {
			return fmt.Sprintf("the errors are %v and %v, want one of %q", err, distErr, slices.Sorted(maps.Keys(want.errors)))
		}
		return ""
	}
	odds, values := map[string]num.Num{}, map[string]num.Num{}
	for _, step := range steps {
		odds[describe(step.Value, step.Env)] = step.P
	}
	for i := range d.Len() {
		values[show(d.Value(i))] = d.P(i)
		if i > 0 && ir.Compare(d.Value(i-1), d.Value(i)) >= 0 {
			return fmt.Sprintf("%s comes before %s", d.Value(i-1), d.Value(i))
		}
	}
	switch {
	case len(steps) != len(odds) || !maps.EqualFunc(odds, want.odds, num.Num.Equal):
		return fmt.Sprintf("the steps are\n%v, want\n%v", odds, want.odds)
	case !maps.EqualFunc(values, want.values, num.Num.Equal):
		return fmt.Sprintf("the odds are\n%v, want\n%v", values, want.values)
	}
	for _, either := range []map[seen]bool{notes, want.notes} {
		for note := range either {
			if notes[note] != want.notes[note] {
				return fmt.Sprintf("told of %+v at %s: %t", note, note.node.Span, notes[note])
			}
		}
	}
	return ""
}

func parseQuestion(t testing.TB, pack, expr string) (*ir.Program, *ir.Query, *eval.Env) {
	t.Helper()
	program, err := check.Parse("test.luck", pack, check.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, pack)
	}
	q, err := check.Query(program, expr, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := eval.NewEnv(program)
	return program, q, &env
}
