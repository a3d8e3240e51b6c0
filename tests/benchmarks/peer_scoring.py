"""Run by `search_speed.py` in the peer's own environment: networks a second that `truthdiscovery` scores."""

import json
import sys
import time

from truthdiscovery import Dataset, FixedIterator, Sums


def main():
    networks = json.load(sys.stdin)
    algorithm = Sums(iterator=FixedIterator(20))
    started = time.perf_counter()
    for claims in networks:
        algorithm.run(Dataset(claims))
    print(len(networks) / (time.perf_counter() - started))


if __name__ == "__main__":
    main()
