"""A release's files are never edited. If a test of them fails, it is turnfold that must change."""

from hashlib import sha256

from tests.release.releases import RELEASES, checksums, each_release

# The SHA-256 of each release's SHA256SUMS.
DIGESTS = {
    "v0_1": "82832606256459c43d8b1a27772c53533e2cf595fdb5553e65fdb19b0b57561a",
    "v0_2": "5572a670714aecdc7bc43887635f614a112fa86633a5c983b821ef6410b39bda",
}


def test_no_release_is_missing():
    lists = {release.name: (release / "SHA256SUMS").read_bytes() for release in RELEASES}
    assert {name: sha256(content).hexdigest() for name, content in lists.items()} == DIGESTS


@each_release
def test_no_file_has_been_edited_added_or_removed(release):
    lines = (release / "SHA256SUMS").read_text("utf-8").splitlines()
    assert checksums(release) == dict(reversed(line.split("  ")) for line in lines)
