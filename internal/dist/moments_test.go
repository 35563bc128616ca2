package dist

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

func TestSummariesEqualTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	huge := num.FromInt(new(big.Int).Lsh(big.NewInt(1), 90))
	for round := range 300 {
		var outcomes []Outcome
		for range 1 + random.IntN(12) {
			x := num.Ratio(random.Int64N(41)-20, 1+random.Int64N(1+int64(round%7)))
			x = [...]num.Num{x, x, x, x.Add(huge), x.Div(huge)}[random.IntN(1+round%5)]
			outcomes = append(outcomes, Outcome{ir.OfNum(x), num.Ratio(1+random.Int64N(9), 1+random.Int64N(9))})
		}
		d := New(outcomes...)
		var mean, variance, below num.Num
		for i := range d.Len() {
			mean = mean.Add(d.Value(i).Num().Mul(d.P(i)))
		}
		for i := range d.Len() {
			off := d.Value(i).Num().Sub(mean)
			variance = variance.Add(off.Mul(off).Mul(d.P(i)))
			within := below.Add(d.P(i).Div(num.Int(3)))
			if below = below.Add(d.P(i)); !d.Quantile(within).Equal(d.Value(i)) || !d.Quantile(below).Equal(d.Value(i)) {
				t.Fatalf("%v: the quantiles at %s and %s are not both %s", outcomes, within.Exact(), below.Exact(), d.Value(i))
			}
		}
		got, sd := (&Calc{Meter: unmetered{}}).MeanAndSD(d)
		if want := math.Sqrt(variance.Float64()); !got.Equal(mean) || !d.Mean().Equal(mean) || sd != want {
			t.Fatalf("%v: got %s ± %v, want %s ± %v", outcomes, got.Exact(), sd, mean.Exact(), want)
		}
	}
}
