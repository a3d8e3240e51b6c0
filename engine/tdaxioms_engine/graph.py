"""The primitives that rules are written in."""

from functools import cached_property
from typing import Any

from tdaxioms_engine.arithmetic import Arithmetic, Kind, Relation
from tdaxioms_engine.errors import RuleError
from tdaxioms_engine.vector import Operand, Vector


class ClaimGraph:
    """A network as a rule sees it: no names and no order, only sums along its edges.

    Empty sums and means are 0. With `scaling` off, `scale_to_max` does nothing, which bares the linear
    map of a rule such as Sums.
    """

    def __init__(self, arithmetic: Arithmetic[Any], *, scaling: bool = True) -> None:
        self._arithmetic = arithmetic
        self._scaling = scaling

    def per_source(self, value: Operand) -> Vector:
        """`value` as a number for each source."""
        return self._per(Kind.SOURCE, value)

    def per_fact(self, value: Operand) -> Vector:
        """`value` as a number for each fact."""
        return self._per(Kind.FACT, value)

    @cached_property
    def claims_made(self) -> Vector:
        """For each source, how many facts it claims."""
        return self.sum_over_facts(1)

    @cached_property
    def support(self) -> Vector:
        """For each fact, how many sources claim it."""
        return self.sum_over_sources(1)

    @cached_property
    def source_count(self) -> Vector:
        """How many sources the network has, silent ones included."""
        return self.total(self.per_source(1))

    def sum_over_facts(self, values: Operand) -> Vector:
        """For each source, the sum of `values` over the facts that it claims."""
        return self._sum(Relation.FACTS_OF_SOURCE, values)

    def sum_over_sources(self, values: Operand) -> Vector:
        """For each fact, the sum of `values` over the sources that claim it."""
        return self._sum(Relation.SOURCES_OF_FACT, values)

    def sum_over_rivals(self, values: Operand) -> Vector:
        """For each fact, the sum of `values` over the other facts of its object."""
        return self._sum(Relation.RIVALS_OF_FACT, values)

    def sum_over_object(self, values: Operand) -> Vector:
        """For each fact, the sum of `values` over all facts of its object, itself included."""
        return self._wrap(Kind.FACT, self._arithmetic.sum_over_object(self.per_fact(values).data))

    def sum_over_implications(self, values: Operand) -> Vector:
        """For each fact, the sum of `values` over its rivals, weighted by how far each implies it.

        Only a dataset can give implications. On a network this is 0.
        """
        return self._wrap(Kind.FACT, self._arithmetic.sum_implied(self.per_fact(values).data))

    def mean_over_facts(self, values: Operand) -> Vector:
        """For each source, the mean of `values` over the facts that it claims."""
        return self.sum_over_facts(values) / self.claims_made

    def mean_over_sources(self, values: Operand) -> Vector:
        """For each fact, the mean of `values` over the sources that claim it."""
        return self.sum_over_sources(values) / self.support

    def total(self, values: Vector) -> Vector:
        """The sum of `values` over the whole network."""
        return self._wrap(Kind.NETWORK, self._arithmetic.total(self._per_node(values), values.kind))

    def maximum(self, values: Vector) -> Vector:
        """The largest of `values` in the whole network."""
        return self._wrap(Kind.NETWORK, self._arithmetic.maximum(self._per_node(values), values.kind))

    def scale_to_max(self, values: Vector) -> Vector:
        """`values` divided by the largest of their absolute values. All zeros stay zeros."""
        data = self._per_node(values)
        if not self._scaling:
            return values
        return self._wrap(values.kind, self._arithmetic.scale_to_max(data, values.kind))

    def log(self, values: Operand) -> Vector:
        """The natural logarithm."""
        return Vector.of(self._arithmetic, values).combine(self._arithmetic.log)

    def exp(self, values: Operand) -> Vector:
        """The exponential function."""
        return Vector.of(self._arithmetic, values).combine(self._arithmetic.exp)

    def where(self, condition: Operand, this: Operand, that: Operand) -> Vector:
        """`this` where the condition holds and `that` elsewhere. The one not chosen may be undefined."""
        return Vector.of(self._arithmetic, condition).combine(self._arithmetic.where, this, that)

    def _wrap(self, kind: Kind, data: Any) -> Vector:
        return Vector(self._arithmetic, kind, data)

    def _per(self, kind: Kind, value: Operand) -> Vector:
        vector = Vector.of(self._arithmetic, value, kind)
        if vector.kind is Kind.NETWORK:
            return vector * Vector.of(self._arithmetic, 1, kind)
        if vector.kind is not kind:
            raise RuleError(f"A rule gave a number per {vector.kind} where a number per {kind} is needed.")
        return vector

    def _per_node(self, values: Vector) -> Any:
        if not isinstance(values, Vector) or values.kind is Kind.NETWORK:
            raise RuleError("A rule gave a single number where a number per source or per fact is needed.")
        return values.data

    def _sum(self, relation: Relation, values: Operand) -> Vector:
        data = self._per(relation.over, values).data
        return self._wrap(relation.to, self._arithmetic.sum_along(relation, data))
