package browsertest

import "encoding/json"

// Keys that Press and Type understand, besides text.
const (
	Backspace  = "\uE003"
	Tab        = "\uE004"
	Enter      = "\uE006"
	Escape     = "\uE00C"
	End        = "\uE010"
	Home       = "\uE011"
	ArrowLeft  = "\uE012"
	ArrowUp    = "\uE013"
	ArrowRight = "\uE014"
	ArrowDown  = "\uE015"
)

func (p *Page) act(device string, actions ...object) {
	p.t.Helper()
	p.call("input.performActions", object{"context": p.id, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

// Type presses keys, wherever the focus is.
func (p *Page) Type(keys string) {
	p.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	p.act("key", actions...)
}

// Press waits until an element takes the focus, and presses keys.
func (p *Page) Press(selector, keys string) {
	p.t.Helper()
	p.Holds(`(e => (e?.focus(), e === document.activeElement))(document.querySelector(%s))`, selector)
	p.Type(keys)
}

// Enter replaces the text in a box, and presses Enter.
func (p *Page) Enter(selector, text string) {
	p.t.Helper()
	p.Holds(`(e => (e?.select(), e !== null))(document.querySelector(%s))`, selector)
	p.Press(selector, Backspace+text+Enter)
}

// locate brings an element into sight, and gives a point in it, at a share of its width, once nothing covers that.
const locate = `((e, across) => {
	for (const block of ["nearest", "center"]) {
		e?.scrollIntoView({ block });
		const box = e?.getBoundingClientRect();
		if (!box?.width) return "it is not shown";
		const x = Math.round(box.x + box.width * across), y = Math.round(box.y + box.height / 2), top = document.elementFromPoint(x, y);
		if (e.contains(top) || top?.control === e) return JSON.stringify({ type: "pointerMove", x, y });
	}
	return "it is covered";
})(document.querySelector(%s), %s)`

// Point moves the mouse over an element, to a share of its width from the left.
func (p *Page) Point(selector string, across float64) {
	p.t.Helper()
	var move object
	Eventually(p.t, "a way to "+selector, func() (string, bool) {
		saw := p.Eval(locate, selector, across)
		return saw, json.Unmarshal([]byte(saw), &move) == nil
	})
	p.act("pointer", move)
}

// aim notes a click on an element, and stops any that lands elsewhere before it.
const aim = `(window.aim = %s, window.spy ??= (addEventListener("click", event => {
	if (!aim) return;
	if (event.target.closest(aim) || event.target.control?.matches(aim)) aim = ""; else event.stopPropagation(), event.preventDefault();
}, true), true))`

// Click clicks an element. If the page moves it from under the mouse, the click is made again.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Eval(aim, selector)
	Eventually(p.t, "a click on "+selector, func() (string, bool) {
		p.Point(selector, 0.5)
		p.act("pointer", object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
		return "a miss", p.Eval("!window.aim") == "true"
	})
}

// Drag presses the mouse at one share of an element's width, and lets go at another.
func (p *Page) Drag(selector string, from, to float64) {
	p.t.Helper()
	p.Point(selector, from)
	p.act("pointer", object{"type": "pointerDown", "button": 0})
	p.Point(selector, to)
	p.act("pointer", object{"type": "pointerUp", "button": 0})
}
