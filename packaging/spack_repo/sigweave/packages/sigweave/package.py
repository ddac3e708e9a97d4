"""Spack's recipe for sigweave. docs/install.md says how to use it."""

import pathlib
from typing import List

from spack.package import conflicts, depends_on, license, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Sigweave(CMakePackage):  # type: ignore[misc]
    """Signalling networks and predictions from perturbation time courses."""

    # The checkout that holds this recipe.
    git = pathlib.Path(__file__).resolve().parents[5].as_uri()

    license("MIT")

    version("main", branch="main")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@4.4:", type="build")
    depends_on("catch2@2.13:", type="test")

    depends_on("mpi")
    depends_on("hdf5@1.10.7:1.10,1.12.1:")
    depends_on("sundials@6.4:7 +CVODE +openmp precision=double")
    depends_on("boost@1.74: +program_options")
    depends_on("nlohmann-json@3")
    depends_on("random123")
    depends_on("utf8proc")
    depends_on("zlib-api")
    depends_on("graphviz", type="run")
    # These change their interfaces often, so they are held to the versions tested.
    depends_on("eigen@3.4")
    depends_on("fmt@9")
    depends_on("highway@1.0.3")

    conflicts("%gcc@:15", msg="sigweave needs the C++23 of GCC 16")

    def cmake_args(self) -> List[str]:
        return [
            self.define("SIGWEAVE_TESTS", self.run_tests),
            self.define("SIGWEAVE_BENCHMARKS", False),
        ]
