"""All that a proof may assume of networks. Each law is true of every operator, with the symbols read as follows.

`Source`, `Fact` and `Object` are all possible names, their sets are the finite ones, and `Network` is all networks.
`rank` numbers the tiers of a ranking. `rank`, `about` and `component` are arbitrary on nodes that a network lacks, as
is a change that names such a node. `given`, `varied` and `named` are always true: they only steer the search.
"""

from dataclasses import dataclass

from tdaxioms.batch import RANKED_KINDS
from tdaxioms.network import NODE_KINDS
from tdaxioms.theorems.first_order.syntax import call, for_all, sort_of
from tdaxioms_engine.arithmetic import Kind

_SORTS = {"n m": "Network", "s r": "Source", "f g": "Fact", "o p": "Object", "x y z": "Node", "A B": "NodeSet"}
_SORT_OF = {name: sort for names, sort in _SORTS.items() for name in names.split()}


def _for_kinds(text: str, kinds: tuple[Kind, ...]) -> list[str]:
    """The text with `Node` and `nodes` standing for each kind in turn, if it has them."""
    return list(dict.fromkeys(text.replace("Node", sort_of(kind)).replace("nodes", f"{kind}s") for kind in kinds))


_OF_EVERY_NODE = """
(declare-sort Node 0) (declare-sort NodeSet 0)
(declare-fun nodes (Network) NodeSet)
(declare-fun has (NodeSet Node) Bool)
(declare-fun swap (Network Node Node) Network)
(declare-fun named (Node) Bool)
(define-fun moved ((x Node) (y Node) (z Node)) Node (ite (= z x) y (ite (= z y) x z)))
"""
_OF_RANKED_NODES = """
(declare-fun rank (Network Node) Real)
(declare-fun component (Network Node) Component)
(declare-fun size (NodeSet) Int)
(declare-fun surplus (NodeSet NodeSet) Int)
(declare-fun precedes (Network NodeSet NodeSet) Bool)
(declare-fun common_part (Network Network Node) Network)
"""
_OF_NETWORKS = """
(declare-fun claims (Network Source Fact) Bool)
(declare-fun about (Network Fact) Object)
(declare-fun with_claim (Network Source Fact) Network)
(declare-fun own_objects (Network) Network)
(declare-fun joins (Network Network) Bool)
(declare-fun padded (Network Network) Network)
(declare-fun given (Network) Bool)
(declare-fun varied (Network) Bool)
(define-fun same_names ((n Network) (m Network)) Bool
  (and (= (sources n) (sources m)) (= (facts n) (facts m)) (= (objects n) (objects m))))
"""
DECLARATIONS = "".join(
    [
        "(declare-sort Network 0) (declare-sort Component 0)",
        *_for_kinds(_OF_EVERY_NODE, NODE_KINDS),
        *_for_kinds(_OF_RANKED_NODES, RANKED_KINDS),
        _OF_NETWORKS,
    ]
)


@dataclass(frozen=True)
class Law:
    """A formula for all values of its variables, whose names give their sorts. `trigger` says when z3 tries it."""

    reason: str
    variables: str
    trigger: str
    formula: str
    kinds: tuple[Kind, ...] = RANKED_KINDS

    @property
    def assertions(self) -> list[str]:
        sorts = {name: _SORT_OF[name] for name in self.variables.split()}
        return _for_kinds(call("assert", for_all(sorts, self.formula, self.trigger)), self.kinds)


