import pytest

from support.table import tables_in_use


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that passes must also have used exactly the rolls that it scripted."""
    tables_in_use.clear()
    result = yield
    errors = [error for table in tables_in_use for error in table.script_errors()]
    assert not errors
    return result
