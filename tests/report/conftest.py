import pytest

from tests.report.sample import sample_document
from wcsim.report.folder import write_report


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    """The sample report's folder in each language."""
    folders = {code: tmp_path_factory.mktemp(code) / "Größe 2" for code in ("en", "de")}
    for code, folder in folders.items():
        write_report(sample_document(code), folder)
    return folders
