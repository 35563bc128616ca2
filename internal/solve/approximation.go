package solve

import (
	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// approximation is a distribution within some total variation distance of the true one.
type approximation struct {
	*dist.Dist
	slack num.Num
	cut   bool // it may lack some outcomes, which may be of any size
}

func give(x, margin num.Num) chain.Bracket {
	return chain.Bracket{Low: x.Sub(margin), High: x.Add(margin)}
}

// isWithin reports whether a bracket has so small a relative width, or is all too faint for a float.
func isWithin(b chain.Bracket, relative float64) bool {
	size := num.Max(b.Low.Abs(), b.High.Abs())
	return size.Float64() < faintest || b.High.Sub(b.Low).Div(size).Float64() <= relative
}

func (a approximation) chance(outcome ir.Value) chain.Bracket {
	b := give(a.Of(outcome), a.slack)
	if !a.cut && a.Len() == 1 {
		b = give(a.Of(outcome), num.Zero)
	}
	return chain.Bracket{Low: num.Max(b.Low, num.Zero), High: num.Min(b.High, num.One)}
}

// resolvesAll reports whether each chance has its digits, where there are few
// enough for each to be read. Among many, the faint ones are not worth the work.
func (a approximation) resolvesAll() bool {
	const few = 40
	if a.Len() > few {
		return true
	}
	for i := range a.Len() {
		if !isWithin(a.chance(a.Value(i)), sharp) {
			return false
		}
	}
	return a.Len() > 1 || !a.cut
}

// width returns how far apart two outcomes can be, with true as 1.
func width(d *dist.Dist) num.Num {
	if d.Value(0).Kind() == ir.Bool {
		return num.Int(int64(d.Len() - 1))
	}
	return d.Value(d.Len() - 1).Num().Sub(d.Value(0).Num())
}

// mean holds unless some outcomes are cut. The slack is mass that may lie a whole width away.
func (a approximation) mean(c *dist.Calc) chain.Bracket {
	return give(c.Mean(a.Dist), a.slack.Mul(width(a.Dist)))
}

// variance holds likewise. About this mean, the mean square is off by at most
// slack × width², and the true mean's distance, squared, is no more than that.
func (a approximation) variance(c *dist.Calc) chain.Bracket {
	return give(c.Variance(a.Dist), a.slack.Mul(width(a.Dist)).Mul(width(a.Dist)).Mul(num.Int(2)))
}

// provesDigits reports whether a mean is known to nine digits or, between
// outcomes of either sign, to be 0 to as many places.
func (a approximation) provesDigits(mean chain.Bracket) bool {
	balanced := a.Value(0).Num().Sign() < 0 && a.Value(a.Len()-1).Num().Sign() > 0
	return isWithin(mean, sharp) || balanced && mean.High.Sub(mean.Low).Float64() <= sharp*sharp
}

// quantile returns the value that every share within the slack leads to, or none if they differ.
func (a approximation) quantile(c *dist.Calc, share num.Num) ir.Value {
	if !a.cut && share.Equal(num.One) {
		return a.Value(a.Len() - 1)
	}
	b := give(share, a.slack)
	if a.cut && (b.Low.Sign() <= 0 || num.One.Less(b.High)) {
		return ir.Value{}
	}
	ends := c.Quantiles(a.Dist, b.Low, b.High)
	if !ends[0].Equal(ends[1]) {
		return ir.Value{}
	}
	return ends[0]
}
