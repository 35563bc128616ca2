package chain

import (
	"errors"
	"math/big"

	"github.com/luck-engine/luck/internal/num"
)

// ErrTooMuch is for a question that is given up before its meter says so.
var ErrTooMuch = errors.New("too much work")

// ErrNoLeast is for a question that counts up from the least total, where there is none.
var ErrNoLeast = errors.New("the total has no least value")

// Total is the sum of the rewards on the edges that a chain takes until it
// ends: a Markov reward process. Goroutines may share it.
//
// If every step earns the same, it is a Wait at some scale, and whatever a Wait
// can answer is left to that, which reaches much further.
type Total struct {
	// Least and Most are the extremes of the totals that end, or nil where there is none.
	Least, Most *num.Num
	// MayNeverEnd is set if the chance of that is above 0. It then counts as above every number.
	MayNeverEnd bool

	process *Absorbing // nil if it was given as a Wait
	start   num.Num
	rewards []num.Num // by label
	cases   int
	toGo    []num.Num // by state, the least that is still to be earned

	wait       *Wait // nil unless the total is base + each × its steps
	base, each num.Num
}

// Total returns the number of steps as a Total, which has no Variance.
func (w *Wait) Total() *Total { return w.scaled(num.Zero, num.One) }

func (w *Wait) scaled(base, each num.Num) *Total {
	t := &Total{MayNeverEnd: w.MayNeverEnd, wait: w, base: base, each: each}
	if w.Shortest != Impossible {
		t.Least = t.after(num.Int(w.Shortest))
	}
	if isLength(w.Longest) {
		t.Most = t.after(num.Int(w.Longest))
	}
	return t
}

func (t *Total) after(steps num.Num) *num.Num { return new(t.base.Add(t.each.Mul(steps))) }

// NewTotal takes a chain that has at most one end, what is earned before its
// first step, and the reward for each label. No question will hold more than
// so many cases.
func NewTotal(c Chain, start num.Num, rewards []num.Num, cases int, spend Meter) (*Total, error) {
	process, err := NewAbsorbing(c, spend)
	if err != nil {
		return nil, err
	}
	t := &Total{MayNeverEnd: process.MayNeverEnd}
	each, last, even := process.evenRewards(rewards)
	if even {
		w, err := NewWait(process.asWait(), 1, spend)
		if err != nil {
			return nil, err
		}
		t = w.scaled(start.Add(last).Sub(each), each)
	}
	t.process, t.start, t.rewards, t.cases = process, start, rewards, cases
	if even || process.doomed[0] {
		return t, nil
	}
	return t, t.findExtremes(spend)
}

// evenRewards reports whether all the edges that go on earn one amount above 0, and all that end another.
func (a *Absorbing) evenRewards(rewards []num.Num) (each, last num.Num, even bool) {
	labels := map[bool]int{} // by whether the edge ends
	for _, state := range a.chain {
		for _, e := range state.Edges {
			if label, met := labels[a.isEnd(e.To)]; !met {
				labels[a.isEnd(e.To)] = e.Label
			} else if label != e.Label {
				return each, last, false
			}
		}
	}
	each, last = rewards[labels[false]], rewards[labels[true]]
	return each, last, len(labels) == 2 && each.Sign() > 0
}

// asWait returns the chain with the edges that end it as its successes.
func (a *Absorbing) asWait() Chain {
	c := make(Chain, len(a.chain))
	for s, state := range a.chain {
		c[s] = State{state.Total, make([]Edge, len(state.Edges))}
		for i, e := range state.Edges {
			e.Label = 0
			if a.isEnd(e.To) {
				e.Label = Success
			}
			c[s].Edges[i] = e
		}
	}
	return c
}

// IsPlainSum reports whether it has a bounded number of steps that earn unlike
// amounts. Adding up its parts is then cheaper than going through its chain.
func (t *Total) IsPlainSum() bool { return t.wait == nil && t.process.Bounded }

// Never returns the probability that it does not end.
func (t *Total) Never(spend Meter) (num.Num, error) {
	if t.process == nil {
		return t.wait.Never(spend)
	}
	return t.process.Never(spend)
}

// Outcomes returns every total and its weight, or none if they are endless,
// more than so many, or look like taking more than the allowance.
func (t *Total) Outcomes(most, allowance int64, spend Meter) (totals []num.Num, weights []*big.Int, err error) {
	w := t.wait
	switch {
	case t.MayNeverEnd || t.Least == nil || t.Most == nil || w != nil && w.Longest-w.Shortest >= most:
		return nil, nil, nil
	case t.Least.Equal(*t.Most):
		return []num.Num{*t.Least}, []*big.Int{big.NewInt(1)}, nil
	case w == nil:
		totals, weights, _, err = t.upTo(*t.Most, true, rationed(allowance, spend))
		if errors.Is(err, ErrTooMuch) {
			return nil, nil, nil
		}
		return totals, weights, err
	}
	weights, err = w.Outcomes(allowance, spend)
	for i := range weights {
		totals = append(totals, *t.after(num.Int(w.Shortest + int64(i))))
	}
	return totals, weights, err
}

