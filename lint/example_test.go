package lint_test

import (
	"context"
	"fmt"
	"log"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/lint"
)

// A d20 is over 15 one time in four, so the second promise is false.
func ExampleCheck() {
	pack, err := luck.Parse("crit.luck", `rule crit = d20 > 15
expect odds(crit) > 10%
expect odds(crit) == 30%`)
	if err != nil {
		log.Fatal(err)
	}
	report, err := lint.Check(context.Background(), pack)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.Severity, finding.Code, "on line", finding.Line)
	}
	fmt.Println(report.Summary)
	// Output:
	// error broken-promise on line 3
	// crit.luck: 1 error, 0 warnings, 1 of 2 promises kept
}
