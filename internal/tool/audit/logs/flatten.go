package logs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/sheet"
)

// maxDepth is how far inside a JSON row its fields become columns.
const maxDepth = 6

// part is the source of a valid JSON value. Splitting that, where encoding/json
// would build maps, keeps the order of fields and is several times faster.
type part struct {
	text   string
	offset int // in the outermost value
}

// cursor steps through the fields of an object or the items of an array.
type cursor struct {
	part
	at int
}

func (p part) inside() cursor { return cursor{p, 1} }

// next returns the next item, with its name if it is a field.
func (c *cursor) next() (name string, value part, ok bool) {
	if value, ok = c.value(); ok && c.text[0] == '{' {
		name = plain(value.text)
		value, _ = c.value()
	}
	return name, value, ok
}

func (c *cursor) value() (part, bool) {
	text, i := c.text, c.at
	for text[i] <= ' ' || text[i] == ',' || text[i] == ':' {
		i++
	}
	start := i
	for depth := 0; ; i++ {
		switch b := text[i]; {
		case b == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case b == '[' || b == '{':
			depth++
		case depth > 0 && (b == ']' || b == '}'):
			depth--
		case depth == 0 && (b <= ' ' || b == ',' || b == ':' || b == ']' || b == '}'):
			c.at = i
			return part{text[start:i], c.offset + start}, i > start
		}
	}
}

// plain returns a value as a cell.
func plain(source string) string {
	switch {
	case source == "null":
		return ""
	case source[0] != '"':
		return source
	case !strings.Contains(source, `\`):
		return sheet.Trim(source[1 : len(source)-1])
	}
	var text string
	_ = json.Unmarshal([]byte(source), &text) // it is valid
	return sheet.Trim(text)
}

// Items returns the items of a JSON array as cells, or the fields of an object
// with their names. It reports false for anything else.
func Items(cell string) (names, items []string, ok bool) {
	if cell == "" || cell[0] != '[' && cell[0] != '{' || !json.Valid([]byte(cell)) {
		return nil, nil, false
	}
	for inside := (part{text: cell}).inside(); ; {
		name, item, ok := inside.next()
		if !ok {
			return names, items, true
		}
		names, items = append(names, name), append(items, plain(item.text))
	}
}

// flattener makes rows of JSON values.
type flattener struct {
	log     *Log
	columns map[string]int
	cells   []string
	sources []string
	many    [][]byte // the arrays being built, by column
	path    []byte
}

func (f *flattener) row(row Row, source string) (Row, error) {
	clear(f.cells)
	clear(f.sources)
	if source[0] == '{' {
		f.path = f.path[:0]
		f.fields(source, 0, false)
	} else {
		f.path = append(f.path[:0], "value"...)
		f.add(source, 0, false)
	}
	f.closeArrays()
	if len(f.cells) > maxColumns {
		return row, f.log.limitf(row, "the log has more than %d different fields", maxColumns)
	}
	row.Cells, row.sources = f.cells, f.sources
	return row, nil
}

func (f *flattener) closeArrays() {
	for i, items := range f.many {
		if len(items) > 0 {
			items[0] = '['
			f.cells[i], f.many[i] = string(items)+"]", items[:0]
		}
	}
}

// KeepItems leaves in a row only those items of a JSON array whose value in a
// column such as drops[].name passes a test. It reports whether any do.
func (l *Log) KeepItems(row Row, column int, passes func(cell string) bool) bool {
	path := l.ArrayOf(column)
	flatten := func(array string) *flattener {
		f := &flattener{log: new(Log), columns: map[string]int{}, path: []byte(path)}
		f.add(array, 0, false)
		f.closeArrays()
		return f
	}
	array := row.Cell(slices.Index(l.Columns, path))
	if !strings.HasPrefix(array, "[") || !json.Valid([]byte(array)) {
		return false
	}
	var kept []string
	for items := (part{text: array}).inside(); ; {
		_, item, ok := items.next()
		if !ok {
			break
		}
		if _, cells, _ := Items(flatten("[" + item.text + "]").cell(l.Columns[column])); slices.ContainsFunc(cells, passes) {
			kept = append(kept, item.text)
		}
	}
	f := flatten("[" + strings.Join(kept, ",") + "]")
	for i := range row.Cells {
		if l.ArrayOf(i) == path {
			row.Cells[i] = f.cell(l.Columns[i])
		}
	}
	return kept != nil
}

func (f *flattener) cell(path string) string {
	if column, known := f.columns[path]; known {
		return f.cells[column]
	}
	return ""
}

func (f *flattener) fields(object string, depth int, inArray bool) {
	prefix := len(f.path)
	for fields := (part{text: object}).inside(); len(f.cells) <= maxColumns; {
		name, value, ok := fields.next()
		if !ok {
			return
		}
		f.path = append(f.path[:prefix], name...)
		f.add(value.text, depth+1, inArray)
	}
}

// add files a value under the current path, and its parts under longer ones.
func (f *flattener) add(source string, depth int, inArray bool) {
	column, known := f.columns[string(f.path)]
	if !known {
		column = len(f.cells)
		f.columns[string(f.path)] = column
		f.log.Columns, f.cells, f.many = append(f.log.Columns, string(f.path)), append(f.cells, ""), append(f.many, nil)
		f.sources = append(f.sources, "")
	}
	f.sources[column] = source
	if inArray {
		f.many[column] = append(append(f.many[column], ','), source...)
	} else {
		f.cells[column] = plain(source)
	}
	switch prefix := len(f.path); {
	case depth == maxDepth:
	case source[0] == '{':
		f.path = append(f.path, '.')
		f.fields(source, depth, inArray)
	case source[0] == '[' && !inArray:
		for items := (part{text: source}).inside(); ; {
			_, item, ok := items.next()
			if !ok {
				return
			}
			f.path = append(f.path[:prefix], "[]"...)
			f.add(item.text, depth+1, true)
		}
	}
}
