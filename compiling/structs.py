"""The methods that msgspec gives a Struct, written out for mypyc, each on one line."""

import ast
import builtins
from typing import NamedTuple

STRUCT = "msgspec.Struct"
# Any other would make the two builds differ, so such a Struct belongs in an uncompiled module.
OPTIONS = {
    "frozen",
    "eq",
    "gc",
    "cache_hash",
    "dict",
    "kw_only",
    "omit_defaults",
    "repr_omit_defaults",
}
SMALL_INT = 2**48 - 1  # mypyc keeps a larger one on the heap.


class StructField(NamedTuple):
    name: str
    annotation: str
    default: str | None

    @property
    def parameter(self) -> str:
        declared = f"{self.name}: {'_typing.Any' if self.is_optional_number else self.annotation}"
        return declared if self.default is None else f"{declared} = {self.default}"

    @property
    def is_optional_number(self) -> bool:
        """Users build options by hand, maybe from NumPy's numbers, which mypyc would refuse."""
        return self.default is not None and self.annotation.removesuffix(" | None") == "int"

    @property
    def assignment(self) -> str:
        if not self.is_optional_number:
            # Not annotated: were it declared by a base too, the collector would count it twice.
            return f"self.{self.name} = {self.name}"
        is_exact = f"type({self.name}) is int or {self.name} is None"
        value = f"{self.name} if {is_exact} else _exact_number({self.name})"
        value = f"_typing.cast({self.annotation!r}, {value})"
        return f"self.{self.name}: {self.annotation} = {value}"

    @property
    def is_in_use(self) -> str:
        if self.default is None:
            return "True"
        return f"self.{self.name} {'is not' if self.default == 'None' else '!='} {self.default}"


class StructDefinition:
    def __init__(self, node: ast.ClassDef, module: str, base: "StructDefinition | None") -> None:
        self.name, self.module, self.base = node.name, module, base
        self.options: dict[str | None, bool] = dict(base.options) if base else {"eq": True}
        self.options |= {each.arg: ast.literal_eval(each.value) for each in node.keywords}
        if unknown := self.options.keys() - OPTIONS:
            raise ValueError(f"{module}.{self.name} can't be compiled with {unknown}")
        self.own_fields = [
            StructField(
                ast.unparse(each.target),
                ast.unparse(each.annotation),
                ast.unparse(each.value) if each.value else None,
            )
            for each in node.body
            if isinstance(each, ast.AnnAssign)
        ]
        self.inherited_fields: list[StructField] = base.fields if base else []
        self.fields: list[StructField] = self.inherited_fields + self.own_fields
        self._values = "".join(f"self.{field.name}, " for field in self.fields)

    def attributes(self) -> list[str]:
        is_cached = self.options.get("cache_hash")
        return [f"_hash_of_{self.name}: int = 0"] if is_cached else []

    def methods(self) -> list[str]:
        if not self.fields:
            return []
        methods = [self._init(), self._copy()]
        if self.options["eq"]:
            methods.append(self._eq())
        if self.options["eq"] and self.options.get("frozen"):
            methods.append(self._hash())
        if self.options.get("omit_defaults"):
            methods.append(self._fields_in_use())
        return methods

    def _init(self) -> str:
        star = "*, " if self.options.get("kw_only") else ""
        parameters = star + ", ".join(field.parameter for field in self.fields)
        body = [field.assignment for field in self.own_fields]
        if self.inherited_fields:
            inherited = ", ".join(f"{it.name}={it.name}" for it in self.inherited_fields)
            body.insert(0, f"super().__init__({inherited})")
        else:
            body.append("self._kept: object = None")  # See `engine/native_fields.py`.
        return f"def __init__(self, {parameters}) -> None: {'; '.join(body)}"

    def _copy(self) -> str:
        arguments = ", ".join(f"{field.name}=self.{field.name}" for field in self.fields)
        return f"def __copy__(self) -> _typing.Any: return {self.name}({arguments})"

    def _eq(self) -> str:
        alike = " and ".join(f"self.{field.name} == other.{field.name}" for field in self.fields)
        test = f"True if self is other else ({alike}) if type(other) is {self.name}"
        test += " else NotImplemented"
        return f"def __eq__(self, other: object) -> _typing.Any: return {test}"

    def _hash(self) -> str:
        body = f"return hash(({self._values}))"
        if self.options.get("cache_hash"):
            kept = f"self._hash_of_{self.name}"
            body = f"{kept} = {kept} or hash(({self._values})) & {SMALL_INT}; return {kept}"
        return f"def __hash__(self) -> int: {body}"

    def _fields_in_use(self) -> str:
        bits = [f"({1 << bit} if {it.is_in_use} else 0)" for bit, it in enumerate(self.fields)]
        return f"def _fields_in_use(self) -> int: return {' | '.join(bits)}"

    def completion(self) -> str:
        """The lines that add, once it is imported, all that needn't be quick."""
        defaults = ", ".join(f"{it.name!r}: {it.default}" for it in self.own_fields if it.default)
        flags = [
            f"{it}=True" for it in ("frozen", "omit_defaults", "kw_only") if self.options.get(it)
        ]
        arguments = ", ".join([self.name, f"{{{defaults}}}", *flags])
        return "\n".join([*self._imports(), f"_classes.complete_record({arguments})"])

    def _imports(self) -> list[str]:
        """Of the types of the fields that it inherits from another module."""
        if not self.base or self.base.module == self.module:
            return []
        trees = [ast.parse(field.annotation) for field in self.inherited_fields]
        names = {it.id for tree in trees for it in ast.walk(tree) if isinstance(it, ast.Name)}
        return [f"from {self.base.module} import {it}" for it in sorted(names - {*dir(builtins)})]
