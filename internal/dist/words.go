package dist

import (
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// natural is a whole number, least word first, perhaps with zeros on top. Its
// arithmetic is in place, and the caller sees to it that results fit.
type natural []big.Word

// vector is naturals of one width, end to end. No weight is above its total,
// so a distribution's weights take one allocation that holds no pointer.
type vector struct {
	words []big.Word
	width int
}

// Widths are whole limbs of 64 bits, so that work counts alike on every machine.
const wordsPerLimb = 64 / bits.UintSize

func limbsFor(bits int) int { return (bits + 63) / 64 }

func newVector(length, bits int) vector {
	width := limbsFor(bits) * wordsPerLimb
	return vector{make([]big.Word, length*width), width}
}

func (v vector) len() int   { return len(v.words) / v.width }
func (v vector) limbs() int { return v.width / wordsPerLimb }

func (v vector) at(i int) natural { return v.words[i*v.width : (i+1)*v.width : (i+1)*v.width] }

func (v vector) slice(lo, hi int) vector { return vector{v.words[lo*v.width : hi*v.width], v.width} }

func (x natural) trim() natural {
	n := len(x)
	for n > 0 && x[n-1] == 0 {
		n--
	}
	return x[:n]
}

// view makes z stand for x without copying it, so z must only be read.
func (x natural) view(z *big.Int) *big.Int { return z.SetBits(x) }

func (x natural) bits() int {
	if x = x.trim(); len(x) == 0 {
		return 0
	}
	return (len(x)-1)*bits.UintSize + bits.Len(uint(x[len(x)-1]))
}

func (x natural) limbs() int { return limbsFor(x.bits()) }

func (x natural) isZero() bool { return len(x.trim()) == 0 }

func (z natural) setSmall(n int64) {
	for i := range wordsPerLimb {
		z[i] = big.Word(n >> (i * bits.UintSize))
	}
}

func product(x, y natural) natural {
	z := make(natural, len(x)+len(y))
	z.addProduct(x, y)
	return z.trim()
}

func power(x natural, n int) natural {
	return new(big.Int).Exp(x.view(new(big.Int)), big.NewInt(int64(n)), nil).Bits()
}

// small returns x if it fits in 63 bits.
func (x natural) small() (int64, bool) {
	if x.bits() > 63 {
		return 0, false
	}
	var n uint64
	for i, word := range x.trim() {
		n |= uint64(word) << (i * bits.UintSize)
	}
	return int64(n), true
}

func ratio(x, y natural) num.Num {
	if d, ok := y.small(); ok {
		n, _ := x.small()
		return num.Ratio(n, d)
	}
	return num.FromFrac(x.view(new(big.Int)), y.view(new(big.Int)))
}

// add adds x to z.
func (z natural) add(x natural) {
	x = x[:min(len(x), len(z))]
	var carry uint
	for i, word := range x {
		var sum uint
		sum, carry = bits.Add(uint(z[i]), uint(word), carry)
		z[i] = big.Word(sum)
	}
	z[len(x):].carry(carry)
}

func (z natural) carry(carry uint) {
	for i := 0; carry != 0; i++ {
		var sum uint
		sum, carry = bits.Add(uint(z[i]), carry, 0)
		z[i] = big.Word(sum)
	}
}

// sub takes x from z, which is no less.
func (z natural) sub(x natural) {
	var borrow uint
	for i := 0; i < len(z) && (i < len(x) || borrow != 0); i++ {
		var word uint
		if i < len(x) {
			word = uint(x[i])
		}
		word, borrow = bits.Sub(uint(z[i]), word, borrow)
		z[i] = big.Word(word)
	}
}

// addProduct adds x×y to z.
func (z natural) addProduct(x, y natural) {
	if len(x) == 1 && len(y) == 1 {
		hi, lo := bits.Mul(uint(x[0]), uint(y[0]))
		lo, carry := bits.Add(uint(z[0]), lo, 0)
		z[0] = big.Word(lo)
		z[1:].carry(hi + carry)
		return
	}
	x, y = x.trim(), y.trim()
	if len(x) < len(y) {
		x, y = y, x
	}
	const longHand = 6 // words, past which math/big's assembly repays its allocation
	if len(y) > longHand {
		var a, b, product big.Int
		z.add(product.Mul(x.view(&a), y.view(&b)).Bits())
		return
	}
	for i, word := range y {
		z[i:].addMultiple(x, uint(word))
	}
}

func (z natural) addMultiple(x natural, factor uint) {
	var carry uint
	low := z[:len(x)]
	for i, word := range x {
		hi, lo := bits.Mul(uint(word), factor)
		lo, c := bits.Add(lo, uint(low[i]), 0)
		hi, _ = bits.Add(hi, 0, c)
		lo, c = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
		low[i] = big.Word(lo)
	}
	z[len(x):].carry(carry)
}