_NETWORKS = (
    Law(
        "A claim is of a network's own source, on its own fact.",
        "n s f",
        "(claims n s f)",
        "(=> (claims n s f) (and (has (sources n) s) (has (facts n) f)))",
    ),
    Law(
        "A source claims at most one fact of an object.",
        "n s f g",
        "(claims n s f) (claims n s g)",
        "(=> (and (claims n s f) (claims n s g) (= (about n f) (about n g))) (= f g))",
    ),
    Law(
        "Every fact has an object.",
        "n f",
        "(about n f)",
        "(=> (has (facts n) f) (has (objects n) (about n f)))",
    ),
    Law(
        "There is at least one claim.",
        "n",
        "(given n)",
        "(exists ((s Source) (f Fact)) (claims n s f))",
    ),
    Law(
        "Finitely many sources, and at least one, have a highest.",
        "n",
        "(given n)",
        """(exists ((s Source)) (and (has (sources n) s) (forall ((r Source))
             (! (=> (has (sources n) r) (<= (rank n r) (rank n s))) :pattern ((has (sources n) r))))))""",
    ),
)

_COMPONENTS = (
    Law(
        "A claim is an edge.",
        "n s f",
        "(claims n s f) (component n f)",
        "(=> (claims n s f) (= (component n s) (component n f)))",
    ),
    Law(
        "Rivals are connected through their object.",
        "n f g",
        "(component n f) (about n g)",
        """(=> (and (has (facts n) f) (has (facts n) g) (= (about n f) (about n g)))
               (= (component n f) (component n g)))""",
    ),
)

_COUNTING = (
    Law(
        "A set that is not of size 0 has a member, and one that is not of size 1 either has another.",
        "A",
        "(size A)",
        """(or (= (size A) 0) (exists ((x Node)) (and (has A x)
             (or (= (size A) 1) (and (> (size A) 1) (exists ((y Node)) (and (has A y) (distinct x y))))))))""",
    ),
    Law(
        "Members count.",
        "A x y",
        "(size A) (has A x) (has A y)",
        "(=> (and (has A x) (has A y)) (>= (size A) (ite (= x y) 1 2)))",
    ),
    Law(
        "This defines `surplus`. A subset is smaller, or the same set.",
        "A B",
        "(surplus A B)",
        """(and (= (surplus A B) (- (size A) (size B)) (- (surplus B A)))
                (or (< (size A) (size B)) (= A B) (exists ((x Node)) (and (has A x) (not (has B x))))))""",
    ),
    Law(
        "Sets that pair off are of one size.",
        "n A B",
        "(precedes n A B)",
        "(=> (precedes n A B) (= (surplus A B) 0))",
    ),
    Law(
        "Sets of one size pair off, each common member with itself. So if that fails, two others are out of order.",
        "n A B",
        "(precedes n A B)",
        """(or (precedes n A B) (distinct (surplus A B) 0) (exists ((x Node) (y Node))
             (and (has A x) (not (has B x)) (has B y) (not (has A y)) (> (rank n x) (rank n y)))))""",
    ),
    Law(
        "The highest member of the upper set is as high as any of the lower, whose lowest is likewise as low.",
        "n A B",
        "(precedes n A B)",
        """(=> (and (precedes n A B) (> (size A) 0)) (exists ((x Node) (y Node)) (and (has A x) (has B y)
             (forall ((z Node)) (! (=> (or (has A z) (has B z)) (<= (rank n x) (rank n z) (rank n y)))
               :pattern ((has A z)) :pattern ((has B z)))))))""",
    ),
)

_WITH_CLAIM = (
    Law(
        "A new claim keeps the nodes. If it was there already, nothing changes.",
        "n s f",
        "(with_claim n s f)",
        """(=> (and (has (sources n) s) (has (facts n) f))
               (and (same_names n (with_claim n s f)) (= (claims n s f) (= (with_claim n s f) n))))""",
    ),
    Law(
        "It keeps each fact's object.",
        "n s f g",
        "(about (with_claim n s f) g)",
        """(=> (and (has (sources n) s) (has (facts n) f) (has (facts n) g))
               (= (about (with_claim n s f) g) (about n g)))""",
    ),
    Law(
        "It replaces the source's claim on a rival, and no other.",
        "n s f r g",
        "(claims (with_claim n s f) r g)",
        """(=> (and (has (sources n) s) (has (facts n) f)) (= (claims (with_claim n s f) r g)
             (ite (and (= r s) (= (about n g) (about n f))) (= g f) (claims n r g))))""",
    ),
)

