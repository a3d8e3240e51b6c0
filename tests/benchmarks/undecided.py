"""How many networks of 5×(2,2,2) certified numbers leave with an undecided comparison, without any screen.

uv run python tests/benchmarks/undecided.py
"""

import tdaxioms as td
from tdaxioms.search.enumeration import of_shape


def main():
    networks = [batch.network(column) for batch in of_shape(5, (2, 2, 2)) for column in range(len(batch))]
    for name in ("average-log", "investment", "pooled-investment", "truthfinder", "crh"):
        operator = td.get_operator(name)
        undecided = sum(bool(operator.rank(network).undecided) for network in networks)
        print(f"{operator.id}: {undecided} of {len(networks):,}", flush=True)


if __name__ == "__main__":
    main()
