"""A few fixed networks, with silent sources and unclaimed facts among them, to try an operator on."""

from tdaxioms.network import Network


def _probe(number: int) -> Network:
    """Source i claims fact j if bit 5i + j of a scrambled number is set, unless a later rival's is too."""
    bits, speakers, is_one_silent = pow(7, 20 + number, 2**20 - 3) | 1, 4 - number % 4, number % 3 == 0
    pairs = [(i, j) for i in range(speakers) for j in range(5) if bits >> 5 * i + j & 1]
    claims = {(i, j // 2): (f"s{i + 1}", f"f{j + 1}") for i, j in pairs}
    sources = [f"s{i + 1}" for i in range(speakers + is_one_silent)]
    return Network(sources, {f"f{j + 1}": f"o{j // 2 + 1}" for j in range(5)}, claims.values())


PROBES = list(map(_probe, range(24)))
"""Checkpoints and catalogs store a digest of their rankings, so they must not change."""
