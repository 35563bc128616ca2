package calculator

import "github.com/luck-engine/luck/internal/show/words"

// phrases returns what the script says, by the names in web/spec.ts. It fills their slots itself.
func phrases(l *words.Lang) map[string]string {
	return map[string]string{
		"allowed":     l.Phrase("Give a value that the game allows, from {0} to {1}.", "{0}", "{1}"),
		"always":      l.Phrase("(every time)"),
		"amount":      l.Phrase("Average amount"),
		"atLeast":     l.Phrase("{0} or more", "{0}"),
		"atMost":      l.Phrase("{0} or less", "{0}"),
		"average":     l.Phrase("On average"),
		"chance":      l.Phrase("Next try"),
		"copy":        l.Phrase("{0} (no. {1})", "{0}", "{1}"),
		"effect":      l.Phrase("Odds of"),
		"exact":       l.Phrase("These figures are exact, and rounded for reading."),
		"failed":      l.Phrase("This could not be worked out: {0}", "{0}"),
		"gear":        l.Phrase("Ranks and gear"),
		"item":        l.Phrase("What drops"),
		"luck":        l.Phrase("Your luck"),
		"memory":      l.Phrase("Each try changes the next, and the odds allow for that."),
		"no":          l.Phrase("no"),
		"none":        l.Phrase("none"),
		"notAllowed":  l.Phrase("The game does not allow this value."),
		"nothing":     l.Phrase("nothing"),
		"noWait":      l.Phrase("So many tries could not be worked out. Ask for fewer."),
		"oneIn":       l.Phrase("1 in {0}", "{0}"),
		"other":       l.Phrase("Any other result"),
		"reset":       l.Phrase("Reset"),
		"result":      l.Phrase("Outcome"),
		"roll":        l.Phrase("Roll"),
		"rolled":      l.Phrase("Try {0}:", "{0}"),
		"sampled":     l.Phrase("≈ marks an estimate, with its 95% interval. A rare result may be missing. Rolls sampled: {0}.", "{0}"),
		"sampledWait": l.Phrase("The odds over several tries (≈) are estimates, with their 95% intervals. Runs sampled: {0}.", "{0}"),
		"seconds":     l.Phrase("{0}\u00a0s", "{0}"),
		"situation":   l.Phrase("The situation"),
		"success":     l.Phrase("It happens"),
		"sum":         l.Phrase("{0}, added up", "{0}"),
		"totals":      l.Phrase("With ranks and gear: {0}", "{0}"),
		"tries":       l.Phrase("Number of tries"),
		"within":      l.Phrase("At least once in {0}", "{0}"),
		"working":     l.Phrase("Working it out…"),
		"yes":         l.Phrase("yes"),
	}
}
