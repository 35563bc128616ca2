package find

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

// BisectedNote is what a search says if it did not try every value.
func (r Result) BisectedNote() string {
	why := "That is over 1,000 steps"
	if r.Roughest.Accuracy != study.Exact {
		why = "That is too many values to estimate"
	}
	return why + ", so it bisected and assumed one crossing: that the condition changes only once."
}

// Text lays out the end of a search, with the figures on either side of it.
func (r Result) Text(vary Vary) string {
	write := show.FormatOfSetting(vary.Setting).Literal // so that it can be given to --set
	span := fmt.Sprintf("from %s to %s", write(vary.From), write(vary.At(vary.Steps())))
	setting := func(p *Probe) string { return screen.Bold(vary.Name() + " = " + write(p.Value)) }
	willDo := "will do"
	if r.Open != nil {
		willDo = "is shown to do"
	}
	if kind := r.Roughest.Accuracy; kind != study.Exact {
		willDo += " (" + kind.String() + ")"
	}
	var text string
	shown := slices.Clone(r.Beside)
	if r.Found != nil {
		text = fmt.Sprintf("%s is the least %s that %s.", setting(r.Found), span, willDo)
		shown = append(shown, r.Found)
	} else {
		text = fmt.Sprintf("No value of %s %s %s.", vary.Name(), span, willDo)
		if r.Closest != nil {
			text += fmt.Sprintf(" The closest is %s.", setting(r.Closest))
			shown = append(shown, r.Closest)
		}
	}
	if r.Open != nil {
		text += fmt.Sprintf(" From %s it is too close to tell.", setting(r.Open))
		shown = append(shown, r.Open)
	}
	if r.Open != nil && r.Roughest.Accuracy == study.Sampled {
		text += " More --runs would narrow that."
	}
	text += "\n"
	slices.SortFunc(shown, func(p, q *Probe) int { return p.Value.Cmp(q.Value) })
	shown = slices.Compact(shown)
	if r.Bisected {
		text += r.BisectedNote() + "\n"
	}
	for _, caveat := range show.Caveats(r.Roughest, show.Plain) {
		text += caveat + "\n"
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
			t.Add(r.verdict(p))
		}
		text += "\n" + screen.Table(t)
	}
	return text
}

func (r Result) verdict(p *Probe) string {
	switch {
	case p == r.Found:
		return "will do"
	case p.MayHold:
		return "too close to tell"
	case p == r.Closest:
		return "closest"
	}
	return ""
}

// varyingSides returns the sides of a comparison that are not plain figures.
func varyingSides(condition *ir.Node, probes []*Probe) (sides []int) {
	if len(probes) == 0 {
		return nil
	}
	for i, first := range probes[0].Sides {
		side := condition.Args[i]
		changes := slices.ContainsFunc(probes, func(p *Probe) bool { return !p.Sides[i].Sole().Equal(first.Sole()) })
		if side.Op != ir.Const && (changes || side.Asks || !side.Constant()) {
			sides = append(sides, i)
		}
	}
	return sides
}

// sideFigure writes one side of a comparison, with enough digits to tell it from the other.
func sideFigure(f show.Format, p *Probe, side int) string {
	x, other := p.Sides[side].Sole(), p.Sides[1-side].Sole()
	return f.Inline(x, f.DigitsApart(x.Num(), other.Num(), 5))
}
