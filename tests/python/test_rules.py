import copy
import importlib.metadata
import importlib.resources
import pickle
from xml.etree import ElementTree

import pytest

import morris


def test_the_package_has_its_version_and_its_types():
    assert morris.__version__ == importlib.metadata.version("morris")
    for name in ("py.typed", "_core.pyi"):
        assert (importlib.resources.files("morris") / name).is_file()


def test_changes_are_spelled_as_python_spells_them():
    rules = morris.Rules("nine", men=7, flying=False, move_limit=None, no_placing_on=["a1", "g7"])
    assert rules.label == "nine men=7 flying=false move_limit= no_placing_on=a1,g7"
    assert len(rules.start().moves()) == 22
    assert morris.Rules("three", first_man_not_on=None) == morris.Rules("three-no-ban")
    assert "lasker" in morris.games()


def test_a_position_is_the_same_however_it_is_made():
    rules = morris.Rules("nine")
    position = rules.after("1. d6 f4 2. D2")
    assert (position.white, position.black, position.to_move) == (("d2", "d6"), ("f4",), "black")
    ways = {
        rules.after(["d2", "f4", "d6"]),
        rules.start().play("d6").play("f4").play("d2"),
        rules.position("d2 d6", ["f4"], white_in_hand=7, black_in_hand=8),
        rules.from_fen(position.fen()),
        rules.from_array(rules.to_array([position]))[0],
        pickle.loads(pickle.dumps(position)),
    }
    assert ways == {position}


def test_a_notebook_gets_a_board():
    rules = morris.Rules("three")
    for shown in (rules.after("a1"), morris.Game(rules, "a1")):
        assert "Black to move" in ElementTree.fromstring(shown._repr_svg_()).itertext()


def test_a_game_may_owe_a_capture_and_take_it_back():
    game = morris.Game(morris.Rules("nine"), "a1 b2 a4 b4 a7")
    assert game.owes_capture
    assert game.moves() == morris.Game.from_fen(game.rules, game.fen()).moves() == ["xb2", "xb4"]
    earlier = copy.deepcopy(game)
    game.play("xb4")
    assert (game.history[-1], earlier.history[-1]) == ("a7xb4", "a7")
    game.undo()
    assert game.position == game.rules.after("a1 b2 a4 b4")


def test_an_illegal_move_leaves_the_game_as_it_was():
    game = morris.Game(morris.Rules("three"), "a1")
    with pytest.raises(morris.InputError, match="a1 is occupied"):
        game.play("b1 a1")
    assert game.history == ["a1"]


def test_what_a_fen_holds_beyond_a_position_is_warned_of():
    rules = morris.Rules("nine")
    with pytest.warns(UserWarning, match="puzzle"):
        rules.from_fen(rules.start().fen() + " puzzle")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda rules: morris.Rules("thre"), "did you mean 'three'"),
        (lambda rules: morris.Rules("three", mens=4), "did you mean 'men'"),
        (lambda rules: rules.start().play("b2"), "b2 is illegal"),
        (lambda rules: rules.position("a1", "a1"), "two men stand on a1"),
        (lambda rules: rules.position("a1", to_move="red"), "not 'red'"),
        (lambda rules: rules.start().fen(), "FEN"),
        (lambda rules: morris.Game(rules).undo(), "no move to take back"),
        (lambda rules: morris.Game(rules, clock=-1), "the clock must be"),
    ],
)
def test_bad_input_raises_with_its_cause(action, cause):
    with pytest.raises(morris.InputError, match=cause):
        action(morris.Rules("three"))


def test_a_ban_is_part_of_a_position():
    rules = morris.Rules("five", mill_to_mill="no_return")
    hands = {"white_in_hand": 0, "black_in_hand": 0, "to_move": "white"}
    before = rules.position("a1 a3 a5 b2 b4", "c4 d2 d3 e1 e5", **hands)
    barred = before.play("a3-b3xd2").play("e1-e3")
    assert (barred.white_barred, barred.black_barred) == ("b3-a3", None)
    assert not any(move.startswith("b3-a3") for move in barred.moves())
    assert rules.position(barred.white, barred.black, **hands) != barred
    assert rules.position(barred.white, barred.black, **hands, white_barred="b3-a3") == barred
    assert pickle.loads(pickle.dumps(barred)) == barred
    array = rules.to_array([before, barred])
    assert rules.from_array(array) == [before, barred]
    database = morris.solve(rules)
    assert database.values(array)[1][1] == (database.value(barred).plies or 0)
