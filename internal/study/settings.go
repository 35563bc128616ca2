package study

import (
	"regexp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
)

// Settings reads NAME=VALUE flags. A name that the pack lacks is a free
// variable if it is among those mentioned. With sweep, a value may be several:
// 0,50,100 or 0..6 or 0..200:50.
func Settings(prog *ir.Program, flags, mentioned []string, sweep bool) (settings []ir.Setting, _ error) {
	copies := make(map[*ir.Source]int)
	for _, flag := range flags {
		s, err := setting(prog, flag, mentioned, sweep)
		if err == nil && s.Source != nil && s.Source.Copies > 1 {
			copies[s.Source]++
			err = s.Source.CheckCopy(diag.Span{}, copies[s.Source])
		} else {
			settings = slices.DeleteFunc(settings, func(earlier ir.Setting) bool { return earlier.Name() == s.Name() })
		}
		if err != nil {
			err.Message = "--set " + diag.Shorten(flag, 60) + ": " + err.Message
			return nil, err
		}
		settings = append(settings, s)
	}
	return settings, nil
}

// Target returns a setting, with no values yet, of a stat, a state, a source
// or one of the mentioned names that the pack lacks.
func Target(prog *ir.Program, name string, mentioned []string) (ir.Setting, *diag.Error) {
	if row, err := check.Row(prog, name); row != nil || err != nil {
		return ir.Setting{Var: row}, err
	}
	switch decl := prog.ByName[name].(type) {
	case *ir.Var:
		return ir.Setting{Var: decl}, nil
	case *ir.Source:
		return ir.Setting{Source: decl}, nil
	case nil:
		if slices.Contains(mentioned, name) {
			return ir.Setting{Free: name}, nil
		}
	}
	return ir.Setting{}, prog.NotFound(diag.Span{}, name, "stat", "state", "source")
}

func setting(prog *ir.Program, flag string, mentioned []string, sweep bool) (ir.Setting, *diag.Error) {
	name, text, hasValue := strings.Cut(flag, "=")
	if !hasValue {
		return ir.Setting{}, diag.Errorf(diag.Span{}, "this has no value").Hintf("Write NAME=VALUE, as in --set luck=50.")
	}
	s, err := Target(prog, strings.TrimSpace(name), mentioned)
	if err != nil {
		return s, err
	}
	text = strings.TrimSpace(text)
	whole, err := s.Accept(diag.Span{}, Value(s, text))
	// A key or a quoted text may hold a comma; any other text is split.
	anyText := whole.Kind() == ir.Text && (s.Var == nil || s.Var.Domain.Items == nil) && !strings.HasPrefix(text, `"`)
	several := strings.Contains(text, ",") || rangeOfNumbers(s, text)
	switch {
	case !several || err == nil && !anyText:
		return s.With(whole), err
	case !sweep && err == nil && !rangeOfNumbers(s, text) && (s.Free == "" || !sheet.IsNumber(strings.Split(text, ",")[0])):
		return s.With(whole), nil
	case !sweep:
		return s, diag.Errorf(diag.Span{}, "this command takes one value for each setting").
			Hintf("Only luck odds and luck sim take several. In a number, write a decimal point, and no comma.")
	}
	s.Values, err = values(s, text)
	return s, err
}

// Value reads one value for a setting, as in a table's cell. Text may also be
// quoted, and lists and records are written as in a pack.
func Value(s ir.Setting, text string) ir.Value {
	kind := ir.Never
	if s.Var != nil {
		kind = s.Var.Type.Key().Kind
	}
	if kind == ir.List || kind == ir.Record || strings.HasPrefix(text, `"`) {
		if v, ok := check.Literal(text); ok {
			return v
		}
	}
	if kind == ir.Text {
		return ir.OfText(text)
	}
	if b, ok := sheet.Point.Bool(text); ok && kind == ir.Bool { // in any case
		return ir.OfBool(b)
	}
	if kind == ir.Number {
		return number(text)
	}
	return sheet.Value(text)
}

