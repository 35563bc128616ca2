package audit

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// wordKey is the same for the ways to write a word of --map: 3.0 is 3, and Rare is rare.
func wordKey(word string) string {
	if x, err := sheet.Strict.Number(word); err == nil && strings.Contains(word, ".") {
		return x.Exact()
	}
	return fold(word)
}

// translate returns the outcome that --map gives for a cell, or else the cell.
func (o *outcomes) translate(text string) string {
	if len(o.words) > 0 {
		if outcome, mapped := o.words[wordKey(text)]; mapped {
			return outcome
		}
	}
	return text
}

// learnWords reads --map.
func (a *auditor) learnWords() error {
	a.outcomes.words = map[string]string{}
	for _, m := range a.Map {
		key := wordKey(m.Word)
		if earlier, twice := a.outcomes.words[key]; twice && earlier != m.Outcome {
			return diag.Errorf(diag.Span{}, "--map gives %s as both %s and %s", sheet.Quote(m.Word), sheet.Quote(earlier), sheet.Quote(m.Outcome))
		}
		a.outcomes.words[key] = m.Outcome
	}
	return nil
}

// checkWords refuses a --map to what is no outcome, once those are known.
func (a *auditor) checkWords() error {
	for _, m := range a.Map {
		if _, err := a.outcomes.parse(m.Outcome, a.cellType()); err != nil && !a.target.waits {
			err.Message = "--map: " + err.Message
			return err
		}
	}
	return nil
}
