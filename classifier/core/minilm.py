"""Sentence vectors from all-MiniLM-L6-v2, run by ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from tokenizers import Tokenizer

from classifier.core.arrays import Indices
from classifier.core.static_vectors import Vectors, unit
from thesaurus.core.cache import cached_folder
from thesaurus.core.errors import TermsmithError
from thesaurus.core.progress import Progress, no_progress

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

DIMENSIONS = 384
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
MAX_TOKENS = 64
_BATCH_TOKENS = 512  # small enough for a batch's activations to stay in the processor's cache
_STAGE = "Downloading MiniLM (kB)"


class ModelUnavailableError(TermsmithError):
    """MiniLM can be neither found nor downloaded."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The hybrid method needs the MiniLM model, but {cause}. Use the hybrid-fast method, "
            f"which needs no download, or set TERMSMITH_MINILM to a folder that holds {TOKENIZER} "
            f"and {WEIGHTS} from {REPOSITORY} on Hugging Face."
        )


def embed(texts: Sequence[str], progress: Progress = no_progress) -> Vectors:
    """A unit vector for each text's first `MAX_TOKENS`. `progress` hears of a download only."""
    tokenizer, session = _model_load(_folder(progress))
    tokens = [tokenizer.encode(text).ids for text in texts]
    lengths = np.array([len(ids) for ids in tokens])
    # Texts of one length share a batch, so that no time goes into padding.
    alike = (np.flatnonzero(lengths == length) for length in np.unique(lengths))
    batches = [
        batch
        for rows in alike
        for batch in np.array_split(rows, -(-lengths[rows].sum() // _BATCH_TOKENS))
    ]
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)

    def run(batch: Indices) -> None:
        ids = np.array([tokens[row] for row in batch], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors[batch] = session.run(None, inputs)[0].mean(axis=1)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(run, batches))
    return unit(vectors)


def _folder(progress: Progress) -> Path:
    if named := os.environ.get("TERMSMITH_MINILM"):
        return Path(named).expanduser()
    return cached_folder("all-MiniLM-L6-v2", lambda draft: _download(draft, progress))


def _download(folder: Path, progress: Progress) -> None:
    # Both are slow to import, and needed only once.
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(total=settings.get("total"), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(_STAGE, int(self.n) // 1000, int(self.total or self.n) // 1000)

    try:
        # The download retries for long; one plain request finds out sooner that we are offline.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, TOKENIZER), timeout=8)
        for name in (TOKENIZER, WEIGHTS):
            hf_hub_download(REPOSITORY, name, local_dir=folder, tqdm_class=Bar)
    except Exception as error:  # the hub and its HTTP clients share no narrower base
        raise ModelUnavailableError("it could not be downloaded from Hugging Face") from error


@cache
def _model_load(folder: Path) -> tuple[Tokenizer, "InferenceSession"]:
    import onnxruntime  # slow to import, and stored vectors often make it needless

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1  # a batch for each core beats all cores on each batch
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        session = onnxruntime.InferenceSession(
            folder / WEIGHTS, settings, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # both libraries raise bare Exceptions
        raise ModelUnavailableError(f"it could not be read from {folder}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer, session
