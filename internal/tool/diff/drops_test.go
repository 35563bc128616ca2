package diff

import "testing"

// Each chest has far too many lists to compare whole, unless it says so.
func TestChestsAreComparedItemByItem(t *testing.T) {
	const gems = `rule chest = 40 of { item: pick { 1 => "a", 1 => "b" }, `
	for _, c := range []struct{ text, want string }{
		{gems + `count: «d4¦d6» }`, `changed chest: The amount of a and b is 1–240 (was 1–160) and averages 70 (was 50).`},
		{`rule chest = (40 of { item: "a", count: d6 }) + [{ item: «"b"¦"c"», count: d2 - 1 }]`, `changed chest: It now gives c (50%); it no longer gives b.`},
		{luck + `rule chest = (40 of { item: "a", count: d6 }) + [{ item: "b", count: if chance(«1¦min(1, 10 - luck)» / 4) then 1 else 0 }]`,
			`changed chest: Now affected by luck. With luck 10, it no longer gives b. @luck = 10`},
		{gems + `count: «d6¦7 - d6» }`, `doubt chest: The drop table is the same, but the whole results are too many to compare.`},
		{"state n = 0 in 0..3 step 1\n" + `rule chest { set n = «1¦2»; 40 of { item: "a", count: d6 } }`, `changed chest: After a roll, n is 2 (was 1).`},
		{`rule chest = [{ item: "wool", count: 1 }]« + [{ item: "mutton", count: d2 }]¦»`, `changed chest: It no longer gives mutton.`},
		{"@hidden\ntable pool\n| item | w |\n| a | 1 |\n| b | «1¦3» |\n" + `rule chest = [{ item: (pick e in pool by e.w).item, count: 1 }]`,
			`changed chest: It more often gives b (50% → 75%); it less often gives a (50% → 25%).`},
		{luck + `rule chest = [x for x in ["gem"] if chance(«1% + ¦»luck * 1%)]`, `changed chest: With luck 10, the average number of items is 0.1 (was 0.11); it less often gives gem (11% → 10%). ` +
			`With luck 0, the average number of items is 0 (was 0.01); it no longer gives gem. @luck = 10`},
		{`rule block = [{ item: «"snowball"¦"snow"», count: «4¦1» }]`, `changed block: It now gives snow (100%); it no longer gives snowball.`},
		// These are few: the same table may hide a change, or prove to be none.
		{`rule chest = «["a", pick { 1 => "b", 1 => "c" }]¦[pick { 1 => "b", 1 => "c" }, "a"]»`,
			`changed chest: The chance of ["b", "a"] is 50% (was 0%), of ["c", "a"] is 50% (was 0%), of ["a", "b"] is 0% (was 50%) and of ["a", "c"] is 0% (was 50%).`},
		{`rule chest = 2 of { item: "a", count: «d6¦7 - d6» }`, ``},
	} {
		from, to := versions(c.text)
		r := compare(t, from, to)
		if got := lines(r); got != c.want || r.Stopped {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}
