package roll

import (
	"fmt"
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Each pick is rolled where a weight reaches 0, where its totals near 63 bits,
// and with first words at the ends and at a half, where equal weights meet.
func TestAffinePicksAtTheirEdges(t *testing.T) {
	var xs []num.Num
	for _, bits := range []int{0, 1, 2, 7, 8, 20, 21, 22, 30, 31, 32, 53, 57, 58, 59, 60, 61, 62} {
		for _, by := range []int64{-1, 0, 1} {
			n := 1<<bits + by
			xs = append(xs, num.Int(n), num.Int(-n), num.Ratio(n, 3), num.Ratio(n, n+2), num.Ratio(-1, n+1))
		}
	}
	for _, pick := range []string{
		"pick { x => 1, x => 2 }", "pick { -x => 1, 0 => 2, 0 * x => 3, -2 * x => 4 }", "pick { 1 + x => 1, 1 - x => 2 }",
		"pick { x - 1 => 1, 1 - x => 2, 1 => 3 }", "pick { x - 1 => 1, 1 - x => 2 }", "pick { x / 3 => 1, 0 => 2, else => 3 }",
		"pick { 1 - x => 1, x => 2, else => 3 }", "pick { 1099511627776 * x + 1 => 1, 1099511627776 => 2 }",
		"pick { x / 2147483647 + 1/3 => 1, 1/7 => 2 }", "pick n in 1..20 by (n mod 3) * (x + 1) + n // 19",
		"pick n in 1..9 by (n mod 2) * x / 5 otherwise 0", "pick { 0 * (1 / x) + 1 => 1, 1 => 2 }",
	} {
		for _, keyword := range []string{"stat", "state"} {
			w := parse(t, fmt.Sprintf("%s x = 0\nrule r = %s", keyword, pick))
			for i, x := range xs {
				if v := ir.OfNum(x); keyword == "stat" {
					w.set(w.program.Stats[0], v)
				} else {
					w.fast.State[0], w.slow.State[0] = v, v
				}
				for _, word := range []uint64{0, 1, 1<<63 - 1, 1 << 63, math.MaxUint64 - 1, math.MaxUint64} {
					w.roll(w.rule("r"), unmix(word))
				}
				for next := range uint64(4) {
					w.roll(w.rule("r"), uint64(i)<<8+next)
				}
			}
			if w.tally.givenUp > w.tally.sound*2/3 {
				t.Errorf("%s of a %s: gave up on %d of %d", pick, keyword, w.tally.givenUp, w.tally.sound)
			}
		}
	}
}
