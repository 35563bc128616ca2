package syntax

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
)

func text(s string) *diag.File { return &diag.File{Name: "t.luck", Text: s} }

// show writes a tree briefly: operators in prefix form, and anything else as
// its type and the fields that are set.
func show(node any) string {
	switch n := node.(type) {
	case *Ident:
		return n.Name
	case *Number:
		return n.Value.Exact()
	case *String:
		return strconv.Quote(n.Value)
	case *Bool:
		return fmt.Sprint(n.Value)
	case *Dice:
		return fmt.Sprintf("<%v d %v>", n.Count, n.Sides)
	case *Unary:
		return fmt.Sprintf("(%s %s)", n.Op, show(n.X))
	case *Binary:
		return fmt.Sprintf("(%s %s %s)", n.Op, show(n.X), show(n.Y))
	case *Paren:
		return show(n.X)
	case Cell:
		return strconv.Quote(n.Value)
	case string:
		return strconv.Quote(n)
	case bool:
		return fmt.Sprint(n)
	}
	v := reflect.Indirect(reflect.ValueOf(node))
	var parts []string
	if v.Kind() == reflect.Slice {
		for i := range v.Len() {
			parts = append(parts, show(v.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	for _, field := range reflect.VisibleFields(v.Type()) {
		value := v.FieldByIndex(field.Index)
		if !field.Anonymous && !value.IsZero() && !slices.Contains([]string{"File", "Start", "End"}, field.Name) {
			parts = append(parts, field.Name+":"+show(value.Interface()))
		}
	}
	return v.Type().Name() + "{" + strings.Join(parts, " ") + "}"
}

// optional are the children that may be nil.
var optional = strings.Fields(`Header.Name Annotation.Value Var.In Param.Default Param.In Table.From Table.Sheet Table.Blank With.In
	Table.HeaderLine Table.DataLine Bag.By Trigger.Until Trigger.Wait Trigger.Every Trigger.If Trigger.For Trigger.Stacks Source.Ranks Source.Copies
	Step.Event Step.Times Step.Wait Expect.Figure Expect.Axis Line.Set Range.Step PickArms.Else
	PickFrom.By PickFrom.Take PickFrom.Otherwise Comprehension.Cond PickFrom.Distinct Call.By Statement.Row Var.Per
	Trigger.Cooldown Expect.Runs Scenario.Until Line.X Action.Statement Action.Event Action.X Action.As`)

// checkTree checks that a tree is complete and that each part lies within its
// parent, and returns its height in expressions.
func checkTree(t *testing.T, v reflect.Value, parent diag.Span) (height int) {
	t.Helper()
	switch v.Kind() {
	case reflect.Interface:
		below := checkTree(t, v.Elem(), parent)
		if v.Type() == reflect.TypeFor[Expr]() && !v.IsNil() {
			below++
		}
		return below
	case reflect.Pointer:
		return checkTree(t, v.Elem(), parent)
	case reflect.Slice:
		for i := range v.Len() {
			height = max(height, checkTree(t, v.Index(i), parent))
		}
	case reflect.Struct:
		if v.Type().PkgPath() != reflect.TypeFor[At]().PkgPath() {
			return 0
		}
		if v.Type() == reflect.TypeFor[Annotation]() {
			parent.Start, parent.End = 0, len(parent.File.Text)
		}
		if node, ok := v.Interface().(Expr); ok {
			at := node.Where()
			if at.File != parent.File || at.Start < parent.Start || at.End > parent.End || at.End < at.Start {
				t.Fatalf("%s at %d..%d is not within %d..%d", v.Type(), at.Start, at.End, parent.Start, parent.End)
			}
			parent = at
		}
		for field, child := range v.Fields() {
			name := v.Type().Name() + "." + field.Name
			if (child.Kind() == reflect.Pointer || child.Kind() == reflect.Interface) && child.IsNil() && !slices.Contains(optional, name) {
				t.Fatalf("%s is nil", name)
			}
			height = max(height, checkTree(t, child, parent))
		}
	}
	return height
}

func whole(src *diag.File) diag.Span { return diag.Span{File: src, End: len(src.Text)} }