# Where `moved` would do, its cases are spelt out, or z3 would go on to move the moved node.
_SWAPS = (
    Law(
        "A swap keeps the names in use, and does not depend on which of the two is said first.",
        "n x y",
        "(swap n x y)",
        """(=> (and (has (nodes n) x) (has (nodes n) y))
               (and (same_names n (swap n x y)) (= (swap n x y) (swap n y x))))""",
        NODE_KINDS,
    ),
    Law(
        "Swapped sources take their claims with them.",
        "n x y s f",
        "(claims (swap n x y) s f)",
        """(=> (and (has (sources n) x) (has (sources n) y)) (= (claims (swap n x y) s f)
             (ite (= s x) (claims n y f) (ite (= s y) (claims n x f) (claims n s f)))))""",
        (Kind.SOURCE,),
    ),
    Law(
        "So do swapped facts.",
        "n x y s f",
        "(claims (swap n x y) s f)",
        """(=> (and (has (facts n) x) (has (facts n) y)) (= (claims (swap n x y) s f)
             (ite (= f x) (claims n s y) (ite (= f y) (claims n s x) (claims n s f)))))""",
        (Kind.FACT,),
    ),
    Law(
        "Swapped objects leave the claims alone.",
        "n o p s f",
        "(claims (swap n o p) s f)",
        "(=> (and (has (objects n) o) (has (objects n) p)) (= (claims (swap n o p) s f) (claims n s f)))",
    ),
    Law(
        "Swapped sources leave each fact's object alone.",
        "n s r f",
        "(about (swap n s r) f)",
        "(=> (and (has (sources n) s) (has (sources n) r) (has (facts n) f)) (= (about (swap n s r) f) (about n f)))",
    ),
    Law(
        "Swapped facts take their objects with them.",
        "n x y f",
        "(about (swap n x y) f)",
        """(=> (and (has (facts n) x) (has (facts n) y) (has (facts n) f)) (= (about (swap n x y) f)
             (ite (= f x) (about n y) (ite (= f y) (about n x) (about n f)))))""",
        (Kind.FACT,),
    ),
    Law(
        "Swapped objects take their facts with them.",
        "n o p f",
        "(about (swap n o p) f)",
        """(=> (and (has (objects n) o) (has (objects n) p) (has (facts n) f))
               (= (about (swap n o p) f) (moved o p (about n f))))""",
    ),
    Law(
        "To swap sources with the same claims changes nothing.",
        "n s r",
        "(swap n s r) (varied n)",
        """(=> (and (has (sources n) s) (has (sources n) r))
               (or (= (swap n s r) n) (exists ((f Fact)) (distinct (claims n s f) (claims n r f)))))""",
    ),
    Law(
        "Nor does it to swap facts with the same sources and object.",
        "n f g",
        "(swap n f g) (varied n)",
        """(=> (and (has (facts n) f) (has (facts n) g) (= (about n f) (about n g)))
               (or (= (swap n f g) n) (exists ((s Source)) (distinct (claims n s f) (claims n s g)))))""",
    ),
)

_OWN_OBJECTS = (
    Law(
        "New objects keep the sources and facts, whose names alone decide theirs.",
        "n",
        "(own_objects n)",
        """(and (= (sources (own_objects n)) (sources n)) (= (facts (own_objects n)) (facts n))
                (= (own_objects (own_objects n)) (own_objects n)))""",
    ),
    Law(
        "So the names of the old objects do not matter.",
        "n o p",
        "(own_objects (swap n o p))",
        "(=> (and (has (objects n) o) (has (objects n) p)) (= (own_objects (swap n o p)) (own_objects n)))",
    ),
    Law(
        "They keep the claims.",
        "n s f",
        "(claims (own_objects n) s f)",
        "(= (claims (own_objects n) s f) (claims n s f))",
    ),
    Law(
        "No two facts share one.",
        "n f g",
        "(about (own_objects n) f) (about (own_objects n) g)",
        """(=> (and (has (facts n) f) (has (facts n) g) (= (about (own_objects n) f) (about (own_objects n) g)))
               (= f g))""",
    ),
)

