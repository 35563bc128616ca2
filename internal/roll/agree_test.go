package roll

import (
	"fmt"
	"io/fs"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
)

// twins rolls with the roller and with eval, each on its own memory.
type twins struct {
	*testing.T
	program    *ir.Program
	compiler   Compiler
	fast, slow eval.Env
	frames     map[*ir.Rule]*Frame
	tally      *tally
}

// tally counts the rolls that eval can do, and those of them that the roller gave up on.
type tally struct{ sound, givenUp int }

func newTwins(t *testing.T, p *ir.Program) *twins {
	return &twins{T: t, program: p, compiler: Compiler{Program: p}, fast: eval.NewEnv(p), slow: eval.NewEnv(p), frames: map[*ir.Rule]*Frame{}, tally: new(tally)}
}

func parse(t *testing.T, text string) *twins {
	t.Helper()
	p, err := check.Parse("test.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return newTwins(t, p)
}

func (w *twins) set(stat *ir.Var, v ir.Value) {
	w.fast.Stats[stat.Index], w.slow.Stats[stat.Index] = v, v
	for _, f := range w.frames {
		for _, readers := range f.Readers() {
			if readers.Stat == stat.Index {
				f.Forget(readers)
			}
		}
	}
}

func memory(env *eval.Env) string {
	text := fmt.Sprint(env.State)
	for _, bag := range env.Bags {
		if bag.Count > 0 {
			text += fmt.Sprint(bag.Drawn, bag.Count)
		}
		text += ";"
	}
	return text
}

// resultOf is Frame.Value, but takes each ball for the number wanted in its
// place, if it holds that and has its nearest float.
func resultOf(f *Frame, x Word, t *ir.Type, want ir.Value) ir.Value {
	switch {
	case f.IsExact(x, t):
		return f.Value(x, t)
	case t.Kind == ir.Number:
		exactly := func(x float64) num.Num { return num.FromRat(new(big.Rat).SetFloat64(x)) }
		b, length := x.ball()
		off := exactly(b.Hi).Add(exactly(b.Lo)).Sub(want.Num()).Abs()
		if f.Float(x) != want.Num().Float64() || exactly(b.Radius).Less(off) || length < int64(want.Num().Bits()) {
			return ir.OfText(fmt.Sprint(b, length))
		}
		return want
	case partsIn(x, t) != len(want.Items()):
		return ir.OfText("a list of another length")
	}
	parts := make([]ir.Value, partsIn(x, t))
	for i := range parts {
		parts[i] = resultOf(f, f.Part(x, i), partType(t, i), want.Items()[i])
	}
	if t.Kind == ir.Record {
		return ir.OfRecord(f.shape(x), parts)
	}
	return ir.OfList(parts)
}

// roll fails the test unless the roller gives what eval does, or gives up and changes nothing.
func (w *twins) roll(rule *ir.Rule, next uint64, args ...ir.Value) (v ir.Value, gaveUp bool, err error) {
	w.Helper()
	f := w.frames[rule]
	if f == nil {
		f = new(w.compiler.Compile(&rule.Query, rule.Params).NewFrame(&w.fast))
		w.frames[rule] = f
	}
	before, draws := memory(&w.slow), draw.Roll{Next: next}
	f.unit.Begin(f, next)
	if !f.unit.PassWhole(f, args) {
		f.Pass(args)
	}
	x := f.unit.Run(f)
	for _, param := range rule.Params[len(args):] {
		args = append(args, param.Default)
	}
	machine := eval.Machine{Env: &w.slow, Chooser: &draws}
	if v, err = machine.Call(rule, args); err == nil {
		w.tally.sound++
	}
	switch gaveUp = f.GaveUp(); {
	case gaveUp:
		if f.Undo(); memory(&w.fast) != before {
			w.Fatalf("%s gave up, and left %s where there was %s", rule.Name, memory(&w.fast), before)
		}
		if err == nil {
			w.tally.givenUp++
		}
		machine = eval.Machine{Env: &w.fast, Chooser: &draw.Roll{Next: next}}
		machine.Call(rule, args) // as an actor would
	case err != nil:
		w.Fatalf("%s gave %v, where eval fails: %v", rule.Name, f.Value(x, rule.Body.Type), err)
	default:
		got := resultOf(f, x, rule.Body.Type, v)
		if !got.Equal(v) || got.String() != v.String() || memory(&w.fast) != memory(&w.slow) || f.Next() != draws.Next {
			w.Fatalf("%s, given %v at %#x with stats %v from %s\nroll: %v, leaving %s, next %#x\neval: %v, leaving %s, next %#x",
				rule.Span.Text(), args, next, w.slow.Stats, before, got, memory(&w.fast), f.Next(), v, memory(&w.slow), draws.Next)
		}
	}
	return v, gaveUp, err
}

var (
	everyday = []num.Num{num.Zero, num.One, num.Int(2), num.Int(3), num.Int(5), num.Int(14), num.Int(50), num.Int(-1), num.Ratio(1, 5), num.Ratio(5, 2)}
	awkward  = append(slices.Clone(everyday), num.Ratio(-7, 3), num.Int(1<<31), num.Ratio(1<<40+1, 1<<39), num.Pow10(-20).Add(num.One))
)

// allowed returns a value that a variable allows.
func allowed(random *rand.Rand, v *ir.Var, numbers []num.Num) ir.Value {
	switch {
	case v.Domain.Items != nil:
		return v.Domain.Items[random.IntN(len(v.Domain.Items))]
	case v.Type.Kind == ir.Bool:
		return ir.OfBool(random.IntN(2) == 0)
	case v.Type.Kind != ir.Number:
		return v.Default
	}
	for range 20 {
		if x := ir.OfNum(numbers[random.IntN(len(numbers))]); v.Check(diag.Span{}, x) == nil {
			return x
		}
	}
	return v.Default
}

// exercise rolls every rule, with stats and arguments that change.
func (w *twins) exercise(seed uint64, rounds int, numbers []num.Num) {
	w.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	for round := range rounds {
		if round%2 == 1 && len(w.slow.Stats) > 0 {
			stat := w.program.Stat(random.IntN(len(w.slow.Stats)))
			w.set(stat, allowed(random, stat, numbers))
		}
		for _, rule := range w.program.Rules {
			var args []ir.Value
			for _, param := range rule.Params {
				if round%3 != 0 || rule.NeedsArguments() {
					args = append(args, allowed(random, param, numbers))
				}
			}
			w.roll(rule, random.Uint64(), args...)
		}
	}
}

// formsFor gives every other pack all the forms, which would crowd the plainest out of the rest.
func formsFor(seed uint64) packgen.Forms { return packgen.AllForms * packgen.Forms(seed%2) }

func generated(t *testing.T, seed uint64, total *tally) {
	text := packgen.PackWith(seed, formsFor(seed))
	defer func() {
		if t.Failed() {
			t.Logf("pack %d:\n%s", seed, text)
		}
	}()
	w := parse(t, text)
	w.tally = total
	w.exercise(seed, 12, everyday)
	w.tally = new(tally)
	w.exercise(seed, 8, awkward)
}

func TestAgreesOnGeneratedPacks(t *testing.T) {
	var total tally
	for seed := range uint64(1500) {
		generated(t, seed, &total)
	}
	// The packs hold numbers near 2^63 on purpose.
	if t.Logf("%+v", total); total.givenUp > total.sound/15 {
		t.Errorf("the roller gave up on %d of %d sound rolls", total.givenUp, total.sound)
	}
}

func FuzzAgrees(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { generated(t, seed, new(tally)) })
}

func TestAgreesOnBuiltInPacks(t *testing.T) {
	files := os.DirFS("../../packs")
	paths, _ := fs.Glob(files, "*/*.luck")
	if len(paths) < 10 {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			p, err := check.Load(files, path, check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			w := newTwins(t, p)
			if w.exercise(1, 150, everyday); w.tally.givenUp > 0 {
				t.Errorf("the roller gave up on %d of %d sound rolls", w.tally.givenUp, w.tally.sound)
			}
			w.exercise(2, 50, awkward)
		})
	}
}
