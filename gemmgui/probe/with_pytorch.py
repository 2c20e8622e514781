"""The test's steps in PyTorch, 1.8 and later. They need no NumPy, which pip does not install with it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BATCH, CLASSES = 4, 10


class Framework:
    def __init__(self) -> None:
        import torch

        self.torch = torch
        self.facts = {"tensorflow": None, "built_with_cuda": bool(torch.version.cuda)}

    def load_the_rest(self) -> None:
        self.torch.manual_seed(0)

    def find_gpu(self) -> None:
        self.device = "cuda" if self.torch.cuda.is_available() else "cpu"

    def reserve(self, weights: "Any") -> "Any":
        return weights.to(self.device)

    def multiply(self, left: "Any", right: "Any") -> "tuple[Any, str]":
        product = left.to(self.device) @ right.to(self.device)
        return product.cpu(), "gpu:0" if product.is_cuda else "cpu:0"

    def matrix(self, rows: int, columns: int) -> "Any":
        return self.torch.randint(-4, 4, (rows, columns), dtype=self.torch.float32)

    def vector(self, length: int) -> "Any":
        return self.torch.rand(length) + 1

    def times(self, matrix: "Any", vector: "Any") -> "Any":
        """On the host, and clear of its BLAS, which may be broken too."""
        return (matrix * vector).sum(1)

    def _step(self, model: "Any", scores: "Any") -> float:
        """Returns the loss, which waits for the GPU."""
        torch = self.torch
        optimizer = torch.optim.Adam(model.parameters())
        loss = torch.nn.functional.cross_entropy(scores, torch.arange(BATCH).to(self.device))
        loss.backward()
        optimizer.step()
        return float(loss.item())

    def train(self) -> float:
        """A small network. It has two convolutions, since a first layer's input gets no gradient."""
        nn = self.torch.nn
        layers = [nn.Conv2d(1, 4, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(4, 4, 3), nn.ReLU(), nn.Flatten()]
        self.model = nn.Sequential(*layers, nn.Linear(4 * 3 * 3, CLASSES)).to(self.device)
        return self._step(self.model, self.model(self.torch.rand(BATCH, 1, 12, 12).to(self.device)))

    def train_recurrent(self, on_gpu: bool) -> float:
        model = self.torch.nn.LSTM(8, CLASSES).to(self.device)
        return self._step(model, model(self.torch.rand(6, BATCH, 8).to(self.device))[0][-1])
