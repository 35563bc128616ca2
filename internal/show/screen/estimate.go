package screen

import (
	"math"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/sim"
)

func approximately(f show.Format, x float64, digits int) string {
	exact, _ := num.Parse(strconv.FormatFloat(x, 'f', -1, 64))
	return f.Figure(exact, digits)
}

// scale is how the like figures of a column are written: in one format, to the same decimal places.
type scale struct {
	show.Format
	places int // or -1 if none of them varies
}

// scaleFor takes the places that the narrowest interval leaves worth reading.
func scaleFor(f show.Format, estimates []sim.Estimate) scale {
	const most = 3 // a rarer figure than this shows takes more on its own
	s := scale{f, -1}
	for _, e := range estimates {
		s.places = max(s.places, min(s.placesOf(e), most))
	}
	return s
}

func (s scale) factor() float64 {
	if s.Format == "percent" {
		return 100
	}
	return 1
}

func (s scale) placesOf(e sim.Estimate) int {
	if e.Low == e.High {
		return -1
	}
	return max(0, -int(math.Floor(math.Log10(s.factor()*(e.High-e.Low)/3))))
}

func (s scale) write(x float64) string {
	text := strconv.FormatFloat(s.factor()*x, 'f', s.places, 64)
	hidesChance := x != 0 && strings.Trim(text, "-0.") == "" || s.Format == "percent" && x < 1 && strings.HasPrefix(text, "100")
	if s.places < 0 || s.places > 12 || math.Abs(x) > 1e15 || hidesChance {
		return approximately(s.Format, x, 5)
	}
	return text + map[show.Format]string{"percent": "%", "seconds": "s"}[s.Format]
}

// mean writes a mean and its interval.
func (s scale) mean(e sim.Estimate) []string {
	if e.Low == e.High {
		return []string{s.write(e.Mean), ""}
	}
	s.places = max(s.places, s.placesOf(e))
	return []string{s.write(e.Mean), s.write(e.Low) + " to " + s.write(e.High)}
}

// spread writes a percentile of a share or an average, to no more than the four digits that it has.
func (s scale) spread(x float64) string {
	if s.places > 0 && x != 0 {
		s.places = min(s.places, max(0, 3-int(math.Floor(math.Log10(math.Abs(s.factor()*x))))))
	}
	return s.write(x)
}

// average writes an estimate of an uptime or a stat.
func (s scale) average(e sim.Estimate) []string {
	if e.Low == e.High {
		return append(s.mean(e), s.write(e.Mean), s.write(e.Mean))
	}
	return append(s.mean(e), s.spread(e.P5), s.spread(e.P95))
}

// count writes an estimate of a tally or a total, whose percentiles are mostly whole.
func (s scale) count(e sim.Estimate) []string {
	if e.Low == e.High {
		mean := approximately(s.Format, e.Mean, 5)
		return append(s.mean(e), mean, mean)
	}
	return append(s.mean(e), approximately(s.Format, e.P5, 4), approximately(s.Format, e.P95, 4))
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
	return scale{"percent", 1}.write(share)
}

func neverSeen(f show.Format, bound float64) []string {
	return []string{"never seen", "under " + approximately(f, bound, 2)}
}
