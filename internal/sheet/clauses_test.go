package sheet

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// readWith reads a file under some clauses, as a pack writes them.
func readWith(t *testing.T, text, written string) (*ir.Table, diag.List) {
	t.Helper()
	file, errs := syntax.Parse(&diag.File{Name: "p.luck", Text: `table t from "t" ` + written})
	if errs != nil {
		t.Fatal(errs)
	}
	decl := file.Decls[0].(*syntax.Table)
	line := func(n *syntax.Number) int {
		if n == nil {
			return 0
		}
		return int(n.Value.Float64())
	}
	clauses := Clauses{Numbered: decl.Numbered, Header: line(decl.HeaderLine), Data: line(decl.DataLine), Columns: decl.Columns, With: map[string]*syntax.With{}}
	for _, with := range decl.With {
		clauses.With[with.Column.Name] = with
	}
	if decl.Sheet != nil {
		clauses.Sheet = decl.Sheet.Value
	}
	if decl.Blank != nil {
		clauses.Blank = decl.Blank.Where()
	}
	return Read(decl.Span, "t", []byte(text), clauses, nil)
}

// complaints returns the errors of a reading, or else its warnings.
func complaints(table *ir.Table, errs diag.List) string {
	for i := 0; table != nil && i < len(table.Doubts); i++ {
		errs = append(errs, table.Doubts[i].Problem)
	}
	return errs.Error()
}

const tackle = `item["rod" "net"] weight[3 0.5]`

func TestClausesReadOneTable(t *testing.T) {
	for _, c := range [][2]string{
		{"a;b;c\n\"open;quote\n\nitem,weight\nrod,3\nnet,0.5\n", "header 4"},
		{"a;b\r\rItem\tWeight\rrod\t3\rnet\t0,5\rTotal\t3,5", "header 3"},
		{"item,weight\n\"6\" x,y,z\nint,int\n\nrod,3\nnet,0.5\n", "header 1 data 4"},
		{"item,\"weight\n\"\nnotes\nrod,3\nnet,0.5\n", "data 4 header 1"},
		{"Tackle\nitem,weight\ntext,int\nrod,3\nnet,0.5\n", "data 4"},
		{"rod,3\nnet,0.5", "columns item, weight"},
		{"\uFEFFsep=;\nrod;3\nnet;0,5\n", "columns item,\n weight"},
		{"Tackle,,,\n,,,\n,rod,,3\n,net,,0.5\n,Total,,3.5\n", "columns item, weight"},
		{"rod,3,\nnet,0.5,\n", "columns item, weight"},
		{"Item,Weight\nrod,3\nnet,0.5\n", "columns item, weight"},
		{"Ding,Gewicht,Notiz\nrod,3\nnet,0.5\n", "columns item, weight data 2"},
		{`[{"item": "rod", "weight": 3}, {"weight": 5E-1, "item": " n\u0065t"}]`, ""},
		{"\uFEFF{\"item\": \"rod\", \"weight\": \"3\"}\r\n{\"item\": \"net\", \"weight\": \"1\\/2\"}\r\n", ""},
		{wide(`[{"item": "rod", "weight": 3}, {"item": "net", "weight": "50%"}]`), ""},
		{`[{"Weight": 3, "item": "rod", "art": {"x": 1}}, {"Weight": 0.5, "item": "net"}]`, "columns item, weight"},
		{`{"v": 2, "data": {"all": [{"item": "rod", "weight": 3}, {"item": "net", "weight": 0.5}]}}`, `sheet "data.all"`},
		{`[{"item": "rod"}, {"item": "net", "weight": 0.5}]`, "blank 3"},
		{`[{"item": "rod", "weight": null}, {"item": "net", "weight": 0.5}]`, "blank 3"},
		{`[["item", "weight"], ["rod", 3], ["net", 0.5]]`, "columns item, weight"},
		{`{"rod": 3, "net": 0.5}`, "columns item, weight"},
		{`[null, {"item": "rod", "weight": 3}, null, {"item": "net", "weight": 0.5}]`, ""},
	} {
		if table, errs := readWith(t, c[0], c[1]); complaints(table, errs) != "" || show(table) != tackle {
			t.Errorf("%q: %s", c, complaints(table, errs))
		}
	}
}

func TestOtherReadings(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a": {"w": 1, "rare": true}, "b": {"w": 2, "rare": false}}`, "", `key["a" "b"] w[1 2] rare[true false]`},
		{`{"7": {"w": 1, "x": {}}}`, "numbered columns w", `row[1] key[7] w[1]`},
		{`[{"k": "Total", "tags": ["a", 2]}, {"k": "\ud83d\ude00", "tags": []}]`, "with tags as list", `k["Total" "😀"] tags["a, 2" ""]`},
		{`["a", "b"]`, "columns k", `k["a" "b"]`},
		{"[id],w\n[a],1\n", "", `id["[a]"] w[1]`},
		{"a\nb\n", "columns k", `k["a" "b"]`},
		{"a,1,\nb,2,\n", "columns k, w, note", `k["a" "b"] w[1 2] note["" ""]`},
		{"a,\nb,2\n", "columns k, w data 1 blank 0", `k["a" "b"] w[0 2]`},
		{"k,60\na,25\n", "header 1", `k["a"] _60[25]`},
	} {
		if table, errs := readWith(t, c[0], c[1]); complaints(table, errs) != "" || show(table) != c[2] {
			t.Errorf("%q: %s", c, complaints(table, errs))
		}
	}
}

