// From a word as a reader types it to the word as the corpus spelled it.
//
// The tokenizer's rules are not repeated here. The typed word and the report's words are both
// reduced to a key that ignores all that the tokenizer may have changed.

/** Gives a function from a typed word to its place in `words`, or to undefined. */
function wordFinder(words, { lemmas, dotlessI, apostrophes }) {
  function plain(text) {
    const letters = [...text].map((letter) => (apostrophes.includes(letter) ? "'" : letter));
    const composed = letters.join("").normalize("NFKC").replaceAll("İ", "i");
    const lower = (dotlessI ? composed.replaceAll("I", "ı") : composed).toLowerCase();
    return lower.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  }
  const lemmaOf = new Map(lemmas.map(([form, lemma]) => [plain(form), plain(lemma)]));
  const parts = (text) => plain(text).split(/[\s_‐-]+/).filter(Boolean);
  const key = (text) => parts(text).map((part) => lemmaOf.get(part) ?? part).join("_");
  const keyWithoutMarks = (text) => key(text).normalize("NFD").replace(/[^\p{L}\p{N}_]/gu, "");

  // The strictest comes first. A key that two words share finds neither.
  const indexes = [(text) => text, plain, key, keyWithoutMarks].map((keyOf) => {
    const places = new Map();
    words.forEach((word, place) => {
      const own = keyOf(word);
      places.set(own, own && !places.has(own) ? place : undefined);
    });
    return (typed) => places.get(keyOf(typed));
  });
  return (typed) => indexes.map((find) => find(typed)).find((place) => place !== undefined);
}
