import pytest
import torch


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1)


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    """Tensors are made there by default."""
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    with torch.device(request.param) as chosen:
        yield chosen
