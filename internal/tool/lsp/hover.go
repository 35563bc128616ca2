package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/syntax"
)

type hoverParams struct {
	positionParams
	// Selection is not in the protocol. The VS Code extension adds it.
	Selection *textRange
}

// card is the text of a hover.
type card struct {
	markdown bool
	parts    []string
}

func (c *card) code(language, text string) {
	if text = strings.TrimRight(text, "\n"); c.markdown {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		text = fence + language + "\n" + text + "\n" + fence
	}
	c.parts = append(c.parts, text)
}

// prose keeps a user's text from becoming markup.
func (c *card) prose(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if c.markdown {
			paragraph = page.Formats[0].Render(&page.Page{Blocks: []page.Block{page.Paragraph(page.Plain(paragraph))}})
		}
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			c.parts = append(c.parts, paragraph)
		}
	}
}

func (r *request) hover(params hoverParams) (object, error) {
	s, offset := r.cursor(params.positionParams)
	if s == nil {
		return nil, nil
	}
	src, formats := s.tree.Source, r.client.TextDocument.Hover.ContentFormat
	c := &card{markdown: slices.Contains(formats, "markdown")}
	m, named := s.mentionAt(src, offset)
	x, inExpr := s.exprAt(src, offset)
	var at diag.Span
	if params.Selection != nil {
		at = r.spanOf(src, *params.Selection)
	}
	switch {
	case at.File != nil && at != m.Span && s.isExpression(at):
		c.code("luck", diag.Shorten(show.Source(at), 80))
		o := s.oddsAt(r.ctx, at)
		if o.err == nil {
			c.typed(o.Query.Body.Type)
		}
		c.odds(r.ctx, s, o)
	case named && (offset < m.End || !inExpr):
		at = m.Span
		c.symbol(m)
		x, inExpr = s.exprAt(src, m.Start)
		switch {
		case m.head != nil && m.Span != m.declared:
			c.prose("This one is overridden in " + filepath.Base(m.declared.FileName()) + ".")
		case (m.kind == "rule" || m.kind == "bag") && !inExpr:
			c.odds(r.ctx, s, s.oddsOf(r.ctx, m.Text()))
		case m.kind == "rule" || m.kind == "bag":
			c.odds(r.ctx, s, s.oddsAt(r.ctx, x.Written.Where()))
		case m.decl == nil && m.kind != rowKind && inExpr && x.Written.Where().End == m.End:
			if o := s.oddsAt(r.ctx, x.Written.Where()); o.err == nil {
				c.odds(r.ctx, s, o)
			}
		}
	case inExpr && !isLiteral(x.Written):
		at = x.Written.Where()
		c.expression(x)
		c.odds(r.ctx, s, s.oddsAt(r.ctx, at))
	default:
		return nil, nil
	}
	kind := "plaintext"
	if c.markdown {
		kind = "markdown"
	}
	return object{"contents": object{"kind": kind, "value": strings.Join(c.parts, "\n\n")}, "range": r.rangeOf(at)}, nil
}

func isLiteral(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Number, *syntax.String, *syntax.Bool:
		return true
	}
	return false
}

// exprAt returns the innermost expression that has a token at an offset.
func (p *pack) exprAt(src *diag.File, offset int) (check.Expr, bool) {
	for _, x := range p.index.Exprs { // parts come first
		at := x.Written.Where()
		if !encloses(at, diag.Span{File: src, Start: offset, End: offset + 1}) {
			continue
		}
		t := syntax.Scan(src.Text, at.Start)
		for t.End() <= offset {
			t = syntax.Scan(src.Text, t.End())
		}
		return x, t.Start <= offset
	}
	return check.Expr{}, false
}

func (c *card) typed(t *ir.Type) {
	if t != nil && t.Kind != ir.Never {
		c.prose("Type: " + t.String())
	}
}

func (c *card) expression(x check.Expr) {
	c.code("luck", diag.Shorten(show.Source(x.Written.Where()), 80))
	if call, ok := x.Written.(*syntax.Call); ok && x.Node.Op != ir.Call {
		if op, builtIn := ir.Function(call.Name.Name); builtIn {
			c.prose("Built in: " + op.Usage())
		}
	}
	c.typed(x.Node.Type)
}

func (c *card) symbol(m mention) {
	switch m.kind {
	case localKind, fieldKind:
		c.code("luck", m.Text())
	case columnKind:
		c.code("luck", m.Text())
		c.prose("The column " + m.column.Title + " of " + m.table.Name + ".")
	case rowKind:
		var cells []string
		for _, column := range m.table.Columns {
			format := show.Plain
			if column.Rates {
				format = show.Percent
			}
			cells = append(cells, column.Name+": "+diag.Shorten(format.Value(column.Values[m.row]), 60))
		}
		c.code("text", strings.Join(show.Few(cells, 20), "\n"))
	default:
		c.code("luck", signature(m.decl))
		if info := m.decl.About(); info.Title("") != info.Name {
			c.prose(show.LookOf(info, "").Label())
		}
		c.prose(m.decl.About().Description(""))
	}
	c.typed(m.typ)
	if table, ok := m.decl.(*ir.Table); ok {
		var names []string
		for _, column := range table.Columns {
			names = append(names, column.Name)
		}
		c.prose(show.Counted(table.Len(), "row") + ", with " + show.Listed(names, "and", 20) + ".")
	}
}

// signature writes a declaration without its body.
func signature(decl ir.Decl) string {
	switch info := decl.About(); decl := decl.(type) {
	case *ir.Rule:
		return "rule " + diag.Shorten(decl.Signature(), 120)
	case *ir.Var, *ir.Bag, *ir.Source:
		return diag.Shorten(show.Source(info.Span), 120)
	default:
		return info.Keyword + " " + info.Name
	}
}

// odds lays them out as the command does, and says what they rest on.
func (c *card) odds(ctx context.Context, s *subject, o odds) {
	var laidOut string
	if o.err == nil {
		laidOut, o.err = screen.Odds(ctx, []study.Result{o.Result}, screen.Fitting)
	}
	if errors.Is(o.err, context.Canceled) {
		return
	} else if o.err != nil {
		why := o.err.Error()
		c.prose(strings.ToUpper(why[:1]) + why[1:] + ".")
		return
	}
	var plain strings.Builder
	_, _ = (&colorprofile.Writer{Forward: &plain, Profile: colorprofile.NoTTY}).Write([]byte(laidOut))
	var notes []string
	if len(o.settings) > 0 {
		notes = append(notes, "At "+show.Listed(o.settings, "and", 8)+".")
	}
	if o.borrows {
		notes = append(notes, "Rolled after the statements above it, whatever conditions it stands under.")
	}
	if s.root.key != s.key {
		notes = append(notes, "As part of "+filepath.Base(s.root.path)+".")
	}
	c.prose(strings.Join(notes, " "))
	c.code("text", plain.String())
}
