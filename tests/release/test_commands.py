from tests.release.commands import command_line
from tests.release.releases import differences, each_release, recorded


@each_release
def test_the_commands_take_and_give_what_they_did(release, tmp_path):
    assert differences(recorded(release / "commands.json"), command_line(tmp_path)) == []
