package syntax

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// endings are what a declaration that breaks off may lack, the most final first.
var endings = []string{")", "]", "}", " then 0", " else 0", " => 0", " = 0", " += 0", ": 0", " {", " without _", " runs", "; 0", " in _"}

// Ending returns what to add to a declaration that breaks off, so that it
// parses and an editor can ask the checker about what is written so far.
func Ending(text string) (ending string, found bool) {
	for range MaxNesting {
		if _, errs := Parse(&diag.File{Text: text + ending}); len(errs) == 0 {
			return ending, true
		}
		next := slices.IndexFunc(endings, func(more string) bool { return canStart(text+ending+more, nil) })
		if next < 0 {
			break
		}
		ending += endings[next]
	}
	return "", false
}

// NextWords returns the words of the grammar that can follow the start of a declaration.
func NextWords(text string) []string {
	// The parser finds these by a table, and asks for every other by name.
	words := strings.Fields("and or in of mod then else true false until while given")
	if strings.TrimSpace(text) == "" || strings.TrimSpace(text) == "override" {
		words = slices.Clone(keywords)
	}
	if canStart(text+" _", nil) { // where any name will do, so would a word that is not meant
		anyWord := canStart(text+" and", nil)
		words = slices.DeleteFunc(words, func(word string) bool { return anyWord || IsName(word) })
	}
	canStart(text, func(word string) { words = append(words, word) })
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool {
		return !Scan(word, 0).isWord() || !canStart(text+" "+word, nil)
	})
}

// canStart reports whether some declaration starts with a text. Unless tried
// is nil, it is told of each word or sign that the parser looks for after that.
func canStart(text string, tried func(string)) bool {
	p := newParser(&diag.File{Text: text + " $"})
	if tried != nil {
		p.tried = func(word string) {
			if p.tok.Start > len(text) && !p.ended() {
				tried(word)
			}
		}
	}
	p.declaration()
	return len(p.errors) > 0 && p.errors[0].Span.Start > len(text)
}
