package ir

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// Find returns the declaration of a name, which must have one of the keywords.
func Find[T Decl](p *Program, name string, keywords ...string) (T, *diag.Error) {
	decl, ok := p.ByName[name].(T)
	if !ok || !slices.Contains(keywords, decl.About().Keyword) {
		return *new(T), p.NotFound(diag.Span{}, name, keywords...)
	}
	return decl, nil
}

// Names returns the names declared with one of the keywords, or all of them.
func (p *Program) Names(keywords ...string) (names []string) {
	for _, decl := range p.Decls {
		if info := decl.About(); keywords == nil || slices.Contains(keywords, info.Keyword) {
			names = append(names, info.Name)
		}
	}
	return names
}

// NotFound returns the error for a name that has none of the keywords.
func (p *Program) NotFound(at diag.Span, name string, keywords ...string) *diag.Error {
	last := len(keywords) - 1
	wanted := keywords[last]
	if last > 0 {
		wanted = strings.Join(keywords[:last], ", ") + " or " + wanted
	}
	err := diag.Errorf(at, "the pack has no %s called %s", wanted, diag.Shorten(name, 60))
	if decl := p.ByName[name]; decl != nil {
		err.Message, name = name+" is "+Article(decl.About().Keyword)+", not "+Article(wanted), ""
	}
	return err.Suggest(name, p.Names(keywords...))
}

// Article returns a keyword after "a" or "an".
func Article(keyword string) string {
	if strings.HasPrefix(keyword, "e") {
		return "an " + keyword
	}
	return "a " + keyword
}

// Accept returns a value as the setting's target would hold it, or an error if
// the target does not allow it.
func (s Setting) Accept(at diag.Span, v Value) (Value, *diag.Error) {
	switch {
	case s.Var != nil:
		return s.Var.Accept(at, v)
	case s.Source != nil:
		return v, s.Source.CheckRank(at, v)
	}
	return v, nil
}

// With returns the setting with just this value.
func (s Setting) With(v Value) Setting {
	s.Values = []Value{v}
	return s
}

// CheckRank returns an error unless v is one of the source's ranks, or 0.
func (s *Source) CheckRank(at diag.Span, v Value) *diag.Error {
	if rank, whole := v.Num().Int64(); v.Kind() == Number && whole && 0 <= rank && rank <= int64(s.Ranks) {
		return nil
	}
	return diag.Errorf(at, "source %s has no rank %s", s.Name, v.Brief()).
		Hintf("Its ranks are the whole numbers from 1 to %d, and 0 removes it.", s.Ranks)
}

// CheckCopy returns an error unless an actor can hold a copy of that number.
func (s *Source) CheckCopy(at diag.Span, number int) *diag.Error {
	if 1 <= number && number <= s.Copies {
		return nil
	}
	return diag.Errorf(at, "source %s has no copy %d", s.Name, number).
		Hintf("Its copies count from 1 to %d.", s.Copies)
}

// Signature writes how the rule is called: heal(amount, doubled = false).
func (r *Rule) Signature() string {
	if len(r.Params) == 0 {
		return r.Name
	}
	params := make([]string, len(r.Params))
	for i, param := range r.Params {
		if params[i] = param.Name; param.Default.Kind() != Never {
			params[i] += " = " + param.Default.Brief()
		}
	}
	return r.Name + "(" + strings.Join(params, ", ") + ")"
}

// TooManyArguments returns the error for a call with that many.
func (r *Rule) TooManyArguments(at diag.Span, given int) *diag.Error {
	return diag.Errorf(at, "too many arguments for rule %s: %d, where it takes %d", r.Name, given, len(r.Params)).
		Hintf("It is declared as %s.", diag.Shorten(r.Signature(), 200))
}

// MissingArgument returns the error for a call that leaves out a parameter with no default.
func (r *Rule) MissingArgument(at diag.Span, param *Var) *diag.Error {
	return diag.Errorf(at, "rule %s needs an argument for %s", r.Name, param.Name).
		Hintf("It is declared as %s.", diag.Shorten(r.Signature(), 200))
}
