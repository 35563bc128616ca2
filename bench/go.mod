module github.com/luck-engine/luck/bench

go 1.26.0

require (
	github.com/expr-lang/expr v1.18.2
	github.com/luck-engine/luck v0.0.0
	github.com/yuin/gopher-lua v1.1.2
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/cockroachdb/apd/v3 v3.2.3 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/luck-engine/luck => ../
