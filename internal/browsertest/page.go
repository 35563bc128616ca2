package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

// LongWait is how long anything may take on a busy machine.
const LongWait = 25 * time.Second

// Eventually waits until look reports success, or fails with what it last saw.
func Eventually(t testing.TB, wanted string, look func() (saw string, ok bool)) {
	t.Helper()
	for deadline := time.Now().Add(LongWait); ; time.Sleep(30 * time.Millisecond) {
		late := time.Now().After(deadline)
		if saw, ok := look(); ok {
			return
		} else if late {
			t.Fatalf("wanted %s, but saw %q", wanted, saw)
		}
	}
}

// Page is a tab, used as a person would: with the mouse and the keys.
type Page struct {
	t       testing.TB
	session *session
	id      string
}

// watchPolicy logs what a content security policy refuses, which BiDi does not report.
const watchPolicy = `() => addEventListener("securitypolicyviolation", e => console.error("refused by the policy:", e.violatedDirective, e.blockedURI))`

// Open opens an address, which may be a file's, in a new tab of 1400 by 1000 pixels.
// The test fails if the page logs, throws, or breaks its content security policy.
func Open(t testing.TB, address string) *Page {
	t.Helper()
	p := &Page{t: t, session: sessionFor(t)}
	var created struct{ Context string }
	p.call("browsingContext.create", object{"type": "tab"}, &created)
	p.id = created.Context
	t.Cleanup(func() {
		p.call("browsingContext.close", object{"context": p.id}, nil)
		for _, text := range p.session.logged(p.id) {
			t.Errorf("the console says: %s", text)
		}
	})
	p.call("script.addPreloadScript", object{"functionDeclaration": watchPolicy, "contexts": []string{p.id}}, nil)
	p.Resize(1400, 1000)
	p.Go(address)
	return p
}

func (p *Page) call(method string, params object, result any) {
	p.t.Helper()
	if err := p.session.call(method, params, result); err != nil {
		p.t.Fatal(err)
	}
}

// Go loads an address.
func (p *Page) Go(address string) {
	p.t.Helper()
	p.call("browsingContext.navigate", object{"context": p.id, "url": address, "wait": "complete"}, nil)
}

// Reload loads the present address again.
func (p *Page) Reload() {
	p.t.Helper()
	p.call("browsingContext.reload", object{"context": p.id, "wait": "complete"}, nil)
}

// Resize sets the size of the viewport.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.call("browsingContext.setViewport", object{"context": p.id, "viewport": object{"width": width, "height": height}}, nil)
}

// Downloads returns a new folder, into which the browser saves files from now on.
func (p *Page) Downloads() string {
	p.t.Helper()
	dir := p.t.TempDir()
	p.call("browser.setDownloadBehavior", object{"downloadBehavior": object{"type": "allowed", "destinationFolder": dir}}, nil)
	return dir
}

// Eval returns the value of an expression, or of its promise, as text. Each %s in it is an argument, as JSON.
func (p *Page) Eval(script string, args ...any) string {
	p.t.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	script = "Promise.resolve(" + fmt.Sprintf(script, quoted...) + ").then(String)"
	var got struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	p.call("script.evaluate", object{"expression": script, "target": object{"context": p.id}, "awaitPromise": true}, &got)
	if got.ExceptionDetails != nil {
		p.t.Fatalf("%s\n%s", got.ExceptionDetails.Text, script)
	}
	return got.Result.Value
}

// Holds waits until an expression, as for Eval, is true.
func (p *Page) Holds(script string, args ...any) {
	p.t.Helper()
	Eventually(p.t, fmt.Sprint(script, args), func() (string, bool) {
		saw := p.Eval(script, args...)
		return saw, saw == "true"
	})
}

// Text returns what can be seen of the elements that a selector finds, with single spaces.
// Of a list to choose from, that is its choice.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	text := p.Eval(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.selectedOptions?.[0]?.text ?? e.innerText).join(" ")`, selector)
	return strings.Join(strings.Fields(text), " ")
}

// Sees waits until the elements that a selector finds show some text.
func (p *Page) Sees(selector, wanted string) {
	p.t.Helper()
	Eventually(p.t, fmt.Sprintf("%q in %s", wanted, selector), func() (string, bool) {
		text := p.Text(selector)
		return text, strings.Contains(text, wanted)
	})
}

// SeesNo waits until the elements that a selector finds show no text.
func (p *Page) SeesNo(selector string) {
	p.t.Helper()
	Eventually(p.t, "no "+selector, func() (string, bool) {
		text := p.Text(selector)
		return text, text == ""
	})
}
