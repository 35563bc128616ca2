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
}

// Error returns all of the above as text, starting with file:line:column.
func (e *Error) Error() string { return diag.Report(*e).String() }

func public(err error) error {
	if err == nil {
		return nil
	}
	return diag.Export(err, func(r diag.Report) error { return (*Error)(&r) })
}

func misuse(message, hint string) error { return &Error{Message: message, Hint: hint} }
