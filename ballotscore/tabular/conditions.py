"""The tests that `where` puts to a column, in a source or in a subset."""

import numpy as np

from ballotscore.config.models import Condition, Where
from ballotscore.election import Bools, Ints
from ballotscore.errors import Problems
from ballotscore.tabular.numbers import read_amounts
from ballotscore.tabular.table import Table
from ballotscore.text.names import fold
from ballotscore.text.phrase import Phrase


def passing(
    table: Table,
    rows: Ints | None,
    column: str,
    condition: Condition,
    decimal: str | None,
    problems: Problems,
) -> Bools:
    """Which of `rows` (None for all) pass."""
    values, codes = table.coded(column)
    wanted = None if condition.is_ is None else set(map(fold, condition.is_))
    unwanted = set(map(fold, condition.not_ or ()))
    keys = list(map(fold, values))
    good = np.array([(wanted is None or k in wanted) and k not in unwanted for k in keys], bool)
    codes = codes if rows is None else codes[rows]
    # One value is the usual test, and comparing is several times faster than looking up.
    kept: Bools = codes == int(good.argmax()) if good.sum() == 1 else good[codes]
    if condition.min is not None or condition.max is not None:
        amounts = read_amounts(
            table if rows is None else table.take(rows), column, decimal, problems
        )
        kept &= amounts >= (-np.inf if condition.min is None else condition.min)
        kept &= amounts <= (np.inf if condition.max is None else condition.max)
    return kept


def describe(where: Where) -> list[Phrase]:
    tests = []
    for column, condition in where.items():
        for key, test in condition.model_dump(by_alias=True, exclude_none=True).items():
            cells = isinstance(test, list) and [cell or Phrase("test.blank") for cell in test]
            value = cells or f"{test:.12g}"
            tests.append(Phrase(f"test.{key}", {"column": column, "value": value}))
    return tests
