package audit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

const mostRows = 30

// Text lays out what was seen against what was expected, and the verdict.
func (r *Report) Text() string {
	whole := func(n float64) string { return show.Grouped(strconv.FormatFloat(n, 'f', 0, 64)) }
	shown := study.Tallest(r.Outcomes, mostRows, Outcome.Surprise)
	t := new(page.Table).Left("outcome").Right("seen", "expected", "usual (95%)").Left("")
	for _, o := range shown {
		usual, remark := whole(o.Low), page.Text(nil)
		if o.High > o.Low {
			usual += " to " + whole(o.High)
		}
		switch seen := float64(o.Observed); {
		case o.Expected == 0:
			remark = page.Plain("impossible").Strong()
		case seen > o.High:
			remark = page.Plain("high")
		case seen < o.Low:
			remark = page.Plain("low")
		}
		expected := expectation(o.Expected)
		if o.Expected >= 1000 {
			expected = whole(o.Expected)
		}
		t.Row(diag.Shorten(o.Value.Plain(), 60), whole(float64(o.Observed)), expected, usual).AddText(remark)
	}
	var out strings.Builder
	out.WriteString(screen.Table(t))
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
