"""Random Kurko strategies, as source text, which lean on wherever compiled code could differ from Python.

As a script it tries many: python tests/generated_strategies.py FIRST_SEED COUNT
"""

import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import montecarlo as mc
from montecarlo.players.specs import find_player
from montecarlo.simulation.simulator import Simulator, prepare
from montecarlo.table.play import position_of

HEADING = """
import math

WEIGHTS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9]
MIXED = [0, 0.5, 2, -1.25]
WORTH = {0: 3, 1: 2.5, 12: -4}


def ways(n, k):
    product = 1
    for i in range(k):
        product *= n - i
    return product


def either(flag, a, b):
    if flag:
        return a
    return b


def note(view, place, number):
    view.memory[place] = int(number % 1 * 2**50) + int(number % 1000)


def generated(view, moves, rng, weight=0.3, steps=2):
"""
# In a form, <i> stands for a whole number, <f> a float, <n> either, <b> a truth, <l> a list, <s> moves, <v> a new name.
LEAVES = {
    "i": [
        *("view.trick", "view.lowest", "view.highest", "view.to_follow", "len(moves)", "sum(view.unseen)", "steps"),
        *("0", "1", "2", "-3", "7", "13", "1000003", "max(moves)", "rng.integers(9)", "view.memory[1] % 50"),
    ],
    "f": ["0.1", "0.05", "2.5", "-1.5", "weight", "rng.random()", "(view.trick / 3)", "1e9"],
    "b": ["view.leading", "True", "view.is_match", "(view.trick > 2)"],
    "l": ["list(moves)", "list(view.hand)", "list(view.cards)", "[3, 1, 2]"],
    "s": ["moves"],
}
FORMS = {
    "i": [
        *("(<i> + <i>)", "(<i> - <i>)", "(<i> * <i>)", "(<i> // <i>)", "(<i> % <i>)", "(<i> ** 3)", "(-<i>)", "~<i>"),
        *("(<i> << view.trick * 9)", "(<i> >> <i>)", "(<i> & <i>)", "(<i> ^ <b>)", "(<b> + <b>)", "(<b> - <b>)"),
        *("(-<b>)", "(<b> * <i>)", "abs(<i>)", "int(<n>)", "round(<f>)", "math.floor(<n>)", "math.ceil(<f>)"),
        *("ways(<i>, view.trick * 3)", "math.comb(40 + <i>, view.trick * 4)", "math.factorial(view.trick * 4)"),
        *("math.gcd(<i>, <i>)", "divmod(<i>, <i>)[1]", "view.hand[<i>]", "WEIGHTS[<i>]", "<l>[<i> % 3 - 1]"),
        *("len(<l>)", "max(<l>)", "min(<l>, default=<i>)", "sum(<l>)", "math.prod(<l>)", "<l>.count(<i>)"),
        *("max(<i>, <b>)", "min(<i>, <i>, <i>)", "max(<s>, key=lambda <v>: <n>)", "len(set(<l>))", "len(<s>)"),
        *("min(<l>, key=lambda <v>: (<b>, <n>))", "sum(<b> for <v> in <s>)", "(<i> if <b> else <i>)", "(<b> or <i>)"),
        *("next((<i> for <v> in <l> if <b>), <i>)", "(<i> and <i>)", "rng.choice(<l>)", "(3, 5)[<b>]"),
        *("sum(a * b for a, b in zip(<l>, <l>))", "sum(a * b for a, b in enumerate(<l>, 1))", "sum(<l>[1:<i>])"),
    ],
    "f": [
        *("(<f> + <n>)", "(<n> - <f>)", "(<n> * <f>)", "(<n> / <n>)", "(<f> // <n>)", "(<n> % <f>)", "(<f> ** 2)"),
        *("(<b> * <f>)", "abs(<f>)", "float(<n>)", "round(<f>, 1)", "round(0.05 * <i>, view.trick % 3)"),
        *("math.log(<n>)", "math.sqrt(<n>)", "math.exp(<n> % 9)", "math.log(<n>, 2)", "math.tanh(<n>)"),
        *("sum(<f> for <v> in <l>)", "sum(0.1 for <v> in range(<i> % 20))", "math.pow(<n>, 0.5)", "max(<f>, <f>)"),
    ],
    "n": [
        *("(<i> if <b> else <f>)", "(<n> * <n>)", "(<n> + <n>)", "(<n> - <b>)", "(<n> // <n>)", "(<n> % <n>)"),
        *("(2 ** <i>)", "(<i> ** view.trick)", "(<n> ** <n>)", "max(<n>, <n>)", "min(<f>, <i>)", "MIXED[<i> % 4]"),
        *("WORTH.get(<i>, <i>)", "either(<b>, <i>, <f>)", "(<n> or <n>)", "sum(<n> for <v> in <s>)", "(-<n>)"),
        *("min(<n>, math.inf)", "max([<n> for <v> in <s>])", "{<v>: <n> for <v> in <s>}[max(moves)]"),
    ],
    "b": [
        *("(<n> < <n>)", "(<n> == <n>)", "(<i> <= <n> <= <i>)", "(not <n>)", "(<b> and <b>)", "(<b> | <b>)"),
        *("(<i> in <s>)", "(<i> in <l>)", "(<n> in (1, 2, 7))", "(<i> not in {0, 12})", "bool(<l>)", "(<l> == <l>)"),
        *("any(<b> for <v> in <s>)", "all(<l>)", "((<n>, <i>) > (<n>, <i>))", "math.isclose(<f>, <n>, rel_tol=0.5)"),
    ],
    "l": [
        *("[<i> for <v> in <l> if <b>]", "sorted(<l>)", "(<l> + <l>)", "<l>[::-1]", "[<i>, <i>]", "([<i>] * 3)"),
        *("sorted(range(26), key=lambda <v>: view.hand[<v> % 13])", "sorted(<l>, key=lambda <v>: <n>, reverse=<b>)"),
        *("list(range(<i> % 9, <i> % 5, -2))", "[<i> for <v> in <s> for _ in range(2)]"),
    ],
    "s": ["(<s> - {<i>})", "(<s> & {0, 5, 12} or moves)", "(<s> | {view.lowest})"],
}
STATEMENTS = [
    "NEW = <ANY>",
    "if <b>:\n    NEW = <ANY>",
    "if <b>:\n    NEW = <i>\nelse:\n    NEW = <ANY>",
    "NEW = 0\nfor <v> in <l>:\n    if <b>:\n        continue\n    NEW += <ANY>",
    "NEW = 1\nfor <v> in <s>:\n    NEW *= <ANY>\n    if <b>:\n        break",
    "for <v> in <l>:\n    if <b>:\n        NEW = <ANY>",
    "NEW = None\nfor <v> in <s>:\n    if NEW is None or <b>:\n        NEW = <ANY>",
    "def inner(<v>):\n    unused = <n>\n    return <ANY>\nNEW = inner(view.trick)",
    "items = <l>\nitems.append(<i>)\nitems[0] = <i>\nitems.sort(key=lambda <v>: <n>)\nNEW = items.pop() + items[0]",
    "NEW = view.trick\nwhile NEW < 30 and <b>:\n    NEW += 7",
]
ENDINGS = ["max(moves, key=lambda <v>: <n>)", "moves[<i> % len(moves)]", "(<i> == 1 and 1 in moves) or min(moves)"]


