package serve

import (
	"fmt"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// page is the workbench in a tab.
type page struct {
	*browsertest.Page
	t testing.TB
}

func open(t testing.TB, address string) *page {
	t.Helper()
	p := &page{browsertest.Open(t, address), t}
	p.Sees("#health", "Live")
	p.rests()
	return p
}

// reopen loads the page again, once its address holds some text.
func (p *page) reopen(text string) {
	p.t.Helper()
	p.Holds(`location.search.includes(%s)`, text)
	p.Reload()
	p.Sees("#health", "Live")
}

// rests waits until every answer has come and been drawn, so that nothing moves.
func (p *page) rests() {
	p.t.Helper()
	p.Holds(`new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => !document.querySelector("[aria-busy=true]"))`)
}

func card(name string) string    { return fmt.Sprintf(`.card[data-name="%s"]`, name) }
func control(name string) string { return fmt.Sprintf(`#controls [data-name="%s"]`, name) }
