package bundle

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/syntax"
)

// IsControl reports whether a terminal would act on a character, and not show it.
func IsControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// withoutControls escapes the control characters in a pack's texts, and blanks
// those in its comments. A cell has no escapes, so there they stay.
func withoutControls(text string) string {
	if !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var out strings.Builder
	write := func(part string, instead func(rune) string) {
		for _, r := range part {
			if IsControl(r) {
				out.WriteString(instead(r))
			} else {
				out.WriteRune(r)
			}
		}
	}
	blank := func(rune) string { return " " }
	escape := func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }
	for done := 0; done < len(text); {
		token := syntax.Scan(text, done)
		write(text[done:token.Start], blank)
		if token.Kind == syntax.RowToken {
			cells := strings.LastIndexByte(token.Text, '|') + 1
			out.WriteString(token.Text[:cells])
			write(token.Text[cells:], blank)
		} else {
			write(token.Text, escape)
		}
		done = token.End()
	}
	return out.String()
}
