package logs

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
)

// read writes each row as its line and its filled cells.
func read(file io.Reader, opts Options) (string, error) {
	log, err := Open("log", file, opts)
	var out []string
	for err == nil {
		var row Row
		if row, err = log.Next(); err != nil {
			break
		}
		out = append(out, fmt.Sprint(row.Line, ":"))
		for i, cell := range row.Cells {
			if cell != "" {
				out = append(out, log.Columns[i]+"="+cell)
			}
		}
	}
	if err == io.EOF {
		err = nil
	}
	return strings.Join(out, " "), err
}

func TestFormats(t *testing.T) {
	for text, want := range map[string]string{
		"[draft] Catch\n\nwho;fish;\nAda; cod ;\n;;\nBo\n":                 "4: who=Ada fish=cod 6: who=Bo",
		"who,fish\rAda,cod\r":                                              "2: who=Ada fish=cod",
		"\xff\xfef\x00\n\x00a\x00":                                         "2: f=a",
		"{\"a\":1}\n\n{\"b\":{\"c\":\"\\u00e9\\\"\"},\"a\":null}\n":        `1: a=1 3: b={"c":"\u00e9\""} b.c=é"`,
		"{\"d\":[{\"n\":\"x\"},{\"n\":\"]\"}]}\n{\"d\":[]}":                `1: d=[{"n":"x"},{"n":"]"}] d[]=[{"n":"x"},{"n":"]"}] d[].n=["x","]"] 2: d=[]`,
		"[\n {\n  \"id\": 1717230000000000101\n },\n {\"id\": 2}\n]\n":     "2: id=1717230000000000101 5: id=2",
		"{\"a\":1}\r\n\r\n{\"a\":2}{\n\"a\":3}\n{\"a\":4}\n":               "1: a=1 3: a=2 3: a=3 5: a=4",
		"{\"x\":{\"r\":5},\n\"y\":{\"r\":3}}":                              "1: key=x r=5 2: key=y r=3",
		"[3, \"cod\"]":                                                     "1: value=3 1: value=cod",
		"[1,2]\n[3]\n":                                                     "1: value=[1,2] value[]=[1,2] 2: value=[3] value[]=[3]",
		"{\"tags\":[1],\"data\":{\"list\":[\n{\"r\":\"5\"},\n{\"r\":3}]}}": "2: r=5 3: r=3",
		`{"accounts":[{"uid":1,"list":[{"r":5},{"r":3}]}]}`:                "1: uid=1 r=5 1: uid=1 r=3",
		`{"cod": 7, "eel": 2}`:                                             "1: name=cod count=7 1: name=eel count=2",
		`{"rule":"f","args":[1],"result":2}`:                               "1: rule=f args=[1] args[]=[1] result=2",
	} {
		if got, err := read(strings.NewReader(text), Options{}); err != nil || got != want {
			t.Errorf("%q:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
	if got, _ := read(strings.NewReader(`{"a":[{"r":1}],"b":[{"r":2}]}`), Options{Column: "b[].r"}); got != "1: r=2" {
		t.Errorf("got %s", got)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"\n \n":                  "log: the log is empty",
		"\x1f\x8b\x08":           "log: the log is compressed",
		"fish,n\ncod,1,389\n":    "log:2: this row has 3 cells",
		"fish\ncod\nR\xfcbe\n":   "log:3: the log is not UTF-8",
		"fish,n\n\"cod,1\neel,2": "log:2: a quote",
		"fish\n" + strings.Repeat("cod\n", peekBytes/3) + "\xfc\n": fmt.Sprintf("log:%d: the log is not UTF-8", peekBytes/3+2),
		"{\"a\":1}\n{\"a\":2}\n{\"a\":":                            "log:3: the JSON that starts here is cut short",
		"[{\"a\":1},\n{\"a\":2}":                                   "log:2: the JSON that starts here is cut short",
		"[{\"a\":1},\n{\n'a':2}]":                                  "log:3: this is not JSON",
		"// mine\n{\"a\":1}":                                       "log:1: this is not JSON",
		"{\"a\":1}\noops\n":                                        "log:2: this is not JSON",
		`{"a":[{"r":1}],"b":[{"r":2}]}`:                            "several arrays",
	} {
		if _, err := read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'a'
	}
	return len(p), nil
}

func TestAnEndlessRowIsRefused(t *testing.T) {
	for _, start := range []string{"fish\n", "fish\n\"", `["`, "{}\n{}\n\""} {
		if _, err := read(io.MultiReader(strings.NewReader(start), endless{}), Options{}); !diag.IsLimit(err) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add(`{"a":{"b":[{"c":"\"","d":[1,{}]}]},"e":[]}`)
	f.Add("[1, {\"a\":[[2]]}]\n{}")
	f.Add("t\na;b\n1;\"2\"\r\n")
	f.Add("\f[")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(strings.NewReader(text), Options{}); err != nil && !strings.HasPrefix(err.Error(), "log") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
