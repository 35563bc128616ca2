package sheet

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

const shapeHint = `A table is a list of objects, as in [{"item": "rope", "weight": 3}], or an object of them.`

// readJSON makes a row of each item of a list, or of each member of an object,
// whose name is then its first cell.
func (g *grid) readJSON(root *jsonValue) (err *diag.Error) {
	g.isJSON, g.notation, g.separator = true, Point, ','
	if g.Header > 0 || g.Data > 0 {
		return diag.Errorf(g.at, "%s is JSON, which has no lines of names or notes to pass over", root.span.FileName()).
			Hintf("Leave out `header` and `data`. If its items have no names for their values, give them with `columns`.")
	}
	if g.Sheet != "" {
		if root, err = g.member(root); err != nil {
			return err
		}
	}
	if !isObject(root) && slices.ContainsFunc(root.parts, isObject) { // RPG Maker's lists start with a null, to count from 1
		root.parts = slices.DeleteFunc(root.parts, func(v *jsonValue) bool { return v.span.Text() == "null" })
	}
	switch {
	case len(root.parts) == 0:
		return diag.Errorf(root.span, "this holds no rows").Hintf(shapeHint)
	case len(root.parts) > ir.MaxItems:
		return tooManyRows(g.at)
	case slices.ContainsFunc(root.parts, isObject):
		err = g.readObjects(root)
	default:
		err = g.readUnnamed(root)
	}
	if err != nil {
		if path := innerTable(root); path != "" {
			err.Hintf("If the table is in %s, add `sheet %q` to its declaration. %s", Quote(path), strings.TrimPrefix(g.Sheet+"."+path, "."), err.Hint)
		}
		return err
	}
	g.settleNotation()
	return nil
}

func isObject(v *jsonValue) bool { return v.opens == '{' }

func isPlain(v *jsonValue) bool { return v.opens == 0 }

// member returns the one that the sheet clause names. Dots lead into members of members.
func (g *grid) member(v *jsonValue) (*jsonValue, *diag.Error) {
	for path := g.Sheet; ; {
		var names []string
		for i := 0; isObject(v) && i < len(v.parts); i++ {
			names = append(names, v.parts[i].name.Text)
		}
		if at := slices.Index(names, path); at >= 0 {
			return v.parts[at], nil
		}
		step, rest, _ := strings.Cut(path, ".")
		at := slices.Index(names, step)
		if at < 0 {
			err := diag.Errorf(v.span, "this has no member %s, which `sheet` names", Quote(step))
			if names == nil {
				return nil, err.Hintf("Leave out `sheet` to read the whole file.")
			}
			return nil, err.Suggest(step, names)
		}
		v, path = v.parts[at], rest
	}
}

// innerTable returns the path to the first member of an object that may be a table, or "".
func innerTable(v *jsonValue) string {
	for i := 0; isObject(v) && i < len(v.parts); i++ {
		member := v.parts[i]
		if path := innerTable(member); path != "" {
			return member.name.Text + "." + path
		}
		if member.parts != nil && !slices.ContainsFunc(member.parts, isPlain) {
			return member.name.Text
		}
	}
	return ""
}

// readObjects takes the columns from the fields, in the order in which they
// first appear. The columns clause chooses among them instead.
func (g *grid) readObjects(root *jsonValue) *diag.Error {
	if at := slices.IndexFunc(root.parts, func(v *jsonValue) bool { return !isObject(v) }); at >= 0 {
		return diag.Errorf(root.parts[at].span, "this is not an object, as the rows beside it are").Hintf(shapeHint)
	}
	header, columnOf, err := g.fields(root)
	switch {
	case err != nil:
		return err
	case len(header) == 0:
		return diag.Errorf(root.span, "these objects have no fields").Hintf(shapeHint)
	case len(header) > maxJSONValues/len(root.parts):
		return diag.Limitf(root.span, "these objects have %d different fields, which makes more than %d cells", len(header), maxJSONValues).
			Hintf("To read only some fields, name them in `columns`.")
	}
	g.rows = [][]cell{header}
	for _, object := range root.parts {
		row := make([]cell, len(header))
		if object.name != nil {
			row[0] = *object.name
		}
		for _, field := range object.parts {
			j, isRead := columnOf[field.name.Text]
			if !isRead {
				continue
			}
			if row[j].span.File != nil {
				return diag.Errorf(field.name.span, "this object already has a field %s", Quote(header[j].Text)).Hintf("Remove or rename one of them.")
			}
			if row[j], err = g.cellOf(field, header[j]); err != nil {
				return err
			}
		}
		for j := range row {
			if row[j].column = j; row[j].span.File == nil {
				row[j].span = object.span
			}
		}
		g.rows = append(g.rows, row)
	}
	return nil
}

