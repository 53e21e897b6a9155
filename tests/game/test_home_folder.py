"""The save's folder is the one that every release has used."""

import os
import sys
from pathlib import Path

import pytest

from pente_cli.home import home_folder


@pytest.fixture(autouse=True)
def _no_pente_home(pente_home, monkeypatch):
    monkeypatch.setenv("PENTE_HOME", "")


@pytest.mark.skipif(sys.platform != "linux", reason="the folders of Linux")
@pytest.mark.parametrize(("setting", "folder"), [("", "home/.config"), ("{}/elsewhere", "elsewhere")])
def test_linux_follows_xdg_config_home_unless_it_is_empty(monkeypatch, tmp_path, setting, folder):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", setting.format(tmp_path))
    assert home_folder() == tmp_path / folder / "pente"
    assert not home_folder().exists()


def test_macos_ignores_xdg_config_home(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert home_folder() == Path.home() / "Library" / "Application Support" / "pente"


@pytest.mark.skipif(sys.platform != "win32", reason="the folders of Windows")
def test_windows_uses_the_roaming_folder():
    assert home_folder() == Path(os.environ["APPDATA"], "pente")
