package format

import (
	"reflect"
	"strings"

	"github.com/luck-engine/luck/internal/syntax"
)

// role is what the tree says of a token, beyond its text.
type role uint8

const (
	startsItem  role = 1 << iota // a declaration, statement, arm, field, argument or the like
	tightBefore                  // no space comes before it
	tightAfter
	valueBrace // the brace of an expression, not of a declaration or trigger
	startsIf
)

// roles are looked up by where a token starts.
type roles struct {
	text string
	at   []role
	ifOf map[int]int // for each then and else, where its if starts
}

func (r *roles) has(t syntax.Token, which role) bool { return r.at[t.Start]&which != 0 }

func findRoles(file *syntax.File) *roles {
	text := file.Source.Text
	r := &roles{text: text, at: make([]role, len(text)+1), ifOf: map[int]int{}}
	walk(reflect.ValueOf(file.Decls), func(node any) {
		r.markItems(node)
		r.markSigns(node)
	})
	return r
}

// after returns where the token that follows x starts.
func (r *roles) after(x syntax.Expr) int { return syntax.Scan(r.text, x.Where().End).Start }

func (r *roles) items(xs ...syntax.Expr) {
	for _, x := range xs {
		r.at[x.Where().Start] |= startsItem
	}
}

func (r *roles) markItems(node any) {
	switch n := node.(type) {
	case syntax.Decl:
		r.items(n.Head())
	case *syntax.Annotation, *syntax.Statement, *syntax.Change, *syntax.Trigger, *syntax.Line:
		r.items(n.(syntax.Expr))
	case *syntax.Action:
		r.markAction(n)
	case *syntax.Param:
		r.items(n.Name)
	case *syntax.Paren:
		r.items(n.X)
	case *syntax.Index:
		r.items(n.Key)
	case *syntax.Call:
		r.items(n.Args...)
	case *syntax.List:
		r.items(n.Items...)
	case *syntax.Comprehension:
		r.items(n.X)
		r.at[r.after(n.X)] |= startsItem
		if n.Cond != nil {
			r.at[r.after(n.From)] |= startsItem
		}
	case *syntax.Block:
		r.at[n.Start] |= valueBrace
		r.items(n.Result)
	case *syntax.Record:
		r.at[n.Start] |= valueBrace
		for _, field := range n.Fields {
			r.items(field.Name)
		}
	case *syntax.PickArms:
		r.markArms(n)
	case *syntax.If:
		r.at[n.Start] |= startsIf
		r.ifOf[r.after(n.Cond)], r.ifOf[r.after(n.Then)] = n.Start, n.Start
	}
}

// markAction also puts an else that starts a line under its if.
func (r *roles) markAction(a *syntax.Action) {
	r.items(a)
	if a.Word != "if" {
		return
	}
	end := r.after(a.X)
	if a.Then != nil {
		end = r.after(a.Then[len(a.Then)-1])
	}
	t := syntax.Scan(r.text, end)
	for t.Text != "}" {
		t = syntax.Scan(r.text, t.End())
	}
	if word := syntax.Scan(r.text, t.End()); word.Text == "else" {
		r.at[word.Start] |= startsItem
	}
}

func (r *roles) markArms(pick *syntax.PickArms) {
	brace := syntax.Scan(r.text, pick.Start+len("pick"))
	r.at[brace.Start] |= valueBrace
	end := brace.End()
	for _, arm := range pick.Arms {
		r.items(arm.Weight)
		end = arm.X.Where().End
	}
	if pick.Else != nil {
		word := syntax.Scan(r.text, end)
		if word.Text == "," {
			word = syntax.Scan(r.text, word.End())
		}
		r.at[word.Start] |= startsItem
	}
}

func (r *roles) markSigns(node any) {
	const tight = tightBefore | tightAfter
	switch n := node.(type) {
	case *syntax.Annotation:
		for at := range len(n.Key) {
			r.at[n.Start+1+at] |= tightBefore
		}
	case *syntax.Rule:
		if at := r.after(n.Name); r.text[at] == '(' {
			r.at[at] |= tightBefore
		}
	case *syntax.Step:
		if n.Times != nil {
			r.at[r.after(n.Event)] |= tight
		}
	case *syntax.Call:
		r.at[r.after(n.Name)] |= tightBefore
	case *syntax.Index:
		r.at[r.after(n.X)] |= tightBefore
	case *syntax.Selector:
		r.at[r.after(n.X)] |= tight
	case *syntax.Unary:
		if n.Op == "-" {
			r.at[n.Start] |= tightAfter
		}
	case *syntax.Range:
		// 1..n + 1 would look like a sum.
		if !isSpaced(n.From) && !isSpaced(n.To) {
			r.at[r.after(n.From)] |= tight
		}
	case *syntax.Binary:
		if isFraction(n) {
			r.at[r.after(n.X)] |= tight
		}
	}
}

// isSpaced reports whether x has an operator with space around it.
func isSpaced(x syntax.Expr) bool {
	b, ok := x.(*syntax.Binary)
	return ok && (!isFraction(b) || isSpaced(b.X))
}

// isFraction reports whether b may be read as ending in one number, like 1/128.
func isFraction(b *syntax.Binary) bool {
	top := b.X
	if product, ok := top.(*syntax.Binary); ok && product.Op == "*" {
		top = product.Y
	}
	if negative, ok := top.(*syntax.Unary); ok {
		top = negative.X
	}
	return b.Op == "/" && isDigits(top) && isDigits(b.Y)
}

func isDigits(x syntax.Expr) bool {
	n, ok := x.(*syntax.Number)
	return ok && n.Unit == "" && !strings.Contains(n.Text(), ".")
}
