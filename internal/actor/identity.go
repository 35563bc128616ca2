package actor

import (
	"time"

	"github.com/luck-engine/luck/internal/ir"
)

// What a save is matched with comes from the pack's text, so an exported
// runtime cannot work it out, and is given it.

// TriggerPrint returns the halves of a trigger's fingerprint.
func (p *Pack) TriggerPrint(t *ir.Trigger) (rough, exact uint32) {
	print := p.triggerPrint(t)
	return print.rough, print.exact
}

// RowPrint returns the halves of the fingerprint of a numbered table's row.
func (p *Pack) RowPrint(t *ir.Table, row int) (rough, exact uint32) {
	print := p.rowPrints.get(t, newRowPrints).byRow[row]
	return print.rough, print.exact
}

// LongestStack returns a time that no stack of a trigger with a for can outlast.
func (p *Pack) LongestStack(t *ir.Trigger) time.Duration { return p.longestStack(t) }
