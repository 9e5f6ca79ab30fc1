"""Runs the manual's snippets and commands against an installed copy of the build in RUKH_BUILD.

test_examples.py runs the Python snippets, and CI the commands that build Rukh.
"""

import gzip
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BUILD = Path(os.environ["RUKH_BUILD"])
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

MATRIX = b"%%MatrixMarket matrix coordinate real general\n2 3 3\n1 1 1\n1 3 2\n2 2 3\n"
HIPIFIED = (ROOT / "clients/tests/package/hipsparse.c").read_text()
HIPIFIED_PRINTS = "16 15\n"


def blocks(page, language):
    return [code for its, code in BLOCK.findall(page.read_text()) if its == language]


def block(page, language, words=""):
    """The one block of a page that has these words."""
    (code,) = (code for code in blocks(ROOT / page, language) if words in code)
    return code


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def cut_down(commands):
    """The bench's commands on small matrices, less what needs a card."""
    commands = re.sub(
        r"( -[mnk]| --dim[xyz]) (\d+)", lambda size: f"{size[1]} {min(int(size[2]), 20)}", commands
    )
    commands = re.sub(r"MATRIX(\.\.\.)?", "cora.mtx.gz", commands)
    return commands.replace("--compare vendor", "")


class PagesTest(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_named_sources_exist(self):
        trees = ("library", "clients", "include", "scripts", "cmake")
        files = [str(file) for tree in trees for file in (ROOT / tree).rglob("*")]
        source = re.compile(r"`(scripts/[\w/.-]+|\w[\w/-]*\.(?:[ch]pp|[ch]|py|cmake))`")
        for page in PAGES:
            for name in source.findall(prose(page)):
                with self.subTest(page=page.name, name=name):
                    self.assertTrue(any(file.endswith(f"/{name}") for file in files))

    def test_readme_shows_the_sample(self):
        self.assertEqual(block("README.md", "c"), (ROOT / "clients/samples/sddmm.c").read_text())


class SnippetsTest(unittest.TestCase):
    """Each test starts in a folder that looks like the checkout, with Rukh in ~/.local."""

    @classmethod
    def setUpClass(cls):
        home = tempfile.TemporaryDirectory()
        cls.addClassCleanup(home.cleanup)
        cls.home = Path(home.name)
        cls.prefix = cls.home / ".local"
        # Naming the component leaves alone the manifest of the user's own installation.
        install = ["cmake", "--install", BUILD, "--prefix", "/.local", "--component", "Unspecified"]
        staged = os.environ | {"DESTDIR": home.name}
        subprocess.run(install, env=staged, stdout=subprocess.DEVNULL, check=True)
        cls.libraries = next(cls.prefix.rglob("librocsparse.so")).parent

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.home))
        (self.folder / "clients").symlink_to(ROOT / "clients")
        (self.folder / "build").mkdir()
        (self.folder / "build/cpu").symlink_to(BUILD)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def shell(self, commands):
        environment = os.environ | {
            "HOME": str(self.home),
            "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
            "CMAKE_PREFIX_PATH": str(self.prefix),
            "PKG_CONFIG_PATH": f"{self.libraries}/pkgconfig",
            "LD_LIBRARY_PATH": str(self.libraries),
        }
        # The manual's paths are for `lib`, which some systems call otherwise.
        commands = commands.replace(".local/lib", str(self.libraries.relative_to(self.home)))
        done = subprocess.run(
            ["bash", "-ec", commands],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
        self.assertEqual(done.returncode, 0, f"{commands}\n{done.stdout}{done.stderr}")
        return done.stdout

    def through_cmake(self, project):
        self.write("CMakeLists.txt", project)
        self.shell("cmake -B app && cmake --build app")
        return self.shell("app/app")

    def test_samples(self):
        self.assertEqual(self.shell(block("README.md", "sh", "sddmm.c")), "1 3 4\n")
        self.assertIn("iterations", self.shell(block("docs/solves.md", "sh")))

    def test_c_snippets(self):
        frame = HERE / "snippets.c"
        for page in ROOT.glob("docs/*.md"):
            for number, code in enumerate(blocks(page, "c"), 1):
                name = f"{page.stem}-{number}.c"
                self.assertTrue(f'#include "{name}"' in frame.read_text(), f"{frame} lacks {name}")
                self.write(name, code)
        shutil.copy(frame, self.folder)
        self.shell("cc -std=c99 -Wall -Werror snippets.c $(pkg-config --cflags --libs rocsparse)")
        self.assertEqual(self.shell("./a.out"), "passed\n")

    def test_linking_with_pkg_config(self):
        self.write("app.cpp", HIPIFIED)
        self.shell(block("docs/building.md", "sh", "app.cpp"))
        self.assertEqual(self.shell("./a.out && rm a.out"), HIPIFIED_PRINTS)
        self.write("app.c", HIPIFIED)
        self.shell(block("docs/porting.md", "sh").replace("hipify-perl", "cat"))
        self.assertEqual(self.shell("./a.out"), HIPIFIED_PRINTS)

    def test_linking_with_cmake(self):
        self.write("app.c", HIPIFIED)
        project = (
            "cmake_minimum_required(VERSION 3.25)\nproject(app C)\nadd_executable(app app.c)\n"
        )
        project += block("docs/building.md", "cmake", "find_package")
        self.assertEqual(self.through_cmake(project), HIPIFIED_PRINTS)

    @unittest.skipUnless(shutil.which("gfortran"), "there is no gfortran")
    def test_fortran(self):
        self.write("main.f90", block("docs/fortran.md", "fortran"))
        self.assertEqual(self.through_cmake(block("docs/fortran.md", "cmake")), "32.0 30.0\n")
        self.shell(block("docs/fortran.md", "sh"))
        self.assertEqual(self.shell("./a.out"), "32.0 30.0\n")

    def test_bench_commands(self):
        (self.folder / "cora.mtx.gz").write_bytes(gzip.compress(MATRIX))
        found = [code for page in PAGES for code in blocks(page, "sh") if "-bench -f" in code]
        self.assertGreater(len(found), 1)
        for commands in found:
            with self.subTest(commands):
                printed = self.shell(cut_down(commands))
                # A sweep prints no table.
                for sweep in self.folder.glob("*.json"):
                    printed += sweep.read_text()
                    sweep.unlink()
                self.assertGreaterEqual(printed.count("verified"), commands.count("-bench -f"))


if __name__ == "__main__":
    unittest.main()
