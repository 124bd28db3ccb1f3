"""Serves a world from PostgreSQL, NATS and some nodes, all on loopback and in a temporary folder.

It prints their addresses, the `secret` that `troupe token` needs as TROUPE_WORLD_SECRET, and `ready`.
Then it takes commands, one to a line, answering each with `ok` or an error:

  add                                     starts another node
  stop N, kill N, pause N, resume N       node N drains, dies at once, is frozen, or carries on
  stop, kill or start nats or postgres
  quit                                    as does Ctrl+C: stops everything, and removes the folder
"""

import argparse
import ctypes
import os
import secrets
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Optional

Process = subprocess.Popen[str]

START_SECONDS = 60
PR_SET_PDEATHSIG = 1


class Fault(Exception):
    """What the user is told."""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def find_program(name: str) -> str:
    """Debian keeps its servers off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ.get("PATH", ""), "/usr/sbin"]))
    if found is None:
        raise Fault(f"{name} is not installed")
    return found


def spawn(words: list[str], last_signal: int = signal.SIGKILL, **options: Any) -> Process:
    """It does not hear Ctrl+C, and gets `last_signal` should this program die."""

    def follow_parent() -> None:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(last_signal))

    return subprocess.Popen(
        words, stdin=subprocess.DEVNULL, text=True, start_new_session=True, preexec_fn=follow_parent, **options
    )


def end(process: Optional[Process], number: int) -> None:
    if process is not None:
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        process.wait()


class Service:
    """A server that can be started again on the same port."""

    def __init__(self, words: list[str], log: Path, is_up: Callable[[], bool], kill: int, **options: Any) -> None:
        self.words, self.log, self.is_up, self.kill, self.options = words, log, is_up, kill, options
        self.process: Optional[Process] = None

    def start(self) -> None:
        if self.process is not None and self.process.poll() is None:
            return
        with self.log.open("a") as log:
            self.process = spawn(self.words, self.kill, stdout=log, stderr=log, **self.options)
        deadline = time.monotonic() + START_SECONDS
        while not self.is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise Fault(f"{self.words[0]} did not start:\n{self.log.read_text()}")
            time.sleep(0.02)


def make_certificate(folder: Path) -> tuple[Path, Path]:
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split()
    words += ["-addext", "subjectAltName=DNS:localhost", "-keyout", str(key), "-out", str(certificate)]
    subprocess.run(words, check=True, capture_output=True)
    return certificate, key


def make_nats(folder: Path, tls: Optional[tuple[Path, Path]]) -> tuple[Service, str]:
    port, password = free_port(), "p" + secrets.token_hex(16)
    lines = [f"listen: 127.0.0.1:{port}", f'authorization {{ user: troupe, password: "{password}" }}']
    if tls:
        lines.append(f'tls {{ cert_file: "{tls[0].name}", key_file: "{tls[1].name}" }}')
    (folder / "nats.conf").write_text("\n".join(lines) + "\n")

    def is_up() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    words = [find_program("nats-server"), "--config", "nats.conf"]
    url = f"tls://troupe:{password}@localhost:{port}" if tls else f"nats://troupe:{password}@127.0.0.1:{port}"
    return Service(words, folder / "nats.log", is_up, signal.SIGKILL, cwd=folder), url


def make_postgres(folder: Path, tls: Optional[tuple[Path, Path]]) -> tuple[Service, str]:
    port, password = free_port(), secrets.token_hex(16)
    (folder / "password").write_text(password)
    options: dict[str, Any] = {"cwd": folder}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
        options.update(user="nobody", group="nogroup", extra_groups=[])
        for path in [folder, *folder.iterdir()]:
            shutil.chown(path, "nobody")
    words = "-D data -U troupe --pwfile password -A scram-sha-256 -E UTF8 --locale C --no-sync".split()
    made = subprocess.run([find_program("initdb"), *words], capture_output=True, text=True, **options)
    if made.returncode != 0:
        raise Fault(made.stderr)

    words = [find_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
    url = f"postgres://troupe:{password}@127.0.0.1:{port}/postgres"
    if tls:
        words += ["--ssl=on", f"--ssl_cert_file={tls[0]}", f"--ssl_key_file={tls[1]}"]
        url = url.replace("127.0.0.1", "localhost") + f"?sslmode=verify-full&sslrootcert={tls[0]}"

    def is_up() -> bool:
        return subprocess.run([find_program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port), "-U", "troupe"]).returncode == 0

    # At SIGQUIT, all its processes quit at once and save nothing.
    return Service(words, folder / "postgres.log", is_up, signal.SIGQUIT, **options), url


class Cluster:
    def __init__(self, folder: Path, arguments: argparse.Namespace) -> None:
        self.folder, self.arguments = folder, arguments
        self.services: dict[str, Service] = {}
        self.nodes: list[Process] = []
        self.serve = [arguments.program, "serve", *filter(None, [arguments.world]), "--port", "0", "--no-open"]
        self.environment = {"TROUPE_WORLD_SECRET": secrets.token_hex(32), **os.environ}

    def start(self) -> None:
        tls = make_certificate(self.folder) if self.arguments.tls else None
        self.services["nats"], nats = make_nats(self.folder, tls)
        self.services["postgres"], database = make_postgres(self.folder, tls)
        for service in self.services.values():
            service.start()
        print(f"nats {nats}\ndatabase {database}\nsecret {self.environment['TROUPE_WORLD_SECRET']}")
        if tls:
            print(f"certificate {tls[0]}")
            self.serve += ["--nats-ca", str(tls[0])]
        # Other users can read a program's arguments, but not its environment.
        for flag, url, variable in ("--nats", nats, "NATS_PASSWORD"), ("--database", database, "PGPASSWORD"):
            self.environment[variable] = url.split(":")[2].split("@")[0]
            self.serve += [flag, url.replace(f"troupe:{self.environment[variable]}@", "")]
        self.environment.update(NATS_USER="troupe", PGUSER="troupe")
        inspectors = [self.add_node() for _ in range(self.arguments.nodes)]
        if inspectors:
            print(f"inspector {inspectors[0]}")

    def add_node(self) -> str:
        """Gives its inspector's address."""
        node = spawn(self.serve, stdout=subprocess.PIPE, env=self.environment)
        self.nodes.append(node)
        assert node.stdout is not None
        url, inspector = node.stdout.readline().strip(), node.stdout.readline().strip()
        if not inspector:
            raise Fault(f"node {len(self.nodes)} did not start")
        print(f"node {len(self.nodes)} {url}")
        return inspector

    def obey(self, verb: str, name: str = "", *more: str) -> None:
        service = self.services.get(name)
        node = self.nodes[int(name) - 1] if name.isdecimal() and 0 < int(name) <= len(self.nodes) else None
        if more:
            raise Fault("a command has two words at most")
        if verb == "add" and not name:
            self.add_node()
        elif service and verb == "start":
            service.start()
        elif service and verb in ("stop", "kill"):
            end(service.process, signal.SIGINT if verb == "stop" else service.kill)
        elif node and verb in ("stop", "kill"):
            end(node, signal.SIGTERM if verb == "stop" else signal.SIGKILL)
        elif node and verb in ("pause", "resume"):
            node.send_signal(signal.SIGSTOP if verb == "pause" else signal.SIGCONT)
        else:
            raise Fault("there is no such command, node or service; --help lists the commands")

    def take_commands(self) -> None:
        for line in sys.stdin:
            words = line.lower().split()
            if words == ["quit"]:
                return
            try:
                if words:
                    self.obey(*words)
                    print("ok")
            except Fault as fault:
                print(f"error: {fault}")
        mode = os.fstat(sys.stdin.fileno()).st_mode
        if not stat.S_ISFIFO(mode) and not stat.S_ISSOCK(mode):  # Otherwise, the program that drove this has gone.
            signal.pause()

    def stop(self) -> None:
        """Nothing need be saved, since the folder goes too."""
        for node in self.nodes:
            end(node, signal.SIGKILL)
        for service in self.services.values():
            end(service.process, service.kill)


def main() -> None:
    parser = argparse.ArgumentParser("tools/cluster", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("world", nargs="?", metavar="DIR", help="a folder with a world.json; by default, the example")
    parser.add_argument("--nodes", type=int, default=3, metavar="N", help="3 by default; 0 starts only the services")
    parser.add_argument("--tls", action="store_true", help="reach both services over TLS")
    parser.add_argument("--no-set-up", action="store_true", help="install and build nothing")
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build/troupe"), help="another troupe")
    arguments = parser.parse_args()
    sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)
    endings = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    for number in endings:
        signal.signal(number, lambda *_: sys.exit())

    # Root's own temporary folder may be closed to the user that PostgreSQL runs as.
    with tempfile.TemporaryDirectory(prefix="troupe-cluster-", dir="/tmp" if os.geteuid() == 0 else None) as folder:
        cluster = Cluster(Path(folder), arguments)
        try:
            cluster.start()
            print("ready")
            cluster.take_commands()
        except Fault as fault:
            sys.exit(f"tools/cluster: {fault}")
        finally:
            for number in endings:
                signal.signal(number, signal.SIG_IGN)
            cluster.stop()


if __name__ == "__main__":
    main()
