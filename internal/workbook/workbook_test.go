package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withCells returns a workbook whose sheet has the given XML, as a spreadsheet
// would write it. Its styles 1 to 8 are 0%, ?/?, d-mmm, h:mm, and four custom ones.
func withCells(body string) []byte {
	file := excelize.NewFile()
	for _, id := range []int{9, 12, 16, 20} {
		must(file.NewStyle(&excelize.Style{NumFmt: id}))
	}
	for _, code := range []string{`[Red]0.0" days"`, `yyyy\-mm\-dd\ hh:mm`, `0.0" %"`, `0_%`} {
		must(file.NewStyle(&excelize.Style{CustomNumFmt: &code}))
	}
	file.SetCellStr("Sheet1", "A1", " shared ")
	return replace(must(file.WriteToBuffer()).Bytes(), "xl/worksheets/sheet1.xml", "<worksheet>"+body+"</worksheet>")
}

// replace returns a workbook with other XML in one part.
func replace(data []byte, name, text string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		if part.Name == name {
			io.WriteString(must(archive.Create(part.Name)), text)
		} else {
			archive.Copy(part)
		}
	}
	archive.Close()
	return out.Bytes()
}

func oneRow(cells string) []byte {
	return withCells(`<sheetData><row r="1">` + cells + `</row></sheetData>`)
}

