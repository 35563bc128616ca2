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

func TestControlCharactersAreEscapedAndReadBack(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[2Jsword":   `\u001b[2Jsword`,
		"a\a\x7f\u009bb": `a\u0007\u007f\u009bb`,
		"fake\r=1":       `fake\u000d=1`,
		"two\nlines\tx":  "two\nlines\tx",
		`C:\users\u1`:    `C:\users\u1`,
		`\u001b`:         `\u005cu001b`,
		"\\\x1b":         `\\u001b`,
	} {
		if cell := show.Cell(ir.OfText(text)); cell != want || show.Unguard(cell) != text {
			t.Errorf("%q is written %q, want %q, and read back as %q", text, cell, want, show.Unguard(cell))
		}
	}
}
