"""Writes real.txt from Python's decimal module: python3 real.py > real.txt (takes minutes)

Each line is a function, its arguments and the result rounded to 9 digits.
An argument is a sum of terms, each a decimal or a fraction.
"""

import random
import sys
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, getcontext
from fractions import Fraction

sys.set_int_max_str_digits(0)
getcontext().prec = 1500
random.seed(1)


def read(text: str) -> Decimal:
    x = sum(map(Fraction, text.split("+")), Fraction(0))
    return Context(prec=25000).divide(x.numerator, x.denominator)


def show(x: Decimal) -> str:
    return str(x).replace("+", "")


def case(name: str, *args: str) -> None:
    x = read(args[0])
    true = (x.ln() * read(args[1])).exp() if name == "pow" else getattr(x, name)()
    print(name, *args, show(Context(prec=9, rounding=ROUND_HALF_UP).plus(true)))


def fraction() -> str:
    return f"{random.randint(1, 10 ** random.randint(1, 4))}/{random.randint(3, 999)}"


for _ in range(25):
    for function in "sqrt", "ln", "exp":
        case(function, fraction())
    case("exp", "-" + fraction())
    case("pow", fraction(), f"{2 * random.randint(-40, 40) + 1}/{2 * random.randint(1, 50)}")

# Huge, tiny, and next to 1.
for e in 17, 40, 279, 300, 310, 330, 700, 5001, 19000:
    for x in f"7e{e}", f"3e-{e}", f"1+1e-{e}", f"1+-2e-{e}":
        case("sqrt", x)
        case("ln", x)
        case("pow", x, "2/3")
    case("exp", f"-1e-{e}")
    case("pow", "2", f"1e-{e}")
    case("pow", f"1+1e-{e}", f"3e{e}+1/2")
for x in "0", "644", "709.9", "-745.2", "1000/3", "45000", "-45000":
    case("exp", x)
case("pow", "2", "65000.5")
case("pow", "1/3", "40000.5")

# Arguments just either side of one whose result is a half.
for half in map(Decimal, ("1.000000005", "9.999999995", "0.03141592655", "271.8281825")):
    for digits in 14, 18, 40, 130:
        for side in ROUND_FLOOR, ROUND_CEILING:
            cut = Context(prec=digits, rounding=side).plus
            case("sqrt", show(cut(half * half)))
            case("ln", show(cut(half.exp())))
            case("ln", show(cut((-half).exp())))
            case("exp", show(cut(half.ln())))
            case("pow", show(cut((half.ln() * 3 / 7).exp())), "7/3")
for side in ROUND_FLOOR, ROUND_CEILING:
    cut = Context(prec=600, rounding=side).plus
    case("ln", show(cut(Decimal("1.234567895").exp())))
    case("exp", show(cut(Decimal("8.765432105").ln())))
for e in 30, 700:
    case("ln", f"1+1.000000005e-{e}")
    case("ln", f"1+-1.000000005e-{e}")
