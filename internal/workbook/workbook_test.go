package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"os"
	"strings"
	"testing"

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
	return withFormats(body, `[Red]0.0" days"`, `yyyy\-mm\-dd\ hh:mm`, `0.0" %"`, `0_%`)
}

// withFormats makes its custom formats the styles from 5.
func withFormats(body string, codes ...string) []byte {
	formats, styles := "", `<xf/><xf numFmtId="9"/><xf numFmtId="12"/><xf numFmtId="16"/><xf numFmtId="20"/>`
	for i, code := range codes {
		formats += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, 164+i, html.EscapeString(code))
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, 164+i)
	}
	data := must(os.ReadFile("testdata/drops.xlsx"))
	for name, text := range map[string]string{
		"xl/workbook.xml":          `<workbook xmlns:r="r"><sheets><sheet name="Sheet1" r:id="rId1"/></sheets></workbook>`,
		"xl/styles.xml":            "<styleSheet><numFmts>" + formats + "</numFmts><cellXfs>" + styles + "</cellXfs></styleSheet>",
		"xl/sharedStrings.xml":     "<sst><si><t> shared </t></si></sst>",
		"xl/worksheets/sheet1.xml": "<worksheet>" + body + "</worksheet>",
	} {
		data = replace(data, name, text)
	}
	return data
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
		`<c><v>7.0000000000000007E-2</v></c>`:                                                   "0.07",
		`<c><v>0.10000000000000001</v></c>`:                                                     "0.1",
		`<c><v>1717230000000000101</v></c>`:                                                     "1717230000000000101",
		`<c s="1"><v>0.125</v></c>`:                                                             "12.5%",
		`<c s="2"><v>0.33333333333333331</v></c>`:                                               "1/3",
		`<c s="2"><v>2</v></c>`:                                                                 "2",
		`<c s="3"><v>45299</v></c>`:                                                             "2024-01-08",
		`<c s="4"><v>0.75</v></c>`:                                                              "18:00:00",
		`<c s="5"><v>2.5</v></c>`:                                                               "2.5",
		`<c s="6"><v>45299.5</v></c>`:                                                           "2024-01-08 12:00:00",
		`<c><f>1-0.9999</f><v>9.9999999999988987E-5</v></c>`:                                    "0.0001",
		`<c><f>1/3</f><v>0.33333333333333331</v></c>`:                                           "1/3",
		`<c s="1"><f>-1/6</f><v>-0.166666666666667</v></c>`:                                     "-1/6",
		`<c><f>1/3500</f><v>2.857142857E-4</v></c>`:                                             "1/3500",
		`<c s="1"><f>1/4096</f><v>0.000244140625</v></c>`:                                       "0.0244140625%",
		`<c><f>PI()</f><v>3.141592654</v></c>`:                                                  "3.141592654",
		`<c><f>SQRT(2)</f><v>1.4142135623730951</v></c>`:                                        "1.4142135623731",
		`<c><v>0.333333333333333</v></c>`:                                                       "0.333333333333333",
		`<c t="str"><f>"a"&amp;"b"</f><v>ab</v></c>`:                                            "ab",
		`<c t="str"><f>""</f><v></v></c><c><v>1</v></c>`:                                        "",
		`<c s="7"><v>2.5</v></c>`:                                                               "2.5%",
		`<c s="8"><v>2.5</v></c>`:                                                               "2.5",
		`<c s="99"><f>1-1</f><v>0</v></c>`:                                                      "0",
		`<c t="inlineStr"><is><t>a_x0021__x005F_x0021__x000D_</t><rPh><t>b</t></rPh></is></c>`:  "a!_x0021_",
		`<c t="inlineStr"><is><t>gem_xD83D__xDC8E_</t></is></c>`:                                "gem💎",
		`<c t="str"><f>A2</f><v>_xD83D__xDC8E_</v></c>`:                                         "💎",
		`<c t="e" vm="1"><v>#VALUE!</v></c><c><v>1</v></c>`:                                     "",
		`<c t="e" cm="1" vm="1"><f>_xlfn.IMAGE(B1)</f><v>#VALUE!</v></c><c><v>1</v></c>`:        "",
		`<c t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c><c><v>1</v></c>`: "",
		`<c><f>IMAGE("a.png")</f><v/></c><c><v>1</v></c>`:                                       "",
		`<c t="b"><v>1</v></c>`:                                                                 "true",
		`<c t="s"><v>0</v></c>`:                                                                 "shared",
		`<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is></c>`:                          "ab",
	} {
		found, err := Read("b.xlsx", oneRow(cell), "")
		if err != nil {
			t.Errorf("%s: %v", cell, err)
		} else if got := found.Rows[0][0].Text; got != want {
			t.Errorf("%s: got %q, want %q", cell, got, want)
		}
	}
}

