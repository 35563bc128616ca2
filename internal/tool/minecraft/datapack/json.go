package datapack

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// parser makes values of text that is known to be JSON.
type parser struct {
	file    *diag.File
	decoder *json.Decoder
	values  *int // how many have been made, in all files
}

func parse(name string, data []byte, values *int) *Value {
	file, fault := sheet.Decode(name, data)
	if fault != nil {
		Abort(fault.Hintf("Save it as UTF-8."))
	}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(file.Text), new(json.RawMessage))); ok {
		Abort(syntaxError(file, bad))
	}
	p := &parser{file, json.NewDecoder(strings.NewReader(file.Text)), values}
	p.decoder.UseNumber()
	return p.value(1)
}

func syntaxError(file *diag.File, bad *json.SyntaxError) *diag.Error {
	at := max(0, int(bad.Offset)-1)
	ended := strings.HasPrefix(bad.Error(), "unexpected end")
	if ended {
		at = max(0, len(strings.TrimRight(file.Text, space))-1)
	}
	err := diag.Errorf(diag.Span{File: file, Start: at, End: min(at+1, len(file.Text))}, "this is not JSON: %v", bad)
	switch rest := file.Text[at:]; {
	case ended:
		err.Hintf("The file is empty or cut short, or a bracket is not closed.")
	case strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "#"):
		err.Hintf("JSON has no comments. Take this one out.")
	case strings.HasSuffix(strings.TrimRight(file.Text[:at], space), ",") && strings.IndexAny(rest, "]}") == 0:
		err.Hintf("Take out the comma before this bracket.")
	}
	return err
}

const space = " \t\r\n"

func (p *parser) value(depth int) *Value {
	start := len(p.file.Text) - len(strings.TrimLeft(p.file.Text[p.decoder.InputOffset():], space+",:"))
	v := &Value{Span: diag.Span{File: p.file, Start: start, End: start + 1}}
	if *p.values++; *p.values > maxValues {
		Abort(diag.Limitf(v.Span, "the pack's JSON has more than %d million values", maxValues/1_000_000).Hintf(importLess))
	}
	if depth > maxDepth {
		Abort(diag.Limitf(v.Span, "this JSON is more than %d levels deep", maxDepth).Hintf("Move the inner part to a file of its own."))
	}
	switch token := p.token().(type) {
	case bool:
		v.kind, v.text = Bool, strconv.FormatBool(token)
	case json.Number:
		v.kind, v.text = Number, token.String()
	case string:
		v.kind, v.text = Text, token
	case json.Delim:
		if token == '{' {
			v.kind, v.items = Object, p.members(depth)
		} else {
			for v.kind = List; p.decoder.More(); {
				v.items = append(v.items, p.value(depth+1))
			}
		}
		p.token()
	}
	v.Span.End = int(p.decoder.InputOffset())
	return v
}

// members leaves out nulls, and all but the last value of a repeated key, as the game does.
func (p *parser) members(depth int) (members []*Value) {
	last := map[string]*Value{}
	for p.decoder.More() {
		key := p.token().(string)
		member := p.value(depth + 1)
		member.Key, last[key] = key, member
		members = append(members, member)
	}
	return slices.DeleteFunc(members, func(v *Value) bool { return v.kind == Absent || last[v.Key] != v })
}

func (p *parser) token() json.Token {
	token, _ := p.decoder.Token() // the text is JSON
	return token
}
