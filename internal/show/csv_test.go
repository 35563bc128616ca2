package show_test

import (
	"testing"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

func TestTextNeverBecomesAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"half-plate; +1":     "half-plate;' +1",
		"sword; shield, a=b": "sword; shield, a=b",
		"=1+1":               "'=1+1",
		" +1":                "' +1",
		"-x":                 "'-x",
		"@SUM(A1)":           "'@SUM(A1)",
		"\t=1":               "'\t'=1",
		"'tis":               "''tis",
		"a\n=1":              "a\n'=1",
		`a;"=1";'=2`:         `a;'"=1";''=2`,
	} {
		if cell := show.Cell(ir.OfText(text)); cell != want || show.Unguard(cell) != text {
			t.Errorf("%q is written %q, want %q, and read back as %q", text, cell, want, show.Unguard(cell))
		}
	}
}
