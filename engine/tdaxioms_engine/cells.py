"""Which entries of the confusion matrices each candidate value bears on.

An utterance is a source with a label that it gives, and an entry is an utterance with a true label. Sums are exact,
so that the order of the claims cannot matter.
"""

import numpy as np
from scipy.sparse import csr_array

from tdaxioms_engine.data.claims import Claims
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.errors import InputError
from tdaxioms_engine.incidence import Floats
from tdaxioms_engine.summation import gridded, sum_by

MAX_CANDIDATES = 100
"""For the average claim's object, once the data is large."""
_ALWAYS_ALLOWED = 10_000_000


class ListedCells:
    """A cell for each claim and each candidate of its object. The claims about an object are adjacent."""

    def __init__(self, claims: Claims, utterances: Coded) -> None:
        turnout, width = np.bincount(claims.object_of, claims.support).astype(np.int64), len(claims.labels)
        lengths = turnout[claims.object_of]
        self._facts = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
        shifts = (turnout.cumsum() - turnout)[claims.object_of] - (lengths.cumsum() - lengths)
        own_claims = np.arange(len(self._facts)) + shifts[self._facts]
        self._weights = 1 if claims.weights is None else claims.weights[own_claims]
        said, true = utterances.codes[own_claims], claims.labels.codes[self._facts]
        self._entries = Coded.of_numbers(said.astype(np.int64) * width + true)
        self.utterance, self.true = said[self._entries.first], true[self._entries.first]

    def sum_by_entry(self, by_fact: Floats) -> Floats:
        return sum_by(self._entries.codes, self._weights * by_fact[self._facts])

    def sum_by_fact(self, by_entry: Floats) -> Floats:
        return sum_by(self._facts, self._weights * by_entry[self._entries.codes])


class FullCells:
    """The same with no list, if every object has every label and no claim has a weight."""

    def __init__(self, claims: Claims, utterances: Coded) -> None:
        self._width = width = len(claims.labels)
        # The facts of an object are adjacent, so they fill a row of a table by object and label.
        self._places = np.arange(len(claims.object_of)) // width * width + claims.labels.codes
        turnout = np.bincount(claims.claim_facts // width, minlength=len(self._places) // width)
        starts = np.append(0, turnout.cumsum()).astype(np.int32)
        self._said = csr_array((np.ones(len(claims)), utterances.codes, starts), shape=(len(turnout), len(utterances)))
        self._most_by_object, self._most_by_utterance = int(turnout.max()), int(np.bincount(utterances.codes).max())
        self.utterance, self.true = np.divmod(np.arange(len(utterances) * width), width)

    def sum_by_entry(self, by_fact: Floats) -> Floats:
        table = np.empty(len(by_fact))
        table[self._places] = gridded(by_fact, self._most_by_utterance, 1)
        return np.asarray(self._said.T @ table.reshape(-1, self._width)).ravel()

    def sum_by_fact(self, by_entry: Floats) -> Floats:
        table = self._said @ gridded(by_entry, self._most_by_object).reshape(-1, self._width)
        return np.asarray(table.ravel()[self._places])


def cells_of(claims: Claims, utterances: Coded) -> ListedCells | FullCells:
    choices = np.bincount(claims.object_of)
    if (count := int(choices[claims.object_of] @ claims.support)) > max(MAX_CANDIDATES * len(claims), _ALWAYS_ALLOWED):
        raise InputError(
            f"dawid-skene is for labels that the objects share, but the average claim's object has "
            f"{count // len(claims):,} values, over the limit of {MAX_CANDIDATES}. Try one-coin."
        )
    is_full = np.isin(choices, (0, len(claims.labels))).all() and claims.weights is None
    return (FullCells if is_full else ListedCells)(claims, utterances)
