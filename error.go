package luck

import "github.com/luck-engine/luck/internal/diag"

// Error is a mistake in a pack, a save or a call, or a roll that failed.
//
// A load that finds several joins them as [errors.Join] does, so printing the
// error shows them all and [errors.As] finds the first. If the pack's own file
// cannot be read, the error wraps the file system's instead.
type Error struct {
	File         string // "" if the fault has no place
	Line, Column int    // from 1, in characters; 0 if unknown
	Message      string // what is wrong, with the values involved
	Excerpt      string // the line, with a marker under the place
	Hint         string // how to mend it
	Limit        bool   // the input may be sound, but is past a stated limit

	// Code is the sort of error. Unlike the message, it stays the same in later releases.
	//
	//	"load"        a mistake in a pack
	//	"expression"  a mistake in an expression given to the package odds
	//	"save"        a save that cannot be opened
	//	"name"        a name that the pack lacks, or has for another sort of thing
	//	"type"        a Go type that a rule's results or a table's rows cannot fill
	//	"argument"    a value, rank or handle that the call does not allow
	//	"roll"        a rule that failed or can fail, or a result that does not fit
	//	"limit"       any error whose Limit is set
	Code string
}

// Error returns the place as file:line:column, and then the message, the excerpt and the hint.
func (e *Error) Error() string { return diag.Report(*e).String() }

func publicAs(code diag.Code, err error) error {
	return diag.Export(err, code, func(r *diag.Report) error { return (*Error)(r) })
}

// public is for a call on an actor. A fault with no place is the caller's.
func public(err error) error {
	if err == nil {
		return nil
	}
	if diag.All(err)[0].Span.File == nil {
		return publicAs(diag.CodeArgument, err)
	}
	return publicAs(diag.CodeRoll, err)
}

func misuse(message, hint string) error { return public(&diag.Error{Message: message, Hint: hint}) }
