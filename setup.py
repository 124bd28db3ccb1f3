"""Builds the wheel. Its compiled part is made in build/, so nothing that ./run has built is compiled again."""

import fcntl
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import pybind11
from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent
BUILD = ROOT / "build"


def project_version() -> str:
    return str(re.findall(r"project\(Troupe VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0])


def is_configured_here() -> bool:
    """A build folder holds absolute paths, so it is of no use once the project has moved."""
    cache = BUILD / "CMakeCache.txt"
    return cache.exists() and f"CMAKE_HOME_DIRECTORY:INTERNAL={ROOT}\n" in cache.read_text()


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        if shutil.which("cmake") is None:
            raise SystemExit("CMake is missing; tools/build_wheel installs all that the build needs")
        headers = f"-DTROUPE_PYTHON_HEADERS={sysconfig.get_path('include')};{pybind11.get_include()}"
        BUILD.mkdir(exist_ok=True)
        with open(BUILD / ".lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            fresh = [] if is_configured_here() else ["--fresh"]
            subprocess.run(["cmake", "--preset", "release", *fresh, headers], cwd=ROOT, check=True)
            subprocess.run(["cmake", "--build", BUILD, "--target", "troupe_python"], check=True)
            module = Path(self.get_ext_fullpath(extension.name))
            module.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(BUILD / "bindings/python/_core.so", module)


# A folder that lasted would keep, and pack, modules that have since been removed.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        version=project_version(),
        packages=["troupe"],
        package_dir={"troupe": "bindings/python/troupe"},
        package_data={"troupe": ["py.typed", "*.pyi"]},
        include_package_data=False,
        ext_modules=[Extension("troupe._core", sources=[])],
        cmdclass={"build_ext": BuildWithCMake},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
