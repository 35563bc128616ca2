package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var closeChromium = func() {}

func TestMain(m *testing.M) {
	code := m.Run()
	closeChromium()
	os.Exit(code)
}

// chromium starts the browser that all the tests share.
var chromium = sync.OnceValues(func() (context.Context, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		return nil, nil
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[found]), chromedp.NoSandbox, chromedp.WindowSize(1400, 1000))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ := chromedp.NewContext(allocator)
	closeChromium = func() {
		_ = chromedp.Cancel(browser)
		release()
	}
	return browser, chromedp.Do(browser)
})

// page is a tab, used as a person would: with the mouse and the keys.
type page struct {
	t   testing.TB
	ctx context.Context
}

// open opens an address in a new tab. The test fails if the page throws, or
// breaks its content security policy.
func open(t testing.TB, address string) *page {
	browser, err := chromium()
	must(t, err)
	if browser == nil && os.Getenv("CI") == "true" {
		t.Fatal("Chromium is not installed")
	} else if browser == nil {
		t.Skip("Chromium is not installed")
	}
	tab, closeTab := chromedp.NewContext(browser)
	must(t, chromedp.Do(tab))
	ctx, stop := context.WithTimeout(tab, 5*time.Minute)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if !strings.Contains(message.Text, "Failed to load resource") { // a refusal, which the page shows
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() {
		stop()
		listening.Wait()
		closeTab()
	})
	p := &page{t, ctx}
	p.do(chromedp.Navigate(address))
	p.sees("#health", "Live")
	p.rests()
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
}

// eval returns the value of a script, as text. Each %s in it is a quoted argument.
func (p *page) eval(script string, args ...any) string {
	p.t.Helper()
	for i, arg := range args {
		args[i], _ = json.Marshal(arg)
	}
	script = "Promise.resolve(" + fmt.Sprintf(script, args...) + ").then(String)"
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return text
}

func (p *page) holds(script string, args ...any) {
	p.t.Helper()
	eventually(p.t, fmt.Sprint(script, args), func() (string, bool) {
		saw := p.eval(script, slices.Clone(args)...)
		return saw, saw == "true"
	})
}

// text returns what can be seen of the elements that a selector finds.
func (p *page) text(selector string) string {
	text := p.eval(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.innerText).join(" ")`, selector)
	return strings.Join(strings.Fields(text), " ")
}

func (p *page) sees(selector, wanted string) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("%q in %s", wanted, selector), func() (string, bool) {
		text := p.text(selector)
		return text, strings.Contains(text, wanted)
	})
}

func (p *page) seesNo(selector string) {
	p.t.Helper()
	eventually(p.t, "no "+selector, func() (string, bool) {
		text := p.text(selector)
		return text, text == ""
	})
}

// rests waits until every answer has come and been drawn, so that nothing moves.
func (p *page) rests() {
	p.t.Helper()
	p.holds(`new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => !document.querySelector("[aria-busy=true]"))`)
}

func (p *page) click(selector string) {
	p.t.Helper()
	// Cards grow as their answers are drawn, so a click may land beside its target. Then it is made again.
	p.eval(`(window.clicked = false, window.aim = %s, window.spy ??= (addEventListener("click", event => {
		if (event.target.closest(aim)) clicked = true; else if (event.isTrusted) event.stopPropagation(), event.preventDefault();
	}, true), true))`, selector)
	eventually(p.t, "a click on "+selector, func() (string, bool) {
		p.rests()
		p.do(chromedp.Click(chromedp.CSS(selector)))
		return "a miss", p.eval("clicked") == "true"
	})
	p.eval(`aim = "*"`)
}

func (p *page) press(selector, keys string) {
	p.t.Helper()
	p.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// enter replaces the text in a box.
func (p *page) enter(selector, text string) {
	p.t.Helper()
	p.eval(`document.querySelector(%s).select()`, selector)
	p.press(selector, text+kb.Enter)
}

func card(name string) string    { return fmt.Sprintf(`.card[data-name="%s"]`, name) }
func control(name string) string { return fmt.Sprintf(`#controls [data-name="%s"]`, name) }
