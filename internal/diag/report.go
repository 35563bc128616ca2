package diag

import (
	"cmp"
	"errors"
)

// Report is an Error as plain data. The public error type has the same fields,
// so that any package can convert to it.
type Report struct {
	File         string
	Line, Column int
	Message      string
	Excerpt      string
	Hint         string
	Limit        bool
	Code         string
}

// Report returns the error as plain data.
func (e *Error) Report() Report {
	line, column := e.Span.Position()
	return Report{e.Span.FileName(), line, column, e.Message, e.Span.Excerpt(), e.Hint, e.Limit, string(e.Code)}
}

// String gives the place, the fault, the marked line and the hint.
func (r Report) String() string {
	text := r.Message
	if place := place(r.File, r.Line, r.Column); place != "" {
		text = place + ": " + text
	}
	if r.Excerpt != "" {
		text += "\n" + r.Excerpt
	}
	if r.Hint != "" {
		text += "\n  " + r.Hint
	}
	return text
}

// Export replaces the errors of this package with public ones, and joins them
// if there are several. Any other error, and nil, is returned as it is.
// Each gets the code, unless it has its own or is past a limit.
func Export(err error, code Code, public func(*Report) error) error {
	if _, ours := errors.AsType[*Error](err); !ours {
		return err
	}
	var all []error
	for _, e := range All(err) {
		r := e.Report()
		r.Code = cmp.Or(r.Code, string(code))
		if r.Limit {
			r.Code = string(CodeLimit)
		}
		all = append(all, public(&r))
	}
	if len(all) == 1 {
		return all[0]
	}
	return errors.Join(all...)
}
