package chain

import (
	"container/heap"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// lattice is a Total in floats, with each edge's excess as a whole number of
// levels. The total at a level is the least, and so many units.
type lattice struct {
	unit     num.Num
	moves    [][]move // by state
	groups   [][]int  // the components of the moves that stay at their level; none leads to a later one
	end      int
	shortest int64 // of the moves that rise
	size     int64 // the number of states and moves
}

type move struct {
	to     int
	rise   int64
	chance float64
}

// exactLattice has the greatest unit that divides every excess.
func (t *Total) exactLattice(spend Meter) (*lattice, error) {
	unit := num.Zero
	for s, state := range t.process.chain {
		for _, e := range state.Edges {
			if t.process.doomed[e.To] {
				continue
			}
			for rest := t.excess(s, e); rest.Sign() != 0; {
				if err := spend(bigCall + 16*int64(rest.Bits())); err != nil {
					return nil, err
				}
				unit, rest = rest, unit.Mod(rest)
			}
		}
	}
	if unit.Sign() == 0 {
		unit = num.One
	}
	return t.lattice(unit, num.Num.Floor, spend)
}

// lattice rounds each excess to some unit.
func (t *Total) lattice(unit num.Num, round func(num.Num) num.Num, spend Meter) (*lattice, error) {
	a := t.process
	l := &lattice{unit: unit, moves: make([][]move, len(a.chain)), shortest: farthest, size: a.chain.size()}
	if err := spend(200 * l.size); err != nil {
		return nil, err
	}
	level := make(Chain, len(a.chain))
	for s, state := range a.chain {
		if a.isEnd(s) {
			l.end = s
			continue
		}
		var weights []*big.Int
		leaving := new(big.Int).Set(state.Total)
		for _, e := range state.Edges {
			if a.doomed[e.To] {
				continue
			}
			rise := wholeSteps(round(t.excess(s, e).Div(unit)))
			switch {
			case rise > 0:
				l.shortest = min(l.shortest, rise)
			case e.To == s: // which changes nothing
				leaving.Sub(leaving, e.Weight)
				continue
			default:
				level[s].Edges = append(level[s].Edges, e)
			}
			l.moves[s], weights = append(l.moves[s], move{to: e.To, rise: rise}), append(weights, e.Weight)
		}
		for i, weight := range weights {
			l.moves[s][i].chance = ratio(weight, leaving)
		}
	}
	l.groups, _ = level.components(func(Edge) bool { return true })
	return l, nil
}

// band is some levels in a row, and the chance of having ended at or below each.
type band struct {
	first      int64
	done       []float64
	errorBound float64 // of those chances, and of all before them
}

// sweeper moves mass up a lattice, a band of levels at a time. No move rises
// by less than a band's width, so each is one pass over a row of floats.
type sweeper struct {
	*lattice
	width   int64
	rows    map[int64][][]float64 // by band and state; nil where there is no mass
	waiting bandQueue
	spare   [][]float64
	held    int64 // words of memory
	work    int64 // not yet paid for
	// No float is subtracted, so each operation adds at most one rounding to the error.
	roundings int64
}

const (
	widestBand  = 1 << 15
	mostHeld    = 24 << 20
	rounding    = 0x1p-53
	negligible  = 0x1p-70 // mass that may be dropped, within one rounding
	rowOverhead = 30
)

// sweep gives visit each band in which some mass ends, in order, until it
// returns false or no mass is left.
func (l *lattice) sweep(width int64, spend Meter, visit func(band) bool) error {
	w := sweeper{lattice: l, width: width, rows: map[int64][][]float64{}, roundings: width}
	w.row(0, 0)[0] = 1
	done := 0.0
	for w.waiting.Len() > 0 {
		at := heap.Pop(&w.waiting).(int64)
		if at >= farthest/width {
			return ErrTooMuch
		}
		if err := w.empty(at, spend); err != nil {
			return err
		}
		ended := w.rows[at][l.end]
		delete(w.rows, at)
		w.held -= 3 * int64(len(l.moves))
		if ended == nil {
			continue
		}
		running := 0.0
		for i, mass := range ended {
			running += mass
			ended[i] = done + running
		}
		done, w.roundings = done+running, w.roundings+1
		if !visit(band{at * width, ended, float64(w.roundings) * rounding}) {
			return nil
		}
		w.release(ended)
	}
	return nil
}

// empty moves on all the mass of a band that has not ended. Within a cycle
// that earns nothing it goes round until what is left is negligible.
func (w *sweeper) empty(at int64, spend Meter) error {
	rows := w.rows[at]
	for _, group := range slices.Backward(w.groups) {
		for again := true; again; {
			again = false
			for _, s := range group {
				w.work += 2
				row := rows[s]
				if row == nil || s == w.end {
					continue
				}
				rows[s] = nil
				if len(group) == 1 || slices.Max(row) > negligible {
					again = len(group) > 1
					for _, m := range w.moves[s] {
						w.push(at, row, m)
					}
				}
				w.release(row)
			}
			if w.held > mostHeld {
				return ErrTooMuch
			}
			if err := spend(w.work); err != nil {
				return err
			}
			w.work = 0
		}
	}
	return nil
}

func (w *sweeper) push(at int64, row []float64, m move) {
	at += m.rise / w.width
	shift := m.rise % w.width
	addMultiple(w.row(at, m.to)[shift:], row[:w.width-shift], m.chance)
	if shift > 0 {
		addMultiple(w.row(at+1, m.to), row[w.width-shift:], m.chance)
	}
	w.work, w.roundings = w.work+rowOverhead+w.width, w.roundings+5
}

func addMultiple(sums, xs []float64, factor float64) {
	sums = sums[:len(xs)]
	for i, x := range xs {
		sums[i] += float64(x * factor) // the conversion keeps any machine from fusing the two
	}
}

func (w *sweeper) row(at int64, state int) []float64 {
	rows := w.rows[at]
	if rows == nil {
		rows = make([][]float64, len(w.moves))
		w.rows[at] = rows
		heap.Push(&w.waiting, at)
		w.held, w.work = w.held+3*int64(len(rows)), w.work+4*rowOverhead+4*int64(len(rows))
	}
	if rows[state] != nil {
		return rows[state]
	}
	if last := len(w.spare) - 1; last >= 0 {
		rows[state], w.spare = w.spare[last], w.spare[:last]
	} else {
		rows[state], w.held = make([]float64, w.width), w.held+w.width
	}
	return rows[state]
}

func (w *sweeper) release(row []float64) {
	clear(row)
	w.spare, w.work, w.roundings = append(w.spare, row), w.work+w.width/8, w.roundings+1
}

// bandQueue is a heap of the numbers of bands.
type bandQueue []int64

func (q bandQueue) Len() int           { return len(q) }
func (q bandQueue) Less(i, j int) bool { return q[i] < q[j] }
func (q bandQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *bandQueue) Push(at any)       { *q = append(*q, at.(int64)) }

func (q *bandQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// search sweeps up to about some level within an allowance. Going a level at a
// time skips those that are empty. If that does not soon finish, it starts
// again with wide bands, unless those look like too much work.
func (l *lattice) search(level float64, allowance int64, spend Meter, visitor func() func(band) bool) error {
	if l.cost(level) > float64(allowance) {
		return l.sweep(1, rationed(allowance/6, spend), visitor())
	}
	quick := min(30_000_000, allowance/8)
	if err := l.sweep(1, rationed(quick, spend), visitor()); err != ErrTooMuch {
		return err
	}
	return l.sweep(l.width(), rationed(allowance-quick, spend), visitor())
}

func (l *lattice) width() int64 { return min(l.shortest, widestBand) }

// cost estimates the work of sweeping up to a level in wide bands.
func (l *lattice) cost(level float64) float64 {
	return level * float64(l.size) * (1 + rowOverhead/float64(l.width()))
}
