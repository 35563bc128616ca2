package lsp

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/syntax"
)

// mostPrunings bounds the loads for one pack. A mistake that is taken out can uncover others.
const mostPrunings = 3

// soundPart returns a pack without the declarations that have mistakes, or
// name one that does. Spaces stand in their place, so the rest keeps its offsets.
// It returns nil if a mistake could change the meaning of any part.
func (w *workspace) soundPart(v *view, p *pack) *pack {
	ctx, doubtful := p.ctx, map[string]bool{}
	for range mostPrunings {
		if len(p.mistakes) == 0 {
			break
		}
		edits := p.pruning(doubtful)
		if edits == nil {
			return nil
		}
		v = v.with(newLocator(v).applied(edits))
		p = w.load(v, p.root)
		p.ctx = ctx
	}
	if len(p.mistakes) > 0 {
		return nil
	}
	return p
}

// stretch is a declaration with all since the one before it, such as its annotations.
type stretch struct {
	diag.Span
	decl syntax.Decl
}

// pruning returns the edits that take the mistakes out, and adds the names that go with them.
func (p *pack) pruning(doubtful map[string]bool) (edits []edit) {
	var all []stretch
	for _, tree := range p.index.Files {
		from := 0
		for i, decl := range tree.Decls {
			end := decl.Head().End
			if i == len(tree.Decls)-1 {
				end = len(tree.Source.Text)
			}
			all, from = append(all, stretch{diag.Span{File: tree.Source, Start: from, End: end}, decl}), end
		}
	}
	var faulty []int
	for _, mistake := range p.mistakes {
		i := slices.IndexFunc(all, func(s stretch) bool {
			path := pathIn(s.decl)
			_, isTable := s.decl.(*syntax.Table)
			return s.File == mistake.Span.File && mistake.Span.Start <= s.End || isTable && path != nil && check.PathOf(path) == mistake.Span.FileName()
		})
		if i < 0 {
			return nil
		}
		faulty = append(faulty, i)
	}
	for i, s := range all {
		_, broken := s.decl.(*syntax.BadDecl)
		if broken && s.decl.Head().Name == nil {
			// It may be the rest of the declaration above, or a misspelt override.
			names := namesIn(s.decl.Head().Text())
			for _, name := range names[:min(3, len(names))] {
				doubtful[name] = true
			}
			if i > 0 && all[i-1].File == s.File && pathIn(all[i-1].decl) == nil {
				faulty = append(faulty, i-1)
			}
		}
		if broken {
			faulty = append(faulty, i)
		}
	}
	users := map[string][]int{}
	for i, s := range all {
		for _, name := range namesIn(s.Text()) {
			if users[name] = append(users[name], i); doubtful[name] {
				faulty = append(faulty, i)
			}
		}
	}
	gone := map[int]bool{}
	for ; len(faulty) > 0; faulty = faulty[1:] {
		s := all[faulty[0]]
		if gone[faulty[0]] {
			continue
		}
		if head := s.decl.Head(); head.Name != nil {
			doubtful[head.Name.Name], faulty = true, append(faulty, users[head.Name.Name]...)
		} else if keywordOf(head) == "include" || strings.Contains(head.Text(), ".luck") {
			return nil // what it includes may override anything
		}
		gone[faulty[0]], edits = true, append(edits, edit{s.Span, blank(s.Text())})
	}
	return edits
}

// blank keeps a text's length and its lines.
func blank(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Repeat(" ", len(line))
	}
	return strings.Join(lines, "\n")
}

// namesIn returns the words of a text that may name a declaration.
func namesIn(text string) (names []string) {
	last := ""
	for t := syntax.Scan(text, 0); t.Kind != syntax.EndToken; last, t = t.Text, syntax.Scan(text, t.End()) {
		if t.Kind == syntax.NameToken && last != "." && last != "@" {
			names = append(names, t.Text)
		}
	}
	return names
}

// find returns the span of a sound part that has what one of its whole pack does.
func (p *pack) find(at diag.Span) (diag.Span, bool) {
	for _, tree := range p.index.Files {
		if same := (diag.Span{File: tree.Source, Start: at.Start, End: at.End}); tree.Source.Name == at.FileName() && at.End <= len(tree.Source.Text) {
			return same, same.Text() == at.Text()
		}
	}
	return at, false
}
