package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// field is one that the records of both packs have.
type field struct {
	name    string
	slots   both[int]
	odds    both[*dist.Dist]
	changed bool
}

// fields tells each change once: a field that follows from another is
// left out, unless it follows in a new way.
func (c contrast) fields() (words []string) {
	odds, shapes := c.odds, onBoth(c.odds, func(d *dist.Dist) *ir.Shape { return d.Value(0).Shape() })
	named := func(name string) string {
		if c.subject != "" {
			return c.subject + " " + c.Term(name)
		}
		return c.phrase("the {0}", c.Term(name))
	}
	var fields []field
	for _, slot := range shapes[newer].Written {
		name, part := shapes[newer].Names[slot], odds[newer].Part(slot)
		if old, found := shapes[older].Find(name); found {
			f := field{name: named(name), slots: both[int]{old, slot}, odds: both[*dist.Dist]{odds[older].Part(old), part}}
			f.changed = differ(f.odds)
			fields = append(fields, f)
		} else {
			words = append(words, c.phrase("it now gives {0}", named(name)+" ("+c.overview("", part)+")"))
		}
	}
	// A text is usually the message that goes with some other field.
	isText := func(f field) ir.Value { return ir.OfBool(f.odds[newer].Value(0).Kind() == ir.Text) }
	slices.SortStableFunc(fields, func(a, b field) int { return ir.Compare(isText(a), isText(b)) })
	for i, f := range fields {
		if f.changed {
			words = append(words, c.field(f, fields[:i])...)
		}
	}
	for _, name := range shapes[older].Names {
		if _, found := shapes[newer].Find(name); !found {
			words = append(words, c.phrase("it no longer gives {0}", named(name)))
		}
	}
	return words
}

func (c contrast) field(f field, earlier []field) []string {
	const mostLeads, mostCases = 8, 2
	for _, lead := range earlier[:min(len(earlier), mostLeads)] {
		if cases, follows := c.following(f, lead); follows && len(cases) <= mostCases {
			return cases
		}
	}
	return contrast{c.phrasing, f.odds, "", f.name, c.line.field(f.slots)}.clauses()
}

// following reports whether a lead field decides another in both packs, and
// words each of the lead's values for which it decides otherwise now.
func (c contrast) following(f, lead field) (cases []string, follows bool) {
	var given both[map[string]ir.Value]
	for side, d := range c.odds {
		given[side] = map[string]ir.Value{}
		for i := range d.Len() {
			parts := d.Value(i).Items()
			id, value := idOf(parts[lead.slots[side]]), parts[f.slots[side]]
			if earlier, seen := given[side][id]; seen && !earlier.Equal(value) {
				return nil, false
			}
			given[side][id] = value
		}
	}
	shared := 0
	for i := range lead.odds[newer].Len() {
		value := lead.odds[newer].Value(i)
		was, found := given[older][idOf(value)]
		if !found {
			continue
		}
		shared++
		if is := given[newer][idOf(value)]; !sameValue(was, is) {
			cases = append(cases, c.when(lead, value)+", "+c.is(f.name, c.nowAndThen(c.apart("", was, is))))
		}
	}
	sizes := onBoth(lead.odds, (*dist.Dist).Len)
	return cases, shared == min(sizes[older], sizes[newer]) && max(sizes[older], sizes[newer]) > 1
}

func (p phrasing) when(f field, value ir.Value) string {
	if value.Kind() == ir.Number && isPlural(f.name) {
		return "when it gives " + p.label("", value) + " " + bare(f.name)
	}
	return p.phrase("when {0}", p.is(f.name, p.label("", value)))
}
