package audit

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/luck-engine/luck/internal/num"
)

// reading is a column's numbers, or its times in microseconds if dates start with some part.
type reading struct {
	first   string   // day, month or year
	layouts []string // the last to match comes first
	values  []num.Num
}

func timeReadings() []*reading {
	return []*reading{
		{first: "day", layouts: layouts("2/1/2006", "2/1/06", "2-1-2006", "2-1-06", "2.1.2006", "2.1.06")},
		{first: "month", layouts: layouts("1/2/2006", "1/2/06", "1-2-2006", "1-2-06")},
		{first: "year", layouts: layouts("06/1/2", "06-1-2", "06.1.2")},
	}
}

// layouts returns the ways to write a plain time, with these beside the dates that can be read one way only.
func layouts(dates ...string) (all []string) {
	dates = append(dates, "2006-1-2", "2006/1/2", "2006.1.2", "20060102",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2 2006", "January 2 2006")
	all = append(slices.Clone(dates), "Jan 2 15:04:05 2006", "20060102 150405", "20060102 150405Z0700")
	for _, clock := range []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "PM 3:04:05", "PM 3:04", "15.04.05"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			all = append(all, clock+zone)
			for _, date := range dates {
				all = append(all, date+" "+clock+zone)
			}
		}
	}
	return all
}

// respellings take out of a time in capitals what layouts cannot describe, in this order.
var respellings = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(:\d\d:\d\d)[,:](\d+)`), "$1.$2"},                              // 18:00:48,123
	{regexp.MustCompile(`^(\d+\.\d+\.\d+)-(\d+\.\d+\.\d+):?`), "$1 $2."},                // Unreal's 2024.05.04-18.00.48:123
	{regexp.MustCompile(`^(\d+) ?[年년.] ?(\d+) ?[月월.] ?(\d+)[日일.]?`), "$1.$2.$3 "},       // 2024年5月4日, 4. 5. 2024
	{regexp.MustCompile(`^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|\(.*\)|,| AT |\.$`), " "}, // weekdays, and names of zones
	{regexp.MustCompile(`(\d)(?:ST|ND|RD|TH|T)(\d| )`), "$1 $2"},
	{regexp.MustCompile(`A\.? ?M\b\.?|上午|午前|오전`), " AM "},
	{regexp.MustCompile(`P\.? ?M\b\.?|下午|午後|오후`), " PM "},
	{regexp.MustCompile(`\s*(?:UTC|GMT)([+-])(\d)\b`), "${1}0$2"},
	{regexp.MustCompile(`(?:\s+|\s*(?:UTC|GMT))([+-]\d[\d:]+)(?: [A-Z]+)?`), "$1"},
	{regexp.MustCompile(`\s*(UTC|GMT)`), "Z"},
}

var usualClock = regexp.MustCompile(`^\d\d:\d\d:\d\d(\.\d+)?(Z|[+-][\d:]+)?$`)

// plainTime respells a time, unless it is in the usual form of a long log.
func plainTime(text string) string {
	if len(text) > 10 && text[4] == '-' && text[7] == '-' && usualClock.MatchString(text[11:]) {
		return strings.Replace(text, "T", " ", 1)
	}
	text = strings.ToUpper(norm.NFKC.String(text))
	for _, r := range respellings {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return strings.Join(strings.Fields(text), " ")
}

func (r *reading) add(text string) bool {
	for i, layout := range r.layouts {
		if when, err := time.Parse(layout, text); err == nil {
			copy(r.layouts[1:i+1], r.layouts[:i])
			r.layouts[0], r.values = layout, append(r.values, num.Int(when.UnixMicro()))
			return true
		}
	}
	return false
}

func (r *reading) span() num.Num {
	return slices.MaxFunc(r.values, num.Num.Cmp).Sub(slices.MinFunc(r.values, num.Num.Cmp))
}

// likely drops a reading with the year first, as any 4/5/24 has, if that spreads the log over more time.
func likely(readings []*reading) []*reading {
	if last := len(readings) - 1; last > 0 && readings[last].first == "year" && !readings[last].span().Less(readings[0].span()) {
		return readings[:last]
	}
	return readings
}

// passesMidnight reports whether times with no date, which parse as of year 0, leap by more than half a day.
func (r *reading) passesMidnight() bool {
	dated, halfDay := num.Int(time.Date(1, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro()), num.Int((12 * time.Hour).Microseconds())
	for i := 1; i < len(r.values) && r.values[i].Less(dated); i++ {
		if halfDay.Less(r.values[i].Sub(r.values[i-1]).Abs()) {
			return true
		}
	}
	return false
}
