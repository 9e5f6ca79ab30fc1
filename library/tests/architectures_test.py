"""Which back end and which GPUs a build chooses, with fakes of the vendors' tools."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = shutil.which(os.environ.get("CMAKE_COMMAND", "cmake"))

CUDA_12_4 = "sm_50 sm_61 sm_70 sm_75 sm_80 sm_86 sm_89 sm_90"
CUDA_12_8 = CUDA_12_4 + " sm_100 sm_101 sm_120"
CUDA_13 = "sm_75 sm_80 sm_86 sm_89 sm_90 sm_100 sm_110 sm_103 sm_120 sm_121"
HIP_5 = "gfx90a gfx1030"
HIP_7 = HIP_5 + " gfx942 gfx1100 gfx1103"
ROCMINFO = """
  Name:                    AMD Ryzen 9
  Name:                    gfx1100
      Name:                    amdgcn-amd-amdhsa--gfx1100
      Name:                    amdgcn-amd-amdhsa--gfx11-generic
"""


class Machine(unittest.TestCase):
    """Nothing is on its PATH but the fakes."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.messages = ""

    def script(self, name, body):
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def tool(self, name, output, status=0):
        self.script(name, f"echo '{output}'; exit {status}")

    def choose(self, function, variable, **settings):
        """The variable after a call of the function, or None if that stopped the build."""
        driver = self.folder / "driver.cmake"
        driver.write_text(f"""
            cmake_minimum_required(VERSION 3.25)
            include("{ROOT}/cmake/architectures.cmake")
            {function}()
            message(STATUS "${{{variable}}}")
        """)
        settings["CMAKE_IGNORE_PATH"] = "/usr/local/cuda/bin"
        done = subprocess.run(
            [CMAKE, *(f"-D{name}={value}" for name, value in settings.items()), "-P", driver],
            env={"PATH": self.folder, "ROCM_PATH": self.folder / "rocm"},
            text=True,
            capture_output=True,
            check=False,
        )
        self.messages = " ".join(done.stderr.split())
        return done.stdout.removeprefix("-- ").strip() if done.returncode == 0 else None


class CudaTest(Machine):
    def architectures(self, known, named="", variable="CMAKE_CUDA_ARCHITECTURES"):
        self.tool("nvcc", known)
        return self.choose(
            "choose_cuda_architectures",
            variable,
            CMAKE_CUDA_COMPILER="nvcc",
            RUKH_ARCHITECTURES=named,
        )

    def test_without_a_card_it_takes_the_common_ones_that_the_compiler_knows(self):
        self.assertEqual(self.architectures(CUDA_13), "75-real;80-real;90-real;100-real;120")
        self.assertEqual(self.architectures(CUDA_12_4), "75-real;80-real;90")

    def test_a_failing_tool_finds_no_card(self):
        self.tool("nvidia-smi", "Driver/library version mismatch. NVML version: 580.6", status=18)
        self.assertEqual(self.architectures(CUDA_12_4), "75-real;80-real;90")

    def test_each_kind_of_card_is_built_once(self):
        self.tool("nvidia-smi", "12.0\n8.6\n[N/A]\n8.6")
        self.assertEqual(self.architectures(CUDA_13), "86-real;120")
        self.assertEqual(self.messages, "")

    def test_an_unknown_card_gets_the_nearest_ptx_that_it_can_run(self):
        self.tool("nvidia-smi", "12.0")
        self.assertEqual(self.architectures(CUDA_12_4), "90")
        self.tool("nvidia-smi", "10.3\n12.0\n8.0")
        self.assertEqual(self.architectures(CUDA_12_8), "80-real;101;120")

    def test_the_library_is_told_its_oldest_ptx(self):
        self.assertEqual(self.architectures(CUDA_13, variable="oldest_ptx"), "120")
        self.assertEqual(self.architectures(CUDA_13, "sm_75", "oldest_ptx"), "75")
        self.tool("nvidia-smi", "12.0\n8.7")
        self.assertEqual(self.architectures(CUDA_12_8, variable="oldest_ptx"), "86")

    def test_a_card_that_is_too_old_stops_the_build_only_if_it_is_alone(self):
        self.tool("nvidia-smi", "6.1")
        self.assertIsNone(self.architectures(CUDA_12_4))
        self.assertIn("cannot build Rukh for sm_61.", self.messages)
        self.tool("nvidia-smi", "7.0\n9.0")
        self.assertEqual(self.architectures(CUDA_13), "90")
        self.assertIn("cannot build Rukh for sm_70.", self.messages)

    def test_named_architectures_come_before_the_card(self):
        self.tool("nvidia-smi", "8.6")
        self.assertEqual(self.architectures(CUDA_13, "sm_100;sm_90a"), "90a-real;100")
        self.assertIsNone(self.architectures(CUDA_12_4, "sm_90;sm_100"))
        self.assertIn("cannot build Rukh for sm_100.", self.messages)


