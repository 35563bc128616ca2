package sim

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
)

// differences lays out how each build of a sweep differs from the first.
func (l layout) differences() string {
	if len(l.Differences) == 0 {
		return ""
	}
	t := screen.SettingColumns(new(page.Table).Left("figure"), l.varying[0]).Right("difference", "95% interval").Left("")
	if l.Scenario.Until != nil {
		unit, seconds := l.timeUnit()
		l.compare(t, "length, in "+unit, show.Plain, func(c *Comparison) (Difference, bool) {
			d := *c.Length
			d.Mean, d.Low, d.High = d.Mean/seconds, d.Low/seconds, d.High/seconds
			return d, true
		})
		l.compare(t, "reached "+duration(l.Scenario.Lasting)+" first", show.Percent, func(c *Comparison) (Difference, bool) { return *c.ReachedLasting, true })
	}
	for i := range l.Results[0].Tallies {
		l.compareTally(t, i)
	}
	for _, m := range l.Uptimes() {
		name := m.Decl.About().Name
		l.compare(t, name+", uptime", show.Percent, func(c *Comparison) (Difference, bool) { return c.Buffs[name], true })
	}
	for _, m := range l.Averages() {
		name := m.Decl.About().Name
		l.compare(t, name+", mean", show.Format(m.Unit), func(c *Comparison) (Difference, bool) { return c.Stats[name], true })
	}
	if len(t.Rows) == 0 {
		return ""
	}
	return screen.Bold("Differences from "+l.varying[0].String()) + ", run by run\n" + screen.Table(t) +
		screen.Faint("Of figures that do not really differ, about 1 in 20 looks clear by chance.") + "\n"
}

// compareTally adds the total of a tally of numbers, or else its outcomes.
func (l layout) compareTally(t *page.Table, i int) {
	tally := &l.Results[0].Tallies[i]
	title, format := diag.Shorten(tally.Title(), 40), show.FormatOf(tally.Query.Body)
	if tally.Total != nil {
		l.compare(t, title+", total", format, func(c *Comparison) (Difference, bool) { return *c.Tallies[i].Total, true })
		return
	}
	measures, _ := l.Commonest(i, l.most)
	for _, m := range measures {
		if !m.Outcome.Equal(ir.OfBool(false)) {
			label := title + ": " + diag.Shorten(format.Value(m.Outcome), 40)
			l.compare(t, label, show.Plain, func(c *Comparison) (Difference, bool) { return c.Tallies[i].Find(m.Outcome) })
		}
	}
}

// compare adds a row for each later build that has the difference.
func (l layout) compare(t *page.Table, label string, format show.Format, of func(*Comparison) (Difference, bool)) {
	for i := range l.Differences {
		d, known := of(&l.Differences[i])
		if !known {
			continue
		}
		mean, interval := signed(format, d)
		t.Row(label).Add(screen.SettingCells(l.varying[i+1])...).Add(mean, interval, d.Verdict())
		label = ""
	}
}
