import json

import pytest

from tests.support import aduq, stats
from trainer import AduqError
from trainer.store.profiles import data_folder, find_profile, list_profiles

ANSWER = ("drill", "--ask", "values")


def test_each_keeps_their_own_progress_language_and_rules(home):
    aduq(*ANSWER, typed="1\n")
    aduq(typed="u\nn\nSiti Nur\nb\nh\n2\nd\n\n\n\n\n1\n2\n")
    assert stats()["answers"] == 1
    assert stats("--profile", "SITI  nur")["answers"] == 2
    assert "Aturan yang dipakai: written" in aduq("rules", ADUQ_PROFILE="siti nur").stdout
    assert (
        "Rules in use" not in aduq("rules", "--profile", "Default", ADUQ_PROFILE="siti nur").stdout
    )
    assert "Profil: Siti Nur" in aduq(typed="u\nsiti nur\n").stdout
    assert (home / "progress.db").exists()


@pytest.mark.parametrize(
    "name", ["../../x", "/etc/passwd", "CON", "..", "a\\b:c*", "美咲", "Đặng", "🙂"]
)
def test_any_reasonable_name_works_and_stays_inside(tmp_path, name):
    profile = find_profile(tmp_path, name)
    profile.create()
    assert profile.folder.resolve().parent == tmp_path.resolve() / "profiles"
    _default, *others = list_profiles(tmp_path)
    assert others == [profile]
    assert find_profile(tmp_path, f" {name.upper()}") == profile


def test_a_profiles_folder_keeps_its_released_name(tmp_path):
    folders = [find_profile(tmp_path, name).folder.name for name in ("Siti Nur", "美咲")]
    assert folders == ["sitinur-537ace70", "profile-d1c3d597"]


def test_different_names_are_different_profiles(tmp_path):
    assert len({find_profile(tmp_path, name).folder for name in ("Ani", "A.ni", "美", "咲")}) == 4
    assert find_profile(tmp_path, "Jose\u0301") == find_profile(tmp_path, "José")


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\x1b[2J"])
def test_an_unreasonable_name_is_refused(tmp_path, name):
    with pytest.raises(AduqError, match="1 to 40 characters"):
        find_profile(tmp_path, name)


def test_a_mistyped_name_does_not_look_like_lost_progress(home):
    aduq(*ANSWER, "--profile", "Budi", typed="1\n")
    for command in (["stats"], ["drill"], ["rules"], ["judge", "0445"], []):
        done = aduq(*command, "--profile", "Budy")
        assert "the existing profiles are default and Budi" in done.stderr
        assert "Nothing answered" not in done.stdout
    assert "no profile" in aduq("progress", "export", "x", "--profile", "Budy", status=1).stderr
    assert [profile.name for profile in list_profiles(home)] == ["default", "Budi"]


def test_an_export_names_its_profile_and_mixing_two_is_said(home, tmp_path):
    aduq(*ANSWER, "--profile", "Budi", typed="1\n")
    aduq("progress", "export", "budi.json", "--profile", "budi")
    assert json.loads((tmp_path / "budi.json").read_text())["profile"] == "Budi"
    for name in ("BUDI", "Ani"):
        assert "mixed" not in aduq("progress", "import", "budi.json", "--profile", name).stdout
    aduq(*ANSWER, typed="1\n")
    assert 'of the profile "Budi"' in aduq("progress", "import", "budi.json").stdout
    assert stats()["answers"] == 2
    assert (home / "progress-backup-1.db").exists()


@pytest.mark.parametrize("holder", ["xdg", "Library/Application Support"])
@pytest.mark.parametrize("kept", ["progress.db", "profiles", "lessons"])
def test_a_new_platformdirs_cannot_hide_progress(tmp_path, monkeypatch, holder, kept):
    monkeypatch.delenv("ADUQ_HOME")
    for name, value in {"HOME": "", "USERPROFILE": "", "XDG_DATA_HOME": "xdg"}.items():
        monkeypatch.setenv(name, str(tmp_path / value))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "new")
    monkeypatch.setattr("sys.platform", "darwin")
    assert data_folder() == tmp_path / "new"
    (tmp_path / holder / "aduq-trainer").mkdir(parents=True)
    (tmp_path / holder / "aduq-trainer" / kept).touch()
    assert data_folder() == tmp_path / holder / "aduq-trainer"


def test_a_profile_is_renamed_from_home_with_a_backup(home):
    aduq(*ANSWER, "--profile", "Budy", typed="1\n")
    aduq(*ANSWER, "--profile", "Ani", typed="1\n2\n")
    done = aduq("--profile", "Budy", typed="u\nr\n2\nani\ndefault\nBudi\n")
    assert done.stdout.count("already a profile") == 2
    assert "Profile: Budi" in done.stdout
    assert [profile.name for profile in list_profiles(home)] == ["default", "Ani", "Budi"]
    assert stats("--profile", "budi")["answers"] == 1
    assert (find_profile(home, "Budi").folder / "progress-backup-1.db").exists()


def test_a_profile_is_removed_from_home_and_its_backup_can_be_imported(home):
    aduq(*ANSWER, "--profile", "Budy", typed="1\n")
    aduq(typed="u\nx\n1\nn\n")
    assert len(list_profiles(home)) == 2
    assert "is removed" in aduq("--profile", "Budy", typed="u\nx\n1\ny\n").stdout
    assert len(list_profiles(home)) == 1
    aduq("progress", "import", *home.glob("backups/removed-*/progress.db"))
    assert stats()["answers"] == 1
