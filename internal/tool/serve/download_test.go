package serve

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// download saves the file whose name has an ending, from the menu of a card.
func (p *page) download(from, ending string) (text string) {
	p.t.Helper()
	dir := p.Downloads()
	p.rests()
	p.Click(from + " summary")
	p.Click(from + ` [data-file$="` + ending + `"]`)
	browsertest.Eventually(p.t, ending, func() (string, bool) {
		found, _ := filepath.Glob(filepath.Join(dir, "*"+ending))
		data, _ := os.ReadFile(strings.Join(found, ""))
		text = string(data)
		return "nothing", text != ""
	})
	return text
}

func TestDownloads(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
@luck
@explore 0..2
stat luck = 0
@name "=Drop"
rule drop = pick { 1 + luck => "=1+1", 3 => "<b>" }
scenario day lasting 2s { every 1s: drop }
`).URL()+"?.pin=luck%3D2")
	if got, want := p.download(card("drop"), "drop.csv"), "value,p,pinned p\n<b>,0.75,0.5\n'=1+1,0.25,0.5\n"; got != want {
		t.Errorf("the odds are\n%s\nand not\n%s", got, want)
	}
	if got, want := p.download(card("drop"), "drop-curve.csv"), "series,luck,Chance\n'=1+1,0,0.25\n'=1+1,1,0.4\n'=1+1,2,0.5\n"; got != want {
		t.Errorf("the curve is\n%s\nand not\n%s", got, want)
	}
	if got := p.download(card("drop"), "drop.svg"); !strings.HasPrefix(got, "<svg") || !strings.Contains(got, "&lt;b&gt;") || strings.Contains(got, "<b>") || !strings.Contains(got, "Pinned: luck = 2") {
		t.Errorf("the chart is %s", got)
	}
	_, err := png.Decode(bytes.NewReader([]byte(p.download(card("drop"), "drop-curve.png"))))
	must(t, err)

	p.Click("#tab-scenarios")
	p.Click(".scenario .primary")
	p.Sees(".scenario .result", "times per run")
	if got := p.download(".scenario .card", "Drop.csv"); !strings.HasPrefix(got, "'=Drop,times per run,low,high,pinned\n") || !strings.Contains(got, "\n'=1+1,") {
		t.Errorf("the scenario's table is\n%s", got)
	}
}
