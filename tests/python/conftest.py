import subprocess

import pytest

import morris


@pytest.fixture(scope="session", autouse=True)
def _databases(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORRIS_DB", str(tmp_path_factory.mktemp("databases")))
        yield


@pytest.fixture(scope="session")
def three():
    return morris.Database(morris.Rules("three"))


@pytest.fixture(scope="session")
def five():
    return morris.Database(morris.Rules("five"))


@pytest.fixture(scope="session")
def program(pytestconfig):
    """Runs the checkout's build of the program, and gives what it prints."""

    def run(*arguments):
        path = pytestconfig.rootpath / "build" / "morris"
        return subprocess.run([path, *arguments], check=True, capture_output=True).stdout.decode()

    return run
