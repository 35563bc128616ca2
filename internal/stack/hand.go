package stack

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Card is something that can be taken without being put back.
type Card struct {
	Yield  *Yield // of each copy that is taken
	Weight int64  // of each copy, above 0; all of them together fit in 63 bits
	Copies int64
}

// holder is a card that can give some item.
type holder struct {
	Card
	Drop
}

// dealer gives the odds of a hand.
type dealer interface {
	// holds returns the chance that the hand has a given copy of a card with this weight.
	holds(weight int64) num.Num
	// gives returns the chance that some of these cards are in it and give their item.
	gives(holders []holder) num.Num
}

// Hand returns the yield of taking n copies by weight, from 1 up to all that there are.
func (c Calc) Hand(cards []Card, n int) *Yield {
	hand, copies := Nothing(), int64(0)
	for _, card := range cards {
		copies += card.Copies
	}
	if int64(n) == copies {
		for _, card := range cards {
			c.Append(hand, c.Repeat(card.Yield, int(card.Copies)))
		}
		return hand
	}
	var odds dealer = evenDealer{c, copies, int64(n)}
	if slices.ContainsFunc(cards, func(card Card) bool { return card.Weight != cards[0].Weight }) {
		odds = c.newRace(cards, n)
	}
	byItem := map[string][]holder{}
	for _, card := range cards {
		c.Spend(2 * dropCost * int64(len(card.Yield.drops)))
		for id, d := range card.Yield.drops {
			byItem[id] = append(byItem[id], holder{card, d})
		}
	}
	for id, holders := range byItem {
		d := c.extremes(holders, copies, int64(n))
		for _, h := range holders {
			d.Mean = c.add(d.Mean, c.mul(odds.holds(h.Weight), c.mul(h.Mean, num.Int(h.Copies))))
		}
		if only := holders[0]; len(holders) == 1 && only.Copies == 1 {
			d.Chance = c.mul(odds.holds(only.Weight), only.Chance)
		} else {
			d.Chance = odds.gives(merged(holders))
		}
		hand.put(id, d)
	}
	return hand
}

// merged counts holders of one weight and chance as copies of one.
func merged(holders []holder) (kinds []holder) {
	places := map[string]int{}
	for _, h := range holders {
		id := ir.OfList([]ir.Value{ir.OfInt(h.Weight), ir.OfNum(h.Chance)}).ID()
		if at, known := places[id]; known {
			kinds[at].Copies += h.Copies
		} else {
			places[id], kinds = len(kinds), append(kinds, h)
		}
	}
	return kinds
}

// extremes returns an item's drop without its odds. Any n of the copies can be a hand.
func (c Calc) extremes(holders []holder, copies, n int64) Drop {
	total := func(holders []holder, n int64, amount func(holder) num.Num) (sum num.Num) {
		for _, h := range holders {
			taken := min(n, h.Copies)
			sum, n = c.add(sum, c.mul(amount(h), num.Int(taken))), n-taken
		}
		return sum
	}
	d := Drop{Item: holders[0].Item, Endless: slices.ContainsFunc(holders, func(h holder) bool { return h.Endless })}
	slices.SortStableFunc(holders, func(a, b holder) int { return b.Max.Cmp(a.Max) })
	d.Max = total(holders, n, func(h holder) num.Num { return h.Max })
	slices.SortStableFunc(holders, func(a, b holder) int { return a.Min.Cmp(b.Min) })
	d.Min = holders[0].Min
	sure := slices.DeleteFunc(slices.Clone(holders), func(h holder) bool { return !h.Chance.Equal(num.One) })
	unavoidable := n - copies
	for _, h := range sure {
		unavoidable += h.Copies
	}
	if unavoidable > 0 {
		d.Min = total(sure, unavoidable, func(h holder) num.Num { return h.Min })
	}
	return d
}

// evenDealer takes n of some copies that are all as likely.
type evenDealer struct {
	Calc
	copies, n int64
}

func (e evenDealer) holds(int64) num.Num { return num.Ratio(e.n, e.copies) }

// gives counts the hands with nothing of the item, by how many holders they have.
func (e evenDealer) gives(holders []holder) num.Num {
	others, blanks := e.copies, []num.Num{num.One}
	for _, h := range holders {
		others -= h.Copies
		miss, term := e.sub(num.One, h.Chance), num.One
		next := make([]num.Num, min(e.n+1, int64(len(blanks))+h.Copies))
		for taken := 0; taken < len(next) && term.Sign() > 0; taken++ {
			for before, ways := range blanks[:min(len(blanks), len(next)-taken)] {
				next[before+taken] = e.add(next[before+taken], e.mul(ways, term))
			}
			term = e.mul(e.mul(term, miss), num.Ratio(h.Copies-int64(taken), int64(taken)+1))
		}
		blanks = next
	}
	none := num.Zero
	for held, ways := range blanks {
		if ways.Sign() > 0 {
			none = e.add(none, e.mul(ways, e.choose(others, e.n-int64(held))))
		}
	}
	return e.sub(num.One, e.mul(none, e.choose(e.copies, e.n).Inv()))
}

func (e evenDealer) choose(n, k int64) num.Num {
	if k > n {
		return num.Zero
	}
	steps := min(k, n-k)
	e.Spend(cost.Units(float64(steps) * float64(4*smallCost+steps)))
	return num.FromInt(new(big.Int).Binomial(n, k))
}
