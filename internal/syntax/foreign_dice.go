package syntax

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

const explodingHint = `For dice that explode or are rolled again, write a rule, as the packs exploding-dice and reroll-luck do.`

var foreignDice = regexp.MustCompile(`^(\d{0,9})d(\d{1,9}|f)(?:(kh|kl|k|dh|dl|d|r|ro|x|e)(\d{0,9}))?$`)

// DiceHint shows how to write here what a word means to other dice rollers,
// such as 4d6kh3. It returns "" for any other word.
func DiceHint(word string) string {
	parts := foreignDice.FindStringSubmatch(strings.ToLower(word))
	if parts == nil {
		return ""
	}
	count, sides, suffix, many := cmp.Or(parts[1], "1"), parts[2], parts[3], cmp.Or(parts[4], "1")
	die := "d" + sides
	if sides == "f" {
		die = "between(-1, 1)"
	}
	pool := count + " of " + die
	switch suffix {
	case "":
		if sides == "f" {
			return written("sum(" + pool + ")")
		}
		return fmt.Sprintf(`A die has a small "d": %s%s`, parts[1], die)
	case "kh", "k":
		return written(fmt.Sprintf("sum(highest(%s, %s))", many, pool))
	case "kl":
		return written(fmt.Sprintf("sum(lowest(%s, %s))", many, pool))
	case "dl", "d":
		return written(fmt.Sprintf("sum(highest(%s - %s, %s))", count, many, pool))
	case "dh":
		return written(fmt.Sprintf("sum(lowest(%s - %s, %s))", count, many, pool))
	}
	return explodingHint
}
