"""The Gibbs sampler behind `Effects`."""

import numpy as np

BURN_IN = 1 / 5
# Before any data, each kind of effect has this share of the variance, on the word of two effects.
FIRST_SHARE, FIRST_WEIGHT = 0.03, 2
# The deviations, before any data, of a prior's slope around 1, and of γ in standard units.
# A freer γ lets the items that few have rated soak up the noise of the weakest people.
SLOPE_DOUBT, GAMMA_DOUBT = 0.3, 0.05
NOISE_BELIEF = 6  # a person's own scatter counts for half after this many ratings


class Kind:
    """The effects of one kind of group. `groups` has one for each rating, and 0 is none."""

    def __init__(self, groups: np.ndarray, size: int, first: float) -> None:
        self.groups, self.first, self.variance = groups, first, first
        self.drawn, self.means = np.zeros(size), np.zeros(size)
        self.seen = np.bincount(groups, minlength=size) > 0
        self.seen[0] = False

    def draw(
        self, left: np.ndarray, loadings: np.ndarray, trust: np.ndarray, rng: np.random.Generator
    ) -> None:
        """Takes the change out of `left`, which is what no effect explains."""
        pulls = loadings * trust
        weights = np.bincount(self.groups, loadings * pulls, len(self.drawn))
        sums = np.bincount(self.groups, left * pulls, len(weights)) + weights * self.drawn
        precisions = weights + 1 / self.variance
        self.means = self.seen * sums / precisions
        drawn = self.means + self.seen * rng.standard_normal(len(sums)) / np.sqrt(precisions)
        left -= (drawn - self.drawn)[self.groups] * loadings
        self.drawn = drawn
        squares = drawn @ drawn + FIRST_WEIGHT * self.first
        self.variance = squares / rng.chisquare(self.seen.sum() + FIRST_WEIGHT)


class Sampler:
    """`values`, `people` and `items` are by rating. The other arrays have a column per item."""

    def __init__(
        self,
        values: np.ndarray,
        people: np.ndarray,
        items: np.ndarray,
        variance: float,
        labels: np.ndarray,
        groups: np.ndarray,
        free: np.ndarray,
        priors: np.ndarray,
    ) -> None:
        def kind(keys: np.ndarray, present: np.ndarray) -> Kind:
            numbers = (np.unique(keys, return_inverse=True)[1] + 1) * present
            return Kind(numbers, numbers.max(initial=0) + 1, variance * FIRST_SHARE)

        self.items, self.priors, self.variance = items, priors, variance
        self.numbers, self.hidden = (groups + 1) * free, (groups >= 0) & ~free
        self.shared = [Kind(n[items], n.max() + 1, variance * FIRST_SHARE) for n in self.numbers]
        self.person = kind(people, people >= 0)
        self.own = [kind(people << 32 | row[items], row[items] >= 0) for row in labels]
        self.rng, self.noise, self.slope, self.gamma = np.random.default_rng(0), variance, 1.0, 0.0
        self.left = values.astype(np.float64) - priors[items]
        self.trust = np.full(len(values), 1 / variance)  # each rating's precision: its person's
        self.counts = np.bincount(self.person.groups)

    def run(self, sweeps: int) -> dict[str, np.ndarray]:
        """The averages that prediction needs."""
        start = int(sweeps * BURN_IN)
        totals: dict[str, np.ndarray] = {}
        for sweep in range(sweeps):
            self._sweep()
            if sweep >= start:
                totals = {key: totals.get(key, 0) + x for key, x in self._state().items()}
        return {key: total / (sweeps - start) for key, total in totals.items()}

    def _sweep(self) -> None:
        left, rng, trust = self.left, self.rng, self.trust
        loadings = 1 + self.gamma * self.person.drawn[self.person.groups]
        for kind in self.shared:
            kind.draw(left, loadings, trust, rng)
        self.slope = self._coefficient(
            self.slope, self.priors[self.items] * loadings, 1, SLOPE_DOUBT
        )
        b = self._offsets([kind.drawn for kind in self.shared])[self.items]
        self.person.draw(left, 1 + self.gamma * b, trust, rng)
        both = self.person.drawn[self.person.groups] * b
        self.gamma = self._coefficient(self.gamma, both, 0, GAMMA_DOUBT / self.variance**0.5)
        for kind in self.own:
            kind.draw(left, np.ones(len(left)), trust, rng)
        self._draw_noise()

    def _draw_noise(self) -> None:
        """Each person has their own multiple of the usual noise, so the erratic count for less."""
        people, squares = self.person.groups, self.left**2
        misfits = np.bincount(people, squares) / self.noise
        steadiness = self.rng.chisquare(NOISE_BELIEF + self.counts) / (NOISE_BELIEF + misfits)
        weights = steadiness[people]
        total = squares @ weights + FIRST_WEIGHT * self.variance
        self.noise = total / self.rng.chisquare(len(people) + FIRST_WEIGHT)
        self.trust = weights / self.noise

    def _coefficient(self, old: float, x: np.ndarray, usual: float, doubt: float) -> float:
        pulls = x * self.trust
        precision = x @ pulls + doubt**-2
        mean = (self.left @ pulls + old * (x @ pulls) + usual * doubt**-2) / precision
        new = mean + self.rng.standard_normal() / precision**0.5
        self.left -= (new - old) * x
        return new

    def _offsets(self, effects: list[np.ndarray]) -> np.ndarray:
        pairs = zip(effects, self.numbers, strict=True)
        return self.slope * self.priors + sum(effect[numbers] for effect, numbers in pairs)

    def _state(self) -> dict[str, np.ndarray]:
        offsets = self._offsets([kind.means for kind in self.shared])
        squares = self.left @ self.left + FIRST_WEIGHT * self.variance
        noise = squares / (len(self.left) + FIRST_WEIGHT)  # over everyone, the erratic included
        return {
            "offsets": offsets,
            "loadings": (1 + self.gamma * offsets) * self.person.variance**0.5,
            "doubts": noise + [kind.variance for kind in self.shared] @ self.hidden,
            "own_variances": np.array([kind.variance for kind in self.own]),
        }
