"""tools/run in a new checkout. A shell script stands in for each Python, so nothing is installed."""

import shutil
import subprocess

import pytest

from tests.support import ROOT, find_program

UTILITIES = "bash", "cat", "chmod", "cmp", "cp", "dirname", "grep", "mkdir", "rm"

FAKE_PYTHON = r"""#!/usr/bin/env bash
bin=$(dirname "$0")
case "$*" in
--version) echo "Python {version}" ;;
*version_info*) exit {version_check_status} ;;
*"import advent") [ {version_check_status} = 0 ] && [ -e "$bin/../packages" ] ;;
"-m venv --clear "*)
    rm -rf "$4"
    mkdir -p "$4/bin"
    cp "$0" "$4/bin/python"
    echo "#!$4/bin/python" >"$4/bin/pip" ;;
"-m pip --version") [ -e "$bin/pip" ] ;;
"-m pip install "*)
    [ {version_check_status} = 0 ] && [ -e "$bin/pip" ] && [ ! -e "$bin/../../offline" ] || exit 1
    mkdir -p "$bin/../packages"
    printf '#!/usr/bin/env bash\necho "%s"' "$bin {version}" >"$bin/advent"
    chmod +x "$bin/advent" ;;
*) exit 99 ;;
esac
"""


def write_python(path, version):
    is_too_old = version != "3.15"
    path.write_text(FAKE_PYTHON.format(version=version, version_check_status=int(is_too_old)))
    path.chmod(0o755)


class Checkout:
    def __init__(self, directory):
        self.root = directory / "my checkout"
        self.program_directory = directory / "programs"
        shutil.copytree(ROOT / "tools", self.root / "tools")
        shutil.copy(ROOT / "setup.cfg", self.root)
        self.program_directory.mkdir()
        for name in UTILITIES:
            (self.program_directory / name).symlink_to(find_program(name))

    def add_python(self, name, version):
        write_python(self.program_directory / name, version)

    def run_tool(self, *arguments):
        environment = {"PATH": str(self.program_directory)}
        command = [self.root / "tools/run", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    def assert_runs(self):
        assert self.run_tool().stdout == f"{self.root}/.venv/bin 3.15\n"


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path.resolve())


@pytest.fixture
def installed_checkout(checkout):
    checkout.add_python("python3", "3.15")
    checkout.assert_runs()
    return checkout


def test_an_old_python_is_named_and_leaves_nothing(checkout):
    checkout.add_python("python3", "3.11")
    result = checkout.run_tool()
    assert result.returncode == 2
    assert "needs Python 3.15 or later, and python3 is Python 3.11" in result.stderr
    assert not (checkout.root / ".venv").exists()


def test_a_missing_python_is_named(checkout):
    assert "python3 is not found" in checkout.run_tool().stderr


def test_python3_15_is_used_if_python3_is_old(checkout):
    checkout.add_python("python3", "3.11")
    checkout.add_python("python3.15", "3.15")
    checkout.assert_runs()


def test_a_second_run_installs_nothing(installed_checkout):
    assert installed_checkout.run_tool().stderr == ""


def test_an_environment_of_an_old_python_is_replaced(installed_checkout):
    write_python(installed_checkout.root / ".venv/bin/python", "3.11")
    assert "Creating" in installed_checkout.run_tool().stderr
    installed_checkout.assert_runs()


@pytest.mark.parametrize("names", [["bin/python"], ["bin/advent"], ["packages"], ["bin/pip", "installed-classic"]])
def test_an_incomplete_environment_is_repaired(installed_checkout, names):
    subprocess.run(["rm", "-r", *names], cwd=installed_checkout.root / ".venv", check=True)
    assert "Installing" in installed_checkout.run_tool().stderr
    installed_checkout.assert_runs()


def test_a_moved_checkout_gets_a_new_environment(installed_checkout, tmp_path):
    installed_checkout.root = installed_checkout.root.rename(tmp_path.resolve() / "moved")
    installed_checkout.assert_runs()


def test_a_failed_installation_of_an_extra_keeps_the_environment(installed_checkout):
    (installed_checkout.root / "offline").touch()
    assert installed_checkout.run_tool("serve").returncode == 1
    installed_checkout.assert_runs()
