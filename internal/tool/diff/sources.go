package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// atRank is the setting that shows a change to a source.
func atRank(s *ir.Source, rank int) study.At { return study.At{ir.SettingOf(s, ir.OfInt(int64(rank)))} }

// describeEffects says what a source gives at each of its ranks.
func (c *comparer) describeEffects(s *ir.Source) (sentences []string) {
	if held := bonuses(s.Changes, s.Ranks); len(held) > 0 {
		sentences = append(sentences, "Bonus: "+writeBonuses(held)+".")
	}
	for _, t := range s.Triggers {
		sentences = append(sentences, "Buff "+c.describeTrigger(t)+".")
	}
	return sentences
}

func cue(t *ir.Trigger) string {
	if t.Wait != nil {
		return "without " + title(&t.Event.Info)
	}
	return "on " + title(&t.Event.Info)
}

func (c *comparer) describeTrigger(t *ir.Trigger) string {
	ranks, words := t.Source.Ranks, cue(t)
	if t.Wait != nil {
		words = "after " + durations(ranks, t.Wait).write(figure(show.Seconds)) + " " + words
	} else if every := counts(ranks, t.Every); !every.always(num.One) {
		words += ", once in " + every.write(figure(show.Plain))
	}
	if t.If != nil {
		words += ", " + c.condition(t)
	}
	if t.Cooldown != nil {
		words += ", at most every " + cooldown(t, ranks).write(figure(show.Seconds))
	}
	words += ": " + writeBonuses(bonuses(t.Changes, ranks))
	if t.For != nil {
		words += " for " + c.lasting(t)
	}
	if t.Until != nil {
		words += " until " + title(&t.Until.Info)
	}
	if stacks := counts(ranks, t.Stacks); !stacks.always(num.One) {
		words += ", stacking " + stacks.write(figure(show.Plain)) + " times"
	}
	return words
}

// sourceTrial compares two sources, over the ranks that both have.
type sourceTrial struct {
	*comparer
	verdict
	source *ir.Source
	ranks  int
}

func (c *comparer) compareSources(sources both[*ir.Source]) (_ verdict, triggers []both[*ir.Trigger]) {
	was, is := sources[older], sources[newer]
	s := sourceTrial{comparer: c, source: is, ranks: min(was.Ranks, is.Ranks)}
	s.compareBonuses(was.Changes, is.Changes)
	triggers = s.compareTriggers(was.Triggers, is.Triggers)
	if was.Ranks != is.Ranks {
		s.say("Top rank: %d → %d.", was.Ranks, is.Ranks)
		s.show(atRank(is, s.ranks+1))
	}
	if was.Ranks < is.Ranks {
		s.sentences = append(s.sentences, c.describeEffects(is)...)
	}
	if was.Copies != is.Copies {
		s.say("Most copies: %d → %d.", was.Copies, is.Copies)
	}
	return s.verdict, triggers
}

func (s *sourceTrial) compareLadders(what string, was, is ladder, w writer) {
	for i := range is {
		if was[i].Equal(is[i]) {
			continue
		}
		s.show(atRank(s.source, i+1))
		if len(is) <= mostRungs || i < 2 {
			s.say("%s: %s.", what, arrow(was.write(w), is.write(w)))
		} else {
			s.say("%s, first at rank %d: %s.", what, i+1, arrow(w(was[i]), w(is[i])))
		}
		return
	}
}

func (s *sourceTrial) compareBonuses(was, is []ir.Change) {
	old := bonuses(was, s.ranks)
	for _, b := range bonuses(is, s.ranks) {
		i := slices.IndexFunc(old, func(o bonus) bool { return s.twins[o.stat] == ir.Decl(b.stat) && o.multiply == b.multiply })
		if i < 0 {
			s.compareBonus(both[*bonus]{nil, &b})
		} else {
			s.compareBonus(both[*bonus]{&old[i], &b})
			old = slices.Delete(old, i, i+1)
		}
	}
	for _, b := range old {
		s.compareBonus(both[*bonus]{&b, nil})
	}
}

// compareBonus takes two of one kind, of which one may be nil.
func (s *sourceTrial) compareBonus(pair both[*bonus]) {
	b := latest(pair)
	sides := onBoth(pair, func(own *bonus) bonus {
		if own == nil {
			return b.none(s.ranks)
		}
		return *own
	})
	switch name := title(&b.stat.Info); {
	case sides[older].live == nil && sides[newer].live == nil:
		s.compareLadders(name, sides[older].amounts, sides[newer].amounts, b.write)
	case pair[older] == nil:
		s.say("%s: now has %s.", name, b)
		s.show(atRank(s.source, 1))
	case pair[newer] == nil:
		s.say("%s: no longer has %s.", name, b)
		s.show(atRank(s.source, 1))
	default:
		s.compareClauses(name, ir.Unit(b.format), onBoth(sides, bonus.total))
	}
}
