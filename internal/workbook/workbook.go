// Package workbook reads one sheet of an xlsx file as the values saved in it.
//
// It streams the sheet's XML itself, because excelize (v2.11) cannot keep what
// the manual says. That library gives the same answer for a formula that was
// never calculated as for one whose value is "", and drops escaped emoji. It
// tells a cell's type only once it holds the whole sheet, padded up to the last
// formatted blank: five times the memory, and 320 MB for a file of 7 KB.
package workbook

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// Read is a sheet.Workbook. Its errors are *diag.Error, with no place.
func Read(name string, data []byte, sheetName string, ignored ...sheet.Lines) (found *sheet.Sheet, err error) {
	b, err := openBook(name, data)
	if err == nil {
		b.ignored = ignored
		found, err = b.find(sheetName)
	}
	if _, worded := errors.AsType[*diag.Error](err); err != nil && !worded {
		return nil, diag.Errorf(diag.Span{}, "%s is damaged, or is not an xlsx workbook", name).
			Hintf(`Open it in a spreadsheet, and save it as xlsx or "CSV UTF-8".`)
	}
	return found, err
}

// book is a workbook element, and what its sheets share.
type book struct {
	Tabs  []tab `xml:"sheets>sheet"`
	Dates struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Values struct {
		Stale bool `xml:"fullCalcOnLoad,attr"` // its writer asks a spreadsheet to calculate them
	} `xml:"calcPr"`

	archive *archive
	links   map[string]string
	texts   []string      // the shared strings
	formats []format      // by style
	ignored []sheet.Lines // rows whose cells may hold anything
}

type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
}

func openBook(name string, data []byte) (*book, error) {
	a, err := openArchive(name, data)
	if err != nil {
		return nil, err
	}
	roots, err := a.links("")
	if err != nil {
		return nil, err
	}
	b, main := &book{archive: a}, roots["officeDocument"]
	if err := a.decode(main, maxOtherTags, b); err != nil {
		return nil, err
	}
	if b.links, err = a.links(main); err != nil {
		return nil, err
	}
	var styles styles
	if err := a.decode(b.links["styles"], maxOtherTags, &styles); err != nil && err != fs.ErrNotExist {
		return nil, err
	}
	b.formats = styles.formats()
	var shared struct {
		Texts []richText `xml:"si"`
	}
	if err := a.decode(b.links["sharedStrings"], maxTextTags, &shared); err != nil && err != fs.ErrNotExist {
		return nil, err
	}
	b.texts = make([]string, len(shared.Texts))
	for i, text := range shared.Texts {
		b.texts[i] = text.String()
	}
	return b, nil
}

// find reads the sheet of a name or, if that is "", the first visible one that holds anything.
func (b *book) find(want string) (*sheet.Sheet, error) {
	tabs, file := b.Tabs, b.archive.name
	if want == "" {
		tabs = slices.DeleteFunc(tabs, func(t tab) bool { return t.State != "" && t.State != "visible" })
	}
	names := make([]string, len(tabs))
	for i, tab := range tabs {
		names[i] = tab.Name
	}
	for i, tab := range tabs {
		if want != "" && !strings.EqualFold(sheet.Trim(tab.Name), sheet.Trim(want)) {
			continue
		}
		found, err := b.walk(tab.Name, b.links[tab.ID])
		doubt := ""
		if want == "" && i+1 < len(tabs) {
			doubt = fmt.Sprintf("No sheet was named, so %s was read. The workbook also has %s.", sheet.Quote(tab.Name), sheet.QuoteSome(names[i+1:]))
		}
		switch {
		case err != nil:
			return nil, sheet.WithHint(err, doubt)
		case len(found.Rows) > 0:
			found.Doubt = doubt
			return found, nil
		case want != "":
			return nil, diag.Errorf(diag.Span{}, "sheet %s of %s is empty", sheet.Quote(tab.Name), file)
		}
	}
	if want == "" {
		return nil, diag.Errorf(diag.Span{}, "%s is empty", file)
	}
	return nil, diag.Errorf(diag.Span{}, "%s has no sheet %s", file, sheet.Quote(want)).Suggest(want, names)
}

// richText is a text, plain or in runs of several fonts.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Plain + strings.Join(t.Runs, "")) }

// escaped matches UTF-16 units that are written as _x000D_ (ECMA-376, 22.9.2.19).
var escaped = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

// unescape returns a stored text as it was typed, trimmed.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return sheet.Trim(text)
	}
	return sheet.Trim(escaped.ReplaceAllStringFunc(text, func(match string) string {
		var units []uint16
		for ; match != ""; match = match[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(match[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	}))
}
