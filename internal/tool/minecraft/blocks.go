package minecraft

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// blockForm is the type of a block's property. Blocks share a stat for each
// name, so it follows from all that the pack tests that name for.
type blockForm uint8

const (
	textForm blockForm = iota
	wholeForm
	boolForm
)

// shortRange is more values than any of the game's properties has.
const shortRange = 32

func formOf(tested map[string]bool) blockForm {
	values := slices.Collect(maps.Keys(tested))
	switch {
	case !slices.ContainsFunc(values, func(v string) bool { _, ok := wholeOf(v); return !ok }):
		return wholeForm
	case !slices.ContainsFunc(values, func(v string) bool { return v != "true" && v != "false" }):
		return boolForm
	}
	return textForm
}

func wholeOf(text string) (int, bool) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err == nil
}

func (t *translator) blockState(properties *value) expr {
	var tests []expr
	for _, property := range properties.Members() {
		s := t.stat(blockStat, property.Key)
		if property.Kind() == datapack.Object {
			tests = append(tests, t.blockRange(s, property))
		} else {
			tests = append(tests, s.compared("==", s.test(property)))
		}
	}
	return and(tests...)
}

// test notes a value that the property is tested for, and returns it as a text.
func (s *stat) test(v *value) (text string) {
	if v.Kind() == datapack.Number || v.Kind() == datapack.Bool {
		text = leafText(v)
	} else {
		text = v.Text()
	}
	s.tested[text] = true
	return text
}

// testBetween notes the numbers within a short range, in case other tests make the property a text.
func (s *stat) testBetween(first, last string) {
	low, lowIsWhole := wholeOf(first)
	high, highIsWhole := wholeOf(last)
	for n := low; lowIsWhole && highIsWhole && n < high && float64(high)-float64(low) < shortRange; n++ {
		s.tested[strconv.Itoa(n)] = true
	}
}

func (s *stat) compared(operator, text string) expr {
	switch n, _ := wholeOf(text); {
	case s.form == wholeForm:
		return compare(atom(s.name), operator, atom(strconv.Itoa(n)))
	case s.form == textForm:
		return compare(atom(s.name), "==", quote(text))
	case operator == "==":
		return is(atom(s.name), text == "true")
	}
	return compare(atom(s.name), operator, atom(text))
}

func (t *translator) blockRange(s *stat, ends *value) expr {
	var tests []expr
	for _, end := range [][2]string{{"min", ">="}, {"max", "<="}} {
		if v := ends.Get(end[0]); v != nil {
			tests = append(tests, s.compared(end[1], s.test(v)))
		}
	}
	if len(tests) == 2 {
		s.testBetween(s.test(ends.Get("min")), s.test(ends.Get("max")))
	}
	if s.form != textForm || tests == nil || t.surveying {
		return and(tests...)
	}
	// Texts have no order, so the range becomes a list of those that are known to be in it.
	t.spend(ends, 16*len(s.tested))
	var inside []string
	for _, text := range slices.Sorted(maps.Keys(s.tested)) {
		n, isWhole := wholeOf(text)
		holds, isEnd := isWhole, false
		for _, end := range ends.Members() {
			limit, ordered := wholeOf(s.test(end))
			if !ordered {
				t.assume(textRange, s.id, ends)
			}
			isEnd = isEnd || text == s.test(end)
			holds = holds && ordered && (end.Key == "min" && n >= limit || end.Key == "max" && n <= limit)
		}
		if holds || isEnd {
			inside = append(inside, text)
		}
	}
	return among(atom(s.name), inside)
}

// blockLimits returns the annotations, and the default and limits, of a block's property.
func (s *stat) blockLimits() (annotations, text string) {
	switch s.form {
	case boolForm:
		return "", "false"
	case textForm:
		return "", `"other" in ` + s.choices("other")
	}
	const usualTop = 255
	low, high := 0, 0
	for text := range s.tested {
		n, _ := wholeOf(text)
		low, high = min(low, n), max(high, n)
	}
	if float64(high)-float64(low) < shortRange {
		annotations = fmt.Sprintf("@explore %d..%d\n", low, high+1)
	}
	return annotations, fmt.Sprintf("0 in %d..%d step 1", low, max(usualTop, high))
}
