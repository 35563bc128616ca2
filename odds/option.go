package odds

import (
	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// Option changes how [Of] and [Drops] work. A limit or a number of runs below 1 leaves the
// default, which a later release may raise.
type Option study.Option

func option(apply func(*study.Choices)) Option { return Option(study.NewOption(apply)) }

// With gives a value to a name in the expression, such as a rule's argument:
//
//	odds.Of(ctx, archer, "hits(their_dodge)", odds.With("their_dodge", dodge))
//
// The expression must use the name, and the pack must not declare it. Of two
// values for one name, the last counts.
func With(name string, value luck.Value) Option {
	return option(func(c *study.Choices) {
		if c.Free == nil {
			c.Free = make(map[string]ir.Value)
		}
		c.Free[name] = ir.Value(value)
	})
}

// Estimate allows an estimate of what is too large to solve exactly. The
// result's Kind says what it is. Sampling uses all cores.
func Estimate() Option { return option(func(c *study.Choices) { c.Allowed = true }) }

// Runs makes a sample take n runs, and at least 2. The default is about a second's worth, by counted work.
func Runs(n int) Option {
	return option(func(c *study.Choices) {
		if n > 0 {
			c.Runs = min(max(int64(n), 2), stats.MaxRuns)
		}
	})
}

// Seed chooses the sample. The default is 0; the actor's own seed plays no part.
func Seed(seed uint64) Option { return option(func(c *study.Choices) { c.Seed = seed }) }

// MaxCases limits the outcomes that are held at once, and so memory. The default is 2,000,000.
func MaxCases(n int) Option { return option(func(c *study.Choices) { c.Limits.Cases = max(n, 0) }) }

// MaxStates limits the states that tries, long_run and loops may pass through. The default is 100,000.
func MaxStates(n int) Option { return option(func(c *study.Choices) { c.Limits.States = max(n, 0) }) }

// MaxWork allows n times the default amount of work, which is some seconds'
// worth. The command's --max-work counts single units instead, of which the
// default is 2,000,000,000. To limit the time itself, give the context a deadline.
func MaxWork(n int) Option {
	const ample = 1 << 24
	return option(func(c *study.Choices) { c.Limits.Work = int64(min(max(n, 0), ample)) * solve.DefaultWork })
}
