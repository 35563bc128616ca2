"""Asks Icepool one of the questions in workloads/, and prints its CPU seconds and exact answer.

Icepool remembers results, so each timing needs a process of its own. Where it
has several ways to an answer, these are the fastest that we found.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import icepool
from icepool import Die, coin, d


def table(workload: str) -> list[tuple[int, ...]]:
    """Returns the numbers in each row of a workload's table."""
    lines = (Path(__file__).parent / "workloads" / f"{workload}.luck").read_text().splitlines()
    rows = [line.split("|")[2:-1] for line in lines if line.lstrip().startswith("|")]
    return [tuple(int(cell) for cell in row) for row in rows[1:]]


LOOT = table("work-draw-without-replacement")
STICKERS = table("work-coupon-collector")
DONE = -1  # the absorbing state of a count of misses


def enchantment() -> Fraction:
    damage = (2 @ (d(146) - 1) + coin(1, 2)) // 2 + 35
    best_reroll = icepool.highest([damage - attempt for attempt in range(1, 32)])
    return (best_reroll - damage).clip(min_outcome=0).mean()


def opposed() -> Fraction:
    attack, defence = (d(10).pool(dice).highest(5) for dice in (8, 7))
    return attack.sort_pair(">", defence).size().mean()


def damage_formula() -> Fraction:
    multiplier = coin(3, 20).if_else(3, 2)
    return ((10 @ d(12) + 40) * (d(16) + 84) * multiplier // (6 @ d(20) + 100)).mean()


def haul() -> Fraction:
    rows = {1 << row: cells for row, cells in enumerate(LOOT)}

    def take_one(taken: int) -> Die:
        return Die({taken + bit: weight for bit, (weight, _) in rows.items() if not taken & bit})

    hauls = icepool.map(take_one, 0, repeat=4)
    return hauls.map(lambda taken: sum(price for bit, (_, price) in rows.items() if taken & bit)).mean()


def until_hit(chance: Callable[[int], Fraction]) -> Callable[[int], Die | int]:
    """Returns one try, given the chance after so many misses."""

    def attempt(misses: int) -> Die | int:
        if misses == DONE:
            return DONE
        p = min(chance(misses), Fraction(1))
        return coin(p.numerator, p.denominator).if_else(DONE, misses + 1)

    return attempt


def pity(copies: int) -> Fraction:
    """A featured item takes one or two five-stars. luck gives these quantiles with every wait."""
    wish = until_hit(lambda misses: Fraction(6 + 60 * max(0, misses - 72), 1000))
    per_five_star = icepool.map_and_time(wish, 0, repeat=90).marginals[1].simplify()
    wait = (copies @ d(2)) @ per_five_star
    for percent in (50, 90, 95, 99):
        wait.quantile_low(percent)
    return wait.mean()


def album() -> Fraction:
    packet = Die({bit: weight for weight, bit in STICKERS})
    return icepool.mean_time_to_absorb(lambda held, bit: held | bit, 0, packet)


def crit_rate() -> Fraction:
    """The share of hits is one over the mean wait for one."""
    return 1 / icepool.mean_time_to_absorb(until_hit(lambda misses: Fraction(38, 10_000) * (misses + 1)), 0)


QUESTIONS: dict[str, Callable[[], Fraction]] = {
    "work-coupon-collector": album,
    "work-damage-formula": damage_formula,
    "work-draw-without-replacement": haul,
    "work-exploding": lambda: (30 @ d(10).explode(depth=10)).probability(">=", 250),
    "work-keep-highest": lambda: d(20).highest(100, 20).mean(),
    "work-keep-highest-mixed": lambda: icepool.d_pool({sides: 10 for sides in (12, 10, 8, 6)}).highest(10).sum().mean(),
    "work-long-run-rate": crit_rate,
    "work-luck-enchantment": enchantment,
    "work-opposed-pools": opposed,
    "work-pity-one-copy": lambda: pity(1),
    "work-pity-seven-copies": lambda: pity(7),
    "work-successes": lambda: (d(10) >= 8).pool(600).sum().probability(">=", 200),
    "work-sum-1000d6": lambda: (1000 @ d(6)).probability(">=", 3600),
    "work-sum-100d100": lambda: (100 @ d(100)).probability(">=", 5500),
}


def main(workload: str) -> None:
    sys.setrecursionlimit(10_000)  # a sum of n dice recurses n deep
    sys.set_int_max_str_digits(0)
    started = time.process_time()
    answer = QUESTIONS[workload]()
    print(time.process_time() - started, answer)


if __name__ == "__main__":
    main(sys.argv[1])
