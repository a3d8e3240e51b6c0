"""Check truth-discovery algorithms against axioms: `import tdaxioms as td`.

The names in `__init__.pyi` are imported on first use, so that a command pays only for what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
