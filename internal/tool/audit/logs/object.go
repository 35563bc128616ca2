package logs

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// openObject reads a file that is one JSON object.
func (r *jsonReader) openObject(column string) error {
	r.text.limit = maxWholeBytes
	source, line, err := r.nextValue()
	if err != nil {
		return err
	}
	if err := r.end(); err != io.EOF {
		return err
	}
	r.raw, r.decoder, r.unseen = nil, nil, bytes.Buffer{} // each holds a copy
	rows, err := r.log.rowsOf(gjson.Parse(source), column)
	if err != nil {
		return err
	}
	next, stop := iter.Pull(rows)
	entry, offset := 0, 0
	r.log.stop = stop
	r.log.next = func() (Row, error) {
		item, ok := next()
		if !ok {
			return Row{}, io.EOF
		}
		entry, line, offset = entry+1, line+strings.Count(source[offset:item.Index], "\n"), item.Index
		return r.row(Row{Line: line, Entry: entry}, item.Raw)
	}
	return nil
}

// list is an array inside a JSON object.
type list struct {
	path string
	gjson.Result
}

// holdsAccounts reports whether it is a game of a UIGF export, as wish trackers
// write them: accounts, each with a uid and a list of pulls.
func (l list) holdsAccounts() bool {
	return all(l.Result, func(v gjson.Result) bool { return v.Get("uid").Exists() && v.Get("list").IsArray() })
}

// pulls returns those of all its accounts, each with its uid.
func (l list) pulls(yield func(gjson.Result) bool) {
	for account := range l.Values() {
		uid := `{"uid":` + account.Get("uid").Raw + ","
		for pull := range account.Get("list").Values() {
			if pull.IsObject() && strings.TrimSpace(pull.Raw[1:]) != "}" {
				pull.Raw = uid + pull.Raw[1:]
			}
			if !yield(pull) {
				return
			}
		}
	}
}

func (l list) holdsObjects() bool { return strings.TrimSpace(l.Raw[1:])[0] == '{' }

// rowsOf returns the rows of an object: the items of its array, its fields if
// they are all counts or all like objects, or else itself.
func (l *Log) rowsOf(object gjson.Result, column string) (iter.Seq[gjson.Result], error) {
	lists := findLists(object, "", 0)
	if at := slices.IndexFunc(lists, func(l list) bool {
		return column == l.path || strings.HasPrefix(column, l.path+"[]") || strings.HasPrefix(column, l.path+".list[]")
	}); at >= 0 {
		lists = lists[at : at+1]
	} else if slices.ContainsFunc(lists, list.holdsObjects) {
		lists = slices.DeleteFunc(lists, func(l list) bool { return !l.holdsObjects() })
	}
	switch {
	case len(lists) == 0 && holdsLikeObjects(object):
		return fieldsAsRows(object, func(name, value string) string { return `{"key":` + name + "," + value[1:] }), nil
	case object.Get("rule").Exists() && object.Get("result").Exists():
	case len(lists) > 1:
		example := diag.Shorten(lists[0].path, 60)
		if lists[0].holdsObjects() {
			example += "[].name"
		}
		if lists[0].holdsAccounts() {
			example = lists[0].path + "[].rank_type"
		}
		return nil, l.Errorf(Row{}, "the log has several arrays, such as %s and %s", sheet.Quote(lists[0].path), sheet.Quote(lists[1].path)).
			Hintf("Name the one with the rolls, as in --column '%s'.", example)
	case len(lists) == 1 && lists[0].holdsAccounts():
		l.Array, l.Accounts = lists[0].path, int(lists[0].Get("#").Int())
		return lists[0].pulls, nil
	case len(lists) == 1:
		l.Array = lists[0].path
		return lists[0].Values(), nil
	case all(object, func(v gjson.Result) bool { return sheet.IsNumber(cell(v)) }):
		return fieldsAsRows(object, func(name, value string) string { return `{"name":` + name + `,"count":` + value + "}" }), nil
	}
	return slices.Values([]gjson.Result{object}), nil
}

// fieldsAsRows writes a row for each field, from the sources of its name and value.
func fieldsAsRows(object gjson.Result, row func(name, value string) string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		object.ForEach(func(name, value gjson.Result) bool {
			return yield(gjson.Result{Raw: row(name.Raw, value.Raw), Index: value.Index})
		})
	}
}

// findLists returns the arrays in an object that have items. One whose only
// item holds an array of objects is a wrapper.
func findLists(object gjson.Result, prefix string, depth int) (lists []list) {
	if depth == maxDepth {
		return nil
	}
	for name, value := range object.All() {
		found := list{prefix + sheet.Trim(name.Str), value}
		if value.IsObject() {
			lists = append(lists, findLists(value, found.path+".", depth+1)...)
		}
		if !value.IsArray() || !value.Get("0").Exists() {
			continue
		}
		if found.holdsObjects() && !value.Get("1").Exists() && !found.holdsAccounts() {
			if inner := findLists(value.Get("0"), found.path+".", depth+1); len(inner) == 1 && inner[0].holdsObjects() {
				found = inner[0]
			}
		}
		lists = append(lists, found)
	}
	return lists
}

// holdsLikeObjects reports whether an object's fields are several objects that start with the same field.
func holdsLikeObjects(object gjson.Result) bool {
	starts := map[string]bool{}
	n := 0
	return all(object, func(v gjson.Result) bool {
		n++
		for name := range v.Keys() {
			starts[name.Str] = true
			return v.IsObject() && len(starts) == 1
		}
		return false
	}) && n > 1
}

func all(object gjson.Result, holds func(gjson.Result) bool) bool {
	for v := range object.Values() {
		if !holds(v) {
			return false
		}
	}
	return true
}
