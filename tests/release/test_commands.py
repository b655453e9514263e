from tests.release.commands import command_line
from tests.release.releases import breaches, differences


def test_the_commands_take_and_give_what_they_did(tmp_path):
    assert breaches("commands.json", command_line(tmp_path), differences) == {}
