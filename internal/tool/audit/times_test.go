package audit

import (
	"strings"
	"testing"
)

// Each column is in rising order, which the order of its texts often is not.
func TestWaysToWriteTimes(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, times := range []string{
		"2024-05-04T18:00:48+02:00|2024-05-04T17:00:48.5Z|2024-05-04 17:00:49",
		"2024-05-04 18:00:48,050|2024-05-04 18:00:48,123|2024-05-04 18:00:48:124",
		"2024-05-04 18:00:48.1 +0200 CEST|2024-05-04 17:00:00 +0000 UTC|2024-05-04 17:30:00+00",
		"2024/05/04 9:00:48 AM GMT+2|2024/05/04 12:00:48 PM GMT+2|2024/05/04 1:00:48 PM GMT+2",
		"Sat May 04 2024 18:00:48 GMT+0200 (Central European Summer Time)|Sat, 04 May 2024 17:00:00 GMT|Sun May  5 01:00:00 2024",
		"April 30th, 2024 at 6:00pm|Wednesday, May 1st, 2024 6:00 a.m.|2 August 2024",
		"5/4/2024 11:59:00\u202fAM|5/4/2024 1:00 PM|5/13/2024 0:00",
		"30.04.2024 18:00|4. 5. 2024 9:00|04.05.24, 10.00.00",
		"2024年5月4日 9:00|2024/5/4 下午1:00:00|2024. 5. 4. 오후 6:00:48",
		"2024.05.04-18.00.48:099|2024.05.04-18.00.48:123|2024.05.04-18.00.49",
		"20240504T180048Z|20240504T180049Z|20240505T000000Z",
		"30/4/24|1/5/24|2/5/24",
		"9:00|10:00|1:00 pm",
		"45416.75|45416.8|45417",
	} {
		at := strings.Split(times, "|")
		// Only in this order is the last a roll that pity made certain.
		log := "at\tp\n" + at[2] + "\tyes\n" + at[1] + "\tno\n" + at[0] + "\tno\n"
		report, err := run(hero, "pearl", log, Options{OrderBy: []string{"at"}})
		if err != nil {
			t.Errorf("%s: %v", times, err)
		} else if got := summary(report); got != "false 2/1.5, true 1/1.5" {
			t.Errorf("%s: got %s", times, got)
		}
	}
}
