"""The published judgement sets, for the tests that compare with published figures."""

import pytest

from wngraph import DataError
from wngraph.evaluation import sets


@pytest.fixture(scope="session")
def judgement_files():
    """Each pinned file's path. As for ``evaluate``, it is downloaded once if no folder has it."""
    try:
        return {name: sets.data_file(name) for name in sets.FILES}
    except DataError as error:
        pytest.skip(f"needs the judgement sets: {error}")
