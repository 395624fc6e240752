"""Workers on a Dask cluster. Its scheduler gives the jobs of a worker that dies to the others."""

import hashlib
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from backroom.core.errors import BadInput
from backroom.engine.workers import Workers

T = TypeVar("T")

CONNECT_SECONDS = 10  # for the scheduler to answer
WORKERLESS_SECONDS = 60  # that a cluster may be without a worker, at the start or later
_LOOK_SECONDS = 5

_PACKAGE = Path(__file__).parents[1]
_LAYERS_THAT_WORK = ("core", "games", "engine", "bots", "study", "training")


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    """Its jobs are forgotten at the end, and the cluster is left running."""
    with _connect(address) as client:
        cluster = _Cluster(client, address)
        with cluster.explaining():
            width = cluster.await_workers()
        yield Workers(cluster, width)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("A cluster needs Dask, which comes with: pip install 'backroom[cluster]'") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what goes wrong is told in one line instead
    if not address.strip():  # Dask would start a cluster of its own
        raise BadInput("A cluster's address is that of its scheduler, such as tcp://10.0.0.5:8786.")
    try:
        is_encrypted = _check_address(address)
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        doubt = ", or its certificates and yours do not match" if is_encrypted else ""
        raise BadInput(f"No Dask scheduler answered at {address[:100]} within {CONNECT_SECONDS} s{doubt}.") from None
    except (ValueError, TypeError, AssertionError) as error:
        raise BadInput(f"{address[:100]!r} cannot be used as a scheduler's address: {str(error)[:200]}.") from None


def _check_address(address: str) -> bool:
    """Gives whether it is encrypted. A `Client` that finds these faults itself hangs at exit, with a traceback."""
    from distributed.comm.addressing import get_address_host_port, parse_address
    from distributed.security import Security

    get_address_host_port(address)
    security, is_encrypted = Security(), parse_address(address)[0] in ("tls", "wss")  # type: ignore[no-untyped-call]
    if security.require_encryption and not is_encrypted:
        raise ValueError("Dask's configuration requires encryption, so it must begin with tls://")
    try:
        context = security.get_connection_args("client")["ssl_context"]  # type: ignore[no-untyped-call]
    except OSError as error:
        raise ValueError(f"a certificate in Dask's configuration cannot be read ({error.strerror})") from None
    if is_encrypted and context is None:
        raise ValueError("Dask's configuration has no certificates, under distributed.comm.tls")
    return is_encrypted


class _Cluster:
    """Dask has an `Executor` of its own, but it waits for ever once the last worker has gone."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, work: Callable[[], T], /) -> "_ClusterJob[T]":
        # As bytes, and with a lambda, which travels by value, the scheduler has no need of Backroom.
        parcel = pickle.dumps(partial(_work_if_same_release, _release(), pickle.dumps(work)))
        with self.explaining():
            return _ClusterJob(self, self._client.submit(lambda parcel: pickle.loads(parcel)(), parcel, pure=False))

    def await_workers(self) -> int:
        """Counts their threads."""
        try:
            self._client.wait_for_workers(1, timeout=WORKERLESS_SECONDS)
        except TimeoutError:
            raise BadInput(f"The cluster at {self._address} has had no worker for {WORKERLESS_SECONDS} s.") from None
        return max(1, sum(self._client.nthreads().values()))

    @contextmanager
    def explaining(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise BadInput(f"Worker after worker died on one job, the last at {error.last_worker.address}.") from None
        except ModuleNotFoundError as error:
            raise BadInput(f"A worker lacks Backroom or a part of it: {error}.") from None
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running" or _is_cut_off(error):
                raise BadInput(f"The scheduler at {self._address} was lost before the work was done.") from None
            raise


class _ClusterJob(Generic[T]):
    def __init__(self, cluster: _Cluster, future: Any) -> None:
        self._cluster, self._future = cluster, future

    def result(self) -> T:
        with self._cluster.explaining():
            while True:
                try:
                    answer: T = self._future.result(timeout=_LOOK_SECONDS)
                except TimeoutError:
                    self._cluster.await_workers()
                else:
                    return answer

    def done(self) -> bool:
        return bool(self._future.done())

    def cancel(self) -> None:
        self._future.release()


def _is_cut_off(error: Exception) -> bool:
    from distributed.comm.core import CommClosedError

    return isinstance(error, CommClosedError | ConnectionError)


def _work_if_same_release(release: str, work: bytes) -> Any:
    """Checked with every job, since a worker may join at any time."""
    if release != _release():
        raise BadInput("A worker has another release of Backroom, or other networks, and would give other answers.")
    return pickle.loads(work)()


@cache
def _release() -> str:
    files = (path for layer in _LAYERS_THAT_WORK for path in (_PACKAGE / layer).rglob("*"))
    digests = (
        hashlib.sha256(path.read_bytes()).digest() for path in files if path.suffix in (".py", ".safetensors", ".txt")
    )
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()
