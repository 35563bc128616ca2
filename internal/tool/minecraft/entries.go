package minecraft

import (
	"path"
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// entry is a leaf, which can be drawn, or a composite, which says which of its children enter the draw.
type entry struct {
	at   *value
	when expr

	composite string // "group", "alternatives" or "sequence"; "" for a leaf
	children  []*entry

	label           string // of a leaf, for naming its weight
	weight, quality num.Num
	// gives writes what a leaf gives, once the functions of its pool and table have had their turn.
	gives func(outer function) loot
	row   *row // the leaf as a row of a table, if it can be one
}

func (t *translator) entries(list *value) (entries []*entry) {
	for _, v := range list.Items() {
		entries = append(entries, t.entry(v))
	}
	return entries
}

func (t *translator) entry(v *value) *entry {
	t.spend(v, 0)
	e := &entry{at: v, when: t.conditions(v)}
	kind := v.Need("type").ID()
	if kind == "group" || kind == "alternatives" || kind == "sequence" {
		t.knownKeys(v, "conditions", "children")
		e.composite, e.children = kind, t.entries(v.Get("children"))
		return e
	}
	e.label, e.weight, e.quality = kind, v.Get("weight").NumberOr(num.One), v.Get("quality").NumberOr(num.Zero)
	own := t.functions(v.Get("functions"))
	keys := []string{"conditions", "functions", "weight", "quality"}
	switch kind {
	case "item":
		t.giveItem(e, item{id: v.Need("name").ID()}, own)
	case "empty":
		t.giveItem(e, air, nil)
	case "loot_table":
		keys = append(keys, "value")
		t.giveTable(e, v.Need("value", "name"), own)
	case "tag":
		keys = append(keys, "expand")
		t.giveTag(e, own)
	default:
		t.assume(unknownEntry, kind, v)
		t.giveItem(e, air, nil)
		return e
	}
	t.knownKeys(v, keys...)
	return e
}

// knownKeys owns up to the keys of a table, pool or entry that are not among those that were read.
func (t *translator) knownKeys(v *value, keys ...string) {
	for _, member := range v.Members() {
		if !slices.Contains(keys, member.Key) && member.Key != "type" && member.Key != "name" && member.Key != "random_sequence" {
			t.assume(unknownKey, quote(member.Key).text, member)
		}
	}
}

var validID = regexp.MustCompile(`^([a-z0-9_.-]+:)?[a-z0-9_./-]+$`)

func (t *translator) giveItem(e *entry, i item, own function) {
	if !validID.MatchString(i.id) {
		t.assume(invalidItem, quote(i.id).text, e.at)
	}
	if i != air {
		e.label = i.id
	}
	e.gives = func(outer function) loot { return inTurn(own, outer).apply(t.newStack(i)).finish() }
	e.row = rowOf(own.apply(t.newStack(i)))
}

func (t *translator) giveTag(e *entry, own function) {
	e.label = e.at.Need("name").ID()
	ids := t.itemsOf(t.pack.Tag(e.label), e.at)
	if e.at.Get("expand").True() {
		e.composite = "group"
		for _, id := range ids {
			child := &entry{at: e.at, when: always, weight: e.weight, quality: e.quality}
			t.giveItem(child, item{id: id}, nil) // the game skips the entry's own functions
			e.children = append(e.children, child)
		}
		return
	}
	e.gives = func(outer function) loot {
		parts := make([]loot, len(ids))
		for i, id := range ids {
			parts[i] = inTurn(own, outer).apply(t.newStack(item{id: id})).finish()
		}
		return concatenated(parts)
	}
}

func (t *translator) giveTable(e *entry, named *value, own function) {
	var nested loot
	if named.Kind() == datapack.Object {
		nested = t.inlineTable(named)
	} else {
		e.label, nested = path.Base(named.ID()), t.nestedTable(named.ID(), e.at)
	}
	if nested.empty() {
		t.giveItem(e, air, nil)
		return
	}
	e.gives = func(outer function) loot { return t.eachStack(nested, inTurn(own, outer)) }
}

// eachStack applies a function to the stacks of a list.
func (t *translator) eachStack(list loot, f function) loot {
	s := &stack{block: t.newBlock(), items: list.items}
	each := s.locals.claimWithin(t.names, "stack")
	s.item, s.count = atom(each+".item"), ranging(atom(each+".count"), 0, unbounded)
	before := *s
	if f.apply(s); s.item == before.item && s.count.expr == before.count.expr {
		return list
	}
	after := s.finish()
	if after.empty() {
		return nothing
	}
	all := expr{text: "[" + after.text + " for " + each + " in " + list.text + "]", prec: primary, random: true}
	if !after.single {
		all = call("flatten", all)
	}
	return loot{expr: all, items: after.items}
}
