package format

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/syntax"
)

func text(s string) *diag.File { return &diag.File{Name: "t.luck", Text: s} }

func sample(t testing.TB) string {
	data, err := os.ReadFile("../../syntax/testdata/everything.luck")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func expectLayout(t *testing.T, input, want string) {
	t.Helper()
	if got, errs := Format(text(input)); errs != nil || got != want {
		t.Errorf("from:\n%s\ngot:\n%s\nwant:\n%s\nerrors: %v", input, got, want, errs)
	}
}

func TestRewrites(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{" \n\n", ""},
		{"\n\n\tstat a=1  \n\n\n\n #  why \nevent b , c\n\n", "stat a = 1\n\n#  why\nevent b, c\n"},
		{"# only", "# only\n"},
		{"rule a {\n\n1\n\n}", "rule a {\n  1\n}\n"},
		{"rule a=1 / 128+1/b+1.5/2+2*1 / 3+2^1/3+1/2/3", "rule a = 1/128 + 1 / b + 1.5 / 2 + 2 * 1/3 + 2 ^ 1 / 3 + 1/2 / 3\n"},
		{"rule a=[1 .. 6,1..n+1,- 1 / 2 .. 1]", "rule a = [1..6, 1 .. n + 1, -1/2..1]\n"},
		{"table t\n|a|b|\n|-|:-:|\n|🎲|e\u0301|#x\n|too|many|cells|\n|few|",
			"table t\n  | a   | b    |\n  | --- | :--: |\n  | 🎲  | e\u0301    |  #x\n  | too | many | cells |\n  | few |\n"},
		{"table t\n|a|\n|b\\ |", "table t\n  | a  |\n  | b\\ |\n"},
		{"event a\r\ntable t\n|b|#c\r\n", "event a\r\ntable t\r\n  | b |  #c\r\n"},
	} {
		expectLayout(t, c[0], c[1])
		expectLayout(t, c[1], c[1])
	}
}

func TestWideCellsStickOut(t *testing.T) {
	wide := strings.Repeat("w", widest+1)
	expectLayout(t, "table t\n|ab|\n|c|\n|"+wide+"|", "table t\n  | ab |\n  | c  |\n  | "+wide+" |\n")
}

// scramble changes the space at the start of each line and between its tokens.
func scramble(pack string, random *rand.Rand) string {
	var b strings.Builder
	for line := range strings.Lines(pack) {
		line = strings.TrimLeft(line, " ")
		end := 0
		for t := syntax.Scan(line, 0); t.Kind != syntax.EndToken && line[0] != '@'; t = syntax.Scan(line, end) {
			b.WriteString(line[end:t.Start] + strings.Repeat(" ", random.IntN(3)) + t.Text)
			end = t.End()
		}
		b.WriteString(line[end:])
	}
	return b.String()
}

func TestOneStyle(t *testing.T) {
	layouts, err := os.ReadFile("testdata/layouts.luck")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, pack := range []string{sample(t), strings.ReplaceAll(string(layouts), "\r\n", "\n")} {
		expectLayout(t, pack, pack)
		expectLayout(t, scramble(pack, random), pack)
	}
}

func TestGeneratedPacksHaveOneStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range uint64(60) {
		for _, pack := range []string{packgen.PackWith(seed, packgen.AllForms), packgen.PackWithSources(seed)} {
			once, errs := Format(text(pack))
			if errs != nil || ink(once) != ink(pack) {
				t.Fatalf("seed %d: %v\n%s\nbecame:\n%s", seed, errs, pack, once)
			}
			expectLayout(t, once, once)
			expectLayout(t, scramble(once, random), once)
		}
	}
}

func TestMistakesGiveNoText(t *testing.T) {
	if got, errs := Format(text("stat a=1\nrule b = (")); got != "" || len(errs) != 1 || errs[0].Span.Line() != 2 {
		t.Errorf("got %q, %v", got, errs)
	}
}

func TestResultMustFitAPack(t *testing.T) {
	header := strings.Repeat("|"+strings.Repeat("w", widest), 200) + "|\n"
	_, errs := Format(text("table t\n" + header + strings.Repeat(strings.Repeat("|", 201)+"\n", 1000)))
	if !diag.IsLimit(errs.Err()) {
		t.Errorf("got %v", errs)
	}
}

func TestGuardSeesEveryDifference(t *testing.T) {
	pack := sample(t)
	before, _ := parse(text(pack))
	for _, edit := range [][2]string{
		{"language,", "language;"}, {"@luck", "@lucky"}, {"override ", ""}, {"0.8%", "0.80%"}, {"2d6", "2d8"},
		{"dull\n", "dull\n|a|\n"}, {"| 1/128", "| 1/127"}, {" take 2", ""}, {"not area", "area"}, {"healed, hit", "hit, healed"},
	} {
		after, errs := parse(text(strings.Replace(pack, edit[0], edit[1], 1)))
		if errs != nil || sameMeaning(before, after) {
			t.Errorf("%q is not seen: %v", edit, errs)
		}
	}
}

// ink drops space, and the dashes that a table's rule row is stretched with.
func ink(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' {
			return -1
		}
		return r
	}, s)
}

func FuzzFormat(f *testing.F) {
	for part := range strings.SplitSeq(sample(f), "\n\n") {
		f.Add(part)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if _, errs := syntax.Parse(text(input)); errs != nil {
			return
		}
		once, errs := Format(text(input))
		if errs != nil {
			t.Fatal(errs)
		}
		if ink(once) != ink(input) {
			t.Errorf("more than space changed:\n%s", once)
		}
		expectLayout(t, once, once)
	})
}
