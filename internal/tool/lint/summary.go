package lint

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// Summary counts a pack's findings and promises, and says what was not checked in full.
func (r *Report) Summary(name string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s, %s", diag.Printable(name), show.Counted(r.Count(Error), "error"), show.Counted(r.Count(Warning), "warning"))
	if expects := r.Expects.Passed + r.Expects.Failed; expects > 0 {
		fmt.Fprintf(&out, ", %d of %s kept", r.Expects.Passed, show.Counted(expects, "promise"))
	}
	for partly := r.PartlyProved; len(partly) > 0; {
		var lines []string
		tried, subject := partly[0].Tried, "Line %s is"
		for ; len(partly) > 0 && partly[0].Tried == tried; partly = partly[1:] {
			lines = append(lines, strconv.Itoa(partly[0].Line))
		}
		if len(lines) > 1 {
			subject = "Lines %s are"
		}
		fmt.Fprintf(&out, "\n  "+subject+" kept %s", strings.Join(lines, ", "), diag.Printable(tried))
	}
	for _, kept := range r.Estimated {
		fmt.Fprintf(&out, "\n  Line %d is kept on an estimate, from %s", kept.Line, show.Counted(kept.Runs, "run"))
		if kept.Tried != "" {
			out.WriteString(", " + diag.Printable(kept.Tried))
		}
	}
	if len(r.PartlyTried) > 0 {
		out.WriteString("\n  Tried at only some settings, which cannot show dead luck or unreachable results: " + show.Listed(r.PartlyTried, "and", 5))
	}
	if len(r.ByEstimate) > 0 {
		out.WriteString("\n  Too large to solve, so judged by estimates at a few settings: " + show.Listed(r.ByEstimate, "and", 5))
	}
	return out.String()
}
