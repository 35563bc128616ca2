package ir

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// Info is what all declarations have.
type Info struct {
	Keyword     string // "stat", "rule", "parameter" and so on
	Name        string
	Index       int
	Span        diag.Span // the whole declaration, from its first keyword
	NameSpan    diag.Span
	Doc         string
	Annotations []Annotation
}

// Annotation is @Key, whose Value is true, or @Key with a constant.
type Annotation struct {
	Span  diag.Span
	Key   string
	Value Value
}

// KnownAnnotations are the keys that the tools act on.
var KnownAnnotations = []string{
	"luck", "name", "doc", "icon", "color", "format", "explore", "ranked",
	"better", "assumed", "link", "was", "hidden", "allow", "drops",
	"group", "headline", "image", "see", "source_file", "hidden_columns",
}

// TranslatedAnnotations are those that they act on when a dot and a language follow.
var TranslatedAnnotations = []string{"name", "doc", "assumed", "terms", "group", "see"}

// About returns the declaration's Info.
func (d *Info) About() *Info { return d }

// Annotation returns the value of the first annotation with a key.
func (d *Info) Annotation(key string) (Value, bool) {
	for _, a := range d.Annotations {
		if a.Key == key {
			return a.Value, true
		}
	}
	return Value{}, false
}

// Flag reports whether an annotation such as @luck is there, and not false.
func (d *Info) Flag(key string) bool {
	v, ok := d.Annotation(key)
	return ok && (v.Kind() != Bool || v.Bool())
}

// Note returns the text of an annotation such as @icon, or "".
func (d *Info) Note(key string) string {
	v, _ := d.Annotation(key)
	return v.Text()
}

// All returns the values of an annotation that may be repeated, or be a list.
func (d *Info) All(key string) (values []Value) {
	for _, a := range d.Annotations {
		if a.Key == key && a.Value.Kind() == List {
			values = append(values, a.Value.Items()...)
		} else if a.Key == key {
			values = append(values, a.Value)
		}
	}
	return values
}

// Allows reports whether @allow silences a lint code here.
func (d *Info) Allows(code string) bool {
	return slices.ContainsFunc(d.Annotations, func(a Annotation) bool {
		return a.Key == "allow" && a.Value.Text() == code
	})
}

// Title returns the name to show in a language, which may be "".
func (d *Info) Title(lang string) string {
	return cmp.Or(d.Note("name."+lang), d.Note("name"), d.Name)
}

// Description returns the docs in a language, which may be "".
func (d *Info) Description(lang string) string {
	return cmp.Or(d.Note("doc."+lang), d.Doc, d.Note("doc"))
}

// SavedName returns the name that saves and random streams use.
func (d *Info) SavedName() string { return cmp.Or(d.Note("was"), d.Name) }
