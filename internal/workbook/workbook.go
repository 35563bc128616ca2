// Package workbook reads one sheet of an xlsx file as the values saved in it.
//
// excelize opens the archive, its shared strings and its styles. The cells are
// walked here, because excelize's row reader hides their types and its errors,
// and its cell reader fills in every blank up to the last formatted one.
package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// Limits of a workbook.
const (
	MaxBytes      = 256 << 20 // unpacked
	maxIndexBytes = 32 << 20  // of a part that excelize decodes whole
	maxCells      = 5_000_000 // in a sheet's filled rows, up to its last filled column
)

const saveAsCSV = `Copy the data to a new workbook, or save the sheet as "CSV UTF-8".`

// Read is a sheet.Workbook. Its errors are *diag.Error, with no place.
func Read(name string, data []byte, sheetName string) (found *sheet.Sheet, err error) {
	defer func() {
		if recover() != nil { // excelize indexes by what the file says
			found, err = nil, damaged(name)
		}
	}()
	if err := checkArchive(name, data); err != nil {
		return nil, err
	}
	// With equal limits, nothing is unpacked to disk.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, damaged(name)
	}
	defer file.Close()
	b := &book{name: name, file: file, formats: map[int]format{}}
	found, err = b.find(sheetName)
	if _, worded := errors.AsType[*diag.Error](err); err != nil && !worded {
		return nil, damaged(name)
	}
	return found, err
}

func damaged(name string) error {
	return diag.Errorf(diag.Span{}, "%s is damaged, or is not an xlsx workbook", name).
		Hintf(`Open it in a spreadsheet, and save it as xlsx or "CSV UTF-8".`)
}

// otherFormats are the spreadsheets that are zip archives too, by a part that gives them away.
var otherFormats = map[string]string{
	"content.xml":        "an OpenDocument (ods) file",
	"xl/workbook.bin":    "a binary (xlsb) workbook",
	"Index/Document.iwa": "a Numbers file",
}

// checkArchive goes by the sizes that the archive states, which archive/zip enforces.
func checkArchive(name string, data []byte) error {
	if sheet.IsWorkbook(data) && data[0] != 'P' {
		return diag.Errorf(diag.Span{}, "%s is an old xls workbook, or has a password", name).
			Hintf(`Save it as xlsx without a password, or as "CSV UTF-8".`)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(name)
	}
	left := uint64(MaxBytes)
	for _, part := range archive.File {
		if format := otherFormats[part.Name]; format != "" {
			return diag.Errorf(diag.Span{}, "%s is %s, which luck does not read", name, format).Hintf(`Save it as xlsx, or as "CSV UTF-8".`)
		}
		if part.UncompressedSize64 > left {
			return diag.Limitf(diag.Span{}, "%s unpacks to more than %d MB", name, MaxBytes>>20).Hintf(saveAsCSV)
		}
		left -= part.UncompressedSize64
		isBulk := func(folder string) bool { return strings.HasPrefix(part.Name, "xl/"+folder) }
		if part.UncompressedSize64 > maxIndexBytes && !slices.ContainsFunc([]string{"worksheets", "media", "pivotCache"}, isBulk) {
			return diag.Limitf(diag.Span{}, "%s unpacks to more than %d MB of texts or styles", name, maxIndexBytes>>20).Hintf(saveAsCSV)
		}
	}
	return nil
}

type book struct {
	name    string
	file    *excelize.File
	texts   []string       // the shared strings
	formats map[int]format // by style
}

// find reads the sheet of a name or, if that is "", the first visible one that holds anything.
func (b *book) find(want string) (*sheet.Sheet, error) {
	for _, tab := range b.file.WorkBook.Sheets.Sheet {
		hidden := tab.State != "" && tab.State != "visible"
		if want == "" && hidden || want != "" && !strings.EqualFold(sheet.Trim(tab.Name), sheet.Trim(want)) {
			continue
		}
		part, err := b.part(tab.ID)
		if err != nil {
			return nil, err
		}
		if err := b.loadTexts(tab.Name); err != nil {
			return nil, err
		}
		found, err := b.walk(tab.Name, part)
		if err != nil || len(found.Rows) > 0 {
			return found, err
		}
		if want != "" {
			return nil, diag.Errorf(diag.Span{}, "sheet %s of %s is empty", sheet.Quote(tab.Name), b.name)
		}
	}
	if want == "" {
		return nil, diag.Errorf(diag.Span{}, "%s is empty", b.name)
	}
	return nil, diag.Errorf(diag.Span{}, "%s has no sheet %s", b.name, sheet.Quote(want)).Suggest(want, b.file.GetSheetList())
}

// part takes out the XML of the sheet that the workbook knows by a relationship.
func (b *book) part(id string) ([]byte, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if err := xml.Unmarshal(b.unpacked("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return nil, err
	}
	for _, link := range links.Relationship {
		if link.ID != id {
			continue
		}
		name, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		if part := b.unpacked(name); part != nil {
			b.file.Pkg.Store(name, []byte("<worksheet/>")) // for loadTexts, which must not read the real one
			return part, nil
		}
	}
	return nil, io.ErrUnexpectedEOF
}

func (b *book) unpacked(name string) []byte {
	stored, _ := b.file.Pkg.Load(name)
	part, _ := stored.([]byte)
	return part
}

// loadTexts fills b.texts. excelize reads them only when it is asked for a row.
func (b *book) loadTexts(sheetName string) error {
	if b.texts != nil {
		return nil
	}
	rows, err := b.file.Rows(sheetName)
	if err != nil {
		return err
	}
	if _, err := rows.Columns(excelize.Options{RawCellValue: true}); err != nil {
		return err
	}
	b.texts = make([]string, len(b.file.SharedStrings.SI))
	for i, item := range b.file.SharedStrings.SI {
		b.texts[i] = sheet.Trim(item.String())
	}
	return rows.Close()
}
