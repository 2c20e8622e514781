class old_text:
    """Stands for tf.contrib.learn.preprocessing, which TensorFlow 2 lacks."""

    class Vocabulary:
        def __init__(self):
            self._mapping, self._reverse_mapping = {"<UNK>": 0}, ["<UNK>"]

        def __len__(self):
            return len(self._mapping)

        def get(self, word):
            return self._mapping.get(word, 0)

        def reverse(self, number):
            return self._reverse_mapping[number]

    class VocabularyProcessor:
        def __init__(self, max_document_length, min_frequency=0, tokenizer_fn=None):
            self.max_document_length, self.min_frequency = max_document_length, min_frequency
            self.vocabulary_, self._tokenizer = old_text.Vocabulary(), tokenizer_fn

        def _words(self, documents):
            import re

            word = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|['\w\-]+")
            return self._tokenizer(documents) if self._tokenizer else map(word.findall, documents)

        def fit(self, raw_documents, unused_y=None):
            import collections

            counts = collections.Counter(word for words in self._words(raw_documents) for word in words)
            kept = [word for word in counts if counts[word] > self.min_frequency and word != "<UNK>"]
            if self.min_frequency > 0:
                kept.sort(key=lambda word: (-counts[word], word))
            self.vocabulary_._reverse_mapping = ["<UNK>", *kept]
            self.vocabulary_._mapping = {word: at for at, word in enumerate(["<UNK>", *kept])}
            return self

        def transform(self, raw_documents):
            import numpy

            for words in self._words(raw_documents):
                numbers = [self.vocabulary_.get(word) for word in words][: self.max_document_length]
                yield numpy.array(numbers + [0] * (self.max_document_length - len(numbers)), "int64")

        def fit_transform(self, raw_documents, unused_y=None):
            return self.fit(raw_documents).transform(raw_documents)

        def reverse(self, documents):
            return (" ".join(map(self.vocabulary_.reverse, numbers)) for numbers in documents)

        def save(self, filename):
            import json

            with open(filename, "w") as file:
                json.dump([self.max_document_length, self.vocabulary_._reverse_mapping], file)

        @classmethod
        def restore(cls, filename):
            import json

            with open(filename) as file:
                length, words = json.load(file)
            restored = cls(length)
            restored.vocabulary_._reverse_mapping = words
            restored.vocabulary_._mapping = {word: at for at, word in enumerate(words)}
            return restored
