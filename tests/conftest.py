from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import discparse
from discparse.cli.main import main

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def parser():
    return discparse.load()


@pytest.fixture(scope="session")
def story():
    return (ROOT / "examples/ferry.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of the project")
    return SHARED


@pytest.fixture(scope="session")
def run():
    """Run the command in this process. A traceback fails the test, and so does another exit status."""

    def run(*words, status=0, stdin=None):
        result = CliRunner().invoke(main, [str(word) for word in words], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def refusal(run):
    """The one line with which the command refuses."""

    def refusal(*words):
        result = run(*words, status=1)
        assert result.stdout == ""
        [line] = result.stderr.splitlines()
        return line

    return refusal
