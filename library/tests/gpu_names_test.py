"""Two GPU types of one name would compile, and the linker would keep the kernels of only one."""

import re
import unittest
from collections import Counter
from pathlib import Path

GPU = Path(__file__).resolve().parents[1] / "kernels/gpu"
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.MULTILINE | re.DOTALL)
DEFINITION = re.compile(r"^(?:struct|class) (?:alignas\(.*?\) )?(\w+)(?: :.*)? \{", re.MULTILINE)


def types_in(source):
    return DEFINITION.findall(UNNAMED_NAMESPACE.sub("", source))


class GpuNamesTest(unittest.TestCase):
    def test_no_two_files_define_one_type(self):
        # The platforms' headers in arch/ define the same types on purpose.
        files = [file for file in GPU.glob("*/*.?pp") if file.parent.name != "arch"]
        counts = Counter(name for file in files for name in types_in(file.read_text()))
        self.assertIn("ForEachKernel", counts)
        self.assertEqual([name for name, count in counts.items() if count > 1], [])


if __name__ == "__main__":
    unittest.main()
