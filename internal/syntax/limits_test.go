package syntax

import (
	"reflect"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
)

func TestNesting(t *testing.T) {
	for _, form := range [][2]string{
		{"(", ")"}, {"[", "]"}, {"{", "}"}, {"{a:", "}"}, {"f(", ")"}, {"x[", "]"}, {"(1+", ")"}, {"pick {1=>", "}"},
		{"-", ""}, {"not ", ""}, {"2^", ""}, {"2 of ", ""}, {"pick x in ", ""},
		{"if a then ", " else 2"}, {"if a then 1 else 2 + ", ""},
	} {
		for _, depth := range []int{MaxNesting, MaxNesting + 1, 100_000} {
			_, errs := Parse(text("rule r = " + strings.Repeat(form[0], depth) + "1" + strings.Repeat(form[1], depth)))
			if refused := len(errs) == 1 && errs[0].Limit; depth > MaxNesting && !refused || depth == MaxNesting && errs != nil {
				t.Errorf("%q, %d deep: %v", form[0], depth, errs)
			}
		}
	}
}

func TestHeight(t *testing.T) {
	for _, chain := range []func(n int) string{
		func(n int) string { return "1" + strings.Repeat("+1", n-1) },
		func(n int) string { return "a" + strings.Repeat(".b", n-1) },
		func(n int) string { return "a" + strings.Repeat("[1]", n-1) },
		func(n int) string { return strings.Repeat("if a then 1 else ", n-1) + "2" },
		func(n int) string { return "f(a" + strings.Repeat(".b", 499) + ", 1)" + strings.Repeat("*2", n-501) },
		func(n int) string { return "if a then 1 else if a" + strings.Repeat(" or a", n-3) + " then 2 else 3" },
	} {
		src := text(chain(MaxHeight))
		x, errs := ParseExpr(src)
		if height := checkTree(t, reflect.ValueOf([]Expr{x}), whole(src)); errs != nil || height != MaxHeight {
			t.Errorf("%.30s: height %d, %v", src.Text, height, errs)
		}
		for _, height := range []int{MaxHeight + 1, 100_000} {
			if _, errs := ParseExpr(text(chain(height))); !diag.IsLimit(errs.Err()) {
				t.Errorf("%.30s, %d high: %v", src.Text, height, errs)
			}
		}
	}
}

func TestWidthIsNotHeight(t *testing.T) {
	const n = 2 * MaxHeight
	pack := "rule a = [" + strings.Repeat("(-1),", n) + "]\nrule b {" + strings.Repeat("let x = 1 + 1\n", n) + "x }\n" +
		strings.Repeat("rule c { 1 }\n", n)
	if _, errs := Parse(text(pack)); errs != nil {
		t.Error(errs[0])
	}
}

func TestLongLists(t *testing.T) {
	for _, items := range []int{maxItems, maxItems + 1} {
		_, errs := ParseExpr(text("[" + strings.Repeat("a,", items) + "]"))
		if diag.IsLimit(errs.Err()) != (items > maxItems) {
			t.Errorf("%d items: %v", items, errs)
		}
	}
}

func TestHugeNumbers(t *testing.T) {
	digits := strings.Repeat("9", 1_000_000)
	for _, input := range []string{digits, "0." + digits, "d" + digits, digits + "d6"} {
		if _, errs := ParseExpr(text(input)); !diag.IsLimit(errs.Err()) {
			t.Errorf("%.10s: %v", input, errs)
		}
	}
}

func TestErrorsStopAtTheLimit(t *testing.T) {
	if _, errs := Parse(text(strings.Repeat("rule a = )\n", 10*diag.MaxErrors))); len(errs) != diag.MaxErrors {
		t.Errorf("%d errors", len(errs))
	}
}
