import io
import zipfile
from random import Random

import pytest
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.study.backgammon.fingerprint import fingerprint_of
from backroom.study.backgammon.formats import sources
from backroom.study.backgammon.formats.files import read_match, write_match
from tests.study.backgammon.matches import random_match
from tests.study.backgammon.samples import TRANSCRIPT


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_folder_gives_its_files_and_those_of_its_archives_but_no_hidden_ones(tmp_path):
    (tmp_path / "old" / ".git").mkdir(parents=True)
    for name in ("b.mat", "index.tsv", ".DS_Store", "old/.git/a.mat"):
        (tmp_path / name).write_text(name)
    (tmp_path / "old/all.ZIP").write_bytes(
        zipped({"x/": "", "x/c.xg": "c", "__MACOSX/x/._c.xg": "", "../up.mat": "up"})
    )
    found = sources.sources_in([str(tmp_path)])
    assert [(each.name.removeprefix(f"{tmp_path}/"), each.read(), each.is_expected) for each in found] == [
        ("b.mat", b"b.mat", True),
        ("index.tsv", b"index.tsv", False),
        ("old/all.ZIP/../up.mat", b"up", True),
        ("old/all.ZIP/x/c.xg", b"c", True),
    ]


def test_a_name_in_a_zip_cannot_command_the_terminal():
    assert [each.name for each in sources.sources_in_zip(zipped({"\x1b[2JJosé.mat": ""}))] == ["?[2JJosé.mat"]


def test_a_zip_has_limits_on_its_files_and_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(sources, "MOST_ZIP_ENTRIES", 3)
    monkeypatch.setattr(sources, "LARGEST_UNZIPPED", 2**20)
    with pytest.raises(BadInput, match="at most 3 files"):
        sources.sources_in_zip(zipped(dict.fromkeys("abcd", "")))
    with pytest.raises(BadInput, match="unpacks to more than the limit of 1 MB"):
        sources.sources_in_zip(zipped(dict.fromkeys("ab", bytes(600_000))))

    lying = zipped({"a.mat": bytes(2**21)}).replace((2**21).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    for archive, cause in ((lying, "damaged"), (zipped({"a.mat": "x"}, zipfile.ZIP_BZIP2), "unusual method")):
        with pytest.raises(BadInput, match=cause):
            sources.sources_in_zip(archive)[0].read()


def test_a_damaged_zip_is_only_ever_bad_input():
    random, whole, refused = Random(0), zipped({"a.mat": TRANSCRIPT, "ü/b.mat": TRANSCRIPT}), 0
    for _ in range(1500):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[random.randrange(len(whole))] = random.randrange(256)
        try:
            assert all(each.read() == TRANSCRIPT.encode() for each in sources.sources_in_zip(bytes(damaged)))
        except BadInput:
            refused += 1
    assert refused > 1000


def test_a_match_has_one_fingerprint_in_every_format_and_from_either_side():
    match = random_match(seed=2, length=3, doubling=0.04)
    others = [read_match(write_match(match, suffix).encode()) for suffix in (".mat", ".sgf")]
    one_way, the_other = (
        read_match(f"1 point match\nGame 1\n{names}\n{rows}".encode())
        for names, rows in (
            ("Ann : 0     Bob : 0", "1) 31: 8/5 6/5      65: 24/13"),
            ("BOB : 0     ann : 0", "1)                  13: 6/5 8/5\n2) 65: 24/13"),
        )
    )
    assert {fingerprint_of(each) for each in others} == {fingerprint_of(match)}
    assert (
        fingerprint_of(one_way) == fingerprint_of(the_other) != fingerprint_of(replace(one_way, players=("Bob", "Ann")))
    )
