package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// A script cannot hold a binary file, so this writes its own.
func TestWorkbooksAsTablesAndLogs(t *testing.T) {
	book := excelize.NewFile()
	book.NewSheet("Seen")
	for sheet, rows := range map[string][][]any{
		"Sheet1": {{"Ore", "Share"}, {"stone", 0.93}, {"gem", 0.07}},
		"Seen":   {{"Week 1"}, {}, {"Ore", "Times"}, {"Gem", 70}, {"Stone", 930}, {"Total", 1000}},
	} {
		for i, row := range rows {
			cell, _ := excelize.CoordinatesToCellName(1, i+1)
			book.SetSheetRow(sheet, cell, &row)
		}
	}
	folder := t.TempDir()
	pack, log := filepath.Join(folder, "mine.luck"), filepath.Join(folder, "mine.xlsx")
	if err := errors.Join(book.SaveAs(log), os.WriteFile(pack, []byte(`table ores from "mine.xlsx"`), 0o600)); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"| gem   | 0.07  |":         {"bundle", pack},
		`"verdict":"fits","n":1000`: {"audit", pack, "pick o in ores by o.share", log, "--sheet", "seen", "--json"},
	} {
		var out strings.Builder
		root := newRoot()
		root.SetArgs(args)
		root.SetOut(&out)
		if err := root.Execute(); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %s, %v; want %s", args[0], &out, err, want)
		}
	}
}

func TestErrorsOnACoverSheetNameTheOthers(t *testing.T) {
	book := excelize.NewFile()
	book.SetCellStr("Sheet1", "A1", "Design notes")
	book.SetCellStr("Sheet1", "A2", "by the loot team")
	book.NewSheet("Ores")
	folder := t.TempDir()
	pack, log := filepath.Join(folder, "mine.luck"), filepath.Join(folder, "mine.xlsx")
	if err := errors.Join(book.SaveAs(log), os.WriteFile(pack, []byte(`table ores from "mine.xlsx"`), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"odds", pack, "pick o in ores by o.share"}, {"audit", pack, "d6", log}} {
		root := newRoot()
		root.SetArgs(args)
		if err := root.Execute(); err == nil || !strings.Contains(err.Error(), `"Sheet1" was read. The workbook also has "Ores"`) {
			t.Errorf("%s: got %v", args[0], err)
		}
	}
}
