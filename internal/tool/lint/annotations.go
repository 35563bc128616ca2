package lint

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

func (l *linter) findMisspeltAnnotations() {
	annotated := []*ir.Info{&l.Game}
	for _, decl := range l.Decls {
		annotated = append(annotated, decl.About())
	}
	for _, e := range l.Expects {
		annotated = append(annotated, &e.Info)
	}
	for _, info := range annotated {
		for _, a := range info.Annotations {
			if meant, ok := meantAnnotation(a.Key); ok {
				problem := diag.Errorf(a.Span, "the tools do not know @%s, so they ignore it", a.Key).
					Hintf("Did you mean @%s? If it is the game's own, add @allow %q.", meant, misspeltAnnotation)
				problem.Typed, problem.Meant = a.Key, meant
				l.add(misspeltAnnotation, info, problem, nil)
			}
		}
	}
}

// meantAnnotation returns the known key of which an unknown one is a slip.
func meantAnnotation(key string) (string, bool) {
	known, language := ir.KnownAnnotations, ""
	if dot := strings.Index(key, "."); dot >= 0 {
		known, key, language = ir.TranslatedAnnotations, key[:dot], key[dot:]
	}
	if slices.Contains(known, key) {
		return "", false
	}
	key = strings.ToLower(key)
	if slices.Contains(known, key) {
		return key + language, true
	}
	for _, meant := range known {
		if oneSlip([]rune(key), []rune(meant)) {
			return meant + language, true
		}
	}
	return "", false
}

// oneSlip reports whether two words differ by one letter, or by a swap of neighbours.
func oneSlip(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
