package chain

import (
	"math/big"
	"sync"

	"github.com/luck-engine/luck/internal/cost"
)

// trajectory is the exact steps of a wait that have been taken so far. A search for
// the least number of tries asks about each in turn, and takes each step once.
type trajectory struct {
	sync.Mutex
	frontier *exactFrontier
	points   []point // after each step
	words    int64   // that they hold
}

type point struct {
	done, ended, over *big.Int
	cost              int64 // of all the steps up to here
}

const trajectoryWords = 4 << 20

// after returns the point after so many steps, from 1. It pays for them all,
// taken before or not, so that no refusal depends on earlier questions.
func (w *Wait) after(steps int64, spend Meter) (point, error) {
	c := &w.trajectory
	c.Lock()
	defer c.Unlock()
	if steps <= int64(len(c.points)) {
		return c.points[steps-1], spend(c.points[steps-1].cost)
	}
	f, p := c.frontier, point{}
	if f == nil {
		f, c.points, c.words = w.exactFrontier(), nil, 0
	} else {
		p = c.points[len(c.points)-1]
	}
	c.frontier = nil // until it is known to stand at the last point
	if err := spend(p.cost); err != nil {
		return p, err
	}
	counted := func(units int64) error {
		p.cost += units
		return spend(units)
	}
	for f.steps < steps {
		if err := f.advance(counted); err != nil {
			return p, err
		}
		// Once every state has been reached, a step's digits only grow, and its cells shrink slowly.
		if f.steps > int64(len(w.chain)) {
			if err := spend.expect(cost.Units(float64(f.cost) * float64(steps-f.steps) / 4)); err != nil {
				return p, err
			}
		}
		p.done, p.ended, p.over = new(big.Int).Set(f.done), f.ended, new(big.Int).Set(f.over)
		if c.words += 3*words(f.over) + 16; c.words <= trajectoryWords {
			c.points = append(c.points, p)
		}
	}
	if c.words <= trajectoryWords {
		c.frontier = f
	}
	return p, nil
}