// Each file is refused or doubted, and one of the clauses in that message gives the right table.
func TestMessagesNameTheClauseThatMends(t *testing.T) {
	const items = "rod,3\nnet,0.5\n"
	clause := regexp.MustCompile("`([^`]+)`")
	for _, c := range [][2]string{
		{items, ""},
		{"item,weight\ntext,int\n" + items, ""},
		{"item,weight\ntext,int\n" + items, "header 1"},
		{"item,weight\nthe thing,how heavy\ntext,int\n" + items, ""},
		{"Ding,Gewicht\ntext,int\nitem,weight\n" + items, ""},
		{"Ding,Gewicht\nitem,weight\ntext,int\n" + items, ""},
		{"text,text\nitem,weight\n" + items, ""},
		{"item,weight\n,kg\n" + items, ""},
		{"item,weight\nsea tackle\n" + items, ""},
		{"Tackle,draft\n\nitem,weight\n" + items, ""},
		{"Tackle,draft,2\nitem,weight\n" + items, ""},
		{"Tackle,draft\n,item,weight\n,rod,3\n,net,0.5\n", ""},
		{"Ding,Gewicht\n" + items, "columns item, weight"},
		{"Tackle,\n" + items, "columns item, weight"},
		{"\nitem,weight\n" + items, "header 1"},
		{`[["rod", 3], ["net", 0.5]]`, ""},
		{`{"rod": 3, "net": 0.5}`, ""},
		{`{"all": [{"item": "rod", "weight": 3}, {"item": "net", "weight": 0.5}]}`, ""},
		{`{"v": 1, "data": {"all": [{"item": "rod", "weight": 3}, {"item": "net", "weight": 0.5}]}}`, ""},
	} {
		message, mended := complaints(readWith(t, c[0], c[1])), false
		kept := strings.TrimPrefix(c[1], "header 1")
		for _, named := range clause.FindAllStringSubmatch(message, -1) {
			if strings.Contains(named[1], " ") && !strings.ContainsAny(named[1], "N…") {
				table, errs := readWith(t, c[0], kept+" "+named[1])
				mended = mended || complaints(table, errs) == "" && show(table) == tackle
			}
		}
		if !mended {
			t.Errorf("%q: %s", c, message)
		}
	}
}

func TestFaultsUnderClauses(t *testing.T) {
	for _, c := range [][3]string{
		{"k,w\na,1\n", "header 3", "`header` names line 3, but t ends above it"},
		{"k,w\na,1\n", "header 1 data 3", "`data` names line 3"},
		{"k,w\n\ntext,int\na,3\n", "header 1 data 3", "`header 1 data 4`"},
		{"k,w\na,1\nb,2\n", "header 2", "correct the number after `header`"},
		{"Title\nk,w\na,1\n", "data 2", "t:2:1: this row is read as the header"},
		{"a,1,2\n", "columns k, w", "3 cells, but `columns` names 2"},
		{"a,1\n", "columns k, w, x", "2 cells, but `columns` names 3"},
		{"a,1\nb,1,250\n", "columns k, w", "t:2:1: this row has 3 cells"},
		{"a,1\n", "columns k, K", `p.luck:1:29: columns "k" and "K" are both named k`},
		{"[\n {\"k\": 1},\n]", "", "t:3:1: this is not valid JSON: expected a value"},
		{"[{\"k\": \"a\"\n", "", `t:1:11: this is not valid JSON: expected "," or "}"`},
		{`[{k: "a"}]`, "", "expected a name in quotes"},
		{`[{"k": "C:\games"}]`, "", "expected an escape"},
		{`[{"k": 1}] x`, "", "expected the end of the file"},
		{strings.Repeat("[", 1000), "", "nested 200 deep"},
		{`[]`, "", "holds no rows"},
		{`[{}]`, "", "have no fields"},
		{`[{"k": "a"}, 3]`, "", "t:1:14: this is not an object"},
		{`[{"k": "a", "k": "b"}]`, "", `t:1:13: this object already has a field "k"`},
		{`{"a": {"w": 1}, "a": {"w": 2}}`, "", `"a" is the key of items 1 and 2`},
		{`[{"k": "a"}, {"w": 1}]`, "", "is empty"},
		{`[{"k": "a", "at": {"x": 1}}]`, "", "name the other fields in `columns`"},
		{`[{"k": "a", "Tags": ["x"]}]`, "", "`with tags as list`"},
		{`[{"k": "a", "tags": ["x, y"]}]`, "with tags as list", "would be read as several items"},
		{`[{"k": "a", "roll": [1, 5]}]`, "with roll as ranges", `"1-45"`},
		{`[{"k": "a", "weight": 1}]`, "columns k, wieght", `Did you mean "weight"?`},
		{`[{"k": "a"}]`, "header 1", "is JSON"},
		{`{"ores": []}`, `sheet "ore"`, `Did you mean "ores"?`},
		{`[["a", 1], ["b"]]`, "columns k, w", "1 cell, but `columns` names 2"},
	} {
		wantAll(t, complaints(readWith(t, c[0], c[1])), c[2])
	}
}

