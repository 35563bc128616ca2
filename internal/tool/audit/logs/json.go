package logs

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// looksLikeJSON tells JSON from a CSV whose title starts with a bracket.
func looksLikeJSON(start []byte) bool {
	start = bytes.TrimSpace(start)
	if !bytes.HasPrefix(start, []byte("[")) {
		return bytes.HasPrefix(start, []byte("{"))
	}
	inside := bytes.TrimSpace(start[1:])
	first, _, _ := bytes.Cut(start, []byte("\n"))
	return len(inside) == 0 || bytes.ContainsAny(inside[:1], `{["`) || json.Valid(first) || !isBroken(start)
}

// isBroken reports whether text is neither a JSON value nor the start of one.
func isBroken(text []byte) bool {
	_, broken := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)))
	return broken
}

// jsonReader reads values from a stream, and knows their lines.
type jsonReader struct {
	*flattener
	text    *meter
	decoder *json.Decoder
	unseen  bytes.Buffer // what the decoder has read, from the end of the last value
	offset  int64        // of unseen
	line    int          // of unseen
	raw     json.RawMessage
}

// openJSON reads values one after another, the items of one array, or an array in one object.
func (l *Log) openJSON(start []byte, rest *meter, column string) error {
	l.JSON = true
	r := &jsonReader{flattener: &flattener{log: l, columns: map[string]int{}}, text: rest, line: 1}
	text := io.MultiReader(bytes.NewReader(start), rest)
	r.decoder = json.NewDecoder(io.TeeReader(text, &r.unseen))
	first := json.NewDecoder(bytes.NewReader(start))
	several := first.Decode(new(json.RawMessage)) == nil && first.More()
	switch {
	case !several && bytes.TrimSpace(start)[0] == '[':
		return r.openArray()
	case several || slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(path.Ext(l.Name))):
		r.openLines(bufio.NewReaderSize(text, peekBytes))
		return nil
	}
	return r.openObject(column)
}

// nextValue returns the source of the next value, and the line on which it starts.
func (r *jsonReader) nextValue() (string, int, error) {
	r.text.taken = 0
	if err := r.decoder.Decode(&r.raw); err != nil {
		return "", 0, r.fault(err)
	}
	end := r.decoder.InputOffset()
	r.line += bytes.Count(r.unseen.Next(int(end-r.offset)), []byte("\n"))
	r.offset = end
	return string(r.raw), r.line - bytes.Count(r.raw, []byte("\n")), nil
}

// openLines reads a value from each line, which is faster than decoding a
// stream. The decoder takes over at the first line that is not one value.
func (r *jsonReader) openLines(lines *bufio.Reader) {
	r.log.next = func() (Row, error) {
		for {
			r.text.taken = 0
			line, err := lines.ReadSlice('\n')
			if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
				return Row{}, r.fault(err)
			}
			value := bytes.Trim(line, " \t\r\n")
			if err != nil || len(value) > 0 && !json.Valid(value) {
				r.decoder = json.NewDecoder(io.TeeReader(io.MultiReader(bytes.NewReader(bytes.Clone(line)), lines), &r.unseen))
				r.log.next = r.nextRow
				return r.nextRow()
			}
			if r.line++; len(value) > 0 {
				return r.row(Row{Line: r.line - 1}, string(value))
			}
		}
	}
}

func (r *jsonReader) nextRow() (Row, error) {
	value, line, err := r.nextValue()
	if err != nil {
		return Row{}, err
	}
	return r.row(Row{Line: line}, value)
}

// fault words an error of the decoder.
func (r *jsonReader) fault(err error) error {
	_, broken := errors.AsType[*json.SyntaxError](err)
	if !broken && err != io.ErrUnexpectedEOF {
		return r.log.readError(r.text, err)
	}
	// The decoder's offsets leave out the tokens that it was asked for, so look again.
	unseen := r.unseen.Bytes()
	value := bytes.TrimLeft(unseen, "[], \t\r\n")
	at := len(unseen) - len(value)
	if !broken {
		return r.log.Errorf(Row{Line: r.line + bytes.Count(unseen[:at], []byte("\n"))}, "the JSON that starts here is cut short").
			Hintf("If the log was still being written, remove its last line.")
	}
	if again, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(value)).Decode(new(json.RawMessage))); ok {
		at += int(again.Offset) - 1
	}
	return r.log.Errorf(Row{Line: r.line + bytes.Count(unseen[:at], []byte("\n"))}, "this is not JSON: %s", diag.Printable(err.Error())).
		Hintf("JSON has names and texts in double quotes, no comments, and no comma after a last item.")
}

// end returns io.EOF if nothing follows the one value of a file.
func (r *jsonReader) end() error {
	_, line, err := r.nextValue()
	if err != nil {
		return err
	}
	return r.log.Errorf(Row{Line: line}, "more JSON follows the end of the first value").
		Hintf("If the file has a value on each line, end its name with .jsonl.")
}

