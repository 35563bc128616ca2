package screen

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// titled heads a column of figures of one kind.
func titled(kind study.Accuracy, title string) string {
	if kind == study.Exact {
		return title
	}
	return title + " (" + kind.String() + ")"
}

// asideTitle heads the column beside that.
func asideTitle(kind study.Accuracy) string {
	if kind == study.Sampled {
		return "95% interval"
	}
	return ""
}

// markedChance writes a chance in one piece, with its kind unless that goes without saying.
func markedChance(p study.Figure, understood study.Accuracy) string {
	percent, aside := show.Chance(p)
	switch {
	case p.Accuracy == study.Sampled:
		return percent + " (" + show.Marked(p.Accuracy, aside) + ")"
	case p.Accuracy > understood:
		return percent + " (" + p.Accuracy.String() + ")"
	}
	return percent
}

// estimated writes an estimate of what is not random.
func (v Values) estimated(a *study.Answer) string {
	text, aside := v.Bounded(a, 9)
	if p := a.Sole(); a.Accuracy == study.Near && v.Format == show.Percent && 0 < p.Float() && p.Float() < 1 {
		_, aside = show.Chance(p)
	}
	return text + " (" + show.Marked(a.Accuracy, aside) + ")\n"
}

// estimatedCells fills the columns with the same.
func (v Values) estimatedCells(a *study.Answer, digits int) (cells []string, aside string) {
	text, aside := v.Bounded(a, digits)
	return v.Remark(text), aside
}

// notes ends a table with what its figures do not say.
func notes(results []study.Result) string {
	var lines []string
	var runs []int64
	varying, _ := study.Varying(study.Points(results))
	for i, r := range results {
		if len(results) == 1 {
			for _, s := range r.Streaks {
				lines = append(lines, streak(r, s))
			}
		}
		for _, caveat := range show.Caveats(r.Answer, show.FormatOf(r.Query.Body)) {
			if len(results) > 1 && !strings.HasPrefix(caveat, " ") {
				caveat = "At " + varying[i].String() + ": " + caveat
			}
			lines = append(lines, caveat)
		}
		if r.Runs > 0 {
			runs = append(runs, r.Runs)
		}
	}
	if runs != nil {
		lines = append(lines, Faint(sampleNote(results, slices.Min(runs), slices.Max(runs))))
	}
	if lines == nil {
		return ""
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func sampleNote(results []study.Result, fewest, most int64) string {
	note := show.Counted(most, "run")
	if fewest < most {
		note = show.Whole(fewest) + " to " + note
	}
	if r := results[0]; len(results) == 1 && r.Tally != nil && r.Type.Kind != ir.Bool {
		return "Sampled, with 95% intervals; any other result was not seen in " + note + ". --runs asks for more."
	}
	return "Sampled from " + note + ", with 95% intervals. --runs asks for more."
}
