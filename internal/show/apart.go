package show

import "github.com/luck-engine/luck/internal/num"

// Apart writes two figures with as many digits as it takes to tell them apart.
func (f Format) Apart(x, y num.Num) (string, string) {
	const fewest, most = 3, 30
	digits := fewest
	for digits < most && !x.Equal(y) && f.Figure(x, digits) == f.Figure(y, digits) {
		digits++
	}
	return f.Figure(x, digits), f.Figure(y, digits)
}
