package datapack

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Kind is the sort of a JSON value.
type Kind uint8

// The kinds. Absent is also that of null.
const (
	Absent Kind = iota
	Bool
	Number
	Text
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a text", "a list", "an object"}[k]
}

// Value is a piece of JSON with its place. A nil one is absent. A method that
// finds it to be of the wrong kind calls Abort.
type Value struct {
	Span diag.Span
	Key  string // in the object that holds it

	kind  Kind
	text  string
	items []*Value
}

// Abort ends the work of the nearest Guard with an error.
func Abort(err *diag.Error) { panic(err) }

// Guard does some work, and returns the error that aborted it, if any.
func Guard(work func()) (err *diag.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(*diag.Error); err == nil {
				panic(cause)
			}
		}
	}()
	work()
	return nil
}

// Kind returns the sort of the value.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

func (v *Value) must(kind Kind) *Value {
	if v.Kind() != kind {
		subject := "this"
		if v.Key != "" {
			subject = strconv.Quote(diag.Shorten(v.Key, 40))
		}
		Abort(diag.Errorf(v.Span, "%s must be %s, but is %s", subject, kind, v.kind))
	}
	return v
}

// Members returns the values in an object, as they are written. An absent one has none.
func (v *Value) Members() []*Value {
	if v == nil {
		return nil
	}
	return v.must(Object).items
}

// Get returns an object's value for the first of these keys that it has.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		for _, member := range v.Members() {
			if member.Key == key {
				return member
			}
		}
	}
	return nil
}

// Need is Get for a value that must be there.
func (v *Value) Need(keys ...string) *Value {
	member := v.Get(keys...)
	if member == nil {
		Abort(diag.Errorf(v.Span, "this has no %q", keys[0]))
	}
	return member
}

// Only returns an object's value for one of these keys, if it has no other.
func (v *Value) Only(keys ...string) *Value {
	if v.Kind() != Object || len(v.items) != 1 || !slices.Contains(keys, ID(v.items[0].Key)) {
		return nil
	}
	return v.items[0]
}

// Items returns the values in a list. An absent one has none.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.must(List).items
}

// OneOrMore is Items, for a place where a lone value stands for a list of one.
func (v *Value) OneOrMore() []*Value {
	if v == nil || v.kind == List {
		return v.Items()
	}
	return []*Value{v}
}

// Text returns a text.
func (v *Value) Text() string { return v.must(Text).text }

// ID returns a text as an id.
func (v *Value) ID() string { return ID(v.Text()) }

// ID spells an id, or a tag's with # before it, in lower case and without the game's own namespace.
func ID(text string) string {
	id, isTag := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "#")
	id = strings.TrimPrefix(strings.TrimPrefix(id, "minecraft:"), ":")
	if isTag {
		return "#" + id
	}
	return id
}

// True returns a bool, which older versions allow in quotes. An absent one is false.
func (v *Value) True() bool {
	if v.Kind() == Text && (v.text == "true" || v.text == "false") {
		return v.text == "true"
	}
	return v != nil && v.must(Bool).text == "true"
}

// Number returns the number that a float's digits stand for.
func (v *Value) Number() num.Num {
	x, ok := fraction(v.must(Number).text)
	if !ok {
		Abort(diag.Errorf(v.Span, "this number is too large or too long for the game"))
	}
	return x
}

// NumberOr is Number, with a default for an absent one.
func (v *Value) NumberOr(otherwise num.Num) num.Num {
	if v == nil {
		return otherwise
	}
	return v.Number()
}

// Compact returns the value's JSON on one line.
func (v *Value) Compact() string {
	var line bytes.Buffer
	_ = json.Compact(&line, []byte(v.Span.Text())) // it was parsed
	return line.String()
}
