package words

import "maps"

// The calculator's phrases.
func init() {
	maps.Copy(russian, map[string]string{
		"(every time)": "(всегда)",
		"Calculator":   "Калькулятор",
		"The calculator needs JavaScript. The rest of the page does not.": "Калькулятору нужен JavaScript. Остальной странице он не нужен.",
		"Other effects":              "Прочие эффекты",
		"Partly assumed.":            "Отчасти предположение.",
		"{0}, before ranks and gear": "{0}, без рангов и снаряжения",
		"Buff is up ({0})":           "Усиление действует ({0})",
		"Buff is up (without: {0})":  "Усиление действует (без события: {0})",
		"Give a value that the game allows, from {0} to {1}.": "Введите значение, возможное в игре: от {0} до {1}.",
		"Average amount": "Штук в среднем",
		"{0} or more":    "{0} и больше",
		"{0} or less":    "{0} и меньше",
		"On average":     "В среднем",
		"Next try":       "Шанс сейчас",
		"{0} (no. {1})":  "{0} (№ {1})",
		"Odds of":        "Что считать",
		"These figures are exact, and rounded for reading.": "Это точные значения, округлённые для удобства.",
		"This could not be worked out: {0}":                 "Не удалось посчитать: {0}",
		"Ranks and gear":                                    "Ранги и снаряжение",
		"What drops":                                        "Что выпадает",
		"Your luck":                                         "Ваша удача",
		"Each try changes the next, and the odds allow for that.": "Каждая попытка влияет на следующую, и это учтено.",
		"none":                                "нет",
		"The game does not allow this value.": "Такого значения в игре не бывает.",
		"So many tries could not be worked out. Ask for fewer.": "Столько попыток посчитать не удалось. Укажите меньше.",
		"Any other result": "Любой другой результат",
		"Reset":            "Сброс",
		"Outcome":          "Результат",
		"Roll":             "Бросить",
		"Try {0}:":         "Попытка {0}:",
		"≈ marks an estimate, with its 95% interval. A rare result may be missing. Rolls sampled: {0}.": "Знаком ≈ отмечены оценки с 95%-м интервалом. Редкий результат мог не выпасть. Бросков в выборке: {0}.",
		"The odds over several tries (≈) are estimates, with their 95% intervals. Runs sampled: {0}.":   "Шансы за несколько попыток (≈) — оценки с 95%-м интервалом. Серий в выборке: {0}.",
		"The situation":            "Условия",
		"It happens":               "Срабатывает",
		"{0}, added up":            "{0}, в сумме",
		"With ranks and gear: {0}": "С рангами и снаряжением: {0}",
		"Number of tries":          "Попыток",
		"At least once in {0}":     "Хотя бы раз из {0}",
		"Working it out…":          "Идёт расчёт…",
	})
}
