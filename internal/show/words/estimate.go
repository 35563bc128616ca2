package words

import "github.com/luck-engine/luck/internal/study"

// Kind names the kind of an estimate.
func (l *Lang) Kind(kind study.Accuracy) string {
	if kind == study.Near {
		return l.Phrase("near")
	}
	return l.Phrase("sampled")
}
