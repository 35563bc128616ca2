package wiki

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// doubts says where luck counts in a roundabout way, or could not be shown to count.
func (g *guide) doubts(rule *ir.Rule) (sentences []page.Text) {
	effects := g.effectsOn(rule)
	if stats, open := statsThat(effects, survey.Unsolved), g.study.OpenParam(rule); stats != nil && open != nil {
		sentences = append(sentences, g.Say("It reads {0}. There is no table, as {1} can be any number.", names(g, stats), g.variable(open)))
	} else if stats != nil {
		sentences = append(sentences, g.Say("It reads {0}, but its odds could not be worked out.", names(g, stats)))
	}
	for _, e := range effects {
		if e.Verdict == survey.Unseen {
			sentences = append(sentences, g.Say("It reads {0}. No change was seen {1}.", g.Mention(e.Stat), g.tried(e.Coverage)))
		}
		if e.Verdict == survey.Unclear {
			sentences = append(sentences, g.Say("It reads {0}. Its main figures show no clear change {1}.", g.Mention(e.Stat), g.tried(e.Coverage)))
		}
		if e.Verdict != survey.Matters && len(e.Through) > 0 {
			sentences = append(sentences, g.Say("{0} can reach it through {1}.", g.Mention(e.Stat), names(g, e.Through)))
		}
	}
	return sentences
}

// tried says which values a claim rests on: "at the values tried (Luck: 12 values from 0 to 50)".
func (g *guide) tried(coverage study.Coverage) page.Text {
	var parts []page.Text
	for _, s := range coverage.Sampled {
		switch count := len(s.Values); {
		case count == 1:
			parts = append(parts, g.setting(s.Var, s.Values[0]))
		case count > 1 && s.Var.Type.Kind == ir.Number:
			span := g.Say("from {0} to {1}", g.valueOf(s.Var, s.Values[0]), g.valueOf(s.Var, s.Values[count-1]))
			parts = append(parts, g.Say("{0}: {1} values {2}", g.variable(s.Var), g.Count(count), span))
		default:
			parts = append(parts, g.Say("{0}: {1}", g.variable(s.Var), g.valueOf(s.Var, ir.OfList(s.Values))))
		}
	}
	if coverage.LeftOut {
		parts = append(parts, g.Say("not every combination"))
	}
	if coverage.ByItem {
		parts = append(parts, g.Say("by the drop table alone"))
	}
	return g.Say("at the values tried ({0})", page.Join("; ", parts...))
}
