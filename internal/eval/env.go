package eval

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Env is what rules see of an actor, by each declaration's Index.
type Env struct {
	Stats []ir.Value // totals, and then the ranks of sources
	State []ir.Value
	Bags  []Bag
}

// NewEnv returns a program's defaults.
func NewEnv(p *ir.Program) Env {
	stats := len(p.Stats) + len(p.Sources)
	values := make([]ir.Value, stats, stats+len(p.States))
	for i := range values {
		values[i] = p.Stat(i).Default
	}
	for _, v := range p.States {
		values = append(values, v.Default)
	}
	return Env{Stats: values[:stats:stats], State: values[stats:], Bags: make([]Bag, len(p.Bags))}
}

// Clone returns a copy that shares nothing changeable.
func (e *Env) Clone() Env {
	bags := slices.Clone(e.Bags)
	for i := range bags {
		bags[i].Drawn, bags[i].index = slices.Clone(bags[i].Drawn), nil
	}
	return Env{Stats: slices.Clone(e.Stats), State: slices.Clone(e.State), Bags: bags}
}

// Bag is what has left a bag since it was last full. The zero Bag is full. A
// bag refills as its last item is drawn, so it is never seen empty.
type Bag struct {
	Drawn []int64   // copies of each item; nil if none ever was
	Count int64     // their sum
	index *bagIndex // only once Search has been used
}

// BagOf returns the bag that a setting describes.
func BagOf(counts ir.Value) (bag Bag) {
	for _, count := range counts.Items() {
		drawn, _ := count.Num().Int64()
		bag.Drawn, bag.Count = append(bag.Drawn, drawn), bag.Count+drawn
	}
	return bag
}

// Left returns how many copies of an item are in the bag.
func (b *Bag) Left(of *ir.Bag, item int) int64 {
	if b.Drawn == nil {
		return of.Copies[item]
	}
	return of.Copies[item] - b.Drawn[item]
}

// Find returns the item that the copy at a position, from 0, among those left is of.
func (b *Bag) Find(of *ir.Bag, position int64) (item int) {
	for ; position >= b.Left(of, item); item++ {
		position -= b.Left(of, item)
	}
	return item
}

// Take removes one copy of an item.
func (b *Bag) Take(of *ir.Bag, item int) {
	if b.Drawn == nil {
		b.Drawn = make([]int64, len(of.Items))
	}
	if b.Drawn[item]++; b.index != nil {
		b.reindex(item, -1)
	}
	if b.Count++; b.Count == of.Total {
		clear(b.Drawn)
		if b.Count = 0; b.index != nil {
			b.rebuild(of)
		}
	}
}

// PutBack undoes the latest Take.
func (b *Bag) PutBack(of *ir.Bag, item int) {
	if b.Count == 0 {
		copy(b.Drawn, of.Copies)
		b.Count, b.index = of.Total, nil
	}
	if b.Drawn[item]--; b.index != nil {
		b.reindex(item, 1)
	}
	b.Count--
}
