"""Network reduction (section 3.1): one problem, stated as data, and two ways to solve it.

`ilp` is left to be imported by name, since loading the solver takes longer than a draft.
"""

from esln.summarize.reduction.greedy import greedy
from esln.summarize.reduction.problem import Node, Problem, Selection

__all__ = ["Node", "Problem", "Selection", "greedy"]
