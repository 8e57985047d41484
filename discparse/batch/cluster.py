"""Run tasks on Dask distributed."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from discparse.batch.plan import Task
from discparse.batch.work import Job, Outcome, failure, work
from discparse.errors import InputError, require

_LOOPBACK = "127.0.0.1"
_TASKS_PER_THREAD = 3


@contextmanager
def dask_client(workers: int | None, scheduler: str | None) -> Iterator[Any]:
    distributed = require("distributed", "dask")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        if scheduler is None:
            cluster = distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=_LOOPBACK,
                dashboard_address=f"{_LOOPBACK}:0",
                worker_dashboard_address=f"{_LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
            scheduler = stack.enter_context(cluster).scheduler_address
        try:
            client = distributed.Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{scheduler}: no Dask scheduler answers there; check the address") from error
        yield stack.enter_context(client)


def run_on(client: Any, job: Job, tasks: Iterable[Task]) -> Iterator[tuple[Task, list[Outcome]]]:
    """The results as they finish. Only a few tasks for each worker are under way, so memory stays flat."""
    distributed = require("distributed", "dask")
    remaining = iter(tasks)
    under_way: dict[Any, Task] = {}
    finished = distributed.as_completed(loop=client.loop)
    while True:
        room = _TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1) - len(under_way)
        for task in islice(remaining, max(room, 0)):
            future = client.submit(work, job, _Sealed(task.items), pure=False)
            under_way[future] = task
            finished.add(future)
        if not under_way:
            return
        future = next(finished)
        task = under_way.pop(future)
        try:
            yield task, future.result()
        except distributed.KilledWorker:
            yield task, [failure(item, "workers kept dying on it or on its neighbours") for item in task.items]
        except distributed.client.FutureCancelledError as error:
            raise InputError("the Dask scheduler went away; run the same command again to go on") from error


class _Sealed(tuple[Any, ...]):
    """Dask searches a plain list or tuple for tasks of its own, which is slow."""

    __slots__ = ()