func (r *jsonReader) openArray() error {
	entry, closed := 0, false
	r.log.next = func() (Row, error) {
		if closed {
			return Row{}, io.EOF
		}
		if r.decoder.More() {
			entry++
			value, line, err := r.nextValue()
			if err == nil {
				return r.row(Row{Line: line, Entry: entry}, value)
			}
			if err != io.EOF {
				return Row{}, err
			}
		}
		if _, err := r.decoder.Token(); err == io.EOF {
			return Row{}, r.fault(io.ErrUnexpectedEOF)
		} else if err != nil {
			return Row{}, r.fault(err)
		}
		closed = true
		return Row{}, r.end()
	}
	_, err := r.decoder.Token()
	return err
}

// list is an array inside a JSON object.
type list struct {
	path  string
	value part
}

func (r *jsonReader) openObject(column string) error {
	r.text.limit = maxWholeBytes
	source, line, err := r.nextValue()
	if err != nil {
		return err
	}
	r.raw, r.unseen = nil, *bytes.NewBuffer(bytes.Clone(r.unseen.Bytes()))
	if err := r.end(); err != io.EOF {
		return err
	}
	rows, err := r.rowsOf(part{text: source}, column)
	if err != nil {
		return err
	}
	entry, offset := 0, 0
	r.log.next = func() (Row, error) {
		item, ok := rows()
		if !ok {
			return Row{}, io.EOF
		}
		entry, line, offset = entry+1, line+strings.Count(source[offset:item.offset], "\n"), item.offset
		return r.row(Row{Line: line, Entry: entry}, item.text)
	}
	return nil
}

// rowsOf returns the rows of an object: the items of its array, its fields if
// they are all counts or all like objects, or else itself.
func (r *jsonReader) rowsOf(object part, column string) (func() (part, bool), error) {
	lists := findLists(object, "", 0)
	ofObjects := slices.DeleteFunc(slices.Clone(lists), func(l list) bool { return !holdsObjects(l.value) })
	for _, l := range lists {
		if column == l.path || strings.HasPrefix(column, l.path+"[]") {
			ofObjects = []list{l}
		}
	}
	if len(ofObjects) > 0 {
		lists = ofObjects
	}
	var rows []part
	counts, hasRule, hasResult := true, false, false
	for fields := object.inside(); ; {
		name, value, ok := fields.next()
		if !ok {
			break
		}
		hasRule, hasResult = hasRule || name == "rule", hasResult || name == "result"
		if counts = counts && sheet.IsNumber(plain(value.text)); counts {
			key, _ := json.Marshal(name)
			rows = append(rows, part{`{"name":` + string(key) + `,"count":` + value.text + `}`, value.offset})
		}
	}
	switch {
	case len(lists) == 0 && holdsLikeObjects(object):
		fields := object.inside()
		return func() (part, bool) {
			name, value, ok := fields.next()
			if ok {
				key, _ := json.Marshal(name)
				value.text = `{"key":` + string(key) + "," + value.text[1:]
			}
			return value, ok
		}, nil
	case hasRule && hasResult || len(lists) == 0 && !counts:
		rows = []part{object}
	case len(lists) > 1:
		example := diag.Shorten(lists[0].path, 60)
		if holdsObjects(lists[0].value) {
			example += "[].name"
		}
		return nil, r.log.Errorf(Row{}, "the log has several arrays, such as %s and %s", sheet.Quote(lists[0].path), sheet.Quote(lists[1].path)).
			Hintf("Name the one with the rolls, as in --column '%s'.", example)
	case len(lists) == 1:
		r.log.Array = lists[0].path
		items := lists[0].value.inside()
		return func() (part, bool) {
			_, item, ok := items.next()
			return item, ok
		}, nil
	}
	return func() (row part, ok bool) {
		if ok = len(rows) > 0; ok {
			row, rows = rows[0], rows[1:]
		}
		return row, ok
	}, nil
}

// findLists returns the arrays in an object that have items. One whose only
// item holds an array of objects is a wrapper, as of the one account in an export.
func findLists(object part, prefix string, depth int) (lists []list) {
	for fields := object.inside(); depth < maxDepth; {
		name, value, ok := fields.next()
		if !ok {
			break
		}
		switch value.text[0] {
		case '{':
			lists = append(lists, findLists(value, prefix+name+".", depth+1)...)
		case '[':
			items := value.inside()
			_, first, filled := items.next()
			if _, _, more := items.next(); !more && holdsObjects(value) {
				if inner := findLists(first, prefix+name+".", depth+1); len(inner) == 1 && holdsObjects(inner[0].value) {
					lists = append(lists, inner[0])
					continue
				}
			}
			if filled {
				lists = append(lists, list{prefix + name, value})
			}
		}
	}
	return lists
}

func holdsObjects(array part) bool {
	return strings.TrimSpace(array.text[1:])[0] == '{'
}

// holdsLikeObjects reports whether an object's fields are several objects that start with the same field.
func holdsLikeObjects(object part) bool {
	first := ""
	for n, fields := 0, object.inside(); ; n++ {
		_, value, ok := fields.next()
		if !ok || value.text[0] != '{' {
			return !ok && n > 1
		}
		inner := value.inside()
		name, _, ok := inner.next()
		if !ok || n > 0 && name != first {
			return false
		}
		first = name
	}
}
