// Package cost estimates the work of arithmetic on long numbers, for budgets.
//
// A unit is about one multiplication of two limbs, and a limb is 64 bits on
// every machine, so that all machines refuse the same questions.
package cost

// Product is the work of multiplying numbers of so many limbs, by Karatsuba's
// method where they are long.
func Product(a, b int64) int64 {
	const longHand = 40
	short, long := min(a, b), max(a, b)
	if short <= longHand {
		return 4 + short*long
	}
	pieces, size := 1.0, short
	for ; size > longHand; size = (size + 1) / 2 {
		pieces *= 3
	}
	return Units(pieces * float64(size*size) * float64(long) / float64(short))
}

// GCD is the work of finding the greatest common divisor of numbers of so many limbs.
func GCD(a, b int64) int64 {
	const call = 320
	return call + Units(float64(min(a, b))*float64(200+4*max(a, b)))
}

// Units returns an estimate that may be astronomical as a number that can be added to others.
func Units(work float64) int64 { return int64(min(work, 1<<56)) }