class Writer:
    def __init__(self, seed):
        self.dice, self.names, self.count = random.Random(seed), {"i": [], "f": [], "n": []}, 0

    def expression(self, kind, depth):
        if kind == "n" and (depth == 0 or self.dice.random() < 0.5) and not (self.names["n"] and depth == 0):
            kind = self.dice.choice("if")
        if depth == 0 or self.dice.random() < 0.25:
            return self.dice.choice(LEAVES.get(kind, ["2"]) + 4 * self.names.get(kind, []))
        return self.filled(self.dice.choice(FORMS[kind]), depth - 1)

    def filled(self, form, depth):
        """A new name may be used wherever it is in scope: in a comprehension, that is all but its first iterable."""
        self.count += 1
        name, known = f"v{self.count}", self.names["i"]
        first, *rest = form.replace("<v>", name).split("<")
        for part in rest:
            if part[1:2] != ">" or part[0] not in FORMS:
                first += "<" + part
                continue
            is_outside = first.endswith((" in ", "range(", "(", "), ", "reverse=")) or "lambda" in part
            is_in_scope = "<v>" in form and not is_outside and (name in first or " for " in form)
            self.names["i"] = [*known, name] if is_in_scope and "\n" not in form else known
            first += self.expression(part[0], depth) + part[2:]
        self.names["i"] = known
        return first

    def strategy(self):
        lines = []
        for place in range(3):
            kind, name = self.dice.choice("ifn"), f"x{place}"
            form = self.dice.choice(STATEMENTS).replace("ANY", kind).replace("NEW", name).replace("inner", f"f{place}")
            lines += [*self.filled(form, 2).split("\n"), f"note(view, {place}, {name})"]
            self.names["i" if kind == "i" else "n"].append(name)
        lines.append(f"return {self.filled(self.dice.choice(ENDINGS), 2)}")
        return HEADING + "".join(f"    {line}\n" for line in lines)


def positions():
    for index in range(4):
        game = mc.start("kurko", seed=1, index=index)
        while not game.over:
            if len(game.moves) > 1:
                yield position_of(game)
            game.play(game.choice("random"))


def decision(simulator, position):
    """All that comes of it: the move, the memory and the stream; or the error."""
    simulator.take_up(position.state)
    try:
        move = simulator.choose()
    except mc.StrategyError as error:
        return str(error)
    agent = simulator.state.agents[position.seat]
    return move, agent.memory[:], agent.rng.position


def decided_both_ways(seed, folder, places):
    """The strategy's source, its decisions compiled and as Python, and how many of those compiled code made."""
    path = Path(folder, f"generated_{seed}.py")
    path.write_text(source := Writer(seed).strategy(), encoding="utf-8")
    setup = places[0].setup
    setup = replace(setup, lineup=(find_player(setup.game, f"{path}:generated"),) * setup.players)
    compiled, python = (Simulator(each, prepare(each)) for each in (setup, replace(setup, interpret=True)))
    found, wanted = ([decision(simulator, place) for place in places] for simulator in (compiled, python))
    bot, made = compiled.bots[0], sum(not isinstance(each, str) for each in found)
    return source, found, wanted, made - bot.fallback.decisions if bot.address else 0


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    places, in_compiled_code = list(positions()), 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            source, found, wanted, made = decided_both_ways(seed, folder, places)
            in_compiled_code += made
            if found != wanted:
                print(seed, source[len(HEADING) :], next(p for p in zip(found, wanted, strict=True) if p[0] != p[1]))
    print(f"{in_compiled_code} of {count * len(places)} decisions were made in compiled code")
