package check_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
)

// FuzzLoad wants every mistake to have a place, and every rule that loads to
// give an error or a value of its type.
func FuzzLoad(f *testing.F) {
	for line := range strings.Lines(mistakes + systemMistakes) {
		declaration, _, _ := strings.Cut(line, "#!")
		f.Add(strings.TrimSpace(declaration))
	}
	for seed := range uint64(5) {
		f.Add(packgen.Pack(seed))
		f.Add(packgen.PackWith(seed, packgen.AllForms))
	}
	f.Fuzz(func(t *testing.T, text string) {
		prog, err := check.Parse("p.luck", text, check.Options{})
		if err != nil {
			prog, err = check.Parse("p.luck", prelude+text, check.Options{})
		}
		for _, e := range diag.All(err) {
			if !strings.HasPrefix(e.Error(), "p.luck") || e.Message == "" {
				t.Fatalf("an error has no place: %v", e)
			}
		}
		if err != nil {
			return
		}
		env := eval.NewEnv(prog)
		machine := eval.Machine{Env: &env, Chooser: new(draw.Roll)}
		for _, rule := range prog.Rules {
			var args []ir.Value
			for _, param := range rule.Params {
				args = append(args, param.Default)
			}
			if rule.NeedsArguments() {
				continue
			}
			if v, err := machine.Call(rule, args); err == nil && !hasType(v, rule.Body.Type) {
				t.Fatalf("rule %s gave %v, which is not %v", rule.Name, v.Brief(), rule.Body.Type)
			}
		}
	})
}

func hasType(v ir.Value, t *ir.Type) bool {
	if table, _ := v.Row(); v.Kind() != t.Kind || v.Kind() == ir.Never || table != t.Table {
		return false
	}
	for i, part := range v.Items() {
		if t.Kind == ir.List && !hasType(part, t.Elem) || t.Kind == ir.Record && !hasType(part, t.Fields[i]) {
			return false
		}
	}
	return true
}
