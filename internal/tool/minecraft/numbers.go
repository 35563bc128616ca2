package minecraft

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

var half = num.Ratio(1, 2)

// provider returns the type of a number provider, and its value if it is a constant.
func provider(v *value) (kind string, fixed *value) {
	if v.Kind() != datapack.Object {
		return "constant", v
	}
	if v.Get("type") == nil {
		return "uniform", nil
	}
	if kind = v.Get("type").ID(); kind == "constant" {
		return kind, v.Need("value")
	}
	return kind, nil
}

// rounded takes halves up, and stops at the ends of a Java int.
func rounded(x num.Num) num.Num {
	return x.Add(half).Floor().Clamp(num.Int(math.MinInt32), num.Int(math.MaxInt32))
}

// whole translates a number provider, where the game asks it for an int.
func (t *translator) whole(v *value) amount {
	t.spend(v, 0)
	switch kind, fixed := provider(v); kind {
	case "constant":
		return constant(rounded(fixed.Number()))
	case "uniform":
		return t.between(t.whole(v.Need("min")), t.whole(v.Need("max")))
	case "binomial":
		return t.binomial(t.whole(v.Need("n")), v.Need("p"))
	default:
		t.assume(unknownNumber, kind, v)
		return one
	}
}

// between is any whole number from low to high, or low if those are backwards.
func (t *translator) between(low, high amount) amount {
	if low.low >= high.high {
		return low
	}
	name := "between"
	if low.high > high.low {
		name = t.helpers["uniform"]
	}
	a := ranging(roll(name, low.expr, high.expr), low.low, max(low.high, high.high))
	a.even = low.exact != nil && high.exact != nil
	return a
}

func (t *translator) binomial(tries amount, p *value) amount {
	const mostTries = 64
	tries = tries.atLeast(zero)
	each := t.real(p)
	if each.continuous && each.low.exact != nil && each.high.exact != nil && tries.exact != nil && tries.high <= mostTries {
		return mixedBinomial(int64(tries.high), *each.low.exact, *each.high.exact)
	}
	return t.successes(tries, t.discrete(each, p))
}

func (t *translator) successes(tries, p amount) amount {
	if p.exact != nil {
		p = rate(*p.exact)
	}
	return ranging(roll(t.helpers["binomial"], tries.expr, p.expr), 0, tries.high)
}

// mixedBinomial counts the successes in n tries that share one chance, drawn evenly from low to high.
func mixedBinomial(n int64, low, high num.Num) amount {
	// The integral of the chance of k successes, from 0 to p, is that of more than k in n+1 tries, over n+1.
	integral := func(k int64, p num.Num) (sum num.Num) {
		within := p.Clamp(num.Zero, num.One)
		for j := k + 1; j <= n+1; j++ {
			term := num.FromInt(new(big.Int).Binomial(n+1, j))
			for i := range n + 1 {
				if i < j {
					term = term.Mul(within)
				} else {
					term = term.Mul(num.One.Sub(within))
				}
			}
			sum = sum.Add(term)
		}
		if beyond := p.Sub(within); k == 0 && beyond.Sign() < 0 || k == n && beyond.Sign() > 0 {
			return sum.Div(num.Int(n + 1)).Add(beyond)
		}
		return sum.Div(num.Int(n + 1))
	}
	var arms []string
	for k := range n + 1 {
		if p := integral(k, high).Sub(integral(k, low)).Div(high.Sub(low)); p.Sign() > 0 {
			arms = append(arms, p.Exact()+" => "+strconv.FormatInt(k, 10))
		}
	}
	return ranging(expr{text: "pick { " + strings.Join(arms, ", ") + " }", prec: branching, random: true}, 0, float64(n))
}

// span is a real number: low, or if it is continuous any from low to high. Backwards, it is low.
type span struct {
	low, high  amount
	continuous bool
}

// real translates a number provider, where the game asks it for a float.
func (t *translator) real(v *value) span {
	t.spend(v, 0)
	switch kind, fixed := provider(v); kind {
	case "constant":
		return span{low: constant(fixed.Number())}
	case "uniform":
		low, high := t.real(v.Need("min")), t.real(v.Need("max"))
		if low.low.low >= max(high.low.high, high.high.high) {
			return low
		}
		return span{t.discrete(low, v.Need("min")), t.discrete(high, v.Need("max")), true}
	}
	return span{low: t.whole(v)}
}

// discrete is for a place where a continuous number has no exact odds in fractions.
func (t *translator) discrete(s span, at *value) amount {
	if !s.continuous {
		return s.low
	}
	t.assume(nestedRange, "", at)
	return s.low.plus(s.high).times(constant(half))
}

func (t *translator) chance(p span) expr {
	switch {
	case p.continuous:
		return roll(t.helpers["chance_between"], p.low.expr, p.high.expr)
	case p.low.exact == nil:
		return roll("chance", p.low.expr)
	case p.low.exact.Sign() <= 0:
		return never
	case !p.low.exact.Less(num.One):
		return always
	}
	return roll("chance", percentage(*p.low.exact))
}

// linear returns where a linear level value would be at level 0, and what each level adds.
func linear(v *value) (start, step num.Num) {
	step = v.Need("per_level_above_first").Number()
	return v.Need("base").Number().Sub(step), step
}

// byLevel translates a value that depends on the level of an enchantment, which is at least 1.
func (t *translator) byLevel(v *value, level amount) amount {
	t.spend(v, 0)
	field := func(key string) amount { return constant(v.Need(key).Number()) }
	switch kind, fixed := provider(v); kind {
	case "constant":
		return constant(fixed.Number())
	case "linear":
		start, step := linear(v)
		return constant(start).plus(constant(step).times(level))
	case "levels_squared":
		return level.times(level).plus(field("added"))
	case "clamped":
		return t.byLevel(v.Need("value"), level).atLeast(field("min")).atMost(field("max"))
	case "fraction":
		quotient := call(t.helpers["ratio"], t.byLevel(v.Need("numerator"), level).expr, t.byLevel(v.Need("denominator"), level).expr)
		return ranging(quotient, -unbounded, unbounded)
	case "lookup":
		var values []expr
		for _, listed := range v.Need("values").Items() {
			values = append(values, literal(listed.Number()))
		}
		fallback := t.byLevel(v.Need("fallback"), level)
		if values == nil {
			return fallback
		}
		found := ranging(atom(listOf(values...).text+"["+level.text+"]"), -unbounded, unbounded)
		return found.when(compare(level.expr, "<=", atom(strconv.Itoa(len(values)))), fallback)
	default:
		t.assume(unknownNumber, kind, v)
		return one
	}
}
