package mechanics

import (
	"math"

	"github.com/luck-engine/luck"
)

const (
	growthLevel = 40
	growthRules = `
stat level = 1
rule damage = 1.05 ^ level * d6
rule rounded(of_level = 1) = floor(1.05 ^ of_level * d6)`
)

// highLevel is one at which the power is past 63 bits.
func (t *turn) highLevel() int { return 20 + t.next()&63 }

// growthScore drops the last bits, in which math.Pow is not exact.
func growthScore(x float64) float64 { return float64(float32(x)) }

func packGrowth() Loop {
	rule, a := bind[float64](written(growthRules), "damage", map[string]int{"level": growthLevel})
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += growthScore(must(rule.Roll(a)))
		}
		return total
	}
}

func (p *player) grown(level int) float64 {
	return math.Pow(1.05, float64(level)) * float64(1+p.random.IntN(6))
}

func handGrowth() Loop {
	p := newPlayer()
	p.level = growthLevel
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += growthScore(p.grown(p.level))
		}
		return total
	}
}

func packRoundedGrowth() Loop {
	rule, a := bind[int](written(growthRules), "rounded", nil)
	t := new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			total += must(rule.Roll(a, luck.Int(t.highLevel())))
		}
		return float64(total)
	}
}

func handRoundedGrowth() Loop {
	p, t := newPlayer(), new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			total += int(p.grown(t.highLevel()))
		}
		return float64(total)
	}
}
