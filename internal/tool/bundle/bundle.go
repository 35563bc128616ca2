// Package bundle writes a pack, with its includes and tables, as one file.
//
// It splices the pack's own text, so comments and layout survive, and keeps
// every declaration in its place in file order, on which rolls depend. Then it
// loads the result, to prove that it declares the same things.
package bundle

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// Bundle returns the text of a loaded pack as one file. The warnings are of
// cells that had to change, in columns that no rule reads.
func Bundle(p *ir.Program) (text string, warnings diag.List, err error) {
	b := &bundler{program: p, used: usedBy(p), pieces: map[*diag.File][]piece{}, byPlace: map[diag.Span]piece{}}
	for _, file := range p.Files {
		b.pieces[file] = split(file)
		for _, piece := range b.pieces[file] {
			b.byPlace[piece.span()] = piece
		}
	}
	b.file(p.Files[0])
	if b.errs != nil {
		return "", nil, b.errs
	}
	text = withoutControls(strings.TrimSpace(strings.ReplaceAll(b.out.String(), "\r\n", "\n")) + "\n")
	return text, b.warnings, verify(p, text)
}

// piece is the lines of one declaration, or of the events that share a line.
type piece struct {
	decls  []syntax.Decl
	before string // blank lines and loose comments
	above  string // its own comments, docs and annotations
	after  string // the rest of its last line
}

func (p piece) span() diag.Span { return p.decls[0].Head().Span }

// split cuts a file that has loaded into pieces.
func split(file *diag.File) (pieces []piece) {
	tree, _ := syntax.Parse(file)
	text, done := file.Text, 0
	lineStart := func(at int) int { return max(done, strings.LastIndexByte(text[:at], '\n')+1) }
	for _, decl := range tree.Decls {
		head := decl.Head()
		if last := len(pieces) - 1; last >= 0 && pieces[last].span() == head.Span {
			pieces[last].decls = append(pieces[last].decls, decl)
			continue
		}
		top := lineStart(head.Start)
		if len(head.Annotations) > 0 {
			top = lineStart(head.Annotations[0].Start)
		}
		for top > done && strings.TrimSpace(text[lineStart(top-1):top]) != "" {
			top = lineStart(top - 1)
		}
		after, _, _ := strings.Cut(text[head.End:], "\n")
		pieces = append(pieces, piece{[]syntax.Decl{decl}, text[done:top], text[top:head.Start], after})
		done = min(len(text), head.End+len(after)+1)
	}
	return pieces
}

type bundler struct {
	program        *ir.Program
	used           flow.Uses
	pieces         map[*diag.File][]piece
	byPlace        map[diag.Span]piece
	included       int // files, after the pack's own
	out            strings.Builder
	errs, warnings diag.List
}

func (b *bundler) file(file *diag.File) {
	end := 0
	for _, p := range b.pieces[file] {
		b.loose(p.before)
		b.piece(p)
		end = p.span().End + len(p.after)
	}
	b.loose(strings.TrimPrefix(file.Text[end:], "\n") + "\n\n")
}

// loose writes comments and blank lines, never two blank lines in a row.
func (b *bundler) loose(text string) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			b.out.WriteString(line)
		} else if !strings.HasSuffix(b.out.String(), "\n\n") {
			b.out.WriteByte('\n')
		}
	}
}

func (b *bundler) piece(p piece) {
	keep := false
	switch decl := p.decls[0].(type) {
	case *syntax.Include:
		b.comments(p)
		b.include(decl)
	case *syntax.Game:
		keep = decl.Span == b.program.Game.Span
		if !keep {
			b.comments(p)
		}
	case *syntax.Expect:
		keep = decl.File == b.program.Files[0]
	default:
		// An override is written where the declaration that it replaces was.
		if decl.Head().Override {
			return
		}
		keep = !slices.ContainsFunc(p.decls, func(d syntax.Decl) bool {
			table, ok := d.(*syntax.Table)
			return ok && table.From != nil || b.winner(d).About().Span != p.span()
		})
		for i := 0; !keep && i < len(p.decls); i++ {
			b.rewrite(b.winner(p.decls[i]))
		}
	}
	if keep {
		b.out.WriteString(p.above + p.span().Text() + p.after + "\n")
	}
}

// comments writes those above and beside a line that the bundle leaves out, where
// a licence often stands. Documentation would pass to the next declaration, so
// it becomes plain.
func (b *bundler) comments(p piece) {
	for line := range strings.Lines(p.above + "\n" + p.after) {
		if comment := strings.TrimSpace(line); strings.HasPrefix(comment, "#") {
			b.out.WriteString("#" + strings.TrimLeft(comment, "#") + "\n")
		}
	}
}

func (b *bundler) winner(decl syntax.Decl) ir.Decl { return b.program.ByName[decl.Head().Name.Name] }

// include writes a file where it is first included. The program lists files in that order.
func (b *bundler) include(decl *syntax.Include) {
	if b.included+1 == len(b.program.Files) {
		return
	}
	next, mention := b.program.Files[b.included+1], strings.ReplaceAll(decl.Path.Value, `\`, "/")
	if next.Name == mention && filepath.IsAbs(mention) || filepath.Clean(next.Name) == filepath.Join(filepath.Dir(decl.File.Name), mention) {
		b.included++
		name := diag.Printable(filepath.Base(next.Name))
		b.loose("\n# From " + name + "\n\n")
		b.file(next)
		b.loose("# End of " + name + "\n\n")
	}
}

// rewrite writes an override as a plain declaration, and a table with its rows.
func (b *bundler) rewrite(decl ir.Decl) {
	info := decl.About()
	p := b.byPlace[info.Span]
	text := strings.TrimSpace(strings.TrimPrefix(info.Span.Text(), "override")) + p.after + "\n"
	switch written := p.decls[0].(type) {
	case *syntax.Event:
		text = "event " + info.Name + p.after + "\n"
	case *syntax.Table:
		if written.From != nil {
			text = b.table(decl.(*ir.Table), written, p.after)
		}
	}
	b.out.WriteString(p.above + text)
}

func verify(p *ir.Program, text string) error {
	again, err := check.Parse("the bundle", text, check.Options{})
	if diag.IsLimit(err) {
		return err
	}
	if err != nil || again.Game.Name != p.Game.Name || len(again.Expects) != len(p.Expects) ||
		!slices.Equal(again.Streams, p.Streams) || !slices.EqualFunc(again.Decls, p.Decls, sameDecl) {
		return diag.Errorf(diag.Span{}, "the bundle would not be the same pack as %s", p.Files[0].Name).
			Hintf("This is a fault in luck: please report it, with the pack.")
	}
	return nil
}

func sameDecl(a, b ir.Decl) bool {
	x, y := a.About(), b.About()
	return x.Keyword == y.Keyword && x.Name == y.Name && sameWords(x.Doc, y.Doc) &&
		slices.EqualFunc(x.Annotations, y.Annotations, func(a, b ir.Annotation) bool {
			return a.Key == b.Key && a.Value.String() == b.Value.String()
		})
}

func sameWords(a, b string) bool {
	return slices.Equal(strings.Fields(diag.Printable(a)), strings.Fields(diag.Printable(b)))
}
