package audit

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

const mostRows = 30

// Text lays out what was seen against what was expected, and the verdict.
func (r *Report) Text() string {
	var out strings.Builder
	r.writeOutcomes(&out)
	for _, b := range r.Rates {
		if b.shown != nil {
			out.WriteString("\n" + b.text())
		}
	}
	r.writeVerdict(&out)
	return out.String()
}

func (r *Report) writeOutcomes(out *strings.Builder) {
	shown, title := study.TopK(r.shown(), mostRows, Outcome.surprise), "outcome"
	if r.Items != nil {
		title = "item"
	}
	t := new(page.Table).Left(title).Right("seen", "rate", "interval (95%)", "expected", "usual (95%)").Left("")
	scale := rateScale(shown, func(o Outcome) Estimate { return o.Rate })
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
		t.Row(diag.Shorten(o.Value.Plain(), 60), show.Whole(o.Observed)).Add(scale.Interval(o.Rate.Value, o.Rate.Low, o.Rate.High)).
			Add(figure(o.Expected), usual).AddText(remark)
	}
	out.WriteString(screen.Table(t))
	if more := len(r.shown()) - len(shown); more > 0 {
		out.WriteString(screen.Faint(fmt.Sprintf("and %s more, nearer to what was expected; --json lists them all", show.Whole(more))) + "\n")
	}
	size := show.Whole(r.N)
	if r.Rolls > 0 {
		size = show.Counted(r.N, "wait") + ", of " + show.Counted(r.Rolls, "roll")
	}
	for line := range strings.SplitSeq("n = "+size+"; "+r.Reading, "\n") {
		out.WriteString(screen.Faint(line) + "\n")
	}
}

func (r *Report) writeVerdict(out *strings.Builder) {
	out.WriteString("\n" + screen.Bold(r.Verdict+":") + " " + r.Message + "\n")
	for _, note := range r.Notes {
		out.WriteString("\n" + note + "\n")
	}
}

// fitting gives a scale a digit more than the interval earns, as a rate is often compared with a published one.
func (e Estimate) fitting(scale show.Scale) show.Scale { return scale.Fitting(0, (e.High-e.Low)/5) }

// rateScale returns the one in which to write a column of rates.
func rateScale[T any](rows []T, rate func(T) Estimate) show.Scale {
	scale := show.Scale{Format: show.Percent}
	for _, row := range rows {
		scale = rate(row).fitting(scale)
	}
	return scale
}

func (b Breakdown) text() string {
	heading, title := "by "+b.Stat, b.Stat
	if b.By == "wait" {
		heading, title = "by rolls since the last", "roll"
	}
	t := new(page.Table).Right(title, "rolls", "seen", "rate", "interval (95%)", "rules' rate")
	rows := b.shown[:min(len(b.shown), mostRows)]
	scale := rateScale(rows, func(row RateRow) Estimate { return row.Rate })
	for _, row := range rows {
		values := diag.Shorten(b.format.Value(row.From), 40)
		if !row.To.Equal(row.From) {
			values += " to " + b.format.Value(row.To)
		}
		expected := show.Percent.Figure(num.Shortest(row.Expected/float64(row.N)), 3)
		t.Row(values, show.Whole(row.N), show.Whole(row.Observed)).Add(scale.Interval(row.Rate.Value, row.Rate.Low, row.Rate.High)).Add(expected)
	}
	text := screen.Bold(setName(b.Outcomes)+", "+heading) + "\n" + screen.Table(t)
	if more := len(b.shown) - len(rows); more > 0 {
		text += screen.Faint(fmt.Sprintf("and %s more; --json lists them all", show.Whole(more))) + "\n"
	}
	return text
}

// Text lays out the estimates, and then the audit at them.
func (f *Fitted) Text() string {
	t := new(page.Table).Left("stat").Right("likeliest", "interval (95%)").Left("")
	for _, v := range f.varied {
		e := f.Estimates[v.Stat.Name]
		value, interval := v.write(e.Estimate)
		t.Row(v.Stat.Name, value, interval, e.remark)
	}
	var out strings.Builder
	out.WriteString(screen.Table(t) + "\n" + screen.Bold("At those values") + "\n")
	f.writeOutcomes(&out)
	f.writeVerdict(&out)
	return out.String()
}
