"""Reads what each kernel needs from the GPU code in a library, without a vendor's tools."""

import re
import struct
from typing import NamedTuple

MACHINE_CUDA = 190
MACHINE_AMD = 224
SYMBOL_TABLE = 2


class Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int


class Symbol(NamedTuple):
    name: int
    info: int
    other: int
    section: int
    address: int
    size: int


class Elf:
    """A 64-bit little-endian ELF file that starts somewhere in `data`."""

    def __init__(self, data, start):
        self.data = data
        self.start = start
        (table,) = struct.unpack_from("<Q", data, start + 0x28)
        size, count, self.section_names = struct.unpack_from("<3H", data, start + 0x3A)
        self.sections = [
            Section(*struct.unpack_from("<2I4QI", data, start + table + i * size))
            for i in range(count)
        ]

    def contents(self, section):
        first = self.start + section.offset
        return self.data[first : first + section.size]

    def string(self, table, offset):
        first = self.start + self.sections[table].offset + offset
        return self.data[first : self.data.index(0, first)].decode()

    def contents_of(self, name):
        found = [s for s in self.sections if self.string(self.section_names, s.name) == name]
        return b"".join(self.contents(section) for section in found)

    def symbols(self):
        """Each symbol's name, and the symbol."""
        (table,) = [section for section in self.sections if section.type == SYMBOL_TABLE]
        records = struct.iter_unpack("<I2BH2Q", self.contents(table))
        return [(self.string(table.link, record[0]), Symbol(*record)) for record in records]


def cuda_local_memory(cubin):
    """The section .nv.info is a list of attributes, among them each function's stack frame."""
    has_payload, frame_size = 4, 0x11
    symbols = cubin.symbols()
    attributes = cubin.contents_of(".nv.info")
    at = 0
    while at < len(attributes):
        form, attribute, size = struct.unpack_from("<2BH", attributes, at)
        if (form, attribute) == (has_payload, frame_size):
            symbol, local_bytes = struct.unpack_from("<2I", attributes, at + 4)
            yield symbols[symbol][0], local_bytes
        at += 4 + (size if form == has_payload else 0)


def amd_local_memory(code_object):
    """The second word of a kernel descriptor is the size of its private segment."""
    for name, symbol in code_object.symbols():
        if name.endswith(".kd"):
            section = code_object.sections[symbol.section]
            at = symbol.address - section.address + 4
            (local_bytes,) = struct.unpack_from("<I", code_object.contents(section), at)
            yield name.removesuffix(".kd"), local_bytes


def local_memory_of_kernels(library):
    """Each kernel's mangled name and a thread's bytes of local memory, spills included. A kernel
    comes once for each architecture."""
    host = Elf(library.read_bytes(), 0)
    readers = {MACHINE_CUDA: cuda_local_memory, MACHINE_AMD: amd_local_memory}
    data = host.contents_of(".nv_fatbin") + host.contents_of(".hip_fatbin")
    for header in re.finditer(b"\x7fELF\x02\x01\x01", data):
        (machine,) = struct.unpack_from("<H", data, header.start() + 0x12)
        yield from readers[machine](Elf(data, header.start()))
