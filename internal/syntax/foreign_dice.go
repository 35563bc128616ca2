package syntax

import (
	"cmp"
	"fmt"
	"strings"
)

const explodingHint = `For a die that explodes, write sum(d6 until it < 6). To roll 1s again, write d6 given it > 1.`

// leadingDigits splits off up to nine, which keeps a hint short.
func leadingDigits(text string) (digits, rest string) {
	n := min(9, len(text)-len(strings.TrimLeft(text, "0123456789")))
	return text[:n], text[n:]
}

// DiceHint shows how to write here what a word means to other dice rollers,
// such as 4d6kh3. It returns "" for any other word.
func DiceHint(word string) string {
	typedCount, rest := leadingDigits(strings.ToLower(word))
	rest, isDice := strings.CutPrefix(rest, "d")
	sides, rest := leadingDigits(rest)
	if sides == "" && strings.HasPrefix(rest, "f") {
		sides, rest = "f", rest[1:]
	}
	suffix := strings.TrimRight(rest, "0123456789")
	many, rest := leadingDigits(rest[len(suffix):])
	if !isDice || sides == "" || rest != "" || suffix == "" && many != "" {
		return ""
	}
	count, many := cmp.Or(typedCount, "1"), cmp.Or(many, "1")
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
		return fmt.Sprintf(`A die has a small "d": %s%s`, typedCount, die)
	case "kh", "k":
		return written(fmt.Sprintf("sum(highest(%s, %s))", many, pool))
	case "kl":
		return written(fmt.Sprintf("sum(lowest(%s, %s))", many, pool))
	case "dl", "d":
		return written(fmt.Sprintf("sum(highest(%s - %s, %s))", count, many, pool))
	case "dh":
		return written(fmt.Sprintf("sum(lowest(%s - %s, %s))", count, many, pool))
	case "r", "ro", "x", "e":
		return explodingHint
	}
	return ""
}