// rationed returns a meter that gives ErrTooMuch past an allowance.
func rationed(allowance int64, spend Meter) Meter {
	return func(units int64) error {
		if allowance -= units; allowance < 0 {
			return ErrTooMuch
		}
		return spend(units)
	}
}

// Compare returns the weights of being below, at and above a bound.
func (t *Total) Compare(bound num.Num, spend Meter) ([]*big.Int, error) {
	if t.wait != nil {
		steps := bound.Sub(t.base).Div(t.each)
		atMost, equal, over, err := t.wait.Within(wholeSteps(steps), spend)
		if err != nil {
			return nil, err
		}
		if !steps.IsInt() {
			equal = new(big.Int)
		}
		return []*big.Int{new(big.Int).Sub(atMost, equal), equal, new(big.Int).Sub(over, atMost)}, nil
	}
	totals, weights, over, err := t.upTo(bound, false, spend)
	if err != nil {
		return nil, err
	}
	sides := []*big.Int{new(big.Int), new(big.Int), new(big.Int).Set(over)}
	for i, total := range totals {
		sides[1+total.Cmp(bound)] = weights[i]
		sides[2].Sub(sides[2], weights[i])
	}
	return sides, spend(gcdCost(over, over))
}

// farthest is a number of steps that no question reaches: what is bounded is
// over by then, and what is not has been refused.
const farthest = 1 << 61

// wholeSteps rounds down, to from -1 to farthest.
func wholeSteps(x num.Num) int64 {
	steps, _ := x.Floor().Clamp(num.Int(-1), num.Int(farthest)).Int64()
	return steps
}

// upTo returns the totals that do not exceed a bound, and the chance of each
// over a denominator. Unless they are to be told apart, one stands for all
// those below the bound.
//
// It absorbs the product of the chain with the least total that can still come.
func (t *Total) upTo(bound num.Num, apart bool, spend Meter) (totals []num.Num, weights []*big.Int, over *big.Int, err error) {
	switch {
	case t.Least == nil && !t.process.doomed[0]:
		return nil, nil, nil, ErrNoLeast
	case t.Least == nil || bound.Less(*t.Least):
		return nil, nil, big.NewInt(1), nil
	}
	var p product
	p.number(0, *t.Least)
	beyond := p.number(-1, num.Zero)
	c := Chain{}
	for at := 0; at < len(p.pairs); at++ {
		from := p.pairs[at]
		if at == beyond || t.process.isEnd(from.at) {
			c = append(c, State{})
			continue
		}
		if len(p.pairs) > t.cases {
			return nil, nil, nil, ErrTooMuch
		}
		state := t.process.chain[from.at]
		const edgeCost = 300 // which bounds their memory too
		if err := spend(int64(2+len(state.Edges)) * (edgeCost + 64*int64(from.by.Bits()/64))); err != nil {
			return nil, nil, nil, err
		}
		edges := make([]Edge, len(state.Edges))
		for i, e := range state.Edges {
			least := from.by.Add(t.excess(from.at, e))
			switch {
			case t.process.doomed[e.To] || bound.Less(least):
				e.To = beyond
			case !apart && t.process.isEnd(e.To) && least.Less(bound):
				e.To = p.number(e.To, *t.Least)
			default:
				e.To = p.number(e.To, least)
			}
			edges[i] = e
		}
		c = append(c, State{state.Total, edges})
	}
	absorbing, err := NewAbsorbing(c, spend)
	if err != nil {
		return nil, nil, nil, err
	}
	ends, chances, over, err := absorbing.Ends(spend)
	for i, end := range ends {
		if end != beyond {
			totals, weights = append(totals, p.pairs[end].by), append(weights, chances[i])
		}
	}
	return totals, weights, over, err
}

// product numbers pairs of a state and a total, as they are met.
type product struct {
	pairs   []term[num.Num]
	numbers map[pairKey]int
}

type pairKey struct {
	state int
	n, d  int64
	long  string
}

func (p *product) number(state int, total num.Num) int {
	key, small := pairKey{state: state}, false
	if key.n, key.d, small = total.Small(); !small {
		key.long = total.Exact()
	}
	number, met := p.numbers[key]
	if !met {
		if p.numbers == nil {
			p.numbers = map[pairKey]int{}
		}
		number = len(p.pairs)
		p.pairs, p.numbers[key] = append(p.pairs, term[num.Num]{state, total}), number
	}
	return number
}
