// Package format lays a pack out in one style.
//
// It writes the same tokens and comments on the same lines, and changes only
// the space around them. The tree tells it what each token is for, and a second
// parse proves that the result means what the original did.
package format

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// Format returns the file's text laid out, with the line ending of its first
// line. If there are errors it returns no text.
func Format(src *diag.File) (string, diag.List) {
	before, errs := parse(src)
	if errs != nil {
		return "", errs
	}
	ending := "\n"
	if first, _, _ := strings.Cut(src.Text, "\n"); strings.HasSuffix(first, "\r") {
		ending = "\r\n"
	}
	whole := diag.Span{File: &diag.File{Name: src.Name}}
	text, fits := render(layOut(src, findRoles(before)), ending)
	if !fits {
		return "", diag.List{diag.Limitf(whole, "once laid out, this file would be larger than %d MB", ir.MaxPackBytes>>20).
			Hintf(`Move its largest tables into files of their own: table ores from "ores.csv"`)}
	}
	if text == src.Text {
		return text, nil
	}
	if after, errs := parse(&diag.File{Text: text}); errs != nil || !sameMeaning(before, after) {
		return "", diag.List{diag.Errorf(whole, "laying this file out would change its meaning").
			Hintf("This is a bug in luck. Please report it, with the file.")}
	}
	return text, nil
}

// parse leaves what the events of one line share on the first of them alone,
// so that walks of the tree meet it once.
func parse(src *diag.File) (*syntax.File, diag.List) {
	file, errs := syntax.Parse(src)
	start := -1
	for _, decl := range file.Decls {
		head := decl.Head()
		if head.Start == start {
			head.Doc, head.Annotations = "", nil
		}
		start = head.Start
	}
	return file, errs
}
