package words

import (
	"strings"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
)

// Kind names the kind of an estimate.
func (l *Lang) Kind(kind study.Accuracy) string {
	if kind == study.Near {
		return l.Phrase("near")
	}
	return l.Phrase("sampled")
}

// Estimate writes a figure of any kind, with the kind unless it is exact.
func (l *Lang) Estimate(f show.Format, x study.Figure, digits int) page.Text {
	if x.Accuracy == study.Exact {
		return l.Rounded(f, x.Num(), digits)
	}
	text, interval := f.Estimate(x, digits)
	kind := page.Plain(l.Kind(x.Accuracy))
	if low, high, bounded := strings.Cut(interval, " to "); bounded {
		kind = l.Say("{0}: {1}", kind, page.Join("–", l.figure(low), l.figure(high)))
	} else if low, open := strings.CutSuffix(interval, " or more"); open {
		kind = l.Say("{0}: {1}", kind, page.Join("–", l.figure(low), page.Plain("∞")))
	}
	return page.Join(" ", l.figure(text), page.Bracketed(kind))
}

// EstimatedChance is Estimate for a probability, which a sample never shows to be 0% or 100%.
func (l *Lang) EstimatedChance(p study.Figure) page.Text {
	switch {
	case p.IsAllOrNothing() && p.Num().Sign() == 0:
		return l.Say("not seen in {0} runs", l.Count(int(p.Runs)))
	case p.IsAllOrNothing():
		return l.Say("in all {0} runs", l.Count(int(p.Runs)))
	}
	return l.Estimate(show.Percent, p, 3)
}
