import stat
from pathlib import Path

import pytest

from model.bundle import DEFAULT_BUNDLE, MANIFEST, WEIGHTS, Manifest, file_digest, read_manifest
from model.errors import BundleError
from model.locations import Locations
from model.proportion import Proportion
from model.registry import SHIPPED, Lineup, Registry, RegistryError, State


def make_bundle(folder, name):
    folder.mkdir()
    (folder / WEIGHTS).write_text(name)
    files = {WEIGHTS: file_digest(folder / WEIGHTS)}
    manifest = Manifest(id=name, kinds=["bebida"], data_hash="", recipe={}, scores={}, files=files)
    (folder / MANIFEST).write_text(manifest.model_dump_json())
    return folder


@pytest.fixture
def registry(home, tmp_path):
    registry = Registry(home)
    for name in "one", "two":
        registry.add(make_bundle(tmp_path / name, name))
    return registry


def test_an_empty_home_serves_the_shipped_bundle_and_is_not_created(home):
    assert Registry(home).lineup() == Lineup(DEFAULT_BUNDLE)
    assert Registry(home).names() == [SHIPPED]
    assert not home.exists()


def test_promotions_are_rolled_back_in_turn(registry):
    assert sorted(registry.names()) == ["one", SHIPPED, "two"]
    for name in "one", "two", read_manifest(DEFAULT_BUNDLE).id:
        registry.promote(name)
    assert registry.active() == DEFAULT_BUNDLE
    assert [registry.roll_back().active for _ in range(3)] == ["two", "one", SHIPPED]
    assert registry.state() == State()


def test_a_removed_model_leaves_the_disk_and_the_history(registry):
    for name in "one", "two", "one":
        registry.promote(name)
    with pytest.raises(RegistryError, match="has to stay"):
        registry.remove("one")
    assert registry.remove("two") == State(active="one", history=[SHIPPED])
    assert [path.name for path in registry.root.iterdir() if path.is_dir()] == ["one"]


def test_a_trial_keeps_its_start_until_it_ends(registry):
    registry.start_trial("one", 0.1, now=1)
    assert registry.start_trial("one", 0.5, now=2).trial.since == 1
    assert registry.lineup() == Lineup(DEFAULT_BUNDLE, registry.folder("one"), 0.5)
    assert registry.start_trial("two", 0.5, now=3).trial.since == 3
    assert registry.end_trial() == State()
    registry.start_trial("one", 0.1, now=4)
    assert registry.promote("one").trial is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda registry: registry.promote("../one"), "No model '../one'; there are shipped, "),
        (lambda registry: registry.promote("two"), "is damaged: model.safetensors"),
        (lambda registry: registry.promote(SHIPPED), "already the active model"),
        (lambda registry: registry.start_trial(SHIPPED, 0.5, 0), "already the active model"),
        (lambda registry: registry.start_trial("one", 20, 0), "and 20 is not"),
        (Registry.roll_back, "no promotion"),
        (Registry.end_trial, "No model is on trial"),
    ],
)
def test_a_refused_change_changes_nothing(registry, change, cause):
    (registry.folder("two") / WEIGHTS).write_text("altered")
    with pytest.raises(BundleError, match=cause):
        change(registry)
    assert registry.state() == State()


def test_an_interrupted_change_leaves_no_trace_and_can_be_repeated(registry, tmp_path, monkeypatch):
    def cut_power(*_):
        raise KeyboardInterrupt

    third = make_bundle(tmp_path / "three", "three")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", cut_power)
        for change in lambda: registry.add(third), lambda: registry.promote("one"):
            with pytest.raises(KeyboardInterrupt):
                change()
    assert (len(registry.names()), registry.state()) == (3, State())
    assert registry.promote(registry.add(third)).active == "three"


def test_an_id_cannot_lead_out_of_the_registry(registry, tmp_path):
    with pytest.raises(RegistryError, match="cannot name a folder"):
        registry.add(make_bundle(tmp_path / "odd", "../odd"))


def test_only_the_owner_can_read_it(registry, home):
    registry.promote("one")
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")} == {0o600, 0o700}


def test_locations_come_from_dotenv_and_a_named_bundle_serves_alone(
    registry, home, tmp_path, monkeypatch
):
    registry.start_trial("one", 0.5, now=0)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TABERNA_HOME")
    (tmp_path / ".env").write_text(f"TABERNA_HOME={home}\nTABERNA_MODEL=\n", "utf-8-sig")
    assert Locations().registry.lineup() == registry.lineup()
    monkeypatch.setenv("TABERNA_MODEL", "two")
    assert Locations().registry.lineup() == Lineup(tmp_path / "two")


@pytest.mark.parametrize(
    ("hits", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.883, 1)), (0, 0, (0, 1))],
)
def test_wilson_intervals(hits, total, interval):
    assert Proportion(hits, total).interval() == pytest.approx(interval, abs=1e-4)
