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

func describeOdds(r *odds.Result) luck.Value {
	quantiles := fields{}
	for percent, value := range r.Quantiles {
		quantiles[strconv.Itoa(percent)] = value
	}
	var sd luck.Value
	if r.Mean.Kind() != luck.KindNone {
		sd = exactly(r.SD)
	}
	return luck.Record(fields{
		"outcomes": listOf(r.Outcomes, describeOutcome), "chance": r.True, "never": r.Never,
		"mean": r.Mean, "sd": sd, "min": r.Min, "max": r.Max, "quantiles": luck.Record(quantiles),
	})
}

// There may be millions of outcomes, so they share one shape.
var outcomeShape = ir.NewShape([]string{"exact", "p", "value"})

func describeOutcome(o odds.Outcome) luck.Value {
	p := ir.Value(o.Exact())
	return luck.Value(ir.OfRecord(outcomeShape, []ir.Value{ir.OfText(p.Num().Exact()), p, ir.Value(o.Value)}))
}

// exactly is luck.Float without the rounding.
func exactly(f float64) luck.Value {
	return luck.Value(ir.OfNum(num.FromRat(new(big.Rat).SetFloat64(min(f, math.MaxFloat64)))))
}
