"""A trained model and its file: a zip of plain NumPy arrays, one of which holds a JSON header. No pickle."""

from __future__ import annotations

import dataclasses
import io
import zipfile
import zlib
from dataclasses import dataclass

import numpy as np
import orjson

from docenrich.classify import codes
from docenrich.classify.experience import FEATURE_COUNT, HISTORY_COLUMNS, TAGGED, Experience
from docenrich.classify.network import Network
from docenrich.classify.sparse import Lists
from docenrich.classify.taxonomy import Taxonomy

FORMAT = "docenrich-classify-model"
VERSION = 1
"""The meaning of the features is part of the format: changing one takes a new version."""

_SHARED_CONCEPTS = 0.8
"""A taxonomy may be edited after training, so long as it keeps this share of the concepts that were tags."""
_MAX_UNPACKED = 1 << 32


@dataclass(frozen=True)
class Model:
    language: str
    taxonomy_sha256: str
    uris: list[str]
    """The concepts that `experience` numbers."""
    experience: Experience
    network: Network

    def to_bytes(self) -> bytes:
        header = {
            "format": FORMAT,
            "version": VERSION,
            "language": self.language,
            "taxonomy_sha256": self.taxonomy_sha256,
            "uris": self.uris,
        }
        known = self.experience
        file = io.BytesIO()
        np.savez_compressed(
            file,
            header=np.frombuffer(orjson.dumps(header), np.uint8),
            checksums=known.checksums,
            rarity=known.rarity,
            posting_bounds=known.postings.bounds,
            postings=known.postings.members,
            weights=known.weights,
            tag_bounds=known.tags.bounds,
            tags=known.tags.members,
            history=known.history,
            **self.network._asdict(),
        )
        return file.getvalue()

    def fitted_to(self, taxonomy: Taxonomy, path: str) -> Model:
        """The model with its concepts numbered as the taxonomy numbers them."""
        if self.uris == taxonomy.uris:
            return self
        numbers = np.array([taxonomy.numbers.get(uri, -1) for uri in self.uris])
        kept, known = numbers >= 0, self.experience
        tagged = known.history[:, TAGGED] > 0
        if kept[tagged].mean() < _SHARED_CONCEPTS:
            raise codes.BAD_MODEL(
                f"Model {path} was trained for another taxonomy: this one lacks {(~kept[tagged]).sum()} of its "
                f"{tagged.sum()} concepts. Run `docenrich train` again with this taxonomy."
            )
        history = np.zeros((len(taxonomy.uris), HISTORY_COLUMNS), np.float32)
        history[numbers[kept]] = known.history[kept]
        documents, tags = known.tags.gather(np.arange(len(known.tags)))
        renumbered = Lists.from_pairs(documents[kept[tags]], numbers[tags[kept[tags]]], len(known.tags))
        experience = dataclasses.replace(known, history=history, tags=renumbered)
        return dataclasses.replace(self, uris=taxonomy.uris, experience=experience)


def parse_model(content: bytes, path: str) -> Model:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED:
                raise ValueError("too large")
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            header = orjson.loads(arrays["header"].tobytes())
            if header["format"] != FORMAT:
                raise ValueError("another format")
            if header["version"] != VERSION:
                raise codes.BAD_MODEL(
                    f"Model {path} has format version {header['version']}, and this release reads version "
                    f"{VERSION}. Upgrade docenrich, or train the model again."
                )
            experience = Experience(
                arrays["checksums"],
                arrays["rarity"],
                Lists(arrays["posting_bounds"], arrays["postings"]),
                arrays["weights"],
                Lists(arrays["tag_bounds"], arrays["tags"]),
                arrays["history"],
            )
            network = Network(*(arrays[name] for name in Network._fields))
        model = Model(header["language"], header["taxonomy_sha256"], header["uris"], experience, network)
        if not _consistent(model):
            raise ValueError("inconsistent")
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise codes.BAD_MODEL(f"Model {path} is damaged, or was not made by `docenrich train`.") from error
    return model


def _consistent(model: Model) -> bool:
    known = model.experience
    return bool(
        np.isfinite(model.network.odds(np.zeros((1, FEATURE_COUNT)))).all()
        and known.history.shape == (len(model.uris), HISTORY_COLUMNS)
        and len(known.checksums) == len(known.rarity) == len(known.postings) > 0
        and known.postings.bounds[-1] == len(known.postings.members) == len(known.weights)
        and known.postings.members.max(initial=0) < len(known.tags)
        and known.tags.bounds[-1] == len(known.tags.members)
        and known.tags.members.max() < len(model.uris)
    )
