package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that word most likely misspells, if any is near.
func Nearest(word string, names []string) (nearest string, found bool) {
	const longest = 100 // nobody mistypes more, and comparing is quadratic
	length := utf8.RuneCountInString(word)
	if length > longest {
		return "", false
	}
	word = strings.ToLower(word)
	best := min(max(2, length/3), length-1) + 1
	for _, name := range names {
		if gap := utf8.RuneCountInString(name) - length; max(gap, -gap) >= best {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(name)); distance < best {
			nearest, found, best = name, true, distance
		}
	}
	return nearest, found
}

// Suggest hints at the name nearest to word or, if none is near, lists the
// first few. It returns the error.
func (e *Error) Suggest(word string, names []string) *Error {
	const listed = 8
	if nearest, found := Nearest(word, names); found {
		e.Typed, e.Meant = word, nearest
		return e.Hintf("Did you mean %q?", nearest)
	}
	if len(names) == 0 {
		return e
	}
	choices := Shorten(strings.Join(names[:min(listed, len(names))], ", "), 200)
	if len(names) > listed {
		choices += fmt.Sprintf(" and %d more", len(names)-listed)
	}
	return e.Hintf("Choose from: %s.", choices)
}
