"""Score probabilistic election forecasts and publish the result as a static site."""

from ballotscore.errors import InputError, Problem
from ballotscore.project import Project

__all__ = ["InputError", "Problem", "Project"]
