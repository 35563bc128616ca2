package diff

import (
	"cmp"
	"fmt"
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

// contrastFields tells each change once: a field that follows from another is
// left out, unless it follows in a new way.
func contrastFields(odds both[*dist.Dist], outer string) (words []string) {
	shapes := onBoth(odds, func(d *dist.Dist) *ir.Shape { return d.Value(0).Shape() })
	named := func(name string) string { return cmp.Or(outer, "the") + " " + english.Term(name) }
	var fields []field
	for _, slot := range shapes[newer].Written {
		name, part := shapes[newer].Names[slot], odds[newer].Part(slot)
		if old, found := shapes[older].Find(name); found {
			f := field{name: named(name), slots: both[int]{old, slot}, odds: both[*dist.Dist]{odds[older].Part(old), part}}
			f.changed = differ(f.odds)
			fields = append(fields, f)
		} else {
			words = append(words, fmt.Sprintf("it now gives %s (%s)", named(name), overview("", part)))
		}
	}
	// A text is usually the message that goes with some other field.
	isText := func(f field) ir.Value { return ir.OfBool(f.odds[newer].Value(0).Kind() == ir.Text) }
	slices.SortStableFunc(fields, func(a, b field) int { return ir.Compare(isText(a), isText(b)) })
	for i, f := range fields {
		if f.changed {
			words = append(words, f.contrast(odds, fields[:i])...)
		}
	}
	for _, name := range shapes[older].Names {
		if _, found := shapes[newer].Find(name); !found {
			words = append(words, "it no longer gives "+named(name))
		}
	}
	return words
}

func (f field) contrast(records both[*dist.Dist], earlier []field) []string {
	const mostLeads, mostCases = 8, 2
	for _, lead := range earlier[:min(len(earlier), mostLeads)] {
		if cases, follows := f.following(records, lead); follows && len(cases) <= mostCases {
			return cases
		}
	}
	return contrastPart("", f.odds, f.name)
}

// following reports whether a lead field decides this one in both packs, and
// words each of the lead's values for which it decides otherwise now.
func (f field) following(records both[*dist.Dist], lead field) (cases []string, follows bool) {
	var given both[map[string]ir.Value]
	for side, d := range records {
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
			cases = append(cases, fmt.Sprintf("%s, %s %s %s", lead.when(value), f.name, agree(f.name, "is"), nowAndThen(apart("", was, is))))
		}
	}
	sizes := onBoth(lead.odds, (*dist.Dist).Len)
	return cases, shared == min(sizes[older], sizes[newer]) && max(sizes[older], sizes[newer]) > 1
}

func (f field) when(value ir.Value) string {
	if value.Kind() == ir.Number && isPlural(f.name) {
		return "at " + label("", value) + " " + bare(f.name)
	}
	return fmt.Sprintf("when %s %s %s", f.name, agree(f.name, "is"), label("", value))
}
