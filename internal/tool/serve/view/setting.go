package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Settings is a study.At as the page and its address hold it. A stat, a state or
// a RULE.PARAMETER has a value, a source has a rank for each copy, and a bag
// has what was drawn, each as ITEM or ITEM*COPIES.
type Settings map[string][]string

// settingsOf writes some settings. Any parameters among them are of one rule.
func settingsOf(at study.At, rule string) Settings {
	all := Settings{}
	for _, s := range at {
		switch name := s.Name(); {
		case s.Source != nil && s.Source.Copies > 1:
			all[name] = append(all[name], s.Value().String())
		case s.Bag != nil:
			all[name] = drawnFrom(s.Bag, eval.BagOf(s.Value()))
		case strings.HasPrefix(s.Free, study.DrawnFrom):
			bag := strings.TrimPrefix(s.Free, study.DrawnFrom)
			for _, item := range s.Value().Items() {
				all[bag] = append(all[bag], drawnText(item, 1))
			}
		case isParameter(s):
			all[rule+"."+name] = []string{written(show.FormatOfSetting(s), s.Value())}
		case s.Var != nil && len(s.Var.Rows) > 0: // each has a control
			for i, row := range s.Var.Rows {
				value := s.Value()
				if value.Kind() == ir.List {
					value = value.Items()[i]
				}
				all[row.Name] = []string{written(show.FormatOfVar(row), value)}
			}
		default:
			all[name] = []string{written(show.FormatOfSetting(s), s.Value())}
		}
	}
	return all
}

func isParameter(s ir.Setting) bool { return s.Var != nil && s.Var.Keyword == "parameter" }

// literal returns a value as it stands in an expression.
func literal(format show.Format, v ir.Value) string {
	if v = v.Key(); v.Kind() == ir.Number {
		return format.Literal(v.Num())
	}
	return v.String()
}

// written returns a value as it would be typed.
func written(format show.Format, v ir.Value) string {
	if v = v.Key(); v.Kind() == ir.Text && !strings.HasPrefix(v.Text(), `"`) {
		return v.Text()
	}
	return literal(format, v)
}

func drawnText(item ir.Value, copies int64) string {
	text := written(show.Plain, item)
	if copies > 1 || strings.Contains(text, "*") {
		return fmt.Sprintf("%s*%d", text, copies)
	}
	return text
}

func drawnFrom(bag *ir.Bag, state eval.Bag) []string {
	texts := []string{}
	for i, copies := range state.Drawn {
		if copies > 0 {
			texts = append(texts, drawnText(bag.Items[i], copies))
		}
	}
	return texts
}

// read checks the values of one name in some Settings.
func read(prog *ir.Program, name string, texts []string) (at study.At, _ *diag.Error) {
	if bag, found := prog.ByName[name].(*ir.Bag); found {
		counts, err := readDrawn(bag, texts)
		return study.At{ir.SettingOf(bag, counts)}, err
	}
	target, err := targetOf(prog, name)
	if err != nil {
		return nil, err
	}
	for i, text := range texts {
		value, err := accept(target, typed(target, text))
		if err == nil && target.Source != nil {
			err = target.Source.CheckCopy(diag.Span{}, i+1)
		}
		if err != nil {
			return nil, err
		}
		at = append(at, target.With(value))
	}
	return at, nil
}

// accept gives a percentage's limits as percentages, which is how its control takes them.
func accept(target ir.Setting, v ir.Value) (ir.Value, *diag.Error) {
	value, err := target.Accept(diag.Span{}, v)
	if format := show.FormatOfSetting(target); err != nil && format == show.Percent && v.Kind() == ir.Number && target.Var.Domain.Limited {
		d := target.Var.Domain
		limits := format.Literal(d.Lo) + " to " + format.Literal(d.Hi)
		if d.Step.Sign() != 0 {
			limits += " in steps of " + format.Literal(d.Step)
		}
		err = diag.Errorf(diag.Span{}, "%s cannot be %s", target.Name(), format.Value(v)).Hintf("It goes from %s.", limits)
	}
	return value, err
}

func targetOf(prog *ir.Program, name string) (ir.Setting, *diag.Error) {
	owner, param, dotted := strings.Cut(name, ".")
	rule, found := prog.ByName[owner].(*ir.Rule)
	if !dotted || !found {
		return study.Target(prog, name, nil)
	}
	if i := slices.IndexFunc(rule.Params, func(v *ir.Var) bool { return v.Name == param }); i >= 0 {
		return ir.Setting{Var: rule.Params[i]}, nil
	}
	return ir.Setting{}, diag.Errorf(diag.Span{}, "%s has no parameter called %s", owner, diag.Shorten(param, 60))
}

// typed is study.Value, except that a box holds just one value, so a comma is
// part of a number: 1,000 or 2,5. The page then shows how it was read.
func typed(target ir.Setting, text string) ir.Value {
	if target.Var != nil && target.Var.Type.Kind == ir.Number {
		for _, notation := range []sheet.Notation{sheet.Point, sheet.Comma} {
			if x, err := notation.Number(text); err == nil {
				return ir.OfNum(x)
			}
		}
	}
	return study.Value(target, text)
}

// readDrawn returns the value of a bag's setting.
func readDrawn(bag *ir.Bag, texts []string) (ir.Value, *diag.Error) {
	wanted, total := map[string]int64{}, int64(0)
	for _, text := range texts {
		copies := int64(1)
		if i := strings.LastIndex(text, "*"); i >= 0 {
			if n, err := strconv.ParseUint(text[i+1:], 10, 40); err == nil {
				text, copies = text[:i], int64(n)
			}
		}
		wanted[text], total = wanted[text]+copies, total+copies
	}
	counts, placed := make([]ir.Value, len(bag.Items)), int64(0)
	for i, item := range bag.Items {
		text := written(show.Plain, item)
		copies := min(wanted[text], bag.Copies[i])
		counts[i], wanted[text], placed = ir.OfInt(copies), wanted[text]-copies, placed+copies
	}
	switch {
	case placed < total:
		return ir.Value{}, diag.Errorf(diag.Span{}, "bag %s does not hold all that was drawn from it", bag.Name)
	case total == 0 || total == bag.Total: // it refills as its last item is drawn
		counts = nil
	}
	return ir.OfList(counts), nil
}
