package sheet

import (
	"strings"
	"testing"
)

func TestDoubtfulFiles(t *testing.T) {
	for _, c := range []struct{ text, reading, doubt string }{
		// An empty corner.
		{",w\na,3\nb,1\n", `key["a" "b"] w[3 1]`, ""},
		{"Title,\n\n\"\",\"w\"\na,3\n", `key["a"] w[3]`, ""},
		{",item,w\n0,a,3\n1,b,1\n", `key[0 1] item["a" "b"] w[3 1]`, ""},
		{",tier\na,low\nb,low\n", `key["a" "b"] tier["low" "low"]`, ""},
		{",Forest\nk,w\na,3\n", `k["a"] w[3]`, ""},
		{",tier\na,low\nb,high\n", `a["b"] low["high"]`, `doubtful-header: "tier" on line 1 is skipped as a title`},
		// No header.
		{"a,60\nb,25\n", `a["b"] _60[25]`, `doubtful-header: line 1 is read as the header, but "60"`},
		{"a,5%,true\nb,,false\nc,1/8,true\n", "", `doubtful-header: line 1`},
		{"01-45,calm\n46-00,storm\n", "", `doubtful-header: line 1`},
		{"a,low\nb,high\nc,low\n", "", `doubtful-header: line 1`},
		{"k,w,2024\na,1,2\n", "", ""},
		{"level,1,2,3\na,5,6,9\n", "", ""},
		// A second header.
		{"k,w\ntext,int\na,3\n", `k["text" "a"] w["int" "3"]`, `doubtful-header: line 2 is read as an item`},
		{"k,tags\nstring,string[]\na,x\n", "", `doubtful-header: line 2`},
		{"k,w\nИмя,Вес\nthe item,its weight\na,3\nb,4\n", "", `doubtful-header: line 2`},
		{"k,w\na,5 (noted)\nb,4\n", "", ""},
		{"k,w\na,n/a\nb,4\n", "", ""},
		{"k,w,n\na,1,many\nb,4,2\n", "", ""},
		// Totals.
		{"k,w\na,70\nb,30\nTotal weight,100\n", `k["a" "b"] w[70 30]`, ""},
		{"k,Mass\na,70\nb,30\nSum of mass:,100\n", `k["a" "b"] mass[70 30]`, ""},
		{"k,w\na,70%\nb,30%\nTOTAL (%),100%\n", `k["a" "b"] w[0.7 0.3]`, ""},
		{"k,w\na,70\nb,30\nTotal Eclipse,5\n", `k["a" "b" "Total Eclipse"] w[70 30 5]`, ""},
		{"k,w\na,70\nb,30\nTotal Eclipse,100\n", `k["a" "b" "Total Eclipse"] w[70 30 100]`, `doubtful-total: "Total Eclipse" on line 4`},
		{"k,w\na,70\nb,30\nTotal weight,90\n", "", `doubtful-total`},
		{"k,w\na,70\nb,30\nGesamtgewicht,100\n", "", `doubtful-total`},
		{"k,w\nTotal,100\na,70\nb,30\n", "", `doubtful-total: "Total" on line 2`},
		{"k,w\na,7\nb,3\nRat total,10\nc,1\n", "", `doubtful-total: "Rat total" on line 4`},
		{"id,foe,k,w\n1,rat,a,7\n2,rat,b,3\n9,rat,Subtotal,10\n10,bat,c,1\n", "", `doubtful-total: "Subtotal"`},
		// Decimal marks.
		{"k,x,zones\na,1.125,\"1,2\"\nb,2.500,3\n", `k["a" "b"] x[1.125 2.5] zones[1.2 3]`, `doubtful-number: "1.125" on line 2 is read as 1.125`},
		{"k,x,y\na,1.250,\"62,5\"\n", `k["a"] x[1250] y[62.5]`, `doubtful-number`},
		{"k\tx\tzones\na\t1.125\t1,2\nb\t2\t3,4\n", "", `doubtful-number`},
		{"k;x;patch\na;1,250;1.2\n", "", `doubtful-number`},
		{"k,x,y\na,1.250,\"0,5\"\n", `k["a"] x[1250] y[0.5]`, ""},
		{"k;x;y\na;1.250;1,5\nb;2;2,5\n", `k["a" "b"] x[1250 2] y[1.5 2.5]`, ""},
		{"k,x,y\na,\"1,250\",1.5\n", `k["a"] x[1250] y[1.5]`, ""},
	} {
		table, errs := read(c.text)
		if errs != nil {
			t.Errorf("%q: %v", c.text, errs)
			continue
		}
		if got := show(table); c.reading != "" && got != c.reading {
			t.Errorf("%q: got %s, want %s", c.text, got, c.reading)
		}
		doubts := ""
		for _, doubt := range table.Doubts {
			doubts += doubt.Code + ": " + doubt.Problem.Message
		}
		if !strings.HasPrefix(doubts, c.doubt) || c.doubt == "" && doubts != "" {
			t.Errorf("%q: got the doubts %q, want %q", c.text, doubts, c.doubt)
		}
	}
}

func TestErrorsNameADoubtfulHeader(t *testing.T) {
	_, errs := read("a,1,1\nb,2,3\n")
	wantAll(t, errs.Error(), "both named _1", "add `columns item, weight, …`")
	table, _ := read("k,w\ntext,int\na,3\n")
	wantAll(t, table.Columns[1].NotNumber.Error(), `"int" on line 2 is not a number, and may be part of a second header`)
}
