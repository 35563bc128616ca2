package xlsx_test

import (
	"fmt"
	"log"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/xlsx"
)

// The sheet has a title, a total, and shares that are formulas shown as whole percentages.
func ExampleOption() {
	pack, err := luck.LoadFile("testdata/mine.luck", xlsx.Option())
	if err != nil {
		log.Fatal(err)
	}
	type Ore struct {
		Ore   string
		Share float64
		Rare  bool
	}
	ores, err := luck.Table[Ore](pack, "ores")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ores)
	// Output: [{stone 0.805 false} {copper 0.125 false} {diamond 0.07 true}]
}
