package sheet

import (
	"slices"
	"strings"
)

// isSeries is true of lists and versions, but not of dates such as 01.08.2024.
func isSeries(cell string) bool {
	numbers := func(parts []string) bool {
		return len(parts) >= 3 && !slices.ContainsFunc(parts, func(p string) bool { return p == "" || strings.Trim(p, "0123456789") != "" })
	}
	if cell == "" || cell[0] < '0' || cell[0] > '9' {
		return false
	}
	if version := strings.Split(cell, "."); numbers(version) {
		return len(version[1]) == 1 && !slices.ContainsFunc(version[2:], func(p string) bool { return len(p) > 3 })
	}
	return numbers(strings.Split(strings.ReplaceAll(cell, ", ", ","), ","))
}

// Settle finds a number among a file's cells that can be read in only one
// notation, and returns that and its place, or Unsettled. Decimal commas win.
// Columns of nothing but numbers are asked first, since "1,2" among notes may
// be a list. It is one beside "3,4,5", as "1.2" is a version beside "1.2.3".
func Settle(rows, columns int, text func(i, j int) string) (best Notation, row, column int) {
	best = Unsettled
	strongest := 0
	for j := range columns {
		found, first, numbers := Unsettled, 0, true
		for i := range rows {
			cell := text(i, j)
			if cell != "" && !IsNumber(cell) {
				if numbers = false; isSeries(cell) {
					found = Unsettled
					break
				}
			}
			if n := shown(cell); n != Unsettled && n != found && found != Comma {
				found, first = n, i
			}
		}
		strength := 1
		if found == Comma {
			strength++
		}
		if numbers {
			strength += 2
		}
		if found != Unsettled && strength > strongest {
			best, row, column, strongest = found, first, j, strength
		}
	}
	return best, row, column
}

// shown returns the only notation in which a cell is a number, or Unsettled.
func shown(text string) Notation {
	if !strings.ContainsAny(text, marks) {
		return Unsettled
	}
	_, pointErr := Point.Number(text)
	_, commaErr := Comma.Number(text)
	switch {
	case pointErr == nil && commaErr != nil:
		return Point
	case pointErr != nil && commaErr == nil:
		return Comma
	}
	return Unsettled
}
