"""What the GPU compiler makes of the kernels, since no card is here to time them."""

import functools
import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["RUKH_BUILD"])
LIBRARY = BUILD / "lib/librocsparse.so"
IS_CUDA = os.environ["RUKH_GPU"] == "cuda"

# For each source, the mangled names of its main f32 and f16 kernels, and how many there are.
MAIN_KERNELS = {
    "sddmm/sddmm.cpp": (r"SddmmKernelI(f|NS_4HalfE)Li16E", 6),
    "spmm/spmm.cpp": (r"SpmmKernelI(f|NS_4HalfE)fLi\dELb1E", 3),
}


def compile_like(source, flags, folder, replacement=None):
    """Runs the build's own command for a kernel source, with other outputs."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    (entry,) = [c for c in commands if c["file"].endswith(f"kernels/gpu/{source}")]
    words = shlex.split(entry["command"])
    del words[words.index("-o") : words.index("-o") + 2]
    words.remove("-c")
    words[words.index(entry["file"])] = str(replacement or entry["file"])
    return subprocess.run(words + flags, cwd=folder, text=True, capture_output=True, check=False)


def cuda_kernels(source, folder):
    """Each kernel's name, its bytes of local memory, and whether it has 128-bit loads."""
    done = compile_like(source, ["-c", "--keep", "-Xptxas=-v"], folder)
    assert done.returncode == 0, done.stderr
    ptx = "".join(path.read_text() for path in folder.glob("*.ptx"))
    bodies = dict(re.findall(r"\.entry (\w+)\((.*?)^}", ptx, re.DOTALL | re.MULTILINE))
    report = r"properties for (\w+)\s+(\d+) bytes stack frame, (\d+) bytes spill stores"
    for name, stack, spills in re.findall(report, done.stderr):
        if name in bodies:
            yield name, int(stack) + int(spills), "ld.global.nc.v4." in bodies[name]


@functools.cache
def hip_assembly(source):
    with tempfile.TemporaryDirectory() as folder:
        done = compile_like(source, ["--cuda-device-only", "-S"], folder)
        assert done.returncode == 0, done.stderr
        return "".join(path.read_text() for path in Path(folder).glob("*.s"))


def hip_kernels(source):
    kernel = r"^(_Z\w+): (.*?)^; ScratchSize: (\d+)"
    for name, body, scratch in re.findall(kernel, hip_assembly(source), re.DOTALL | re.MULTILINE):
        yield name, int(scratch), bool(re.search("global_load_(dwordx4|b128)", body))


def symbols(*arguments):
    listing = subprocess.check_output(["nm", "--format=just-symbols", *arguments], text=True)
    return {line.split("@")[0] for line in listing.splitlines()}


def hip_major_version():
    dynamic = subprocess.check_output(["objdump", "-p", LIBRARY], text=True)
    return int(re.search(r"libamdhip64\.so\.(\d+)", dynamic)[1])


class GpuCodeTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_main_kernels_do_not_spill_and_load_128_bits(self):
        for source, (pattern, count) in MAIN_KERNELS.items():
            folder = self.folder / Path(source).stem
            folder.mkdir()
            kernels = cuda_kernels(source, folder) if IS_CUDA else hip_kernels(source)
            main = [kernel for kernel in kernels if re.search(pattern, kernel[0])]
            self.assertEqual(len({name for name, _, _ in main}), count)
            for name, local_bytes, has_wide_loads in main:
                with self.subTest(name):
                    self.assertEqual(local_bytes, 0)
                    self.assertTrue(has_wide_loads)

    @unittest.skipIf(IS_CUDA, "Only AMD's cards have them")
    def test_kernels_use_no_half_registers(self):
        for source in MAIN_KERNELS:
            assembly = hip_assembly(source)
            self.assertIn("s_endpgm", assembly)
            self.assertEqual(len(re.findall(r"\bv\d+\.[lh]\b", assembly)), 0)

    @unittest.skipIf(IS_CUDA or hip_major_version() < 7, "Only HIP 7 keeps an error pending")
    def test_sort_and_scan_leave_the_callers_hip_error(self):
        (primitives,) = BUILD.glob("library/**/backends/hip/primitives.cpp.o")
        checks = {name for name in symbols("-u", primitives) if name.endswith("LastError")}
        self.assertEqual(checks, {"hipExtGetLastError"})

    @unittest.skipUnless(IS_CUDA, "HIP's runtime is shared with the caller")
    def test_the_cuda_runtime_and_its_last_error_are_private(self):
        self.assertIn("cudaGetLastError", symbols("--defined-only", LIBRARY))
        self.assertEqual({name for name in symbols("-D", LIBRARY) if "cuda" in name}, set())

    def test_host_code_cannot_read_an_array(self):
        planted = self.folder / "planted.cpp"
        for qualifier in ("RUKH_DEVICE", ""):
            planted.write_text(f"""
                #include "kernels/gpu/arch/device.hpp"
                {qualifier} int64_t first(const rukh::IndexView& v) {{ return read(v, 0, 0); }}
            """)
            done = compile_like("sddmm/sddmm.cpp", ["-c"], self.folder, planted)
            self.assertEqual(done.returncode == 0, qualifier != "", done.stderr)
        self.assertIn("__device__ function", done.stderr)


if __name__ == "__main__":
    unittest.main()
