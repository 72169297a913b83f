import pickle

import morris


def test_the_pickles_of_the_first_package_still_load(pytestconfig):
    stored = pickle.loads((pytestconfig.rootpath / "tests/samples/python-1.pickle").read_bytes())
    rules = morris.Rules("three", moving="jump")
    position = rules.after("b1")
    database = morris.Database(rules)
    assert (stored["rules"], stored["position"]) == (rules, position)
    assert stored["database"].value(position) == database.value(position)
    assert [str(value) for value in stored["values"]] == ["win in 7 plies", "draw", "loss in 1 ply"]
    assert stored["ranked"] == database.rank(position)
    assert stored["rows"] == database.sample(3, order="table", value="win")


def test_a_pickle_keeps_a_lower_bound():
    assert pickle.loads(pickle.dumps(morris.Value("win", 9, may_take_longer=True))).may_take_longer
