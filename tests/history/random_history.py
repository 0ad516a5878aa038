"""Random histories, with a plain record of what each commit did to which file."""

import random
from itertools import count


class RandomHistory:
    def __init__(self, repo, seed):
        self.repo, self.chance, self.ids = repo, random.Random(seed), count()
        self.files = {}  # path -> identity
        self.updates = []  # the identities that each commit changed
        self.free = [f"d{n % 3}/f{n}.{'ch'[n % 2]}" for n in range(16)]

    def step(self):
        chance, changes = self.chance, {}
        changed = set()
        for path in chance.sample(self.free, chance.choice([1, 2, 2, 3, 3, 6])):
            if path in changes:
                continue
            action = chance.random()
            target = next((other for other in self.free if other not in self.files and other not in changes), None)
            if path not in self.files:
                self.files[path] = identity = next(self.ids)
                changes[path] = "".join(f"int v{identity}_{chance.getrandbits(60)};\n" for _ in range(12))
            elif action < 0.1:
                identity, changes[path] = self.files.pop(path), None
            elif action < 0.25 and target:
                self.files[target] = identity = self.files.pop(path)
                changes |= {path: None, target: (self.repo.path / path).read_text()}
            else:
                identity = self.files[path]
                changes[path] = (self.repo.path / path).read_text() + f"int e{chance.getrandbits(40)};\n"
            changed.add(identity)
        self.updates.append(changed)
        self.repo.commit(changes, f"work on part {chance.choice('abc')}")

    def grow(self, steps):
        for _ in range(steps):
            if self.updates and self.chance.random() < 0.12:
                self.repo.git("checkout", "-qB", "side")
                self.step()
                self.step()
                self.repo.git("checkout", "-q", "main")
                self.repo.commit({f"note{len(self.updates)}": "main moved on"})
                self.files[f"note{len(self.updates)}"] = identity = next(self.ids)
                self.updates.append({identity})
                self.repo.git("merge", "-q", "--no-ff", "-m", "merge", "side")
            else:
                self.step()