class HipTest(Machine):
    def architectures(self, known, named=""):
        accepted = "|".join(f"--offload-arch={name}" for name in known.split())
        self.script("clang++", f"for word; do case $word in {accepted}) exit 0; esac; done; exit 1")
        return self.choose(
            "choose_hip_architectures",
            "CMAKE_HIP_ARCHITECTURES",
            CMAKE_HIP_COMPILER="clang++",
            RUKH_ARCHITECTURES=named,
        )

    def test_without_a_card_it_takes_the_common_ones_that_the_compiler_knows(self):
        self.tool("rocm_agent_enumerator", "gfx000")
        self.assertEqual(self.architectures(HIP_7), "gfx90a;gfx942;gfx1030;gfx1100")
        self.assertEqual(self.architectures(HIP_5), "gfx90a;gfx1030")
        self.assertEqual(self.messages, "")

    def test_each_kind_of_card_is_built_once(self):
        self.tool("rocm_agent_enumerator", "gfx000\ngfx942\ngfx90a\ngfx942")
        self.assertEqual(self.architectures(HIP_7), "gfx942;gfx90a")

    def test_the_next_tool_is_asked_when_one_fails_or_finds_nothing(self):
        self.tool("amdgpu-arch", "gfx942", status=1)
        self.tool("rocm_agent_enumerator", "gfx000")
        self.tool("rocminfo", ROCMINFO)
        self.assertEqual(self.architectures(HIP_7), "gfx1100")
        self.assertEqual(self.messages, "")

    def test_a_card_that_is_too_new_stops_the_build_only_if_it_is_alone(self):
        self.tool("amdgpu-arch", "gfx942")
        self.assertIsNone(self.architectures(HIP_5))
        self.assertIn("cannot build Rukh for gfx942.", self.messages)
        self.tool("amdgpu-arch", "gfx1103\ngfx1030")
        self.assertEqual(self.architectures(HIP_5), "gfx1030")
        self.assertIn("cannot build Rukh for gfx1103.", self.messages)

    def test_named_architectures_come_before_the_card(self):
        self.tool("amdgpu-arch", "gfx942")
        self.assertEqual(self.architectures(HIP_5, "gfx1030"), "gfx1030")
        self.assertIsNone(self.architectures(HIP_5, "gfx1030;gfx1100"))
        self.assertIn("cannot build Rukh for gfx1100.", self.messages)


class BackendTest(Machine):
    def backend(self):
        return self.choose("choose_backend", "RUKH_BACKEND")

    def install_rocprim(self):
        headers = self.folder / "rocm/include/rocprim"
        headers.mkdir(parents=True)
        (headers / "rocprim.hpp").touch()

    def test_toolkits_without_a_card_give_the_cpu(self):
        self.tool("nvcc", "")
        self.tool("hipcc", "")
        self.install_rocprim()
        self.assertEqual(self.backend(), "cpu")
        self.assertEqual(self.messages, "")

    def test_an_nvidia_card_needs_nvcc(self):
        self.tool("nvidia-smi", "9.0")
        self.assertEqual(self.backend(), "cpu")
        self.assertIn("no toolkit", self.messages)
        self.tool("nvcc", "")
        self.assertEqual(self.backend(), "cuda")

    def test_an_amd_card_needs_hipcc_and_rocprim(self):
        self.tool("rocminfo", ROCMINFO)
        self.tool("hipcc", "")
        self.assertEqual(self.backend(), "cpu")
        self.assertIn("no toolkit", self.messages)
        self.install_rocprim()
        self.assertEqual(self.backend(), "hip")
        (self.folder / "hipcc").unlink()
        self.assertEqual(self.backend(), "cpu")


if __name__ == "__main__":
    unittest.main()
