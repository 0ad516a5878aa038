sources:
  - name: diagrams
    schema: learned
    tables:
      - name: image_blobs
        description: >
          One row per blob of the head that may be an image: whether it is one, what the classifier said,
          and a digest of the model that said it.

  - name: drawings
    schema: raw
    tables:
      - name: diagram_reads
        description: >
          One row per blob that may hold a diagram: its format if it does, a digest of the diagrams in a text,
          and why it, or a part of it, cannot be read.
      - name: diagram_names
        description: >
          One row per such blob and class or member that it shows, with its line or its box in the picture.
          A key is a name without case and underscores. Position 0 of a box is its class.
      - name: code_reads
        description: The versions of source files that were parsed because they may define what a diagram shows.
      - name: code_definitions
        description: >
          One row per such blob and class, method, field or base in it. A `use` is a name that the class may have,
          although no definition of it was seen.
