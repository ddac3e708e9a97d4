from pathlib import Path

import pandas as pd
import pytest

import sigweave


@pytest.fixture(scope="session")
def training(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return sigweave.simulate(out=tmp_path_factory.mktemp("my data"), proteins=8, inhibitors=2,
                             doses=2, ligand_combinations=2) / "training.csv"


@pytest.fixture
def data(training: Path) -> pd.DataFrame:
    return pd.read_csv(training)


@pytest.fixture(scope="session")
def run(training: Path) -> sigweave.Run:
    return sigweave.seldom(pd.read_csv(training), members=6, out=training.with_name("run.h5"))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
