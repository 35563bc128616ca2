package sim

import (
	"math"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// scaleFor returns a scale for the figures of what was seen.
func scaleFor(format show.Format, measures ...study.Measure) show.Scale {
	s := show.Scale{Format: format}
	for _, m := range measures {
		for _, f := range m.Figures {
			if f.Float() != 0 {
				s = s.Fitting(f.Low, f.High)
			}
		}
	}
	return s
}

// mark is on an interval that has a footnote.
const mark = "*"

// cells writes an estimate in some unit: its mean, its interval, and its percentiles by spread.
func cells(s show.Scale, e Estimate, asked []num.Num, unit float64, spread func(float64) string) []string {
	mean, interval := s.Interval(e.Mean/unit, e.Low/unit, e.High/unit)
	if interval == "" {
		spread = func(float64) string { return mean }
	}
	if e.LeftOut != nil || e.Outlier != nil {
		interval += mark
	}
	all := []string{mean, interval, spread(e.P5 / unit), spread(e.P95 / unit)}
	for _, percent := range asked {
		all = append(all, spread(e.Percentiles[percent.String()]/unit))
	}
	return all
}

// average writes an estimate of an uptime or a stat.
func average(s show.Scale, e Estimate, asked []num.Num) []string {
	return cells(s, e, asked, 1, s.Rough)
}

// count writes an estimate of a tally or a total, whose percentiles are mostly whole.
func count(s show.Scale, e Estimate, asked []num.Num) []string {
	return cells(s, e, asked, 1, func(x float64) string { return s.Figure(num.Shortest(x), 4) })
}

// toDigits rounds whole digits too, which show does not.
func toDigits(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return x
}

// signed writes a difference and its interval.
func signed(format show.Format, d Difference) (mean, interval string) {
	if d.tied {
		return "0", ""
	}
	coarse := func(x float64) float64 { // near 0, show keeps more digits than it has
		if math.Abs(x) < (d.High-d.Low)/30 {
			return toDigits(x, 1)
		}
		return x
	}
	mean, interval = show.Scale{Format: format}.Interval(coarse(d.Mean), coarse(d.Low), coarse(d.High))
	if d.Mean > 0 {
		mean = "+" + mean
	}
	return mean, interval
}

// shareOfRuns never rounds to 0% or 100%, which would promise too much.
func shareOfRuns(share float64) string {
	switch {
	case share == 1:
		return "every run"
	case share > 0.999:
		return ">99.9%"
	case share < 0.001:
		return "<0.1%"
	}
	return show.Percent.Places(num.Shortest(share), 1)
}

func sparkline(values []float64, lo, hi float64) string {
	const each = 3
	levels := []rune("▁▂▃▄▅▆▇█")
	var line []rune
	for part := range slices.Chunk(values, each) {
		share := 0.0
		for _, x := range part {
			if hi > lo {
				share += (x - lo) / (hi - lo) / float64(len(part))
			}
		}
		line = append(line, levels[int(math.Round(share*float64(len(levels)-1)))])
	}
	return string(line)
}