# `(joins n m)` says that m is n beside a network with no node in common.
_JOINS = (
    Law(
        "A join keeps the nodes.",
        "n m x",
        "(joins n m) (has (nodes n) x)",
        "(=> (and (joins n m) (has (nodes n) x)) (has (nodes m) x))",
    ),
    Law(
        "It keeps the claims, and no new claim touches an old node.",
        "n m s f",
        "(joins n m) (claims m s f)",
        "(=> (and (joins n m) (or (has (sources n) s) (has (facts n) f))) (= (claims m s f) (claims n s f)))",
    ),
    Law(
        "It keeps the old facts' objects, and gives those no new facts.",
        "n m f",
        "(joins n m) (about m f)",
        """(=> (and (joins n m) (has (facts m) f))
               (ite (has (facts n) f) (= (about m f) (about n f)) (not (has (objects n) (about m f)))))""",
    ),
    Law(
        "So it keeps the components.",
        "n m x s f",
        "(joins n m) (component n x) (component m s) (component m f)",
        """(=> (and (joins n m) (has (nodes n) x)) (and
             (= (and (has (sources n) s) (= (component n x) (component n s)))
                (and (has (sources m) s) (= (component m x) (component m s))))
             (= (and (has (facts n) f) (= (component n x) (component n f)))
                (and (has (facts m) f) (= (component m x) (component m f))))))""",
    ),
    Law(
        "`(padded n m)` is n beside two lone claims, whose names neither network uses. A component that both have, "
        "beside the first of those claims, is their `common_part`.",
        "n m x",
        "(varied n) (varied m) (named x) (component n x) (component m x)",
        """(=> (and (distinct n m) (has (nodes n) x) (has (nodes m) x)
                (forall ((s Source)) (= (and (has (sources n) s) (= (component n x) (component n s)))
                                        (and (has (sources m) s) (= (component m x) (component m s)))))
                (forall ((f Fact)) (= (and (has (facts n) f) (= (component n x) (component n f)))
                                      (and (has (facts m) f) (= (component m x) (component m f)))))
                (forall ((f Fact)) (=> (and (has (facts n) f) (= (component n x) (component n f)))
                  (and (= (about n f) (about m f)) (forall ((s Source)) (= (claims n s f) (claims m s f)))))))
           (and (joins n (padded n m)) (joins (common_part n m x) (padded n m))
                (joins m (padded m n)) (joins (common_part n m x) (padded m n))
                (forall ((y Node)) (! (=> (and (has (nodes n) y) (= (component n x) (component n y)))
                  (has (nodes (common_part n m x)) y)) :pattern ((component n y))))))""",
    ),
)

# Laws are left out of a problem that has none of their symbols, where they could only waste effort.
LAWS: dict[tuple[str, ...], tuple[Law, ...]] = {
    ("given",): _NETWORKS,
    ("component",): _COMPONENTS,
    ("size", "precedes"): _COUNTING,
    ("with_claim",): _WITH_CLAIM,
    ("swap",): _SWAPS,
    ("own_objects",): _OWN_OBJECTS,
    ("joins",): _JOINS,
}

VARY = "(assert (forall ((n Network)) (! (varied n) :pattern ((given n)))))"
"""Has z3 try the changes to each network that it is given."""


def laws_for(problem: str) -> str:
    needed = (laws for symbols, laws in LAWS.items() if any(f"({symbol} " in problem for symbol in symbols))
    return "\n".join(assertion for laws in needed for law in laws for assertion in law.assertions)
