package audit

import (
	"fmt"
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
	shown := study.Tallest(r.Outcomes, mostRows, Outcome.surprise)
	t := new(page.Table).Left("outcome").Right("seen", "expected", "usual (95%)").Left("")
	for _, o := range shown {
		usual, remark := figure(o.Low), page.Text(nil)
		if o.High > o.Low {
			usual += " to " + figure(o.High)
		}
		switch seen := float64(o.Observed); {
		case o.Expected == 0:
			remark = page.Plain("impossible").Strong()
		case seen > o.High:
			remark = page.Plain("high")
		case seen < o.Low:
			remark = page.Plain("low")
		}
		t.Row(diag.Shorten(o.Value.Plain(), 60), show.Whole(o.Observed), figure(o.Expected), usual).AddText(remark)
	}
	var out strings.Builder
	out.WriteString(screen.Table(t))
	if more := len(r.Outcomes) - len(shown); more > 0 {
		out.WriteString(screen.Faint(fmt.Sprintf("and %s more, nearer to what was expected; --json lists them all", show.Whole(more))) + "\n")
	}
	out.WriteString(screen.Faint(fmt.Sprintf("n = %s; %s", show.Whole(r.N), r.Reading)) + "\n")
	out.WriteString("\n" + screen.Bold(r.Verdict+":") + " " + r.Message + "\n")
	for _, note := range r.Notes {
		out.WriteString("\n" + note + "\n")
	}
	return out.String()
}
