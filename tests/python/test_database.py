import csv
import doctest
import json
import re
import sys
import threading

import numpy as np
import pytest

import morris


def test_an_array_has_the_values_of_the_reference(three, pytestconfig):
    with (pytestconfig.rootpath / "tests/reference/three_positions.csv").open() as file:
        rows = list(csv.DictReader(file))
    positions = [
        three.rules.position(
            row["white"],
            row["black"],
            white_in_hand=int(row["white_in_hand"]),
            black_in_hand=int(row["black_in_hand"]),
            to_move=row["to_move"],
        )
        for row in rows
    ]
    array = three.rules.to_array(positions)
    for form in (array, np.asfortranarray(array.astype(np.float32)), array.tolist()):
        outcomes, plies = three.values(form)
        assert outcomes.tolist() == [["loss", "draw", "win"].index(r["value"]) - 1 for r in rows]
        assert plies.tolist() == [int(row["plies"] or 0) for row in rows]
    assert three.values(three.rules.to_array([]))[0].shape == (0,)


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [(0, 2, "a1 cannot be 2"), (0, 257, "a1"), (0, 0.5, "a1"), (11, 0, "to_move"), (9, 9, "men")],
)
def test_a_bad_row_is_named(three, column, cell, cause):
    array = three.rules.to_array([three.rules.start()] * 3).astype(float)
    array[1, column] = cell
    with pytest.raises(morris.InputError, match=f"at index 1: .*{cause}"):
        three.values(array)


def test_the_ranking_is_the_programs(five, program):
    ranked = five.rank(morris.Game(five.rules, "b3 d3"))
    printed = json.loads(program("best", "five", "--moves", "b3 d3", "--format", "json"))["moves"]
    assert [(each.move, each.value.outcome, each.risk) for each in ranked] == [
        (each["move"], each["value"], each.get("estimate", {}).get("risk")) for each in printed
    ]


def test_history_and_the_clock_change_values(five):
    position = five.rules.position(
        "a1 c2 e5", "a5 b3 d3", white_in_hand=0, black_in_hand=0, to_move="white"
    )
    assert five.value(position, clock=95) == morris.Value("win", 5) > five.value(position, clock=96)
    first = five.rank(morris.Game(position, clock=96))[0]
    assert first.value == morris.Value("draw")
    assert five.value(position, five.best_moves(position)[0]) == five.value(position)


@pytest.mark.parametrize(("order", "flags"), [("random", []), ("play", ["--from-play"])])
def test_a_sample_is_the_programs(five, program, order, flags):
    rows = five.sample(20, seed=7, order=order, value="win", only_move=True)
    filters = ["--sample", "20", "--seed", "7", "--value", "win", "--only-move", *flags]
    printed = json.loads(program("export", "table", "five", *filters, "--format", "json"))
    assert [(list(row.position.white), row.value.plies, list(row.best)) for row in rows] == [
        (row["white"], row["plies"], row["best"]) for row in printed["positions"]
    ]


def test_errors_have_their_kind(three, five, tmp_path):
    with pytest.raises(morris.DatabaseError, match="morris solve nine"):
        morris.Database(morris.Rules("nine"), tmp_path)
    with pytest.raises(morris.InputError, match="is of three, not of five"):
        five.value(three.rules.start())
    with pytest.raises(morris.InputError, match="has no sector"):
        five.sample(1, sectors="9,9")
    with pytest.raises(morris.InputError, match="count is a whole number"):
        five.sample(-1)


def test_a_solve_can_be_stopped_and_goes_on(tmp_path):
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        morris.solve(morris.Rules("nine", men=6), tmp_path, progress=interrupt)
    assert not list(tmp_path.glob("*/manifest.txt"))
    rules = morris.Rules("five")
    assert morris.solve(rules, tmp_path, with_limit=True).value(rules.start()).outcome == "draw"
    assert list(tmp_path.glob("five-*/move_limit=*/manifest.txt"))


def test_other_threads_run_during_a_call(five, tmp_path):
    array = np.repeat(five.rules.to_array([five.rules.start()]), 200_000, axis=0).tobytes()
    calls = [
        lambda: morris.Database(five.rules, tmp_path),
        lambda: five._core.scores(array, five.rules._core),
        lambda: five.sample(20_000),
    ]
    interval = sys.getswitchinterval()
    # No thread is then made to give way, so the other runs only if the call lets go of the lock.
    sys.setswitchinterval(1000)
    try:
        for call in calls:
            go, ran = threading.Event(), threading.Event()
            thread = threading.Thread(target=lambda go=go, ran=ran: go.wait() and ran.set())
            thread.start()
            go.set()
            call()
            assert ran.is_set()
            thread.join()
    finally:
        sys.setswitchinterval(interval)


def test_the_manual_and_the_docstring_are_right(pytestconfig):
    page = (pytestconfig.rootpath / "docs/python.md").read_text()
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    example = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    for result in (doctest.DocTestRunner().run(example), doctest.testmod(morris)):
        assert result.attempted > 0
        assert result.failed == 0
