// Package xlsx lets a pack read its tables from Excel workbooks.
//
// It is a package of its own because it adds zip and XML readers to a program. A game
// can instead ship the one file that `luck bundle` prints, which needs no option.
package xlsx

import (
	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/workbook"
)

// Option makes [luck.Load] and [luck.LoadFile] read the workbooks that a pack
// names, as in
//
//	table ores from "design.xlsx" sheet "Ores"
//
// A formula is read as its saved value, and is never calculated.
func Option() luck.Option {
	return func(o *check.Options) { o.Workbook = workbook.Read }
}
