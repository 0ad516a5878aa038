models:
  - name: image_predictions
    description: One row per image file at the head, known by its content or its extension.
    columns:
      - name: file_id
        description: The file.
        data_tests: [unique, not_null]
      - {name: path, description: Its current path.}
      - {name: blob_id, description: Its content in git.}
      - {name: is_static_uml, description: Whether it is a UML class or component diagram. Null if it cannot be read.}
      - {name: probability, description: The classifier's probability that it is.}
      - name: kind
        description: The likeliest kind among those that agree with is_static_uml.
        data_tests:
          - accepted_values:
              arguments:
                values: [class, component, sequence, use_case, activity, state, other_diagram, not_a_diagram]
      - {name: error, description: "Why it cannot be read, if so."}

unit_tests:
  - name: every_path_of_an_image_gets_its_answer
    model: image_predictions
    given:
      - input: ref('files')
        rows: [{path: a.png, blob_id: i}, {path: copy, blob_id: i}, {path: a.jar, blob_id: j}]
      - input: source('diagrams', 'image_blobs')
        rows: [{blob_id: i, is_image: true, kind: class}, {blob_id: j, is_image: false}]
    expect:
      rows: [{path: a.png, kind: class}, {path: copy, kind: class}]
