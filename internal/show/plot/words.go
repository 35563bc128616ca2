package plot

import "strings"

// Words is what charts say for themselves.
type Words struct {
	Chance, Mean, Result, Others, Yes, No  string
	Tries, DoneWithin, Share, Time, PerRun string
	Rank, Buffs, Uptime, TotalPerRun       string
	Middle90, Interval95, ThinTails        string
	Shown, Rolls, Runs, MeanOf, Grouped    string // formats
	point, thousands, second               string
}

// WordsIn returns the words of a language: Russian for ru, and otherwise English.
func WordsIn(lang string) *Words {
	if base, _, _ := strings.Cut(strings.ToLower(lang), "-"); base == "ru" {
		return &russian
	}
	return &english
}

var english = Words{
	Chance: "Chance", Mean: "Average", Result: "Result", Others: "others", Yes: "yes", No: "no",
	Tries: "Tries", DoneWithin: "Chance of being done", Share: "Share of rolls", Time: "Time", PerRun: "Times per run",
	Rank: "rank", Buffs: "Buffs", TotalPerRun: "Total per run", Uptime: "Share of time with a buff",
	Middle90:   "The band holds the middle 90%",
	Interval95: "With 95% intervals",
	Grouped:    "Results are added up in groups %s wide",
	ThinTails:  "The rarest extremes are left out",
	Shown:      "%d of %d are shown", Rolls: "Rolls: %s", Runs: "Runs: %s", MeanOf: "%s, on average",
	point: ".", thousands: ",", second: "s",
}

var russian = Words{
	Chance: "Шанс", Mean: "В среднем", Result: "Результат", Others: "прочие", Yes: "да", No: "нет",
	Tries: "Попытки", DoneWithin: "Шанс уложиться", Share: "Доля бросков", Time: "Время", PerRun: "Раз за забег",
	Rank: "ранг", Buffs: "Эффекты", TotalPerRun: "Сумма за забег", Uptime: "Доля времени с эффектом",
	Middle90:   "В полосу попадают 90% случаев",
	Interval95: "С 95%-ными интервалами",
	Grouped:    "Результаты объединены в группы шириной %s",
	ThinTails:  "Самые редкие крайние значения не показаны",
	Shown:      "Показано %d из %d", Rolls: "Бросков: %s", Runs: "Забегов: %s", MeanOf: "%s, в среднем",
	point: ",", thousands: "\u00a0", second: "\u00a0с",
}

// AddNote adds a sentence to the chart's note.
func (c *Chart) AddNote(sentence string) {
	if sentence != "" {
		c.Note = strings.TrimSpace(c.Note + " " + sentence + ".")
	}
}
