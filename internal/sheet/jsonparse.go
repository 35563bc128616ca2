package sheet

import (
	"path"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/syntax"
)

// jsonValue is a value of RFC 8259, with its place. It is parsed here since
// games link this package, and should not have to link encoding/json for it.
type jsonValue struct {
	cell               // of a list or an object, only the place of its bracket
	name  *cell        // if it is a member of an object
	parts []*jsonValue // its items or members
	opens byte         // '[' or '{', if it is one of those
}

// maxJSONValues is the most that a file may hold, and the most cells that its table may have.
const maxJSONValues = 2_000_000

// parseJSON returns neither a value nor a fault for a file that is not JSON, and
// was not meant to be. Values on lines of their own are the items of a list.
func parseJSON(file *diag.File) (*jsonValue, *diag.Error) {
	text := strings.TrimSpace(file.Text)
	inner := strings.TrimLeft(text, "[{ \t\r\n")
	isNamed := strings.HasPrefix(strings.ToLower(path.Ext(file.Name)), ".json")
	if inner == text && !isNamed {
		return nil, nil
	}
	p := &jsonParser{file: file}
	root := p.value(0)
	for lines := false; p.peek() == '{' && (lines || isObject(root)); lines = true {
		if !lines {
			root = &jsonValue{cell: root.cell, parts: []*jsonValue{root}, opens: '['}
		}
		root.parts = append(root.parts, p.value(0))
	}
	if p.peek() != 0 {
		p.fail("the end of the file")
	}
	if p.fault == nil {
		return root, nil
	}
	opens, closes, hasObject := inner != text, strings.TrimRight(text, "]}") != text, strings.Contains(text, "{")
	if p.fault.Limit || isNamed && (opens || hasObject) || opens && (strings.HasPrefix(inner, `"`) || closes && hasObject) {
		return nil, p.fault
	}
	return nil, nil // CSV, whose first name may be [id]
}

// jsonParser reads nothing more once it has a fault.
type jsonParser struct {
	file   *diag.File
	at     int
	values int
	fault  *diag.Error
}

// peek passes any space and returns the next byte, or 0 at the end or after a fault.
func (p *jsonParser) peek() byte {
	for text := p.file.Text; p.at < len(text) && p.fault == nil; p.at++ {
		if c := text[p.at]; c != ' ' && c != '\t' && c != '\n' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *jsonParser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *jsonParser) since(start int) diag.Span {
	return diag.Span{File: p.file, Start: start, End: p.at}
}

func (p *jsonParser) fail(want string) {
	if p.fault != nil {
		return
	}
	at := p.since(p.at)
	if p.at == len(p.file.Text) {
		end := len(strings.TrimRight(p.file.Text, " \t\r\n"))
		at.Start, at.End = end, end
	}
	p.fault = diag.Errorf(at, "this is not valid JSON: expected %s", want).
		Hintf("JSON has double quotes around names and texts, commas only between items, null for no value, and no comments.")
}

func (p *jsonParser) value(depth int) *jsonValue {
	c, v := p.peek(), &jsonValue{}
	if p.values++; p.fault == nil && (p.values > maxJSONValues || depth > syntax.MaxNesting) {
		p.fault = diag.Limitf(p.since(p.at), "a JSON table may have %d values, nested %d deep", maxJSONValues, syntax.MaxNesting).
			Hintf("Give the table a file of its own.")
	}
	switch {
	case p.fault != nil:
	case c == '"':
		v.cell = p.text()
	case c == '[' || c == '{':
		p.at++
		v.opens, v.span = c, p.since(p.at-1)
		p.parts(v, depth+1)
	default:
		v.cell = p.word()
	}
	return v
}

func (p *jsonParser) parts(v *jsonValue, depth int) {
	closer := "]}"[strings.IndexByte("[{", v.opens)]
	for p.fault == nil && !p.accept(closer) {
		if v.parts != nil && !p.accept(',') {
			p.fail(`"," or "` + string(closer) + `"`)
		}
		var name *cell
		if v.opens == '{' {
			if p.peek() != '"' {
				p.fail("a name in quotes")
				return
			}
			if name = new(p.text()); !p.accept(':') {
				p.fail(`":"`)
			}
		}
		part := p.value(depth)
		part.name, v.parts = name, append(v.parts, part)
	}
}

// word reads a number, a bool or null, which is an empty cell.
func (p *jsonParser) word() cell {
	word := p.file.Text[p.at:]
	if end := strings.IndexAny(word, ",]} \t\r\n"); end >= 0 {
		word = word[:end]
	}
	entry := Entry{Text: word, Number: isJSONNumber(word)}
	if word == "null" {
		entry.Text = ""
	} else if !entry.Number && word != "true" && word != "false" {
		p.fail("a value")
	}
	p.at += len(word)
	return cell{Entry: entry, span: p.since(p.at - len(word))}
}

func isJSONNumber(word string) bool {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(strings.TrimPrefix(word, "-")), "e")
	whole, decimals, hasPoint := strings.Cut(mantissa, ".")
	if strings.IndexAny(exponent, "+-") == 0 {
		exponent = exponent[1:]
	}
	return isDigits(whole) && (whole == "0" || whole[0] != '0') && (!hasPoint || isDigits(decimals)) && (!hasExponent || isDigits(exponent))
}

func (p *jsonParser) text() cell {
	start := p.at
	var text []byte
	for p.at++; p.fault == nil; {
		switch rest := p.file.Text[p.at:]; {
		case rest == "" || rest[0] < ' ':
			p.fail("a closing quote")
		case rest[0] == '"':
			p.at++
			return cell{Entry: Entry{Text: Trim(string(text))}, span: p.since(start)}
		case rest[0] == '\\':
			text = append(text, p.escapes()...)
		default:
			text, p.at = append(text, rest[0]), p.at+1
		}
	}
	return cell{}
}

// escapes reads a run of them, as one character may take two.
func (p *jsonParser) escapes() string {
	var units []uint16
	for p.fault == nil && strings.HasPrefix(p.file.Text[p.at:], `\`) {
		escape := (p.file.Text[p.at:min(p.at+6, len(p.file.Text))] + "     ")[:6]
		if short := strings.IndexByte(`"\/bfnrt`, escape[1]); short >= 0 {
			units, p.at = append(units, uint16("\"\\/\b\f\n\r\t"[short])), p.at+2
		} else if unit, err := strconv.ParseUint(escape[2:], 16, 16); err == nil && escape[1] == 'u' {
			units, p.at = append(units, uint16(unit)), p.at+6
		} else {
			p.fail(`an escape such as \\, \n or \u00e9`)
		}
	}
	return string(utf16.Decode(units))
}
