package diff

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study/explore"
)

// compareTriggers returns those that it paired. It pairs those that did not change first, wherever they stand.
func (s *sourceTrial) compareTriggers(was, is []*ir.Trigger) (pairs []both[*ir.Trigger]) {
	single := slices.Clone(was)
	verdicts := make([]*verdict, len(is))
	for _, exactly := range []bool{true, false} {
		for i, t := range is {
			for j := 0; j < len(single) && verdicts[i] == nil && s.ctx.Err() == nil; j++ {
				if old := single[j]; s.twins[old.Event] == ir.Decl(t.Event) && (old.Wait == nil) == (t.Wait == nil) {
					if v := s.compareTrigger(old, t); !exactly || v.sentences == nil {
						verdicts[i], single = &v, slices.Delete(single, j, j+1)
						pairs = append(pairs, both[*ir.Trigger]{old, t})
					}
				}
			}
		}
	}
	for i, t := range is {
		if verdicts[i] != nil {
			s.include(s.buff(t)+", ", *verdicts[i])
		} else {
			s.say(s.phrase("New buff {0}.", s.describeTrigger(t)))
			s.show(atRank(s.source, 1))
		}
	}
	for _, t := range single {
		s.say(s.phrase("Loses its buff {0}.", s.describeTrigger(t)))
		s.show(atRank(s.source, 1))
	}
	return pairs
}

func (s *sourceTrial) compareTrigger(was, is *ir.Trigger) verdict {
	t := sourceTrial{comparer: s.comparer, source: s.source, ranks: s.ranks}
	t.compareBonuses(was.Changes, is.Changes)
	if is.Wait != nil {
		t.compareFigures(t.phrase("wait"), durations(t.ranks, was.Wait), durations(t.ranks, is.Wait), show.Seconds)
	} else {
		t.compareFigures(t.phrase("events needed"), counts(t.ranks, was.Every), counts(t.ranks, is.Every), show.Plain)
	}
	if was.If != nil || is.If != nil {
		t.compareClauses(t.phrase("starting"), "", both[*ir.Query]{cmp.Or(was.If, always), cmp.Or(is.If, always)})
	}
	t.compareFigures(t.phrase("cooldown"), cooldown(was, t.ranks), cooldown(is, t.ranks), show.Seconds)
	switch {
	case was.Lasts != nil && is.Lasts != nil:
		t.compareFigures(t.phrase("duration"), durations(t.ranks, was.Lasts), durations(t.ranks, is.Lasts), show.Seconds)
	case was.For != nil && is.For != nil:
		t.compareClauses(t.phrase("duration"), ir.InSeconds, both[*ir.Query]{was.For, is.For})
	case was.For != nil || is.For != nil:
		t.say(t.phrase("duration") + ": " + arrow(s.lasting(was), s.lasting(is)) + ".")
	}
	if (was.Until == nil) != (is.Until == nil) || was.Until != nil && s.twins[was.Until] != ir.Decl(is.Until) {
		t.say(t.phrase("ended by: {0}.", arrow(t.ending(was), t.ending(is))))
	}
	t.compareFigures(t.phrase("most stacks"), counts(t.ranks, was.Stacks), counts(t.ranks, is.Stacks), show.Plain)
	if t.sentences != nil {
		t.show(atRank(s.source, 1))
	}
	return t.verdict
}

func cooldown(t *ir.Trigger, ranks int) ladder {
	if t.Cooldown == nil {
		return make(ladder, ranks)
	}
	return durations(ranks, t.Cooldown)
}

func (p phrasing) ending(t *ir.Trigger) string {
	if t.Until == nil {
		return p.phrase("no event")
	}
	return p.title(&t.Until.Info)
}

// always stands for the if of a trigger that has none.
var always = &ir.Query{Body: &ir.Node{Op: ir.Const, Type: ir.BoolType, Value: ir.OfBool(true)}, Slots: 1}

func (s *sourceTrial) compareClauses(what string, unit ir.Unit, clauses both[*ir.Query]) {
	rules := onBoth(clauses, func(q *ir.Query) *ir.Rule { return explore.ClauseRule(&ir.Source{Ranks: s.ranks}, q) })
	rules[newer].Unit = unit
	v := s.newTrial(rules, false).compare()
	if v.sentences != nil {
		rank := atRank(s.source, 1)[0]
		if i := slices.IndexFunc(v.at, func(set ir.Setting) bool { return set.Var.Keyword == "parameter" }); i >= 0 {
			rank.Values = v.at[i].Values
			v.at = slices.Delete(v.at, i, i+1)
		}
		v.at = append(v.at, rank)
	}
	for i, text := range v.sentences {
		v.sentences[i] = uncapitalised(text)
	}
	s.include(what+": ", v)
}
