package num

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestParseLiteral(t *testing.T) {
	for _, c := range [][4]string{ // text, value, unit, place
		{"007", "7", "", "1"},
		{"1_000.2_50", "4001/4", "", "1/1000"},
		{"2.2%", "11/500", "%", "1/1000"},
		{"500ms", "1/2", "ms", "1/1000"},
		{"8s", "8", "s", "1"},
		{"1.5min", "90", "min", "6"},
		{"1h", "3600", "h", "3600"},
		{"9223372036854775808", "9223372036854775808", "", "1"},
	} {
		l, err := ParseLiteral(c[0])
		if got := [4]string{c[0], l.Value.Exact(), l.Unit, l.Place.Exact()}; err != nil || got != c {
			t.Errorf("got %q, %v; want %q", got, err, c)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "%", ".5", "5.", "1.2.3", "_1", "1_", "1__0", "1_.5", "1e3", "0x10", " 1", "5 %", "+1", "--1", "1/0", "1/-2", "1/2/3", "٣"} {
		if _, err := Parse(text); !errors.Is(err, strconv.ErrSyntax) {
			t.Errorf("%q: %v", text, err)
		}
	}
	zeros := strings.Repeat("0", 15_000)
	for _, text := range []string{"1" + zeros + zeros, "0." + zeros + zeros + "1", "1" + zeros + "/0." + zeros + "1", strings.Repeat("9", 1<<20)} {
		if _, err := Parse(text); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%.10s: %v", text, err)
		}
	}
}

func TestStringAndBrief(t *testing.T) {
	for _, c := range [][3]string{
		{"-7", "-7", "-7"},
		{"-1/8", "-0.125", "-0.125"},
		{"1/3", "1/3", "1/3"},
		{"1e-20", "0.00000000000000000001", "0.00000000000000000001"},
		{"1/2097152", "1/2097152", "1/2097152"},
		{"1234567e30", "1234567" + strings.Repeat("0", 30), "about 1.23457e+36"},
	} {
		if x := read(t, c[0]); x.String() != c[1] || x.Brief() != c[2] {
			t.Errorf("%s is written %s and %s", c[0], x, x.Brief())
		}
	}
}

func TestFromFloat(t *testing.T) {
	for f, want := range map[float64]string{
		0: "0", 0.1: "0.1", float64(float32(-0.1)): "-0.1", 2.0 / 3: "0.6666667", 999999.96: "1000000",
		123456789.5: "123456790", 1 << 62: "4611686018427387904", -1 << 70: "-1180591620717411303424", 1.5e-300: "1.5e-300",
	} {
		if got, ok := FromFloat(f); !ok || !got.Equal(read(t, want)) {
			t.Errorf("%g gives %v, want %s", f, got, want)
		}
	}
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if _, ok := FromFloat(f); ok {
			t.Errorf("%g is taken", f)
		}
	}
}
