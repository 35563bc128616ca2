package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// table is rows of cells, the header first.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// print writes Markdown that lines up in a terminal too.
func (t table) print() {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for r, row := range t {
		line, rule := fmt.Sprintf("| %-*s |", widths[0], row[0]), "|"+strings.Repeat("-", widths[0]+2)+"|"
		for i, cell := range row[1:] {
			line += fmt.Sprintf(" %*s |", widths[i+1], cell)
			rule += strings.Repeat("-", widths[i+1]+1) + ":|"
		}
		if fmt.Println(line); r == 0 {
			fmt.Println(rule)
		}
	}
}

// figure keeps two significant digits, or all the whole ones.
func figure(x float64) string {
	decimals := 0
	if size := math.Abs(x); size > 0 && size < 9.95 {
		decimals = 1 - int(math.Floor(math.Log10(size*1.005)))
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func scaled(x, step float64, units ...string) string {
	for len(units) > 1 && math.Abs(x) >= step {
		x, units = x/step, units[1:]
	}
	return figure(x) + " " + units[0]
}

func duration(nanoseconds float64) string { return scaled(nanoseconds, 1000, "ns", "µs", "ms", "s") }
func size(bytes float64) string           { return scaled(bytes, 1000, "B", "kB", "MB", "GB") }
func times(ratio float64) string          { return figure(ratio) + "×" }
