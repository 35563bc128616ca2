package mechanics

import "fmt"

var roomWeights = [...]int{30, 25, 20, 15, 10, 10, 8, 6, 4, 3, 2, 1}

const recentRules = `
state recent = [1, 2, 3]
rule room {
  let r = pick r in rooms by (if r.id in recent then 0 else r.weight)
  set recent = [r.id, recent[1], recent[2]]
  r
}
table rooms
| id | weight |
`

func packRecent() Loop {
	text := recentRules
	for i, weight := range roomWeights {
		text += fmt.Sprintf("| %d | %d |\n", i+1, weight)
	}
	return intLoop(bind[int](written(text), "room", nil))
}

func (p *player) room(recent *[3]int) int {
	weights, total := roomWeights, 0
	for _, id := range recent {
		weights[id-1] = 0
	}
	for _, weight := range weights {
		total += weight
	}
	id := 1
	for drawn := p.random.IntN(total); drawn >= weights[id-1]; id++ {
		drawn -= weights[id-1]
	}
	*recent = [...]int{id, recent[0], recent[1]}
	return id
}

func handRecent() Loop {
	p, recent := newPlayer(), &[...]int{1, 2, 3}
	return func(n int) float64 {
		total := 0
		for range n {
			total += p.room(recent)
		}
		return float64(total)
	}
}
