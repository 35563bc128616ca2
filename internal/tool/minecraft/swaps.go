package minecraft

import (
	"regexp"
	"strings"

	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

func swapping(how swap) function { return func(s *stack, when expr) { s.swap(when, how) } }

func (t *translator) smelt(v *value) function {
	smelting := t.pack.Smelting()
	if smelting.Recipes == 0 {
		t.assume(noRecipes, "", v)
		return nil
	}
	return swapping(swap{to: func(from item) item {
		if result := smelting.Results[from.id]; result != "" {
			return item{id: result}
		}
		t.itemsOf(datapack.Tag{Missing: smelting.Missing}, v) // it may have been in one of those
		return from
	}})
}

func settingItem(id string) function {
	return swapping(swap{to: func(from item) item {
		if id == air.id {
			return air
		}
		return item{id, from.potion}
	}})
}

func replacing(old, id string, leavesOne bool) function {
	return swapping(swap{leavesOne: leavesOne, to: func(from item) item {
		if from.id == old {
			return item{id, from.potion}
		}
		return from
	}})
}

func settingPotion(potion string) function {
	return swapping(swap{
		anyCount: true,
		to:       func(from item) item { return item{from.id, potion} },
		general:  func(name expr) expr { return binary(name, "+", quote(item{"", potion}.String()), addition) },
	})
}

var nbtToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\w.+-]+|\S`)

// potionIn returns the id under Potion at the top level of some NBT, or "".
func potionIn(nbt *value) string {
	if nbt.Kind() == datapack.Object {
		if potion := nbt.Get("Potion"); potion != nil {
			return potion.ID()
		}
		return ""
	}
	tokens, depth := nbtToken.FindAllString(nbt.Text(), -1), 0
	for i, token := range tokens {
		switch token {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		case "Potion", `"Potion"`, "'Potion'":
			if depth == 1 && i+2 < len(tokens) && tokens[i+1] == ":" {
				return datapack.ID(strings.Trim(tokens[i+2], `"'`))
			}
		}
	}
	return ""
}
