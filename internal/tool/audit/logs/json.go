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

	"github.com/tidwall/gjson"

	"github.com/luck-engine/luck/internal/diag"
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
	log     *Log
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
	r := &jsonReader{flattener: newFlattener(), log: l, text: rest, line: 1}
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

func (r *jsonReader) row(row Row, source string) (Row, error) {
	r.flatten("value", gjson.Parse(source))
	r.log.Columns, row.Cells, row.sources = r.names, r.cells, r.sources
	if len(r.names) > maxColumns {
		return row, r.log.limitf(row, "the log has more than %d different fields", maxColumns)
	}
	return row, nil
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
			r.line++
			if len(value) > 0 {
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
	if _, err := r.decoder.Token(); err != nil {
		return r.fault(err)
	}
	return nil
}
