package ir

import (
	"sort"

	"github.com/luck-engine/luck/internal/diag"
)

// Use is one mention of a name in a pack's text.
type Use struct {
	Span     diag.Span
	Decl     Decl      // nil for a local or a parameter
	Declared diag.Span // the name where it is declared; none for one that a form binds, such as rank
}

// UsesIn returns the names that are used within a span, in order.
func (p *Program) UsesIn(at diag.Span) []Use {
	uses := p.Uses[at.File]
	from := func(offset int) int {
		return sort.Search(len(uses), func(i int) bool { return uses[i].Span.Start >= offset })
	}
	return uses[from(at.Start):from(at.End)]
}
