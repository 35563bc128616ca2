package roll

import "github.com/luck-engine/luck/internal/ir"

// counter is a state that counts misses, as for pity. Each roll has to wait for
// the last one's count, so a flat table is much faster than a chain of closures.
type counter struct {
	reg   int // holds its value at the start of the roll, for Undo
	index int
}

// counterStep is what happens at one count: a chance, whose miss sets the
// counter and gives a constant.
type counterStep struct {
	threshold uint64
	next      int64
	result    Word
	hit       closure
}

// counterSteps returns nil unless all the variants are such steps.
func counterSteps(in input, variants []expr) (steps []counterStep) {
	for i := range variants {
		k := variants[i].fork
		if k == nil || k.arms[0].assignment == nil {
			return nil
		}
		miss := k.arms[0].assignment
		next, d, _ := miss.value.Small()
		if !in.IsState || miss.index != in.Index || d != 1 {
			return nil
		}
		steps = append(steps, counterStep{k.threshold, next, miss.result, k.arms[1].fn})
	}
	return steps
}

//go:noinline
func (c counter) compile(lo int64, steps []counterStep, plain *expr) *expr {
	return code(func(f *Frame) Word {
		cell := &f.env.State[c.index]
		n, d, _ := cell.Small()
		*f.reg(c.reg) = Word{n, d}
		if d != 1 || uint64(n-lo) >= uint64(len(steps)) {
			return plain.fn(f)
		}
		step := &steps[n-lo]
		switch digit := f.digit(); {
		case digit == step.threshold:
			return f.giveUp()
		case digit < step.threshold:
			return step.hit(f)
		}
		*cell = ir.OfSmall(step.next, 1)
		return step.result
	})
}
