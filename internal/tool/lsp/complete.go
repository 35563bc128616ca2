package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/lint"
)

type completionParams struct {
	positionParams
	Context struct{ TriggerCharacter string }
}

// offers are completions, the likeliest first.
type offers []completionItem

func (o *offers) add(label string, i icon, detail, doc string) {
	*o = append(*o, completionItem{Label: label, Kind: i.completion, Detail: detail, Documentation: doc})
}

func (r *request) complete(params completionParams) ([]completionItem, error) {
	s, offset := r.cursor(params.positionParams)
	if s == nil {
		return nil, nil
	}
	g, ok := gapAt(s.tree.Source, offset)
	if !ok || params.Context.TriggerCharacter != "" && g.kind == nameGap {
		return nil, nil
	}
	var found offers
	if g.kind == annotationGap {
		found.annotations(s.prog)
	} else {
		found = r.fill(s, g)
	}
	typed := g.Span
	if g.kind != textGap && g.kind != cellGap {
		typed.End = offset
	}
	seen := map[string]bool{}
	found = slices.DeleteFunc(found, func(item completionItem) bool { // an inner name hides an outer
		defer func() { seen[item.Label] = true }()
		return seen[item.Label]
	})
	for i := range found {
		found[i].SortText, found[i].TextEdit = fmt.Sprintf("%06d", i), textEdit{r.rangeOf(typed), found[i].Label}
	}
	return found, nil
}

// fill asks the checker what a gap can hold, by loading the pack with a probe in it.
func (r *request) fill(s *subject, g gap) (found offers) {
	text, before, parses := g.probed()
	tried := r.view.with(map[file]string{s.file: text})
	// Until a fragment uses a name from outside, nothing shows that it is one.
	for _, nearest := range whole(s.all) {
		if !parses || len(found) > 0 {
			break
		}
		p := r.workspace.load(tried, nearest.root)
		if tree := p.treeOf(s.key); tree != nil {
			found.at(p, g.kind, diag.Span{File: tree.Source, Start: g.Start, End: g.Start + len(probe)})
		}
	}
	if g.kind != nameGap {
		return found
	}
	words := syntax.NextWords(before)
	if lost := !parses && len(words) == 0; lost && g.startsLine() {
		words = syntax.NextWords("")
	} else if lost { // a mistake above hides what is wanted here
		found.values(s.prog, nil)
	}
	if slices.ContainsFunc(found, func(item completionItem) bool { return item.Kind == functionIcon.completion }) {
		found.shared(s)
	}
	for _, word := range words {
		found.add(word, keywordIcon, "", "")
	}
	return found
}

// at adds what the checker would have taken in place of the probe.
func (o *offers) at(p *pack, kind gapKind, at diag.Span) {
	for _, key := range p.index.Keys {
		if encloses(key.Span, at) && key.Value.Text() == probe {
			o.keys(key.Table, kind)
			return
		}
	}
	if kind == textGap {
		o.texts(p, at)
	}
	if keywords := p.index.Wanted[at]; keywords != nil {
		o.declared(p.prog, keywords...)
		return
	}
	for decl := range p.declarations {
		if table, ok := decl.(*syntax.Table); ok && encloses(table.Span, at) {
			o.inTable(p, table, at)
		}
	}
	for i, x := range p.index.Exprs {
		switch written := x.Written.(type) {
		case *syntax.Ident:
			if written.Span == at {
				o.values(p.prog, x.Scope)
				o.declared(p.prog, "source")
				if slices.ContainsFunc(p.prog.Scenarios, func(s *ir.Scenario) bool { return encloses(s.Span, at) }) {
					o.declared(p.prog, "event")
				}
			}
		case *syntax.Selector:
			if written.Name.Span == at && i > 0 && p.index.Exprs[i-1].Written == written.X {
				o.members(p.index.Exprs[i-1].Node.Type)
			}
		}
	}
}

// inTable adds the columns for a with, or the keys for a cell that names a row.
func (o *offers) inTable(p *pack, decl *syntax.Table, at diag.Span) {
	for _, with := range decl.With {
		if _, table := p.tableOf(decl); table != nil && with.Column.Span == at {
			o.members(table.RowType)
		}
		if with.In == nil || len(decl.Rows) == 0 {
			continue
		}
		rows := decl.Rows
		column := slices.IndexFunc(decl.Columns, func(name *syntax.Ident) bool { return sheet.ColumnName(name.Name) == with.Column.Name })
		if decl.Columns == nil {
			column = slices.IndexFunc(rows[0], func(title syntax.Cell) bool { return sheet.ColumnName(title.Value) == with.Column.Name })
			rows = rows[1:]
		}
		target, linked := p.prog.ByName[with.In.Name].(*ir.Table)
		for _, row := range rows {
			if linked && 0 <= column && column < len(row) && encloses(row[column].Span, at) {
				o.keys(target, cellGap)
			}
		}
	}
}

