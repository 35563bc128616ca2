package lsp

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// unrenamable says why not, for the kinds of symbol that cannot be renamed.
var unrenamable = map[string]string{
	rowKind:    "A row cannot be renamed safely: saves and the game know it by its key, and @was cannot keep a key. To show it under another name, add a column called name.",
	columnKind: "A column cannot be renamed safely: the game and @drops read it by its name, and @was cannot keep a column's. Find its references, and change them by hand.",
	fieldKind:  "A field cannot be renamed safely: saves, the game and @drops know it by its name, and @was cannot keep a field's. Find its references, and change them by hand.",
}

func (r *request) renamable(params positionParams) (*subject, mention, error) {
	s, m, ok := r.mentioned(params)
	switch {
	case s != nil && len(s.mistakes) > 0:
		return nil, m, mendFirst(s.pack)
	case !ok:
		return nil, m, refusal("There is nothing to rename here. Choose a name that the pack declares.")
	case unrenamable[m.kind] != "":
		return nil, m, refusal("%s", unrenamable[m.kind])
	}
	return s, m, nil
}

// refusal is an answer that the editor shows to the user.
func refusal(format string, args ...any) error {
	return &jsonrpc2.Error{Code: codeRequestFailed, Message: fmt.Sprintf(format, args...)}
}

func mendFirst(p *pack) error {
	return refusal("Mend %s first, as its mistake may hide uses of the name: %s.", placeOf(p.mistakes[0].Span), p.mistakes[0].Message)
}

func (r *request) prepareRename(params positionParams) (*textRange, error) {
	_, m, err := r.renamable(params)
	if err != nil {
		return nil, err
	}
	return new(r.rangeOf(m.Span)), nil
}

type renameParams struct {
	positionParams
	NewName string
}

func (r *request) rename(params renameParams) (object, error) {
	r.workspace.files.outdate() // a pack that is missed would be left broken
	s, start, err := r.renamable(params.positionParams)
	if err != nil {
		return nil, err
	}
	old, name := start.Text(), strings.TrimSpace(params.NewName)
	if name == old {
		return r.workspaceEdit([]edit{{start.Span, old}}), nil
	}
	if !syntax.IsName(name) {
		return nil, refusal("%q cannot be a name. A name has letters, digits and _, with no digit first, and is neither a reserved word nor a die such as d6.", name)
	}
	mentions, packs := r.everywhere(s, start)
	packs = whole(packs)
	for _, p := range packs {
		if len(p.mistakes) > 0 {
			return nil, mendFirst(p)
		}
		if other := p.prog.ByName[name]; other != nil && start.decl != nil {
			return nil, refusal("There is already %s called %s, on %s.", ir.Article(other.About().Keyword), name, placeOf(other.About().NameSpan))
		}
		if at, found := p.namesSource(old, name); found && start.kind == "source" {
			return nil, refusal("This pack looks sources up by text, and %s is written as one on %s. Saves hold texts and keys, and @was cannot keep those.", diag.Shorten(at.Text(), 60), placeOf(at))
		}
	}
	var edits []edit
	for _, m := range mentions {
		if m.head == nil {
			edits = append(edits, edit{m.Span, name})
		} else {
			edits = append(edits, redeclare(m, name)...)
		}
	}
	tried := r.view.with(r.applied(edits))
	for _, before := range packs {
		if err := sameMeaning(before, r.workspace.load(tried, before.root)); err != nil {
			return nil, refusal("Renaming %s to %s would %v.", old, name, err)
		}
	}
	return r.workspaceEdit(edits), nil
}

// namesSource finds a text or cell with one of the names, if the pack passes such to rank or equip.
func (p *pack) namesSource(names ...string) (at diag.Span, found bool) {
	lookedUp := slices.ContainsFunc(p.prog.Scenarios, func(s *ir.Scenario) bool {
		return slices.ContainsFunc(s.Lines, func(line *ir.Line) bool { return equipsByText(line.Body) })
	})
	for _, x := range p.index.Exprs {
		lookedUp = lookedUp || x.Node.Op == ir.RankOf
		if text, ok := x.Written.(*syntax.String); ok && slices.Contains(names, text.Value) {
			at = text.Span
		}
	}
	isName := func(v ir.Value) bool { return slices.Contains(names, v.Text()) }
	for _, table := range p.prog.Tables {
		for _, column := range table.Columns {
			if i := slices.IndexFunc(column.Values, func(v ir.Value) bool { return isName(v) || slices.ContainsFunc(v.Items(), isName) }); i >= 0 {
				at = column.Cells[i]
			}
		}
	}
	return at, lookedUp && at.File != nil
}

func equipsByText(statements []*ir.Statement) bool {
	return slices.ContainsFunc(statements, func(s *ir.Statement) bool {
		return s.Action == ir.Equip && s.X != nil || equipsByText(s.Then) || equipsByText(s.Else)
	})
}

// applied returns the texts of the files that some edits change. It sorts the edits.
func (l *locator) applied(edits []edit) map[file]string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	byKey := map[string][]edit{}
	for _, e := range edits {
		byKey[l.of(e.File).key] = append(byKey[l.of(e.File).key], e)
	}
	texts := map[file]string{}
	for _, edits := range byKey {
		var text strings.Builder
		src, done := edits[0].File, 0
		for _, e := range edits {
			text.WriteString(src.Text[done:e.Start] + e.text)
			done = e.End
		}
		texts[l.of(src).file] = text.String() + src.Text[done:]
	}
	return texts
}

// sameMeaning proves that each name in a renamed pack stands for what it did, and
// that saves and streams see no change. The error says what would happen instead.
func sameMeaning(before, after *pack) error {
	if len(after.mistakes) > 0 {
		return fmt.Errorf("make a mistake in %s: %s", filepath.Base(after.mistakes[0].Span.FileName()), after.mistakes[0].Message)
	}
	was, now := before.mentions(), after.mentions()
	partner, paired := map[*symbol]*symbol{}, map[*symbol]bool{}
	for i, m := range was {
		if i < len(now) && partner[m.symbol] == nil && !paired[now[i].symbol] {
			partner[m.symbol], paired[now[i].symbol] = now[i].symbol, true
		}
		if i >= len(now) || partner[m.symbol] != now[i].symbol {
			return fmt.Errorf("change what a name means near %s, as one would hide another", placeOf(m.Span))
		}
	}
	if len(now) > len(was) {
		return errors.New("change what that word means where it is already used")
	}
	if !slices.Equal(before.prog.Streams, after.prog.Streams) || !slices.EqualFunc(before.prog.Decls, after.prog.Decls, func(a, b ir.Decl) bool {
		return a.About().SavedName() == b.About().SavedName()
	}) {
		return errors.New("change the names in saves")
	}
	return nil
}
