package sheet

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// show writes a table a column at a time, with texts in quotes.
func show(table *ir.Table) string {
	var columns []string
	for _, c := range table.Columns {
		columns = append(columns, fmt.Sprint(c.Name, c.Values))
	}
	return strings.Join(columns, " ")
}

func read(text string) (*ir.Table, diag.List) {
	return Read(diag.Span{}, "t.csv", []byte(text), Clauses{}, nil)
}

func wide(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestWaysToSaveOneTable(t *testing.T) {
	const want = `fish["cod" "eel, smoked"] drop_rate[0.875 0.125] price[1500 2.5]`
	for name, text := range map[string]string{
		"plain":           "Fish,Drop Rate,Price\ncod,0.875,1500\n\"eel, smoked\",0.125,2.5",
		"mark and CRLF":   "\uFEFFFish,Drop Rate,Price\r\ncod,87.5%,\"1,500\"\r\n\"eel, smoked\",12.5%,2.5\r\n",
		"CR":              "Fish,Drop Rate,Price\rcod,7/8,1500\r\"eel, smoked\",1 IN 8,2.5\r",
		"semicolons":      "Fish;Drop Rate;Price\ncod;87,5\u00a0%;1.500\neel, smoked;12,5\u202f%;2,5\n",
		"quoted commas":   "Fish,Drop Rate,Price\ncod,\"0,875\",1 500\n\"eel, smoked\",\"0,125\",\"2,5\"\n",
		"UTF-16":          wide("Fish\tDrop Rate\tPrice\r\ncod\t.875\t1,500\r\neel, smoked\t1.25E-01\t+2.5\r\n"),
		"sep line":        "sep=;\nFish;Drop Rate;Price\ncod;0.875;1'500\neel, smoked;0.125;2.5\n",
		"spaces":          " Fish , Drop  Rate , Price\n cod\u200b , 7 / 8, 1500 \n \"eel, smoked\", 1/8 ,2.5\n",
		"titles":          "Fishing, draft 2\nby the pier\n\nFish;Drop Rate;Price\ncod;0,875;1500\neel, smoked;0,125;2,5\n",
		"empty columns":   ",Pier,,,,\n,,,,,\n,Fish,,Drop Rate,Price,\n,cod,,0.875,1500,\n,,,,,\n,\"eel, smoked\",,0.125,2.5,\n",
		"total":           "Fish,Drop Rate,Price\ncod,0.875,1500\n\"eel, smoked\",0.125,2.5\n\ntotal:,100%,1502.5\n",
		"total, one sum":  "Fish,Drop Rate,Price\ncod,0.875,1500\n\"eel, smoked\",0.125,2.5\nTOTAL,1,-\n",
		"wide digits":     "Fish,Drop Rate,Price\ncod,８７．５％,１，５００\n\"eel, smoked\",１／８,2.5\n",
		"Turkish":         "Fish;Drop Rate;Price\ncod;%87,5;1.500\neel, smoked;%12,5;2,5\n",
		"header on lines": "Fish,\"Drop\nRate\",Price\ncod,0.875,1500\n\"eel, smoked\",0.125,2.5\n",
	} {
		t.Run(name, func(t *testing.T) {
			table, errs := read(text)
			if errs != nil {
				t.Fatal(errs)
			}
			if got := show(table); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestReadings(t *testing.T) {
	for text, want := range map[string]string{
		"k,v\n":              `k[] v[]`,
		"k\na\n\nb\n":        `k["a" "b"]`,
		"k\nNet, torn\nb\nc": `k["Net, torn" "b" "c"]`,
		"w\n1,5\n2,5\n":      `w[1.5 2.5]`,
		"k,v\na,Always\nb,\"1/3,500\"\nc,1/12.8\nd,−2\ne,2min": `k["a" "b" "c" "d" "e"] v[1 1/3500 0.078125 -2 120]`,
		"k,v\na,TRUE\nb,False\n":                               `k["a" "b"] v[true false]`,
		"k\tv\n6\" nail\t1\n":                                  `k["6\" nail"] v[1]`,
		"k,tags\na,x;y\nb,y;z\n":                               `k["a" "b"] tags["x;y" "y;z"]`,
		"k;a;b;c;d\nx;WAHR;ЛОЖЬ;YANLIŞ;Faux\ny;FALSCH;ИСТИНА;DOĞRU;Vrai\n": `k["x" "y"] a[true false] b[false true] c[false true] d["Faux" "Vrai"]`,
		// A spoilt cell is not blamed on the total.
		"k,v,w\na,1,n/a\nb,2,5\nTotal,3,9\n": `k["a" "b"] v[1 2] w["n/a" "5"]`,
		// A list among notes does not make the file's points thousands.
		"k,v,w,note\na,1.250,0.5,\"1,2\"\nb,2,1,none\n":    `k["a" "b"] v[1.25 2] w[0.5 1] note["1,2" "none"]`,
		"k,v,levels\na,\"1,250\",\"1,2\"\nb,2,\"3,4,5\"\n": `k["a" "b"] v[1250 2] levels["1,2" "3,4,5"]`,
		"k;v;patch\na;1,250;1.2\nb;2;1.2.3\n":              `k["a" "b"] v["1,250" "2"] patch["1.2" "1.2.3"]`,
		"Crew,,\n,,\n,name,\n,Ada,\n,Bo,\n":                `name["Ada" "Bo"]`,
		// Only the total has a mark between thousands.
		"k;v\na;600\nb;650\nTotal;1.250\n":     `k["a" "b"] v[600 650]`,
		"k\tv\na\t600\nb\t650\nTotal\t1,250\n": `k["a" "b"] v[600 650]`,
		// Shares saved rounded still add up, and an item may be called Total.
		"k,v\na,33.3%\nb,33.3%\nc,33.3%\nTotal,100%\n": `k["a" "b" "c"] v[0.333 0.333 0.333]`,
		"k,v\na,1\nb,2\nTotal,4\n":                     `k["a" "b" "Total"] v[1 2 4]`,
	} {
		table, errs := read(text)
		if errs != nil {
			t.Errorf("%q: %v", text, errs)
		} else if got := show(table); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for text, wants := range map[string][]string{
		"":                                 {"t.csv is empty"},
		"k,v\nR\xfcbe,1\n":                 {"t.csv:2:2:", "not UTF-8", "legacy code page"},
		"k\x00,\x00v\x00":                  {"t.csv:1:2:", "UTF-16"},
		"k,v\na,1\nb,2\na,3\n":             {"t.csv:4:1:", `"a" is the key on lines 2 and 4`, "numbered"},
		"k,v\na,1,250\n":                   {"t.csv:2:1:", "3 cells, but the header has 2", "quotes"},
		"k,v,w\na,1,2\nb,1\n":              {"t.csv:3:1:", "2 cells, but the header has 3"},
		"k,v,\na,1,oops\n":                 {"t.csv:2:5:", "no name"},
		"k,Base Weight,base-weight\na,1,2": {"t.csv:1:15:", "both named base_weight"},
		"k,%\na,1\n":                       {"t.csv:1:3:", "column 2 has no name"},
		"k,v\na,\"1\nb,2\n":                {"t.csv:2:1:", "quote"},
		"k,v\n6\" nail,1\na,\"1\nb,2\n":    {"t.csv:3:1:", "quote"},
		"k,v,w\na,1,1\nb,2,2\nTotal,3,4\n": {"t.csv:4:9:", "looks like a total", "sum, 3"},
		"k,v\na,1\nb,2\n\nTotal,4\n":       {"t.csv:5:7:", "looks like a total"},
		"k,v,w\na,1,x\nb,2,y\nTotal,4,\n":  {"t.csv:4:7:", "looks like a total"},
		"k,v\na,1\nb,2\nSubtotal,3\nc,4\n": {"t.csv:4:1:", "is not the last"},
		"k,v\na,1\nb,2\n,3\n":              {"t.csv:4:1:", "Call it Total"},
		"k,v\n,kg\na,1\n":                  {"t.csv:2:1:", `the key on line 2, in column "k", is empty`},
		"k,v\na,1\n\nK,V\nb,2\n":           {"t.csv:4:1:", "repeats the header on line 1"},
		"Forest,draft\n\nk,v\na,1\n":       {"t.csv:1:1:", "could be a title or the header, and so could line 3"},
		"Colours\n\nname\nred\n":           {"t.csv:1:1:", "could be a title"},
		"PK\x03\x04":                       {"xlsx.Option()", "luck bundle"},
	} {
		if _, errs := read(text); errs == nil {
			t.Errorf("%q was read", text)
		} else {
			wantAll(t, errs.Error(), wants...)
		}
	}
}

func TestWhyAColumnIsText(t *testing.T) {
	for text, want := range map[string]string{
		"k;v\na;2\nb;4,125\n":     `t.csv:3:3: in column v, "4,125" on line 3 could be 4125 or 4.125`,
		"k;v\na;4.125\n":          `could be 4125 or 4.125`,
		"k;v\na;0.5\nb;0,5\n":     `"0.5" on line 2 has a decimal point, but "0,5" on line 3 has a decimal comma`,
		"k,v\na,1/40\nb,4-Mar\n":  `"4-Mar" on line 3 looks like a fraction that became a date`,
		"k,v\na,01/08/2025\n":     `became a date`,
		"k,v\na,\nb,1\n":          `the cell on line 2 is empty`,
		"k,v\na,=B3*2\n":          `is a formula`,
		"k,v\na,10-15\n":          `"10-15" on line 2 is not a number`,
		"k,v\na,1/0\n":            `is not a number`,
		"k,v\na,\"12,34,567\"\n":  `is not a number`,
		"k,v\n\"a\nb\",1\nc,lots": `t.csv:4:3:`,
	} {
		table, errs := read(text)
		if errs != nil {
			t.Fatal(errs)
		}
		if column := table.Columns[1]; column.Type.Kind != ir.Text || column.Type.Column != column {
			t.Errorf("%q: the column holds %s", text, column.Type)
		} else {
			wantAll(t, column.NotNumber.Error(), want)
		}
	}
}

func TestLimits(t *testing.T) {
	var text strings.Builder
	for i := range ir.MaxItems + 1 {
		fmt.Fprintf(&text, "k%d\n", i)
	}
	if table, errs := read(text.String()); errs != nil || table.Len() != ir.MaxItems {
		t.Errorf("a table at the limit: %v", errs)
	}
	for _, text := range []string{text.String() + "more\n", strings.Repeat("a", ir.MaxPackBytes+1)} {
		if _, errs := read(text); !diag.IsLimit(errs) {
			t.Errorf("got %v", errs)
		}
	}
}

func inline(numbered bool, lines ...string) (*ir.Table, diag.List) {
	var rows [][]syntax.Cell
	for _, line := range lines {
		var row []syntax.Cell
		for text := range strings.SplitSeq(line, "|") {
			row = append(row, syntax.Cell{Value: text})
		}
		rows = append(rows, row)
	}
	return Inline(diag.Span{}, rows, Clauses{Numbered: numbered})
}

func TestInline(t *testing.T) {
	table, errs := inline(true, "Item|4-Star (%)|n|loose", "a|5%|1|Always", "a|1 in 8|1/2|1,000", "Total|7/40|1.5|2")
	if errs != nil {
		t.Fatal(errs)
	}
	wantAll(t, show(table), `row[1 2 3] item["a" "a" "Total"] _4_star[0.05 0.125 0.175] n[1 0.5 1.5] loose["Always" "1,000" "2"]`)
	if !table.Columns[2].Rates || table.Columns[3].Rates {
		t.Error("only a column of nothing but rates has Rates")
	}
	wantAll(t, table.Columns[4].NotNumber.Hint, "write it as 1.")
	_, errs = inline(false, "k|v", "a")
	wantAll(t, errs.Error(), "1 cell, but the header has 2")
	_, errs = inline(true, "Row|v")
	wantAll(t, errs.Error(), "already has a column named row")
}

func TestValue(t *testing.T) {
	for text, want := range map[string]string{
		"50": "50", "-12.5%": "-0.125", "1/3": "1/3", "1 in 300": "1/300", "8s": "8", "2min": "120", "1_000": "1000",
		" true ": "true", "dagger": `"dagger"`, "1 in": `"1 in"`, "--1": `"--1"`, "1e3": `"1e3"`, "": `""`,
	} {
		if got := Value(text).String(); got != want {
			t.Errorf("Value(%q) = %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title,,\nk,v,w\n\"a\"\"\",1/3,\"1,5\"\r\nTotal,1 in 3,1e3\n")
	f.Add("k;v\r 6\" ;1.250 %\r")
	f.Fuzz(func(t *testing.T, text string) {
		table, errs := read(text)
		if (table == nil) == (errs == nil) {
			t.Fatalf("got %v and %v", table, errs)
		}
		_ = errs.Error()
		for i := 0; table != nil && i < len(table.Columns); i++ {
			for _, span := range table.Columns[i].Cells {
				_ = span.Text() + span.Excerpt()
			}
		}
	})
}
