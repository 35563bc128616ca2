package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/audit/likelihood"
)

// Vary is a stat whose base is to be found, and the values that it may have.
type Vary struct {
	Stat        *ir.Var
	study.Range           // whose Step is 0 if any value will do
	listed      []num.Num // in order, if the stat allows only those
	format      show.Format
	threshold   bool // the odds were seen to jump along it
}

// ParseVary reads flags such as base=0..10% and start=60..90:1.
func ParseVary(prog *ir.Program, flags []string, given study.At) (all []Vary, _ error) {
	if len(flags) > likelihood.MaxAxes {
		return nil, diag.Limitf(diag.Span{}, "--vary takes %d stats at most", likelihood.MaxAxes).Hintf("Fix the best known with --set.")
	}
	for _, flag := range flags {
		v, err := parseVary(prog, flag)
		if err == nil && (slices.ContainsFunc(all, func(w Vary) bool { return w.Stat == v.Stat }) || slices.ContainsFunc(given, func(s ir.Setting) bool { return s.Var == v.Stat })) {
			err = diag.Errorf(diag.Span{}, "%s is already set or varied", v.Stat.Name).Hintf("Name it once.")
		}
		if err != nil {
			err.Message = "--vary " + diag.Shorten(flag, 60) + ": " + err.Message
			return nil, err
		}
		all = append(all, v)
	}
	return all, nil
}

func parseVary(prog *ir.Program, flag string) (v Vary, err *diag.Error) {
	name, text, ranged := strings.Cut(flag, "=")
	name = strings.TrimSpace(name)
	stat, ok := prog.ByName[name].(*ir.Var)
	if !ok || stat.IsState {
		err = prog.NotFound(diag.Span{}, name, "stat")
		err.Hint = strings.TrimSpace(err.Hint + " To find a number of the pack, make it a stat.")
		return v, err
	}
	domain := stat.Domain
	v = Vary{Stat: stat, Range: study.Range{From: domain.Lo, To: domain.Hi}, format: show.FormatOfVar(stat)}
	switch {
	case stat.Type.Kind != ir.Number:
		return v, diag.Errorf(diag.Span{}, "stat %s is %s, and only numbers can be varied", name, stat.Type).Hintf("Audit each of its values with --set.")
	case ranged:
		if v.Range, err = study.ParseRange(text); err != nil {
			return v, err.Hintf("Write the least value and then the greatest, as in 0..10%%, or with a step as 60..90:1.")
		}
	case !domain.Limited:
		return v, diag.Errorf(diag.Span{}, "stat %s has no limits of its own", name).Hintf("Give a range, as in --vary %s=0..10%%.", name)
	}
	if !strings.Contains(text, ":") && !strings.Contains(text, " step ") {
		v.Step = domain.Step
	}
	if strings.Contains(text, "%") {
		v.format = show.Percent
	}
	for _, item := range domain.Items {
		if x := item.Num(); !x.Less(v.From) && !v.To.Less(x) {
			v.listed = append(v.listed, x)
		}
	}
	slices.SortFunc(v.listed, num.Num.Cmp)
	length := v.axis().Length
	if length <= 0 || length > maxRolls || length < 1/maxRolls || domain.Items != nil && v.listed == nil {
		return v, diag.Errorf(diag.Span{}, "this range is too narrow or too wide to search").Hintf("Give one with several values. To fix a stat, use --set.")
	}
	for _, x := range []float64{0, min(1, length), length} {
		if err := stat.Check(diag.Span{}, ir.OfNum(v.value(x))); err != nil {
			return v, err
		}
	}
	return v, nil
}

func (v Vary) axis() likelihood.Axis {
	switch {
	case v.listed != nil:
		return likelihood.Axis{Length: float64(len(v.listed) - 1), Whole: true, Threshold: v.threshold}
	case v.Step.Sign() > 0:
		return likelihood.Axis{Length: v.Steps().Float64(), Whole: true, Threshold: v.threshold}
	}
	return likelihood.Axis{Length: v.To.Sub(v.From).Float64()}
}

// value returns the one at a place on the axis. It has few digits, which keeps the solver quick.
func (v Vary) value(x float64) num.Num {
	switch axis := v.axis(); {
	case v.listed != nil:
		return v.listed[int(x)]
	case axis.Whole:
		return v.At(num.Int(int64(x)))
	case x >= axis.Length:
		return v.To
	}
	offset, _ := num.FromFloat(x)
	return num.Min(v.From.Add(offset), v.To)
}

// write returns an estimate and its interval, as text.
func (v Vary) write(e Estimate) (value, interval string) {
	if !v.axis().Whole {
		return e.fitting(show.Scale{Format: v.format}).Interval(e.Value, e.Low, e.High)
	}
	exact := func(x float64) string { return v.format.Number(num.Shortest(x)) }
	if interval = exact(e.Low); e.High > e.Low {
		interval += " to " + exact(e.High)
	}
	return exact(e.Value), interval
}
