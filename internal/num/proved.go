package num

// Proved returns the middle of two bounds with only the digits that they prove:
// all that lies between them is within one unit of its last.
func Proved(low, high Num) Num {
	width := high.Sub(low)
	if width.Sign() == 0 {
		return low
	}
	return low.Add(width.Div(Int(2))).RoundTo(Pow10(magnitude(width) + 1))
}
