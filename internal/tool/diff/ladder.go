package diff

import (
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// ladder is a figure at each rank, from 1.
type ladder []num.Num

func ladderOf(ranks int, at func(rank int) num.Num) ladder {
	l := make(ladder, ranks)
	for i := range l {
		l[i] = at(i + 1)
	}
	return l
}

func durations(ranks int, d ir.ByRank[time.Duration]) ladder {
	return ladderOf(ranks, func(rank int) num.Num { return ir.Seconds(d.At(rank)) })
}

func counts[T int | int64](ranks int, n ir.ByRank[T]) ladder {
	return ladderOf(ranks, func(rank int) num.Num { return num.Int(int64(n.At(rank))) })
}

func (l ladder) always(x num.Num) bool {
	return !slices.ContainsFunc(l, func(y num.Num) bool { return !y.Equal(x) })
}

// writer puts a figure into words.
type writer func(num.Num) string

func figure(f show.Format) writer { return func(x num.Num) string { return f.Value(ir.OfNum(x)) } }

const mostRungs = 6

// write gives 20/30/40, as patch notes do.
func (l ladder) write(w writer) string {
	if l.always(l[0]) {
		return w(l[0])
	}
	var rungs []string
	for i, x := range l {
		if len(l) <= mostRungs || i < 2 || i == len(l)-1 {
			rungs = append(rungs, w(x))
		} else if i == 2 {
			rungs = append(rungs, "…")
		}
	}
	if strings.Contains(strings.Join(rungs, ""), "/") {
		return strings.Join(rungs, ", ")
	}
	return strings.Join(rungs, "/")
}

// bonus is all that some changes add to one stat, or all that they multiply it by.
// A change whose amount is live is a bonus by itself.
type bonus struct {
	stat     *ir.Var
	multiply bool
	format   show.Format
	amounts  ladder
	live     *ir.Change // in place of amounts
}

func (b bonus) neutral() num.Num {
	if b.multiply {
		return num.One
	}
	return num.Zero
}

func (b bonus) write(x num.Num) string {
	switch {
	case b.multiply:
		return "×" + figure(show.Plain)(x)
	case x.Sign() < 0:
		return figure(b.format)(x)
	}
	return "+" + figure(b.format)(x)
}

func bonuses(changes []ir.Change, ranks int) (all []bonus) {
	for _, change := range changes {
		if change.Live != nil {
			all = append(all, bonus{stat: change.Stat, multiply: change.Multiply, live: &change})
			continue
		}
		i := slices.IndexFunc(all, func(b bonus) bool { return b.live == nil && b.stat == change.Stat && b.multiply == change.Multiply })
		if i < 0 {
			b := bonus{stat: change.Stat, multiply: change.Multiply, format: show.FormatOfChange(change)}
			b.amounts = slices.Repeat(ladder{b.neutral()}, ranks)
			i, all = len(all), append(all, b)
		}
		combine := num.Num.Add
		if change.Multiply {
			combine = num.Num.Mul
		}
		for rung, x := range all[i].amounts {
			all[i].amounts[rung] = combine(x, change.Amount.At(rung+1))
		}
	}
	return slices.DeleteFunc(all, func(b bonus) bool { return b.live == nil && b.amounts.always(b.neutral()) })
}

func (b bonus) String() string {
	if b.live != nil {
		return diag.Shorten(show.Source(b.live.Span), 100)
	}
	return title(&b.stat.Info) + " " + b.amounts.write(b.write)
}

func writeBonuses(all []bonus) string {
	words := make([]string, len(all))
	for i, b := range all {
		words[i] = b.String()
	}
	if len(all) == 0 {
		return "nothing"
	}
	return series(words, "and")
}
