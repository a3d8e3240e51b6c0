"""The networks of one shape, up to renaming, for users to list or count."""

from collections.abc import Iterable, Iterator, Sequence

from tdaxioms.batch import Batch
from tdaxioms.errors import InputError, TooLargeError
from tdaxioms.labels import large_number
from tdaxioms.network import Network
from tdaxioms.restrictions import allowed, restrictions
from tdaxioms.search.counting import at_least, count_of_shape
from tdaxioms.search.shapes import is_possible
from tdaxioms.verdicts.scope import MAX_NODES

MAX_COUNTED_SOURCES = 20
MAX_FILTERED = 200_000_000


def networks(
    sources: int, values: Sequence[int], *, claims: int | None = None, where: str | Iterable[str] = ()
) -> Iterator[Network]:
    """One network of each renaming class, with these many sources and facts for each object, fewest claims first.

    They are made as they are needed, in bounded memory.

    Examples
    --------
    >>> import tdaxioms as td
    >>> len(list(td.networks(3, [2, 2])))
    30
    """
    _check(sources, values, claims)
    batches = _batches(sources, values, claims, where)
    return (batch.network(column) for batch in batches for column in range(len(batch)))


def count_networks(
    sources: int, values: Sequence[int], *, claims: int | None = None, where: str | Iterable[str] = ()
) -> int:
    """How many `networks` gives. Without restrictions it comes from a formula, and nothing is listed.

    Examples
    --------
    >>> import tdaxioms as td
    >>> td.count_networks(7, [2, 2, 2, 2])
    15677963
    """
    _check(sources, values, claims)
    if min(sources, claims or sources) > MAX_COUNTED_SOURCES:
        least = at_least(sources, values)
        bound = f" This shape has at least {large_number(least)} networks." if least > 1 and not claims else ""
        raise TooLargeError(f"Networks are counted for up to {MAX_COUNTED_SOURCES} sources.{bound}")
    count = count_of_shape(sources, values, claims)
    if not restrictions(where):
        return count
    if count > MAX_FILTERED:
        raise TooLargeError(
            f"Counting with restrictions tests each of the shape's {large_number(count)} networks, "
            f"and the limit is {MAX_FILTERED:,}."
        )
    return sum(map(len, _batches(sources, values, claims, where)))


def _batches(sources: int, values: Sequence[int], claims: int | None, where: str | Iterable[str]) -> Iterator[Batch]:
    from tdaxioms.search.enumeration import of_shape  # It loads numba, which a count does not need.

    wanted = restrictions(where)
    counts = [claims] if claims else range(1, sources * len(values) + 1)
    possible = (count for count in counts if is_possible(sources, tuple(values), count, wanted))
    return (batch.filter(allowed(wanted, batch)) for count in possible for batch in of_shape(sources, values, count))


def _check(sources: int, values: Sequence[int], claims: int | None) -> None:
    if type(sources) is not int or not 1 <= sources <= MAX_NODES:
        raise InputError(f"The number of sources must be a whole number from 1 to {MAX_NODES}, not {sources!r}.")
    if not isinstance(values, Sequence) or not all(type(facts) is int and facts >= 0 for facts in values):
        raise InputError(f"`values` lists each object's number of facts, as in [2, 2, 3], but it is {values!r}.")
    if not 1 <= sum(values) <= MAX_NODES or len(values) > MAX_NODES:
        raise InputError(f"A shape needs from 1 to {MAX_NODES} facts, on at most {MAX_NODES} objects.")
    if claims is not None and (type(claims) is not int or not 1 <= claims <= MAX_NODES**2):
        raise InputError(f"The number of claims must be a whole number from 1 to {MAX_NODES**2:,}, not {claims!r}.")
