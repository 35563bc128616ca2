package ir

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
)

// String writes v as a pack would, without loss, and a row as its key.
func (v Value) String() string { return string(v.appendSource(nil, false)) }

// Plain is String without the quotes around a lone text or key.
func (v Value) Plain() string {
	if v = v.Key(); v.Kind() == Text {
		return v.Text()
	}
	return v.String()
}

// Brief is String for a message: long values are cut short.
func (v Value) Brief() string {
	return diag.Shorten(string(v.appendSource(nil, true)), briefLength)
}

const briefLength = 80

func (v Value) appendSource(out []byte, brief bool) []byte {
	switch v = v.Key(); v.Kind() {
	case Number:
		if brief {
			return append(out, v.Num().Brief()...)
		}
		return append(out, v.Num().String()...)
	case Bool:
		return strconv.AppendBool(out, v.Bool())
	case Text:
		return AppendQuoted(out, v.Text())
	case List, Record:
		open, end, shape := "[", "]", v.Shape()
		if shape != nil {
			open, end = "{ ", " }"
		}
		out = append(out, open...)
		for i, part := range v.Items() {
			if brief && len(out) > utf8.UTFMax*briefLength {
				break
			}
			if i > 0 {
				out = append(out, ", "...)
			}
			if shape != nil {
				slot := shape.Written[i]
				out, part = append(append(out, shape.Names[slot]...), ": "...), v.Items()[slot]
			}
			out = part.appendSource(out, brief)
		}
		return append(out, end...)
	}
	return append(out, "nothing"...)
}

// AppendQuoted appends s as a text literal, which is also a JSON string.
// Neither strconv, whose escapes differ, nor encoding/json, which is too
// heavy for a game, can do it.
func AppendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ' || r >= 0x7f && r < 0xa0 || r == '\u2028' || r == '\u2029':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}

// MarshalJSON writes v in its natural form: a number as the nearest float, and
// a row as its key. A number too large for a float is an error.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil) }

// AppendJSON appends what MarshalJSON writes.
func (v Value) AppendJSON(out []byte) (_ []byte, err error) {
	switch v = v.Key(); v.Kind() {
	case Never:
		return append(out, "null"...), nil
	case Number:
		f := v.Num().Float64()
		if math.IsInf(f, 0) {
			return nil, diag.Errorf(diag.Span{}, "%s is too large for a JSON number", v.Brief()).
				Hintf("Ask for text output, which is exact.")
		}
		form := byte('f')
		if size := math.Abs(f); size >= 1e21 || size != 0 && size < 1e-6 {
			form = 'e'
		}
		return strconv.AppendFloat(out, f, form, -1, 64), nil
	case List, Record:
		brackets, shape := "[]", v.Shape()
		if shape != nil {
			brackets = "{}"
		}
		out = append(out, brackets[0])
		for i, part := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			if shape != nil {
				slot := shape.Written[i]
				out, part = append(AppendQuoted(out, shape.Names[slot]), ':'), v.Items()[slot]
			}
			if out, err = part.AppendJSON(out); err != nil {
				return nil, err
			}
		}
		return append(out, brackets[1]), nil
	}
	return v.appendSource(out, false), nil
}
