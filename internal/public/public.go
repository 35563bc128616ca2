// Package public makes errors for the public packages beside the root.
package public

import (
	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
)

// Error returns err as one or more of *luck.Error, with a code. An error that is not diag's stays as it is.
func Error(code diag.Code, err error) error {
	return diag.Export(err, code, func(r *diag.Report) error { return (*luck.Error)(r) })
}

// Misuse returns the error for a call that was given what it does not allow.
func Misuse(message, hint string) error {
	return Error(diag.CodeArgument, &diag.Error{Message: message, Hint: hint})
}
