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

func (p phrasing) figure(f show.Format) writer {
	return func(x num.Num) string { return p.signs(f.Value(ir.OfNum(x))) }
}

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
type bonus struct {
	stat     *ir.Var
	multiply bool
	format   show.Format
	amounts  ladder
	live     []ir.Change // beside the amounts
}

func (b bonus) neutral() num.Num {
	if b.multiply {
		return num.One
	}
	return num.Zero
}

func (b bonus) unit() show.Format {
	if b.multiply {
		return show.Plain
	}
	return b.format
}

// amount returns the writer of a bonus's amounts.
func (p phrasing) amount(b bonus) writer {
	return func(x num.Num) string {
		switch {
		case b.multiply:
			return "×" + p.figure(show.Plain)(x)
		case x.Sign() < 0:
			return p.figure(b.format)(x)
		}
		return "+" + p.figure(b.format)(x)
	}
}

func bonuses(changes []ir.Change, ranks int) (all []bonus) {
	for _, change := range changes {
		i := slices.IndexFunc(all, func(b bonus) bool { return b.stat == change.Stat && b.multiply == change.Multiply })
		if i < 0 {
			b := bonus{stat: change.Stat, multiply: change.Multiply, format: show.FormatOfChange(change)}
			i, all = len(all), append(all, b.none(ranks))
		}
		if change.Live != nil {
			all[i].live = append(all[i].live, change)
			continue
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

// none returns a bonus of the same kind that does nothing.
func (b bonus) none(ranks int) bonus {
	b.amounts, b.live = slices.Repeat(ladder{b.neutral()}, ranks), nil
	return b
}

// total returns the whole bonus as one amount, whatever order its parts are written in.
func (b bonus) total() *ir.Query {
	q, op := &ir.Query{Slots: 1}, ir.Add
	if b.multiply {
		op = ir.Mul
	}
	var parts []*ir.Node
	for _, change := range b.live {
		parts, q.Slots = append(parts, change.Live.Body), max(q.Slots, change.Live.Slots)
	}
	slices.SortStableFunc(parts, func(x, y *ir.Node) int { return strings.Compare(show.Source(x.Span), show.Source(y.Span)) })
	if parts == nil || !b.amounts.always(b.neutral()) {
		parts = append(parts, b.amounts.atRank())
	}
	q.Body = parts[0]
	for _, part := range parts[1:] {
		effects := ir.Effects{Stats: ir.Union(q.Body.Stats, part.Stats), Locals: ir.Union(q.Body.Locals, part.Locals)}
		q.Body = &ir.Node{Op: op, Type: ir.NumberType, Span: q.Body.Span, Args: []*ir.Node{q.Body, part}, Effects: effects}
	}
	return q
}

// atRank returns the node that gives the figure for the rank in slot 0.
func (l ladder) atRank() *ir.Node {
	if l.always(l[0]) {
		return &ir.Node{Op: ir.Const, Type: ir.NumberType, Value: ir.OfNum(l[0])}
	}
	figures := make([]ir.Value, len(l))
	for i, x := range l {
		figures[i] = ir.OfNum(x)
	}
	list := &ir.Node{Op: ir.Const, Type: ir.ListOf(ir.NumberType), Value: ir.OfList(figures)}
	rank := &ir.Node{Op: ir.Local, Type: ir.NumberType, Effects: ir.Effects{Locals: ir.Indexes{0}}}
	return &ir.Node{Op: ir.Index, Type: ir.NumberType, Args: []*ir.Node{list, rank}, Effects: rank.Effects}
}

func (p phrasing) writeBonus(b bonus) string {
	var parts []string
	if !b.amounts.always(b.neutral()) {
		parts = append(parts, p.title(&b.stat.Info)+" "+b.amounts.write(p.amount(b)))
	}
	for _, change := range b.live {
		parts = append(parts, diag.Shorten(show.Source(change.Span), 100))
	}
	return strings.Join(parts, ", ")
}

func (p phrasing) writeBonuses(all []bonus) string {
	words := make([]string, len(all))
	for i, b := range all {
		words[i] = p.writeBonus(b)
	}
	if len(all) == 0 {
		return p.phrase("nothing")
	}
	return p.and(words)
}
