package diff

import (
	"slices"
	"strconv"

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
		sentences = append(sentences, c.phrase("Bonus: {0}.", c.writeBonuses(held)))
	}
	for _, t := range s.Triggers {
		sentences = append(sentences, c.phrase("Buff {0}", c.describeTrigger(t))+".")
	}
	return sentences
}

func (p phrasing) cue(t *ir.Trigger) string {
	if t.Wait != nil {
		return p.phrase("without {0}", p.title(&t.Event.Info))
	}
	return p.phrase("on {0}", p.title(&t.Event.Info))
}

func (p phrasing) buff(t *ir.Trigger) string { return p.phrase("Buff {0}", p.cue(t)) }

func (c *comparer) describeTrigger(t *ir.Trigger) string {
	ranks, words := t.Source.Ranks, c.cue(t)
	seconds, plain := c.figure(show.Seconds), c.figure(show.Plain)
	if t.Wait != nil {
		words = c.phrase("after {0} {1}", durations(ranks, t.Wait).write(seconds), words)
	} else if every := counts(ranks, t.Every); !every.always(num.One) {
		words = c.phrase("{0}, once in {1}", words, every.write(plain))
	}
	if t.If != nil {
		words += ", " + c.condition(t)
	}
	if t.Cooldown != nil {
		words = c.phrase("{0}, at most every {1}", words, cooldown(t, ranks).write(seconds))
	}
	words += ": " + c.writeBonuses(bonuses(t.Changes, ranks))
	if t.For != nil {
		words += " " + c.phrase("for {0}", c.lasting(t))
	}
	if t.Until != nil {
		words = c.phrase("{0} until {1}", words, c.title(&t.Until.Info))
	}
	if stacks := counts(ranks, t.Stacks); !stacks.always(num.One) {
		words = c.phrase("{0}, stacking {1} times", words, stacks.write(plain))
	}
	return words
}

func counted[T int | int64](was, is T) string {
	return arrow(strconv.FormatInt(int64(was), 10), strconv.FormatInt(int64(is), 10))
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
		s.say(s.phrase("Top rank: {0}.", counted(was.Ranks, is.Ranks)))
		s.show(atRank(is, s.ranks+1))
	}
	if was.Ranks < is.Ranks {
		s.sentences = append(s.sentences, c.describeEffects(is)...)
	}
	if was.Copies != is.Copies {
		s.say(s.phrase("Most copies: {0}.", counted(was.Copies, is.Copies)))
	}
	return s.verdict, triggers
}

func (s *sourceTrial) compareLadders(what string, was, is ladder, f show.Format, w writer) {
	for i := range is {
		if was[i].Equal(is[i]) {
			continue
		}
		s.show(atRank(s.source, i+1))
		text := what + ": " + arrow(was.write(w), is.write(w))
		if len(is) > mostRungs && i >= 2 {
			text = s.phrase("{0}, first at rank {1}: {2}", what, strconv.Itoa(i+1), arrow(w(was[i]), w(is[i])))
		}
		// A short ladder shows every rank.
		if how, from, to := s.trend(f, both[ladder]{was, is}); how != "" && len(is) > mostRungs {
			text += " (" + s.phrase("{0} at every rank from {1} to {2}", how, strconv.Itoa(from+1), strconv.Itoa(to+1)) + ")"
		}
		s.say(text + ".")
		return
	}
}

// compareFigures is compareLadders for those that are written plainly.
func (s *sourceTrial) compareFigures(what string, was, is ladder, f show.Format) {
	s.compareLadders(what, was, is, f, s.figure(f))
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
	switch name := s.title(&b.stat.Info); {
	case sides[older].live == nil && sides[newer].live == nil:
		s.compareLadders(name, sides[older].amounts, sides[newer].amounts, b.unit(), s.amount(*b))
	case pair[older] == nil:
		s.say(s.phrase("{0}: now has {1}.", name, s.writeBonus(*b)))
		s.show(atRank(s.source, 1))
	case pair[newer] == nil:
		s.say(s.phrase("{0}: no longer has {1}.", name, s.writeBonus(*b)))
		s.show(atRank(s.source, 1))
	default:
		s.compareClauses(name, ir.Unit(b.format), onBoth(sides, bonus.total))
	}
}
