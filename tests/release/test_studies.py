"""Studies that a release wrote hold what they held, and can be added to."""

import turnfold
from tests.release.reading import changes_from, load_save, read_study
from tests.release.releases import RELEASES, recorded

SUFFIX = ".expected.json"
RECORDS = [path for release in RELEASES for path in sorted(release.glob(f"studies/*{SUFFIX}"))]


def check_study(path, expected):
    release = path.parents[1]
    lines, matches = read_study(load_save(release, path, turnfold.load_study))
    assert lines == expected["lines"], path
    for number, match in expected["matches"].items():
        assert changes_from(match, matches[number]) == [], path

    study = load_save(release, path, turnfold.load_study)
    match = study.main.branch(2, seed=1).match
    match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    again = turnfold.loads_study(turnfold.dumps(study), game=type(match.game))
    assert [it.match.state for it in again.lines] == [it.match.state for it in study.lines], path


def test_each_study_reads_as_it_did_and_takes_another_line():
    for record in RECORDS:
        for suffix in (".turnfold", ".json"):
            check_study(record.with_name(record.name.replace(SUFFIX, suffix)), recorded(record))