func TestCells(t *testing.T) {
	for cell, want := range map[string]string{
		`<c><v>7.0000000000000007E-2</v></c>`:                                                  "0.07",
		`<c><v>0.10000000000000001</v></c>`:                                                    "0.1",
		`<c><v>1717230000000000101</v></c>`:                                                    "1717230000000000101",
		`<c s="1"><v>0.125</v></c>`:                                                            "12.5%",
		`<c s="2"><v>0.33333333333333331</v></c>`:                                              "1/3",
		`<c s="2"><v>2</v></c>`:                                                                "2",
		`<c s="3"><v>45299</v></c>`:                                                            "2024-01-08",
		`<c s="4"><v>0.75</v></c>`:                                                             "18:00:00",
		`<c s="5"><v>2.5</v></c>`:                                                              "2.5",
		`<c s="6"><v>45299.5</v></c>`:                                                          "2024-01-08 12:00:00",
		`<c><f>1-0.9999</f><v>9.9999999999988987E-5</v></c>`:                                   "0.0001",
		`<c><f>1/3</f><v>0.33333333333333331</v></c>`:                                          "1/3",
		`<c s="1"><f>-1/6</f><v>-0.166666666666667</v></c>`:                                    "-1/6",
		`<c><f>1/3500</f><v>2.857142857E-4</v></c>`:                                            "1/3500",
		`<c s="1"><f>1/4096</f><v>0.000244140625</v></c>`:                                      "0.0244140625%",
		`<c><f>PI()</f><v>3.141592654</v></c>`:                                                 "3.141592654",
		`<c><f>SQRT(2)</f><v>1.4142135623730951</v></c>`:                                       "1.4142135623731",
		`<c><v>0.333333333333333</v></c>`:                                                      "0.333333333333333",
		`<c t="str"><f>"a"&amp;"b"</f><v>ab</v></c>`:                                           "ab",
		`<c t="str"><f>""</f><v></v></c><c><v>1</v></c>`:                                       "",
		`<c s="7"><v>2.5</v></c>`:                                                              "2.5%",
		`<c s="8"><v>2.5</v></c>`:                                                              "2.5",
		`<c s="99"><f>1-1</f><v>0</v></c>`:                                                     "0",
		`<c t="inlineStr"><is><t>a_x0021__x005F_x0021__x000D_</t><rPh><t>b</t></rPh></is></c>`: "a!_x0021_",
		`<c t="b"><v>1</v></c>`:                                                                "true",
		`<c t="s"><v>0</v></c>`:                                                                "shared",
		`<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is></c>`:                         "ab",
	} {
		found, err := Read("b.xlsx", oneRow(cell), "")
		if err != nil {
			t.Errorf("%s: %v", cell, err)
		} else if got := found.Rows[0][0].Text; got != want {
			t.Errorf("%s: got %q, want %q", cell, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	var stray strings.Builder
	for row := 1; row < 400; row++ {
		fmt.Fprintf(&stray, `<row><c r="XFD%d"><v>1</v></c></row>`, row)
	}
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 3 << 30}))
	archive.Close()
	var ods bytes.Buffer
	archive = zip.NewWriter(&ods)
	must(archive.Create("content.xml"))
	archive.Close()
	for want, data := range map[string][]byte{
		`cell B1 of sheet "Sheet1" is a formula with no saved value`: oneRow(`<c r="B1"><f>1+1</f><v/></c>`),
		"A1 of sheet \"Sheet1\" is a formula with no":                oneRow(`<c t="str"><f>1+1</f></c>`),
		"holds the error #DIV/0!":                                    oneRow(`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`),
		"b.xlsx is empty":                                            oneRow(`<c r="XFD1" s="1"/>`),
		"b.xlsx is damaged":                                          oneRow(`<c t="s"><v>9</v></c>`),
		"is damaged":                                                 withCells(`<sheetData><row r="2000000000"><c><v>1</v></c></row></sheetData>`),
		"damaged":                                                    oneRow(`<c><v>1</v></c>`)[:500],
		"xlsx is damaged":                                            oneRow(`<c><v>1</v></c>` + strings.Repeat("<a>", 200) + strings.Repeat("</a>", 200)),
		"OpenDocument":                                               ods.Bytes(),
		"old xls workbook":                                           []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
		"spans more than 5000000 cells":                              withCells("<sheetData>" + stray.String() + "</sheetData>"),
		"unpacks to more than 256 MB":                                bomb.Bytes(),
	} {
		if _, err := Read("b.xlsx", data, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSheetsAsTables(t *testing.T) {
	file := excelize.NewFile()
	must(file.NewSheet("Drops"))
	for ref, row := range map[string][]any{
		"B1": {"Forest"}, "B3": {"Monster", "Rate", "Rare"}, "B4": {"wolf", 0.07, true}, "B5": {nil, "0,5", "no"}, "B6": {"Total", 0.57},
	} {
		file.SetSheetRow("Drops", ref, &row)
	}
	file.MergeCell("Drops", "B1", "D1")
	file.MergeCell("Drops", "B4", "B5")
	data := must(file.WriteToBuffer()).Bytes()
	for _, name := range []string{"", "drops"} {
		table, errs := sheet.Read(diag.Span{}, "b.xlsx", data, name, true, Read)
		if errs != nil {
			t.Fatal(errs)
		}
		if got := fmt.Sprint(table.Columns[1].Values, table.Columns[2].Values); got != `["wolf" "wolf"] [0.07 0.5]` {
			t.Errorf("got %s", got)
		}
		if got := table.Columns[3].NotNumber.Error(); !strings.Contains(got, `b.xlsx:4:`) || !strings.Contains(got, `at D4 of sheet "Drops"`) {
			t.Errorf("got %s", got)
		}
	}
	if _, err := Read("b.xlsx", data, "Drop"); err == nil || !strings.Contains(err.Error(), `Did you mean "Drops"?`) {
		t.Errorf("got %v", err)
	}
}

func TestCraftedPartsAreRefusedUndecoded(t *testing.T) {
	for name, text := range map[string]string{
		"xl/styles.xml":        "<styleSheet><cellXfs>" + strings.Repeat("<xf/>", maxOtherTags),
		"xl/sharedStrings.xml": "<sst>" + strings.Repeat("<si/>", maxTextTags),
		"xl/workbook.xml":      "<workbook" + strings.Repeat(` a=""`, maxAttrs+1),
	} {
		if _, err := Read("b.xlsx", replace(oneRow(""), name, text), ""); !diag.IsLimit(err) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// XlsxWriter saves 0 for each formula unless it is given the value, and asks for a calculation.
func TestPlaceholderValues(t *testing.T) {
	const stale = `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="rId1"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`
	const zero = `<c><v>1</v></c><c><f>A1/8</f><v>0</v></c>`
	_, err := Read("b.xlsx", replace(oneRow(zero), "xl/workbook.xml", stale), "")
	if err == nil || !strings.Contains(err.Error(), `B1 of sheet "S" is a formula with no saved value`) {
		t.Errorf("got %v", err)
	}
	if _, err := Read("b.xlsx", replace(oneRow(zero+`<c><f>A1</f><v>1</v></c>`), "xl/workbook.xml", stale), ""); err != nil {
		t.Error(err)
	}
}
