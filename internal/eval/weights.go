package eval

import (
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// nearChooser can also pick by running totals that are each up to slack too
// low. It makes no draw if that could change the result.
type nearChooser interface {
	PickNear(n int, running func(i int) num.Num, slack num.Num) (int, bool)
}

// longTotal is the bits past which a total weight is rounded. That of
// thousands of rates such as 1/4,999 has as many bits as all of them together.
const longTotal = 256

// urn is the weights of a PickArms, Pick or Take, of which some may have been
// taken out. If their totals are long, it keeps those in fixed point, and adds
// digits until they settle the draw. So its picks are exact all the same.
type urn struct {
	node    *ir.Node
	weights []num.Num // 0 once taken out
	left    int       // how many are above 0
	running []num.Num // totals, and then that of any fallback
	// removed is a Fenwick tree of what was taken out of running, so that
	// shuffling a long list is not quadratic.
	removed   []num.Num
	precision uint // running is in units of 2^-precision; 0 if it is exact
}

// weigh evaluates the weights of a PickArms or, given its items, a Pick or Take.
func (m *Machine) weigh(n *ir.Node, items, locals []ir.Value) (*urn, error) {
	count := len(items)
	if n.Op == ir.PickArms {
		count = len(n.Weights())
	}
	numbers := make([]num.Num, 2*count+1)
	u := &urn{node: n, weights: numbers[:count], running: numbers[count:count]}
	_, mayRound := m.Chooser.(nearChooser)
	total := num.Zero
	for i := range u.weights {
		var item ir.Value
		var from *ir.Node
		if n.Op == ir.PickArms {
			from = n.Weights()[i]
		} else {
			from, item = n.Weight(), items[i]
			locals[n.Slot] = item
		}
		weight, err := m.eval(from, locals)
		if err != nil {
			return nil, err
		}
		if err := Weight(from, item, weight.Num()); err != nil {
			return nil, err
		}
		u.weights[i] = weight.Num()
		u.left += weight.Num().Sign()
		if mayRound && total.Bits() > longTotal {
			continue
		}
		total = total.Add(weight.Num())
		if err := m.meter.number(n.Span, total); err != nil {
			return nil, err
		}
		u.running = append(u.running, total)
	}
	if len(u.running) < count {
		return u, u.refine(&m.meter)
	}
	if n.Fallback() != nil {
		u.running = append(u.running, num.One)
	}
	return u, nil
}

// refine works the running totals out again, with more digits.
func (u *urn) refine(meter *Meter) error {
	u.precision, u.running, u.removed = max(128, 2*u.precision), u.running[:0], nil
	var total, part big.Int
	for _, weight := range u.weights {
		words := 1 + weight.Bits()/64
		if err := meter.Spend(u.node.Span, (8+words/8)*int(u.precision/64)+words); err != nil {
			return err
		}
		r := weight.Rat()
		total.Add(&total, part.Quo(part.Lsh(r.Num(), u.precision), r.Denom()))
		u.running = append(u.running, num.FromInt(&total))
	}
	if u.node.Fallback() != nil {
		u.running = append(u.running, u.one())
	}
	return nil
}

// one returns 1 in the units of the running totals.
func (u *urn) one() num.Num { return num.FromInt(new(big.Int).Lsh(big.NewInt(1), u.precision)) }

// slack bounds what rounding has taken from a running total.
func (u *urn) slack() num.Num { return num.Int(int64(len(u.weights))) }

// judgeTotal is TotalWeight, which needs a long total exactly only if it is very near 1.
func (u *urn) judgeTotal() error {
	count := len(u.weights)
	if u.precision == 0 {
		return TotalWeight(u.node, count, u.total())
	}
	total, one := u.running[count-1], u.one()
	switch {
	case u.node.Fallback() == nil || total.Add(u.slack()).Less(one):
		return nil
	case one.Less(total):
		return TotalWeight(u.node, count, total.Div(one))
	}
	total, fits := num.Sum(u.weights)
	if !fits {
		return tooLarge(u.node.Span)
	}
	return TotalWeight(u.node, count, total)
}

// upTo returns the running total of what is left.
func (u *urn) upTo(i int) num.Num {
	total := u.running[i]
	for ; i >= 0 && u.removed != nil; i = i&(i+1) - 1 {
		total = total.Sub(u.removed[i])
	}
	return total
}

func (u *urn) remove(i int) {
	if u.weights[i].Sign() == 0 {
		return
	}
	if u.removed == nil {
		u.removed = make([]num.Num, len(u.running))
	}
	weight := u.running[i]
	if i > 0 {
		weight = weight.Sub(u.running[i-1])
	}
	u.weights[i] = num.Zero
	u.left--
	for ; i < len(u.removed); i |= i + 1 {
		u.removed[i] = u.removed[i].Add(weight)
	}
}

// total returns the weight that is left. It is rounded only if it passes num.MaxBits.
func (u *urn) total() num.Num {
	if len(u.weights) == 0 {
		return num.Zero
	}
	total := u.upTo(len(u.weights) - 1)
	if u.precision == 0 {
		return total
	}
	if exact, fits := num.Sum(u.weights); fits {
		return exact
	}
	return total.Div(u.one())
}

// share returns the probability of an item or the fallback.
func (u *urn) share(i int) num.Num {
	isProbability := u.node.Fallback() != nil
	if isProbability && i < len(u.weights) {
		return u.weights[i]
	}
	total := u.total()
	if isProbability {
		return num.One.Sub(total)
	}
	return u.weights[i].Div(total)
}

// drawFrom makes one pick. An index past the last item stands for the fallback.
func (m *Machine) drawFrom(u *urn, items []ir.Value) (int, error) {
	chosen, err := m.search(u)
	if err != nil {
		return 0, err
	}
	if m.Watch != nil {
		m.notePick(u.node, items, chosen, u.share(chosen))
	}
	return chosen, m.step(u.node.Span, 1)
}

func (m *Machine) search(u *urn) (int, error) {
	count := len(u.running)
	for u.precision > 0 {
		if err := m.meter.Spend(u.node.Span, bits.Len(uint(count))*int(u.precision/4)); err != nil {
			return 0, err
		}
		if chosen, settled := m.Chooser.(nearChooser).PickNear(count, u.upTo, u.slack()); settled {
			return chosen, nil
		}
		if err := u.refine(&m.meter); err != nil {
			return 0, err
		}
	}
	chosen, divisor := m.Chooser.Pick(count, u.upTo), u.upTo(count-1).Inv()
	for range bits.Len(uint(count)) {
		if err := m.meter.number(u.node.Span, divisor); err != nil {
			return 0, err
		}
	}
	return chosen, nil
}

func (m *Machine) notePick(n *ir.Node, items []ir.Value, chosen int, p num.Num) {
	note := Note{Node: n, Index: chosen, P: p}
	if chosen < len(items) {
		note.Value = items[chosen]
	}
	m.note(note)
}
