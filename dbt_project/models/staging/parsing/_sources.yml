sources:
  - name: parsing
    schema: raw
    tables:
      - name: blobs
        description: >
          One row per content and language that was read, or per file of an imported parse database.
          Its state is parsed, text, binary, huge, minified, missing or imported.
      - name: blob_paths
        description: >
          One row per path and version of it in any snapshot, with its blob, its family of languages,
          and the module path by which imports know it.
      - name: blob_terms
        description: One row per blob and identifier or word in it, with its count.
      - name: blob_lines
        description: One row per blob and distinct line in it, as a checksum.
      - name: blob_symbols
        description: >
          One row per blob, name, kind (routine, type or data) and role (definition, declaration or reference),
          with its count. Parameters and local variables are left out.
      - name: blob_calls
        description: >
          One row per blob, routine and name that it calls, or only mentions (`is_call` is false).
          Code outside any routine has no caller.
      - name: blob_comments
        description: One row per blob and comment or docstring, numbered in order.
      - name: blob_packages
        description: One row per blob and package, namespace, module or crate that it declares.
      - name: blob_includes
        description: One row per blob, include as written, and place where its file may be, numbered best first.
      - name: import_rules
        description: >
          One row per family of languages and trait that decides where its imports lead, from the languages' definitions:
          `root_file`, `package_file` and `source_folder` with a value, `package_is_folder` and `ignores_case` without.
