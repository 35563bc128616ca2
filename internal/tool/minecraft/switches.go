package minecraft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// switchFor returns the bool stat that stands for a fact about the world.
func (t *translator) switchFor(condition *value) expr { return atom(t.switchOf(condition).name) }

// guessedSwitch is switchFor, for a condition whose meaning is unknown.
func (t *translator) guessedSwitch(condition *value, kind guessKind, subject string) expr {
	s := t.switchOf(condition)
	s.assumed = t.guesses.note(guess{kind, subject}, condition)
	return atom(s.name)
}

func (t *translator) switchOf(condition *value) *stat {
	t.spend(condition, len(condition.Span.Text()))
	var key strings.Builder
	writeCanonical(&key, condition)
	s := t.stat(switchStat, key.String())
	if s.condition == nil {
		s.condition = condition
	}
	return s
}

// writeCanonical writes JSON alike, whatever its spacing, the order of its keys and the spelling of its ids.
func writeCanonical(out *strings.Builder, v *value) {
	out.WriteString(strconv.Itoa(int(v.Kind())) + "(")
	if v.Kind() == datapack.List || v.Kind() == datapack.Object {
		for _, child := range children(v) {
			out.WriteString(strconv.Quote(shortID(child.Key)))
			writeCanonical(out, child)
		}
	} else {
		out.WriteString(strconv.Quote(leafText(v)))
	}
	out.WriteString(")")
}

// shortID drops the game's namespace from what may be an id, but keeps the case of what is not.
func shortID(text string) string {
	if strings.Contains(text, "minecraft:") && text == strings.ToLower(text) {
		return datapack.ID(text)
	}
	return text
}

func children(v *value) []*value {
	if v.Kind() == datapack.List {
		return v.Items()
	}
	return slices.SortedStableFunc(slices.Values(v.Members()), func(a, b *value) int { return cmp.Compare(shortID(a.Key), shortID(b.Key)) })
}

func leafText(v *value) string {
	switch v.Kind() {
	case datapack.Text:
		return shortID(v.Text())
	case datapack.Number:
		if x, err := strconv.ParseFloat(v.Span.Text(), 64); err == nil {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	return v.Span.Text()
}

func switchName(condition *value) string { return strings.Join(switchWords(condition), " ") }

// switchTitle is the name for pages, which keeps the leaves apart: "Location: jungle, sparse jungle".
func switchTitle(condition *value) string {
	const longest = 80
	words := switchWords(condition)
	title := capitalised(words[0])
	if len(words) > 1 {
		title += ": " + strings.Join(words[1:], ", ")
	}
	return diag.Shorten(strings.NewReplacer("_", " ", "#", "").Replace(title), longest)
}

// switchWords are the condition's id, or its entity, and then its leaves in the order of their keys.
func switchWords(condition *value) []string {
	id := condition.Need("condition")
	words, named := []string{strings.TrimSuffix(strings.TrimSuffix(id.ID(), "_check"), "_properties")}, id
	if id.ID() == "entity_properties" {
		named = condition.Need("entity")
		words[0] = named.ID()
	}
	var visit func(key string, v *value)
	visit = func(key string, v *value) {
		switch v.Kind() {
		case datapack.Text:
			words = append(words, leafText(v))
		case datapack.Number:
			words = append(words, key+" "+leafText(v))
		case datapack.Bool:
			if !v.True() {
				key = "not " + key
			}
			words = append(words, key)
		case datapack.List, datapack.Object:
			for _, child := range children(v) {
				if child != id && child != named {
					visit(cmp.Or(shortID(child.Key), key), child)
				}
			}
		}
	}
	visit("", condition)
	return words
}
