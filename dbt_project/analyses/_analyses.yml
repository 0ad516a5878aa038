analyses:
  - name: tree_files
    description: >
      The first of the scripts that bring the index up to the present tree while a question is answered. They write only
      temporary tables. Python lands the files that differ from the snapshot in `tree_changes`, and the rows of blobs
      that the warehouse lacks in `tree_blob_*`. This one says which files they are, and ends by telling whether any
      import may now lead elsewhere.
  - name: tree_includes
    description: Resolves again the imports of the changed files and of their importers.
  - name: tree_index
    description: >
      Puts the changed files' names, words and lines in front of the snapshot's. Only how rare the untouched ones are
      stays as it was.
  - name: change_updates
    description: >
      The updates that may be the change under review: they touch one of its files, and are not known to precede it.
  - name: habits_without
    description: Puts habits that have never seen those updates in front of the warehouse's.
  - name: described_surroundings
    description: >
      For each file that the ranker gave for an issue's text, in the order given, what speaks for it besides its own text.
      `past` is how much the messages of its updates resemble the issue on average, as a share of the best file's.
      The others pass on the ranker's probabilities: `imported` from the source files that import it, `tested` from
      the tests that change with it, and `folder` from the source files of its folder.
