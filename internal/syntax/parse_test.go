package syntax

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
)

func TestExpressions(t *testing.T) {
	for _, c := range [][2]string{
		// Literals and names.
		{`[1_000, 0.04, 12.5%, 500ms, 8s, 2min, 1h]`, `List{Items:[1000 1/25 1/8 1/2 8 120 3600]}`},
		{`[d20, 3d6, 0d6, d0, 1_0d4]`, `List{Items:[<1 d 20> <3 d 6> <0 d 6> <1 d 0> <10 d 4>]}`},
		{`[d, d6x, D6, d_6, _d6, d6_, удача, 運, cafe` + "\u0301" + `, भाग्य]`, `List{Items:[d d6x D6 d_6 _d6 d6_ удача 運 cafe` + "\u0301" + ` भाग्य]}`},
		{`"\"\\\/\b\f\n\r\t\u00e9\ud83c\uDFB2 # é"`, `"\"\\/\b\f\n\r\té🎲 # é"`},
		{`"\\"`, `"\\"`},
		{`"\ufffd�"`, `"��"`},
		{"1\u00a0+\u30002", `(+ 1 2)`},
		{"\n\n  true # yes\r\n\n", `true`},

		// The table of operators.
		{`1 - 2 - 3 * 4 / 5 // 6 mod 7`, `(- (- 1 2) (mod (// (/ (* 3 4) 5) 6) 7))`},
		{`-2 ^ 2`, `(- (^ 2 2))`},
		{`2 ^ -2 * 3`, `(* (^ 2 (- 2)) 3)`},
		{`2 ^ 3 ^ -4 ^ 5`, `(^ 2 (^ 3 (- (^ 4 5))))`},
		{`-a * --b`, `(* (- a) (- (- b)))`},
		{`a or b and not not c == d or e`, `(or (or a (and b (not (not (== c d))))) e)`},
		{`not a in b and c`, `(and (not (in a b)) c)`},
		{`(1 < 2) == true`, `(== (< 1 2) true)`},
		{`2 of 3 of a or b`, `Repeat{Count:2 X:Repeat{Count:3 X:(or a b)}}`},
		{`1 + n of d20 >= 5`, `Repeat{Count:(+ 1 n) X:(>= <1 d 20> 5)}`},
		{`1..6`, `Range{From:1 To:6}`},
		{`0.5..1.5 step 25%`, `Range{From:1/2 To:3/2 Step:1/4}`},
		{`x in -1..n + 1 step 2 * k`, `(in x Range{From:(- 1) To:(+ n 1) Step:(* 2 k)})`},
		{`step..step step step`, `Range{From:step To:step Step:step}`},
		{`-f(1, 2,)[3].a ^ g()`, `(- (^ Selector{X:Index{X:Call{Name:f Args:[1 2]} Key:3} Name:a} Call{Name:g}))`},

		// if and pick reach right, and may end any operator.
		{`1 + if a then 2 else 3 + 4`, `(+ 1 If{Cond:a Then:2 Else:(+ 3 4)})`},
		{`2 ^ -if a then 1 else 2 of x`, `(^ 2 (- If{Cond:a Then:1 Else:Repeat{Count:2 X:x}}))`},
		{`if a then if b then 1 else 2 else if c then 3 else 4`, `If{Cond:a Then:If{Cond:b Then:1 Else:2} Else:If{Cond:c Then:3 Else:4}}`},
		{`a == pick x in 1..3 by x + 1`, `(== a PickFrom{Name:x From:Range{From:1 To:3} By:(+ x 1)})`},
		{`pick x in xs take 2`, `PickFrom{Name:x From:xs Take:2}`},
		{`pick x in xs by otherwise otherwise 0`, `PickFrom{Name:x From:xs By:otherwise Otherwise:0}`},
		{`2 * pick { 1 => a, }.b + 3`, `(+ (* 2 Selector{X:PickArms{Arms:[Arm{Weight:1 X:a}]} Name:b}) 3)`},
		{`pick { else => 1 }`, `PickArms{Else:1}`},

		// Brackets.
		{`[]`, `List{}`},
		{`[x for x in xs if x > 1]`, `Comprehension{Name:x X:x From:xs Cond:(> x 1)}`},
		{`[if a then b else c for x in xs]`, `Comprehension{Name:x X:If{Cond:a Then:b Else:c} From:xs}`},
		{`{ if: 1, d6: 2, }.if.true`, `Selector{X:Selector{X:Record{Fields:[Field{Name:if X:1} Field{Name:d6 X:2}]} Name:if} Name:true}`},
		{`{ let a = 1;; set b = 2; a; }`, `Block{Statements:[Statement{Name:a X:1} Statement{Set:true Name:b X:2}] Result:a}`},

		// Line breaks.
		{"1 +\n\n # why\n 2 of\n not\n -\n x", `Repeat{Count:(+ 1 2) X:(not (- x))}`},
		{"(1\n+ 2\n) * [\n3\n- 4\n]", `(* (+ 1 2) List{Items:[(- 3 4)]})`},
		{"if a\nthen\n1\nelse\nif b then 2\n\nelse 3", `If{Cond:a Then:1 Else:If{Cond:b Then:2 Else:3}}`},
		{"pick x in\nxs by\n1 take\n2", `PickFrom{Name:x From:xs By:1 Take:2}`},
		{"pick x in xs by 1 otherwise\n1..\n2 step\n3", `PickFrom{Name:x From:xs By:1 Otherwise:Range{From:1 To:2 Step:3}}`},
		{"pick {\n1 =>\nif a then b\nelse c\nelse => d\n}", `PickArms{Arms:[Arm{Weight:1 X:If{Cond:a Then:b Else:c}}] Else:d}`},
		{"({ let a = b\n(c) })", `Block{Statements:[Statement{Name:a X:b}] Result:c}`},
		{"[{ let a = (1\n- 2)\n-a }\n- 3]", `List{Items:[(- Block{Statements:[Statement{Name:a X:(- 1 2)}] Result:(- a)} 3)]}`},
		{"{ let a = x.by\n[a] }", `Block{Statements:[Statement{Name:a X:Selector{X:x Name:by}}] Result:List{Items:[a]}}`},
		{"{\na:\n1..2\nstep: x.or\nthen: 3,\nelse: 4\n}", `Record{Fields:[Field{Name:a X:Range{From:1 To:2}} Field{Name:step X:Selector{X:x Name:or}} Field{Name:then X:3} Field{Name:else X:4}]}`},
	} {
		x, errs := ParseExpr(text(c[0]))
		if errs != nil {
			t.Errorf("%q: %v", c[0], errs)
		} else if got := show(x); got != c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestDeclarations(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"game \"A\"\ninclude \"b.luck\" # end", `Game{Title:"A"} Include{Path:"b.luck"}`},
		{`override stat stat = 0 in 0..6 step 1`, `Var{Name:stat Override:true Default:0 In:Range{From:0 To:6 Step:1}}`},
		{`state s = not (a in b) in c`, `Var{Name:s State:true Default:(not (in a b)) In:c}`},
		{`stat s = if a in b then 1 else 2 in c`, `Var{Name:s Default:If{Cond:(in a b) Then:1 Else:2} In:c}`},
		{"rule f(a, b = 1 in c,\n d in e,) =\n a in b", `Rule{Name:f Params:[Param{Name:a} Param{Name:b Default:1 In:c} Param{Name:d In:e}] Body:(in a b)}`},
		{`rule f { a: 1 }`, `Rule{Name:f Body:Record{Fields:[Field{Name:a X:1}]}}`},
		{`rule f() { rule }`, `Rule{Name:f Body:Block{Result:rule}}`},
		{"rule a = otherwise\nrule b = x.then\nrule c = 1 +\nsource", `Rule{Name:a Body:otherwise} Rule{Name:b Body:Selector{X:x Name:then}} Rule{Name:c Body:(+ 1 source)}`},
		{`bag b = p in ps by p`, `Bag{Name:b Item:p From:ps By:p}`},
		{"## Both.\nevent a,\n event,\nevent c,", `Event{Name:a Doc:"Both."} Event{Name:event Doc:"Both."} Event{Name:c}`},

		{`table t from "a" with in in u blank 0 numbered with b as list in v sheet "S" with c as ranges`,
			`Table{Name:t From:"a" Sheet:"S" Numbered:true With:[With{Column:in In:u} With{Column:b As:"list" In:v} With{Column:c As:"ranges"}] Blank:0}`},
		{`table from from "a.xlsx" sheet "S" numbered`, `Table{Name:from From:"a.xlsx" Sheet:"S" Numbered:true}`},
		{"table t numbered # why\n|a|B c|\n|:-|-:|\n# note\n\n | x \\| y | #1 \"| # z\n|-|-|\n|---|---|\n||\nstat s = 1",
			`Table{Name:t Numbered:true Rows:[["a" "B c"] ["x | y" "#1 \""] ["-" "-"] [""]]} Var{Name:s Default:1}`},

		{"## One\n@a\n# plain\n##   two  \n##\n@b.pt-BR -1..2\n  ##three\nstat s = 1",
			`Var{Name:s Doc:"One\n  two\n\nthree" Annotations:[Annotation{Key:"a"} Annotation{Key:"b.pt-BR" Value:Range{From:(- 1) To:2}}] Default:1}`},
		{"## Cut off.\n \nevent a ## Trailing.\n@set\n\nevent b\n## Nothing.", `Event{Name:a} Event{Name:b Annotations:[Annotation{Key:"set"}]}`},

		{`source s {}`, `Source{Name:s}`},
		{"source ranks ranks 4 copies n { on += 1; after *=\n2 }",
			`Source{Name:ranks Ranks:4 Copies:n Changes:[Change{Stat:on Op:"+=" Amount:1} Change{Stat:after Op:"*=" Amount:2}]}`},
		{"source s {\non every every 2 if c for 3 until until stacks 4 { a -= 1 }\nafter 5 without e for 6 until f {}\n}",
			`Source{Name:s Triggers:[Trigger{Event:every Until:until Every:2 If:c For:3 Stacks:4 Changes:[Change{Stat:a Op:"-=" Amount:1}]} Trigger{Event:e Until:f Wait:5 For:6}]}`},

		{`expect about about -2.5%`, `Expect{X:about Verb:"about" Figure:(- 1/40)}`},
		{"expect a rises with b\nexpect a falls with with\nexpect a ignores b",
			`Expect{X:a Verb:"rises" Axis:b} Expect{X:a Verb:"falls" Axis:with} Expect{X:a Verb:"ignores" Axis:b}`},
		{"expect a given b = 1,\n after = [2], after shot*30,\n 3s,\nexpect c given d = 1,",
			`Expect{X:a Given:[Setting{Target:b Value:1} Setting{Target:after Value:List{Items:[2]}}] After:[Step{Event:shot Times:30} Step{Wait:3}]} Expect{X:c Given:[Setting{Target:d Value:1}]}`},
		{"scenario s lasting 1min given a = 1, {\nevery t: e; about every 2:\n x == 1\nat 3: at = 4\n}",
			`Scenario{Name:s Lasting:60 Given:[Setting{Target:a Value:1}] Lines:[Line{When:"every" Time:t X:e} Line{When:"about every" Time:2 X:(== x 1)} Line{When:"at" Time:3 Set:at X:4}]}`},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			file, errs := Parse(text(strings.ReplaceAll(c[0], "\n", ending)))
			if errs != nil {
				t.Errorf("%q: %v", c[0], errs)
			} else if got := show(file.Decls); got != "["+c[1]+"]" {
				t.Errorf("%q:\n got %s\nwant [%s]", c[0], got, c[1])
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	file, _ := Parse(text("## Doc\n@a 1\noverride rule f = (1 + 2) * x.y # why\ntable t\n|  é\\|  | b |"))
	rule, table := file.Decls[0].(*Rule), file.Decls[1].(*Table)
	for want, at := range map[string]Expr{
		"override rule f = (1 + 2) * x.y": rule,
		"@a 1":                            rule.Annotations[0],
		"(1 + 2) * x.y":                   rule.Body,
		"x.y":                             rule.Body.(*Binary).Y,
		`é\|`:                             table.Rows[0][0],
	} {
		if got := at.Where().Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSteps(t *testing.T) {
	for input, want := range map[string]string{
		" \n":                 "[]",
		"healed, 3s, shot*50": "[Step{Event:healed} Step{Wait:3} Step{Event:shot Times:50}]",
		"a * 2,":              "[Step{Event:a Times:2}]",
	} {
		if steps, errs := ParseSteps(text(input)); errs != nil || show(steps) != want {
			t.Errorf("%q: got %s, %v; want %s", input, show(steps), errs, want)
		}
	}
	for _, input := range []string{"a b", "a\nb", "-3s", "a*", "a*b", ",", "3s*2", "3 s"} {
		if _, errs := ParseSteps(text(input)); len(errs) != 1 {
			t.Errorf("%q: got %v, want one error", input, errs)
		}
	}
}

func TestIsName(t *testing.T) {
	for name, want := range map[string]bool{
		"luck": true, "_1": true, "d": true, "d6x": true, "source": true, "Удача": true,
		"": false, "d6": false, "if": false, "1a": false, " a": false, "a b": false, "a#": false, "\u0301": false,
	} {
		if IsName(name) != want {
			t.Errorf("IsName(%q) = %v", name, !want)
		}
	}
}

func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/everything.luck")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// checkAnyText checks what holds of every input, however wrong.
func checkAnyText(t *testing.T, input string) {
	src := text(input)
	file, errs := Parse(src)
	x, exprErrs := ParseExpr(src)
	steps, stepErrs := ParseSteps(src)
	for _, tree := range []any{file.Decls, []Expr{x}, steps} {
		if height := checkTree(t, reflect.ValueOf(tree), whole(src)); height > MaxHeight {
			t.Errorf("height %d", height)
		}
	}
	if len(errs) > diag.MaxErrors {
		t.Errorf("%d errors", len(errs))
	}
	for _, decl := range file.Decls {
		if _, bad := decl.(*BadDecl); bad && errs == nil {
			t.Error("a bad declaration without an error")
		}
	}
	for _, err := range append(append(errs, exprErrs...), stepErrs...) {
		if message := err.Error(); err.Span.File != src || strings.ContainsAny(message, "\x1b\r") {
			t.Errorf("unfit error %q", message)
		}
	}
}

func TestEveryTruncation(t *testing.T) {
	pack := sample(t)
	if _, errs := Parse(text(pack)); errs != nil {
		t.Fatal(errs)
	}
	for end := range len(pack) {
		checkAnyText(t, pack[:end])
	}
}

func FuzzParse(f *testing.F) {
	for part := range strings.SplitSeq(sample(f), "\n\n") {
		f.Add(part)
	}
	f.Add(`pick { 1 => [x for x in 1..2], else => "\ud83c\udfb2" }`)
	f.Fuzz(checkAnyText)
}

func BenchmarkParse(b *testing.B) {
	src := text(strings.Repeat(sample(b), 100))
	b.SetBytes(int64(len(src.Text)))
	b.ReportAllocs()
	for b.Loop() {
		Parse(src)
	}
}
