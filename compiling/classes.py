"""The compiled classes, and which derives from which."""

import ast

from .source import SourceFile, decorators_of
from .structs import STRUCT, StructDefinition

HAS_VARS = "HasVars"  # The class in `engine/native_vars.py`.


class Classes:
    def __init__(self, files: list[SourceFile]) -> None:
        self._nodes = {node.name: node for file in files for node in file.classes}
        self._modules = {node.name: file.module_name for file in files for node in file.classes}
        if len(self._nodes) < sum(len(file.classes) for file in files):
            raise ValueError("two compiled classes have the same name")
        finals = {name for name, node in self._nodes.items() if "final" in decorators_of(node)}
        self._closed = self._with_bases(finals | set(filter(self.struct, self._nodes)))
        self._with_vars = self._with_bases(set(filter(self._has_vars, self._nodes)))

    def _bases(self, name: str) -> list[str]:
        return list(map(ast.unparse, self._nodes[name].bases)) if name in self._nodes else []

    def _with_bases(self, names: set[str]) -> set[str]:
        bases = {base for name in names for base in self._bases(name) if base in self._nodes}
        return names | self._with_bases(bases) if bases else names

    def is_open(self, name: str) -> bool:
        """Whether users may subclass it. It is no Struct, and neither final nor the base of one."""
        return name not in self._closed and all(map(self._is_open_base, self._bases(name)))

    def _is_open_base(self, name: str) -> bool:
        return name in self._nodes and self.is_open(name)

    def is_ordinary(self, name: str) -> bool:
        """Whether its instances have a `__dict__` in pure Python, and no foreign base."""
        node = self._nodes[name]
        is_bare = set(decorators_of(node)) <= {"final"}
        has_slots = any(ast.unparse(each).startswith("__slots__") for each in node.body)
        bases = [base for each in self._with_bases({name}) for base in self._bases(each)]
        return is_bare and not has_slots and all(base in self._nodes for base in bases)

    def _has_vars(self, name: str) -> bool:
        struct = self.struct(name)
        return struct.options.get("dict", False) if struct else self.is_ordinary(name)

    def needs_vars(self, name: str) -> bool:
        """Whether it has no base, and it or a subclass has a `__dict__` in pure Python."""
        return name in self._with_vars and not self._bases(name)

    def mypyc_flags(self, name: str) -> list[str]:
        struct = self.struct(name)
        flags = {
            "allow_interpreted_subclasses": self.is_open(name),
            "serializable": self.is_ordinary(name),
            "weakrefs": name == HAS_VARS,
            "acyclic": struct is not None and struct.options.get("gc") is False,
        }
        return [flag for flag, is_set in flags.items() if is_set]

    def struct(self, name: str) -> StructDefinition | None:
        bases = self._bases(name)
        base = next(filter(None, map(self.struct, bases)), None)
        if base or STRUCT in bases:
            return StructDefinition(self._nodes[name], self._modules[name], base)
        return None
