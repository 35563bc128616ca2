package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/screen"
)

const mostRows = 30

// Text lays out what was seen against what was expected, and the verdict.
func (r *Report) Text() string {
	whole := func(n float64) string { return show.Grouped(strconv.FormatFloat(n, 'f', 0, 64)) }
	shown := mostTelling(r.Outcomes)
	t := new(screen.Table).Left("outcome").Right("seen", "expected", "usual (95%)").Left("")
	for _, o := range shown {
		usual, remark := whole(o.Low), ""
		if o.High > o.Low {
			usual += " to " + whole(o.High)
		}
		switch seen := float64(o.Observed); {
		case o.Expected == 0:
			remark = screen.Bold("impossible")
		case seen > o.High:
			remark = "high"
		case seen < o.Low:
			remark = "low"
		}
		expected := expectation(o.Expected)
		if o.Expected >= 1000 {
			expected = whole(o.Expected)
		}
		t.Row(diag.Shorten(o.Value.Plain(), 60), whole(float64(o.Observed)), expected, usual, remark)
	}
	var out strings.Builder
	out.WriteString(t.String())
	if more := len(r.Outcomes) - len(shown); more > 0 {
		out.WriteString(screen.Faint(fmt.Sprintf("and %s more, nearer to what was expected; --json lists them all", whole(float64(more)))) + "\n")
	}
	out.WriteString(screen.Faint(fmt.Sprintf("n = %s; %s", whole(float64(r.N)), r.Reading)) + "\n")
	out.WriteString("\n" + screen.Bold(r.Verdict+":") + " " + r.Message + "\n")
	for _, note := range r.Notes {
		out.WriteString("\n" + note + "\n")
	}
	return out.String()
}

// mostTelling returns the outcomes that are furthest off, in their order, if there are too many to show.
func mostTelling(all []Outcome) []Outcome {
	places := make([]int, len(all))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(all[j].Surprise(), all[i].Surprise()) })
	var kept []Outcome
	for _, i := range slices.Sorted(slices.Values(places[:min(len(all), mostRows)])) {
		kept = append(kept, all[i])
	}
	return kept
}