// fields returns the header of some objects, and the column of each field that is read.
func (g *grid) fields(root *jsonValue) (header []cell, columnOf map[string]int, _ *diag.Error) {
	header, columnOf = g.names(), map[string]int{}
	keys := 0
	if isObject(root) {
		keys = 1
		if len(header) == 0 || header[0].Text != "key" {
			header = slices.Insert(header, 0, cell{Entry: Entry{Text: "key"}, span: root.span})
		}
	}
	chosen, seen := map[string]int{}, map[string]bool{}
	for j := keys; j < len(header); j++ {
		chosen[ColumnName(header[j].Text)] = j
	}
	var names []string
	for _, object := range root.parts {
		for _, field := range object.parts {
			title := field.name.Text
			if seen[title] {
				continue
			}
			seen[title], names = true, append(names, ColumnName(title))
			if g.Columns == nil {
				columnOf[title], header = len(header), append(header, *field.name)
			} else if j, isChosen := chosen[ColumnName(title)]; isChosen {
				columnOf[title], header[j].Text = j, title
			}
		}
	}
	for j := range header {
		if header[j].column = j; j >= keys && !seen[header[j].Text] {
			return nil, nil, diag.Errorf(header[j].span, "no object in %s has a field %s", root.span.FileName(), header[j].Text).Suggest(header[j].Text, names)
		}
	}
	return header, columnOf, nil
}

// readUnnamed reads rows that are lists or plain values, under the columns clause.
func (g *grid) readUnnamed(root *jsonValue) (err *diag.Error) {
	header := g.names()
	for _, item := range root.parts {
		values := item.parts
		if isPlain(item) {
			values = []*jsonValue{item}
		}
		if item.name != nil {
			values = append([]*jsonValue{{cell: *item.name}}, values...)
		}
		if g.Columns == nil {
			err = diag.Errorf(item.span, "this is not an object, so its columns have no names")
			if slices.ContainsFunc(root.parts, func(v *jsonValue) bool { return slices.ContainsFunc(v.parts, isObject) }) {
				return err.Hintf(shapeHint)
			}
			return err.Hintf("Add `%s` to the table's declaration, with a name for each column.", columnsClause(len(values)))
		}
		if len(values) != len(header) {
			return g.ragged([]cell{item.cell}, len(values), len(header)).Hintf("Give `columns` one name for each column. The name of a member counts as the first.")
		}
		row := make([]cell, len(header))
		for j, v := range values {
			if row[j], err = g.cellOf(v, header[j]); err != nil {
				return err
			}
			row[j].column = j
		}
		g.rows = append(g.rows, row)
	}
	g.putNames()
	g.doubtHeader()
	return nil
}

// cellOf writes a list of plain values as a cell of CSV would hold it.
func (g *grid) cellOf(v *jsonValue, title cell) (cell, *diag.Error) {
	if isPlain(v) {
		return v.cell, nil
	}
	column := ColumnName(title.Text)
	with := g.With[column]
	switch {
	case isObject(v) || slices.ContainsFunc(v.parts, func(item *jsonValue) bool { return !isPlain(item) }):
		return cell{}, diag.Errorf(v.span, "field %s is nested, but a cell holds one value", Quote(title.Text)).
			Hintf("To leave it out, name the other fields in `columns`.")
	case with == nil || with.As == "":
		return cell{}, diag.Errorf(v.span, "field %s is a list, but a cell holds one value", Quote(title.Text)).
			Hintf("Add `with %s as list` to the table's declaration. To leave it out, name the other fields in `columns`.", column)
	case with.As == "ranges" && v.parts != nil:
		return cell{}, diag.Errorf(v.span, "field %s is a list, which could be a range's numbers or its ends", Quote(title.Text)).
			Hintf(`Write a range as a text: "1-45".`)
	}
	texts := make([]string, len(v.parts))
	for i, item := range v.parts {
		if texts[i] = item.Text; strings.ContainsFunc(item.Text, partsList) {
			return cell{}, diag.Errorf(item.span, "%s would be read as several items", Quote(item.Text)).
				Hintf("An item of a list cannot hold a comma, a semicolon or a bar.")
		}
	}
	return cell{Entry: Entry{Text: strings.Join(texts, ", ")}, span: v.span}, nil
}
