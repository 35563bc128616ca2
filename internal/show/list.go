package show

import (
	"slices"
	"strings"
)

// Few cuts a list to at most so many entries, of which the last says how many more there were.
func Few(words []string, most int) []string {
	if len(words) <= most {
		return words
	}
	return append(slices.Clip(words[:most-1]), Whole(len(words)-most+1)+" more")
}

// Listed writes "a, b and c", or "a, b and 5 more".
func Listed(words []string, conjunction string, most int) string {
	words = Few(words, most)
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
