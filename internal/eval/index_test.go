package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// A copy of a table's rows has no index, so it is gone through row by row.
func TestAnIndexChangesNeitherRowsNorWork(t *testing.T) {
	var text strings.Builder
	text.WriteString("table t numbered\n| who | n | long |\n")
	for i := range 60 {
		fmt.Fprintf(&text, "| m%d | %d/2 | %s |\n", i%7, i%5, strings.Repeat("x", 1+i*20))
	}
	filters := []string{`x.who == "m3"`, `"m0" == x.who`, `x.who == who and x.n > 1 and x.n < 2`, `x.who == "nobody"`, `x.n == 1.5`, `x.long == "x"`, `x.who == "m1" or x.n == 0`}
	for i, filter := range filters {
		fmt.Fprintf(&text, "rule r%d(rows = [t[1]], who = \"\") = [x for x in rows if %s]\n", i, filter)
	}
	prog, err := check.Parse("p.luck", text.String(), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rows := prog.Tables[0].Rows
	if found, indexed := prog.Tables[0].RowsWith(prog.Tables[0].Columns[1], ir.OfText("m3")); !indexed || len(found) != 9 {
		t.Errorf("m3 is in rows %v (indexed: %t), want 4, 11, … 60", found, indexed)
	}
	for i, rule := range prog.Rules {
		var got [2]string
		for side, list := range []ir.Value{rows, ir.OfList(append([]ir.Value(nil), rows.Items()...))} {
			m := &eval.Machine{Env: new(eval.NewEnv(prog))}
			v, err := m.Call(rule, []ir.Value{list, ir.OfText("m2")})
			got[side] = fmt.Sprint(v, err, m.Work())
		}
		if got[0] != got[1] {
			t.Errorf("%s: %s by the index, and %s without", filters[i], got[0], got[1])
		}
	}
}
