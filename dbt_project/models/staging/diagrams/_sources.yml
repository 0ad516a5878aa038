sources:
  - name: diagrams
    schema: learned
    tables:
      - name: image_blobs
        description: >
          One row per blob of the head that may be an image: whether it is one, what the classifier said,
          and a digest of the model that said it.
