package minecraft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// statKind orders the stats, for their names and in the pack.
type statKind uint8

const (
	builtInStat statKind = iota
	enchantmentStat
	blockStat
	switchStat
)

type statKey struct {
	kind statKind
	id   string
}

// stat is something about the world that a table reads.
type stat struct {
	statKey
	name  string // once the survey is over
	order int    // in which the survey met it

	tested    map[string]bool // the tools, or the values of a block's property
	form      blockForm
	condition *value // of a switch
	assumed   string
}

// builtIn is a stat whose meaning is fixed. The tool's values follow its text.
type builtIn struct{ name, doc, annotations, text string }

var builtInStats = []builtIn{
	{"luck", "The player's luck attribute, with Luck of the Sea added when fishing.", "@luck\n@explore -1..5\n", fmt.Sprintf("0 in -%d..%[1]d", mostLuck)},
	{"tool", "The item in the player's hand. Leave it as hand for any that is not listed.", "", `"hand" in `},
	{"silk_touch", "Whether the tool has Silk Touch.", "", "false"},
	{"explosion_radius", "The radius of the explosion that broke the block, or 0 if there was none.", "@explore [0, 4]\n", "0 in 0..1_000_000"},
	{"killed_by_player", "Whether a player made the kill.", "", "true"},
	{"on_fire", "Whether the creature was burning.", "", "false"},
	{"open_water", "Whether the bobber is in open water.", "", "true"},
}

const mostLuck, topLevel = 1024, 255

// stat returns one, which the pack will then declare.
func (t *translator) stat(kind statKind, id string) *stat {
	key := statKey{kind, id}
	if t.stats[key] == nil {
		t.stats[key] = &stat{statKey: key, name: "unnamed", order: len(t.stats), tested: map[string]bool{}}
	}
	return t.stats[key]
}

func (t *translator) builtIn(name string) expr { return atom(t.stat(builtInStat, name).name) }

func (t *translator) luck() amount { return ranging(t.builtIn("luck"), -unbounded, unbounded) }

// level returns that of an enchantment on the tool or the weapon.
func (t *translator) level(id string) amount {
	if id == "silk_touch" {
		return ranging(atom(one.when(t.builtIn(id), zero).within(primary)), 0, 1)
	}
	return ranging(atom(t.stat(enchantmentStat, id).name), 0, topLevel)
}

func (s *stat) builtInIndex() int {
	return slices.IndexFunc(builtInStats, func(b builtIn) bool { return b.name == s.id })
}

// sortedStats keeps switches in the order met, which numbers those that would share a name.
func (t *translator) sortedStats() []*stat {
	rank := func(s *stat) int {
		switch s.kind {
		case builtInStat:
			return s.builtInIndex()
		case switchStat:
			return s.order
		}
		return 0
	}
	return slices.SortedFunc(maps.Values(t.stats), func(a, b *stat) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.id, b.id))
	})
}

func (t *translator) nameStats() {
	t.builtIn("luck")
	for _, s := range t.sortedStats() {
		switch s.kind {
		case blockStat:
			s.name, s.form = t.names.claim("block "+s.id), formOf(s.tested)
		case switchStat:
			s.name = t.names.claim(switchName(s.condition))
		default:
			s.name = t.names.claim(s.id)
		}
	}
}

// declaration writes a stat, with any further annotations.
func (s *stat) declaration(annotations string) string {
	var doc, text string
	switch s.kind {
	case builtInStat:
		b := builtInStats[s.builtInIndex()]
		doc, annotations, text = b.doc, b.annotations+annotations, b.text
		if s.id == "tool" {
			text += s.choices("hand")
		}
	case enchantmentStat:
		doc, annotations = fmt.Sprintf("The level of the enchantment %s.", s.id), "@explore 0..3\n"
		text = fmt.Sprintf("0 in 0..%d step 1", topLevel)
	case blockStat:
		doc = fmt.Sprintf("The block's property %s.", s.id)
		annotations, text = s.blockLimits()
	case switchStat:
		doc, text = "Whether this condition holds:", "false"
		annotations = "## " + diag.Printable(s.condition.Compact()) + "\n"
		if s.name == nameOf(switchName(s.condition)) { // a numbered one would share its title
			annotations += "@name " + quote(switchTitle(s.condition)).text + "\n"
		}
		if s.assumed != "" {
			annotations += assumed(s.assumed)
		}
	}
	return documentation(doc) + annotations + "stat " + s.name + " = " + text
}

// choices lists a default, and then the texts that were tested for.
func (s *stat) choices(first string) string {
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(s.tested)), func(text string) bool { return text == first })
	return quoteAll(append([]string{first}, rest...)).text
}
