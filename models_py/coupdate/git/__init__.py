"""Reads git repositories, with plumbing commands that run none of a repository's hooks, filters or drivers."""

from coupdate.git.repositories import Repositories
from coupdate.git.repository import Repository

__all__ = ["Repositories", "Repository"]
