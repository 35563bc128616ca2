package lsp

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/tidwall/gjson"
)

func TestMistakesComeAndGo(t *testing.T) {
	e := start(t, nil)
	e.show("a.luck", "stat удача = 0\r\nrule r = if \"钻石🎲\" == \"\" then удаач else 0\r\n")
	d := e.sees("a.luck", "2:удаач load: unknown name удаач\nDid you mean \"удача\"?")
	same(t, "the range", d.Get("diagnostics.0.range.[start.character,end.character]").Raw, "[30,35]")
	e.show("a.luck", "rule r = 1")
	e.sees("a.luck")
	e.show("a.luck", "rule r = (")
	e.sees("a.luck", "1:( load")
	e.close("a.luck")
	e.sees("a.luck")
}

func TestMistakesInOtherFiles(t *testing.T) {
	const main = "include \"parts/b.luck\"\ntable ores from \"ores.csv\" with gem in gems\n"
	e := start(t, map[string]string{
		"main.luck":    main,
		"parts/b.luck": "\uFEFFrule r = nope\ntable gems\n | gem |\n | ruby |\n",
		"ores.csv":     "\uFEFFore;gem\r\n钻🎲;rubby\r\n",
	})
	e.show("main.luck", main)
	e.sees("parts/b.luck", "1:nope load")
	e.sees("ores.csv", "2:rubby load: table gems has no row")

	e.show("parts/b.luck", "table gems\n | gem |\n | ruby |\n") // unsaved
	e.sees("parts/b.luck")
	e.show("ores.csv", "ore,gem\nrock,ruby\n")
	e.sees("ores.csv")
	e.close("ores.csv")
	e.sees("ores.csv", "2:rubby load")
	e.write("ores.csv", "ore,gem\nrock,ruby\n") // as a spreadsheet would, with no word from the editor
	e.sees("ores.csv")
	if err := os.Remove(e.path("ores.csv")); err != nil {
		t.Fatal(err)
	}
	e.sees("main.luck", `2:"ores.csv" load: cannot read`)
}

func TestAMistakeInAWorkbookShowsWhereItIsNamed(t *testing.T) {
	var book bytes.Buffer
	archive := zip.NewWriter(&book)
	const row = `<row><c t="inlineStr"><is><t>%s</t></is></c></row>`
	for name, text := range map[string]string{
		"_rels/.rels":                `<Relationships><Relationship Id="w" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml":            `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Ores" r:id="s"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="sheet.xml"/></Relationships>`,
		"xl/sheet.xml":               fmt.Sprintf("<worksheet><sheetData>"+row+row+row+"</sheetData></worksheet>", "ore", "tin", "tin"),
	} {
		must(must(archive.Create(name)).Write([]byte(text)))
	}
	must(0, archive.Close())
	e := start(t, map[string]string{"ores.xlsx": book.String()})
	e.show("a.luck", `table ores from "ores.xlsx"`)
	e.sees("a.luck", `1:"ores.xlsx" load: row 3: "tin" is the key`)
}

func TestAFragmentIsCheckedAsPartOfItsPack(t *testing.T) {
	e := start(t, map[string]string{"main.luck": "include \"deep/er/part.luck\"\nstat luck = 0\nrule top = crit\n", "deep/er/part.luck": ""})
	e.show("deep/er/part.luck", "rule crit = chance(luck + lcuk)")
	e.sees("deep/er/part.luck", "1:lcuk load: unknown name lcuk\nDid you mean \"luck\"?")
	e.show("deep/er/part.luck", "rule other = luck")
	e.sees("deep/er/part.luck")
	e.sees("main.luck", "3:crit load")
	e.close("deep/er/part.luck")
	e.sees("main.luck")
}

func TestANewPackThatIncludesAnOpenFileIsFound(t *testing.T) {
	e := start(t, map[string]string{"a/b/part.luck": ""})
	e.show("a/b/part.luck", "rule r = luck")
	e.sees("a/b/part.luck", "1:luck load")
	e.write("main.luck", "include \"a/b/part.luck\"\nstat luck = 0")
	e.tell("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri("main.luck"), "type": 1}}})
	e.sees("a/b/part.luck")
}

func TestAnIncludedPackKeepsItsOwnMistakes(t *testing.T) {
	e := start(t, map[string]string{"winter.luck": "include \"base.luck\"\noverride rule gold = \"none\"\n", "base.luck": ""})
	e.show("base.luck", "rule gold = nope\nrule twice = 2 * gold\nexpect gld == 1\n")
	e.sees("base.luck", "2:gold load: expected a number, but this is text (as part of winter.luck)", "1:nope load", "3:gld load")
}

func TestLintFollowsASave(t *testing.T) {
	e := start(t, nil)
	e.show("a.luck", "rule r = d6")
	e.sees("a.luck")
	e.show("a.luck", "@hiden\nrule r = d6\nexpect mean(r) == 3\n")
	e.sees("a.luck")
	e.save("a.luck")
	d := e.sees("a.luck", "3:expect mean(r) == 3 broken-promise", "1:@hiden misspelt-annotation")
	same(t, "severities", d.Get("diagnostics.#.severity").Raw, "[1,2]")
	e.apply(e.ask("textDocument/codeAction", object{"textDocument": e.id("a.luck"), "range": textRange{}}).Get("0.edit"))
	e.sees("a.luck", "3:expect mean(r) == 3 broken-promise")
	e.show("a.luck", "\n"+e.text("a.luck"))
	e.sees("a.luck")
}

func TestQuickFixes(t *testing.T) {
	const tables = "\ntable ores\n | ore | weight |\n | Iron Ore | 1 |\n | hot | 2 |\n | hotter | 3 |\nstate has = 0 per ores\nstat удача = 1\nevent healed\n"
	e := start(t, nil)
	for typed, want := range map[string]string{
		"rule r = уда‸ач":             "rule r = удача",
		"rule r = flor‸(1)":           "rule r = floor(1)",
		"rule r = ores[1].‸wieght":    "rule r = ores[1].weight",
		"rule r = {gold: 1}.gol‸":     "rule r = {gold: 1}.gold",
		"rule r = ores[\"Iron‸Ore\"]": "rule r = ores[\"Iron Ore\"]",
		"rule r = has.Iron‸Ore":       "rule r = has[\"Iron Ore\"]",
		"source s { on heald‸ {} }":   "source s { on healed {} }",
		"rlue‸ r = 1":                 "rule r = 1",
		"table t with o as list in ores\n | k | o |\n | a | hotter, ho‸tt |": "table t with o as list in ores\n | k | o |\n | a | hotter, hot |",
	} {
		actions := e.ask("textDocument/codeAction", e.show("a.luck", typed+tables))
		same(t, typed, edited(e.text("a.luck"), actions.Get("0.edit.documentChanges.0.edits")), want+tables)
	}
}

func TestLensesAreRefreshedWhenAnIncludedFileChanges(t *testing.T) {
	e := start(t, map[string]string{"a.luck": "include \"b.luck\"", "b.luck": ""})
	e.show("b.luck", "rule r = 1")
	e.await("workspace/codeLens/refresh", func(gjson.Result) bool { return true })
}
