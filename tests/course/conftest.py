"""The command, run in this process, in an empty folder."""

from types import SimpleNamespace

import pytest

from wordsearch_lab.cli import main


@pytest.fixture
def wordsearch(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        capsys.readouterr()
        status = main(list(map(str, args)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
