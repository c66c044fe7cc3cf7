"""The progress bar, which the extension module imports once a call has run for a second."""

from typing import Never

from tqdm import tqdm


class ProgressBar:
    """A bar on standard error. A call has one stage, or one for each method or seed that it tries."""

    def __init__(self) -> None:
        self.bar: tqdm[Never] | None = None

    def draw(self, completed: int, total: int, label: str) -> None:
        if self.bar is None or completed < self.bar.n or (total, label) != (self.bar.total, self.bar.desc):
            self.close()
            self.bar = tqdm(desc=label, initial=completed, total=total, leave=False, miniters=0, smoothing=0)
        self.bar.update(completed - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
