"""Stands in for other people's functions, as their modules are imported."""

import functools
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Handler = Callable[["Call"], Any]


class Call:
    """One call that has been stepped into. Its arguments can be read and changed by name before it runs."""

    def __init__(
        self, function: "Any", names: "list[str] | None", arguments: "Any", options: "dict[str, Any]"
    ) -> None:
        self.function, self.arguments, self.options = function, list(arguments), options
        self._names = names

    @property
    def names(self) -> "list[str]":
        """The names of its parameters, in order."""
        if self._names is None:
            import inspect

            self._names = list(inspect.signature(self.function).parameters)
        return self._names

    def _position(self, name: str) -> "int | None":
        is_positional = name in self.names[: len(self.arguments)]
        return self.names.index(name) if is_positional else None

    def get(self, name: str, default: "Any" = None) -> "Any":
        position = self._position(name)
        return self.options.get(name, default) if position is None else self.arguments[position]

    def set(self, name: str, value: "Any") -> None:
        position = self._position(name)
        if position is None:
            self.options[name] = value
        else:
            self.arguments[position] = value

    def run(self) -> "Any":
        return self.function(*self.arguments, **self.options)


class StandIn:
    """Takes the place of a native function or class. Like those, it does not become a method in a class."""

    autograph_info__ = None  # which has AutoGraph call it as it is

    def __init__(self, original: "Any", handler: "Handler", names: "list[str] | None") -> None:
        self.__wrapped__, self._handler, self._names = original, handler, names
        self.__doc__ = original.__doc__

    def __call__(*arguments: "Any", **options: "Any") -> "Any":  # an option may be named "self"
        self = arguments[0]
        return self._handler(Call(self.__wrapped__, self._names, arguments[1:], options))

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.__wrapped__, name)

    def __instancecheck__(self, instance: "Any") -> bool:
        return isinstance(instance, self.__wrapped__)

    def __mro_entries__(self, bases: "Any") -> "Any":
        return (self.__wrapped__,)

    def __reduce__(self) -> str:
        return str(self.__wrapped__.__name__)


def step_in(module: "Any", name: str, handler: "Handler", parameters: "str | None" = None) -> None:
    """Has `handler` take each call of `name`, such as "Saver.save", if this release of the module has it.

    `parameters` names the first ones of a native function, which has no signature.
    """
    owner_name, _, name = name.rpartition(".")
    owner = vars(module).get(owner_name) if owner_name else module
    original = vars(owner).get(name) if owner else None
    names = None if parameters is None else parameters.split()
    if isinstance(original, staticmethod):
        setattr(owner, name, staticmethod(_wrapped(original.__func__, handler, names)))
    elif isinstance(original, type(step_in)):
        handlers = vars(original).get("_gemmgui_handlers", ())
        if handler not in handlers:  # one class may be found through several modules
            replacement = _wrapped(original, handler, names)
            replacement._gemmgui_handlers = (*handlers, handler)
            setattr(owner, name, replacement)
    elif callable(original):
        stand_in = StandIn(original, handler, names)
        stand_in.__module__ = module.__name__  # where pickle looks for it
        setattr(owner, name, stand_in)


def _wrapped(original: "Any", handler: "Handler", names: "list[str] | None") -> "Any":
    known = [names]  # a signature is slow to read, so it is read once

    @functools.wraps(original)  # which also tells AutoGraph whose function this is
    def replacement(*arguments: "Any", **options: "Any") -> "Any":
        call = Call(original, known[0], arguments, options)
        try:
            return handler(call)
        finally:
            known[0] = call._names

    return replacement


class _Loader:
    """Loads a module as its own loader does, and then has the actions change it."""

    def __init__(self, loader: "Any", actions: "list[Callable[[Any], None]]") -> None:
        self._loader, self._actions = loader, actions

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._loader, name)

    def exec_module(self, module: "Any") -> None:
        module.__spec__.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        for action in self._actions:
            action(sys.modules.get(module.__spec__.name, module))


class _Watcher:
    """Waits for modules, since importing TensorFlow early would change the program."""

    def __init__(self) -> None:
        self.actions = []  # type: list[tuple[Any, Callable[[Any], None]]]
        self.compilers = []  # type: list[tuple[Any, Any]]  # loaders that take the place of a module's own
        self._searching = set()  # type: set[str]

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        actions = [action for pattern, action in self.actions if pattern.fullmatch(name)]
        compilers = [compiler for pattern, compiler in self.compilers if pattern.fullmatch(name)]
        if name in self._searching or not (actions or compilers):
            return None
        self._searching.add(name)
        try:
            finders = [each for each in sys.meta_path if hasattr(each, "find_spec")]
            spec = next(filter(None, (each.find_spec(name, path, target) for each in finders)), None)
        finally:
            self._searching.discard(name)
        if spec and hasattr(spec.loader, "exec_module"):
            is_source = os.path.splitext(spec.origin or "")[1] == ".py"
            loader = compilers[0](name, spec.origin) if compilers and is_source else spec.loader
            spec.loader = _Loader(loader, actions)  # type: ignore[assignment]
        return spec


WATCHER = _Watcher()


def after_import(pattern: str, action: "Callable[[Any], None]") -> None:
    """Gives `action` each module whose whole name matches, before anyone else can use it."""
    compiled = re.compile(pattern)
    WATCHER.actions.append((compiled, action))
    for name in [name for name in sys.modules if compiled.fullmatch(name)]:
        action(sys.modules[name])


def step_in_later(pattern: str, handlers: "dict[str, Handler]") -> None:
    """Does `step_in` for each name, in every module that matches."""

    def change(module: "Any") -> None:
        for name, handler in handlers.items():
            step_in(module, name, handler)

    after_import(pattern, change)
