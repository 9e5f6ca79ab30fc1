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

from gpu_binaries import local_memory_of_kernels

BUILD = Path(os.environ["RUKH_BUILD"])
LIBRARY = BUILD / "lib/librocsparse.so"
IS_CUDA = os.environ["RUKH_GPU"] == "cuda"

# For each source, the mangled names of its main f32 and f16 kernels, and how many there are.
MAIN_KERNELS = {
    "sddmm/sddmm.cpp": (r"SddmmKernelI(f|NS_4HalfE)Li16E", 6),
    "spmm/spmm.cpp": (r"SpmmKernelI(f|NS_4HalfE)fLi\dELb1E", 3),
}
MATRIX_UNIT_SOURCES = ("sddmm/matrix_units.cpp", "spmm/matrix_units.cpp")

# The kernels of CUB and rocPRIM are not Rukh's to mend.
OWN_KERNEL = "_ZN4rukh3gpu3runI"


def build_command(source):
    """The build's own command for a kernel source, without its input and output, and that input."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    (entry,) = [c for c in commands if c["file"].endswith(f"kernels/gpu/{source}")]
    words = shlex.split(entry["command"])
    del words[words.index("-o") : words.index("-o") + 2]
    return [word for word in words if word not in ("-c", entry["file"])], entry["file"]


def run_in(folder, words):
    return subprocess.run(words, cwd=folder, text=True, capture_output=True, check=False)


@functools.cache
def assemblies(source):
    """The PTX for the build's newest architecture, or AMD's assembly for each."""
    words, file = build_command(source)
    if IS_CUDA:
        newest = re.findall(r"arch=(compute_\w+)", " ".join(words))[-1]
        words = [word for word in words if "arch=compute_" not in word]
        words += [f"-arch={newest}", "--ptx"]
    else:
        words += ["--cuda-device-only", "-S"]
    with tempfile.TemporaryDirectory() as folder:
        done = run_in(folder, [*words, file])
        assert done.returncode == 0, done.stderr
        return [path.read_text() for path in Path(folder).glob("*.ptx" if IS_CUDA else "*.s")]


def kernels_in(assembly):
    """Each kernel's mangled name and its code."""
    kernel = r"\.entry (\w+)\((.*?)^}" if IS_CUDA else r"^(_Z\w+): (.*?)^; ScratchSize"
    return re.findall(kernel, assembly, re.DOTALL | re.MULTILINE)


def matrix_instructions(assembly, is_bf16):
    """The instructions that a kernel for the matrix units has on the assembly's architecture."""
    if IS_CUDA:
        if not is_bf16:
            return {"wmma.mma.f32.f32", "wmma.load.shared.f16"}
        if int(re.search(r"\.target sm_(\d+)", assembly)[1]) < 80:
            return set()
        return {"wmma.mma.f32.bf16.bf16.f32", "wmma.load.shared.bf16"}
    architecture = re.search(r"amdhsa--(gfx[\w-]+)", assembly)[1]
    if not re.fullmatch(r"gfx9(08|0a|4.|50|-4-generic)", architecture):
        return set()
    if architecture == "gfx90a" or (is_bf16 and architecture == "gfx908"):
        return {"mfma.16x16x4.f32"}
    return {"mfma.16x16x16.bf16" if is_bf16 else "mfma.16x16x16.f16"}


def matrix_instructions_in(code):
    """Names them without the operands' orders, and alike for all of AMD's spellings."""
    wmma = re.findall(r"(wmma\.(?:mma|load))\S*m16n16k16(\S+)", code)
    mfma = re.findall(r"v_mfma_f32_(\d+x\d+x\d+)_?(b?f\d+)", code)
    return {"".join(parts) for parts in wmma} | {".".join(("mfma", *parts)) for parts in mfma}


def demangled(names):
    return subprocess.check_output(["c++filt"], input="\n".join(names), text=True).splitlines()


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

    def test_no_kernel_spills_or_has_local_memory(self):
        kernels = [k for k in local_memory_of_kernels(LIBRARY) if k[0].startswith(OWN_KERNEL)]
        # nvcc gives a kernel's stub on the host internal linkage.
        stubs = {name.replace("3gpuL3run", "3gpu3run") for name in symbols(LIBRARY)}
        launched = {name for name in stubs if name.startswith(OWN_KERNEL) and "." not in name}
        self.assertEqual({name for name, _ in kernels}, launched)
        self.assertTrue(kernels)
        faults = demangled(f"{size} bytes in {name}" for name, size in kernels if size > 0)
        self.assertFalse(faults, "\n".join(["", *faults]))

    def test_main_kernels_load_128_bits(self):
        wide_load = r"ld\.global\.nc\.v4\." if IS_CUDA else "global_load_(dwordx4|b128)"
        for source, (pattern, count) in MAIN_KERNELS.items():
            kernels = [kernel for text in assemblies(source) for kernel in kernels_in(text)]
            main = [(name, code) for name, code in kernels if re.search(pattern, name)]
            self.assertEqual(len({name for name, _ in main}), count)
            self.assertEqual([name for name, code in main if not re.search(wide_load, code)], [])

    def test_blocks_of_16_bits_take_the_matrix_units(self):
        for source in MATRIX_UNIT_SOURCES:
            self.assertTrue(assemblies(source))
            for assembly in assemblies(source):
                kernels = kernels_in(assembly)
                self.assertEqual(len(kernels), 6)
                for name, code in kernels:
                    wanted = matrix_instructions(assembly, is_bf16="Bfloat16" in name)
                    self.assertEqual(matrix_instructions_in(code), wanted, name)

    @unittest.skipIf(IS_CUDA, "Only AMD's cards have them")
    def test_kernels_use_no_half_registers(self):
        for source in MAIN_KERNELS:
            assembly = "".join(assemblies(source))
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
        command, _ = build_command("sddmm/sddmm.cpp")
        for qualifier in ("RUKH_DEVICE", ""):
            planted.write_text(f"""
                #include "kernels/gpu/arch/device.hpp"
                {qualifier} int64_t first(const rukh::IndexView& v) {{ return read(v, 0, 0); }}
            """)
            done = run_in(self.folder, [*command, "-c", planted])
            self.assertEqual(done.returncode == 0, qualifier != "", done.stderr)
        self.assertIn("__device__ function", done.stderr)


if __name__ == "__main__":
    unittest.main()
