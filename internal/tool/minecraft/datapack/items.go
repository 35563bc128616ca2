package datapack

import (
	"bytes"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// Tag is a set of items.
type Tag struct {
	Items   []string // distinct, in the order written
	Missing []string // the ids of the tags that it needs, and the pack lacks
}

// Tag returns the items of a tag and of those within it.
func (p *Pack) Tag(id string) Tag {
	if known := p.tags[id]; known != nil {
		return *known
	}
	tag, seen := new(Tag), map[string]bool{}
	var add func(id string, required bool)
	add = func(id string, required bool) {
		p.countTagged(1)
		inner, isTag := strings.CutPrefix(id, "#")
		if seen[id] || isTag && !required && !p.Has(itemTags, inner) {
			return
		}
		seen[id] = true
		switch {
		case !isTag:
			tag.Items = append(tag.Items, id)
		case !p.Has(itemTags, inner):
			tag.Missing = append(tag.Missing, inner)
		default:
			for _, v := range p.tagValues(inner) {
				if v.Kind() == Object {
					add(v.Need("id").ID(), v.Get("required") == nil || v.Get("required").True())
				} else {
					add(v.ID(), true)
				}
			}
		}
	}
	add("#"+id, true)
	p.tags[id] = tag
	return *tag
}

func (p *Pack) countTagged(items int) {
	if p.tagged += items; p.tagged > maxTagged {
		Abort(diag.Limitf(diag.Span{}, "the pack's tags come to more than %s items", show.Whole(maxTagged)).Hintf(importLess))
	}
}

// tagValues joins those of each layer, since a tag adds to the one below unless it says otherwise.
func (p *Pack) tagValues(id string) (values []*Value) {
	for _, f := range p.files[itemTags][id] {
		layer := p.parse(f)
		if layer.Get("replace").True() {
			values = nil
		}
		values = append(values, layer.Need("values").Items()...)
	}
	return values
}

// ItemSet returns the items that a value names: an id, a #tag, { "item": … }, { "tag": … }, or a list of those.
func (p *Pack) ItemSet(v *Value) (set Tag) {
	for _, one := range v.OneOrMore() {
		var id string
		switch {
		case one.Kind() != Object:
			id = one.ID()
		case one.Get("tag") != nil:
			id = "#" + one.Get("tag").ID()
		case one.Get("item") != nil:
			id = one.Get("item").ID()
		default:
			continue // a mod's own kind of ingredient
		}
		part := Tag{Items: []string{id}}
		if inner, isTag := strings.CutPrefix(id, "#"); isTag {
			part = p.Tag(inner)
		}
		p.countTagged(len(part.Items) + len(part.Missing))
		set.Items, set.Missing = append(set.Items, part.Items...), append(set.Missing, part.Missing...)
	}
	slices.Sort(set.Items)
	set.Items = slices.Compact(set.Items)
	return set
}

// Smelting is what a furnace makes of items.
type Smelting struct {
	Recipes int
	Results map[string]string
	Missing []string // the ids of the tags that recipes need, and the pack lacks
}

// Smelting reads the pack's smelting recipes. Of two for one item, that with the first id holds.
func (p *Pack) Smelting() *Smelting {
	if p.smelting != nil {
		return p.smelting
	}
	p.smelting = &Smelting{Results: map[string]string{}}
	for _, id := range p.ids(recipes) {
		layers := p.files[recipes][id]
		if !bytes.Contains(layers[len(layers)-1].read(maxFileBytes), []byte("smelting")) {
			continue // most are for crafting, and need not be parsed
		}
		if recipe := p.Find(recipes, id); recipe.Get("type") != nil && recipe.Get("type").ID() == "smelting" {
			p.addRecipe(recipe)
		}
	}
	return p.smelting
}

func (p *Pack) addRecipe(recipe *Value) {
	s, result := p.smelting, recipe.Need("result")
	if result.Kind() == Object {
		result = result.Need("id", "item")
	}
	ingredients := p.ItemSet(recipe.Need("ingredient"))
	s.Recipes, s.Missing = s.Recipes+1, append(s.Missing, ingredients.Missing...)
	for _, item := range ingredients.Items {
		if s.Results[item] == "" && result.ID() != "air" {
			s.Results[item] = result.ID()
		}
	}
}
