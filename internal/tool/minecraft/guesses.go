package minecraft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// guessKind says what is done for want of knowing better. Its subject goes in place of %s.
type guessKind string

const (
	unknownCondition guessKind = "the unknown condition %s is a switch, false by default"
	missingPredicate guessKind = "the missing predicate %s is a switch, false by default"
	randomCheck      guessKind = "a value_check of a random number is a switch, false by default"
	unknownFunction  guessKind = "the unknown function %s changes nothing"
	unknownFormula   guessKind = "apply_bonus with the unknown formula %s changes nothing"
	missingModifier  guessKind = "the missing item modifier %s changes nothing"
	noRecipes        guessKind = "furnace_smelt changes nothing, as the pack has no smelting recipes"
	unknownNumber    guessKind = "a number of type %s counts as 1"
	noRolls          guessKind = "a pool without rolls is rolled once"
	nestedRange      guessKind = "a real range within another random number counts as its middle"
	unknownEntry     guessKind = "an entry of type %s keeps its weight and gives nothing"
	missingTable     guessKind = "the missing table %s gives nothing"
	missingTag       guessKind = "the missing tag %s is empty"
	invalidItem      guessKind = "the item %s is kept, although the game allows no such id"
	unknownKey       guessKind = "the unknown key %s is ignored"
	textRange        guessKind = "a range of the block's property %s has only its ends, as their order is unknown"
)

type guess struct {
	kind    guessKind
	subject string
}

func (g guess) String() string {
	return strings.Replace(string(g.kind), "%s", diag.Shorten(g.subject, 200), 1)
}

// guesses has the places at which each was made.
type guesses map[guess][]*value

// note counts a guess, and returns it as a sentence.
func (all guesses) note(g guess, at *value) string {
	all[g] = append(all[g], at)
	text := g.String()
	if strings.Contains(strings.Fields(text)[0], "_") { // a name keeps its case
		return text + "."
	}
	return capitalised(text) + "."
}

// assume puts a guess on the rule that is being written.
func (t *translator) assume(kind guessKind, subject string, at *value) {
	t.spend(at, len(subject))
	t.rule.table.assumed = append(t.rule.table.assumed, t.guesses.note(guess{kind, subject}, at))
}

// assumed writes the annotation for some guesses.
func assumed(sentences ...string) string {
	if sentences == nil {
		return ""
	}
	return "@assumed " + quote(strings.Join(slices.Compact(slices.Sorted(slices.Values(sentences))), " ")).text + "\n"
}

func (all guesses) warnings() (lines []string) {
	const mostOfAKind = 20
	byKind := map[guessKind][]guess{}
	for g := range all {
		byKind[g.kind] = append(byKind[g.kind], g)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		alike := slices.SortedFunc(slices.Values(byKind[kind]), func(a, b guess) int { return cmp.Compare(a.subject, b.subject) })
		for _, g := range alike[:min(len(alike), mostOfAKind)] {
			places := map[*value]bool{}
			for _, at := range all[g] {
				places[at] = true
			}
			where := "at"
			if len(places) > 1 {
				where = "first at"
			}
			lines = append(lines, fmt.Sprintf("%s (%s, %s %s)", g, show.Counted(len(places), "time"), where, all[g][0].Span))
		}
		if more := len(alike) - mostOfAKind; more > 0 {
			lines = append(lines, fmt.Sprintf("and so for %s more, each named by an @assumed in the pack", show.Whole(more)))
		}
	}
	return lines
}
