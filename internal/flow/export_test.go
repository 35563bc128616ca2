package flow

import "github.com/luck-engine/luck/internal/ir"

func CanFail(n *ir.Node) bool { return newFailures().canFail(n, nil) }