// number reads what should be one. Like a spreadsheet's cell it may be .5 or
// +5, but here a comma separates values.
func number(text string) ir.Value {
	if x, err := sheet.Point.Number(text); err == nil && !strings.ContainsAny(text, ",，") {
		return ir.OfNum(x)
	}
	return sheet.Value(text)
}

func rangeOfNumbers(s ir.Setting, text string) bool {
	from, _, found := strings.Cut(text, "..")
	return found && Value(s, strings.TrimSpace(from)).Kind() == ir.Number
}

var groupedThousands = regexp.MustCompile(`\d,0\d\d(,|$)`)

func values(s ir.Setting, text string) (all []ir.Value, _ *diag.Error) {
	if groupedThousands.MatchString(text) && (s.Var == nil || s.Var.Type.Key().Kind != ir.Text) {
		return nil, diag.Errorf(diag.Span{}, "a comma separates values here, but this looks like one number").Hintf("Write 1000 or 1_000.")
	}
	for part := range strings.SplitSeq(text, ",") {
		part = strings.TrimSpace(part)
		written := []ir.Value{Value(s, part)}
		if rangeOfNumbers(s, part) {
			r, err := ParseRange(part)
			if err != nil {
				return nil, err
			}
			if written, err = r.values(MaxCombinations - len(all)); err != nil {
				return nil, err
			}
		}
		for _, v := range written {
			v, err := s.Accept(diag.Span{}, v)
			if err != nil {
				return nil, err
			}
			if len(all) > 0 && v.Kind() != all[0].Kind() {
				return nil, diag.Errorf(diag.Span{}, "%s and %s are of different types", all[0].Brief(), v.Brief()).Hintf("Give values of one type.")
			}
			all = append(all, v)
		}
	}
	return all, nil
}

// Range is From, and each Step after it up to To.
type Range struct{ From, To, Step num.Num }

// ParseRange reads A..B, A..B:STEP or A..B step STEP. It is never empty.
func ParseRange(text string) (Range, *diag.Error) {
	ends, step, stepped := strings.Cut(strings.Replace(text, " step ", ":", 1), ":")
	if !stepped {
		step = "1"
	}
	from, to, _ := strings.Cut(ends, "..")
	if strings.HasPrefix(to, ".") { // 1...5 could end at 5 or at .5
		to = ""
	}
	var parts [3]num.Num
	for i, part := range []string{from, to, step} {
		v := number(strings.TrimSpace(part))
		parts[i] = v.Num()
		if v.Kind() != ir.Number {
			return Range{}, diag.Errorf(diag.Span{}, "%s is not a range", diag.Shorten(text, 60)).Hintf("Write it as 0..6, or with a step as 0..200:50.")
		}
	}
	r := Range{parts[0], parts[1], parts[2]}
	if r.Step.Sign() <= 0 || r.To.Less(r.From) {
		return r, diag.Errorf(diag.Span{}, "the range %s is empty", diag.Shorten(text, 60)).Hintf("Put the lower end first, and make the step more than 0.")
	}
	return r, nil
}

// Steps returns how many steps lead from the first value to the last.
func (r Range) Steps() num.Num { return r.To.Sub(r.From).FloorDiv(r.Step) }

// At returns the value after so many steps.
func (r Range) At(steps num.Num) num.Num { return r.From.Add(steps.Mul(r.Step)) }

func (r Range) values(most int) ([]ir.Value, *diag.Error) {
	steps, ok := r.Steps().Int64()
	if !ok || steps >= int64(most) {
		return nil, diag.Limitf(diag.Span{}, "this is more than %d values", MaxCombinations).Hintf("Use a larger step, as in 0..1000000:1000.")
	}
	all := make([]ir.Value, steps+1)
	for i := range all {
		all[i] = ir.OfNum(r.At(num.Int(int64(i))))
	}
	return all, nil
}
