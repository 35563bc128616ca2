package show_test

import (
	"testing"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

func TestNumbersAreWrittenInTheirUnit(t *testing.T) {
	third, nearlyAll := num.Ratio(1, 3), num.Ratio(99_999, 100_000)
	for _, c := range [][2]string{
		{show.Percent.Figure(third, 3), "33.3%"},
		{show.Seconds.Decimal(num.Ratio(12_345, 1000), 2), "12.345s"},
		{show.Seconds.Decimal(third, 2), "0.33s"},
		{show.Percent.Literal(num.Ratio(1, 8)), "12.5%"},
		{show.Percent.Literal(third), "1/3"},
		{show.Percent.Places(num.Ratio(1, 2), 1), "50.0%"},
		{show.Grouped("-1234567.8912%"), "-1,234,567.8912%"},
		{show.Grouped("1.5e+20"), "1.5e+20"},
		// Rounding never makes a chance a certainty, or nothing.
		{show.Percent.Figure(nearlyAll, 3), "99.9990%"},
		{show.Percent.Places(nearlyAll, 1), "99.9990%"},
		{show.Percent.Places(num.Ratio(1, 100_000), 1), "0.001%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
