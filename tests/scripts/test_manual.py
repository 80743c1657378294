import re

import pytest
import srsly

from scripts.manual import api, tables

PAGE = "Before\n\n<!-- card.json: test | Measure -->\n| old |\n| --- |\n\nAfter\n"


def test_a_table_is_replaced_and_the_prose_is_kept(tmp_path):
    rows = {"F1": {"ours": 0.93812, "SVM": 0.84}, "texts": {"ours": 1355}}
    srsly.write_json(tmp_path / "card.json", {"test": rows})
    table = "| Measure | ours | SVM |\n| --- | --- | --- |\n| F1 | 0.938 | 0.840 |\n| texts | 1,355 |  |\n"
    written = tables.with_tables(PAGE, tmp_path)
    assert written == PAGE.replace("| old |\n| --- |\n", table)
    assert tables.with_tables(written, tmp_path) == written


def test_a_table_that_was_not_measured_stays(tmp_path):
    assert tables.with_tables(PAGE, tmp_path) == PAGE


def test_a_table_that_its_file_lacks_is_an_error(tmp_path):
    srsly.write_json(tmp_path / "card.json", {"other": {}})
    with pytest.raises(SystemExit, match="has no table 'test'"):
        tables.with_tables(PAGE, tmp_path)


def test_the_api_reference_is_that_of_the_docstrings(root):
    assert (root / "docs" / "api.md").read_text("utf8") == api.reference()


@pytest.mark.parametrize("kind", api.RESULTS)
def test_every_field_of_a_result_is_described(kind):
    fields = getattr(kind, "_fields", None) or kind.__dataclass_fields__
    assert set(fields) <= set(re.findall(r"`(\w+)`", kind.__doc__))