func (o *offers) keys(table *ir.Table, kind gapKind) {
	for _, key := range table.Columns[0].Values {
		written := key.Plain()
		switch quoted := key.String(); {
		case kind == cellGap:
			written = strings.ReplaceAll(written, "|", `\|`)
		case key.Kind() != ir.Text || kind == memberGap && !syntax.IsName(written):
			continue
		case kind == textGap:
			written = quoted[1 : len(quoted)-1]
		}
		o.add(written, valueIcon, table.RowType.String(), "")
	}
}

// texts adds those that the other side of a comparison can give.
func (o *offers) texts(p *pack, at diag.Span) {
	var q ir.Query
	for _, x := range p.index.Exprs { // the outermost comes last
		if encloses(x.Written.Where(), at) {
			q.Body = x.Node
		}
	}
	var params []*ir.Var
	if i := slices.IndexFunc(p.prog.Rules, func(r *ir.Rule) bool { return encloses(r.Span, at) }); i >= 0 {
		params = p.prog.Rules[i].Params
	}
	// A half-written promise may be a mistake itself. Any other could leave a rule unfit to search.
	inPromise := func(mistake *diag.Error) bool {
		for decl := range p.declarations {
			if _, ok := decl.(*syntax.Expect); ok && encloses(decl.Head().Span, mistake.Span) {
				return true
			}
		}
		return false
	}
	if q.Body == nil || slices.ContainsFunc(p.mistakes, func(mistake *diag.Error) bool { return !inPromise(mistake) }) {
		return
	}
	for _, text := range lint.TextsInPlaceOf(probe, &q, params) {
		quoted := ir.OfText(text).String()
		o.add(quoted[1:len(quoted)-1], valueIcon, "", "")
	}
}

func (o *offers) members(of *ir.Type) {
	if of.Kind == ir.Row {
		for _, column := range of.Table.Columns {
			o.add(column.Name, fieldIcon, column.Type.String(), "")
		}
	} else if of.Kind == ir.Record {
		for _, slot := range of.Shape.Written {
			o.add(of.Shape.Names[slot], fieldIcon, of.Fields[slot].String(), "")
		}
	}
}

// values adds the names that an expression can use.
func (o *offers) values(prog *ir.Program, scope *check.Local) {
	for l := scope; l != nil; l = l.Outer {
		o.add(l.Name, variableIcon, l.Type.String(), "")
	}
	o.declared(prog, "stat", "state", "rule", "bag", "table")
	for op := range ir.Ops() {
		if op.Signature() != nil {
			o.add(op.String(), functionIcon, op.Usage(), "")
		}
	}
}

func (o *offers) declared(prog *ir.Program, keywords ...string) {
	for _, name := range prog.Names(keywords...) {
		o.declaration(prog.ByName[name])
	}
}

func (o *offers) declaration(decl ir.Decl) {
	info := decl.About()
	o.add(info.Name, iconOf(info.Keyword), signature(decl), info.Description(""))
}

// shared adds the values that all the outermost packs around a file have, as it may use those too.
func (o *offers) shared(s *subject) {
	outermost := slices.DeleteFunc(slices.Clone(s.all), func(p *pack) bool { return slices.ContainsFunc(s.all, p.isInside) })
	for _, decl := range outermost[0].prog.Decls {
		name := decl.About().Name
		if s.prog.ByName[name] == nil && typeOf(decl) != nil && !slices.ContainsFunc(outermost, func(p *pack) bool { return p.prog.ByName[name] == nil }) {
			o.declaration(decl)
		}
	}
}

// annotations adds those that the tools know, and the game's own.
func (o *offers) annotations(prog *ir.Program) {
	for _, key := range ir.KnownAnnotations {
		o.add(key, propertyIcon, "", "")
	}
	for _, key := range ir.TranslatedAnnotations {
		o.add(key+".", propertyIcon, "followed by a language, as in "+key+".ru", "")
	}
	for _, decl := range prog.Decls {
		for _, a := range decl.About().Annotations {
			o.add(a.Key, propertyIcon, "", "")
		}
	}
}
