import json
import random
import shutil

import pytest

import morris


def value_in(printed):
    return printed["value"], printed["plies"], printed.get("may_take_longer", False)


def parts_of(value):
    return value.outcome, value.plies, value.may_take_longer


def dithering_game(rules, draws):
    """Mostly takes its last step back, so that positions come again and the clock runs."""
    game = morris.Game(rules)
    for _ in range(draws.randrange(8, 20)):
        back = "-".join(reversed(game.history[-2].split("-"))) if len(game.history) > 1 else ""
        moves = game.moves()
        game.play(back if back in moves and draws.random() < 0.7 else draws.choice(moves))
        if game.ending:
            game.undo()
    return game


@pytest.mark.parametrize(
    ("name", "changes"), [("three", {"repetitions": 2}), ("five", {"men": 4, "move_limit": 12})]
)
def test_every_value_is_the_programs(program, name, changes):
    rules = morris.Rules(name, **changes)
    database = morris.Database(rules)
    settings = [word for key, value in changes.items() for word in ("--set", f"{key}={value}")]
    draws = random.Random(1283)
    changed = 0
    for _ in range(30):
        game = dithering_game(rules, draws)
        asked = ["best", name, *settings, "--moves", " ".join(game.history), "--format", "json"]
        printed = json.loads(program(*asked))
        ranked = database.rank(game)
        assert [(each.move, *parts_of(each.value)) for each in ranked] == [
            (each["move"], *value_in(each)) for each in printed["moves"]
        ]
        changed += any(each.value != each.without_history for each in ranked)

        at_zero = json.loads(program(*asked, "--clock", "0"))
        assert parts_of(database.value(game.position)) == value_in(at_zero)
        assert sorted(database.best_moves(game.position)) == sorted(at_zero["best"])
        outcomes, plies = database.values(rules.to_array([game.position]))
        assert ["loss", "draw", "win"][outcomes[0] + 1] == at_zero["value"]
        assert plies[0] == (at_zero["plies"] or 0)
    assert changed > 0


def test_the_move_limit_counts_without_a_clock():
    def start_of(limit):
        rules = morris.Rules("three-no-ban", move_limit=limit)
        return morris.Database(rules).value(rules.start())

    assert start_of(2) == morris.Value("draw")
    assert start_of(None) == morris.Value("win", 9)


def test_a_length_that_the_limit_may_stretch_says_so():
    database = morris.Database(morris.Rules("five", men=4, move_limit=12))
    values = [row.value for row in database.sample(200, value="win", min_plies=15)]
    longer = next(value for value in values if value.may_take_longer)
    assert str(longer) == f"win in {longer.plies} plies or more"


def test_a_value_that_needs_missing_tables_is_not_guessed(tmp_path):
    rules = morris.Rules("five", men=4, move_limit=12)
    won = morris.solve(rules, tmp_path).sample(1, value="win", min_plies=21)[0].position
    # A file in the place of their folder keeps the tables for the limit from being solved.
    [folder] = tmp_path.glob("*/move_limit=*")
    shutil.rmtree(folder)
    folder.touch()

    database = morris.solve(rules, tmp_path, with_limit=False)
    assert database.value(rules.start()) == morris.Value("draw")
    with pytest.raises(morris.DatabaseError, match="move_limit=12"):
        database.value(won)
    first = database.rank(won)[0]
    assert (first.value.outcome, first.is_exact) == ("win or draw", False)

    folder.unlink()
    assert morris.solve(rules, tmp_path).value(won).outcome == "win"
