package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// Limits of a workbook.
const (
	MaxBytes = 256 << 20 // unpacked
	maxCells = 5_000_000 // in a sheet's filled rows, up to its last filled column
	maxDepth = 100       // of its XML

	// These hold for each part but a sheet, since those are decoded whole.
	maxPartBytes = 32 << 20
	maxTextTags  = 3_000_000 // two for each different text
	maxOtherTags = 1_000_000 // Excel allows 65,490 cell formats, of a few tags each
	maxAttrs     = 3_000_000
)

const saveAsCSV = `Copy the data to a new workbook, or save the sheet as "CSV UTF-8".`

// otherFormats are the spreadsheets that are zip archives too, by a part that gives them away.
var otherFormats = map[string]string{
	"content.xml":        "an OpenDocument (ods) file",
	"xl/workbook.bin":    "a binary (xlsb) workbook",
	"Index/Document.iwa": "a Numbers file",
}

// archive is the parts of a workbook, as ECMA-376 part 2 packs them.
type archive struct {
	name  string
	parts map[string]*zip.File // by lower-cased name
}

// openArchive goes by the sizes that the archive states, which archive/zip enforces.
func openArchive(name string, data []byte) (*archive, error) {
	if sheet.IsWorkbook(data) && data[0] != 'P' {
		return nil, diag.Errorf(diag.Span{}, "%s is an old xls workbook, or has a password", name).
			Hintf(`Save it as xlsx without a password, or as "CSV UTF-8".`)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	a, left := &archive{name, map[string]*zip.File{}}, uint64(MaxBytes)
	for _, part := range reader.File {
		if format := otherFormats[part.Name]; format != "" {
			return nil, diag.Errorf(diag.Span{}, "%s is %s, which luck does not read", name, format).Hintf(`Save it as xlsx, or as "CSV UTF-8".`)
		}
		if part.UncompressedSize64 > left {
			return nil, diag.Limitf(diag.Span{}, "%s unpacks to more than %d MB", name, MaxBytes>>20).Hintf(saveAsCSV)
		}
		left -= part.UncompressedSize64
		a.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return a, nil
}

// open gives each part once, so that sheets cannot share one and be read past the limit.
func (a *archive) open(name string) (io.ReadCloser, error) {
	name = strings.ToLower(name)
	part := a.parts[name]
	delete(a.parts, name)
	if part == nil {
		return nil, fs.ErrNotExist
	}
	return part.Open()
}

// decode reads a part whole, unless it has more tags than a real one would.
func (a *archive) decode(name string, maxTags int, into any) error {
	part, err := a.open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	text, err := io.ReadAll(io.LimitReader(part, maxPartBytes+1))
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	switch {
	case err != nil:
		return err
	case len(text) > maxPartBytes:
		return diag.Limitf(diag.Span{}, "%s unpacks to more than %d MB of texts or styles", a.name, maxPartBytes>>20).Hintf(saveAsCSV)
	case count("<")-count("</") > maxTags || count("=") > maxAttrs:
		return diag.Limitf(diag.Span{}, "%s has too many texts or styles", a.name).Hintf(saveAsCSV)
	}
	return newDecoder(bytes.NewReader(text)).Decode(into)
}

// links returns the parts that a part leads to, or the archive for "", by id and by type, such as "styles".
func (a *archive) links(from string) (map[string]string, error) {
	var found struct {
		Relationship []struct {
			ID           string `xml:"Id,attr"`
			Type, Target string `xml:",attr"`
		}
	}
	folder, file := path.Split(from)
	err := a.decode(folder+"_rels/"+file+".rels", maxOtherTags, &found)
	links := map[string]string{}
	for _, link := range found.Relationship {
		target, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links[link.ID], links[path.Base(link.Type)] = target, target
	}
	return links, err
}

func newDecoder(text io.Reader) *xml.Decoder {
	return xml.NewTokenDecoder(&shallow{source: xml.NewDecoder(text)})
}

// shallow reads tokens, and refuses the deep nesting on which a decoder would spend gigabytes.
type shallow struct {
	source *xml.Decoder
	depth  int
}

func (s *shallow) Token() (xml.Token, error) {
	token, err := s.source.RawToken()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxDepth {
			return nil, strconv.ErrRange
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}
