package study

import "github.com/luck-engine/luck/internal/ir"

// Choices are what a program has asked for, with the options of the package odds.
type Choices struct {
	Ladder
	Free map[string]ir.Value // for the names in an expression that the pack lacks
}

// Option is one of those options. The zero Option does nothing.
type Option struct{ apply func(*Choices) }

// NewOption returns the option that makes a change.
func NewOption(apply func(*Choices)) Option { return Option{apply} }

// Apply takes an option.
func (c *Choices) Apply(o Option) {
	if o.apply != nil {
		o.apply(c)
	}
}
