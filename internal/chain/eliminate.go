package chain

import "container/heap"

// field is the arithmetic of an elimination. It needs no subtraction, so
// floats keep their precision however near to certain a loop is.
type field[T any] interface {
	add(x, y T) T
	mul(x, y T) T
	inverse(x T) T
}

// term is a coefficient of the unknown at an index.
type term[T any] struct {
	at int
	by T
}

// node is a state during elimination. Steps back to itself are left out.
type node[T any] struct {
	outs     []term[T] // weights to the states that are left
	exit     T         // the weight of leaving them all
	ins      []int     // states that lead here, some of them gone
	inDegree int       // how many of those are left
	gone     bool
}

func (n *node[T]) fill() int64 { return int64(n.inDegree) * int64(len(n.outs)) }

// pivot is a state as it was when it was eliminated.
type pivot[T any] struct {
	state     int
	inverse   T // of the weight of leaving it
	ins, outs []term[T]
}

// eliminate is GTH state reduction: it removes every state in turn, joining
// the edges into it with those out. By Markowitz's rule it takes first those
// that make the fewest new edges. The nodes need only their outs, to distinct
// states, and their exits.
func eliminate[T any](f field[T], nodes []node[T], spend Meter) ([]pivot[T], error) {
	for i := range nodes {
		for _, out := range nodes[i].outs {
			nodes[out.at].ins = append(nodes[out.at].ins, i)
			nodes[out.at].inDegree++
		}
	}
	queue := newFillQueue(len(nodes), func(i int) int64 { return nodes[i].fill() })
	pivots := make([]pivot[T], 0, len(nodes))
	place := make([]int, len(nodes)) // 1 + where a state is among the outs of the pivot
	var met []bool
	for queue.Len() > 0 {
		k := queue.take()
		gone := &nodes[k]
		gone.gone = true
		leaving := gone.exit
		for j, out := range gone.outs {
			leaving = f.add(leaving, out.by)
			place[out.at] = j + 1
			nodes[out.at].inDegree--
		}
		p := pivot[T]{k, f.inverse(leaving), make([]term[T], 0, gone.inDegree), gone.outs}
		work := int64(400)
		for _, i := range gone.ins {
			from := &nodes[i]
			if from.gone {
				continue
			}
			work += int64(2*len(from.outs) + 12*len(gone.outs))
			weight := from.detach(k)
			p.ins = append(p.ins, term[T]{i, weight})
			weight = f.mul(weight, p.inverse)
			from.exit = f.add(from.exit, f.mul(weight, gone.exit))
			met = append(met[:0], make([]bool, len(gone.outs))...)
			for j, out := range from.outs {
				if at := place[out.at] - 1; at >= 0 {
					from.outs[j].by, met[at] = f.add(out.by, f.mul(weight, gone.outs[at].by)), true
				}
			}
			for j, out := range gone.outs {
				if !met[j] && out.at != i {
					from.outs = append(from.outs, term[T]{out.at, f.mul(weight, out.by)})
					nodes[out.at].ins = append(nodes[out.at].ins, i)
					nodes[out.at].inDegree++
					work += 200 // this keeps memory within bounds too
				}
			}
			queue.update(i, from.fill())
		}
		for _, out := range gone.outs {
			place[out.at] = 0
			queue.update(out.at, nodes[out.at].fill())
		}
		gone.ins = nil
		pivots = append(pivots, p)
		if err := spend(work); err != nil {
			return nil, err
		}
	}
	return pivots, nil
}

// detach removes the edge to a state, which must be there, and returns its weight.
func (n *node[T]) detach(state int) T {
	last := len(n.outs) - 1
	j := last
	for n.outs[j].at != state {
		j--
	}
	weight := n.outs[j].by
	n.outs[j], n.outs = n.outs[last], n.outs[:last]
	return weight
}

// fillQueue is a heap of states, by least fill and then by number.
type fillQueue struct {
	states, place []int
	fill          []int64
}

func newFillQueue(states int, fill func(int) int64) *fillQueue {
	q := &fillQueue{make([]int, states), make([]int, states), make([]int64, states)}
	for i := range states {
		q.states[i], q.place[i], q.fill[i] = i, i, fill(i)
	}
	heap.Init(q)
	return q
}

func (q *fillQueue) take() int { return heap.Pop(q).(int) }

func (q *fillQueue) update(state int, fill int64) {
	if q.fill[state] != fill {
		q.fill[state] = fill
		heap.Fix(q, q.place[state])
	}
}

func (q *fillQueue) Len() int { return len(q.states) }

func (q *fillQueue) Less(i, j int) bool {
	a, b := q.states[i], q.states[j]
	return q.fill[a] < q.fill[b] || q.fill[a] == q.fill[b] && a < b
}

func (q *fillQueue) Swap(i, j int) {
	q.states[i], q.states[j] = q.states[j], q.states[i]
	q.place[q.states[i]], q.place[q.states[j]] = i, j
}

func (q *fillQueue) Push(state any) {
	q.place[state.(int)] = len(q.states)
	q.states = append(q.states, state.(int))
}

func (q *fillQueue) Pop() any {
	last := q.states[len(q.states)-1]
	q.states = q.states[:len(q.states)-1]
	return last
}
