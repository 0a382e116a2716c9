"""Have a BERT model, which is accurate but slow, find the names in a small part of the corpus.

Usage: python label_names.py DATA WORK
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import torch
from corpus import Passage, first_words, news, spans_of, treebank, write_rows
from transformers import AutoModelForTokenClassification, AutoTokenizer

TEACHER = "dslim/bert-base-NER"
NEWS_WORDS = 120_000


class NameTeacher:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.tokenizer = AutoTokenizer.from_pretrained(TEACHER)
        model = AutoModelForTokenClassification.from_pretrained(TEACHER).eval()
        self.model = torch.ao.quantization.quantize_dynamic(
            model, {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        )

    def label(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        for passage in passages:
            words, tags = passage["words"], []
            for first, stop in _sentences(passage):
                # Where the treebank shows no proper noun there is no name to look for.
                nameless = "tags" in passage and not {"NNP", "NNPS"} & {*passage["tags"][first:stop]}
                tags += ["O"] * (stop - first) if nameless else self._tags(words[first:stop])
            yield {"words": words, "entities": spans_of(tags)}

    @torch.inference_mode()
    def _tags(self, words: list[str]) -> list[str]:
        pieces = self.tokenizer(words, is_split_into_words=True, truncation=True, return_tensors="pt")
        labels = self.model(**pieces).logits[0].argmax(-1).tolist()
        # Reversed, so that each word keeps the label of its first piece.
        by_word = dict(zip(reversed(pieces.word_ids()), reversed(labels), strict=True))
        return [self.model.config.id2label[by_word.get(index, 0)] for index in range(len(words))]


def _sentences(passage: Passage) -> Iterator[tuple[int, int]]:
    firsts = [index for index, starts in enumerate(passage.get("starts", [True])) if starts]
    return pairwise([*firsts, len(passage["words"])])


def main(data: Path, work: Path) -> None:
    teacher = NameTeacher()
    write_rows(work / "names.ewt.jsonl", teacher.label(treebank(data, "train")))
    write_rows(work / "names.news.jsonl", teacher.label(first_words(news(data), NEWS_WORDS)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
