package eval_test

import (
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
)

func TestEveryPureFunctionIsEvaluated(t *testing.T) {
	for op := range ir.Ops() {
		if op.String() == "" || op.Class() == 0 {
			t.Fatalf("operator %d is not in the table", op)
		}
		if !op.Pure() || op.Signature() == nil {
			continue
		}
		q, err := check.Query(new(ir.Program), packgen.Example(op), nil)
		if err != nil {
			t.Fatalf("%s: %v", op, err)
		}
		if v, err := new(eval.Machine).Run(q); err != nil || v.Kind() != q.Body.Type.Kind {
			t.Errorf("%s gives %v, %v; want %s", packgen.Example(op), v, err, q.Body.Type)
		}
	}
}