func TestAFileNamedAsJSON(t *testing.T) {
	for text, want := range map[string]string{
		"null":                     "holds no rows",
		`var loot = [{"k": "a"}];`: "t.json:1:1: this is not valid JSON",
		"[1, NaN]":                 "t.json:1:5: this is not valid JSON",
	} {
		wantAll(t, complaints(Read(diag.Span{}, "t.json", []byte(text), Clauses{}, nil)), want)
	}
}

func TestATextColumnNamesItsClause(t *testing.T) {
	for text, want := range map[string]string{
		"k,Roll\na,01–45\n":            "`with roll as ranges`",
		"k,roll\na,05-Jan\nb,13-20\n":  "a range that became a date",
		"k,w\na,1\nb,n/a\n":            "`blank 0`",
		`[{"k":"a","w":1}, {"k":"b"}]`: "`blank 0`",
	} {
		table, _ := read(text)
		wantAll(t, table.Columns[1].NotNumber.Error(), want)
	}
}

func FuzzJSONAgreesWithTheLibrary(f *testing.F) {
	for _, text := range []string{
		`["a\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00\ud83dx"]`, `[-0, 1.5e+3, 2E-2, true, null, {"": []}]`, `[01]`, `[1.]`, `[.5]`, `[+1]`, `[1e]`,
		`[-]`, `[1 2]`, `[,]`, `[1,]`, `{"a"}`, `{"a":1,}`, `["\u12"]`, `["\u+123"]`, "[\"a\nb\"]", `["\`, `[nul]`, `[True]`, `[1}`, `[] []`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, fault := Decode("t.json", []byte("["+text+"]"))
		if fault != nil {
			return
		}
		root, fault := parseJSON(file)
		if fault != nil && fault.Limit {
			return
		}
		if json.Valid([]byte(file.Text)) != (root != nil) {
			t.Fatalf("%s: %v", file.Text, fault)
		}
		var texts [][]string
		if json.Unmarshal([]byte(file.Text), &texts) == nil && len(texts) > 0 && len(texts[0]) > 0 && Trim(texts[0][0]) != root.parts[0].parts[0].Text {
			t.Errorf("%s: got %q", text, root.parts[0].parts[0].Text)
		}
	})
}

func FuzzClauses(f *testing.F) {
	f.Add("Title,\n\"k\nx\",w\n,a,1\n\nTotal,1\n")
	f.Add(`{"a": {"w": [1], "k": "x"}, "b": {"w": null}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, written := range []string{"", "header 2", "header 1 data 3", "data 3", "columns k", "columns k, w with w as list", "columns k, w data 2 numbered", `sheet "a"`} {
			if table, errs := readWith(t, text, written); (table == nil) == (errs == nil) {
				t.Fatalf("got %v and %v", table, errs)
			} else {
				_ = complaints(table, errs)
			}
		}
	})
}

func TestListsBesideTheSeparator(t *testing.T) {
	for text, want := range map[string]string{
		"rod,a;b\nnet,c;d\n":     `item["rod" "net"] tags["a;b" "c;d"]`,
		"rod,a;b;c\nnet,c;d;e\n": `item["rod" "net"] tags["a;b;c" "c;d;e"]`,
		"rod;a,b,c\nnet;c,d,e\n": `item["rod" "net"] tags["a,b,c" "c,d,e"]`,
	} {
		if table, errs := readWith(t, text, "columns item, tags with tags as list"); errs != nil || show(table) != want {
			t.Errorf("%q: %s", text, complaints(table, errs))
		}
	}
	for cell, want := range map[string]string{`["a", "b, c"]`: `["a", "b, c"]`, `['a','b']`: `["a", "b"]`, `[]`: `[]`, `[old], [new]`: `["[old]", "[new]"]`} {
		if got, err := List(diag.Span{}, cell, nil); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v", cell, got, err)
		}
	}
}

func TestItemsAreNotTakenForSumsOrNotes(t *testing.T) {
	if table, errs := readWith(t, "item,weight,eol\nrod,3,0\nnet,4,0\nres-all,,0\n,,0\n", "numbered"); complaints(table, errs) != "" {
		t.Errorf("a column of zeros: %s", complaints(table, errs))
	}
	if got := complaints(readWith(t, "item,weight\nrod,3\n# rare\nnet,4\n", "")); got == "" || strings.Contains(got, "data 4") {
		t.Errorf("a note below an item: %s", got)
	}
}
