package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// TableDoubts finds where tables may not mean what was read. It solves nothing,
// so every command can afford it.
func TableDoubts(prog *ir.Program) (found []Finding) {
	weights := weightColumns(prog)
	for _, table := range prog.Tables {
		doubts := slices.Clone(table.Doubts)
		for _, column := range table.Columns {
			if problem := mixedUnits(column, weights[column]); problem != nil {
				doubts = append(doubts, ir.Doubt{Code: ir.DoubtfulNumber, Problem: problem})
			}
		}
		for _, doubt := range doubts {
			if !table.Allows(doubt.Code) {
				problem := *doubt.Problem
				problem.Name = table.Name
				problem.Hintf("%s If it is read rightly, put @allow %q above table %s.", problem.Hint, doubt.Code, table.Name)
				found = append(found, newFinding(doubt.Code, &problem, nil))
			}
		}
	}
	return found
}

// weightColumns returns those that the weights of picks read.
func weightColumns(prog *ir.Program) map[*ir.Column]bool {
	columns := map[*ir.Column]bool{}
	for _, rule := range prog.Rules {
		each(rule.Body, func(n *ir.Node) {
			if !n.Op.Picks() {
				return
			}
			each(n.Weight(), func(part *ir.Node) {
				if part.Op == ir.Cell {
					columns[part.Column()] = true
				}
			})
		})
	}
	return columns
}

var chanceName = regexp.MustCompile(`(^|_)(weight|chance|rate|rarity|odds|share|prob|probability|freq|frequency)s?($|_)`)

// mixedUnits finds a 6 beside a 60%, in a column of weights or one named for
// chances. Plain numbers that make sense as probabilities pass.
func mixedUnits(column *ir.Column, isWeight bool) *diag.Error {
	if column.Type.Kind != ir.Number || !isWeight && !chanceName.MatchString(column.Name) {
		return nil
	}
	rate, largest, total := -1, -1, 0.0
	for i, form := range column.Forms {
		v := column.Values[i]
		total += v.Num().Float64()
		switch {
		case v.Num().Sign() == 0:
		case form == ir.PlainForm:
			if largest < 0 || ir.Compare(v, column.Values[largest]) > 0 {
				largest = i
			}
		case rate < 0 && form == ir.RateForm:
			rate = i
		}
	}
	if rate < 0 || largest < 0 || !num.One.Less(column.Values[largest].Num()) && (!isWeight || total < 1.01) {
		return nil
	}
	return diag.Errorf(column.Cells[rate], "column %s mixes rates and plain numbers: %s counts as %s, beside the %s on line %d", column.Name,
		strings.Trim(column.Cells[rate].Text(), `"`), column.Values[rate].Brief(), column.Values[largest].Brief(), column.Cells[largest].Line()).
		Hintf("Write the whole column one way.")
}
