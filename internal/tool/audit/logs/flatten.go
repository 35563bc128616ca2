package logs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/luck-engine/luck/internal/sheet"
)

// maxDepth is how far inside a JSON row its fields become columns.
const maxDepth = 6

// cell returns a JSON value as a cell. A number keeps all its digits.
func cell(v gjson.Result) string {
	switch v.Type {
	case gjson.Null:
		return ""
	case gjson.String:
		return sheet.Trim(v.Str)
	}
	return v.Raw
}

// Items returns the items of a JSON array as cells, or the fields of an object
// with their names. It reports false for anything else.
func Items(text string) (names, items []string, ok bool) {
	if text == "" || text[0] != '[' && text[0] != '{' || !json.Valid([]byte(text)) {
		return nil, nil, false
	}
	for name, item := range gjson.Parse(text).All() {
		names, items = append(names, sheet.Trim(name.Str)), append(items, cell(item))
	}
	return names, items, true
}

// flattener makes rows of valid JSON values. Unlike encoding/json, gjson keeps
// the order of fields, and builds no maps.
type flattener struct {
	names          []string // of the columns
	columns        map[string]int
	cells, sources []string
	many           [][]string // the sources of an array's items, by column
	path           []byte
}

func newFlattener() *flattener { return &flattener{columns: map[string]int{}} }

// flatten fills the cells from a value. An object needs no name.
func (f *flattener) flatten(name string, v gjson.Result) {
	clear(f.cells)
	clear(f.sources)
	f.path = f.path[:0]
	if v.IsObject() {
		f.fields(v, 0, false)
	} else {
		f.path = append(f.path, name...)
		f.add(v, 0, false)
	}
	for i, items := range f.many {
		if len(items) > 0 {
			f.cells[i], f.many[i] = array(items), items[:0]
		}
	}
}

func array(sources []string) string { return "[" + strings.Join(sources, ",") + "]" }

func (f *flattener) fields(object gjson.Result, depth int, inArray bool) {
	prefix := len(f.path)
	object.ForEach(func(name, value gjson.Result) bool {
		f.path = append(f.path[:prefix], sheet.Trim(name.Str)...)
		f.add(value, depth+1, inArray)
		return len(f.cells) <= maxColumns
	})
}

// add files a value under the current path, and its parts under longer ones.
func (f *flattener) add(v gjson.Result, depth int, inArray bool) {
	column, known := f.columns[string(f.path)]
	if !known {
		column = len(f.cells)
		f.columns[string(f.path)], f.names = column, append(f.names, string(f.path))
		f.cells, f.sources, f.many = append(f.cells, ""), append(f.sources, ""), append(f.many, nil)
	}
	f.cells[column], f.sources[column] = cell(v), v.Raw
	if inArray {
		f.many[column] = append(f.many[column], v.Raw)
	}
	switch prefix := len(f.path); {
	case depth == maxDepth:
	case v.IsObject():
		f.path = append(f.path, '.')
		f.fields(v, depth, inArray)
	case v.IsArray() && !inArray:
		for item := range v.Values() {
			f.path = append(f.path[:prefix], "[]"...)
			f.add(item, depth+1, true)
		}
	}
}

// KeepItems leaves in a row only those items of a JSON array whose value in a
// column such as drops[].name passes a test. It reports whether any do.
func (l *Log) KeepItems(row Row, column int, passes func(cell string) bool) bool {
	path, f := l.ArrayOf(column), newFlattener()
	at := func(column int) string {
		if i, known := f.columns[l.Columns[column]]; known {
			return f.cells[i]
		}
		return ""
	}
	var kept []string
	for item := range gjson.Parse(row.Cell(slices.Index(l.Columns, path))).Values() {
		f.flatten(path, gjson.Parse(array([]string{item.Raw})))
		if _, cells, _ := Items(at(column)); slices.ContainsFunc(cells, passes) {
			kept = append(kept, item.Raw)
		}
	}
	f.flatten(path, gjson.Parse(array(kept)))
	for i := range row.Cells {
		if l.ArrayOf(i) == path {
			row.Cells[i] = at(i)
		}
	}
	return kept != nil
}
