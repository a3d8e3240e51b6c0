"""Ready-made similarities of rival values, from 0 to 1."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import coo_array

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.columns import Positions, as_strings
from tdaxioms_engine.data.implications import limit_pairs
from tdaxioms_engine.errors import unknown_name
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.summation import sum_by
from tdaxioms_engine.winners import largest_by_object

_GRAM = 3


def with_similarity(claims: Claims, name: str) -> Claims:
    if name not in SIMILARITIES:
        raise unknown_name("similarity", name, SIMILARITIES)
    limit_pairs(claims)
    return replace(claims, implications=SIMILARITIES[name](claims))


def mutual(claims: Claims) -> Claims:
    """With the mean of each two rivals' implications as their similarity. One below 0 counts as 0."""
    if (implied := claims.implications) is None:
        return claims
    return replace(claims, implications=((implied + implied.T) / 2).maximum(0).tocoo())


def _by_distance(claims: Claims) -> coo_array:
    """exp(-distance), in standard deviations of the object's values."""
    object_of, values = claims.object_of, _scaled(claims.object_of, claims.numbers)
    count = np.maximum(np.bincount(object_of, ~np.isnan(values)), 1)
    values = _scaled(object_of, values - (sum_by(object_of, np.nan_to_num(values)) / count)[object_of])
    deviation = np.sqrt(sum_by(object_of, np.nan_to_num(values) ** 2) / count)[object_of]
    first, second = _rivals(claims, ~np.isnan(values))
    distance = np.abs(values[first] - values[second]) / np.where(deviation > 0, deviation, 1)[first]
    return _matrix(claims, first, second, np.exp(-np.minimum(distance, 700)))


def _by_ratio(claims: Claims) -> coo_array:
    """The smaller over the larger, and 0 if their signs differ."""
    first, second = _rivals(claims, ~np.isnan(claims.numbers))
    values = _scaled(claims.object_of, claims.numbers)
    x, y = values[first], values[second]
    gap = np.divide(np.abs(x - y), np.maximum(np.abs(x), np.abs(y)), out=np.zeros(len(x)), where=x != y)
    return _matrix(claims, first, second, np.maximum(1 - gap, 0))


def _by_words(claims: Claims) -> coo_array:
    """The share of words in common."""
    texts = _texts(claims, np.arange(len(claims.object_of)))
    return _jaccard(claims, texts.with_columns(pl.col("token").str.extract_all(r"\w+")).explode("token"))


def _by_text(claims: Claims, facts: Positions | None = None) -> coo_array:
    """The share of runs of three characters in common, with a space at each end."""
    texts = _texts(claims, np.arange(len(claims.object_of)) if facts is None else facts)
    texts = texts.with_columns(token=" " + pl.col("token") + " ")
    starts = texts.with_columns(start=pl.int_ranges(pl.col("token").str.len_chars() - (_GRAM - 1))).explode("start")
    return _jaccard(claims, starts.select("fact", pl.col("token").str.slice(pl.col("start"), _GRAM)))


def _by_type(claims: Claims) -> coo_array:
    """By distance where all of an object's values are numbers, and otherwise by text."""
    numeric = _by_distance(claims).multiply(claims.is_numeric[:, None])
    return (numeric + _by_text(claims, np.flatnonzero(~claims.is_numeric))).tocoo()


SIMILARITIES: dict[str, Callable[[Claims], coo_array]] = {
    "auto": _by_type,
    "distance": _by_distance,
    "ratio": _by_ratio,
    "text": _by_text,
    "words": _by_words,
}


def _scaled(object_of: Positions, values: Floats) -> Floats:
    """By a power of two for each object, so that no square overflows, or is lost beside another object's."""
    largest = largest_by_object(object_of, np.nan_to_num(np.abs(values)))[object_of]
    return np.ldexp(values, -np.frexp(largest)[1])


def _rivals(claims: Claims, is_chosen: NDArray[np.bool_]) -> tuple[Positions, Positions]:
    chosen = np.flatnonzero(is_chosen)
    pairs, _ = _overlaps(claims, chosen, claims.object_of[chosen])
    return pairs.row, pairs.col


def _texts(claims: Claims, facts: Positions) -> pl.DataFrame:
    """Of those of the facts that have a rival."""
    facts = facts[np.bincount(claims.object_of)[claims.object_of[facts]] > 1]
    text = as_strings(claims.value_labels.gather(facts)).str.normalize("NFKC").str.to_lowercase()
    return pl.DataFrame({"fact": facts, "token": text.str.replace_all(r"\s+", " ").str.strip_chars()})


def _jaccard(claims: Claims, tokens: pl.DataFrame) -> coo_array:
    tokens = tokens.drop_nulls()
    facts = tokens["fact"].to_numpy()
    within_object = Coded.of_numbers(claims.object_of[facts]).paired(Coded.of(tokens["token"]))
    shared, sizes = _overlaps(claims, facts, within_object.codes)
    return _matrix(claims, shared.row, shared.col, shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data))


def _overlaps(claims: Claims, facts: Positions, groups: Positions) -> tuple[coo_array, Positions]:
    """For each two facts, how many groups both are in; and for each fact, how many it is in."""
    shape = len(claims.object_of), int(groups.max(initial=0)) + 1
    members = coo_array((np.ones(len(facts)), (facts, groups)), shape=shape).tocsr()
    members.data[:] = 1  # A fact may be listed twice in a group.
    shared = (members @ members.T).tocoo()
    differ = shared.row != shared.col
    return _matrix(claims, shared.row[differ], shared.col[differ], shared.data[differ]), np.diff(members.indptr)


def _matrix(claims: Claims, first: Positions, second: Positions, strengths: Floats) -> coo_array:
    return coo_array((strengths, (first, second)), shape=(len(claims.object_of),) * 2)
