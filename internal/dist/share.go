package dist

import (
	"math/big"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// exactShareBits is the longest whole of which a Share is exact.
const exactShareBits = 256

// Share returns part/whole closely enough to show. It needs no gcd of long
// numbers, and stays clear of 0 and 1 unless it is one of them.
func Share(part, whole *big.Int) num.Num {
	if whole.BitLen() <= exactShareBits || part.Sign() == 0 {
		return num.FromFrac(part, whole)
	}
	if rest := new(big.Int).Sub(whole, part); rest.Cmp(part) < 0 {
		return num.One.Sub(Share(rest, whole))
	}
	near, _ := new(big.Float).SetPrec(64).Quo(new(big.Float).SetInt(part), new(big.Float).SetInt(whole)).Rat(nil)
	return num.FromRat(near)
}

// ShareOf returns the Share of a value of the outcomes' type.
func (d *Dist) ShareOf(v ir.Value) num.Num {
	if i, found := d.Find(v); found {
		return Share(d.Weight(i), d.Total())
	}
	return num.Zero
}

// HasExactShares reports whether each Share of the total is exact.
func (d *Dist) HasExactShares() bool { return d.Total().BitLen() <= exactShareBits }
