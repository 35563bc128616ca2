package syntax

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestMistakes(t *testing.T) {
	data, err := os.ReadFile("testdata/mistakes.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, cases, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n\n")
	escapes := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\u200b`, "\u200b")
	for c := range strings.Lines(strings.ReplaceAll(cases, "\n\t", "\t")) {
		input, want, _ := strings.Cut(strings.TrimSpace(c), "\t")
		_, errs := Parse(text(escapes.Replace(input)))
		var got []string
		for _, e := range errs {
			line, column := e.Span.Position()
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%d:%d %s | %s", line, column, e.Message, e.Hint), " | "))
		}
		if strings.Join(got, "\t") != want {
			t.Errorf("%s\n got %s\nwant %s", input, strings.Join(got, "\t"), want)
		}
	}
}

func TestMistakesKeepNames(t *testing.T) {
	file, errs := Parse(text(`
rule a = (1 +
stat b = 1
rlue c = 2
event d, e f
@name 'G'
rule g {
  rule: 1
  source: ?
}
stta h = 3
rule i = 1
  + 2
table j
  | k |
  | l
  | m |
@luck stat n = 1
`))
	const want = "[BadDecl{Name:a} Var{Name:b Default:1} BadDecl{Name:c} BadDecl{Name:d} BadDecl{Name:e} BadDecl{} " +
		`BadDecl{Name:g} BadDecl{Name:h} BadDecl{Name:i} BadDecl{Name:j} Var{Name:n Annotations:[Annotation{Key:"luck"}] Default:1}]`
	if got := show(file.Decls); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	var places []string
	for _, e := range errs {
		places = append(places, fmt.Sprint(e.Name, e.Span.Line()))
	}
	if got, want := strings.Join(places, " "), "a2 c4 d5 6 g9 h11 i13 j16 18"; got != want {
		t.Errorf("errors at %s, want %s", got, want)
	}
}

func TestMistakesInExpressions(t *testing.T) {
	for input, want := range map[string]string{
		" ":        "expected a value, but there is nothing",
		"1\n2":     `expected an operator or the end of the expression, but found "2"`,
		"max(1":    `this "(" is never closed`,
		"\"\xff\"": "this text is not UTF-8",
		"1 \xff":   "expected an operator or the end of the expression, but found a character that is not UTF-8",
	} {
		x, errs := ParseExpr(text(input))
		if _, bad := x.(*Bad); !bad || len(errs) != 1 || errs[0].Message != want {
			t.Errorf("%q: got %v, want %s", input, errs, want)
		}
	}
}
