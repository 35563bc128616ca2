package num

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// read takes a sum of decimals and fractions, such as 1+-2e-40.
func read(t testing.TB, text string) Num {
	t.Helper()
	sum := new(big.Rat)
	for term := range strings.SplitSeq(text, "+") {
		r, ok := new(big.Rat).SetString(term)
		if !ok {
			t.Fatalf("bad number %q", text)
		}
		sum.Add(sum, r)
	}
	return FromRat(sum)
}

// apply works out a call such as "pow 2 1/2".
func apply(t testing.TB, call []string) (Num, error) {
	x, effort := read(t, call[1]), new(Effort)
	switch call[0] {
	case "sqrt":
		return Sqrt(x), nil
	case "ln":
		return Ln(x, effort)
	case "exp":
		return Exp(x, effort)
	}
	return Pow(x, read(t, call[2]), effort)
}

func expectResults(t *testing.T, cases string) {
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		words := strings.Fields(line)
		call, want := words[:len(words)-1], words[len(words)-1]
		got, err := apply(t, call)
		if want == "too-large" && !errors.Is(err, ErrTooLarge) || want != "too-large" && (err != nil || !got.Equal(read(t, want))) {
			t.Errorf("%.60s = %s, %v; want %s", call, got.Brief(), err, want)
		}
	}
}

func TestAgainstPythonDecimal(t *testing.T) {
	cases, err := os.ReadFile("testdata/real.txt")
	if err != nil {
		t.Fatal(err)
	}
	expectResults(t, string(cases))
}

// 1.000000005 squared is 1.000000010000000025, and 1.005 to the third is
// 1.015075125: results that are exactly a half, and so round away from zero.
func TestRationalResults(t *testing.T) {
	expectResults(t, `
		sqrt 0 0
		sqrt 1/9 0.333333333
		sqrt 1.000000010000000025 1.00000001
		sqrt 1.000000010000000025e-5000 1.00000001e-2500
		ln 1 0
		pow 0 1/2 0
		pow 1 -1/3 1
		pow 8/27 -2/3 2.25
		pow 1.000000010000000025 1/2 1.00000001
		pow 1.000000010000000025e19000 1/2 1.00000001e9500
		pow 1.010025 3/2 1.01507513
		pow 1.020150500625 3/4 1.01507513
		pow 4 -7 1/16384
		pow 128 -13/7 0.000122070313
		pow 1e18000 1/9000 100
		pow 0 0 1
		pow 0 1e30 0
		pow -1 1e30+1 -1
		pow -2/3 -3 -27/8
		pow -3 41 -36472996377170786403
		pow 1/7 23 1/27368747340080916343`)
}

func TestResultsPastTheLimit(t *testing.T) {
	expectResults(t, `
		pow 2 65536 too-large
		pow 3 -65536 too-large
		pow 9 387420489 too-large
		pow 2 1e30 too-large
		pow 2 1e30+1/2 too-large
		pow 1/2 1e400+1/2 too-large
		pow 7e19000 5/2 too-large
		exp 46000 too-large
		exp -1e400 too-large`)
	if x, err := Pow(Int(2), Int(MaxBits-1), new(Effort)); err != nil || x.Bits() != MaxBits {
		t.Errorf("2^%d has %d bits: %v", MaxBits-1, x.Bits(), err)
	}
}

func TestEffortCountsOnlySlowWork(t *testing.T) {
	var effort Effort
	if _, err := Ln(Int(2), &effort); err != nil || effort != 0 {
		t.Errorf("ln 2 took effort %d: %v", effort, err)
	}
	if _, err := Ln(Pow10(400), &effort); err != nil || effort == 0 {
		t.Errorf("ln 1e400 took effort %d: %v", effort, err)
	}
}

func TestWholeRoots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		root, degree := randomInt(random), big.NewInt(2+random.Int64N(60))
		root.Add(root.Abs(root), big.NewInt(2))
		power := new(big.Int).Exp(root, degree, nil)
		for offset := int64(-1); offset <= 1; offset++ {
			got, exact := wholeRoot(new(big.Int).Add(power, big.NewInt(offset)), degree, new(Effort))
			if want := new(big.Int).Add(root, big.NewInt(min(0, offset))); got.Cmp(want) != 0 || exact != (offset == 0) {
				t.Fatalf("the root of %v^%v%+d is %v, exact: %v", root, degree, offset, got, exact)
			}
		}
	}
}
