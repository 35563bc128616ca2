package packgen

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
)

// samples gives, for each pattern, a template and a value that every function accepts.
var samples = map[ir.Pattern]struct{ template, value string }{
	ir.ANumber: {"$W", "2"}, ir.ABool: {"$B", "true"}, ir.AValue: {"$N", "2"}, ir.Bools: {"$b", "[true]"},
	ir.AList: {"$n", "[3, 1]"}, ir.AnOrderedList: {"$n", "[3, 1]"}, ir.Numbers: {"$n", "[3, 1]"}, ir.Candidates: {"$n", "[3, 1]"},
	ir.Lists: {"[$n, $n]", "[[3], [1]]"},
}

// Example returns a call of a function that does not fail.
func Example(op ir.Op) string {
	return call(op, func(p ir.Pattern) string { return samples[p].value })
}

func call(op ir.Op, argument func(ir.Pattern) string) string {
	var args []string
	for _, pattern := range op.Signature().Takes {
		args = append(args, argument(pattern))
	}
	return op.String() + "(" + strings.Join(args, ", ") + ")"
}

// A pure function that has no template of its own gets one from its signature.
func init() {
	kinds := map[ir.Pattern]kind{ir.ANumber: number, ir.AnItem: number, ir.ABool: boolean, ir.AList: numbers, ir.Numbers: numbers, ir.Bools: bools}
	written := fmt.Sprint(forms, itemForms, listForms, extras)
	for op := range ir.Ops() {
		if !op.Pure() || op.Signature() == nil {
			continue
		}
		if strings.Contains(written, op.String()+"(") {
			continue
		}
		k := kinds[op.Signature().Gives]
		template := call(op, func(p ir.Pattern) string { return samples[p].template })
		if op.CanFail() {
			template = "!" + template
		}
		forms[k] = append(forms[k], template)
	}
}
