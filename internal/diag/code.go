package diag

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
