package solve

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// folding merges the summaries of a list's parts, in order. It holds back
// parts that are certain or alike, since those are cheaper to merge all at once.
type folding struct {
	*Solver
	view    *view
	soFar   dist.Result // its Tag is the memory after the parts held back too
	started bool        // soFar has some part in it

	certain []ir.Value
	alike   *dist.Dist
	count   int // of alike
}

func (s *Solver) fold(v *view, mem memory) folding {
	for v.kind == joined { // whose summaries are those of its part
		v = v.parts[0]
	}
	return folding{Solver: s, view: v, soFar: dist.Result{Value: v.empty, Tag: mem}}
}

// then adds a part that follows from the memory that those before it leave.
func (f *folding) then(part func(memory) dist.Result) {
	if f.soFar.Tagged() {
		f.soFar = f.round(f.join(f.soFar, part))
	} else {
		f.add(part(f.soFar.Tag), 1)
	}
}

// thenTimes is then, so many times, for a part that is cached.
func (f *folding) thenTimes(count int, part func(memory) dist.Result) {
	ahead := forecast{budget: &f.budget, passes: count}
	for range count {
		if f.view.kind == summed {
			ahead.pass(f.soFar, f.view.k)
		}
		f.budget.Spend(nodeCost)
		f.then(part)
	}
}

// add adds independent copies of a part, while the memory is certain.
func (f *folding) add(part dist.Result, count int) {
	switch {
	case part.Tagged():
		f.flush()
		f.merged(part)
		return
	case part.Dist == nil:
		if f.alike != nil {
			f.flush()
		}
		f.certain = append(f.certain, f.copies(part.Value, count))
	case f.alike != nil && (f.alike == part.Dist || f.alike.Equal(part.Dist)):
		f.count += count
	default:
		f.flush()
		f.alike, f.count = part.Dist, count
	}
	f.soFar.Tag = part.Tag
}

func (f *folding) result() dist.Result {
	f.flush()
	return f.soFar
}

func (f *folding) flush() {
	if len(f.certain) > 0 {
		f.merged(dist.Result{Value: f.all(f.certain), Tag: f.soFar.Tag})
		f.certain = f.certain[:0]
	}
	if f.alike == nil {
		return
	}
	one, count := f.alike, f.count
	f.alike = nil
	if count > 1 {
		one = f.calc.Reduce(one)
		if all := f.repeated(one, count); all != nil {
			one, count = all, 1
		}
	}
	for range count {
		f.merged(one.With(f.soFar.Tag))
	}
}

// repeated returns the summary of count copies of a part, or nil if there is
// no better way than to add them one by one.
func (f *folding) repeated(one *dist.Dist, count int) *dist.Dist {
	v, first := f.view, one.Value(0)
	rounded := f.isLong(count, one)
	switch v.kind {
	case length, summed:
		if !rounded && 0 < v.k && v.k < count/2 && intOf(one.Value(one.Len()-1)) == 1 {
			return f.calc.CountUpTo(count, one, v.k)
		}
		return f.sumOf(count, one)
	case extreme:
		if rounded {
			return f.calc.Values(f.byHalves(one, count))
		}
		if v.highest || first.Kind() != ir.Never {
			return f.calc.BestOf(count, one, v.highest)
		}
	case topK:
		if !f.started && f.singles(one) {
			items := f.calc.Bind(one.With(0), func(list ir.Value, _ memory) dist.Result { return dist.Result{Value: list.Items()[0]} })
			return f.calc.BestList(count, items.Dist, min(v.k, count), v.highest)
		}
	case tuple:
		if !rounded {
			return f.extremes(v, dist.Run{Dist: one, Count: count})
		}
	case sequence:
		if f.singles(one) {
			lists := int64(1)
			for range min(count, 64) {
				lists = dist.Times(lists, int64(one.Len()))
			}
			f.budget.Hold(lists, 0)
		}
	}
	return nil
}

// singles reports whether every outcome is a list of one item.
func (f *folding) singles(d *dist.Dist) bool {
	for i := range d.Len() {
		if len(d.Value(i).Items()) != 1 {
			return false
		}
	}
	return true
}

// merged merges a part into soFar at once.
func (f *folding) merged(part dist.Result) {
	if f.started {
		part = f.round(f.combine(f.view, f.soFar, part))
	}
	f.soFar, f.started = part, true
}

// combine merges summaries that are independent; the memory left is the second's.
func (s *Solver) combine(v *view, a, b dist.Result) dist.Result {
	merge := func(x, y ir.Value) ir.Value { return s.merge(v, x, y) }
	x, _ := a.At(0)
	y, _ := b.At(0)
	switch {
	case a.Dist == nil && b.Dist == nil:
		return dist.Result{Value: merge(x, y), Tag: b.Tag}
	case v.kind == length || v.kind == summed && v.k == 0:
		return s.binary(ir.Add, exactly, a, b, merge)
	case v.kind == extreme && !b.Tagged() && (v.highest || x.Kind() != ir.Never && y.Kind() != ir.Never):
		return s.calc.Best(s.calc.Values(a), s.calc.Values(b), v.highest).With(b.Tag)
	case v.kind == tuple && a.Dist != nil && b.Dist != nil && !a.Tagged() && !b.Tagged():
		if d := s.extremes(v, dist.Run{Dist: a.Dist, Count: 1}, dist.Run{Dist: b.Dist, Count: 1}); d != nil {
			return d.With(b.Tag)
		}
	}
	return s.calc.Join(a, func(memory) dist.Result { return b }, merge)
}

func (f *folding) join(a dist.Result, part func(memory) dist.Result) dist.Result {
	s, v := f.Solver, f.view
	return s.calc.Join(a, part, func(x, y ir.Value) ir.Value { return s.merge(v, x, y) })
}

// all merges certain summaries by halves, so that long lists are not copied again and again.
func (f *folding) all(parts []ir.Value) ir.Value {
	if len(parts) == 1 {
		return parts[0]
	}
	half := len(parts) / 2
	return f.merge(f.view, f.all(parts[:half]), f.all(parts[half:]))
}

func (f *folding) copies(part ir.Value, count int) ir.Value {
	if count == 1 {
		return part
	}
	half := f.copies(part, count/2)
	both := f.merge(f.view, half, half)
	if count%2 == 1 {
		return f.merge(f.view, both, part)
	}
	return both
}
