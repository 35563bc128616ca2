package find

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
)

// BisectedNote is what a search says if it did not try every value.
const BisectedNote = "That is over 1,000 steps, so it bisected and assumed one crossing: that the condition changes only once."

// Text lays out the end of a search, with the figures on either side of it.
func (r Result) Text(vary Vary) string {
	write := show.FormatOfSetting(vary.Setting).Literal // so that it can be given to --set
	span := fmt.Sprintf("from %s to %s", write(vary.From), write(vary.At(vary.Steps())))
	var text string
	shown := slices.Clone(r.Beside)
	if r.Found != nil {
		text = fmt.Sprintf("%s is the least %s that will do.\n", screen.Bold(vary.Name()+" = "+write(r.Found.Value)), span)
		shown = append(shown, r.Found)
	} else {
		text = fmt.Sprintf("No value of %s %s will do.", vary.Name(), span)
		if r.Closest != nil {
			text += fmt.Sprintf(" The closest is %s.", screen.Bold(vary.Name()+" = "+write(r.Closest.Value)))
			shown = slices.Compact(slices.Insert(shown, 1, r.Closest))
		}
		text += "\n"
	}
	if r.Bisected {
		text += BisectedNote + "\n"
	}
	if sides := varyingSides(r.Condition, shown); sides != nil {
		t := new(page.Table).Right(vary.Name())
		for _, i := range sides {
			t.Right(show.Quote(r.Condition.Args[i]))
		}
		t.Left("")
		for _, p := range shown {
			t.Row(write(p.Value))
			for _, i := range sides {
				t.Add(sideFigure(show.FormatOf(r.Condition.Args[i]), p, i))
			}
			t.Add(map[*Probe]string{r.Found: "will do", r.Closest: "closest"}[p])
		}
		text += "\n" + screen.Table(t)
	}
	return text
}

// varyingSides returns the sides of a comparison that are not plain figures.
func varyingSides(condition *ir.Node, probes []*Probe) (sides []int) {
	if len(probes) == 0 {
		return nil
	}
	for i, first := range probes[0].Sides {
		side := condition.Args[i]
		changes := slices.ContainsFunc(probes, func(p *Probe) bool { return !p.Sides[i].Equal(first) })
		if side.Op != ir.Const && (changes || side.Asks || !side.Constant()) {
			sides = append(sides, i)
		}
	}
	return sides
}

// sideFigure writes one side of a comparison, with enough digits to tell it from the other.
func sideFigure(f show.Format, p *Probe, side int) string {
	v, other := p.Sides[side], p.Sides[1-side]
	if v.Kind() != ir.Number {
		return f.Value(v)
	}
	return f.Figure(v.Num(), f.DigitsApart(v.Num(), other.Num(), 5))
}
