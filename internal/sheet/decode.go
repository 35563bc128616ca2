// Package sheet makes tables from rows and cells, as people write and save them.
//
// An inline table follows the language to the letter. A file may also have
// another separator, a title, blank rows, a total, or numbers in a local
// notation. What could mean two things is never guessed: the column stays
// text, and using it as a number gives a message that names the cell.
//
// Games link this package, so workbooks are read by a function passed in.
package sheet

import (
	"bytes"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/luck-engine/luck/internal/diag"
)

// EncodingHint says how to mend a file that Decoder refuses.
const EncodingHint = `It was probably saved in a legacy code page, such as Windows-1252. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8").`

// Decoder turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8 without a mark.
func Decoder() transform.Transformer {
	return transform.Chain(utf.BOMOverride(transform.Nop), encoding.UTF8Validator)
}

// Decode returns the text of a file.
func Decode(name string, data []byte) (*diag.File, *diag.Error) {
	text, _, err := transform.Bytes(Decoder(), data)
	if err != nil {
		file := &diag.File{Name: name, Text: string(text) + "\uFFFD"}
		return nil, diag.Errorf(diag.Span{File: file, Start: len(text), End: len(file.Text)}, "the file is not UTF-8 text").
			Hintf(EncodingHint)
	}
	file := &diag.File{Name: name, Text: string(text)}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return nil, diag.Errorf(diag.Span{File: file, Start: at, End: at + 1}, "the file is not UTF-8 text: it holds a zero byte").
			Hintf("It may be UTF-16 without a byte-order mark. Save it as UTF-8.")
	}
	return file, nil
}

// Trim drops the spaces around a cell, and the invisible marks that come with pasted text.
func Trim(text string) string {
	if text == "" || isInk(text[0]) && isInk(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\u200E' || r == '\u200F'
	})
}

func isInk(c byte) bool { return ' ' < c && c < 0x7f }
