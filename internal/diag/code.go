package diag

import (
	"cmp"
	"runtime"
	"sync"
	"weak"
)

// Code is the sort of a public error. The root package's Error.Code says what each means.
type Code string

// The codes are frozen.
const (
	CodeLoad       Code = "load"
	CodeExpression Code = "expression"
	CodeSave       Code = "save"
	CodeName       Code = "name"
	CodeType       Code = "type"
	CodeArgument   Code = "argument"
	CodeRoll       Code = "roll"
	CodeLimit      Code = "limit"
)

// codes has the Code of each exported Report, for as long as that lives. One
// more field would break programs that write the public error without keys.
var codes sync.Map

func (e *Error) coded(code Code) *Report {
	if code = cmp.Or(e.Code, code); e.Limit {
		code = CodeLimit
	}
	r := new(e.Report())
	key := weak.Make(r)
	codes.Store(key, code)
	runtime.AddCleanup(r, func(key weak.Pointer[Report]) { codes.Delete(key) }, key)
	return r
}

// CodeOf returns the code of a report that Export made, and otherwise "".
func CodeOf(r *Report) Code {
	found, _ := codes.Load(weak.Make(r))
	code, _ := found.(Code)
	return code
}
