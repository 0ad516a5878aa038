seeds:
  - name: acceptable_words
    description: >
      The words and collocations that may enter a bag (thesis 4.10). While it is empty, the vocabulary is taken
      from the data.
    config: { tags: [study], column_types: { word: string } }
    columns:
      - { name: word, description: "A word, after its transformation." }
  - name: stop_words
    description: Words that a vocabulary taken from the data leaves out.
    config: { tags: [study], column_types: { word: string } }
    columns:
      - { name: word, description: "A common English word, or the markup of comments and reports." }
  - name: word_transformations
    description: Forms of a word that count as that word.
    config: { tags: [study], column_types: { word: string, replacement: string } }
    columns:
      - { name: word, description: A word or collocation as written., data_tests: [unique] }
      - { name: replacement, description: What it counts as. }
  - name: word_collocations
    description: Words that together count as one more word, even where the single words are not acceptable.
    config: { tags: [study], column_types: { collocation: string } }
    columns:
      - { name: collocation, description: "Two or more words, as written." }
