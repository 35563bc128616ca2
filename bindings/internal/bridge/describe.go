package bridge

import (
	"math"
	"math/big"
	"strconv"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/odds"
)

// Notes, buffs and odds cross as plain records, so that no host needs a second decoder.
type fields = map[string]luck.Value

func listOf[T any](all []T, describe func(T) luck.Value) luck.Value {
	items := make([]luck.Value, len(all))
	for i, one := range all {
		items[i] = describe(one)
	}
	return luck.List(items...)
}

func describeNote(n luck.Note) luck.Value {
	return luck.Record(fields{"kind": luck.Text(n.Kind), "name": luck.Text(n.Name), "message": luck.Text(n.Message)})
}

func describeBuff(b luck.Buff) luck.Value {
	return luck.Record(fields{
		"source": luck.Text(b.Source), "copy": luck.Int(b.Copy), "event": luck.Text(b.Event), "trigger": luck.Int(b.Trigger),
		"stacks": luck.Int(b.Stacks), "left": luck.Seconds(b.Left), "endless": luck.Bool(b.Endless),
	})
}

func describeOdds(r *odds.Result) fields { return describeResult(r, describeOutcome) }

func describeEstimate(r *odds.Result) fields {
	sampled := func(x float64) luck.Value {
		if r.Runs == 0 || math.IsInf(x, 0) {
			return luck.Value{}
		}
		return exactly(x)
	}
	all := describeResult(r, func(o odds.Outcome) luck.Value {
		var exact luck.Value
		if p := ir.Value(o.Exact()); p.Kind() == ir.Number {
			exact = luck.Text(p.Num().Exact())
		}
		parts := []ir.Value{ir.Value(exact), ir.Value(sampled(o.High)), ir.Value(sampled(o.Low)), ir.Value(exactly(o.P)), ir.Value(o.Value)}
		return luck.Value(ir.OfRecord(estimatedShape, parts))
	})
	all["kind"], all["runs"], all["unended"], all["missed"] = luck.Text(r.Kind), luck.Int(r.Runs), luck.Int(r.Unended), r.Missed
	all["outlier"], all["low"], all["high"] = r.Outlier, luck.Value{}, luck.Value{}
	if r.True.Kind() != luck.KindNone || r.Mean.Kind() != luck.KindNone {
		all["low"], all["high"] = sampled(r.Low), sampled(r.High)
	}
	return all
}

func describeResult(r *odds.Result, outcome func(odds.Outcome) luck.Value) fields {
	quantiles := fields{}
	for percent, value := range r.Quantiles {
		quantiles[strconv.Itoa(percent)] = value
	}
	var sd luck.Value
	if r.Mean.Kind() != luck.KindNone {
		sd = exactly(r.SD)
	}
	return fields{
		"outcomes": listOf(r.Outcomes, outcome), "chance": r.True, "never": r.Never,
		"mean": r.Mean, "sd": sd, "min": r.Min, "max": r.Max, "quantiles": luck.Record(quantiles),
	}
}

// There may be millions of outcomes, so they share one shape.
var (
	outcomeShape   = ir.NewShape([]string{"exact", "p", "value"})
	estimatedShape = ir.NewShape([]string{"exact", "high", "low", "p", "value"})
)

func describeOutcome(o odds.Outcome) luck.Value {
	p := ir.Value(o.Exact())
	return luck.Value(ir.OfRecord(outcomeShape, []ir.Value{ir.OfText(p.Num().Exact()), p, ir.Value(o.Value)}))
}

// exactly is luck.Float without the rounding.
func exactly(f float64) luck.Value {
	return luck.Value(ir.OfNum(num.FromRat(new(big.Rat).SetFloat64(min(f, math.MaxFloat64)))))
}
