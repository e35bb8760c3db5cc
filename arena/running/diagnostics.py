"""What a long run says about itself, to a structlog logger. Without one, none is imported."""

from typing import Any, Protocol


class Logger(Protocol):
    def bind(self, **values: Any) -> "Logger": ...

    def info(self, event: str, **values: Any) -> Any: ...

    def warning(self, event: str, **values: Any) -> Any: ...


class SilentLogger:
    def bind(self, **values: Any) -> Logger:
        return self

    def info(self, event: str, **values: Any) -> None:
        pass

    warning = info
