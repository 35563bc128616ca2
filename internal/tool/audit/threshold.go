package audit

import (
	"cmp"
	"math"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/audit/likelihood"
)

// findThresholds looks near some points for more stats at whose whole numbers, or
// own steps, the odds jump, as in dry == limit. Those then take only such values.
func (f *fitter) findThresholds(points ...likelihood.Point) (found bool, _ error) {
	const probes = 4
	for i, v := range f.varied {
		stepped := v
		if stepped.threshold = true; !v.axis().Whole {
			stepped.From, stepped.Step = v.From.Ceil(), num.One
		}
		length, jumps := stepped.axis().Length, false
		if v.threshold || length < 2 {
			continue
		}
		f.varied[i] = stepped
		for _, at := range points {
			nearest := at[i]
			for k := 0.0; k <= probes && !jumps; k++ {
				at[i] = min(max(math.Round(cmp.Or(length*k/(probes+1), nearest)), 1), length-1)
				var err error
				if jumps, err = f.jumpsAt(at, v.Stat); err != nil {
					return false, err
				}
			}
		}
		if !jumps {
			f.varied[i] = v
			continue
		}
		if !v.axis().Whole {
			f.note("The odds jump at whole values of %s, so only those were tried. For others, give a step, as in %[1]s=%s..%s:0.1.", v.Stat.Name, v.From, v.To)
		}
		for k := range points {
			points[k][i] = min(math.Round(points[k][i]), length)
		}
		found = true
	}
	return found, nil
}

// jumpsAt reports whether the odds are discontinuous along a stat at a point, or fail beside it.
func (f *fitter) jumpsAt(at likelihood.Point, stat *ir.Var) (bool, error) {
	const nudge, jump = 1e9, 1e-7 // the first is a denominator
	var chances []float64
	for _, by := range []int64{0, -1, 1} {
		_, chance, err := f.replay(at, func(stats []ir.Value) {
			stats[stat.Index] = ir.OfNum(stats[stat.Index].Num().Add(num.Ratio(by, nudge)))
		})
		if chances = append(chances, chance); err != nil || chances[0] < 0 {
			return false, err
		}
	}
	if min(chances[1], chances[2]) < 0 { // on one side only, it is where the pack stops working
		return max(chances[1], chances[2]) < 0, nil
	}
	return math.Abs(chances[1]+chances[2]-2*chances[0]) > jump, nil
}
