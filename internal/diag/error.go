package diag

import (
	"errors"
	"fmt"
	"strings"
)

// MaxErrors is how many mistakes one load reports.
const MaxErrors = 100

// Error is a fault in the designer's words, with its place and a way to mend it.
type Error struct {
	Span    Span
	Message string // lower case, with the values involved and no full stop
	Hint    string // whole sentences
	Name    string // the declaration it is in, if that is known
	Limit   bool   // the input may be sound, but is past a stated limit
	Code    Code   // if the public call that meets it cannot tell
	// Typed is a word within the span that is likely a misspelling of Meant.
	Typed, Meant string
}

// Errorf returns an error at a place, which may be the zero Span.
func Errorf(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, args...)}
}

// Limitf returns the error for input that is past a limit.
func Limitf(at Span, format string, args ...any) *Error {
	e := Errorf(at, format, args...)
	e.Limit = true
	return e
}

// Hintf sets what to do about the error, and returns it.
func (e *Error) Hintf(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Error gives the place, the fault, the marked line and the hint.
func (e *Error) Error() string { return e.Report().String() }

// List is several errors, as one.
type List []*Error

func (l List) Error() string {
	texts := make([]string, len(l))
	for i, e := range l {
		texts[i] = e.Error()
	}
	return strings.Join(texts, "\n")
}

// Unwrap lets errors.As find the first.
func (l List) Unwrap() []error {
	all := make([]error, len(l))
	for i, e := range l {
		all[i] = e
	}
	return all
}

// Err returns the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

// All returns the errors that err holds. One from elsewhere has no place.
func All(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if one, ok := errors.AsType[*Error](err); ok {
		return List{one}
	}
	return List{{Message: err.Error()}}
}

// IsLimit reports whether err is a refusal at a limit.
func IsLimit(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Limit
}