func TestFormatsThatChangeANumber(t *testing.T) {
	for _, c := range []struct {
		code, stored, want string
		doubted            bool
	}{
		{`"1/"0`, "512", "1/512", false},
		{`"1/"#,##0`, "12.8", "5/64", false},
		{`"1 in "#,##0;[Red]\-0`, "2500", "1/2500", false},
		{`\1\/0`, "8", "1/8", false},
		{`1\ \i\n\ General`, "8", "1/8", false},
		{`"~1/"0_)`, "8", "1/8", false},
		{`0"/128"`, "3", "3/128", false},
		{`0" in 1,000"`, "3", "3/1000", false},
		{`0"‰"`, "3", "3/1000", false},
		{`0"% a day"`, "3", "3/100", false},
		{`[=1]"Always";"1/"0`, "1", "1/1", false},
		{`[<1]0%;"1/"0`, "0.5", "1/2", false},
		{`[<1]0%;"1/"0`, "4", "1/4", false},
		{`"1/"0;;"never"`, "0", "0/1", false},
		{`# ?/128`, "0.5", "1/2", false},
		{`0" m2"`, "3", "3/1", false},
		{`0.00E+00`, "3", "3/1", false},
		{`[ss]`, "1.0416666666666667E-3", "90/1", false},
		{`[h]`, "1.5", "36/1", false},
		{`"1:"0`, "512", "512/1", true},
		{`"1 zu "0`, "512", "512/1", true},
		{`"1/"0`, "0", "0/1", true},
	} {
		found := must(Read("b.xlsx", withFormats(`<sheetData><row><c s="5"><v>`+c.stored+`</v></c></row></sheetData>`, c.code), ""))
		got := must(sheet.Point.Number(found.Rows[0][0].Text)).Rat().String()
		if got != c.want || (found.Disguised != nil) != c.doubted {
			t.Errorf("%s as %s: got %s and %v, want %s", c.stored, c.code, got, found.Disguised, c.want)
		}
	}
	found := must(Read("b.xlsx", withFormats(`<sheetData><row><c s="5"><f>10/3</f><v>3.3333333333333335</v></c></row></sheetData>`, `"1/"0`), ""))
	if got := found.Rows[0][0].Text; got != "3/10" {
		t.Errorf("one in 10/3 is %s", got)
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
		"holds the error #VALUE!":                                    oneRow(`<c t="e" cm="1" vm="1"><f>SEQUENCE(9)</f><v>#VALUE!</v></c>`),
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

// The second sheet has a title merged over B1:D1, the header Monster, Rate, Rare
// from B3, a wolf merged over B4:B5 with 0.07, TRUE and the texts "0,5", "no", and a total.
func TestSheetsAsTables(t *testing.T) {
	data := must(os.ReadFile("testdata/drops.xlsx"))
	for _, name := range []string{"", "drops"} {
		table, errs := sheet.Read(diag.Span{}, "b.xlsx", data, sheet.Clauses{Sheet: name, Numbered: true}, Read)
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

// Rows 1 and 4 hold errors, and the first name is merged down from row 2.
func TestClausesPassOverRows(t *testing.T) {
	const broken = `<c t="e"><v>#REF!</v></c><c><f>1+1</f></c>`
	text := func(s string) string { return `<c t="inlineStr"><is><t>` + s + `</t></is></c>` }
	rows := []string{broken, text("item"), "<c/>" + text("weight"), broken, text("rod") + "<c><v>3</v></c>"}
	data := withCells("<sheetData><row>" + strings.Join(rows, "</row><row>") + `</row></sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`)
	table, errs := sheet.Read(diag.Span{}, "b.xlsx", data, sheet.Clauses{Header: 3, Data: 5}, Read)
	if errs != nil {
		t.Fatal(errs)
	}
	if got := fmt.Sprintln(table.Columns[0].Name, table.Columns[0].Values, table.Columns[1].Name, table.Columns[1].Values); got != "item [\"rod\"] weight [3]\n" {
		t.Errorf("got %s", got)
	}
	if _, errs = sheet.Read(diag.Span{}, "b.xlsx", data, sheet.Clauses{Header: 3}, Read); errs == nil {
		t.Fatal("an error in an item was read")
	}
}
