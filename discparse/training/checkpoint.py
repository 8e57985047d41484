"""The state from which an interrupted run goes on."""

import pickle
from pathlib import Path
from typing import Any

import torch

from discparse.errors import InputError
from discparse.formats.files import atomic_write


class Checkpoint:
    """`run` describes the data and the settings. A checkpoint of another run is refused."""

    def __init__(self, folder: Path, run: dict[str, Any]) -> None:
        self._path, self._run = folder / "checkpoint.pt", run

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            if (self._path.parent / "config.json").exists():
                raise InputError(f"{self._path.parent}: holds a finished model; name another folder, or remove it")
            return None
        try:
            state: dict[str, Any] = torch.load(self._path, map_location="cpu", weights_only=True)
        except (RuntimeError, pickle.UnpicklingError, EOFError, OSError) as error:
            raise InputError(f"{self._path}: damaged; remove the folder to start afresh") from error
        if changed := [name for name, value in self._run.items() if state["run"].get(name, value) != value]:
            raise InputError(
                f"{self._path}: the interrupted run had another {' and '.join(changed)}; "
                "repeat its command, or name another folder"
            )
        return state

    def save(self, **state: Any) -> None:
        with atomic_write(self._path) as file:
            torch.save({"run": self._run, **state}, file)

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
